"""Telling that a game is too large when play keeps to a small corner of it.

The positions are cut into slices by the values that change most seldom, such as the scores.
Sample games show how many slices there are at least, and a few of those are counted. Every
position counted is a real one, so only the choice of slices can make the total too high.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from itertools import pairwise
from random import Random
from statistics import fmean, stdev
from typing import Any

from ..bots.outcomes import outcomes
from ..engine.state import State, copier
from .graph import Graph
from .walks import Walks

Path = tuple[int, ...]  # to a value in a key's nested tuples

_STEPS, _LONGEST_WALK = 60_000, 2000
_SLICES_COUNTED, _MOST_IN_A_SLICE = 40, 1500
_CERTAINTY = 3  # standard errors


def fills_more_than(limit: int, graph: Graph, walks: Walks, share: float) -> bool:
    """`share` scales the work down, for a game whose positions are slow to copy."""
    rng, states = Random(0), list[State]()
    for walk in range(steps := int(_STEPS * share)):
        strides = walks.walk(_LONGEST_WALK, keenness=walk % 3)
        states += [stride.before for stride in strides]
        if len(states) > steps:
            break
    keys = list(map(graph.likeness, states))
    slowest = _slowest_first(keys[:2000])
    for many in sorted({1, 2, 3, len(slowest) // 2, len(slowest) - 1}):
        slice_of = _reader(slowest[:many])
        firsts = dict(zip(map(slice_of, reversed(keys)), reversed(states), strict=True))
        needed = limit / len(firsts)
        if 1.5 * needed < _MOST_IN_A_SLICE and len(firsts) > _SLICES_COUNTED:
            counts: list[int] = []
            for state in rng.sample([*firsts.values()], _SLICES_COUNTED):
                counts.append(_count(graph, state, slice_of, min(3 * needed, _MOST_IN_A_SLICE)))
                if len(counts) >= 8 and fmean(counts) < 0.7 * needed:
                    break
            if fmean(counts) - _CERTAINTY * stdev(counts) / len(counts) ** 0.5 > needed:
                return True
    return False


def _values(key: Any, path: Path = ()) -> Iterator[tuple[Path, Hashable]]:
    if isinstance(key, tuple):
        for at, part in enumerate(key):
            yield from _values(part, (*path, at))
    else:
        yield path, key


def _slowest_first(keys: list[Hashable]) -> list[Path]:
    """Of the values that change at all. One with few forms, such as the seat, cuts too little."""
    rows = [dict(_values(key)) for key in keys]
    changes = Counter(path for a, b in pairwise(rows) for path in a if a[path] != b.get(path))
    forms = Counter(path for path, _ in {item for row in rows for item in row.items()})
    return sorted(changes, key=lambda path: (forms[path] <= 2, changes[path]))


def _reader(paths: list[Path]) -> Callable[[Any], Hashable]:
    def value_at(key: Any, path: Path) -> Any:
        for at in path:
            key = key[at] if isinstance(key, tuple) and at < len(key) else None
        return key

    return lambda key: tuple([value_at(key, path) for path in paths])


def _count(graph: Graph, start: State, slice_of: Callable[[Any], Hashable], most: float) -> int:
    """The positions that play can reach without leaving the slice, up to about `most`."""
    game, waiting, seen = graph.game, [start], {key := graph.likeness(start)}
    own = slice_of(key)
    while waiting and len(seen) < most:
        copy = copier(state := waiting.pop())
        for move in game.moves(state):
            for _, after in outcomes(game, copy, move):
                key = graph.likeness(after)
                if not after.outcome and key not in seen and slice_of(key) == own:
                    seen.add(key)
                    waiting.append(after)
    return len(seen)
