"""Games that are not played round the table by equals, each with figures known by hand."""

from functools import partial

import pandas as pd
import pytest

import piecepack_widgets as pw
from piecepack_widgets import kit
from piecepack_widgets.lab.charts import outcomes

END = pw.Rule("end", "The game ends.")


class Go(pw.Move):
    pass


class Pick(pw.Move):
    number: int


class Scores(pw.State):
    scores: list


class Plain(pw.Game):
    players = pw.option(2, "Seats.", 2, 6)
    length = pw.option(3, "Rounds.", 1, 400)
    rules = (END,)

    def setup(self, ref):
        return Scores(scores=[0] * self.players)

    def candidates(self, state):
        return [Go()]

    def apply(self, state, move, ref):
        """Each seat scores its number and one more, so the last always leads."""
        state.scores[state.seat] += 1 + state.seat
        if (state.round, state.seat) == (self.length, self.players - 1):
            state.outcome = self.ending(state, ref)
        else:
            kit.pass_turn(self, state)

    def ending(self, state, ref):
        return kit.highest(state.scores, END)

    def progress(self, state, seat):
        return state.scores[seat] / 2400


def won_by(*seats):
    return pw.Outcome("shared" if seats[1:] else "win", seats, END)


def texts(report):
    return " ".join(finding.text for finding in report.findings)


def after(game, *moves):
    match = pw.Match(game, 1)
    for move in moves:
        match.play(move)
    return match


class Marker(Plain):
    def apply(self, state, move, ref):
        if state.seat == state.first:
            state.seat = 1 - state.seat
        elif state.round == self.length:
            state.outcome = won_by(0)
        else:
            state.round, state.first = state.round + 1, state.seat


@pytest.mark.parametrize("length", [1, 2, 3])
def test_a_start_marker_that_passes_on_does_not_change_who_began(length):
    results = pw.simulate(Marker(length=length), games=40)
    assert "the first player wins 100%" in texts(results)
    assert results.cautions == []


def test_nor_does_it_in_a_run_from_a_later_round():
    assert set(pw.simulate(after(Marker, "go", "go"), games=3).frame["first"]) == {0}


def test_a_report_says_how_to_follow_a_first_turn_that_is_won():
    class Auction(Plain):
        def apply(self, state, move, ref):
            state.first = kit.random_seat(self, ref)
            state.outcome = won_by(state.first)

    results = pw.simulate(Auction(players=3), games=60)
    assert set(results.frame["first"]) == {0}
    for report in (results, pw.compare(Auction, Auction), pw.sweep(Auction, "players", games=9)):
        assert "lambda s: s.outcome and s.first in s.outcome.winners" in repr(report)
    metrics = {"holder_wins": lambda s: s.outcome and s.first in s.outcome.winners}
    assert pw.simulate(Auction, games=9, metrics=metrics).summary.estimate["holder_wins"] == 1


def test_a_report_says_who_the_second_player_is_where_that_is_in_doubt():
    games = Plain(players=3), Plain(), pw.SwagCon()
    told = ["whichever moves second" in repr(pw.simulate(game, games=2)) for game in games]
    assert told == [True, False, False]


def test_a_game_that_counts_no_rounds_has_no_figure_for_the_lead():
    results = pw.simulate(Plain(length=1), games=40)
    assert results.summary.games["lead_changes"] == 0
    assert "the lead is not followed" in repr(results)
    assert "Lead changes" not in repr(results)
    assert "the lead is not followed" not in repr(pw.simulate(Plain, games=2, max_rounds=1))


@pytest.mark.parametrize(("edge", "is_found"), [(9, True), (1, False)])
def test_turn_order_is_judged_though_partners_sit_side_by_side(edge, is_found):
    class Neighbours(Plain):
        def setup(self, ref):
            first = kit.random_seat(self, ref)
            return Scores(scores=[0] * 4, first=first, seat=first)

        def apply(self, state, move, ref):
            side = ref.pick([state.first // 2, 1 - state.first // 2], [edge, 1])
            state.outcome = won_by(2 * side, 2 * side + 1)

    assert ("the first player" in texts(pw.simulate(Neighbours(players=4), games=300))) == is_found


@pytest.mark.parametrize("moves", [0, 1, 2, 3])
def test_a_turn_in_hand_is_no_lead(moves):
    assert not pw.simulate(after(Plain, *["go"] * moves), games=2).frame["lead_changes"].any()


def test_survivors_who_are_level_have_no_runaway_leader():
    class Knockout(Plain):
        def apply(self, state, move, ref):
            state.scores[state.seat] = -ref.pick([0, 1])
            out = [seat for seat, score in enumerate(state.scores) if score]
            if len(out) == self.players - 1:
                state.outcome = kit.highest(state.scores, END)
            else:
                kit.pass_turn(self, state, out)

    results = pw.simulate(Knockout(players=4), games=300)
    assert results.summary.high["comeback_rate"] < 0.1
    assert "seldom caught" not in texts(results)
    assert "seldom caught" in texts(pw.simulate(Plain(players=4), games=300))


def test_rivals_who_always_tie_are_found_out():
    class Tied(Plain):
        def ending(self, state, ref):
            return won_by(*range(self.players))

    assert "all the players share the win in 100%" in texts(pw.simulate(Tied, games=40))


def test_a_ladder_keeps_the_bot_that_never_ties():
    class Matching(Plain):
        def candidates(self, state):
            return [Pick(0), Pick(1)]

        def apply(self, state, move, ref):
            state.outcome = won_by(0) if move.number else won_by(0, 1)

    [tie] = [f for f in pw.simulate(Matching, games=100).findings if f.metric == "shared_rate"]
    ladder = tie.ladder(["random", lambda game, state, rng: Pick(1)])
    assert [*ladder.summary.verdict] == ["holds", "reverses"]


def test_a_ladder_names_a_bot_for_which_the_question_does_not_arise():
    class Pacts(Plain):
        def candidates(self, state):
            return [Pick(0), Pick(1)]

        def apply(self, state, move, ref):
            state.outcome = won_by(0, 1) if move.number else won_by(1)

    def pact(game, state, rng):
        return Pick(1)

    results = pw.simulate(Pacts(players=3), lambda game, state, rng: Pick(0), games=60)
    [second] = [f for f in results.findings if f.metric == "win_rate_turn_2"]
    assert "The pact bot has no row" in second.ladder([pact]).cautions[0]


def test_a_team_is_shown_no_lead():
    class Team(Plain):
        cooperative = True

        def ending(self, state, ref):
            return ref.pick([won_by(0, 1), pw.Outcome("loss", (), END)])

    results = pw.simulate(Team, games=40)
    assert "Lead changes" not in repr(results)
    assert "from behind" not in repr(results)
    assert "win or lose together" in results.by_round("leader_wins").cautions[0]


def test_one_against_many_keeps_its_edge_however_many_they_are():
    class Boss(Plain):
        def ending(self, state, ref):
            return ref.pick([won_by(0), won_by(*range(1, self.players))], [3, 7])

    change = pw.compare(Boss(length=1), Boss(length=1, players=6), games=300)
    edge = change.summary.loc["edge_turn_1"]
    assert (edge.difference, edge.after) == (0, pytest.approx(-0.2, abs=0.08))
    chart = outcomes([change.before._sample, change.after._sample], ["win_rate_turn_1"])
    assert [mark.x + 0.004 for mark in chart.marks[-2:]] == pytest.approx([0.5, 0.5])


@pytest.mark.parametrize("tables", [(2, 4), (4, 2)])
def test_places_that_only_one_variant_has_are_judged(tables):
    class Shut(Plain):
        def ending(self, state, ref):
            return won_by(min(kit.random_seat(self, ref), 2))

    change = pw.compare(*(Shut(players=players, length=1) for players in tables), games=200)
    assert "at a table for 4, the fourth player wins 0.0%" in texts(change)
    assert "Only the first player is shown" in repr(pw.sweep(Shut, {"players": tables}, games=2))


def test_results_by_other_bots_say_so_even_under_one_name():
    def run(length, bot):
        return pw.simulate(Plain(length=length), bot, games=3)

    one, other = (lambda game, state, rng: Go() for _ in "ab")
    assert "not the same function" in pw.compare(run(1, one), run(2, other)).cautions[0]
    assert "Both the rules and" in pw.compare(run(1, one), run(2, "random")).cautions[0]
    assert pw.compare(run(1, one), run(2, one)).cautions == []


def test_a_bot_with_settings_is_known_by_them():
    def wary(game, state, rng, risk, table=None):
        return Go()

    def run(length, *risks):
        bots = [partial(wary, risk=risk, table={"a": [1]}) for risk in risks]
        return pw.simulate(Plain(players=2, length=length), bots, games=3)

    assert "by wary(risk=1, table=...) bots" in repr(run(1, 1, 1))
    assert "the wary(risk=1, table=...) and wary(risk=2, table=...) bots" in repr(run(1, 1, 2))
    assert "wary(risk=[1, 2], table=...) and wary(risk=max," in repr(run(1, (1, 2), max))
    assert pw.compare(run(1, 1, 1), run(2, 1, 1)).cautions == []
    assert "Both the rules and" in pw.compare(run(1, 1, 1), run(2, 2, 2)).cautions[0]
    one, other = (pd.DataFrame({"a": [weight, 0]}) for weight in (1, 2))
    assert "not the same" in pw.compare(run(1, one, one), run(1, other, other)).cautions[0]
    assert pw.compare(run(1, one, one), run(2, one, one)).cautions == []


def test_two_positions_are_named_by_the_move_that_parts_them():
    class Sealed(Plain):
        sealed = kit.Sealed("scores", among=range(2))
        progress = pw.Game.progress

        def setup(self, ref):
            return Scores(scores=[None, None])

        def candidates(self, state):
            return [Pick(0), Pick(1)]

        def apply(self, state, move, ref):
            if shown := self.sealed.choose(self, state, move.number):
                state.outcome = kit.highest(shown, END)

    change = pw.compare(after(Sealed, "pick 0"), after(Sealed, "pick 1"), games=10)
    for words in ("(with “pick 0”) to", "(with “pick 1”)", "as Player 2, who is to move, knows"):
        assert words in repr(change)
    assert "same length and ending" in change.cautions[0]


def test_a_tuning_that_misses_names_the_values_that_it_could_not_try():
    tuning = pw.tune(Plain, {"length": [1, 5, 9, 13]}, {"rounds": (3.5, 4.5)}, games=4)
    assert "length was only 1, 5 or 9 near the best" in repr(tuning)
    assert "was only" not in repr(pw.tune(Plain, {"length": [1, 2, 3]}, {"rounds": 9}, games=4))


def test_a_choice_is_called_by_its_own_words():
    endings = ["sudden death", "most points after five whole rounds"]

    class Modes(Plain):
        mode = pw.option(endings[0], "How it ends.", choices=endings)

    assert f"mode={endings[1]!r}" in repr(pw.sweep(Modes, "mode", games=2))
    assert f"mode={endings[1]!r}" in repr(pw.compare(Modes, Modes(mode=endings[1]), games=2))


def test_a_test_of_games_that_were_cut_off_says_how_they_count():
    results = pw.simulate(Plain, games=5, max_rounds=2)
    assert "counts as it stood" in repr(results.rate("rounds > 2"))
    assert "no finished game had one leader" in repr(results.by_round("leader_wins"))


@pytest.mark.parametrize("level", [won_by(0, 1), pw.Outcome("no_winner", (), END)])
@pytest.mark.parametrize(("ties_in_ten", "is_said"), [(0, True), (5, False)])
def test_a_leader_who_often_ends_level_is_not_a_runaway(ties_in_ten, is_said, level):
    class Levelled(Plain):
        def ending(self, state, ref):
            return level if ref.pick(range(10)) < ties_in_ten else won_by(1)

    assert ("seldom caught" in texts(pw.simulate(Levelled, games=200))) == is_said


def test_a_tuning_that_ran_out_of_trials_says_what_is_next():
    tuning = pw.tune(Plain, {"length": range(1, 60)}, {"rounds": 200}, games=2, trials=2)
    assert f"length={tuning.options['length'] + 1}. Raise trials." in repr(tuning)
    assert "Raise trials" not in repr(pw.tune(Plain, {"length": [1, 2]}, {"rounds": 9}, games=2))
