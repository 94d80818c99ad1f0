"""Rates among some games, rounds, minutes, positions, tournaments and ladders."""

import math
import pickle

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import piecepack_widgets as pw
from piecepack_widgets.bots.roster import move_of
from tests.lab.toys import D6, END, Guess, Guessing, KittedRace, Race, Rest, Run, Track, Wait

SOLO = Race(players=1)


@pytest.fixture(scope="module")
def duels():
    return pw.simulate(Race(players=2, draw_for_first=True), games=400)


def test_a_rate_among_some_games_has_the_exact_interval(duels):
    won = duels.frame.query("result == 'win'")
    second = won.winners.str[0] != won["first"]
    exact = stats.binomtest(second.sum(), len(won)).proportion_ci()
    for answer in (
        duels.rate("win_rate_turn_2", among="result == 'win'"),
        duels.rate("not win_rate_turn_1", among="not shared_rate"),
        duels.rate(second.sort_values()),
        duels.rate("win_rate_turn_2", among=lambda frame: frame.winners.map(len) == 1),
    ):
        assert (answer.estimate, answer.games) == (pytest.approx(second.mean()), len(won))
        assert (answer.low, answer.high) == pytest.approx(tuple(exact))
        assert f"of the {len(won)} games" in repr(answer)


def test_a_rule_is_a_condition(duels):
    answer = duels.rate("not six")
    assert answer.low < (5 / 6) ** 6 < answer.high
    assert "There is no game" in repr(duels.rate("six", among="unused"))


@pytest.mark.parametrize(
    ("condition", "message"),
    [
        ("sixx", "Did you mean 'six'"),
        ("rounds", "true or false"),
        (3, "true or false"),
        ("winners == (0,)", "cannot test winners"),
    ],
)
def test_a_bad_condition_is_refused(duels, condition, message):
    with pytest.raises(ValueError, match=message):
        duels.rate(condition)


def test_a_rate_says_what_might_be_wrong_with_it(duels):
    assert duels.rate("end").estimate == 1  # no event cites it
    assert "result is 'shared' or 'win'" in repr(duels.rate("result == 'won'"))
    short = pw.simulate(Wait, games=200, max_rounds=4)
    share = short.summary.estimate.unfinished_rate
    assert f"from 0.0% to {share:.0%}" in short.rate("rounds > 4").cautions[0]
    assert "too short" in short.minutes(8).cautions[0]


def test_rounds_of_games_that_have_since_changed_are_pointed_out(monkeypatch):
    results = pw.simulate(Wait, games=30)
    monkeypatch.setattr("tests.lab.toys.D6", pw.Die((6,)))
    assert "went differently the second time" in results.by_round("moves").cautions[0]


def test_minutes_follow_the_pace():
    results = pw.simulate(Wait, games=500)
    answer, moves = results.minutes(30, seconds_a_round=90), results.summary.loc["moves"]
    expected = 2 * moves[["estimate", "low", "high"]]
    assert [answer.estimate, answer.low, answer.high] == pytest.approx(list(expected))
    assert "30 seconds a move and 90 seconds a round" in repr(answer)
    for pace in (0, -1, "8", math.inf):
        with pytest.raises(ValueError, match="seconds"):
            results.minutes(pace)


def test_a_metric_round_by_round(duels):
    for metric in ("distance", lambda state: state.places[0]):
        rounds = duels.by_round(metric).summary
        assert list(rounds.index) == [1, 2, 3]
        assert np.allclose(rounds.estimate, [3.5, 7, 10.5], atol=0.4)
        assert (rounds.p10[1], rounds.p90[1]) == (1, 6)
        assert rounds.estimate[3] == duels.summary.estimate.distance
    assert list(duels.by_round("choice_rate").summary.estimate) == [0, 1, 1]
    assert duels.by_round("six").summary.estimate.sum() == pytest.approx(duels.rules.estimate.six)
    with pytest.raises(ValueError, match="Did you mean 'distance'"):
        duels.by_round("distanse")
    with pytest.raises(ValueError, match="must be a number"):
        duels.by_round(str)


def test_a_rule_that_ends_a_game_in_silence_fires_once_in_its_last_round(duels):
    assert duels.rules.loc["end", "share"] == duels.rate("end").estimate == 1
    *earlier, last = duels.by_round("end", progress=False).summary.estimate
    assert (set(earlier), last) == ({0}, 1)


def test_a_runaway_leader_shows(duels):
    leaders = duels.by_round("leader_wins")
    assert 0.6 < leaders.summary.estimate[1] < leaders.summary.estimate[2] < 1
    assert duels.by_round().summary.estimate.is_monotonic_increasing
    assert "<img" in leaders._repr_html_()


def test_late_rounds_rest_on_the_games_that_lasted():
    results = pw.simulate(Wait, games=200)
    rounds = results.by_round("moves", workers=2).summary
    assert rounds.games.to_dict() == {n: (results.frame.rounds >= n).sum() for n in rounds.index}


def test_a_run_from_a_position(tmp_path):
    match = pw.Match(SOLO, seed=1, rolls=[4, 4, 6])
    match.play("run")
    match.play("run")
    results = pw.simulate(match, games=600, max_rounds=1)
    wins = results.summary.loc["win_rate"]
    assert wins.low < 4 / 6 < wins.high  # the scripted six is not known to be coming
    assert "from the position after 2 moves" in repr(results)
    assert len(match.history) == 2
    results.match(5).save(tmp_path / "game.json")
    loaded = pw.load(tmp_path / "game.json", Race)
    assert loaded.state.places[0] == results.frame.distance[5]
    pd.testing.assert_frame_equal(pw.simulate(match, games=600, workers=2).frame, results.frame)
    change = pw.compare(SOLO, match, games=300).summary.loc["win_rate"]
    assert change.low < 4 / 6 - 0.5 < change.high
    match.play("run")
    with pytest.raises(ValueError, match="This game is over"):
        pw.simulate(match)


def test_secrets_are_dealt_afresh():
    match = pw.Match(Guessing, draws=[2])
    results = pw.simulate(match, lambda game, state, rng: Guess(2), games=400)
    wins = results.summary.loc["win_rate_seat_0"]
    assert wins.low < 0.25 < wins.high
    assert {results.match(row).state.card for row in range(30)} == {0, 1, 2, 3}


def test_a_game_with_cards_dealt_afresh_can_be_watched():
    match = pw.Match(pw.ShambleCon(secret_objectives=True, objectives=1), seed=2)
    for _ in range(12):
        match.play(move_of("greedy", match))
    results, seat = pw.simulate(match, games=4), match.seat
    again = [results.match(row) for row in range(4)]
    assert all(each.history[:12] == match.history for each in again)
    assert all(each.state.cards[seat] == match.state.cards[seat] for each in again)
    assert len({str(each.state.cards[1 - seat]) for each in again}) > 1


def resting(share):
    def bot(game, state, rng):
        return Rest() if state.round > 1 and rng.random() < share else Run()

    return bot


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_a_tournament_ranks_its_bots(players):
    bots = {"idle": resting(1), "keen": "greedy", "fitful": resting(0.5)}
    tournament = pw.tournament(Race(players=players), bots, games=150)
    summary, table = tournament.summary, tournament.head_to_head
    assert list(summary.index) == ["keen", "fitful", "idle"]
    assert summary.low.keen > summary.high.idle
    assert summary.estimate.sum() == pytest.approx(0, abs=1e-6)
    assert table.idle.keen + table.keen.idle == pytest.approx(1)
    assert tournament.pairs.low["keen", "idle"] > 0.5
    assert "nan" not in repr(tournament)


@pytest.mark.parametrize("players", [2, 3])
def test_a_good_seat_gives_no_bot_a_rating(players):
    game = Race(players=players, head_start=8)
    summary = pw.tournament(game, {"a": "greedy", "b": "greedy"}, games=40).summary
    assert list(summary.estimate) == [0, 0]
    assert summary.low.a < 0 < summary.high.a


def test_ratings_cover_the_truth():
    """One who always runs has three dice, and one who always rests has one."""
    die = np.full(6, 1 / 6)
    lead = np.convolve(np.convolve(die, die), np.convolve(die, die))  # from -3 to 17
    score = lead[4:].sum() + lead[3] / 2
    truth = 200 * math.log10(score / (1 - score))
    bots, misses = {"keen": "greedy", "idle": resting(1)}, 0
    for seed in range(40):
        keen = pw.tournament(Race(players=2), bots, games=100, seed=seed).summary.loc["keen"]
        misses += not keen.low <= truth <= keen.high
    assert misses <= stats.binom.ppf(0.999, 40, 0.05)


@pytest.mark.parametrize("bots", ["greedy", ["greedy"], ["greedy", "greedy"], {"a": 1, "b": 2}])
def test_a_tournament_needs_several_bots(bots):
    with pytest.raises(ValueError, match="bot"):
        pw.tournament(Race, bots)


def test_a_ladder_shows_where_a_finding_stops_holding():
    results = pw.simulate(Race(players=1, laps=4), "random", games=400)
    [finding] = results.findings
    assert "lost more often than won" in finding.text
    assert "may not hold for better players" in repr(results)
    ladder = finding.ladder(["random", "greedy"])
    assert ladder.summary.verdict.to_dict() == {"random": "holds", "greedy": "reverses"}
    assert "Reverses: that bot's games" in repr(ladder)


def test_a_comparison_has_a_ladder_too():
    class Harsh(Race):
        def apply(self, state, move, ref):
            state.places[0] -= 5 * (move == Rest())
            super().apply(state, move, ref)

    findings = pw.compare(SOLO, Harsh(players=1), "random", games=100).findings
    ladder = next(each for each in findings if each.metric == "distance").ladder()
    assert ladder.summary.verdict[["random", "greedy"]].tolist() == ["holds", "fades"]
    assert list(ladder.summary.index) == ["random", "greedy", "normal"]


def test_reports_can_be_pickled_after_they_are_shown():
    match = pw.Match(KittedRace(players=1), seed=1)
    match.play("run")
    results = pw.simulate(KittedRace(head_start=4), games=150)
    reports = [results, results.strength(), results.skill(), pw.compare(SOLO, match, games=200)]
    for report in (*reports, results.findings[0].ladder(["random"]), results.by_round()):
        told = repr(report)
        assert repr(pickle.loads(pickle.dumps(report))) == told
    assert pickle.loads(pickle.dumps(reports[-1])).after.match(0).history[:1] == match.history


@pytest.mark.parametrize(
    "test", ["first == 'Red'", "exit_found == 'True'", "'5' < rounds", "result in ['win', 1]"]
)
def test_a_number_is_not_compared_with_text(test):
    results = pw.simulate(pw.ZombiePack, games=5)
    with pytest.raises(ValueError, match="cannot be compared with"):
        results.rate(test)
    assert results.rate("rounds > 0 & result != 'x' & exit_found in [True, False]").estimate == 1


def test_a_rule_is_said_to_count_only_after_the_position():
    results = pw.simulate(pw.Match(pw.ZombiePack), games=5)
    assert "only if it fires after the position" in repr(results.rate("setup"))
    assert "only if it fires" not in repr(results.rate("win_rate"))


def test_a_missing_metric_never_keeps_only_the_games_that_settle_a_test():
    metrics = {
        "odd": lambda state: bool(state.places[0] % 2),
        "far": lambda state: state.places[1] > 10 if state.places[1] % 2 else None,
        "known": lambda state: bool(state.places[1] % 2),
    }
    results = pw.simulate(Race(players=2), games=300, metrics=metrics)
    told = results.frame.dropna(subset="far").astype({"far": bool})
    for test, truths in {
        "odd or far": told.odd | told.far,
        "odd and far": told.odd & told.far,
    }.items():
        answer = results.rate(test)
        assert (answer.estimate, answer.games) == (pytest.approx(truths.mean()), len(told))
        assert f"leaves out {300 - len(told)} games" in repr(answer)
    assert results.rate("known and far").estimate == pytest.approx(told.far.sum() / 300)
    assert results.rate("far.isna() or far").games == 300


def test_missing_text_is_no_answer_and_none_is_asked_for_by_name():
    metrics = {
        "kind": lambda state: ("even", "odd", None)[state.places[0] % 3],
        "never": lambda state: None,
    }
    results = pw.simulate(SOLO, games=100, metrics=metrics)
    known = results.frame.kind.dropna()
    answer = results.rate("kind != 'even'")
    assert (answer.estimate, answer.games) == (pytest.approx((known == "odd").mean()), len(known))
    assert results.rate("kind.isna()").estimate == pytest.approx(1 - len(known) / 100)
    assert results.rate("never > 1").games == 0
    assert "no game gave one" in repr(results)
    for test in ("kind == None", "kind is not None"):
        with pytest.raises(ValueError, match=r"kind\.isna"):
            results.rate(test)
    tuning = pw.tune(SOLO, "laps", {"never": 1}, games=5, trials=2, metrics=metrics)
    assert tuning.verdict == "unsure"
    assert "2 settings gave the target no value" in repr(tuning)


def test_only_a_lack_that_matters_leaves_a_game_out():
    metrics = {
        "won": lambda state: state.outcome.result == "win",
        "prize": lambda state: (
            ("cup", "medal")[state.places[0] % 2] if state.outcome.winners else None
        ),
        "prize money": lambda state: state.places[0],
        "note": lambda state: "no prize here",
        "margin": lambda state: state.places[0] - 11 if state.outcome.winners else None,
    }
    results = pw.simulate(SOLO, games=100, metrics=metrics)
    wins = results.frame.won.sum()
    for test in ("won and prize == 'cup'", "`prize money` > 9", "note == 'no prize here'"):
        assert results.rate(test).games == 100
    assert results.rate("margin in [1, 2]").games == wins
    assert results.rate("rounds > 3 and margin > 1", among="not won").games == 100 - wins


def test_a_rating_allows_for_the_unfinished_games_of_other_bots():
    class Auction(Wait):
        """The higher bid mostly wins, but without a 9 it takes two rounds."""

        players = 2

        def setup(self, ref):
            return Track(places=[0, 0], rosettes=set())

        def candidates(self, state):
            return [*map(Guess, range(10))]

        def apply(self, state, move, ref):
            state.places[state.seat], state.seat = move.card, 1 - state.seat
            if not state.seat and (9 in state.places or state.round == 2):
                winner = ref.pick([0, 1], [3**bid for bid in state.places])
                state.outcome = pw.Outcome("win", (winner,), END)
            elif not state.seat:
                state.round += 1

    bots = {str(bid): lambda *_, bid=bid: Guess(bid) for bid in (0, 3, 6, 8, 9)}
    whole, cut = (pw.tournament(Auction, bots, games=60, max_rounds=n).summary for n in (2, 1))
    assert whole.estimate.reindex(cut.index).between(cut.low, cut.high).all()


class Climb(Wait):
    """Resting wins three games in six at once. Running always wins, in the end."""

    def candidates(self, state):
        return (Run(), Rest())

    def apply(self, state, move, ref):
        if move == Run():
            return super().apply(state, move, ref)
        won = ref.roll(D6) > 3
        state.outcome = pw.Outcome("win" if won else "loss", (0,) * won, END)
        return None


@pytest.mark.parametrize("game", [Climb(), Race(players=2, laps=4), Race(players=3, laps=4)])
def test_a_tournaments_intervals_hold_however_its_unfinished_games_end(game):
    bots = {"keen": lambda *_: Run(), "idle": resting(1), "fitful": resting(0.5)}
    whole, cut = (pw.tournament(game, bots, games=100, max_rounds=n) for n in (500, 2))
    for truth, shown in ((whole.summary, cut.summary), (whole.pairs, cut.pairs)):
        assert truth.estimate.reindex(shown.index).between(shown.low, shown.high).all()
    assert "did not finish" in repr(cut)


def test_a_metric_of_the_outcome_says_why_it_fails_round_by_round():
    results = pw.simulate(SOLO, games=5, metrics={"won": lambda state: 0 in state.outcome.winners})
    with pytest.raises(AttributeError) as raised:
        results.by_round("won")
    assert "state.outcome is None until the last" in " ".join(raised.value.__notes__)
