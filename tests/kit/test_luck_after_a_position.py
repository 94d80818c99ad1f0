"""The chance that follows a set-up position owes nothing to the deal that it was laid over."""

import json
import pickle
from functools import partial

import pytest

import piecepack_widgets as pw
from tests.widgets.hands import press

SAME = pw.Rule("same", "Get the same number as at the start to win.")
DIE = pw.Die(range(1, 7))


class First(pw.State):
    number: int


class Again(pw.Move):
    pass


class Rolling(pw.Game):
    rules = (SAME,)

    def luck(self, ref):
        return ref.roll(DIE)

    def setup(self, ref):
        return First(number=self.luck(ref))

    def candidates(self, state):
        return [Again()]

    def apply(self, state, move, ref):
        wins = (number := self.luck(ref)) == state.number
        state.outcome = pw.Outcome("win" if wins else "loss", (0,) * wins, SAME)
        ref.say(SAME, "It is {number}.", number=number)


class Picking(Rolling):
    def luck(self, ref):
        return ref.pick(DIE.faces)


class Arranging(Picking):
    def arrange(self, state, position):
        state.round = position["round"]


def story(match):
    return match.play("again")[0].text


@pytest.mark.parametrize("game", [Rolling, Picking, Arranging])
def test_a_position_that_keeps_the_deal_goes_on_as_the_dealt_game_does(game):
    dealt = [story(pw.Match(game, seed)) for seed in range(20)]
    assert [story(pw.Match(game, seed, position={"round": 2})) for seed in range(20)] == dealt


@pytest.mark.parametrize("game", [Rolling, Picking])
def test_a_position_that_replaces_the_deal_begins_with_the_seeds_first_luck(game):
    firsts = [f"It is {pw.Match(game, seed).state.number}." for seed in range(20)]
    assert [story(pw.Match(game, seed, position={"number": 1})) for seed in range(20)] == firsts


@pytest.mark.parametrize("seed", range(5))
def test_that_luck_is_the_same_after_an_undo_a_save_or_a_copy(seed, tmp_path):
    match = pw.Match(Rolling, seed, position={"round": 2})
    told = story(match)
    match.undo()
    match.save(path := tmp_path / "game.json")
    twins = [pw.load(path, Rolling), pickle.loads(pickle.dumps(match)), match]
    assert [(story(twin), len(twin.variations)) for twin in twins] == [(told, 1)] * 3


def test_a_script_begins_with_the_first_move():
    assert story(pw.Match(Rolling, 0, position={"round": 2}, rolls=[5])) == "It is 5."


class Rare(Rolling):
    def setup(self, ref):
        return First(number=6 * (self.luck(ref) + self.luck(ref) == 12))


def test_a_rare_deal_is_not_repeated_either():
    matches = (pw.Match(Rare, seed, position={"round": 2}) for seed in range(400))
    assert len({story(match) for match in matches if match.state.number}) > 2


def test_a_position_may_fit_only_its_own_deal():
    class Fussy(Rolling):
        def arrange(self, state, position):
            assert state.number == position["number"]

    dealt = pw.Match(Fussy, 0)
    assert story(pw.Match(Fussy, 0, position={"number": dealt.state.number})) == story(dealt)


def test_a_lesson_and_a_file_of_format_1_have_the_luck_that_they_always_had(tmp_path):
    task = pw.YourTurn(
        "Win.",
        position={"round": 2},
        goal=lambda s: s.outcome and s.outcome.winners,
        solution="again",
    )
    assert all(pw.Lesson(Rolling, task, seed=seed).chapters for seed in range(5))
    for seed in range(5):
        pw.Match(Rolling, seed, position={"round": 2}).save(path := tmp_path / "game.json")
        path.write_text(json.dumps(json.loads(path.read_text()) | {"version": 1}))
        pw.load(path, Rolling).save(path)
        (match := pw.load(path, Rolling)).play("again")
        assert match.outcome.result == "win"


@pytest.mark.parametrize(
    ("opened", "button"),
    [
        (pw.edit, "Play"),
        (partial(pw.explore, games=10), "Play this variant"),
        (
            lambda match: pw.learn(pw.Lesson(Rolling, pw.Show("Here.", position={"round": 2}))),
            "Play on from here",
        ),
    ],
)
def test_each_game_from_a_position_has_its_deal_and_dice_of_its_own(opened, button):
    match, seen = pw.Match(Rolling, 0, position={"round": 2}), set()
    for _ in range(12):
        press(widget := opened(match), button)
        seen.add((widget.table.match.state.number, story(widget.table.match)))
        widget.close()
    assert {number for number, _ in seen} == {match.state.number}
    assert len(seen) > 1
