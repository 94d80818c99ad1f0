"""What is kept of the games of a run, packed into columns so that a game takes little memory."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from ..shapes import Point

Holders = Mapping[str, tuple[int, ...]]
Key = tuple[str, str]  # a group, such as "fired", and a name in it
Block = dict[Key, Any]  # arrays with an entry a game

ABSENT, NOT_HELD, HELD, FOUND_FIRST = range(4)
_LOOSE = 250  # games that wait to be packed


class Playout(NamedTuple):
    row: int
    rounds: int
    moves: int
    first: int
    lead_changes: int
    comeback: int  # 1 or 0, or -1 if there is no telling
    leader_caught: int  # likewise
    fallbacks: int
    looks: int  # moves at which the legal moves were counted
    choices: int  # those with more than one
    legal_moves: int  # the sum of the counts
    result: str
    winners: tuple[int, ...]
    ending: str
    fired: Mapping[str, int]
    measures: Mapping[str, object]
    holders: Mapping[str, list[int]]  # ABSENT to FOUND_FIRST, for each seat


_WORDS = ("result", "winners", "ending")


@dataclass
class Seen:
    """What was seen in any game of a batch."""

    footprints: Counter[Point] = field(default_factory=Counter)
    # Classes of move by name, each with whether it is a user's own.
    offered: set[tuple[str, bool]] = field(default_factory=set)
    played: set[tuple[str, bool]] = field(default_factory=set)
    refusing: set[str] = field(default_factory=set)  # the ids of rules
    doubts: set[str] = field(default_factory=set)
    first_fallback: str = ""
    first_fault: str = ""
    first_rut: str = ""  # the last moves of a game that was stuck in one round
    first_moves_on: bool = False  # whether a game has ended with another `first` than it began with

    def add(self, other: Seen) -> None:
        self.footprints.update(other.footprints)
        self.offered |= other.offered
        self.played |= other.played
        self.refusing |= other.refusing
        self.doubts |= other.doubts
        self.first_fallback = self.first_fallback or other.first_fallback
        self.first_fault = self.first_fault or other.first_fault
        self.first_rut = self.first_rut or other.first_rut
        self.first_moves_on |= other.first_moves_on


class Batch:
    def __init__(self) -> None:
        self.seen = Seen()
        self._blocks: list[Block] = []
        self._loose: list[Playout] = []
        self._packed = 0

    def __len__(self) -> int:
        return self._packed + len(self._loose)

    def append(self, playout: Playout) -> None:
        self._loose.append(playout)
        if len(self._loose) >= _LOOSE:
            self._pack()

    def extend(self, other: Batch) -> None:
        if other._blocks:
            self._pack()
            self._blocks += other._blocks
            self._packed += other._packed
        for playout in other._loose:
            self.append(playout)
        self.seen.add(other.seen)

    def columns(self, games: int) -> Block:
        """The first games. They are the same however the games were shared out."""
        self._pack()
        self._blocks = [_joined(self._blocks or [_block([])])]
        return {key: column[:games] for key, column in self._blocks[0].items()}

    def _pack(self) -> None:
        if loose := self._loose:
            blocks = [*self._blocks, _block(loose)]
            self._blocks, self._loose, self._packed = blocks, [], self._packed + len(loose)


def _block(playouts: Sequence[Playout]) -> Block:
    block: Block = {}
    for at, name in enumerate([*Playout.__annotations__][:-3]):
        values = [playout[at] for playout in playouts]
        block["game", name] = _shared(values) if name in _WORDS else _small(values)
    for rule in dict.fromkeys(rule for playout in playouts for rule in playout.fired):
        block["fired", rule] = _small([playout.fired.get(rule, 0) for playout in playouts])
    for name in dict.fromkeys(name for playout in playouts for name in playout.measures):
        block["own", name] = _own([playout.measures.get(name) for playout in playouts])
    for name, seats in {k: v for playout in playouts for k, v in playout.holders.items()}.items():
        absent = [ABSENT] * len(seats)
        block["held", name] = np.array([p.holders.get(name, absent) for p in playouts], np.int8)
    return block


def _small(numbers: list[Any]) -> Any:
    column = np.array(numbers, dtype=np.int64)
    return column.astype(np.min_scalar_type(-1 - int(abs(column).max(initial=0))))


def _objects(values: list[Any]) -> Any:
    return np.fromiter(values, dtype=object, count=len(values))


def _shared(values: list[Any]) -> Any:
    one_of_each: dict[Any, Any] = {}
    return _objects(list(map(one_of_each.setdefault, values, values)))


def _own(values: list[Any]) -> Any:
    kinds = set(map(type, values))
    if kinds == {int} and max(map(abs, values)) < 2**62:
        return _small(values)
    return np.array(values) if kinds in ({bool}, {float}) else _objects(values)


def _joined(blocks: list[Block]) -> Block:
    if len(blocks) == 1:
        return blocks[0]
    joined = {}
    for key, model in {key: column for block in blocks for key, column in block.items()}.items():
        parts = [block[key] if key in block else _missing(key, model, block) for block in blocks]
        if len({part.dtype.kind for part in parts}) > 1:
            parts = [part.astype(object) for part in parts]  # or True would turn into 1
        joined[key] = np.concatenate(parts)
    return joined


def _missing(key: Key, model: Any, block: Block) -> Any:
    games = len(block["game", "row"])
    return np.full(games, None) if key[0] == "own" else np.zeros((games, *model.shape[1:]), np.int8)
