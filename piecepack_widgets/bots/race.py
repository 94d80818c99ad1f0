"""Choosing among dice: every move meets the same futures, and the worst drop out."""

from __future__ import annotations

from math import ceil, sqrt
from operator import sub
from statistics import fmean

from .advice import Advice, Thinking
from .budget import Budget
from .futures import Futures
from .tree import SearchTree

_FIRST_LOOK = 4  # the fewest futures for each move before any is dropped
_ROLLOUTS_PER_MOVE = 6  # with more moves than this allows, a random few are tried
_EVIDENCE = 0.9  # standard errors by which a move must beat the greedy one
_TRIFLE = 0.002  # a few moves saved are no reason to throw away a chance too small to have shown
_GREEDY_MOVES, _RANDOM_MOVES = 16, 100  # in a rollout; a longer future counts as more than one


def race(
    tree: SearchTree, futures: Futures, budget: Budget, pilot: float, has_greedy: bool
) -> Thinking[Advice]:
    """The root's first move leads, and `pilot` is its result in the first future."""
    moves = tree.root.moves
    results: list[list[float]] = [[pilot], *([] for _ in moves[1:])]

    def run(at: int) -> float:
        """Play a move's next future. Returns what that cost."""
        results[at].append(tree.simulate(at, len(results[at])))
        cost = max(futures.moves / (_GREEDY_MOVES if has_greedy else _RANDOM_MOVES), 1)
        budget.spent += cost
        return cost

    winning, sure = yield from _winning_moves(tree, budget)
    if sure is not None:
        return Advice(moves[sure], worth=1, is_proven=True)
    runners = list(dict.fromkeys([0, *winning, *range(len(moves))]))
    budget.start_timing()
    each = run(runners[1])
    del runners[2 + max(int(budget.left / each / _ROLLOUTS_PER_MOVE), 0) :]
    next_cut = max(int(budget.left / each / (4 * len(runners))), _FIRST_LOOK)
    leader = future = 0

    def lead_over(one: int, other: int) -> tuple[float, float]:
        return _mean_and_error(list(map(sub, results[one], results[other])))

    while runners[1:] and (not future or budget.left >= each * len(runners)):
        for at in runners:
            if len(results[at]) == future:
                run(at)
                yield
        future += 1
        if not has_greedy and (future == next_cut or budget.left < each * len(runners)):
            leader = max(runners, key=lambda at: fmean(results[at]))
        if future == next_cut:
            next_cut *= 2
            hope = {at: sum(lead_over(at, leader)) for at in runners if at != leader}
            kept = sorted(hope, key=hope.__getitem__, reverse=True)[: ceil(len(hope) / 2)]
            runners = [leader, *(at for at in kept if future == _FIRST_LOOK or hope[at] > 0)]

    best = max(runners, key=lambda at: fmean(results[at]))
    gain, error = lead_over(best, leader)
    if has_greedy and gain <= max(_EVIDENCE * error, 0 if futures.is_guessing else _TRIFLE):
        best = leader
    others = (at for at in range(len(results)) if at != best and results[at])
    rival = max(others, key=lambda at: (len(results[at]), lead_over(at, best)[0]))
    return Advice(
        moves[best],
        moves[rival],
        fmean(results[best]),
        *lead_over(best, rival),
        is_guessed=futures.is_guessing,
    )


def _winning_moves(tree: SearchTree, budget: Budget) -> Thinking[tuple[list[int], int | None]]:
    """The moves that may win at once, which must not be left untried, and any that surely does."""
    found = []
    for at in range(len(tree.root.moves)):
        if budget.used >= 0.5:
            break
        ending, is_sure = tree.glance(at)
        budget.spent += tree.has_secrets and bool(ending)  # with its deal, that was a whole future
        if ending and ending[tree.root.seat]:
            if is_sure and ending[tree.root.seat] == 1:
                return [], at
            found.append(at)
        yield
    return found, None


def _mean_and_error(values: list[float]) -> tuple[float, float]:
    """One value is no evidence, so it is its own error."""
    mean, size = fmean(values), len(values)
    if size == 1:
        return mean, abs(mean)
    return mean, sqrt(sum((value - mean) ** 2 for value in values) / (size * (size - 1)))
