"""Copies and pickles of a match, and the tree that they must keep."""

import copy
import pickle

import pytest

import piecepack_widgets as pw
from piecepack_widgets.games import NAMES
from tests.engine.toys import Race
from tests.saves.helpers import dumps, essence, play_on, short_match

ways = pytest.mark.parametrize(
    "twin_of",
    [copy.copy, copy.deepcopy, lambda match: pickle.loads(pickle.dumps(match))],
    ids=["copy", "deepcopy", "pickle"],
)


@ways
@pytest.mark.parametrize("name", NAMES)
def test_a_copy_is_independent_and_has_the_same_dice_to_come(twin_of, name):
    match = play_on(pw.Match(getattr(pw, name), seed=3), 8)
    match.goto(5)
    play_on(match, 2, seed=1).undo()
    twin, before = twin_of(match), dumps(match)
    assert dumps(twin) == before
    twin.note = "mine"
    play_on(twin, 40)
    assert dumps(match) == before
    match.note = "mine"
    assert essence(play_on(match, 40)) == essence(twin)


@ways
def test_a_match_of_any_length_or_breadth_can_be_copied(twin_of):
    match = pw.Match(Race(length=5000), seed=1)
    for _ in range(3000):
        match.play("walk 2")
        match.undo()
        match.play("walk 1")
    assert dumps(twin_of(match)) == dumps(match)


@ways
def test_a_copy_keeps_the_script_and_does_not_move_the_table(twin_of):
    match = pw.Match(pw.ZombiePack, position={"town": "1. .."}, rolls=[3])
    table = pw.play(match, lambda game, state, rng: game.moves(state)[0])
    assert twin_of(match).play("roll")[0].rolls[0][1] == 3
    assert table.match.history == ()
    table.close()


def test_the_tree_holds_every_position_once_and_links_them_both_ways():
    tree = short_match().tree
    assert [str(node.move) for node in tree] == ["None", "north", *["fight"] * 4]
    assert [len(node.children) for node in tree] == [1, 2, 1, 0, 1, 0]
    assert all(child.parent is node for node in tree for child in node.children)
    assert (tree.root.parent, tree.node.depth) == (None, 2)
    assert tree.node is tree.root.children[0].children[1]
