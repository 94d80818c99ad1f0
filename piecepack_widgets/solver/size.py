"""Telling early that a game is too large, without finding all its positions."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from math import isqrt
from typing import Any

from ..bots.keys import key_from, key_of, size_of
from ..engine.state import State
from .graph import Graph
from .walks import Stride, Walks

MOST_POSITIONS = 2_000_000
MOST_OUTCOMES_IN_ALL = 25_000_000  # of all the moves of all the positions
_SMALL = 30  # values in a position; the limit on larger ones is lower in proportion
_LEAP = 20  # how many times further a counter is put than it was followed


def most_positions(state: State) -> int:
    return int(round(MOST_POSITIONS * min(_SMALL / size_of(key_of(state)), 1), -3))


def is_far_past(
    limit: int, key: Callable[[State], Hashable], walks: Walks, depth: int, tries: int = 1
) -> bool:
    """Whether walks of about that length meet in the same position too seldom.

    It is Chao's lower bound on the number of species, from those seen once and twice.
    """

    def path() -> list[State]:
        """A position where the walk tried again counts once."""
        return [*{id(step.before): step.before for step in walks.walk(depth, tries)}.values()]

    seen: Counter[Hashable] = Counter()
    sample, twice = 5 * isqrt(limit), 0
    # All games begin alike, however they fan out, so only the later half of a long one counts.
    long = sorted(len(path()) for _ in range(41))[39]
    for walk in range(10 * sample):
        for position in set(map(key, path()[long // 2 + walk % 3 :: 2 + long // 24])):
            seen[position] += 1
            twice += (seen[position] == 2) - (seen[position] == 3)
        if twice > 12 or walk > 10 * len(seen) + 100 or len(seen) > sample:
            break
    once = sum(times == 1 for times in seen.values())
    return once * once / (2 * twice + 2) > 2 * limit


def grows_for_ever(field: str, graph: Graph, walks: Walks, limit: int) -> bool:
    """Whether play can circle past the limit, with only that field changed by each lap."""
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
            return _goes_on(field, graph, walks, steps[began:], limit)
    return False


def but_for(field: str, graph: Graph, state: State) -> Hashable:
    left_out = graph.likeness.ignored | {field}
    return key_from([value for name, value in vars(state).items() if name not in left_out])


def _goes_on(field: str, graph: Graph, walks: Walks, circle: list[Stride], limit: int) -> bool:
    """It follows the circle for a while, and then leaps to where the limit would be passed."""

    def lap(state: State) -> Any:
        for step in circle:
            if state.outcome or step.move not in graph.game.moves(state):
                return None
            state = walks.play(state, step.move, step.luck)
        return state if but_for(field, graph, state) == rest else None

    first = state = circle[0].before
    rest, keys = but_for(field, graph, first), set()
    largest = size_of(graph.likeness(first)) + 100
    for _ in range(laps := 1 + limit // _LEAP // len(circle)):
        if not (state := lap(state)):
            return False
        keys.add(key := graph.likeness(state))
        if size_of(key) > largest:
            return False  # a list is growing, and to follow it would take ever longer
    if len(keys) < laps:
        return False
    try:
        began, held = _numbers(first, field), getattr(state, field)
        pairs = zip(began, _numbers(state, field), strict=True)
        far = [new + _LEAP * (new - old) for old, new in pairs]
        setattr(state, field, type(held)(far) if isinstance(held, list | tuple) else far[0])
        values = zip(began, far, _numbers(lap(state), field), strict=True)
        return any(old < leap < new or new < leap < old for old, leap, new in values)
    except Exception:  # the circle is broken there, or the rules do not expect such a number
        return False


def _numbers(state: State, field: str) -> Sequence[Any]:
    value = getattr(state, field)
    return value if isinstance(value, list | tuple) else [value]


def counters(state: State) -> list[str]:
    """The fields that hold a number, or a list of them."""
    held = {name: _numbers(state, name) for name in vars(state)}
    return [name for name, each in held.items() if each and {*map(type, each)} <= {int, float}]
