"""What the coach has found so far. Every figure is in points of win chance, from 0 to 100."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..engine.state import Move
from ..match.tree import Node

Moves = tuple[Move, ...]
LEAST_BLAMED = 5
_GRADES = ((15, "blunder"), (10, "mistake"), (LEAST_BLAMED, "inaccuracy"))
_ROUNDING = 1e-7


class Figure(NamedTuple):
    """With its 95% interval. An exact figure's has no width."""

    value: float
    low: float
    high: float


def exactly(share: float) -> Figure:
    points = 0.0 if abs(share) < _ROUNDING else 100 * share
    return Figure(points, points, points)


class Judgement(NamedTuple):
    """`best` is the best that was found, and is the move itself if none did better."""

    before: Node
    moves: Moves
    best: Moves
    loss: Figure
    playouts: int = 0  # the pairs of them that the loss rests on

    @property
    def seat(self) -> int:
        return self.before.state.seat

    @property
    def verdict(self) -> str:
        """Empty unless the whole interval says that the move lost enough to be blamed."""
        if self.loss.low < LEAST_BLAMED - _ROUNDING:
            return ""
        return next(name for least, name in _GRADES if self.loss.value >= least - _ROUNDING)


class Moment(NamedTuple):
    """A figure for each seat, just after a move."""

    node: Node
    figures: Sequence[Figure]


class Assessment(NamedTuple):
    method: str
    judgements: Sequence[Judgement]
    chances: Sequence[Moment]
    swings: Sequence[Moment]  # the luck of each roll or draw
    luck: Sequence[Figure]  # each seat's in all; empty until there is an estimate


def in_notation(moves: Moves) -> str:
    return ", ".join(map(str, moves))
