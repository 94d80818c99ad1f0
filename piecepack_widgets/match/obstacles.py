"""Why a game cannot be opened, for somebody at a table."""

from .schema import SaveError


def in_table_words(error: SaveError | OSError) -> str:
    """With no argument names, error numbers or advice that only a Python caller could follow."""
    if isinstance(error, SaveError):
        return error.at_table or str(error)
    if isinstance(error, FileNotFoundError):
        return "Its file is no longer there."
    return f"Its file cannot be read ({error.strerror or error})."
