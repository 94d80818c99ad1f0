import json
import shutil
from datetime import UTC, datetime, timedelta

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import piecepack_widgets as pw
from piecepack_widgets.lab.metrics import mean, rate
from piecepack_widgets.lab.statistics import independent_difference
from tests.kit.examples import example

DUEL = pw.ZombiePack(players=2)


def as_people(match, path, seconds=30, seats=None):
    """A bot's game, in the file that people would have left."""
    match.save(path)
    saved = json.loads(path.read_bytes())
    saved["seats"] = seats or ["human"] * match.game.players
    start = datetime(2026, 3, 1, tzinfo=UTC)
    gaps = np.cumsum(np.resize(seconds, len(match.history))).tolist()
    for move, gap in zip(saved["variations"][0]["moves"], gaps, strict=True):
        move["time"] = (start + timedelta(seconds=gap)).isoformat()
    path.write_text(json.dumps(saved), encoding="utf-8")


def evenings(folder, game=DUEL, games=5, bots=None, name="game"):
    results = pw.simulate(game, bots, games=games)
    for row in range(games):
        as_people(results.match(row), folder / f"{name}-{row:02}.json")
    return results


@pytest.mark.parametrize(
    "game", [pw.PieceHack(), DUEL, pw.ShambleCon(objectives=1, actions=4), pw.SwagCon()], ids=repr
)
def test_saved_games_give_the_rows_that_their_simulation_gave(game, tmp_path):
    simulated = evenings(tmp_path, game, 3)
    read = pw.playtests(tmp_path)
    pd.testing.assert_frame_equal(read.frame[simulated.frame.columns], simulated.frame)
    pd.testing.assert_frame_equal(read.rules, simulated.rules)
    pd.testing.assert_frame_equal(read.pick_ups, simulated.pick_ups)
    pd.testing.assert_frame_equal(read.by_round().summary, simulated.by_round().summary)
    assert read.match(2).history == simulated.match(2).history
    assert read.frame.minutes.tolist() == [(moves - 1) / 2 for moves in read.frame.moves]
    assert "3 games by people" in repr(read)


def test_a_small_sample_has_its_exact_wide_interval(tmp_path):
    evenings(tmp_path, pw.PieceHack(), 6)
    read = pw.playtests(tmp_path)
    exact = stats.binomtest(int((read.frame.result == "win").sum()), 6).proportion_ci()
    assert tuple(read.summary.loc["win_rate", ["low", "high"]]) == pytest.approx(exact)
    assert any("So few games" in caution for caution in read.cautions)


def test_a_break_and_a_game_that_was_given_up_are_not_playing_time(tmp_path):
    match = pw.simulate(DUEL, games=1).match(0)
    as_people(match, tmp_path / "a.json", [60, 60, 86_400, *[60] * 500])
    begun = pw.Match(DUEL, 5)
    for _ in range(3):
        begun.play(begun.moves()[0])
    as_people(begun, tmp_path / "b.json")
    read = pw.playtests(tmp_path)
    assert read.frame.result.tolist()[1] == "unfinished"
    assert (read.minutes().estimate, read.minutes().games) == (len(match.history) - 2, 1)
    assert "1 game stopped before the end" in repr(read)


def test_people_and_bots_are_told_apart(tmp_path):
    results = pw.simulate(DUEL, ["greedy", "random"], games=4)
    results.match(0).save(tmp_path / "0.json")
    as_people(results.match(1), tmp_path / "1.json")
    as_people(results.match(2), tmp_path / "2.json", seats=["human", {"custom": "human"}])
    scripted = pw.Match(DUEL, 1)
    scripted.play("start northwest")
    scripted.save(tmp_path / "3.json")
    read = pw.playtests(tmp_path)
    assert read.frame.played_by.tolist() == ["bots", "people", "people and bots", "unknown"]
    assert read.frame.seats[0] == ("greedy", "random")
    assert pd.isna(read.frame.minutes[0])
    assert "Bots alone played 1 of the 4 games" in repr(read)
    assert "people" not in repr(pw.playtests([tmp_path / "0.json"])).splitlines()[0]


def test_variants_are_never_pooled(tmp_path):
    weak = DUEL.replace(health=1)
    evenings(tmp_path, DUEL, 3, name="a")
    evenings(tmp_path, weak, 2, name="b")
    set_up = pw.Match(DUEL, position={"health": 1})
    set_up.play("roll")
    set_up.save(tmp_path / "c.json")
    read = pw.playtests(tmp_path)
    assert (len(read), list(map(len, read.variants.values()))) == (6, [3, 2, 1])
    assert read.frame.variant.nunique() == 3
    assert read.summary.xs("unfinished_rate", level="metric").games.tolist() == [3, 2, 1]
    assert len(read.of(DUEL)) == 3
    assert len(pw.compare(weak, read, games=10).after) == 2
    for pooled in (read.plot, lambda: read.rate("win_rate"), lambda: pw.compare(read)):
        with pytest.raises(ValueError, match="3 variants"):
            pooled()


def test_files_that_cannot_be_read_are_listed_and_the_rest_are_read(tmp_path):
    evenings(tmp_path, games=2)
    whole = (tmp_path / "game-00.json").read_bytes()
    (tmp_path / "cut.json").write_bytes(whole[:200])
    (tmp_path / "cheat.json").write_bytes(whole.replace(b'"roll"', b'"fight"', 1))
    (tmp_path / "photo.jpg").write_bytes(b"\xff\xd8\xff")
    (tmp_path / "friday").mkdir()
    (tmp_path / ".DS_Store").touch()
    shutil.copy(tmp_path / "game-01.json", tmp_path / "game-01 (1).json")
    pw.Match(DUEL).save(tmp_path / "unplayed.json")
    holes = example("gallery").NineHoles
    pw.simulate(holes, games=1).match(0).save(tmp_path / "own.json")
    read = pw.playtests([tmp_path, tmp_path / "gone.json"])
    why = {path.removeprefix(str(tmp_path))[1:]: told for path, told in read.skipped.items()}
    assert len(read) == 2
    assert len(why) == 8
    assert all(name in repr(read) for name in why)
    assert "illegal" in why["cheat.json"]
    assert "same game as game-01.json" in why["game-01 (1).json"]
    assert "game=" in why["own.json"]
    assert len(pw.playtests(tmp_path, game=holes)) == 3
    with pytest.raises(FileNotFoundError, match="nowhere"):
        pw.playtests(tmp_path / "nowhere")
    assert (len(pw.playtests(tmp_path / "friday")), len(pw.playtests([]).frame)) == (0, 0)


def test_a_look_at_what_might_have_been_does_not_change_the_result(tmp_path):
    match = pw.simulate(DUEL, games=1).match(0)
    moves = len(match.history)
    match.goto(0)
    match.play(next(move for move in match.moves() if move != match.variations[0][0]))
    match.save(tmp_path / "game.json")
    assert pw.playtests(tmp_path).frame.moves.tolist() == [moves]


def test_notes_come_back_as_text(tmp_path):
    match = pw.simulate(DUEL, games=1).match(0)
    match.goto(3)
    match.note = note = "=1+1 <script>x</script> 你好"
    match.save(tmp_path / "game.json")
    read = pw.playtests(tmp_path)
    assert read.notes[["move", "round", "note"]].to_numpy().tolist() == [[3, 1, note]]
    assert "&lt;script&gt;" in read._repr_html_()
    assert f"'{note}" in read.to_csv()


def test_compare_finds_people_who_play_far_worse_than_the_bots(tmp_path):
    evenings(tmp_path, pw.ZombiePack(), 12, bots="random")
    comparison = pw.compare(pw.playtests(tmp_path), games=200)
    wins = comparison.summary.loc["win_rate"]
    assert 0 < wins.low < wins.difference == pytest.approx(wins.after - wins.before)
    assert "(people)" in comparison.findings[0].text
    assert "rounds" not in [finding.metric for finding in comparison.findings]
    assert "12 games by people, and 200 games by the greedy bot" in repr(comparison)
    assert comparison.frame.variant.value_counts().tolist() == [200, 12]
    assert comparison.plot().png()


@pytest.mark.parametrize("few", [3, 8, 40])
def test_the_interval_of_an_unpaired_difference_covers_the_truth(few):
    rng, trials = np.random.default_rng(few), 300
    for metric, draw in (
        (rate, lambda n: rng.random(n) < 0.7),
        (mean, lambda n: rng.gamma(9, 2, n)),
    ):
        found = [
            independent_difference(metric("", draw(few)), metric("", draw(200)))
            for _ in range(trials)
        ]
        misses = sum(not each.estimate.low <= 0 <= each.estimate.high for each in found)
        alarms = sum(each.p_value <= 0.05 for each in found)
        assert max(misses, alarms) <= stats.binom.ppf(0.999, trials, 0.05)


def test_a_game_that_was_saved_twice_keeps_the_notes_of_both_files(tmp_path):
    match = pw.simulate(DUEL, games=1).match(0)
    for name, note in (("a", "A long first remark"), ("b", "Later")):
        match.note = note
        match.save(tmp_path / f"{name}.json")
    assert pw.playtests(tmp_path).frame.notes.tolist() == ["A long first remark\nLater"]


def test_a_rate_can_be_asked_by_who_played(tmp_path):
    evenings(tmp_path, games=3)
    pw.simulate(DUEL, games=1, seed=1).match(0).save(tmp_path / "bots.json")
    assert pw.playtests(tmp_path).rate("win_rate", "played_by == 'people'").games == 3


def test_a_difference_between_bots_has_no_ladder_and_one_in_two_things_has_a_caution(tmp_path):
    runs = [pw.simulate(pw.ZombiePack, bot, games=40) for bot in ("random", "greedy")]
    with pytest.raises(ValueError, match="about the bots themselves"):
        pw.compare(*runs).findings[0].ladder()
    evenings(tmp_path, games=2)
    cautions = pw.compare(pw.playtests(tmp_path), DUEL.replace(health=1), games=5).cautions
    assert "Both the rules and the players differ" in cautions[0]


def test_a_few_games_that_agree_are_not_taken_for_certainty(tmp_path):
    match = pw.simulate(DUEL, games=1).match(0)
    for seed in range(3):
        twin = pw.Match(DUEL, seed)
        for node in match.tree.node.path()[1:]:
            twin.play(node.move, rolls=node.chance[0], draws=node.chance[1])
        as_people(twin, tmp_path / f"{seed}.json")
    rounds = pw.playtests(tmp_path).summary.loc["rounds"]
    last_played = match.tree.node.parent.state.round
    assert (rounds.games, rounds.estimate, pd.isna(rounds.low)) == (3, last_played, True)
