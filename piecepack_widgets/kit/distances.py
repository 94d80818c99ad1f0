"""Maps of distances that spread only as far as they are asked about."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import reduce
from math import inf
from operator import or_
from threading import RLock
from typing import Any, Generic, TypeVar

P = TypeVar("P")
Steps = Mapping[P, Iterable[P]] | Callable[[P], Iterable[P]]
_FEW = 512  # places; a table's size grows with the square of their number
_SPREADING = RLock()  # threads may share a cached map that is not finished


class _Sets(Generic[P]):
    """Groups of places, on a board of any size."""

    def __init__(self, steps: Steps[P]) -> None:
        self.onward = steps if callable(steps) else steps.__getitem__

    def group(self, places: Iterable[P]) -> Any:
        return set(places)

    def alone(self, place: P) -> Any:
        return {place}

    def around(self, group: Any) -> Any:
        return set().union(*map(self.onward, group))


class _Bits(dict[P, int]):
    """The same on a small board. A group is a number, with a bit for each place."""

    __slots__ = ("_tables", "alone", "onward")

    def __init__(self, places: Iterable[P], onward: Callable[[P], Iterable[P]]) -> None:
        super().__init__((place, 1 << at) for at, place in enumerate(places))
        self.onward, self.alone = onward, self.__getitem__
        self._tables: list[list[int]] = []  # for each byte of a group, what lies round its places
        for at, place in enumerate(self):
            if not at % 8:
                self._tables.append(table := [0])
            beside = self.group(onward(place))
            table += [others | beside for others in table]

    def __missing__(self, place: P) -> int:
        return 0

    def group(self, places: Iterable[P]) -> int:
        return reduce(or_, map(self.alone, places), 0)

    def around(self, group: int) -> int:
        tables, found, size = self._tables, 0, (group.bit_length() + 7) // 8
        for at, byte in enumerate(group.to_bytes(size, "little")):
            if byte:
                found |= tables[at][byte]
        return found


class Network(Generic[P]):
    """The `steps` of a board that never changes, prepared so that its `Distances` are quicker.

    `starts` are places from which all the others can be reached.
    """

    def __init__(self, starts: Iterable[P], steps: Steps[P]) -> None:
        self._sets = sets = _Sets(steps)
        ring, found = set(starts), dict[P, None]()
        while ring and len(found) <= _FEW:
            found |= dict.fromkeys(ring)  # in this order, a group's bits are in few bytes
            ring = sets.around(ring) - found.keys()
        self._bits = _Bits(() if ring else found, sets.onward)


class Distances(Generic[P]):
    """`distances[place]` is its steps from the nearest start, or infinity."""

    __iter__ = None  # or Python would ask for places 0, 1, 2 and so on for ever

    def __init__(
        self, starts: Iterable[P], steps: Steps[P] | Network[P], *, avoid: Iterable[P] = ()
    ) -> None:
        groups: _Sets[P] | _Bits[P]
        if isinstance(steps, Network):
            starts = tuple(starts)
            groups = steps._bits if all(map(steps._bits.alone, starts)) else steps._sets
        else:
            groups = _Sets(steps)
        first, shut = groups.group(starts), groups.group(avoid)
        self._groups, self._rings, self._seen = groups, [first - (first & shut)], shut
        self._known: dict[P, float] = {}
        self._nearer: dict[P, list[P]] = {}

    def __getitem__(self, place: P) -> float:
        if (known := self._known.get(place)) is not None:
            return known
        rings, alone = self._rings, self._groups.alone(place)
        if not (alone & rings[-1] or alone & self._seen):
            with _SPREADING:
                ring, around = rings[-1], self._groups.around
                while ring and not (alone & ring or alone & self._seen):
                    self._seen |= ring
                    wider = around(ring)
                    rings.append(ring := wider - (wider & self._seen))
        far = len(rings) - 1
        while far >= 0 and not alone & rings[far]:
            far -= 1
        self._known[place] = distance = inf if far < 0 else far
        return distance

    def nearer(self, place: P) -> list[P]:
        """Its neighbours that are one step nearer to a start."""
        if (places := self._nearer.get(place)) is None:
            places = []
            if 0 < (far := self[place]) < inf:
                ring, alone = self._rings[int(far) - 1], self._groups.alone
                places = [near for near in self._groups.onward(place) if alone(near) & ring]
            self._nearer[place] = places
        return places

    def clear_step(self, place: P, is_free: Callable[[P], object]) -> P | None:
        """The first step of a shortest way to a start over free places only, if there is one.

        Usually there is, and finding it is far quicker than a new map round every piece.
        """
        tried, nearer = set(), self.nearer
        for first in nearer(place):
            places = [first]
            while places:
                if (there := places.pop()) not in tried and is_free(there):
                    if not (onward := nearer(there)):
                        return first
                    tried.add(there)
                    places += onward
        return None
