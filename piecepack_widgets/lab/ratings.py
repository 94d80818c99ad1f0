"""Ratings on Elo's scale, from the scores of pairs who played the same seeds."""

from __future__ import annotations

import math
from collections.abc import Mapping

import numpy as np

from .statistics import Estimate, Numbers, t_reach

_ELO = 400 / math.log(10)


def ratings_of(scores: Mapping[tuple[int, int], Numbers], entrants: int) -> list[Estimate]:
    """Bradley and Terry's model, with a mean of 0. `scores` has the first's score on each seed.

    A seed's games go together, so the intervals come from how far each seed moves the ratings.
    """
    from scipy.special import expit

    pairs = np.zeros((len(scores), entrants))
    for at, (one, other) in enumerate(scores):
        pairs[at, [one, other]] = 1, -1
    seeds = len(next(iter(scores.values())))
    if not seeds:
        return [Estimate(math.nan, math.nan, math.nan, 0)] * entrants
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
    return [
        Estimate(_ELO * rating, _ELO * (rating - reach), _ELO * (rating + reach), seeds)
        for rating, reach in zip(ratings.round(12).tolist(), reaches, strict=True)
    ]
