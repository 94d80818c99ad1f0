"""Games that are written loosely, but well enough to have a right answer."""

import math
import random
from collections import Counter, deque
from dataclasses import field
from itertools import pairwise

import numpy as np
import pytest

import piecepack_widgets as pw
from piecepack_widgets.engine.state import copier
from tests.widgets.hands import press

RULE = pw.Rule("race", "Roll and add. 8 wins.")


class Scores(pw.State):
    scores: list
    other: object = None


class Go(pw.Move):
    pace: int


class Race(pw.Game):
    players, rules = 2, (RULE,)

    def other(self):
        return None

    def setup(self, ref):
        return Scores(scores=[0, 0], other=self.other())

    def candidates(self, state):
        return [Go(0), Go(1)]

    def greedy(self, state, rng):
        return self.candidates(state)[1]

    def apply(self, state, move, ref):
        state.scores[state.seat] += ref.roll(pw.Die((1, 2, 3))) + move.pace
        if state.scores[state.seat] >= 8:
            state.outcome = pw.Outcome("win", (state.seat,), RULE)
        else:
            pw.kit.pass_turn(self, state)


class Room:
    pass


class Linked(Race):
    def other(self):
        rooms = [Room() for _ in range(12)]
        for room in rooms:
            room.doors = [each for each in rooms if each is not room]
        return rooms[0]


class WithArray(Race):
    def other(self):
        return np.arange(3)


class Unset(Race):
    class Later(Scores):
        final: int = field(init=False)

    def setup(self, ref):
        return self.Later(scores=[0, 0])


class OwnEquality(Race):
    def __eq__(self, other):
        return type(other) is type(self)


class Lettered(Race):
    seat_names = "XO"


class Nameless(Race):
    seat_names = None


class Clueless(Race):
    def progress(self, state, seat):
        return float("nan")


class PlainMoves(Race):
    class Step:
        def __init__(self, pace):
            self.pace = pace

    def candidates(self, state):
        return [self.Step(0), self.Step(1)]


LOOSE = [Linked, WithArray, Unset, OwnEquality, Lettered, Nameless, Clueless, PlainMoves]


@pytest.mark.parametrize("kind", LOOSE)
def test_it_is_simulated_as_the_tidy_game_is(kind):
    tidy, loose = (pw.simulate(each, games=10) for each in (Race, kind))
    assert loose.frame[["winners", "moves"]].equals(tidy.frame[["winners", "moves"]])
    assert kind is Clueless or not loose.cautions
    assert pw.simulate(kind, pw.Search(20), games=1).frame.result.tolist() == ["win"]


@pytest.mark.parametrize("kind", [Linked, WithArray, Unset, Lettered])
def test_it_can_be_taught(kind):
    stepper = pw.learn(pw.Lesson(kind, pw.Show("Go.", [Go(1)])))
    assert "Go." in stepper._repr_mimebundle_()[0]["text/plain"]
    stepper.close()


class Listed(Race):
    def candidates(self, state):
        return [Go([0]), Go([1])]

    def apply(self, state, move, ref):
        super().apply(state, Go(move.pace[0]), ref)


class Falsy(Race):
    class Empty(Go):
        def __len__(self):
            return 0

    def candidates(self, state):
        return [self.Empty(0), self.Empty(1)]


@pytest.mark.parametrize("kind", [Listed, Falsy])
def test_an_odd_move_is_taught_played_saved_and_reviewed(kind, tmp_path):
    slow, quick = kind().candidates(None)
    stepper = pw.learn(pw.Lesson(kind, pw.Show("Go.", [quick])))
    assert "Go." in stepper._repr_mimebundle_()[0]["text/plain"]
    stepper.close()
    table, tidy = pw.play(kind, ["human"] * 2, seed=3), pw.Match(Race, seed=3)
    while not tidy.outcome:
        tidy.play(Go(0))
        press(table, str(slow).capitalize())
    assert (table.match.state, table._failure.value) == (tidy.state, "")
    table.match.save(tmp_path / "game.json")
    assert pw.load(tmp_path / "game.json", kind).state == tidy.state
    assert pw.review(table.match).frame.loss.tolist() == pw.review(tidy).frame.loss.tolist()
    assert pw.check_game(kind, moves=30)
    table.close()


@pytest.mark.parametrize("held", [math, np.ndarray, random.SystemRandom()])
def test_a_state_may_hold_a_tool(held):
    class Equipped(Race):
        def other(self):
            return (held,)

    for bot in "greedy", pw.Search(20):
        results = pw.simulate(Equipped, bot, games=2)
        assert (results.summary.estimate.win_rate, results.cautions) == (1, [])


def test_a_change_inside_linked_objects_is_still_caught():
    def vandal(game, state, rng):
        state.other.doors[3].doors.pop()
        return Go(1)

    with pytest.raises(ValueError, match="vandal bot changed the position"):
        pw.simulate(Linked, vandal, games=1)


def test_a_draw_that_is_shared_by_nobody_is_a_caution():
    class Drawn(Race):
        def apply(self, state, move, ref):
            state.outcome = pw.Outcome("shared", (), RULE)

    results = pw.simulate(Drawn, games=3)
    assert results.summary.estimate.win_rate == 0
    assert "should be 'no_winner'" in results.cautions[0]


def test_a_bot_that_counts_or_follows_a_script_is_asked_once_a_move():
    tally = Counter(moves=0)

    def counting(game, state, rng):
        tally["moves"] += 1
        return Go(1)

    moves = pw.simulate(Race, counting, games=3).frame.moves
    assert tally["moves"] == moves.sum()
    script = deque([Go(1)] * moves[0])
    assert len(pw.simulate(Race, lambda game, state, rng: script.popleft(), games=1)) == 1


def test_objects_that_refer_to_each_other_still_do_in_a_copy():
    one, other = Room(), Room()
    one.door, other.door = other, one
    state = Scores(scores=[one, other], other={"here": one})
    for twin in state.copy(), copier(state)():
        first, second = twin.scores
        assert first.door is second
        assert twin.other["here"] is second.door is first is not one


def test_a_chain_of_objects_that_is_too_long_to_copy_is_named():
    rooms = [Room() for _ in range(3000)]
    for room, next_room in pairwise(rooms):
        room.door = next_room
    with pytest.raises(RecursionError, match="its Room objects lead to one another"):
        Scores(scores=rooms).copy()


def test_a_list_that_repeats_one_object_is_copied_as_one_each():
    first, second = Scores(scores=[Room()] * 2).copy().scores
    assert first is not second


def test_a_win_for_two_is_announced_in_the_plural():
    class Both(Race):
        def apply(self, state, move, ref):
            state.outcome = pw.Outcome("win", (0, 1), RULE)

    match = pw.Match(Both)
    match.play(Go(0))
    assert "Player 1 and Player 2 win." in match.describe()


def test_an_action_takes_a_lone_move():
    assert [*pw.Action(Go(1), "Hurry").moves] == [Go(1)]


def refusing_north(answer):
    class Rule(pw.PieceHack):
        def why_not(self, state, move):
            return answer if str(move) == "north" else super().why_not(state, move)

    return Rule


def test_text_from_why_not_refuses_the_move_and_is_never_played():
    match = pw.Match(refusing_north("Not {north}."), seed=0)
    assert match.why_not("north").text == "Not {north}."
    with pytest.raises(pw.IllegalMove, match=r"Not \{north\}\."):
        match.play("north")
    assert not match.history
    pw.learn(match.game).close()


@pytest.mark.parametrize("answer", [True, RULE, len, Go(1)])
def test_anything_else_from_why_not_is_named(answer):
    match = pw.Match(refusing_north(answer), seed=0)
    with pytest.raises(TypeError, match="why_not gave"):
        match.play("north")
    assert not match.history


def test_numbers_and_lists_will_do_for_a_scenes_text(tmp_path):
    class Numbered(pw.PieceHack):
        def scene(self, state, view):
            rows = [pw.Row("Score", 0), pw.Row(2, ["a", "b"]), pw.Row("Nothing", None)]
            spots = [pw.Spot(0, 0, [pw.Action(self.moves(state)[:1], 7)], 1)]
            return pw.Scene((), spots, [pw.Panel(1, rows)], 3, hand=[pw.Card(10, 2.5, note=1)])

    match = pw.Match(Numbered, 1)
    scene = match.game.scene(match.state, pw.View(0, match.names))
    assert [row.text for row in scene.panels[0].rows] == ["0", "a, b", ""]
    assert [pw.Action((), nothing).label for nothing in (False, 0, [], None)] == [""] * 4
    match.export(tmp_path / "numbered.png")
    assert (tmp_path / "numbered.png").read_bytes().startswith(b"\x89PNG")
