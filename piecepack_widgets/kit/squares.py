"""Squares on an open grid. x runs east and y runs south."""

from string import ascii_lowercase
from sys import intern

Square = tuple[int, int]

DIRECTIONS = ((0, -1), (1, 0), (0, 1), (-1, 0))  # north, east, south, west
LARGEST_SIDE = 100  # of a board, in cells


def beside(square: Square) -> tuple[Square, Square, Square, Square]:
    """The four squares that share an edge: north, east, south, west."""
    x, y = square
    return (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)


def reading_order(square: Square) -> Square:
    """A sort key: northmost, then westmost."""
    return square[1], square[0]


def bearing(square: Square, origin: Square = (0, 0)) -> str:
    """Where a square lies from another, in words: "north" for one step, or "2 north 1 east"."""
    dx, dy = square[0] - origin[0], square[1] - origin[1]
    legs = [(abs(dy), "south" if dy > 0 else "north"), (abs(dx), "east" if dx > 0 else "west")]
    if abs(dx) + abs(dy) == 1:
        return next(word for length, word in legs if length)
    return " ".join(f"{length} {word}" for length, word in legs if length) or "here"


def column_name(x: int) -> str:
    """a to z, then aa, ab and so on."""
    lap, letter = divmod(x, 26)
    return (ascii_lowercase[lap - 1] if lap else "") + ascii_lowercase[letter]


def cell_name(square: Square) -> str:
    """A cell as players name it: "c4" is the third column and the fourth row from the top."""
    return intern(f"{column_name(square[0])}{square[1] + 1}")


def row_and_column(square: Square) -> str:
    """Where a designer will find a cell in a plan."""
    return f"row {square[1] + 1}, column {square[0] + 1}"
