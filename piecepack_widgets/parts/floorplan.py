"""Floor plans written as text: one character a cell, and a block of one letter a room."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from string import ascii_lowercase
from typing import TypeVar

from .squares import Square, beside, reading_order

T = TypeVar("T")
LARGEST_SIDE = 100
_LONGEST_TEXT = 100_000


@dataclass(frozen=True)
class FloorPlan:
    """A rectangle of known characters. Every error about it starts with "board:"."""

    rows: tuple[str, ...]

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def text(self) -> str:
        """The plan in its tidy form."""
        return "\n".join(self.rows)

    def cells(self) -> dict[Square, str]:
        """Each cell's character, in reading order."""
        return {(x, y): mark for y, row in enumerate(self.rows) for x, mark in enumerate(row)}

    def blocks(self, marks: Collection[str]) -> dict[str, tuple[Square, ...]]:
        """The cells of each of these marks that the plan uses. A mark in two blocks is refused."""
        grouped: dict[str, list[Square]] = {}
        for square, mark in self.cells().items():
            if mark in marks:
                grouped.setdefault(mark, []).append(square)
        for mark, squares in grouped.items():
            if apart := _apart_from_first(squares):
                raise ValueError(
                    f"board: {mark} is in two separate blocks, at {row_and_column(squares[0])} "
                    f"and at {row_and_column(min(apart, key=reading_order))}."
                )
        return {mark: tuple(grouped[mark]) for mark in sorted(grouped)}


def _apart_from_first(squares: list[Square]) -> set[Square]:
    members = set(squares)
    return members - reachable([squares[0]], lambda here: members.intersection(beside(here)))


def read_plan(text: str, marks: Collection[str], legend: str) -> FloorPlan:
    """Read a plan, however an editor saved it. `legend` says what the `marks` mean."""
    if len(text) > _LONGEST_TEXT:
        raise ValueError(f"board: a plan has at most {LARGEST_SIDE} x {LARGEST_SIDE} cells.")
    lines = "\n".join(line.strip() for line in text.replace("\ufeff", "").splitlines())
    rows = tuple(lines.strip("\n").split("\n"))
    width = len(rows[0])
    if not width:
        raise ValueError("board: the plan is empty.")
    if max(len(rows), *map(len, rows)) > LARGEST_SIDE:
        raise ValueError(
            f"board: the plan is {max(map(len, rows))} x {len(rows)} cells, "
            f"and the most is {LARGEST_SIDE} x {LARGEST_SIDE}."
        )
    for y, row in enumerate(rows):
        for x, mark in enumerate(row):
            if mark not in marks:
                raise ValueError(
                    f"board: {mark!r} at {row_and_column((x, y))} is not allowed. {legend}"
                )
    # Blame the odd row out, even when it is the first.
    lengths = [len(row) for row in rows]
    width = max(filter(None, lengths), key=lengths.count)
    for y, length in enumerate(lengths):
        if length != width:
            raise ValueError(
                f"board: the rows are ragged at {row_and_column((min(length, width), y))}. "
                f"That row has {length} cells, and row {lengths.index(width) + 1} has {width}."
            )
    return FloorPlan(rows)


def reachable(starts: Iterable[T], neighbours: Callable[[T], Iterable[T]]) -> set[T]:
    seen = set(starts)
    frontier = list(seen)
    while frontier:
        for place in neighbours(frontier.pop()):
            if place not in seen:
                seen.add(place)
                frontier.append(place)
    return seen


def row_and_column(square: Square) -> str:
    """Where a designer will find a cell in the text."""
    return f"row {square[1] + 1}, column {square[0] + 1}"


def column_name(x: int) -> str:
    """a to z, then aa, ab and so on."""
    lap, letter = divmod(x, 26)
    return (ascii_lowercase[lap - 1] if lap else "") + ascii_lowercase[letter]


def cell_name(square: Square) -> str:
    """A cell as players name it: "c4" is the third column and the fourth row from the top."""
    return f"{column_name(square[0])}{square[1] + 1}"
