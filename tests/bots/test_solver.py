import pickle
import random
import re
from collections import OrderedDict
from contextlib import nullcontext
from fractions import Fraction
from functools import cache
from itertools import permutations, product

import pytest
from tqdm import tqdm

import piecepack_widgets as pw
from piecepack_widgets import kit
from piecepack_widgets.solver import size
from piecepack_widgets.solver.graph import Graph
from tests.bots.games import (
    D6,
    END,
    ROLL,
    ConnectFour,
    Go,
    Nim,
    Pig,
    TicTacToe,
    hold_at_20,
    maze,
    queue,
)
from tests.lab.toys import Guessing, Race

SHOW = ["round", "face"]
WIN, LOSS = (0,), ()


def pig_by_hand(goal):
    """Neller and Presser's equations, by plain value iteration."""
    p = {(i, j, k): 0.0 for i in range(goal) for j in range(goal) for k in range(goal - i)}
    for _ in range(150):
        for i, j, k in p:
            roll = (1 - p[j, i, 0] + sum(p.get((i, j, k + r), 1) for r in range(2, 7))) / 6
            p[i, j, k] = max(roll, 1 - p[j, i + k, 0]) if k else roll
    return p


def test_pig_has_the_value_of_its_published_equations_in_every_position():
    best, known = pw.solve(Pig(goal=10), ignore=SHOW), pig_by_hand(10)
    assert best.chances == pytest.approx((known[0, 0, 0], 1 - known[0, 0, 0]), abs=1e-11)
    for own, other, pot in product((0, 2, 5), (0, 3, 9), (0, 2, 4)):
        match = pw.Match(best.game, position={"scores": [own, other], "pot": pot})
        assert best.chances_at(match)[0] == pytest.approx(known[own, other, pot], abs=1e-11)


def test_tic_tac_toe_is_a_draw_and_the_solution_never_loses():
    best = pw.solve(TicTacToe)
    assert best.chances == (0, 0)
    assert "4,523 positions" in repr(best)  # the 4,520 that are not over, and three endings
    frame = pw.simulate(TicTacToe, ["random", best], games=100).frame
    assert set(frame["winners"]) == {(), (1,)}


@pytest.mark.parametrize("heaps", [(3, 4, 5), (1, 2, 3), (2, 2), (7,)])
def test_nim_follows_boutons_theorem(heaps):
    first_wins = min(heaps[0] ^ sum(heaps[1:2]) ^ sum(heaps[2:]), 1)
    assert pw.solve(Nim(heaps=heaps)).chances == pytest.approx((first_wins, 1 - first_wins))


def test_a_long_game_is_solved_across_many_blocks():
    best = pw.solve(Nim(heaps=(4000,), most=3))
    assert best.chances == pytest.approx((0, 1))


def test_piecehack_agrees_with_its_exact_fraction():
    game = pw.PieceHack(crowns_to_win=2, toughness=2, health=2)
    assert isinstance(game.solve(), Fraction)
    assert pw.solve(game).chances[0] == pytest.approx(float(game.solve()), abs=1e-12)


def random_maze(rng, players):
    names = "abcd"
    ends = [*names * 2, "draw", *[(seat,) for seat in range(players)], *[LOSS] * (players == 1)]
    return {
        name: (
            rng.randrange(players),
            {way: rng.choices(ends, k=rng.choice((1, 1, 2, 3))) for way in "xy"},
        )
        for name in names
    }


def lead_by_brute_force(places):
    """Seat 0's chance less seat 1's, over every pair of fixed strategies."""

    @cache
    def lead(ways):
        worth = dict.fromkeys(places, 0.0) | {"draw": 0, LOSS: 0, (0,): 1, (1,): -1}
        for _ in range(600):
            for (name, (_, options)), way in zip(places.items(), ways, strict=True):
                worth[name] = sum(worth[end] for end in options[way]) / len(options[way])
        return worth["a"]

    every = list(product("xy", repeat=len(places)))
    seats = [seat for seat, _ in places.values()]

    def joined(own, other):
        return tuple(pair[seat] for seat, *pair in zip(seats, own, other, strict=True))

    return max(min(lead(joined(own, other)) for other in every) for own in every)


@pytest.mark.parametrize("players", [1, 2])
def test_random_games_with_circles_and_chance_agree_with_brute_force(players):
    rng = random.Random(players)
    for _ in range(25):
        places = random_maze(rng, players)
        game = maze(places, players)
        chances = pw.solve(game).chances
        if players == 1 or chances[0] != chances[1] or not chances[0]:
            lead = chances[0] - sum(chances[1:])
            assert lead == pytest.approx(lead_by_brute_force(places), abs=1e-6), places


def test_waiting_for_ever_is_no_win_even_beside_a_gamble_that_looks_good_at_first():
    slow_loss = {f"p{n}": (1, {"on": [f"p{n + 1}" if n < 30 else (1,)]}) for n in range(31)}
    places = {"a": (0, {"wait": ["b"], "bet": [(0,), "p0", "p0"]}), "b": (1, {"wait": ["a"]})}
    assert pw.solve(maze(places | slow_loss, 2)).chances == (0, 0)


def test_a_rare_way_out_of_a_circle_is_counted_in_full():
    places = {"a": (0, {"on": ["b"] * 2997 + [WIN, LOSS, LOSS]}), "b": (0, {"back": ["a"]})}
    assert pw.solve(maze(places)).chances[0] == pytest.approx(1 / 3, abs=1e-10)


@pytest.mark.parametrize("end", [WIN, LOSS])
def test_the_solution_neither_dawdles_to_a_win_nor_drags_out_a_loss(end):
    places = {
        "a": (0, {"wait": ["a"], "round about": ["b"], "straight": ["c"]}),
        "b": (0, {"back": ["a"], "on": ["c"]}),
        "c": (0, {"back": ["a"], "out": [end]}),
    }
    game = maze(places)
    played = pw.simulate(game, pw.solve(game), games=1).match(0)
    assert [str(move) for move in played.history] == ["go straight", "go out"]


def test_a_team_plays_together_and_partners_are_one_rival():
    together = {
        "a": (0, {"x": ["b"], "y": [LOSS]}),
        "b": (2, {"x": [LOSS], "y": [(0, 1, 2), LOSS]}),
    }
    assert pw.solve(maze(together, 3)).chances == pytest.approx((0.5,) * 3)
    pairs = {"a": (3, {"x": [(0, 2)], "y": [(0, 2), (1, 3), (1, 3), (1, 3)]})}
    assert pw.solve(maze(pairs, 4)).chances == pytest.approx((0.25, 0.75) * 2)


def test_a_match_is_solved_from_where_it_stands():
    match = pw.Match(TicTacToe())
    match.play("mark b2")
    match.play("mark b1")
    best = pw.solve(match)
    assert best.chances == best.chances_at(match) == pytest.approx((1, 0))
    with pytest.raises(ValueError, match="cannot arise"):
        best.chances_at(pw.Match(TicTacToe()))


def test_the_solution_is_a_bot_for_its_own_game_only():
    best = pickle.loads(pickle.dumps(pw.solve(Pig(goal=12), ignore=SHOW)))
    results = pw.simulate(best.game, [best, hold_at_20], games=50)
    assert "perfect" in repr(results)
    with pytest.raises(ValueError, match=r"solution of Pig\(goal=12\)"):
        pw.simulate(Pig(goal=13), best, games=1)


class TimedPig(Pig):
    rounds = pw.option(3, "The most rounds.", 1, 1000)

    def apply(self, state, move, ref):
        super().apply(state, move, ref)
        if state.round > self.rounds and not state.outcome:
            state.outcome = pw.Outcome("loss", (), END)


def test_the_round_counts_unless_it_is_ignored():
    assert pw.solve(TimedPig(goal=2, players=1, rounds=2)).chances[0] == pytest.approx(35 / 36)


@pytest.mark.parametrize("rounds", [3, 400])
def test_ignoring_a_round_that_ends_the_game_is_refused(rounds):
    with pytest.raises(ValueError, match=f"makes a difference.*round={rounds} "):
        pw.solve(TimedPig(goal=20, players=1, rounds=rounds), ignore=SHOW)


def test_a_key_that_leaves_out_what_matters_is_refused_and_a_sound_one_is_not():
    game = Pig(goal=10)
    with pytest.raises(ValueError, match="key= leaves out something"):
        pw.solve(game, key=lambda state: (state.scores[state.seat], state.pot))
    with pytest.raises(ValueError, match=r"ignore=.* leaves out something"):
        pw.solve(game, ignore=[*SHOW, "pot"])
    by_key = pw.solve(game, key=lambda state: [state.scores, state.pot])
    assert by_key.chances == pytest.approx(pw.solve(game, ignore=SHOW).chances)


class Eastward(pw.PieceHack):
    crowns_to_win = 1

    def enter(self, state, tile, ref):
        if state.pawn[0] == 3:
            state.outcome = pw.Outcome("win", (0,), END)
        else:
            super().enter(state, tile, ref)


def test_a_house_rule_does_not_inherit_the_key_and_it_is_tested_if_passed():
    with pytest.raises(ValueError, match=r"too large.*does not inherit.*without_map"):
        pw.solve(Eastward)
    with pytest.raises(ValueError, match="makes a difference"):
        pw.solve(Eastward, key=pw.piecehack.without_map)


def test_a_subclass_that_only_changes_defaults_keeps_a_declared_key():
    class Keyed(Pig):
        likeness = kit.SolverKey(lambda state: (state.scores, state.pot))

    class Short(Keyed):
        goal = 4

        def describe(self, state, view):
            return "Pig"

    assert "Keyed's own key" in repr(pw.solve(Short))


@pytest.mark.parametrize(
    ("game", "arguments", "message"),
    [
        (Guessing, {}, "has secrets"),
        (Race(players=3, laps=2), {}, "more than two rivals"),
        (ConnectFour, {}, "too large.*2,000,000 positions.*ignore="),
        (Pig(goal=10), {}, r"no end of positions.*ignore=\['round'\]"),
        (pw.SwagCon, {}, "set-up can fall in more than"),
        (Pig, {"ignore": "fase"}, "'fase' cannot be ignored. These can: .*face"),
        (Pig, {"ignore": ["seat"]}, "cannot be ignored"),
        (Pig, {"ignore": SHOW, "key": repr}, "not both"),
    ],
)
def test_what_cannot_be_solved_is_refused_with_the_reason(game, arguments, message):
    with pytest.raises(ValueError, match=message):
        pw.solve(game, **arguments)


@pytest.mark.parametrize(("goal", "is_refused"), [(20, False), (300, True)])
def test_the_limit_is_told_from_samples_before_the_count_gets_there(goal, is_refused, monkeypatch):
    """Pig has about goal cubed positions."""
    opened, open_next = [], Graph.open_next
    monkeypatch.setattr(Graph, "open_next", lambda graph: opened.append(open_next(graph)))
    with pytest.raises(ValueError, match="too large") if is_refused else nullcontext():
        pw.solve(Pig(goal=goal), ignore=SHOW)
    assert 1000 < len(opened) < 10_000


def test_a_die_that_may_roll_on_for_ever_is_followed_far_enough():
    class Exploding(type(maze({"a": (0, {"x": [WIN]})}))):
        def apply(self, state, move: Go, ref):
            while (face := ref.roll(pw.Die((1, 2, 3)))) == 3:
                pass
            state.outcome = pw.Outcome("win" if face == 1 else "loss", WIN * (face == 1), END)

    assert pw.solve(Exploding).chances[0] == pytest.approx(0.5, abs=1e-14)


@pytest.mark.parametrize("kind", [dict, OrderedDict])
def test_the_order_of_a_dict_counts_where_a_rule_reads_it(kind):
    assert pw.solve(queue(kind)).chances == pytest.approx((1,))


@pytest.mark.parametrize(
    "ways", list(permutations([("lose", [LOSS]), ("share", [(0, 1)]), ("x", [(1,)])]))
)
def test_rivals_would_rather_both_win_than_both_lose(ways):
    assert pw.solve(maze({"a": (0, dict(ways))}, 2)).chances == pytest.approx((1, 1))


def test_a_number_that_can_grow_for_ever_is_named():
    class Bottomless(Pig):
        def apply(self, state, move, ref):
            if move == ROLL:
                state.pot += ref.roll(D6)
            else:
                state.outcome = pw.Outcome("win", (state.pot % 2,), END)

    with pytest.raises(ValueError, match="pot can go on changing for ever"):
        pw.solve(Bottomless)


class Dials(pw.State):
    fast: int = 0
    slow: int = 0


def dials(turn):
    """A solo game in which `turn` moves the dials by 0, 1 or 2, and says whether that ends it."""

    class Dialling(pw.Game):
        rules = (END,)

        def setup(self, ref):
            return Dials()

        def candidates(self, state):
            return [Go(way) for way in "012"]

        def apply(self, state, move, ref):
            state.fast, state.slow, is_over = turn(state.fast, state.slow, int(move.way))
            if is_over:
                state.outcome = pw.Outcome("win", (0,), END)

    return Dialling()


@pytest.mark.parametrize(
    "turn",
    [
        lambda fast, slow, n: (fast + n, 0, fast >= 9000),
        lambda fast, slow, n: (min(fast + n, 9000), 0, fast == 9000),
        lambda fast, slow, n: ((fast + n) % 9000, 0, fast == 8999),
        lambda fast, slow, n: ((fast + n) % 300, slow + (fast + n >= 300), slow == 30),
    ],
)
def test_a_long_count_that_has_an_end_is_solved(turn, monkeypatch):
    monkeypatch.setattr(size, "MOST_POSITIONS", 40_000)  # so that a counter is followed to 2,000
    assert pw.solve(dials(turn)).chances == pytest.approx([1])


def test_a_huge_game_is_refused_early_though_random_play_soon_resigns(monkeypatch):
    opened, open_next = [], Graph.open_next
    monkeypatch.setattr(Graph, "open_next", lambda graph: opened.append(open_next(graph)))
    with pytest.raises(ValueError, match="too large"):
        pw.solve(dials(lambda fast, slow, n: (2 * fast + n, slow + 1, not n or slow == 40)))
    assert len(opened) < 10_000


def test_a_key_that_cannot_be_called_is_named():
    with pytest.raises(TypeError, match="key= is called with the state alone"):
        pw.solve(TicTacToe, key=lambda game, state: state)


def test_chance_from_outside_the_referee_is_refused():
    rng = random.Random(0)

    class Loose(Nim):
        def apply(self, state, move, ref):
            super().apply(state, move, ref)
            state.seat = rng.randrange(2)

    with pytest.raises(ValueError, match="All chance must come from ref"):
        pw.solve(Loose)


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("outcome", pw.Outcome("win", (2,), END), "seats, from 0 to 1"),
        ("outcome", pw.Outcome("win", (-1,), END), "seats, from 0 to 1"),
        ("outcome", pw.Outcome("win", 0, END), "tuple of seats"),
        ("outcome", pw.Outcome("loss", (0,), END), "Only 'win' and 'shared' have winners"),
        ("outcome", "win", "must be a pw.Outcome"),
        ("seat", 2, "seat 2. There is none"),
        ("seat", -1, "seat -1. There is none"),
    ],
)
def test_rules_that_name_no_real_seat_or_ending_are_refused(field, value, cause):
    class Broken(Nim):
        def apply(self, state, move, ref):
            super().apply(state, move, ref)
            setattr(state, field, value)

    with pytest.raises(ValueError, match=cause):
        pw.solve(Broken)


@pytest.mark.parametrize("progress", [True, False])
def test_a_terminal_is_told_how_far_it_has_got(progress, monkeypatch, capsys):
    def at_once(**settings):
        return tqdm(**settings | {"delay": 0, "mininterval": 0})

    monkeypatch.setattr("piecepack_widgets.progress.tqdm", at_once)
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    pw.solve(TicTacToe, progress=progress)
    told = capsys.readouterr().err
    assert bool(re.search(r"Found [\d,]+ positions.*Solved [\d,]+ of", told, re.S)) == progress
