"""Telling early that a game is too large, without finding all its positions."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable
from math import isqrt

from ..bots.keys import key_from, key_of, size_of
from ..engine.state import State
from .graph import Graph
from .walks import Stride, Walks

MOST_POSITIONS = 2_000_000
MOST_OUTCOMES_IN_ALL = 25_000_000  # of all the moves of all the positions
_SMALL = 30  # values in a position; the limit on larger ones is lower in proportion


def most_positions(state: State) -> int:
    return int(round(MOST_POSITIONS * min(_SMALL / size_of(key_of(state)), 1), -3))


def is_far_past(limit: int, key: Callable[[State], Hashable], walks: Walks, depth: int) -> bool:
    """Whether walks of about that length meet in the same position too seldom.

    It is Chao's lower bound on the number of species, from those seen once and twice.
    """
    seen: Counter[Hashable] = Counter()
    sample, twice = 5 * isqrt(limit), 0
    # All games begin alike, however they fan out, so only the later half of a long one counts.
    long = sorted(len(list(walks.walk(depth))) for _ in range(41))[39]
    for walk in range(10 * sample):
        steps = list(walks.walk(depth))[long // 2 + walk % 3 :: 2 + long // 24]
        for position in {key(step.before) for step in steps}:
            seen[position] += 1
            twice += (seen[position] == 2) - (seen[position] == 3)
        if twice > 12 or walk > 10 * len(seen) + 100 or len(seen) > sample:
            break
    once = sum(times == 1 for times in seen.values())
    return once * once / (2 * twice + 2) > 2 * limit


def grows_for_ever(field: str, graph: Graph, walks: Walks, moves: int) -> bool:
    """Whether play can circle for that many moves, with only that field changed by each lap."""
    for _ in range(10):
        steps: list[Stride] = []
        first_seen: dict[Hashable, int] = {}
        for step in walks.walk(100, tries=4):
            if step.after.outcome:
                continue
            first_seen.setdefault(but_for(field, graph, step.before), len(steps))
            steps.append(step)
            began = first_seen.get(but_for(field, graph, step.after))
            if began is None or graph.likeness(steps[began].before) == graph.likeness(step.after):
                continue
            return _goes_on(graph, walks, steps[began:], moves)
    return False


def but_for(field: str, graph: Graph, state: State) -> Hashable:
    left_out = graph.likeness.ignored | {field}
    return key_from([value for name, value in vars(state).items() if name not in left_out])


def _goes_on(graph: Graph, walks: Walks, circle: list[Stride], moves: int) -> bool:
    state, keys = circle[0].before, set()
    largest = size_of(graph.likeness(state)) + 100
    for _ in range(laps := 1 + moves // len(circle)):
        for step in circle:
            if step.move not in graph.game.moves(state):
                return False
            state = walks.play(state, step.move, step.luck)
        keys.add(key := graph.likeness(state))
        if size_of(key) > largest:
            return False  # a list is growing, and to follow it would take ever longer
    return len(keys) == laps
