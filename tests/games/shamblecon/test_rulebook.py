"""The rulebook describes the game that the options make."""

import pytest

from piecepack_widgets import ShambleCon
from piecepack_widgets.games.shamblecon.state import END_TURN, Raise
from tests.games.shamblecon.helpers import refused_by, set_up


def sentences(game, word):
    texts = [*(rule.text for rule in game.rules_in_force), *map(game.word, game.summary)]
    return {sentence for text in texts for sentence in text.split(". ") if word in sentence}


@pytest.mark.parametrize(
    ("options", "dropped"),
    [
        ({"stand_ups": 0}, {"any-zombie"}),
        ({"discs": 0}, {"disc-lines", "along-a-line", "disc-reach", "shared-holes"}),
    ],
)
def test_rules_with_nothing_to_govern_are_left_out(options, dropped):
    usual, now = ({r.id for r in g.rules_in_force} for g in (ShambleCon(), ShambleCon(**options)))
    assert usual - now == dropped


def test_with_no_small_discs_the_rules_offer_none():
    about_discs = sentences(ShambleCon(discs=0), "disc") - sentences(ShambleCon(), "large disc")
    assert about_discs == {"In this game nobody has small discs to lay."}
    assert refused_by(set_up({"discs": 0}), "1 disc p7") == "make-a-hole"


def test_with_no_stand_ups_the_rules_offer_none():
    game = ShambleCon(stand_ups=0)
    assert game.rule("stand-ups").text == "In this game a zombie that falls stays down."
    assert not sentences(game, "up 0") | sentences(game, "zombies up")
    match = set_up({"stand_ups": 0}, fallen="a2")
    assert (refused_by(match, Raise("a2")), refused_by(match, END_TURN)) == ("stand-ups", "turn")


def test_the_halls_ruling_owns_up_to_the_names_and_counts_the_cards():
    text = ShambleCon().rule("hall").text
    assert "names of the areas are ours" in text
    assert "5 cards of each type" in text
    fewer = ShambleCon(board=ShambleCon.board.replace("A", "P")).rule("hall").text
    assert "4 company cards, 5 concession cards and 5 game room cards" in fewer


def test_every_options_help_says_more_than_its_name():
    assert all(len(option.help.split()) > 4 for option in ShambleCon.declared.values())
