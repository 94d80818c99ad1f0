"""What is in a game's box."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from numbers import Integral, Real
from typing import Any

from ..shapes import Art
from .scene import Card, Piece
from .wording import brief

_SMALLEST, _LARGEST = 5, 180  # millimetres; the largest fits across either paper


@dataclass(frozen=True)
class Part:
    """Something to print and cut out, `count` times. A side is art, or a card with wrapped text.

    `size` is in millimetres: a square's side, or a width and a height. Art is fitted inside it,
    `margin` clear of the cuts. Parts in a row with one `name` share a heading and its `about`.
    """

    name: str
    front: Art | Card
    count: int = 1
    _: KW_ONLY
    size: float | tuple[float, float] = 20
    back: Art | Card | None = None
    about: str = ""
    margin: float = 1

    def __post_init__(self) -> None:
        for side in (self.front, self.back or self.front):
            if not isinstance(side, Art | Card):
                raise ValueError(f"{self.name}: a side is art or a pw.Card, not {brief(side)}.")
        if not isinstance(self.count, Integral) or self.count < 0:
            raise ValueError(f"{self.name}: count is a whole number, not {brief(self.count)}.")
        lengths = self.size if isinstance(self.size, tuple | list) else (self.size, self.size)
        if len(lengths) != 2 or not all(map(_is_length, lengths)):
            raise ValueError(
                f"{self.name}: size is from {_SMALLEST} to {_LARGEST} millimetres, as one number "
                f"or a width and a height, not {brief(self.size)}."
            )
        if not (isinstance(self.margin, Real) and 0 <= self.margin < min(lengths) / 2):
            raise ValueError(f"{self.name}: a margin of {brief(self.margin)} does not fit.")

    @property
    def dimensions(self) -> tuple[float, float]:
        """Its width and its height."""
        width, height = self.size if isinstance(self.size, tuple | list) else [self.size] * 2
        return float(width), float(height)


def _is_length(value: Any) -> bool:
    return isinstance(value, Real) and _SMALLEST <= float(value) <= _LARGEST


class Components:
    """For the rulebook: a line for each thing in the box, and how long a game takes.

    A line may name options, as a rule's text does. Assign it to any name in the game's class.

    The rest is for printing. `parts` are given, or come from a function of the game. With a
    `square`, the board is printed at that many millimetres to a unit: the pieces that `board`
    gives for the game, or else the opening's scenery. With `piecepack`, one is printed too.
    """

    def __init__(
        self,
        *lines: str,
        time: str = "",
        parts: Iterable[Part] | Callable[[Any], Iterable[Part]] = (),
        square: float | None = None,
        board: Callable[[Any], Sequence[Piece]] | None = None,
        piecepack: bool = False,
    ) -> None:
        if (board or square is not None) and not _is_length(square):
            raise ValueError(
                f"square is from {_SMALLEST} to {_LARGEST} millimetres, not {brief(square)}."
            )
        self.lines, self.time = lines, time
        self.parts = parts if callable(parts) else tuple(parts)
        self.square, self.board, self.piecepack = square, board, piecepack
