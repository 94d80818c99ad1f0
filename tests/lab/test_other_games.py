"""Partnerships, games that are cut off, and other cases in which a plain reading misleads."""

from fractions import Fraction

import pytest

import piecepack_widgets as pw
from piecepack_widgets import kit
from tests.kit.examples import example
from tests.lab.toys import D6, END, Rest, Run

QUIETLY = {"progress": False}


class Lane(pw.State):
    places: list[int]


class Dash(pw.Game):
    """The first to the goal wins, with its partners. Whoever begins is ahead."""

    players = pw.option(2, "Runners.", 1, 6)
    goal = pw.option(12, "Steps.", 1, 100)
    rules, sides = (END,), ()

    def setup(self, ref):
        return Lane(places=[0] * self.players)

    def candidates(self, state):
        return [Run(), Rest()]

    def greedy(self, state, rng):
        return Run()

    def progress(self, state, seat):
        return min(state.places[seat] / self.goal, 1)

    def apply(self, state, move, ref):
        state.places[state.seat] += ref.roll(D6) * (move == Run())
        if state.places[state.seat] < self.goal:
            return kit.pass_turn(self, state)
        side = next((side for side in self.sides if state.seat in side), (state.seat,))
        state.outcome = pw.Outcome("shared" if side[1:] else "win", side, END)
        return None


def partnered(*sides, **options):
    return type("Partners", (Dash,), {"sides": sides})(players=sum(map(len, sides)), **options)


@pytest.mark.parametrize(
    "sides",
    [[(0, 1), (2, 3)], [(0, 2), (1, 3)], [(0, 3), (1, 2)], [(0,), (1, 2)], [(0, 3), (1, 4), (2,)]],
)
def test_a_bot_that_never_moves_never_scores_however_partners_sit(sides):
    bots = {"runs": "greedy", "rests": lambda game, state, rng: Rest()}
    cup = pw.tournament(partnered(*sides), bots, games=30, **QUIETLY)
    assert cup.head_to_head.loc["runs", "rests"] == 1


def texts(results):
    return " ".join(finding.text for finding in results.findings)


def test_sides_are_judged_and_not_their_seats():
    pairs = pw.simulate(partnered((0, 2), (1, 3), goal=6), games=600, **QUIETLY)
    share = pairs.summary.estimate["win_rate_turn_1"]
    assert f"the first player and the third player win {share:.0%}" in texts(pairs)
    alone = pw.simulate(partnered((0,), (1, 2), goal=30), games=1500, **QUIETLY)
    assert alone.summary.estimate["win_rate_turn_1"] < 0.5
    assert "where 50% is fair" in texts(alone)
    assert "100" not in texts(alone)


def test_a_report_says_when_the_seats_were_not_judged():
    ahead = pw.Match(Dash(goal=20), position={"places": [19, 0]})
    assert "as the games began from a position" in repr(pw.simulate(ahead, games=40, **QUIETLY))
    unequal = pw.simulate(Dash, ["greedy", "random"], games=40, **QUIETLY)
    assert "as they had different players" in repr(unequal)
    assert "not judged" not in repr(pw.simulate(Dash, games=40, **QUIETLY))


def test_a_seat_that_is_drawn_to_begin_must_be_first():
    def drawing(*fields):
        def setup(self, ref):
            return Lane(places=[0, 0], **dict.fromkeys(fields, kit.random_seat(self, ref)))

        return pw.simulate(type("Toss", (Dash,), {"setup": setup}), games=20, **QUIETLY)

    assert "set `first`" in drawing("seat").cautions[0]
    assert not [each for each in drawing("seat", "first").cautions if "first" in each]


def test_games_that_were_cut_off_make_no_runaway_leader_and_no_shorter_game():
    whole, cut = (pw.simulate(Dash, games=200, max_rounds=n, **QUIETLY) for n in (500, 3))
    stopped = (cut.frame.result == "unfinished").sum()
    assert f"{stopped} games did not finish" in cut.by_round("leader_wins", **QUIETLY).cautions[0]
    change = pw.compare(whole, cut)
    assert not change.findings
    assert "cut off at 3 rounds and the other's at 500" in change.cautions[0]
    harmless = pw.simulate(Dash(goal=6), games=200, max_rounds=40, **QUIETLY)
    assert pw.compare(whole, harmless).findings


class ThreeRounds(Dash):
    def apply(self, state, move, ref):
        state.places[state.seat] += 2
        kit.pass_turn(self, state)
        if state.round > 3:
            state.outcome = kit.highest(state.places, END)


@pytest.mark.parametrize("limit", [3, 500])
def test_a_game_of_three_rounds_takes_three(limit):
    results = pw.simulate(ThreeRounds, games=5, max_rounds=limit, **QUIETLY)
    assert list(results.frame.rounds) == [3] * 5
    pace = results.by_round(lambda state: state.places[0] / state.round, **QUIETLY)
    assert pace.summary.estimate.to_dict() == {1: 2, 2: 2, 3: 2}


def test_an_edge_is_tuned_to_within_five_points():
    tuning = pw.tune(Dash, {"goal": [5, 12]}, {"edge_turn_1": 0}, games=30, **QUIETLY)
    assert "-5 to +5" in repr(tuning)
    assert "goal was only 5 or 12" in repr(tuning)


def test_a_test_in_text_leaves_out_the_games_that_have_no_value():
    def long_win(state):
        return state.outcome.winners == (0,) if state.round > 3 else None

    metrics = {"won": long_win, "late": lambda state: state.round if state.round > 3 else None}
    results = pw.simulate(Dash, games=100, metrics=metrics, **QUIETLY)
    named = results.rate("won")
    assert 0 < named.games < 100
    for test in ("won == True", "won != False", "~(~won)", "won and late > 0"):
        assert (results.rate(test).estimate, results.rate(test).games) == (
            named.estimate,
            named.games,
        )
    with pytest.raises(ValueError, match="'end' is a rate or a rule, which stands alone"):
        results.rate("end and rounds > 3")


def test_a_ladder_notices_that_the_rules_have_been_edited():
    class Handicap(Dash):
        def setup(self, ref):
            return Lane(places=[0, start])

    start = 0
    finding = pw.simulate(Handicap, games=200, **QUIETLY).findings[0]
    assert "go differently now" not in repr(finding.ladder(["greedy"], games=30, **QUIETLY))
    start = 8
    assert "have changed since" in finding.ladder(["greedy"], games=30, **QUIETLY).cautions[0]


def test_a_comparison_names_a_metric_that_only_one_side_has():
    measured = type("Measured", (Dash,), {"measure": lambda self, state: {"far": state.places[0]}})
    assert "only one side has it: 'far'" in repr(pw.compare(Dash, measured, games=5, **QUIETLY))


def lottery(endings, weights=None, players=4, scores=(0, 0, 0, 0)):
    """After three rounds with the same scores, the winners are drawn."""

    def apply(self, state, move, ref):
        kit.pass_turn(self, state)
        if state.round > 3:
            won = ref.pick(endings, weights)
            result = "shared" if won[1:] else "win" if won else "loss"
            state.outcome = pw.Outcome(result, won, END)
            ref.say(END, "It ends.", result)

    members = {"apply": apply, "progress": lambda self, state, seat: scores[seat]}
    return type("Lottery", (Dash,), members)(players=players)


@pytest.mark.parametrize("weights", [(0.1, 0.9), (0.5, 4.5), (Fraction(1, 3), 3), (1, 9)])
def test_weights_need_not_be_whole(weights):
    game = lottery([(0,), ()], weights, players=1)
    won = pw.simulate(game, games=500, **QUIETLY).summary.loc["win_rate"]
    assert won.low < 0.1 < won.high
    match = pw.Match(game)
    for _ in range(2):
        match.play("run")
    assert match.odds("run")["win"] == Fraction(1, 10)


@pytest.mark.parametrize("weights", [(-1, 3), (0, 0), (1,), (1, float("nan"))])
def test_weights_that_mean_nothing_are_refused(weights):
    with pytest.raises(ValueError, match="a weight of 0 or more for each of its 2 items"):
        pw.simulate(lottery([(0,), ()], weights, players=1), games=1, **QUIETLY)


def test_teams_that_change_are_judged_by_all_their_winners():
    favoured = pw.simulate(lottery([(0, 1), (0, 2), (0, 3)]), games=200, **QUIETLY)
    assert "the first player makes up 50%" in texts(favoured)
    # Every seat wins half of the games, and only the first can do so alone.
    even = lottery([(0,), (1, 2, 3), (0, 1), (2, 3)], scores=(0.9, 0, 0, 0))
    results = pw.simulate(even, games=400, **QUIETLY)
    assert not results.findings
    assert "those of single seats" in repr(results)
    assert "those of single seats" in results.by_round("lead", games=5, **QUIETLY).cautions[0]


def test_a_tournament_says_when_the_bots_were_dealt_into_one_team():
    dealt = lottery([(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)])
    cup = pw.tournament(dealt, ["greedy", "random"], games=30, **QUIETLY)
    assert any("both bots were among the winners" in each for each in cup.cautions)


def test_forty_wins_in_forty_leave_room_for_a_smaller_edge():
    sweep = pw.sweep(lottery([(0,)]), {"players": [2, 3]}, games=40, **QUIETLY)
    edge = sweep.summary.query("players == 2 and metric == 'edge_turn_1'").iloc[0]
    assert (edge.low, edge.high) == pytest.approx((0.025 ** (1 / 40) - 0.5, 0.5))


@pytest.mark.parametrize("seed", range(4))
def test_a_finding_from_a_sealed_bid_offers_a_game_that_can_be_shown(seed):
    match = pw.Match(example("gallery").Goofspiel(cards=3), 1)
    match.play("bid 3")
    [finding, *_] = pw.simulate(match, games=200, seed=seed, **QUIETLY).findings
    assert "To watch it" in repr(finding)
    assert finding.match().outcome.result == "shared"
