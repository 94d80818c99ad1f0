"""The rolls and draws of a line of moves, kept so that one can be changed and no other."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar, cast

from ..engine.chance import Die, Referee
from ..match.draws import Draw, scripted_face
from ..match.naming import faces_of
from ..match.tree import Node

T = TypeVar("T")
# A kind of die, or None for a draw, and how many of that kind came before. A roll keeps its slot
# when a change brings other dice ahead of it, or takes some away.
ChanceSlot = tuple[Hashable, int]
KnownFalls = Mapping[ChanceSlot, int | str]


class Fall(NamedTuple):
    """A roll or a draw that was made, and all that it could have been."""

    die: Die | None
    slot: ChanceSlot
    result: int | str
    options: Sequence[int | str]


class _Slots(Counter[Hashable]):
    def take(self, die: Die | None) -> ChanceSlot:
        kind = die and (die.name, die.suit, tuple(die.faces))
        self[kind] += 1
        return kind, self[kind] - 1


def falls_in(nodes: Sequence[Node]) -> Iterator[Fall]:
    slots = _Slots()
    for node in nodes:
        for draw in node.draws:
            looks = [*dict.fromkeys(draw.looks.values())]
            yield Fall(None, slots.take(None), draw.looks[draw.result], looks)
        for (die, _), face in zip(node.rolls, node.chance[0], strict=True):
            yield Fall(die, slots.take(die), face, [*dict.fromkeys(faces_of(die))])


class Repeater(Referee):
    """It gives each slot its known result where that can be, and notes what it gave."""

    def __init__(self, seed: int, known: KnownFalls) -> None:
        super().__init__(seed)
        self._known, self._slots = known, _Slots()
        self.rolls: list[int] = []
        self.draws: list[str] = []

    def roll(self, die: Die) -> int:
        known = self._known.get(self._slots.take(die))
        self.rolls.append(super().roll(die) if known is None else scripted_face(die, known))
        return self.rolls[-1]

    def pick(self, items: Sequence[T], weights: Sequence[float] | None = None) -> T:
        known = self._known.get(self._slots.take(None))
        draw = Draw(items, weights, super().pick(range(len(items)), weights))
        if known in draw.names:
            draw = draw.scripted(known)
        self.draws.append(draw.result)
        return cast(T, draw.item)
