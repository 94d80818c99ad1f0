"""Estimates, 95% intervals and tests. Games are the independent trials, never moves."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.float64]

ALPHA = 0.05
ENOUGH_GAMES = 30  # with fewer, a mean is too far from normal for a test to be trusted


class Estimate(NamedTuple):
    """A value and its 95% interval, from that many games. What is unknown is NaN."""

    value: float
    low: float
    high: float
    games: int


class Difference(NamedTuple):
    estimate: Estimate
    p_value: float


UNKNOWN = Estimate(math.nan, math.nan, math.nan, 0)


@dataclass(frozen=True, eq=False)
class Metric:
    """The sum of `amounts` over the sum of `chances`, each with an entry a game.

    A game that has no say in the metric has no chances. A rate is a share of its chances.
    """

    label: str
    kind: Literal["rate", "mean"]
    amounts: Numbers
    chances: Numbers

    @cached_property
    def estimate(self) -> Estimate:
        games = int(np.count_nonzero(self.chances))
        if not games:
            return UNKNOWN
        total = float(self.chances.sum())
        value = float(self.amounts.sum()) / total
        variance = float(np.square(self._pulls(value, total)).sum())
        if self.kind == "rate":
            trials: float = games
            if total > games >= ENOUGH_GAMES and variance:
                # Chances within a game go together, so they are worth fewer independent trials.
                trials = min(value * (1 - value) / variance, total)
            return Estimate(value, *exact_interval(value * trials, trials), games)
        if games < 2:
            return Estimate(value, math.nan, math.nan, games)
        if self._is_rare(games):
            return Estimate(value, *_rare_interval(self.amounts / total, total), games)
        reach = _t_reach(variance, games)
        low = value - reach if self.amounts.min() < 0 else max(value - reach, 0)
        return Estimate(value, low, value + reach, games)

    def _is_rare(self, games: int) -> bool:
        seen = np.count_nonzero(self.amounts)
        return bool(self.amounts.min() >= 0 and seen < min(ENOUGH_GAMES, games / 2))

    def _pulls(self, value: float, total: float) -> Numbers:
        """How far each game moves the estimate (the delta method)."""
        return (self.amounts - value * self.chances) / total


def exact_interval(hits: float, trials: float) -> tuple[float, float]:
    """Clopper and Pearson's interval for a share, which never covers less than it claims."""
    from scipy.special import betaincinv

    misses = trials - hits
    low = betaincinv(hits, misses + 1, ALPHA / 2) if hits > 0 else 0
    high = betaincinv(hits + 1, misses, 1 - ALPHA / 2) if misses > 0 else 1
    return float(low), float(high)


def _rare_interval(shares: Numbers, total: float) -> tuple[float, float]:
    """Fay and Feuer's gamma interval. Student's is far too short for a mean of mostly zeros."""
    from scipy.special import gammaincinv

    def quantile(mean: float, variance: float, level: float) -> float:
        return float(gammaincinv(mean**2 / variance, level)) * variance / mean if variance else 0

    mean, variance = float(shares.sum()), float(np.square(shares).sum())
    one_more = float(shares.max()) or 1 / total
    return (
        quantile(mean, variance, ALPHA / 2),
        quantile(mean + one_more, variance + one_more**2, 1 - ALPHA / 2),
    )


def _t_reach(variance: float, games: int) -> float:
    from scipy.special import stdtrit

    return float(stdtrit(games - 1, 1 - ALPHA / 2)) * math.sqrt(variance * games / (games - 1))


def paired_difference(before: Metric, after: Metric) -> Difference:
    """`after` less `before`, where the two have the same seeds in the same order."""
    from scipy.special import stdtr

    first, second = before.estimate, after.estimate
    value, games = second.value - first.value, min(first.games, second.games)
    if games < 2:
        return Difference(Estimate(value, math.nan, math.nan, games), 1)
    # A rate gains one imagined game each way (Bonett and Price), so that a few games which
    # happen to agree are not taken for certainty.
    is_rate = before.kind == "rate"
    centres, pulls = [], []
    for metric, imagined in ((before, [0, 1]), (after, [1, 0])):
        if is_rate:
            amounts, chances = (
                np.append(metric.amounts, imagined),
                np.append(metric.chances, [1, 1]),
            )
            metric = Metric("", "rate", amounts, chances)
        total = float(metric.chances.sum())
        centres.append(float(metric.amounts.sum()) / total)
        pulls.append(metric._pulls(centres[-1], total))
    centre, variance = centres[1] - centres[0], float(np.square(pulls[1] - pulls[0]).sum())
    reach = _t_reach(variance, games)
    low, high = min(centre - reach, value), max(centre + reach, value)
    if is_rate:
        low, high = max(low, -1), min(high, 1)
    if games < ENOUGH_GAMES or math.isclose(first.value, second.value):
        p_value = 1.0
    elif variance:
        score = abs(centre) / math.sqrt(variance * games / (games - 1))
        p_value = 2 * float(stdtr(games - 1, -score))
    else:
        p_value = 0.0
    return Difference(Estimate(value, low, high, games), p_value)


def chance_of_at_least(hits: int, trials: int, share: float) -> float:
    """The exact one-sided binomial test."""
    from scipy.special import betainc

    return float(betainc(hits, trials - hits + 1, share)) if hits else 1.0


def chance_of_straying(hits: int, trials: int, share: float) -> float:
    """The exact two-sided test that matches `exact_interval`."""
    above = chance_of_at_least(hits, trials, share)
    return min(2 * above, 2 * chance_of_at_least(trials - hits, trials, 1 - share), 1)


def supported(p_values: Sequence[float]) -> list[bool]:
    """Holm's method: the chance that any of the accepted claims is false is at most ALPHA."""
    verdicts = [False] * len(p_values)
    for rank, at in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        if not p_values[at] <= ALPHA / (len(p_values) - rank):
            break
        verdicts[at] = True
    return verdicts
