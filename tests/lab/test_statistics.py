"""Intervals must cover the truth, and a fair game must seldom yield a finding."""

from collections import Counter

import numpy as np
import pytest
from scipy import stats

import piecepack_widgets as pw
from piecepack_widgets.lab.metrics import mean, rate
from piecepack_widgets.lab.statistics import paired_difference, share_test, supported
from tests.lab.toys import END, Race, Wait


def covers(estimate, truth):
    return estimate.low <= truth <= estimate.high


def most_misses(runs):
    """More than this would be very surprising, if 1 run in 20 went wrong."""
    return stats.binom.ppf(0.999, runs, 0.05)


@pytest.mark.parametrize(("hits", "trials"), [(0, 10), (3, 10), (10, 10), (310, 1000)])
def test_a_rate_has_the_exact_binomial_interval(hits, trials):
    exact = stats.binomtest(hits, trials)
    estimate = rate("", np.arange(trials) < hits).estimate
    assert estimate[1:3] == pytest.approx(tuple(exact.proportion_ci()))
    assert share_test(rate("", np.arange(trials) < hits), 0.5, 0) == pytest.approx(exact.pvalue)


def test_means_and_their_differences_have_students_interval():
    before, after = np.random.default_rng(0).normal(10, 2, (2, 40))
    alone, paired = stats.ttest_1samp(before, 0), stats.ttest_rel(after, before)
    assert mean("", before).estimate[1:3] == pytest.approx(tuple(alone.confidence_interval()))
    difference, p_value = paired_difference(mean("", before), mean("", after))
    assert difference[1:3] == pytest.approx(tuple(paired.confidence_interval()))
    assert p_value == pytest.approx(paired.pvalue)


def test_holms_method_steps_down_and_stops():
    assert supported([0.04, 0.01, 0.02]) == [True, True, True]
    assert supported([0.04, 0.01, 0.03]) == [False, True, False]
    assert supported([0.02, 0.02, 0.02]) == [False, False, False]


@pytest.mark.parametrize("share", [0.002, 0.02, 0.1])
def test_a_rare_count_is_covered(share):
    samples = np.random.default_rng(1).poisson(share, (600, 200))
    assert sum(not covers(mean("", s).estimate, share) for s in samples) <= most_misses(600)


@pytest.mark.parametrize("flips", [0.005, 0.05, 0.3])
def test_a_paired_difference_of_rates_is_covered(flips):
    luck = np.random.default_rng(2).random((600, 100))
    changes = (paired_difference(rate("", u < 0.4), rate("", u < 0.4 + flips)) for u in luck)
    assert sum(not covers(c.estimate, flips) for c in changes) <= most_misses(600)


def test_agreeing_games_are_not_certainty():
    same = rate("", [1, 0] * 10)
    difference, p_value = paired_difference(same, same)
    assert difference.low < -0.1 < 0.1 < difference.high
    assert p_value == 1


def race_truths():
    """For four runners and three rolls each, from the distribution of three dice."""
    totals = np.convolve(np.convolve(*[np.full(6, 1 / 6)] * 2), np.full(6, 1 / 6))
    at_most = np.cumsum(totals)
    wins = totals @ at_most**3
    return {
        "win_rate_seat_2": wins,
        "win_rate_turn_1": wins,
        "shared_rate": 1 - 4 * totals @ (at_most - totals) ** 3,
        "distance": 10.5,
        "choice_rate": 2 / 3,
        "legal_moves": 5 / 3,
    }


@pytest.mark.parametrize("runs", [80, pytest.param(2000, marks=pytest.mark.long)])
def test_a_fair_game_seldom_yields_a_finding_and_its_intervals_cover(runs):
    misses, truths = Counter(), race_truths()
    for seed in range(runs):
        results = pw.simulate(Race(draw_for_first=True), games=150, seed=seed)
        misses["findings"] += bool(results.findings)
        summary = results.summary
        for name, truth in truths.items():
            misses[name] += not covers(summary.loc[name], truth)
        misses["six"] += not covers(results.rules.loc["six"], 2)
        waits = pw.simulate(Wait, games=150, seed=seed).summary
        misses["rounds"] += not covers(waits.loc["rounds"], 6)
    print(misses)
    assert max(misses.values()) <= most_misses(runs), misses


class Mirrored(Race):
    """The same game in law, but every roll differs, so that a comparison has noise to mistake."""

    def apply(self, state, move, ref):
        ref.roll(pw.Die((0,)))
        super().apply(state, move, ref)


@pytest.mark.parametrize("runs", [40, pytest.param(1000, marks=pytest.mark.long)])
def test_equal_variants_seldom_yield_a_finding(runs):
    comparisons = (pw.compare(Race, Mirrored, games=100, seed=seed) for seed in range(runs))
    false = sum(bool(comparison.findings) for comparison in comparisons)
    print(false)
    assert false <= most_misses(runs)


def test_a_real_advantage_is_found_with_its_bot_and_a_game_that_shows_it():
    results = pw.simulate(Race(head_start=2, draw_for_first=True), games=1000)
    finding = results.findings[0]
    assert finding.text.startswith("With greedy bots, the first player wins 4")
    assert finding.text.endswith("of the games with one winner, where 25% is fair.")
    match = finding.match()
    assert match.outcome.winners == (match.state.first,)
    assert not any("seat" in finding.metric for finding in results.findings)


def test_a_stronger_bot_is_not_taken_for_a_better_seat():
    results = pw.simulate(Race(players=2), ["greedy", "random"], games=300)
    assert results.summary.low.win_rate_seat_0 > 0.6
    assert not any("fair" in finding.text for finding in results.findings)


def test_other_flaws_are_found():
    class Hopeless(Race):
        def apply(self, state, move, ref):
            state.outcome = pw.Outcome("no_winner", (), END)

    def said(game, **arguments):
        return " ".join(f.text for f in pw.simulate(game, games=200, **arguments).findings)

    assert "nobody wins 100" in said(Hopeless)
    assert "still unfinished after 2 rounds" in said(Wait, max_rounds=2)
    assert "seldom caught" in said(Race(players=2, head_start=10))
    assert "lost more often than won" in said(Race(players=1, laps=2))
    assert said(Race(players=1)) == ""  # three dice reach 11 exactly half the time
