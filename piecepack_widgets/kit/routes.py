"""Distances and routes."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Mapping
from functools import cached_property
from heapq import heapify, heappop, heappush
from math import inf
from sys import maxsize
from typing import Any, TypeVar

P = TypeVar("P")


class Reach(dict[P, float]):
    """How far away each place is that can be reached, nearest first."""

    _onward: Callable[[P], Iterable[P]]

    @cached_property
    def _came_from(self) -> dict[P, P]:
        """Most callers want only the distances, so this waits until it is asked for."""
        found: dict[P, P] = {}
        last = max(self.values())
        for here, distance in self.items():
            for there in self._onward(here) if distance < last else ():
                if there not in found and self.get(there) == distance + 1:
                    found[there] = here
        return found

    def route(self, place: P) -> list[P]:
        """A shortest way there, with its start first and the place last."""
        if place not in self:
            raise KeyError(f"No route leads to {place!r}.")
        way, came_from = [place], self._came_from
        while place in came_from:
            way.append(place := came_from[place])
        return way[::-1]


def reach(
    starts: Iterable[P],
    steps: Mapping[P, Iterable[Any]] | Callable[[P], Iterable[Any]],
    *,
    within: float = inf,
    avoid: Container[P] = (),
    weighted: bool = False,
    grouped: bool = False,
    order: Mapping[P, int] | None = None,
) -> Reach[P]:
    """Spread out from the starts, no further than `within`, and never into a place to `avoid`.

    `steps` gives the places that are one step from a place, and the same ones each time. Of equal
    routes, the one that it lists first wins. With `weighted`, it gives pairs of a place and the
    step's cost, and `order` may rank the places to settle ties. With `grouped`, each pair has
    several places that share its cost, which is quicker.
    """
    if isinstance(starts, str):
        raise TypeError(f"starts must be a list of places, such as [{starts!r}].")
    onward = steps if callable(steps) else steps.__getitem__
    if grouped:
        return _by_groups(starts, onward, within, avoid, order)
    if weighted:
        return _by_cost(starts, onward, within, avoid, order)
    found: dict[P, float] = dict.fromkeys(starts, 0)
    frontier, limit = list(found), maxsize if within == inf else within
    for here in frontier:
        further = found[here] + 1
        if further > limit:
            break
        for there in onward(here):
            if there not in found and there not in avoid:
                found[there] = further
                frontier.append(there)
    result = Reach(found)
    result._onward = onward
    return result


def _by_cost(
    starts: Iterable[P],
    onward: Callable[[P], Iterable[tuple[P, float]]],
    within: float,
    avoid: Container[P],
    order: Mapping[P, int] | None,
) -> Reach[P]:
    best: dict[P, float] = dict.fromkeys(starts, 0)
    frontier = [(0.0, order[place] if order else at, place) for at, place in enumerate(best)]
    found: dict[P, float] = {}
    came_from: dict[P, P] = {}
    arrivals = len(frontier)
    heapify(frontier)
    while frontier:
        so_far, rank, here = heappop(frontier)
        if here in found:
            continue
        found[here] = so_far
        for there, cost in onward(here):
            if there in found or there in avoid or (total := so_far + cost) > within:
                continue
            if there not in best or total < best[there]:
                best[there], came_from[there], arrivals = total, here, arrivals + 1
                heappush(frontier, (total, order[there] if order else arrivals, there))
            elif order and total == best[there] and rank < order[came_from.get(there, here)]:
                came_from[there] = here
    result = Reach(found)
    result._came_from = came_from
    return result


def _by_groups(
    starts: Iterable[P],
    onward: Callable[[P], Iterable[tuple[Iterable[P], float]]],
    within: float,
    avoid: Container[P],
    order: Mapping[P, int] | None,
) -> Reach[P]:
    """A group waits as one, so the first way into a place is the best."""
    found: dict[P, float] = {}
    came_from: dict[P, P] = {}
    frontier: list[tuple[float, int, int, Any, Iterable[P]]] = [(0, 0, 0, None, starts)]
    groups = 0
    while frontier:
        so_far, _, group, source, places = heappop(frontier)
        if so_far > within:
            break
        for here in places:
            if here not in found and not (group and here in avoid):
                found[here] = so_far
                if group:
                    came_from[here] = source
                for near, cost in onward(here):
                    groups += 1
                    heappush(
                        frontier, (so_far + cost, order[here] if order else 0, groups, here, near)
                    )
    result = Reach(found)
    result._came_from = came_from
    return result


def nearest(
    starts: Iterable[P],
    steps: Mapping[P, Iterable[P]],
    goals: Container[P],
    *,
    avoid: Iterable[P] = (),
    tolls: Mapping[P, float] | None = None,
) -> tuple[P | None, float]:
    """The first of the starts that is nearest to a goal, and how far it is, or None and infinity.

    It looks no further than that goal. A place's toll is added for starting on it or entering it.
    """
    seen = set(avoid)
    free = [start for start in starts if start not in seen]
    seen.update(free)
    if not tolls:
        queue = [(start, start, 0) for start in free]
        for here, start, taken in queue:
            if here in goals:
                return start, taken
            for there in steps[here]:
                if there not in seen:
                    seen.add(there)
                    queue.append((there, start, taken + 1))
        return None, inf
    ways = [(tolls.get(start, 0), at, at, start) for at, start in enumerate(free)]
    heapify(ways)
    while ways:
        cost, at, _, here = heappop(ways)
        if here in goals:
            return free[at], cost
        for there in steps[here]:
            if there not in seen:  # it costs the same from every side, so the first way in is best
                seen.add(there)
                heappush(ways, (cost + 1 + tolls.get(there, 0), at, len(seen), there))
    return None, inf


class Distances(dict[P, float]):
    """`distances[place]` is its steps from the nearest start, or infinity.

    It spreads only as far as it is asked about, so it lists only the places that were.
    """

    def __init__(
        self,
        starts: Iterable[P],
        steps: Mapping[P, Iterable[P]] | Callable[[P], Iterable[P]],
        *,
        avoid: Iterable[P] = (),
    ) -> None:
        self._onward = steps if callable(steps) else steps.__getitem__
        self._found: dict[P, float] = dict.fromkeys(avoid, inf)
        self._edge = 0, {start: 0 for start in starts if start not in self._found}
        self._nearer: dict[P, list[P]] = {}

    def __missing__(self, place: P) -> float:
        onward, found, (far, ring) = self._onward, self._found, self._edge
        while ring and place not in ring and place not in found:
            found |= ring
            far += 1
            ring = {to: far for here in ring for to in onward(here) if to not in found}
            self._edge = far, ring
        self[place] = distance = far if place in ring else found.get(place, inf)
        return distance

    def nearer(self, place: P) -> list[P]:
        """Its neighbours that are one step nearer to a start."""
        if (places := self._nearer.get(place)) is None:
            less, known = self[place] - 1, self._found.get
            around = self._onward(place) if less < inf else ()
            places = self._nearer[place] = [to for to in around if known(to) == less]
        return places
