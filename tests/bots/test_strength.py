"""What the search bot must get right, on games whose best moves are known."""

from random import Random

import pytest

import piecepack_widgets as pw
from piecepack_widgets import kit
from tests.bots.games import (
    END,
    HOLD,
    ROLL,
    ConnectFour,
    Countdown,
    Drop,
    Go,
    Nim,
    Pig,
    Scores,
    TicTacToe,
    maze,
    queue,
)
from tests.kit.examples import blocks

WIN, LOSS = (0,), ()


def after(game, *moves):
    match = pw.Match(game)
    for move in moves:
        match.play(move)
    return match.state


def choices(game, state=None, bot=None, seeds=3):
    state = state or after(game)
    return {str((bot or pw.Search())(game, state, Random(seed))) for seed in range(seeds)}


def test_it_answers_every_opening_of_tic_tac_toe_without_losing():
    game = TicTacToe()
    best = pw.solve(game)
    for opening in game.marks:
        reply = pw.Search()(game, after(game, opening), Random(0))
        assert best.chances_at(after(game, opening, reply)) == (0, 0)


def test_a_bad_greedy_bot_does_not_hide_the_one_good_move():
    class Cornered(TicTacToe):
        def greedy(self, state, rng):
            return self.moves(state)[0]

    assert choices(Cornered(), after(Cornered(), "mark a1"), seeds=2) == {"mark b2"}


@pytest.mark.parametrize(
    ("game", "move"), [(Nim(), "take 0 2"), (Nim(heaps=(61,), most=3), "take 0 1")]
)
def test_it_proves_the_only_win_at_nim(game, move):
    assert choices(game) == {move}


def test_it_blocks_a_line_and_sets_a_double_threat():
    game = ConnectFour()
    assert choices(game, after(game, *map(Drop, (0, 6, 0, 6, 0)))) == {"drop 0"}
    assert choices(game, after(game, *map(Drop, (2, 2, 3, 3)))) <= {"drop 1", "drop 4"}


@pytest.mark.parametrize("marks", [("a2", "c1"), ("a2", "c3"), ("c2", "a3"), ("b3", "c2", "a2")])
def test_it_finds_the_one_fork_that_wins_at_tic_tac_toe(marks):
    game, played = TicTacToe(), [f"mark {place}" for place in marks]
    best = pw.solve(game)
    for move in choices(game, after(game, *played), seeds=5):
        assert best.chances_at(after(game, *played, move)) == best.chances_at(after(game, *played))


def test_the_hard_bot_finds_the_only_opening_that_draws_misere_tic_tac_toe():
    class Misere(TicTacToe):
        def apply(self, state, move, ref):
            super().apply(state, move, ref)
            if state.outcome and state.outcome.winners:
                state.outcome = pw.Outcome("win", (1 - state.seat,), END)

    assert choices(Misere(), bot=pw.Search(1200), seeds=2) == {"mark b2"}


def test_futures_play_the_games_own_moves_and_not_equal_ones():
    class Strict(Countdown):
        def apply(self, state, move, ref):
            assert repr(move) in map(repr, self.candidates(state))
            super().apply(state, move, ref)

    assert pw.simulate(Strict, pw.Search(8), games=6).frame["moves"].min() > 4


class Trail(pw.State):
    ways: tuple = ()


class Way(pw.Move):
    way: object


def ambush(wrap):
    """Way 0 is a draw. Way 1 is too wide to search, and ends in a choice of the rival's.

    One of its six moves there wins, and the others lose. That move is played once on the way.
    """

    class Ambush(pw.Game):
        players, rules = 2, (END,)

        def setup(self, ref):
            return Trail()

        def candidates(self, state):
            ways = range(6) if len(state.ways) == 11 else (6, 7, 8) if state.ways else (0, 1)
            return [Way(wrap(5))] if len(state.ways) == 8 else [Way(wrap(way)) for way in ways]

        def apply(self, state, move, ref):
            state.ways += (str(move.way),)
            state.seat = 1 - state.seat
            if len(state.ways) == 12:
                state.outcome = pw.Outcome("win", (int(move.way == wrap(5)),), END)
            elif state.ways == (str(wrap(0)),):
                state.outcome = pw.Outcome("no_winner", (), END)

    return Ambush()


@pytest.mark.parametrize("wrap", [int, lambda way: [way]], ids=["numbers", "lists"])
def test_futures_learn_of_a_win_that_lies_beyond_the_tree(wrap):
    assert choices(ambush(wrap), bot=pw.Search(60), seeds=5) == {f"way {wrap(0)}"}


def corridor(name, length, end, seat=0):
    stops = [*(f"{name}{n}" for n in range(length)), end]
    return {stops[n]: (seat, {"on": [stops[n + 1]]}) for n in range(length)}


@pytest.mark.parametrize("end", [WIN, LOSS, (1,)])
@pytest.mark.parametrize("dice", [1, 2])
def test_it_takes_the_sooner_of_two_equal_endings(end, dice):
    places = {"a": (0, {"long": ["l0"] * dice, "short": ["s0"] * dice, "longer": ["m0"] * dice})}
    places |= corridor("l", 9, end) | corridor("s", 7, end) | corridor("m", 11, end)
    assert choices(maze(places, 1 + (end == (1,)))) == {"go short"}


def test_it_holds_out_while_a_rival_can_still_go_wrong():
    places = {"a": (0, {"resign": [(1,)], "hope": ["b"]}), "b": (1, {"x": [(1,)], "y": [WIN]})}
    assert choices(maze(places, 2)) == {"go hope"}


@pytest.mark.parametrize("counts_rounds", [False, True])
@pytest.mark.parametrize("ends", [[LOSS], [WIN, *[LOSS] * 9]])
@pytest.mark.parametrize("is_scored", [False, True])
def test_it_does_not_wait_for_ever_when_going_on_is_likely_to_lose(counts_rounds, ends, is_scored):
    game = maze({"a": (0, {"wait": ["a"], "on": ends})}, counts_rounds=counts_rounds)
    if is_scored:
        type(game).progress = lambda self, state, seat: 0.8
    frame = pw.simulate(game, pw.Search(30), games=2, max_rounds=40).frame
    assert frame["moves"].max() < 40


@pytest.mark.parametrize(
    ("ends", "way"),
    [([(1,)], "wait"), ([WIN, (1,), (1,)], "wait"), (["draw"], "on"), ([WIN, WIN, (1,)], "on")],
)
@pytest.mark.parametrize("blunders", [{}, {"slip": [WIN]}])
def test_between_rivals_endless_play_is_a_draw(ends, way, blunders):
    places = {"a": (0, {"on": ends, "wait": ["b"]}), "b": (1, {"wait": ["a"], **blunders})}
    assert choices(maze(places, 2)) == {f"go {way}"}


def test_it_does_not_wait_on_a_gamble_that_is_good_but_looked_better_at_first():
    places = {"a": (0, {"wait": ["a"], "bet": [WIN, WIN, "b"]}), "b": (1, {"on": [(1,), "b", "b"]})}
    assert choices(maze(places, 2)) == {"go bet"}


def test_a_lone_seat_does_not_put_off_a_sure_loss():
    places = {
        f"p{n}": (0, {"wait": [f"p{n}"], "on": [f"p{n + 1}" if n < 11 else LOSS]})
        for n in range(12)
    }
    assert list(pw.simulate(maze(places), "search", games=2).frame["moves"]) == [12, 12]


def test_an_endgame_is_exact_though_a_pot_can_grow_for_ever():
    """In the manual's first game, a roll wins 49.5% from here, and banking 29.8%."""
    names = {}
    exec(blocks("your-own-game")[0].partition("pw.play")[0], names)
    assert choices(names["Nerve"](goal=20), names["Purse"](pot=1, round=4)) == {"roll"}


def test_it_finishes_zombiepack_when_it_is_losing():
    results = pw.simulate(pw.ZombiePack(target=5), pw.Search(60), games=3, max_rounds=60)
    assert results.frame["rounds"].max() < 20  # greedy bots take up to 13


def test_it_still_follows_a_rising_score_long_after_random_play_has_died():
    places = {f"p{n}": (0, {"on": [f"p{n + 1}"] * 2, "off": [LOSS]}) for n in range(400)}
    game = maze(places | {"p400": (0, {"on": [WIN]})}, counts_rounds=True)
    type(game).progress = lambda self, state, seat: int(state.at[1:]) / 400
    state = after(game, *["go on"] * 30)
    assert choices(game, state, pw.Search(20), seeds=6) == {"go on"}


def test_it_tells_gambles_apart_that_a_sample_could_not():
    places = {"a": (0, {"x": ["b"] * 50 + [LOSS] * 49, "y": [WIN] * 50 + [LOSS] * 50})}
    places["a"][1]["give up"] = [LOSS]
    assert choices(maze(places | {"b": (0, {"on": [WIN]})}), seeds=9) == {"go x"}


def test_it_banks_a_big_pot_but_not_when_the_rival_is_about_to_win():
    game = Pig()
    assert pw.Search()(game, Scores(scores=[30, 30], pot=8), Random(0)) == ROLL
    assert pw.Search()(game, Scores(scores=[30, 30], pot=32), Random(0)) == HOLD
    assert pw.Search()(game, Scores(scores=[55, 97], pot=32), Random(0)) == ROLL


def test_each_of_three_seats_is_expected_to_look_after_itself():
    places = {
        "a": (0, {"trust": ["b"], "gamble": [WIN, (1,), (2,)]}),
        "b": (1, {"kind": [WIN], "selfish": ["c"]}),
        "c": (2, {"x": [(1,), (2,)], "y": [WIN]}),
    }
    assert choices(maze(places, 3)) == {"go gamble"}


def test_a_partner_is_expected_to_help():
    both = (0, 1)
    places = {
        "a": (0, {"trust": ["b"], "gamble": [both, both, LOSS]}),
        "b": (1, {"x": [LOSS], "y": [LOSS], "z": [both]}),
    }
    assert choices(maze(places, 2)) == {"go trust"}


class Hands(pw.State):
    sealed: list


class Matching(pw.Game):
    """A win for the first seat if the coins differ. It can also settle for one chance in three."""

    players, rules = 2, (END,)
    choices = kit.Sealed("sealed", among=["heads", "tails"])

    def setup(self, ref):
        return Hands(sealed=[None, None])

    def candidates(self, state):
        return [Go("heads"), Go("tails"), Go("settle")][: 3 - state.seat]

    def apply(self, state, move, ref):
        if move.way == "settle":
            state.outcome = pw.Outcome("win", (min(ref.pick(range(3)), 1),), END)
        elif shown := self.choices.choose(self, state, move.way):
            state.outcome = pw.Outcome("win", (int(shown[0] == shown[1]),), END)


def test_it_does_not_fear_that_a_rival_can_see_its_sealed_choice():
    assert "go settle" not in choices(Matching(), bot=pw.Search(1000))


class Thing:
    def __init__(self):
        self.seen, self.me = [], self


def test_a_state_may_hold_any_object():
    class Odd(TicTacToe):
        def setup(self, ref):
            state = super().setup(ref)
            state.extra = Thing(), [Thing()], {"a": [1]}, bytearray(2)
            return state

    assert choices(Odd(), after(Odd(), "mark a1", "mark b1", "mark a2", "mark b2"), seeds=1) == {
        "mark a3"
    }


def test_no_future_plays_a_move_that_a_house_rule_forbids():
    class Thrifty(pw.ZombiePack):
        def why_not(self, state, move):
            return END.refuse("No.") if str(move) == "spend arms" else super().why_not(state, move)

        def apply(self, state, move, ref):
            assert str(move) != "spend arms"
            super().apply(state, move, ref)

    assert pw.simulate(Thrifty, pw.Search(20), games=2).frame["moves"].min() > 5


@pytest.mark.parametrize("game", [ConnectFour(), Pig(), pw.SwagCon()], ids=repr)
def test_seconds_are_kept_by_the_clock(game, monkeypatch):
    readings = iter(range(10**6))
    monkeypatch.setattr("piecepack_widgets.bots.budget.perf_counter", lambda: next(readings) / 1000)
    match = pw.Match(game, 1)
    while len(match.moves()) < 2:
        match.play(match.moves()[0])
    assert pw.Search(seconds=0.5)(game, match.state, Random(0)) in match.moves()
    assert 20 < next(readings) < 510


def test_the_order_of_a_dict_counts_where_a_rule_reads_it():
    assert choices(queue(dict), seeds=8) == {"go turn"}


@pytest.mark.parametrize("has_secrets", [False, True])
def test_it_takes_a_win_in_one_among_more_moves_than_it_can_follow(has_secrets):
    gamble = ["b"] * 3 if has_secrets else [WIN, LOSS, LOSS]
    ways = {str(n): gamble for n in range(300)} | {"win": [WIN]}
    game = maze({"a": (0, ways), "b": (0, {"on": [WIN, LOSS, LOSS]})})
    type(game).has_secrets = has_secrets
    assert choices(game, bot=pw.Search(30)) == {"go win"}


@pytest.mark.parametrize("ways", [{"x": [WIN], "y": [(2,)]}, {"y": [(2,)], "x": [WIN]}])
def test_it_does_not_count_on_a_kingmakers_favour(ways):
    places = {"a": (0, {"trust": ["b"], "gamble": [WIN, WIN, (2,)]}), "b": (1, ways)}
    assert choices(maze(places, 3), seeds=6) == {"go gamble"}


def test_time_runs_out_in_the_middle_of_a_long_future(monkeypatch):
    moves = []

    class Slow(Pig):
        progress = pw.Game.progress

        def apply(self, state, move, ref):
            moves.append(move)
            super().apply(state, move, ref)

    monkeypatch.setattr("piecepack_widgets.bots.budget.perf_counter", lambda: len(moves) / 500)
    pw.Search(seconds=0.1)(Slow(goal=1000, players=1), Scores(scores=[0], pot=5), Random(0))
    assert 50 <= len(moves) < 90
