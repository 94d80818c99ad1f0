"""Small mistakes in a user's game or input, which must not pass in silence."""

import pytest

import piecepack_widgets as pw
from piecepack_widgets.match.odds import percent

POUR = pw.Rule("pour", "Pour the jug out.")


class Jug(pw.State):
    litres: float


class Pour(pw.Move):
    pass


class Pouring(pw.Game):
    rules = (POUR,)
    told = "The jug is empty."

    def setup(self, ref):
        return Jug(litres=1.5)

    def candidates(self, state):
        return [Pour()]

    def apply(self, state, move, ref):
        state.outcome = pw.Outcome("win", (0,), POUR)
        ref.say(POUR, self.told)


def test_a_field_of_floats_takes_a_whole_number_and_no_text():
    assert pw.Match(Pouring, position={"litres": 2}).state.litres == 2
    with pytest.raises(ValueError, match="litres must be like"):
        pw.Match(Pouring, position={"litres": "lots"})


def test_a_misspelt_condition_in_a_template_is_found():
    class Misspelt(Pouring):
        told = "The jug is {emtpy?empty|full}."

    assert pw.check_game(Pouring, moves=4)
    with pytest.raises(Exception, match="emtpy"):
        pw.check_game(Misspelt, moves=4)


def test_a_small_chance_is_never_shown_as_none():
    assert [percent(chance) for chance in (0, 0.005, 0.006)] == ["0%", "<1%", "1%"]
