"""Squares on an open grid. x runs east and y runs south."""

from typing import Any

from ..engine.wording import brief

Square = tuple[int, int]

DIRECTIONS = ((0, -1), (1, 0), (0, 1), (-1, 0))  # north, east, south, west
_FARTHEST = 1000


def beside(square: Square) -> tuple[Square, Square, Square, Square]:
    """The four squares that share an edge: north, east, south, west."""
    x, y = square
    return (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)


def reading_order(square: Square) -> Square:
    """A sort key: northmost, then westmost."""
    return square[1], square[0]


def bearing(dx: int, dy: int) -> str:
    """An offset in words: "north" for one step, or "2 north 1 east"."""
    legs = [(abs(dy), "south" if dy > 0 else "north"), (abs(dx), "east" if dx > 0 else "west")]
    if abs(dx) + abs(dy) == 1:
        return next(word for length, word in legs if length)
    return " ".join(f"{length} {word}" for length, word in legs if length) or "here"


def seen_from(origin: Square, square: Square) -> str:
    return bearing(square[0] - origin[0], square[1] - origin[1])


def as_square(value: Any) -> Square:
    """A square from a set-up position, where it is written [x, y]."""
    match value:
        case [int(x), int(y)] if max(abs(x), abs(y)) <= _FARTHEST:
            return int(x), int(y)
    raise ValueError(f"A square is written [x, y], not {brief(value)}.")
