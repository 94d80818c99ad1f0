"""The piecepack, bags, turns, positions and steps."""

from collections import Counter

import numpy as np
import pytest

import piecepack_widgets as pw
from piecepack_widgets import kit, piecepack

RULE = pw.Rule("rule", "A rule.")
FOUR = pw.ShambleCon(players=4)


def test_a_piecepack_has_24_tiles_that_go_by_their_names():
    assert len({str(tile) for tile in piecepack.TILES}) == 24
    assert all(piecepack.Tile.named(str(tile).upper()) == tile for tile in piecepack.TILES)
    assert piecepack.Tile.named("ace of arms") == ("arms", 1)
    with pytest.raises(ValueError, match="'6 of arms' is no tile"):
        piecepack.Tile.named("6 of arms")


def test_a_piecepack_die_reads_0_to_5():
    assert list(piecepack.die("suns").faces) == [0, 1, 2, 3, 4, 5]


def test_equal_items_are_each_as_likely_and_none_is_lost():
    firsts = Counter(kit.draw(["a", "b", "a", "a"], pw.Referee(seed)) for seed in range(2000))
    assert firsts["b"] == pytest.approx(500, abs=60)
    bag = [1, 1, 2, 3]
    assert (sorted(kit.deal(bag, pw.Referee(0), 9)), bag) == ([1, 1, 2, 3], [])
    with pytest.raises(ValueError, match="nothing left"):
        kit.draw(bag, pw.Referee(0))


def turns(state, times, **how):
    for _ in range(times):
        kit.pass_turn(FOUR, state, **how)
        yield state.round, state.seat


def test_a_round_begins_at_the_first_seat_even_if_it_is_out():
    assert list(turns(pw.State(seat=2, first=2), 4)) == [(1, 3), (1, 0), (1, 1), (2, 2)]
    assert list(turns(pw.State(seat=1), 3, out={0, 2})) == [(1, 3), (2, 1), (2, 3)]
    with pytest.raises(ValueError, match="Every seat is out"):
        kit.pass_turn(FOUR, pw.State(), out=range(4))


def test_missed_and_extra_turns():
    state, missed = pw.State(), [1, 2, 1, 1]
    assert kit.pass_turn(FOUR, state, missed=missed) == [1, 2, 3, 0, 1]
    assert (state.round, state.seat, missed) == (2, 2, [0, 0, 0, 0])
    assert list(turns(state, 1, extra=True)) == [(2, 2)]
    assert list(turns(state, 1, extra=True, out=[2])) == [(2, 3)]


def test_play_goes_backward_past_seats_that_are_out_or_miss_a_turn():
    assert list(turns(pw.State(), 4, backward=True)) == [(1, 3), (1, 2), (1, 1), (2, 0)]
    state, missed = pw.State(), [0, 0, 1, 0]
    assert kit.pass_turn(FOUR, state, out=[3], missed=missed, backward=True) == [2]
    assert (state.seat, missed) == (1, [0, 0, 0, 0])


def test_phases_refuse_only_the_moves_of_other_phases():
    class Turn(pw.State):
        phase: str

    roll, stop = pw.zombiepack.Roll, pw.zombiepack.Stop
    phases = kit.Phases(roll=(RULE.refuse("Roll."), roll), walk=(RULE.refuse("Walk."), stop))
    verdicts = [phases.why_not(Turn(phase="roll"), m()) for m in (roll, stop, pw.zombiepack.Fight)]
    assert [verdict and verdict.text for verdict in verdicts] == [None, "Roll.", None]
    stop_again = type("StopAgain", (stop,), {})()
    assert phases.why_not(Turn(phase="roll"), stop_again).text == "Roll."
    assert phases.why_not(Turn(phase="walk"), stop_again) is None
    assert (phases.after("roll"), phases.after("walk")) == ("walk", "roll")


@pytest.mark.parametrize(
    ("scores", "result", "winners"),
    [([1, 3, 2], "win", (1,)), ({0: 2, 3: 2}, "shared", (0, 3)), ({}, "no_winner", ())],
)
def test_the_highest_score_wins(scores, result, winners):
    assert kit.highest(scores, RULE) == pw.Outcome(result, winners, RULE)


def test_a_position_is_read_over_its_defaults():
    given = kit.Position(FOUR, {"ammo": 2, "at": ["a1, b2"]}, ammo=None, at=None, health=3)
    assert (given["health"], given.numbers("ammo", 0)) == (3, [2] * 4)
    assert given.words("at") == [["a1", "b2"], [], [], []]
    with pytest.raises(ValueError, match=r"no 'helth'. It has health"):
        kit.Position(FOUR, {"helth": 1}, health=3)
    with pytest.raises(ValueError, match="health must be like 3, not True"):
        kit.Position(FOUR, {"health": True}, health=3)
    with pytest.raises(ValueError, match="ammo must be a whole number, or a list of 4"):
        kit.Position(FOUR, {"ammo": [2, 2]}, ammo=None).numbers("ammo", 0)


def test_numpy_numbers_work_wherever_a_number_does(tmp_path):
    one, two = np.int64(1), np.int8(2)
    game = pw.ZombiePack(players=two, surround=np.True_)
    position = {"town": "12.. ....", "arms": one, "health": np.array([1, 2]), "exit": (two, one)}
    match = pw.Match(game, one, position=position, rolls=np.array([3]))
    match.play("roll")
    match.play("stop", rolls=[one, np.float64(2)])
    match.goto(one, np.int64(0))
    match.save(tmp_path / "game.json")
    state = pw.load(tmp_path / "game.json").state
    assert (state.arms, state.health, state.steps, state.exit) == ([1, 1], [1, 2], 3, (2, 0))
    assert match.describe(one) == match.describe(1)
    assert match.odds("stop", seat=one) == match.odds("stop")
    assert pw.Search(rollouts=np.int64(20), horizon=two) == pw.Search(20, 2)
    assert pw.check_game(pw.PieceHack, moves=np.int64(9), seed=one).moves == 9
    assert pw.simulate(game, games=two, seed=one, max_rounds=two, progress=False).match(one)
    assert pw.Swag(name="Pin", text="It scores.", chits=two).chits == 2
    assert kit.Grid(two, two).plan == "..\n.."
    assert RULE.refuse("{n:coin}", n=two).text == "2 coins"
    assert pw.Lesson(pw.PieceHack, pw.Show("Here.", highlight=[np.array([0, 0])]), seed=one)


def test_house_rules_change_a_step_one_over_another():
    class Fast(pw.ZombiePack):
        @kit.changes(pw.zombiepack.pace)
        def doubled(self, usual, state, zombie, roll):
            return 2 * usual(state, zombie, roll)

    class Faster(Fast):
        @kit.changes(pw.zombiepack.pace)
        def one_more(self, usual, state, zombie, roll):
            return 1 + usual(state, zombie, roll)

    games = (pw.ZombiePack(), Fast(), Faster())
    assert [pw.zombiepack.pace(game, None, 0, 3) for game in games] == [3, 6, 7]
    with pytest.raises(TypeError, match="deploy is not a step"):
        kit.changes(pw.zombiepack.deploy)


@pytest.mark.parametrize(
    ("n", "text"),
    [(0, "No coins {x?a|b}"), (1, "1 coin left, 1! {x?a|b}"), (2, "2 coins left, 2! {x?a|b}")],
)
def test_a_template_can_choose(n, text):
    assert RULE.refuse("{n?{n:coin|coins} left|No coins}{n?, {n}!} {x?a|b}", n=n).text == text


def test_a_card_shows_its_own_value_and_not_an_equal_one():
    assert kit.card_face(1) != kit.card_face(True) != kit.card_face(1.0)


@pytest.mark.parametrize("kind", [list, tuple, set, iter, np.array])
@pytest.mark.parametrize(("out", "seat"), [([], 0), ([0], 1), ([0, 1], 2)])
def test_seats_that_are_out_may_come_in_any_collection(kind, out, seat):
    kit.pass_turn(FOUR, state := pw.State(seat=3), out=kind(out))
    assert state.seat == seat


def test_missed_turns_may_be_an_array():
    missed = np.array([0, 2, 0, 0])
    assert kit.pass_turn(FOUR, state := pw.State(), missed=missed) == [1]
    assert (state.seat, missed.tolist()) == (2, [0, 1, 0, 0])


@pytest.mark.parametrize("out", [0, 2, np.array([False, True, False, False])])
def test_what_is_no_list_of_seats_is_explained(out):
    with pytest.raises(TypeError, match="out lists the seats"):
        kit.pass_turn(FOUR, pw.State(), out=out)


def test_a_seat_with_no_score_cannot_win():
    rule = pw.Rule("most", "The most wins.")
    assert kit.highest([-2, None, -1], rule).winners == (2,)
    assert kit.highest([None, None], rule).result == "no_winner"


class Lay(pw.Move):
    at: tuple


class Laying(pw.Game):
    def setup(self, ref):
        return pw.State()

    def candidates(self, state):
        return [Lay(tuple(np.array(at))) for at in ((0, -1), (2, 3))]

    def apply(self, state, move, ref):
        state.round += 1


@pytest.mark.parametrize("written", ["lay (0, -1)", "lay (np.int64(0), np.int64(-1))"])
def test_a_move_that_holds_numpy_numbers_is_read_with_or_without_their_wrapping(written, tmp_path):
    match, path = pw.Match(Laying), tmp_path / "laid.json"
    match.play(written)
    match.save(path)
    path.write_text(path.read_text().replace(str(match.history[0]), written))
    assert pw.load(path, Laying).history == (Lay((0, -1)),)
