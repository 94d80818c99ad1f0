"""Estimates, 95% intervals and tests. Games are the independent trials, never moves."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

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

    A game that has no say in the metric has no chances. A rate is a share of its chances, and an
    edge is one share less another. `cut_off` marks the games that have no say only because they
    did not finish. `values` and `among` keep whatever small type they came in.
    """

    label: str
    kind: Literal["rate", "mean", "edge"]
    values: Any
    among: Any = True
    cut_off: Any = None

    @property
    def chances(self) -> Numbers:
        return np.broadcast_to(self.among, self.values.shape).astype(float)

    @property
    def amounts(self) -> Numbers:
        return np.where(self.among, self.values, 0).astype(float)

    def with_the_rest(self, is_high: bool) -> Metric:
        """With the games that were cut off: a share at its extreme, and a mean as they stood."""
        if self.cut_off is None:
            return self
        extreme = 1 if is_high else -1 if self.kind == "edge" else 0
        values = np.where(
            self.cut_off, self.values if self.kind == "mean" else extreme, self.amounts
        )
        return Metric(self.label, self.kind, values, np.where(self.cut_off, 1, self.among))

    @cached_property
    def estimate(self) -> Estimate:
        amounts, chances = self.amounts, self.chances
        games, total = int(np.count_nonzero(chances)), float(chances.sum())
        if not games:
            return UNKNOWN
        if np.isinf(amounts).any():
            return Estimate(
                sum(set(amounts[np.isinf(amounts)].tolist())), math.nan, math.nan, games
            )
        value = float(amounts.sum()) / total
        variance = float(np.square(_pulls(amounts, chances)).sum())
        if self.kind == "rate":
            trials: float = games
            if total > games >= ENOUGH_GAMES and variance:
                # Chances within a game go together, so they are worth fewer independent trials.
                trials = min(value * (1 - value) / variance, total)
            return Estimate(value, *exact_interval(value * trials, trials), games)
        if games < 2:
            return Estimate(value, math.nan, math.nan, games)
        is_count = self.kind == "mean" and amounts.min() >= 0
        if is_count and np.count_nonzero(amounts) < min(ENOUGH_GAMES, games / 2):
            return Estimate(value, *_rare_interval(amounts / total, total), games)
        all_agree = not np.ptp(amounts[chances > 0] / chances[chances > 0])
        if all_agree and games < ENOUGH_GAMES:
            return Estimate(value, math.nan, math.nan, games)  # a few games may agree by chance
        if all_agree and self.kind == "edge":  # a share of other games may yet go the other way
            reach = exact_interval(0, games)[1]
            return Estimate(
                value, value - reach * (value >= 0), value + reach * (value <= 0), games
            )
        reach = t_reach(variance, games)
        return Estimate(
            value, max(value - reach, 0 if is_count else -math.inf), value + reach, games
        )


def _pulls(amounts: Numbers, chances: Numbers) -> Numbers:
    """How far each game moves the estimate (the delta method)."""
    total = float(chances.sum())
    return (amounts - float(amounts.sum()) / total * chances) / total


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


def t_reach(variance: float, games: int) -> float:
    from scipy.special import stdtrit

    return float(stdtrit(games - 1, 1 - ALPHA / 2)) * math.sqrt(variance * games / (games - 1))


def paired_difference(before: Metric, after: Metric) -> Difference:
    """`after` less `before`, where the two have the same seeds in the same order."""
    return _despite_the_cut_off(before, after, _paired)


def _despite_the_cut_off(
    before: Metric, after: Metric, difference: Callable[[Metric, Metric], Difference]
) -> Difference:
    """The test must also pass with the games that were cut off counted against the difference."""
    estimate, p_value = difference(before, after)
    if before.cut_off is None and after.cut_off is None:
        return Difference(estimate, p_value)
    rises = estimate.value > 0
    worst = difference(before.with_the_rest(rises), after.with_the_rest(not rises))
    holds = worst.estimate.value * estimate.value > 0
    return Difference(estimate, max(p_value, worst.p_value) if holds else 1)


def _paired(before: Metric, after: Metric) -> Difference:
    from scipy.special import stdtr

    first, second = before.estimate, after.estimate
    value, games = second.value - first.value, min(first.games, second.games)
    if math.isclose(first.value, second.value) and math.isfinite(value):
        value = 0.0
    if games < 2 or not math.isfinite(value):
        return Difference(Estimate(value, math.nan, math.nan, games), 1)
    # A rate gains one imagined game each way (Bonett and Price), so that a few games which
    # happen to agree are not taken for certainty.
    is_rate = before.kind == "rate"
    centres, pulls = [], []
    for metric, imagined in ((before, [0, 1]), (after, [1, 0])):
        amounts, chances = metric.amounts, metric.chances
        if is_rate:
            amounts, chances = np.append(amounts, imagined), np.append(chances, [1, 1])
        centres.append(float(amounts.sum()) / float(chances.sum()))
        pulls.append(_pulls(amounts, chances))
    centre, variance = centres[1] - centres[0], float(np.square(pulls[1] - pulls[0]).sum())
    if games < ENOUGH_GAMES and math.sqrt(variance) <= 1e-12 * max(map(abs, centres)):
        return Difference(Estimate(value, math.nan, math.nan, games), 1)
    reach = t_reach(variance, games)
    low, high = min(centre - reach, value), max(centre + reach, value)
    if is_rate:
        low, high = max(low, -1), min(high, 1)
    if games < ENOUGH_GAMES or not value:
        p_value = 1.0
    elif variance:
        score = abs(centre) / math.sqrt(variance * games / (games - 1))
        p_value = 2 * float(stdtr(games - 1, -score))
    else:
        p_value = 0.0
    return Difference(Estimate(value, low, high, games), p_value)


def independent_difference(before: Metric, after: Metric) -> Difference:
    """`after` less `before`, for games that have nothing to do with each other, however few."""
    return _despite_the_cut_off(before, after, _unpaired)


def _unpaired(before: Metric, after: Metric) -> Difference:
    """The interval is built from the two sides' own (Zou and Donner)."""
    from scipy.special import stdtr
    from scipy.stats import fisher_exact

    old, new = before.estimate, after.estimate
    value, games = new.value - old.value, min(old.games, new.games)
    low = value - math.hypot(new.value - new.low, old.high - old.value)
    high = value + math.hypot(new.high - new.value, old.value - old.low)
    estimate, both = Estimate(value, low, high, games), (before, after)
    if not (math.isfinite(low) and math.isfinite(high)):
        return Difference(Estimate(value, math.nan, math.nan, games), 1)
    if before.kind == "rate" and all(metric.chances.max() == 1 for metric in both):
        counts = [[int(m.amounts.sum()), int((m.chances - m.amounts).sum())] for m in both]
        return Difference(estimate, float(fisher_exact(np.array(counts)).pvalue))
    if games < ENOUGH_GAMES or math.isclose(old.value, new.value):
        return Difference(estimate, 1)
    variance = sum(float(np.square(_pulls(m.amounts, m.chances)).sum()) for m in both)
    score = abs(value) / math.sqrt(variance * games / (games - 1)) if variance else math.inf
    return Difference(estimate, 2 * float(stdtr(games - 1, -score)))


def chance_of_at_least(hits: int, trials: int, share: float) -> float:
    """The exact one-sided binomial test."""
    from scipy.special import betainc

    return float(betainc(hits, trials - hits + 1, share)) if hits else 1.0


def share_test(metric: Metric, share: float, side: int) -> float:
    """That a rate is above a share (side 1), below it (-1) or either (0), whatever was cut off."""
    is_above = side > 0 if side else metric.estimate.value > share
    worst = metric.with_the_rest(not is_above)
    hits, trials = int(worst.amounts.sum()), int(worst.chances.sum())
    if not is_above:
        hits, share = trials - hits, 1 - share
    return min(chance_of_at_least(hits, trials, share) * (1 if side else 2), 1)


def supported(p_values: Sequence[float]) -> list[bool]:
    """Holm's method: the chance that any of the accepted claims is false is at most ALPHA."""
    verdicts = [False] * len(p_values)
    for rank, at in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        if not p_values[at] <= ALPHA / (len(p_values) - rank):
            break
        verdicts[at] = True
    return verdicts
