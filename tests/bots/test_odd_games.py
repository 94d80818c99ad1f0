"""Partners, false teams, rare dice and unusual states, for the search and the solver."""

from random import Random
from typing import NamedTuple

import numpy as np
import pytest

import piecepack_widgets as pw
from piecepack_widgets.bots import budget
from piecepack_widgets.bots.advice import finish
from piecepack_widgets.bots.search import think
from piecepack_widgets.sitting.hint import hint_from
from piecepack_widgets.sitting.offer import Offer
from tests.bots.games import END, PLAY, ConnectFour, Drop, Go, Nim, Place, maze
from tests.bots.test_strength import choices


class Token(pw.State):
    at: object = 0


class Relay(pw.Game):
    """Seats 0 and 2 win when the token has come far enough. Their rivals can only pass."""

    players, rules = 4, (PLAY, END)
    goal = pw.option(3, "Steps.", 1, 9)
    third = pw.option("draw", "A move besides passing and stepping.", choices=("draw", "back"))

    def setup(self, ref):
        return Token()

    def candidates(self, state):
        return [*map(Go, ["pass"] if state.seat % 2 else ["pass", "step", self.third])]

    def apply(self, state, move, ref):
        state.at = max(state.at + {"step": 1, "back": -1}.get(move.way, 0), 0)
        state.seat = (state.seat + 1) % 4
        if move.way == "draw":
            state.outcome = pw.Outcome("no_winner", (), END)
        elif state.at == self.goal:
            state.outcome = pw.Outcome("shared", (0, 2), END)


def test_partners_neither_settle_for_a_draw_nor_dawdle():
    assert choices(Relay()) == {"go step"}
    games = pw.simulate(Relay(goal=8, third="back"), "hard", games=3).frame
    assert games.moves.max() <= 21  # 15 is the fewest


def test_a_rival_is_trusted_to_go_on_for_a_shared_win():
    places = {
        "a": (0, {"draw": ["draw"], "on": ["b"]}),
        "b": (2, {"pass": ["c"]}),
        "c": (1, {"draw": ["draw"], "on": ["d"]}),
        "d": (0, {"pass": ["e"]}),
        "e": (1, {"share": [(0, 1)]}),
    }
    game = maze(places, 3)
    type(game).cooperative = False
    assert choices(game) == {"go on"}


def test_a_win_alone_that_no_trial_game_met_is_still_taken():
    places = {"a": (0, {"share": [(0, 1)]}), "b": (0, {"share": [(0, 1)], "steal": [(0,)]})}
    assert choices(maze(places, 2), Place(at="b"), seeds=8) == {"go steal"}


def test_a_team_is_known_though_its_greedy_bot_gives_up():
    game = maze({"a": (0, {"quit": ["draw"], "try": [(0, 1)] * 9 + [()]})}, 2)

    class Fainthearted(type(game)):
        def greedy(self, state, rng):
            return Go("quit")

    assert choices(Fainthearted()) == {"go try"}


def test_one_bad_roll_does_not_put_a_good_gamble_out_of_mind():
    class Gamble(pw.Game):
        players, rules, cooperative = 2, (END,), False

        def setup(self, ref):
            return Token(at=())

        def candidates(self, state):
            return [*map(Go, "abcdef" if state.at else ["gamble", *"abcdefghijklmnopqrst"])]

        def apply(self, state, move, ref):
            state.at, state.seat = (*state.at, move.way), 1 - state.seat
            if move.way == "gamble":
                state.outcome = pw.Outcome("win", (ref.pick([0, 1], [4, 1]),), END)
            elif len(state.at) == 30:
                state.outcome = pw.Outcome("no_winner", (), END)

    assert choices(Gamble(), bot=pw.Search(100), seeds=30) == {"go gamble"}


class Sword(NamedTuple):
    power: int


class Curse(NamedTuple):
    power: int


@pytest.mark.parametrize("holder", [list, tuple, frozenset, dict.fromkeys])
def test_cards_of_two_classes_are_not_taken_for_each_other(holder):
    class Cards(pw.Game):
        rules = (END,)

        def setup(self, ref):
            return Token(at=holder([]))

        def candidates(self, state):
            return [Go("play")] if state.at else [Go("curse"), Go("sword")]

        def apply(self, state, move, ref):
            if not state.at:
                state.at = holder([Sword(3) if move.way == "sword" else Curse(3)])
            elif Sword in map(type, state.at):
                state.outcome = pw.Outcome("win", (0,), END)
            else:
                state.outcome = pw.Outcome("loss", (), END)

    assert choices(Cards(), seeds=8) == {"go sword"}
    assert pw.solve(Cards).chances == (1,)


def test_an_array_in_the_state_is_solved():
    class Filling(pw.Game):
        rules = (END,)

        def setup(self, ref):
            return Token(at=np.zeros(3, dtype=bool))

        def candidates(self, state):
            return [Go(str(cell)) for cell in np.flatnonzero(~state.at)]

        def apply(self, state, move, ref):
            state.at[int(move.way)] = True
            if state.at.all():
                state.outcome = pw.Outcome(*ref.pick([("win", (0,)), ("loss", ())]), END)

    assert pw.solve(Filling).chances == (0.5,)
    assert pw.solve(Filling, key=lambda state: state.at).chances == (0.5,)


@pytest.mark.parametrize("zero", [np.int64(0), np.uint8(0), np.float32(0), np.False_])
def test_a_numpy_number_in_the_state_is_solved_as_a_plain_one(zero):
    class Climbing(pw.Game):
        rules = (END,)

        def setup(self, ref):
            return Token(at=zero)

        def candidates(self, state):
            return [Go("up")]

        def apply(self, state, move, ref):
            state.at += ref.pick([1, 2])
            if state.at >= 3:
                state.outcome = pw.Outcome(*(("win", (0,)) if state.at == 3 else ("loss", ())), END)

    assert pw.solve(Climbing).chances == (pytest.approx(5 / 8),)  # 1 1 1, 1 2 or 2 1


class Ruin(pw.Game):
    """A fair coin for a stake of 1, from a quarter of the way to the goal."""

    goal, rules = 20_400, (END,)

    def setup(self, ref):
        return Token(at=self.goal // 4)

    def candidates(self, state):
        return [Go("bet")]

    def apply(self, state, move, ref):
        state.at += ref.pick([1, -1])
        if state.at in (0, self.goal):
            state.outcome = pw.Outcome(*(("win", (0,)) if state.at else ("loss", ())), END)


def test_a_long_walk_among_many_positions_is_solved():
    assert pw.solve(Ruin).chances == pytest.approx((0.25,), abs=1e-8)


def test_odds_too_long_to_add_up_give_a_warning():
    places = {n: (0, {"roll": [n + 1 if n < 15 else (0,), *[0] * 5]}) for n in range(16)}
    with pytest.warns(UserWarning, match="billions of moves"):
        pw.solve(maze(places))


def test_a_wide_position_is_left_when_the_time_is_up(monkeypatch):
    applied = []

    class Wide(pw.Game):
        players, rules, cooperative = 2, (END,), False

        def setup(self, ref):
            return Token(at=())

        def candidates(self, state):
            return [Go(str(n)) for n in range(1000)]

        def apply(self, state, move, ref):
            applied.append(move)
            state.at, state.seat = (*state.at, move.way), 1 - state.seat
            if len(state.at) == 6:
                state.outcome = pw.Outcome("win", (int(move.way) % 2,), END)

    monkeypatch.setattr(budget, "perf_counter", lambda: len(applied))  # a second for each move
    bot = pw.Search(seconds=100)
    choices(Wide(), bot=bot, seeds=1)
    assert len(applied) < 120


def test_mistakes_in_a_game_are_named():
    class Overrun(Nim):
        def apply(self, state, move, ref):
            seat = state.seat
            super().apply(state, move, ref)
            state.seat = seat + 1

    class Mute(Nim):
        def progress(self, state, seat):
            pass

    with pytest.raises(ValueError, match="seat 2"):
        choices(Overrun())
    with pytest.raises(ValueError, match="progress must give numbers"):
        choices(Mute(heaps=(700, 800, 900)))


def test_an_endless_iterator_in_the_state_is_left_alone():
    class Cycling(Relay):
        def setup(self, ref):
            return pw.kit.extended(super().setup(ref), dealers=iter(int, 1))

    assert choices(Cycling(goal=1)) == {"go step"}


class Pairs(ConnectFour):
    """Seats 0 and 2 play one colour, and seats 1 and 3 the other."""

    players = 4

    def apply(self, state, move, ref):
        seat, state.seat = state.seat, state.seat % 2
        super().apply(state, move, ref)
        state.seat = (seat + 1) % 4
        if state.outcome and state.outcome.winners:
            state.outcome = pw.Outcome("shared", (seat % 2, seat % 2 + 2), END)


def test_a_partnership_proves_its_win_and_the_hint_says_on_what_terms():
    match = pw.Match(Pairs)
    for column in 2, 2, 3, 3:
        match.play(Drop(column))
    assert choices(match.game, match.state, pw.Search(100), seeds=8) <= {"drop 1", "drop 4"}
    advice = finish(
        think(pw.Search(), match.game, match.state, Random(0), budget.Budget(400, None))
    )
    offer = Offer(match.game, match.state, pw.View(0, match.names, acting=True))
    assert (
        hint_from(advice, offer).gain == "It wins by force, if the others who would win play along."
    )


def test_a_rare_betrayal_is_expected():
    places = {"a": (0, {"gamble": [(0, 1)] * 3 + [()], "trust": ["b"]})}
    for here, onward in ("b", "c"), ("c", (1,)):
        places[here] = (1, {f"share {n}": [(0, 1)] for n in range(7)} | {"on": [onward]})
    assert choices(maze(places, 2)) == {"go gamble"}


def test_a_game_whose_positions_are_widely_linked_is_solved():
    class Ring(Ruin):
        """Each number has a mirror image with the other ending, so the chance is even."""

        def setup(self, ref):
            return Token()

        def apply(self, state, move, ref):
            state.at = (state.at * ref.pick([2, 37]) + ref.pick([1, -1])) % 9001
            if state.at in (500, 9001 - 500):
                state.outcome = pw.Outcome(
                    *(("win", (0,)) if state.at == 500 else ("loss", ())), END
                )

    assert pw.solve(Ring).chances == pytest.approx((0.5,), abs=1e-9)
