"""Ratings on Elo's scale, from the scores of pairs who played the same seeds."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .statistics import Estimate, Numbers, t_reach

Scores = dict[tuple[int, int], Numbers]  # for each pair, the first one's score on each seed

_ELO = 400 / math.log(10)
_REFITS = 4


class _Fit(NamedTuple):
    ratings: list[Estimate]
    pulls: Numbers  # for each pair and bot, how the pair's score moves the bot's rating


def ratings_of(scores: Scores, worst: Scores, best: Scores, entrants: int) -> list[Estimate]:
    """`worst` and `best` are the scores if the first bot lost, or won, what did not finish.

    Each interval takes in the ends that would lower that rating most, and raise it most.
    """
    usual = _fit(scores, entrants)
    if all(np.array_equal(worst[pair], best[pair]) for pair in scores):
        return usual.ratings

    def extremes(bot: int, way: int) -> Iterator[Estimate]:
        fit = usual
        for _ in range(_REFITS):  # the pull of two other bots' games may change its sign
            helps = way * fit.pulls[:, bot] > 0
            ends = {pair: (best if helps[at] else worst)[pair] for at, pair in enumerate(scores)}
            yield (fit := _fit(ends, entrants)).ratings[bot]
            if np.array_equal(helps, way * fit.pulls[:, bot] > 0):
                return

    return [
        widened(rating, *extremes(bot, -1), *extremes(bot, 1))
        for bot, rating in enumerate(usual.ratings)
    ]


def widened(estimate: Estimate, *others: Estimate) -> Estimate:
    ends = np.array([each[1:3] for each in (estimate, *others)])
    return estimate._replace(low=float(ends.min()), high=float(ends.max()))


def _fit(scores: Scores, entrants: int) -> _Fit:
    """Bradley and Terry's model, with a mean of 0.

    A seed's games go together, so the intervals come from how far each seed moves the ratings.
    """
    from scipy.special import expit

    pairs = np.zeros((len(scores), entrants))
    for at, (one, other) in enumerate(scores):
        pairs[at, [one, other]] = 1, -1
    seeds = len(next(iter(scores.values())))
    if not seeds:
        return _Fit([Estimate(math.nan, math.nan, math.nan, 0)] * entrants, pairs)
    # Each pair gains an imagined win each way, or a bot that never lost would have no rating.
    observed = np.array(list(scores.values())).T
    won, played = observed.sum(axis=0) + 1, seeds + 2
    ratings = np.zeros(entrants)
    for _ in range(100):
        expected = expit(pairs @ ratings)
        inverse = np.linalg.pinv(pairs.T * (played * expected * (1 - expected)) @ pairs, 1e-12)
        step = inverse @ pairs.T @ (won - played * expected)
        ratings += step / max(abs(step).max(), 1)
        if abs(step).max() < 1e-10:
            break
    surprises = np.vstack([observed - expected, np.diag(1 - expected), np.diag(-expected)])
    variances = np.square(surprises @ pairs @ inverse).sum(axis=0)
    reaches = [t_reach(variance, seeds) if seeds > 1 else math.nan for variance in variances]
    estimates = [
        Estimate(_ELO * rating, _ELO * (rating - reach), _ELO * (rating + reach), seeds)
        for rating, reach in zip(ratings.round(12).tolist(), reaches, strict=True)
    ]
    return _Fit(estimates, pairs @ inverse)
