import pandas as pd
import pytest

import piecepack_widgets as pw
from tests.lab.toys import KittedRace, Race, Wait, interrupting

SOLO = Race(players=1)


def test_a_comparison_pairs_its_games():
    comparison = pw.compare(SOLO, SOLO.replace(laps=4), games=400)
    assert comparison.before.frame.seed.equals(comparison.after.frame.seed)
    distance = comparison.summary.loc["distance"]
    assert distance.low < 3.5 < distance.high
    # Only the fourth die differs, so the interval is that of one die and not of seven.
    assert distance.high - distance.low == pytest.approx(2 * 1.966 * 1.708 / 20, rel=0.1)
    finding = comparison.findings[0]
    assert "greedy bot" in finding.text
    assert finding.match().outcome.result == "win"
    assert comparison.before.match(finding.row).outcome.result == "loss"
    assert comparison.frame.variant.value_counts().to_dict() == {"before": 400, "after": 400}


def test_a_game_does_not_differ_from_itself():
    comparison = pw.compare(Race, Race, games=60)
    assert comparison.findings == []
    assert not comparison.summary.difference.any()
    assert "No finding" in repr(comparison)


def test_variants_may_have_different_numbers_of_seats():
    comparison = pw.compare(Race(players=2), Race(players=3), games=200)
    assert "win_rate_turn_3" not in comparison.summary.index
    assert comparison.summary.high.win_rate_turn_1 < 0
    assert comparison.plot().png()


def test_an_interrupted_comparison_keeps_whole_pairs():
    comparison = pw.compare(Race, Race(laps=2), metrics=interrupting(9))
    assert comparison.partial
    assert len(comparison.before) == len(comparison.after) == 4


def test_a_sweep_is_a_simulation_for_each_setting():
    sweep = pw.sweep(SOLO, {"laps": [4, 2, 3]}, games=100)
    pd.testing.assert_frame_equal(
        sweep[2].frame, pw.simulate(SOLO.replace(laps=2), games=100).frame
    )
    wins = sweep.summary.query("metric == 'win_rate'").sort_values("laps")
    drawn = sweep.plot("win_rate").axes[0].lines[0]
    assert list(drawn.get_xdata()) == [2, 3, 4]
    assert list(drawn.get_ydata()) == list(wins.estimate) == sorted(wins.estimate)
    assert sweep.frame.option_laps.value_counts().to_dict() == {2: 100, 3: 100, 4: 100}
    assert "<img" in sweep._repr_html_()
    with pytest.raises(ValueError, match="Did you mean 'win_rate'"):
        sweep.plot("winrate")


def test_a_sweep_of_two_options_explains_what_cannot_be_played():
    sweep = pw.sweep(Race, {"players": [1, 2], "head_start": [0, 3]}, games=20)
    assert "Left out players=1, head_start=3: head_start needs a <rival>." in repr(sweep)
    assert "<rival>" not in sweep._repr_html_()
    assert sweep[2, 3].game == Race(players=2, head_start=3)
    with pytest.raises(KeyError, match="needs a"):
        sweep[1, 3]


def test_a_bare_name_sweeps_the_declared_range():
    summary = pw.sweep(Race(players=2), ["laps", "draw_for_first"], games=1).summary
    assert set(summary.draw_for_first) == {False, True}
    assert (summary.laps.min(), summary.laps.max(), summary.laps.nunique()) == (1, 30, 11)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("lap", "Did you mean 'laps'"),
        ({"laps": [0]}, "laps must be"),
        ({"laps": 3}, "needs a list"),
        ({"laps": []}, "needs from 1"),
        ({}, "options must be"),
        (["laps", "players", "head_start"], "one or two"),
        ({"players": [1], "head_start": [1]}, "No setting can be played"),
    ],
)
def test_a_bad_sweep_is_refused(options, message):
    with pytest.raises(ValueError, match=message):
        pw.sweep(Race, options)


def test_tuning_finds_the_setting_and_confirms_it_on_fresh_seeds(capfd):
    target = {"distance": 35, "rounds": (9, 11)}
    tuning = pw.tune(SOLO, "laps", target, games=30, trials=14)
    assert (tuning.options, tuning.verdict) == ({"laps": 10}, "reached")
    assert tuning.game == SOLO.replace(laps=10)
    assert tuning.trials.laps.is_unique
    assert len(tuning.trials) == 14
    assert set(tuning.results.frame.seed).isdisjoint(pw.simulate(SOLO, games=500).frame.seed)
    assert repr(tuning) == repr(pw.tune(SOLO, "laps", target, games=30, trials=14))
    assert tuning.plot().png()
    assert capfd.readouterr() == ("", "")


def test_tuning_admits_a_miss_and_a_doubt():
    assert pw.tune(SOLO, {"laps": [1, 2]}, {"win_rate": 0.9}, games=30).verdict == "missed"
    assert pw.tune(SOLO, {"laps": [3]}, {"win_rate": 0.5}, games=10).verdict == "unsure"


def test_tuning_steps_over_impossible_settings():
    tuning = pw.tune(SOLO, "head_start", {"win_rate": 0.5}, games=10)
    assert list(tuning.trials.head_start) == [0]
    with pytest.raises(ValueError, match="needs a <rival>"):
        pw.tune(SOLO, {"head_start": [1, 2]}, {"win_rate": 0.5})


def test_an_interrupted_tuning_claims_nothing():
    tuning = pw.tune(SOLO, "laps", {"rounds": 3}, games=10, metrics=interrupting(25))
    assert (tuning.partial, tuning.results, tuning.verdict) == (True, None, "unsure")
    assert len(tuning.trials) == 2
    assert "before it was checked" in repr(tuning)


@pytest.mark.parametrize(
    ("target", "message"),
    [
        (0.5, "target must be a dict"),
        ({"win_rate": 50}, "from 0 to 1"),
        ({"rounds": (5, 2)}, "a number or a range"),
        ({"rounds": float("nan")}, "a number or a range"),
        ({"round": 5}, "Did you mean 'rounds'"),
    ],
)
def test_a_bad_target_is_refused(target, message):
    with pytest.raises(ValueError, match=message):
        pw.tune(SOLO, "laps", target, games=2)


@pytest.mark.parametrize("players", [1, 3])
def test_skill_shows_where_there_is_some(players):
    skill = pw.simulate(Race(players=players), games=150).skill()
    assert skill.summary.low.gap > 0.2
    [finding] = skill.findings
    assert finding.text.startswith("Skill matters: the greedy bot")
    assert finding.row % players in finding.match().outcome.winners


def test_a_good_seat_is_not_taken_for_skill():
    skill = pw.simulate(Race(players=2, head_start=6), games=200).skill("greedy", "greedy")
    assert skill.findings == []


def test_no_skill_is_found_where_there_is_none():
    assert pw.simulate(pw.PieceHack, games=100).skill().summary.estimate.gap == 0


def test_strength_is_not_fooled_by_what_winners_collect():
    results = pw.simulate(KittedRace, games=500)
    assert results.pick_ups.low.boots < 0.2 < results.pick_ups.high.boots
    strength = results.strength()
    summary = strength.summary
    assert summary.on.rosette > 0.33  # well above a fair share, though it does nothing
    assert summary.estimate.rosette == 0
    assert summary.low.boots > 0.4
    [finding] = strength.findings
    assert "boots helps its first holder" in finding.text
    match = finding.match()
    assert match.state.boots in match.outcome.winners
    assert "<img" in strength._repr_html_()
    with pytest.raises(ValueError, match="no ability 'hat'"):
        results.strength(["hat"])


def test_an_ability_that_everyone_gets_in_the_end_still_has_a_strength():
    class Generous(KittedRace):
        def holders(self, state):
            return {"boots": (0, 1, 2, 3)} if state.outcome else super().holders(state)

    results = pw.simulate(Generous, games=200)
    assert results.pick_ups.estimate.boots == 1
    assert results.strength().summary.low.boots > 0.15


def test_a_game_without_the_hook_says_so():
    results = pw.simulate(Wait, games=5)
    with pytest.raises(ValueError, match="no abilities"):
        results.strength()
    with pytest.raises(ValueError, match="no heat map"):
        results.heat_map()


def test_the_heat_map_shows_every_place_with_its_share():
    [cells] = pw.simulate(Race, games=200).heat_map().axes[0].collections
    assert len(cells.get_array()) == 12
    assert cells.get_array().sum() == pytest.approx(1)


def test_a_run_in_which_nothing_finished_still_reads_and_plots():
    comparison = pw.compare(Race, Race(laps=5), games=40, max_rounds=1)
    for report in (comparison, comparison.after):
        assert "nan" not in repr(report)
        assert report.plot().png()
