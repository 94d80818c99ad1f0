"""What a house rule remembers is on the table, in the words and in the editor."""

from dataclasses import dataclass
from enum import Enum

import pytest

import piecepack_widgets as pw
from piecepack_widgets import kit
from tests.kit.examples import example
from tests.widgets.hands import words

BARRICADES = example("house-rules").Barricades
GAMES = [pw.PieceHack, pw.ZombiePack, pw.ShambleCon, pw.SwagCon]


def with_fields(parent, **makers):
    class Remembering(parent):
        def setup(self, ref):
            added = {name: make(self) for name, make in makers.items()}
            return kit.extended(super().setup(ref), **added)

    return Remembering


def scene_of(match, seat=None):
    return match.game.scene(match.state, pw.View(seat, match.names, seat == match.seat))


def rows_of(match, seat=None):
    panels = scene_of(match, seat).panels
    return {(panel.seat, row.label, row.text) for panel in panels for row in panel.rows}


def tags_of(match):
    plain = len(scene_of(pw.Match(type(match.game).__base__, 0, position={})).pieces)
    return [(round(piece.x), round(piece.y)) for piece in scene_of(match).pieces[plain:]]


@pytest.mark.parametrize("parent", GAMES)
@pytest.mark.parametrize("viewer", [None, 0])
def test_added_fields_are_in_the_panels_and_the_words(parent, viewer):
    game = with_fields(
        parent, luck=lambda g: [*range(5, 5 + g.players)], alarm=lambda g: 7, _plan=lambda g: 9
    )
    match = pw.Match(game, 0, position={})
    added = rows_of(match, viewer) - rows_of(pw.Match(parent, 0, position={}), viewer)
    by_seat = {(seat, "Luck", str(5 + seat)) for seat in range(match.game.players)}
    assert added == {(None, "Alarm", "7"), *by_seat}
    luck, alarm = match.describe(viewer).splitlines()[-2:]
    assert (luck.startswith("Luck: 5"), alarm) == (True, "Alarm: 7")


def test_a_list_that_grows_as_long_as_the_seats_is_not_by_seat():
    game = with_fields(pw.ZombiePack, finds=lambda g: [])(players=2)
    assert (None, "Finds", "3, 4") in rows_of(pw.Match(game, position={"finds": [3, 4]}))


@pytest.mark.parametrize("traps", [{"c3", "e4"}, ["c3", "e4"], {"c3": 1, "e4": 2}])
def test_places_are_tagged_on_the_board(traps):
    match = pw.Match(with_fields(pw.SwagCon, traps=lambda g: traps.copy()), 0, position={})
    assert tags_of(match) == [(2, 2), (4, 3)]


@pytest.mark.parametrize("value", [(0, 9), [(0, 0), (7, 7)], "c3", {}])
def test_what_only_looks_like_a_square_is_not_tagged(value):
    match = pw.Match(with_fields(pw.ZombiePack, score=lambda g: value), 0, position={})
    assert tags_of(match) == []


class Lurking(with_fields(pw.SwagCon, lairs=lambda g: ["c3", "d3", "e3"])):
    secrets = kit.Hidden(lairs="owner", among=("c3", "d3", "e3"))


def test_a_seat_sees_only_its_own_secret_and_its_tag():
    match = pw.Match(Lurking, 0, position={})
    assert {(0, "Lairs", "?"), (1, "Lairs", "d3"), (2, "Lairs", "?")} <= rows_of(match, 1)
    assert match.describe(1).endswith("Lairs: ? for Star; d3 for Heart; ? for Diamond")
    assert len(scene_of(match, 1).pieces) == len(scene_of(match).pieces) + 1


def test_nothing_is_shown_where_a_redeal_may_hide_it():
    class Hiding(with_fields(pw.PieceHack, king=lambda g: 4)):
        has_secrets = True

        def redeal(self, state, seat, ref):
            state.king = ref.pick(range(6))

    match = pw.Match(Hiding, 0)
    assert "King" not in match.describe(0) + str(rows_of(match, 0))


def test_the_editor_keeps_added_numbers_and_has_counters_for_them():
    game = with_fields(pw.ZombiePack, kills=lambda g: [0] * g.players)(players=2)
    match = pw.Match(game, 0, position={"kills": [2, 0], "steps": 2})
    match.play("south")
    editor = pw.edit(match)
    kept, shown = editor.match.state.kills, words(editor)
    dials = [d.value for d in editor._workshop.made.arrangement.dials if d.label == "Kills"]
    editor.close()
    assert (kept, dials) == ([2, 0], [2, 0])
    assert "cannot keep" not in shown


def test_the_editor_says_what_it_cannot_keep():
    match = pw.Match(BARRICADES, 0, position={"steps": 2})
    match.play("board up east")
    editor = pw.edit(match)
    shown = words(editor)
    editor.close()
    assert "The editor cannot keep boards" in shown


def test_values_are_in_a_players_words():
    @dataclass(frozen=True)
    class Item:
        name: str
        power: int

    mood = Enum("Mood", "VERY_ANGRY").VERY_ANGRY
    held = {"mood": mood, "item": Item("axe", 2), "share": 1 / 3, "deck": [*range(30)]}

    class Holding(with_fields(pw.PieceHack, **{k: lambda g, v=v: v for k, v in held.items()})):
        secrets = kit.Hidden(deck="nobody")

    lines = pw.Match(Holding).describe().splitlines()[-4:]
    assert lines == ["Mood: very angry", "Item: axe, 2", "Share: 0.33", "Deck: 30 hidden"]


class Spying(with_fields(example("gallery").Briscola, spy=lambda g: 1, _note=lambda g: 2)):
    secrets = kit.Hidden(spy="nobody", among=(1, 2))


def test_a_house_rules_secrets_do_not_turn_its_parents_face_up():
    plain = pw.Match(example("gallery").Briscola, 1).describe(0).splitlines()[1:]
    assert pw.Match(Spying, 1).describe(0).splitlines()[1:] == [*plain, "Spy: ?"]


def test_secrets_are_replaced_by_naming_their_field_and_dropped_with_none():
    class Shown(Spying):
        secrets = kit.Hidden(spy=lambda *_: True, among=(1, 2))

    class Open(Spying):
        secrets = None

    assert pw.Match(Shown, 1).describe(0).endswith("Spy: 1")
    assert "?" in pw.Match(Shown, 1).describe(0)
    assert "?" not in pw.Match(Open, 1).describe(0)


def test_one_house_rule_cannot_drop_anothers_secrets():
    class Open(example("gallery").Briscola):
        secrets = None

    class Both(Open, Spying):
        pass

    assert pw.Match(Both, 1).describe(0).count("?") == 1


def test_a_field_that_the_description_has_is_not_told_again():
    class Telling(with_fields(pw.PieceHack, shouts=lambda g: 2)):
        def describe(self, state, view):
            return f"Shouts: {state.shouts} left"

    assert pw.Match(Telling).describe().count("Shouts") == 1
