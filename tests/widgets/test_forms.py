import json
import re

import pytest

import piecepack_widgets as pw
from piecepack_widgets.engine.form_words import in_form_words, title_in_form_words
from piecepack_widgets.kit import Variant
from piecepack_widgets.match.obstacles import in_table_words
from piecepack_widgets.sitting.sitting import Sitting
from piecepack_widgets.widgets.surface import Surface
from piecepack_widgets.widgets.table.new_game import NewGame
from tests.widgets.hands import buttons, control, press, visible, words


class Cards(pw.PieceHack):
    hand_size: int = pw.option(3, "Cards in a hand.", 1)
    fast_start: bool = pw.option(False, "Skip the first round.")
    jokers: bool = pw.option(True, "With jokers.")
    deck: str = pw.option("very_big", "Which deck.", choices=("very_big", "small"))
    broken = Variant("Huge", options={"health": 60})

    def setup(self, ref):
        if self.hand_size > 9:
            raise ValueError("hand_size is too large for the draw_pile.")
        return super().setup(ref)


@pytest.fixture
def form():
    """Opens New game alone. What it sends gathers in `sent`."""
    surfaces = []

    def opened(game):
        surfaces.append(surface := Surface())
        surface.sent = []
        frame = Sitting(pw.Match(game), "human").frame()
        surface._arrange(NewGame(surface, frame, surface.sent.append).widget)
        return surface

    yield opened
    failures = [surface._failure.value for surface in surfaces]
    for surface in surfaces:
        surface.close()
    assert not any(failures)


def chosen(form):
    cards = (each for each in visible(form) if "pw-chosen" in each._dom_classes)
    return [card.children[0].description for card in cards]


def test_a_variant_fills_the_form_keeps_the_players_and_is_marked(form):
    form = form(pw.ShambleCon(players=3))
    assert chosen(form) == ["As written"]
    assert "A long game" in words(form, "pw-chosen")
    control(form, "Discs").value = 3
    control(form, "Board").value = "?"
    assert chosen(form) == []
    press(form, "Quick")
    assert (chosen(form), control(form, "Discs").value) == (["Quick"], 15)
    control(form, "Objectives").value = 2
    assert chosen(form) == ["Short"]
    press(form, "Start new game")
    assert form.sent[0].match.game == pw.ShambleCon(players=3, objectives=2, actions=4)


def test_a_variant_may_change_the_seats(form):
    form = form(pw.ZombiePack())
    press(form, "Treehouse for three")
    assert (control(form, "Green").value, control(form, "Zombies").value) == ("Green", 24)
    press(form, "Quick")
    press(form, "Start new game")
    assert form.sent[0].match.game == pw.ZombiePack(stack_size=3)


def test_a_variant_that_makes_no_game_says_why(form):
    form = form(Cards())
    assert "Huge" not in buttons(form)
    assert "Health must be a whole number from 1 to 6, not 60." in words(form)


@pytest.mark.parametrize(
    ("game", "label", "value", "told"),
    [
        (pw.ZombiePack, "Players", 3, "Tick Treehouse for three players."),
        (pw.SwagCon, "Pawn dice", "4, x", "Pawn dice: each entry must be a whole number, not “x”"),
        (pw.SwagCon, "Pawn dice", "4 40", "Pawn dice: each entry must be at most 12."),
        (pw.SwagCon, "Crowd dice", "", "Crowd dice must list 1 to 3 dice, not 0."),
        (pw.SwagCon, "Chits", "cofee: 1", "Chits: there is no “cofee”. Did you mean coffee?"),
        (pw.SwagCon, "Chits", "key 1", "Chits: write a name, a colon and a number"),
        (pw.SwagCon, "Chits", "key: 6", "Chits: with 3 players, key may have at most 4"),
        (pw.SwagCon, "Switched off", "zzz", "Switched off: there is no “zzz”. Use coffee, "),
        (pw.SwagCon, "Board", "@.A", "Board: the plan has 1 booth, and needs 24"),
        (pw.SwagCon, "Board", "@.?", "Board: “?” at row 1, column 3 is not allowed. Use . for"),
        (pw.ShambleCon, "Board", "my_hall.txt", "Board: “my_hall.txt” looks like the name of a"),
        (pw.ShambleCon, "Board", "1.A", "Board: 2 players need 2 starts"),
        (Cards, "Hand size", "0", "Hand size must be at least 1."),
        (Cards, "Hand size", "10", "Hand size is too large for the draw pile."),
        (Cards, "Adventurer", "x" * 50, "A name has at most 40 characters: “xxx"),
        (Cards, "Seed", "x", "Seed must be a whole number"),
    ],
)
def test_a_refusal_is_in_the_forms_words(form, game, label, value, told):
    form = form(game())
    control(form, label).value = value
    if "Start new game" in buttons(form):
        press(form, "Start new game")
    shown = words(form, "pw-objection")
    assert told in shown
    assert not re.search(r"[_='\[]|Path", re.sub("“.*?”", "", shown))
    assert not form.sent


@pytest.mark.parametrize(
    ("raised", "shown"),
    [
        ("Set fast_start=True for three players.", "Tick Fast start for three players."),
        ("For two, pass `jokers = False`.", "For two, untick Jokers."),
        ("hand_size must be 3 with jokers=False.", "Hand size must be 3 with Jokers unticked."),
        ("deck: there is no 'ace'. Call cards() for the list.", "Deck: there is no “ace”."),
        ("'jokers' needs self.hand_size=5", "Jokers needs Hand size set to 5"),
        ("Try deck='small', not very_big.", "Set Deck to “small”, not very_big."),
        (
            "fast_start must be False, not [1, 2] or ().",
            "Fast start must be unticked, not 1, 2 or nothing.",
        ),
        (
            "None of the players' jokers (2) fit. It's odd.",
            "None of the players' jokers (2) fit. It's odd.",
        ),
        ("", "These options do not go together."),
    ],
)
def test_a_users_message_is_reworded(raised, shown):
    assert in_form_words(raised, Cards.declared) == shown


def test_a_title_names_the_changed_options_as_the_form_does():
    game = pw.SwagCon(pawn_dice=(6, 6), chits={"key": 3}, finish_round=True)
    assert (
        title_in_form_words(game) == "SwagCon (Pawn dice 6, 6; Chits changed; Finish round ticked)"
    )


def test_python_callers_are_still_told_the_argument():
    with pytest.raises(ValueError, match="treehouse=True"):
        pw.ZombiePack(players=3)


@pytest.mark.parametrize(
    ("changes", "to_python", "at_table"),
    [
        ({"options": {"crowns_to_win": 9}}, "crowns_to_win must", ": Crowns to win must be"),
        ({"built_in": False}, "pw.load", "Open it at a table of that game."),
    ],
)
def test_a_refused_file_has_words_for_the_table(tmp_path, changes, to_python, at_table):
    pw.Match(pw.PieceHack).save(path := tmp_path / "game.json")
    path.write_text(json.dumps(json.loads(path.read_text(encoding="utf-8")) | changes))
    with pytest.raises(pw.SaveError, match=to_python) as refusal:
        pw.load(path)
    assert at_table in in_table_words(refusal.value)


def test_a_seats_label_is_never_mathematics(form):
    class Rich(pw.PieceHack):
        seat_names = ("$1 or $2",)

    assert control(form(Rich()), "Seat 1").value == "$1 or $2"
