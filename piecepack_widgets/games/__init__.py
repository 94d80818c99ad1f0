"""The games that come with the package. Each is imported when it is first wanted."""

from importlib import import_module

from ..engine.game import AnyGame

NAMES = ("PieceHack", "ZombiePack", "ShambleCon", "SwagCon")


def built_in(name: str) -> type[AnyGame] | None:
    """The class with that name. Any other name imports nothing, so it may come from a file."""
    if name not in NAMES:
        return None
    game: type[AnyGame] = getattr(import_module(f".{name.lower()}", __name__), name)
    return game
