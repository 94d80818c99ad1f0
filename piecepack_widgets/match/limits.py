"""The most that a saved game may hold. Each is checked before the work that it bounds.

Writing checks them too, so that no good file is replaced by one that will not load.
"""

from typing import Any

from .schema import SaveError

MOST_BYTES = 40_000_000
MOST_MOVES = 100_000
MOST_VALUES = 800_000
MOST_SETTINGS = 20_000
DEEPEST = 32

TOO_DEEP = f"A saved game is nested at most {DEEPEST} deep, and this one is nested deeper."


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise SaveError(f"A saved game has at most {MOST_BYTES:,} bytes, and this one is larger.")


def check_moves(moves: int) -> None:
    if moves > MOST_MOVES:
        raise SaveError(f"A saved game has at most {MOST_MOVES:,} moves, not {moves:,}.")


def check_values(data: bytes) -> None:
    """Every value follows a comma or a bracket, so counting those bounds the parser's work."""
    if sum(map(data.count, b",[{")) > MOST_VALUES:
        raise SaveError(
            f"A saved game has at most {MOST_VALUES:,} values, and this one is larger than that."
        )


def check_settings(options: Any, position: Any) -> None:
    """Bound the two entries whose shape the schema leaves to the game."""
    level, values = [options, position], 0
    for _ in range(DEEPEST):
        inner: list[Any] = []
        for value in level:
            if isinstance(value, dict | list | tuple):
                inner.extend(value.values() if isinstance(value, dict) else value)
        level, values = inner, values + len(inner)
        if values > MOST_SETTINGS:
            raise SaveError(
                f"A saved game's options and position have at most {MOST_SETTINGS:,} values."
            )
    if level:
        raise SaveError(TOO_DEEP)
