"""Distances and routes."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Mapping
from functools import cached_property
from heapq import heapify, heappop, heappush
from itertools import count
from math import inf
from threading import RLock
from typing import Any, TypeVar

P = TypeVar("P")
_PLAIN = {tuple, list, dict, set, frozenset}
_SPREADING = RLock()  # threads may share a cached search that is not finished


class Reach(dict[P, float]):
    """How far away each place is that can be reached, nearest first."""

    __slots__ = ("__dict__", "_onward")  # so that most never need a __dict__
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

    def __missing__(self, place: P) -> float:
        raise KeyError(f"No route leads to {place!r}.")

    def route(self, place: P) -> list[P]:
        """A shortest way there, with its start first and the place last."""
        self[place]  # which may spread as far as that, or raise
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
    lazy: bool = False,
) -> Reach[P]:
    """Spread out from the starts, no further than `within`, and never into a place to `avoid`.

    `steps` gives the places that are one step from a place, and the same ones each time. Of equal
    routes, the one that it lists first wins. With `weighted`, it gives pairs of a place and the
    step's cost, and `order` may rank the places to settle ties. With `grouped`, each pair has
    several places that share its cost, which is quicker. If it is also `lazy`, it spreads only as
    far as `[place]` asks, and lists only the places found so far.
    """
    if isinstance(starts, str):
        raise _text_for_places("starts", starts)
    onward = steps if callable(steps) else steps.__getitem__
    if type(avoid) not in _PLAIN:
        avoid = _places(avoid, "avoid")
    if grouped:
        spreading = _ByGroups(starts, onward, within, avoid, order)
        if not lazy:
            spreading.spread(object())
        return spreading
    if weighted:
        return _by_cost(starts, onward, within, avoid, order)
    found: dict[P, float] = dict.fromkeys(starts, 0)
    frontier, taken = [*found], 0
    while frontier and (taken := taken + 1) <= within:
        ring, frontier = frontier, []
        for here in ring:
            for there in onward(here):
                if there not in found and there not in avoid:
                    found[there] = taken
                    frontier.append(there)
    result = Reach(found)
    result._onward = onward
    return result


def _places(given: Any, name: str) -> Any:
    """Looking in text would find "b1" in "ab1", and looking in a generator would use it up."""
    if isinstance(given, str):
        raise _text_for_places(name, given)
    return set(given) if hasattr(given, "__next__") else given


def _text_for_places(name: str, text: str) -> TypeError:
    return TypeError(f"{name} must be a list of places, such as [{text!r}].")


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


class _ByGroups(Reach[P]):
    """A group waits as one, so the first way into a place is the best."""

    def __init__(
        self,
        starts: Iterable[P],
        onward: Callable[[P], Iterable[tuple[Iterable[P], float]]],
        within: float,
        avoid: Container[P],
        order: Mapping[P, int] | None,
    ) -> None:
        self._came_from, self._settings = {}, (onward, within, avoid, order)
        self._frontier: list[tuple[float, int, int, Any, Iterable[P]]] = [
            (0, 0, 0, None, [*starts])
        ]
        self._groups = count(1)

    def spread(self, goal: object) -> None:
        """Until the goal is found, or there is nowhere left to go."""
        onward, within, avoid, order = self._settings
        frontier, came_from, groups = self._frontier, self._came_from, self._groups
        found = self.keys()  # quicker to look in than a subclass of dict
        while frontier and goal not in found and (waiting := frontier[0])[0] <= within:
            try:
                so_far, _, group, source, places = heappop(frontier)
                for here in places:
                    if here not in found and not (group and here in avoid):
                        rank = order[here] if order else 0
                        for near, cost in onward(here):
                            heappush(frontier, (so_far + cost, rank, next(groups), here, near))
                        if group:
                            came_from[here] = source
                        self[here] = so_far
            except BaseException:  # such as an interrupt, after which a cache still holds this
                heappush(frontier, waiting)
                raise

    def __missing__(self, place: P) -> float:
        with _SPREADING:
            self.spread(place)
        return self[place] if place in self else super().__missing__(place)


def ways(
    start: P,
    steps: Mapping[P, Iterable[P]] | Callable[[P], Iterable[P]],
    within: float,
    is_shut: Callable[[tuple[P, ...]], object] | None = None,
) -> dict[P, tuple[P, ...]]:
    """A shortest way to each other place, from `start` on, that is not shut at any step."""
    onward = steps if callable(steps) else steps.__getitem__
    found: dict[P, tuple[P, ...]] = {start: (start,)}
    for way in (waiting := [found[start]]):
        for there in onward(way[-1]) if len(way) <= within else ():
            if there not in found and not (is_shut and is_shut((*way, there))):
                found[there] = longer = (*way, there)
                waiting.append(longer)
    del found[start]
    return found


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
    seen, goals = set(avoid), _places(goals, "goals")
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
    frontier = [(tolls.get(start, 0), at, at, start) for at, start in enumerate(free)]
    heapify(frontier)
    while frontier:
        cost, at, _, here = heappop(frontier)
        if here in goals:
            return free[at], cost
        for there in steps[here]:
            if there not in seen:  # it costs the same from every side, so the first way in is best
                seen.add(there)
                heappush(frontier, (cost + 1 + tolls.get(there, 0), at, len(seen), there))
    return None, inf
