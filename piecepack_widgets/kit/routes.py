"""The route finder."""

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
    order: Mapping[P, int] | None = None,
) -> Reach[P]:
    """Spread out from the starts, no further than `within`, and never into a place to `avoid`.

    `steps` gives the places that are one step from a place, and the same ones each time. Of equal
    routes, the one that it lists first wins. With `weighted`, it gives pairs of a place and the
    step's cost, and `order` may rank the places to settle ties.
    """
    if isinstance(starts, str):
        raise TypeError(f"starts must be a list of places, such as [{starts!r}].")
    onward = steps if callable(steps) else steps.__getitem__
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
