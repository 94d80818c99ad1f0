import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

import piecepack_widgets as pw
from piecepack_widgets.match import replaying
from tests.engine.toys import Dash, Guess, Race, Track, Walk


@pytest.fixture
def match():
    return pw.Match(Race(length=4), seed=1, names=["Ann", "Bo"], draws=[0])


def play(match, *moves):
    for move in moves:
        match.play(move)


def test_events_and_the_outcome_cite_rules_with_this_games_numbers(match):
    play(match, "walk 2", "walk 1")
    events = match.play(Walk(2))
    assert [event.text for event in events] == ["Ann walks 2 squares.", "Ann wins."]
    assert (match.outcome.result, match.outcome.winners) == ("win", (0,))
    assert match.outcome.rule.text == events[-1].rule.text == "The first to square 4 wins."
    assert match.moves() == []
    assert match.why_not("dash").text == "The game is over."
    assert match.describe().startswith("Race, round 2. Ann wins.")


def test_a_refusal_gives_its_reason_and_changes_nothing(match):
    with pytest.raises(pw.IllegalMove, match="Ann cannot walk so far") as caught:
        match.play(Walk(3))
    assert "not past square 4" in caught.value.refusal.rule.text
    assert match.variations == [()]


@pytest.mark.parametrize("move", [Walk(0), Walk("far"), Guess(1)])
def test_a_move_that_the_game_does_not_offer_is_refused(match, move):
    assert match.why_not(move).rule.id == "legal-moves"


def test_undo_and_redo_stop_at_the_ends(match):
    play(match, "walk 1", "walk 2")
    for _ in range(3):
        match.undo()
    assert (match.history, match.state.places, len(match.log)) == ((), [0, 0], 1)
    for _ in range(3):
        match.redo()
    assert (match.history, match.state.places) == ((Walk(1), Walk(2)), [1, 2])


def test_another_move_starts_a_variation_and_the_same_move_does_not(match):
    play(match, "walk 1", "walk 1", "walk 1")
    match.goto(1)
    match.play("walk 2")
    assert match.variations == [(Walk(1),) * 3, (Walk(1), Walk(2))]
    match.undo()
    match.play("walk 1")
    match.redo()
    assert match.history == (Walk(1),) * 3
    match.goto(1, variation=1)
    match.redo()
    assert match.state.places == [1, 2]
    assert len(match.variations) == 2


def test_another_roll_starts_a_variation(match):
    for rolls in ([1, 1], [1, 2], [1, 1]):
        match.undo()
        match.play("dash", rolls=rolls)
    assert match.variations == [(Dash(),), (Dash(),)]
    assert match.state.places == [1, 0]


@pytest.mark.parametrize("where", [(1,), (-1,), (0, 1), (0, -1)])
def test_goto_refuses_what_was_never_played(match, where):
    with pytest.raises(ValueError, match="must be from 0 to 0"):
        match.goto(*where)


def test_an_exception_in_the_rules_leaves_the_match_whole():
    class Brittle(Race):
        def apply(self, state, move, ref):
            super().apply(state, move, ref)
            if move == Walk(2):
                ref.roll(pw.Die([1, 2]))
                raise RuntimeError("snap")

    match, untouched = pw.Match(Brittle, 1), pw.Match(Brittle, 1)
    with pytest.raises(RuntimeError, match="snap"):
        match.play("walk 2")
    for each in (match, untouched):
        play(each, "dash", "dash", "dash")
    assert (match.state, match.log) == (untouched.state, untouched.log)
    assert match.variations == untouched.variations


def test_each_event_has_the_position_just_after_it(match):
    match.play("dash", rolls=[2, 2])
    effects = replaying.effects(match.game, match.tree.node, match.names)
    assert [(state.places, state.seat) for _, state in effects] == [([0, 0], 0), ([2, 0], 1)]


def test_a_copy_of_a_state_shares_nothing_changeable():
    def build():
        return Track(places=[[1], {"a": [2]}, {3}, Counter("x"), bytearray(1)])

    state = build()
    row, table, bag, tally, cells = state.copy().places
    for part in (row, table["a"], bag, tally, cells):
        part.clear()
    assert state == build()


def test_the_state_that_a_match_gives_is_a_copy(match):
    match.state.places[0] = 3
    assert match.state.places == [0, 0]


def test_moves_of_different_classes_differ():
    assert Walk(1) != Guess(1)


def test_names_are_tidied_and_stay_text():
    assert pw.Match(Race, names=["  Zoë \n B ", ""]).names == ("Zoë B", "Player 2")
    match = pw.Match(Race(players=1), names=["<b>{n}</b>"])
    assert match.play("walk 1")[0].text == "<b>{n}</b> walks 1 square."


@pytest.mark.parametrize(
    ("names", "message"),
    [
        (["Ann"], "a list of 2 names"),
        ("AB", "a list of 2 names"),
        (["Ann", 2], "a list of 2 names"),
        (["Ann", "B" * 41], "at most 40"),
        (["Ann", "\x1b[0m"], "control characters"),
        (["Ann", "\ud800"], "control characters"),
    ],
)
def test_bad_names(names, message):
    with pytest.raises(ValueError, match=message):
        pw.Match(Race, names=names)


def test_seeds():
    assert type(pw.Match(Race, np.int64(3)).seed) is int
    assert len({pw.Match(Race).seed for _ in range(5)}) > 1
    for seed in ("7", 1.5, 2**64):
        with pytest.raises(ValueError, match="seed must be"):
            pw.Match(Race, seed)


def test_a_set_up_position_is_copied_and_played_from():
    position = {"places": [11, 3], "seat": 0, "eaten": ["apple"]}
    match = pw.Match(Race, position=position)
    position["places"][0] = 0
    assert match.state.eaten == ("apple",)
    assert match.why_not("walk 2").text == "That is past the finish."
    match.play("walk 1")
    assert match.outcome.winners == (0,)


@pytest.mark.parametrize(
    ("position", "message"),
    [
        ({"place": [1, 1]}, "no 'place'. Did you mean 'places'"),
        ({"places": 3}, "places must be like"),
        ({"places": [1, "2"]}, "places must be like"),
        ({"places": [13, 0]}, "impossible: Every runner must be on the track"),
        ({"seat": 2}, "no seat 2"),
        ({"places": {1, 2}}, "a dict of numbers, text, lists and dicts"),
    ],
)
def test_a_bad_position_is_refused(position, message):
    with pytest.raises(ValueError, match=message):
        pw.Match(Race, position=position)


def test_a_match_loads_no_heavy_library():
    script = """
import sys
import piecepack_widgets as pw
from piecepack_widgets.games import NAMES
for name in NAMES:
    match = pw.Match(getattr(pw, name))
    match.play(match.moves()[0])
    repr(match)
print(*sys.modules)
"""
    root = Path(__file__).parents[2]
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True, cwd=root).split()
    assert "piecepack_widgets.match.match" in loaded
    assert not {"ipywidgets", "ipycanvas", "pandas", "matplotlib", "PIL", "numpy"} & set(loaded)


@pytest.mark.parametrize("name", pw.__all__)
def test_every_public_name_is_documented(name):
    assert getattr(pw, name).__doc__


def test_a_move_that_only_equals_a_legal_one_is_played_as_that_one():
    match = pw.Match(pw.PieceHack, position={})
    east = next(move for move in match.moves() if str(move) == "east")
    match.play(type(east)(1.0, 0.0))
    assert list(map(type, match.state.pawn)) == [int, int]


@pytest.mark.parametrize("argument", [{"draws": "ace of arms"}, {"rolls": 3}, {"names": 3}])
def test_one_value_where_a_list_belongs_is_named(argument):
    with pytest.raises(ValueError, match=f"{next(iter(argument))} must be a list"):
        pw.Match(pw.PieceHack, **argument)
