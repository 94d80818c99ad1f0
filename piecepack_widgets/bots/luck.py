"""The dice of imagined futures."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from math import sqrt
from random import Random
from typing import Any, TypeVar

from ..engine.chance import Die, Referee, by_weight

T = TypeVar("T")
_STRIDES = [(sqrt(5) - 1) / 2, *(sqrt(n) % 1 for n in (2, 3, 7, 11, 13, 19, 23, 29, 31, 41, 43))]


class SlottedDice(Referee, ABC):
    """Each roll has a slot, by its turn and its die, so that an extra roll shifts no later one."""

    turn = 0

    @abstractmethod
    def _next(self, kind: Hashable) -> float:
        """A number from 0 up to 1, for the next slot of this kind."""

    def roll(self, die: Die) -> int:
        return die.faces[int(self._next((self.turn, die.name, die.suit)) * len(die.faces))]

    def pick(self, items: Sequence[T], weights: Sequence[float] | None = None) -> T:
        if weights is None:
            return items[int(self._next(None) * len(items))]
        return by_weight(items, weights, self._next(None))


class Luck(SlottedDice):
    """The dice of numbered futures, which are the same whichever move is being tried.

    From one future to the next, a slot steps evenly round the faces: a few futures then cover
    them far better than random rolls would.
    """

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._slots: dict[Hashable, tuple[float, float]] = {}
        self._drawn: dict[Hashable, int] = {}
        self._future = self.turn = self.draws = 0

    def begin(self, future: int) -> None:
        self._future = future
        self._drawn.clear()

    def _next(self, kind: Hashable) -> float:
        self.draws += 1
        nth = self._drawn[kind] = self._drawn.get(kind, 0) + 1
        slot = self._slots.get((kind, nth))
        if slot is None:
            known = len(self._slots)
            stride = _STRIDES[known] if known < len(_STRIDES) else self._rng.random()
            slot = self._slots[kind, nth] = self._rng.random(), stride
        return (slot[0] + self._future * slot[1]) % 1


def turn_of(state: Any, players: int) -> int:
    """A number that grows with each turn."""
    turn: int = state.round * players + (state.seat - state.first) % players
    return turn
