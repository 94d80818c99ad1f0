"""Dice, seeded streams, and the referee through which rules reach them."""

from __future__ import annotations

import random
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from itertools import accumulate
from math import floor, inf
from numbers import Integral
from typing import Any, NoReturn, TypeVar

from .rules import Rule
from .wording import brief

T = TypeVar("T")
_WORD = 2**64 - 1


@dataclass(frozen=True)
class Die:
    """A die. `name` says what it is rolled for; a `suit` draws it as a piecepack die."""

    faces: Sequence[int]
    name: str = ""
    suit: str = ""
    colour: str = ""

    def __post_init__(self) -> None:
        if isinstance(self.faces, Integral):
            raise TypeError(f"A die lists its faces, as in Die(range(1, {int(self.faces) + 1})).")
        if hasattr(self.faces, "tolist"):  # an array, with which no two dice could be compared
            object.__setattr__(self, "faces", tuple(self.faces))


class Lot(list[T]):
    """Items to pick from, with the question for somebody who draws them for real."""

    def __init__(
        self,
        items: Iterable[T],
        question: str,
        facts: Mapping[str, object],
        are_seats: bool = False,
    ) -> None:
        super().__init__(items)
        self.question, self.facts, self.are_seats = question, facts, are_seats


class Stream(random.Random):
    """Random numbers that depend only on a seed, a name and a position (SplitMix64).

    The whole state is one counter, so undo and saved games can wind a stream to any point.
    """

    # Slots are far quicker to reach than a Random's other attributes.
    __slots__ = ("_key", "_origin", "gauss_next", "position")

    def __init__(self, seed: int, name: str, position: int = 0) -> None:
        self._origin = (seed, name)
        self._key = int.from_bytes(blake2b(f"{seed}/{name}".encode(), digest_size=8).digest())
        self.position = position
        self.gauss_next = None

    def random(self) -> float:
        self.position = position = self.position + 1
        z = (self._key + position * 0x9E3779B97F4A7C15) & _WORD
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & _WORD
        z = (z ^ z >> 27) * 0x94D049BB133111EB & _WORD
        return 2.0**-53 * ((z ^ z >> 31) >> 11)

    def getrandbits(self, k: int, /) -> int:
        bits = 0
        for _ in range(0, k, 32):
            bits = bits << 32 | int(self.random() * 2**32)
        return bits >> -k % 32

    def choice(self, seq: Any) -> Any:
        return seq[floor(self.random() * len(seq))]

    def __reduce__(self) -> tuple[Any, ...]:
        return Stream, (*self._origin, self.position)


class Referee:
    """Rolls, draws and listens on behalf of the rules. This one forgets what it is told."""

    def __init__(self, seed: int) -> None:
        self._dice = Stream(seed, "dice")
        self._deal = Stream(seed, "deal")

    def roll(self, die: Die) -> int:
        faces = die.faces
        return faces[floor(self._dice.random() * len(faces))]

    def pick(self, items: Sequence[T], weights: Sequence[float] | None = None) -> T:
        """One of `items` at random. People and saved games know each by its `str`."""
        if weights is None:
            return items[floor(self._deal.random() * len(items))]
        return by_weight(items, weights, self._deal.random())

    def say(self, rule: Rule, template: str, /, gist: str = "", **facts: object) -> None:
        """Narrate a change that was just made. Every seat hears it, but for a `kit.Secret` fact.

        `gist` names the result of a gamble in a few words; odds are grouped by it.
        """


class ChanceIsNeeded(BaseException):
    """Not an Exception, which a game's rules might catch."""


class NoChance(Referee):
    """For trying a move only as far as it is certain."""

    def roll(self, die: Die) -> NoReturn:
        raise ChanceIsNeeded

    def pick(self, items: Sequence[Any], weights: Sequence[float] | None = None) -> NoReturn:
        raise ChanceIsNeeded


def by_weight(items: Sequence[T], weights: Sequence[float], luck: float) -> T:
    """The item on which a number from 0 to 1 falls."""
    totals = list(accumulate(weights))
    if not totals or len(totals) != len(items) or min(weights) < 0 or not 0 < totals[-1] < inf:
        raise ValueError(
            f"pick needs a weight of 0 or more for each of its {len(items)} items, and one above "
            f"0, not {brief(weights)}."
        )
    return items[bisect_right(totals, luck * totals[-1])]


def streams_of(ref: Referee) -> tuple[Stream, Stream]:
    """The dice and the deal, for a referee that winds them. Rules must not look ahead in them."""
    return ref._dice, ref._deal
