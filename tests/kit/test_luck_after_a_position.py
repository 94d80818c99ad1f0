"""The chance that follows a set-up position owes nothing to the deal that it was laid over."""

import pickle

import pytest

import piecepack_widgets as pw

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
