"""The bot's maps. They depend on the discs but not on the zombies, so they keep for many turns."""

from __future__ import annotations

from functools import lru_cache
from heapq import heappop, heappush
from itertools import pairwise, permutations
from math import inf

from .hall import SMALL, START, Hall, lines, within_one_move

# Rough costs, in actions.
STEP = 1.0
KNOCK = 4.0
_ALONG_A_LINE = 1.5  # above a step, so that a pawn closes up when the end of the line is taken
_LONE_AREA = 11.0  # an area takes no disc, so a lone pawn fights for it again after each return
_LONE_LEG = 3  # how many times slower the way to the first objective is
_FORESIGHT = 5  # spaces


class Route:
    """What it costs one seat to reach a goal from each space, if all the zombies stand."""

    def __init__(
        self, hall: Hall, goal: int, own: frozenset[int], holes: frozenset[int], lone: bool
    ) -> None:
        self.goal = goal
        self._hall, self._own, self._holes, self._lone = hall, own, holes, lone
        self._exits: dict[int, list[tuple[int, float, float]]] = {}
        self._ahead: dict[int, tuple[int, ...]] = {}
        self.cost = cost = [inf] * len(hall.names)
        self._next = [goal] * len(cost)
        unused = list(lines(hall, own))
        frontier = [(0.0, goal, goal)]
        while frontier:
            so_far, space, onward = heappop(frontier)
            if cost[space] <= so_far:
                continue
            cost[space], self._next[space] = so_far, onward
            if hall.kinds[space] == START and space != goal:
                continue
            toll = self._toll(space)
            for other in hall.neighbours[space]:
                if cost[other] == inf:
                    heappush(frontier, (so_far + STEP + toll, other, space))
            # A knock-down needs a neighbour, so a line is sure to lead only where there is room.
            for line in [line for line in unused if not toll and space in line]:
                unused.remove(line)
                for other in line:
                    heappush(frontier, (so_far + _ALONG_A_LINE, other, space))

    def _toll(self, space: int) -> float:
        kind = self._hall.kinds[space]
        if kind == START or space in self._holes:
            return 0
        return _LONE_AREA if self._lone and kind != SMALL else KNOCK

    def exits(self, here: int) -> list[tuple[int, float, float]]:
        """Each space one move nearer the goal, with the cost by it if it has room and if not."""
        if (found := self._exits.get(here)) is None:
            hall, cost = self._hall, self.cost
            found = self._exits[here] = [
                (
                    there,
                    cost[there],
                    cost[there] + max(self._toll(there), KNOCK)
                    if there in hall.neighbours[here]
                    else inf,
                )
                for there in within_one_move(hall, self._own, here)
                if cost[there] < cost[here] and (hall.kinds[there] != START or there == self.goal)
            ]
        return found

    def ahead(self, here: int) -> tuple[int, ...]:
        """The next few spaces of the best way on."""
        if (found := self._ahead.get(here)) is None:
            way = [here]
            while way[-1] != self.goal and len(way) <= _FORESIGHT:
                way.append(self._next[way[-1]])
            found = self._ahead[here] = tuple(way[1:])
        return found


@lru_cache(maxsize=128)
def route(hall: Hall, goal: int, discs: tuple[frozenset[int], ...], seat: int, lone: bool) -> Route:
    return Route(hall, goal, discs[seat], frozenset().union(*discs), lone)


@lru_cache(maxsize=128)
def bare_route(hall: Hall, goal: int, lone: bool) -> Route:
    """Before any disc is laid."""
    return Route(hall, goal, frozenset(), frozenset(), lone)


@lru_cache(maxsize=1024)
def next_goal(
    hall: Hall, home: int, cards: tuple[int, ...], done: tuple[int, ...], objectives: int
) -> int:
    """The first stop on the cheapest tour of the objectives still needed, or else home."""

    def cost(tour: tuple[int, ...]) -> float:
        stops = (done[-1] if done else home, *tour, home)
        return sum(
            bare_route(hall, there, here == home).cost[here] * (_LONE_LEG if here == home else 1)
            for here, there in pairwise(stops)
        )

    left = [card for card in cards if card not in done]
    return (*min(permutations(left, objectives - len(done)), key=cost), home)[0]
