"""Boards of points, and the editor on places that are not squares."""

import math
import pickle

import numpy as np
import pytest

import piecepack_widgets as pw
from piecepack_widgets import kit
from tests.kit.examples import example
from tests.widgets.hands import click, words

PUT = pw.Rule("put", "Put a stone on a free point. The sixth wins.")
CELLS = [(q, r) for r in range(3) for q in range(3)]


def middle(cell):
    return cell[0] + cell[1] / 2, cell[1] * 0.866


HEXES = kit.Graph({f"{'abc'[q]}{r + 1}": middle((q, r)) for q, r in CELLS})


class Stones(pw.State):
    stones: dict


class Put(pw.Move):
    place: object


class Hexes(pw.Game):
    players, rules, places = 2, (PUT,), (*HEXES.beside,)

    def setup(self, ref):
        return Stones(stones={})

    def candidates(self, state):
        return [Put(place) for place in self.places if place not in state.stones]

    def apply(self, state, move, ref):
        state.stones[move.place] = self.stone(state)
        ref.say(PUT, "A stone goes to {place}.", place=move.place)
        state.outcome = pw.Outcome("win", (state.seat,), PUT) if len(state.stones) > 5 else None
        kit.pass_turn(self, state)

    def stone(self, state):
        return state.seat

    def scene(self, state, view):
        return HEXES.scene(self, state, view, state.stones)


class Stacks(Hexes):
    def setup(self, ref):
        return Stones(stones={"a1": [0, 1, 1], "b1": [1]})

    def stone(self, state):
        return [state.seat]


class ByHand(Hexes):
    """Its places are pairs of numbers, which are not where they are drawn."""

    places = (*CELLS,)

    def scene(self, state, view):
        pieces = [pw.Piece(kit.card_back(), *middle(cell)) for cell in CELLS]
        pieces += [pw.Piece(kit.token(s), *middle(at), at) for at, s in state.stones.items()]
        return pw.Scene(pieces, [pw.Spot(*middle(at), [Put(at)], str(at)) for at in CELLS])


def test_lines_join_only_the_points_that_follow_each_other():
    points = {"a": (0, 0), "b": (30, 0), "c": (60, 0), "far off": (30, 90)}
    graph = kit.Graph(points, ["a b c", ["b", "far off"], "b a"])
    assert graph.beside == {"a": ("b",), "b": ("a", "c", "far off"), "c": ("b",), "far off": ("b",)}
    assert graph.route("a", graph.place("Far Off")) == ["a", "b", "far off"]
    assert graph.centre("far off") == (1, 3)
    assert pickle.loads(pickle.dumps(graph)).beside == graph.beside


@pytest.mark.parametrize(
    "lines",
    [
        "a b c\n\nb d\n",
        ["A B C", "B D"],
        {"a": "b", "b": "c d"},
        {"a": ["b"], "b": {"d", "c", "a"}, "c": [], "d": ("b",)},
        {("b", "d"), ("b", "c"), ("a", "b")},
        {frozenset("db"), frozenset("cb"), frozenset("ba")},
        np.array([["a", "b"], ["b", "c"], ["b", "d"]]),
        zip("abb", "bcd", strict=True),
    ],
)
def test_lines_give_the_same_board_however_they_are_written(lines):
    graph = kit.Graph({"a": (0, 0), "b": (1, 0), "c": (2, 0), "d": (1, 1)}, lines)
    assert repr(graph.beside) == "{'a': ('b',), 'b': ('a', 'c', 'd'), 'c': ('b',), 'd': ('b',)}"


def test_a_maps_names_lie_on_the_board_and_clear_of_every_piece():
    points = {"Northern Territory": (0, 0), "Perth": (0, 70), "New South Wales": (70, 70)}
    graph = kit.Graph(points, {"Perth": "New South Wales"})
    names = [
        (shape.text, piece.x + shape.x, piece.y + shape.y)
        for piece in graph.floor()
        for shape in piece.art.shapes
        if hasattr(shape, "text")
    ]
    assert [row for row, _, _ in names] == ["Northern", "Territory", "Perth", "New South", "Wales"]
    for _, x, y in names:
        assert min(math.dist((x, y), graph.centre(place)) for place in points) > 0.6
        assert y < graph.bounds()[3] - 0.3


def test_with_no_lines_the_closest_points_are_neighbours():
    assert {*HEXES.beside["b2"]} == {"b1", "c1", "a2", "c2", "a3", "b3"}
    squares = kit.Grid(3, 3)
    lattice = kit.Graph(squares.squares)
    assert all({*lattice.beside[at]} == {*near} for at, near in squares.beside.items())


@pytest.mark.parametrize(
    ("points", "lines", "told"),
    [
        ({}, None, "takes a dict"),
        ([(0, 0)], None, "takes a dict"),
        ({1: (0, 0)}, None, "name is text"),
        ({"a": 3}, None, "a must be at an"),
        ({"a": (0, math.nan)}, None, "a must be at an"),
        ({"a": (0, 0), "b": (0.0, 0)}, None, "a and b are in the same place"),
        ({"a": (0, 0)}, ["a z"], "no place 'z'"),
        ({"a": (0, 0), "b": (1, 0)}, ["a", "b"], "two or more points"),
        ({"a": (0, 0), "b": (1, 0), "c": (2, 0)}, [{"a", "b", "c"}], "in order"),
        ({"a": (0, 0), "b": (1, 0)}, [1, 2], "lists of names"),
        ({"a": (0, 0), "b": (1, 0)}, [("a", "b", {"weight": 2})], "weight.* holds only names"),
        ({"a": (0, 0), "b": (1, 0)}, ["a-b"], "'a-b' cannot be read.* as in"),
        ({"Bath": (0, 0), "Ely": (1, 0)}, ["Ely Bth"], "Did you mean 'Bath'"),
        ({"1": (0, 0), "2": (1, 0), "3": (2, 0)}, [("1", "2", 3)], "holds only names"),
        ({"New York": (0, 0), "b": (1, 0)}, ["New York b"], "give each line as a list"),
    ],
)
def test_a_faulty_graph_is_explained(points, lines, told):
    with pytest.raises((ValueError, TypeError), match=told):
        kit.Graph(points, lines)


@pytest.mark.parametrize(("names", "told"), [({"A": 1}, "is text"), ({"A": "b1"}, "both called")])
def test_so_is_a_faulty_name_for_a_room(names, told):
    with pytest.raises((ValueError, TypeError), match=told):
        kit.Hall("A.", names=names)


def test_a_click_anywhere_on_a_point_plays_it():
    assert "scenes" in pw.check_game(Hexes, moves=30).covered
    table = pw.play(Hexes, "human")
    x, y = HEXES.centre("b2")
    for degrees in range(0, 360, 30):
        click(table, *pw.shapes.arc(x, y, 0.48, degrees, degrees)[0])
        assert table.match.history == (Put("b2"),)
        table.match.undo()
    table.close()


def test_a_position_with_something_that_the_board_cannot_draw_is_refused():
    with pytest.raises(ValueError, match="art or a seat's number, not 'Player 1'"):
        pw.Match(Hexes, position={"stones": {"a1": "Player 1"}})


@pytest.mark.parametrize(
    ("position", "told"),
    [
        ({"round": 2, "stones": None}, "the rules cannot use stones = None"),
        ({"stones": {}, "seat": "1"}, "seat must be like 0, not '1'"),
    ],
)
def test_a_position_that_trips_the_rules_names_the_entry(position, told):
    with pytest.raises(ValueError, match=told):
        pw.Match(Hexes, position=position)


def test_a_panel_of_ones_own_does_not_hide_who_has_which_counter():
    state, view = pw.Match(Stacks).state, pw.View(0, ("Ada", "Bo"))

    def titles(panel):
        return [p.title for p in HEXES.scene(Stacks(), state, view, [["a1"]], "", [panel]).panels]

    assert titles(pw.Panel("Pot")) == ["Ada", "Bo", "Pot"]
    assert titles(pw.Panel("Pot", seat=0)) == ["Pot"]


def test_the_rulebook_shows_an_empty_opening_once():
    class Boxed(Hexes):
        box = kit.Components("Six stones")

    page = pw.rulebook(Boxed)._repr_html_()
    assert ("The empty board" in page, "An opening" in page) == (True, False)


@pytest.mark.parametrize("game", [Hexes, ByHand])
def test_the_editor_puts_a_stone_on_the_hexagon_that_is_clicked(edit, game):
    _, use = edit(game)
    for cell, place in zip(CELLS, game.places, strict=True):
        assert use("Stones: Player 2", middle(cell)) == {place: 1}
        assert use("Stones: Player 2", middle(cell)) == {}
    use("Stones: Player 1", middle((1, 1)))
    assert use("Move pieces", middle((1, 1)), middle((0, 1))) == {game.places[3]: 0}


def test_the_editor_moves_adds_and_takes_one_stone_of_a_stack(edit):
    _, use = edit(Stacks)
    first = (-0.2, -0.2)
    assert use("Move pieces", first, (1, 0)) == {"a1": [1, 1], "b1": [1, 0]}
    assert use("Stones: Player 1", (2, 0))["c1"] == [0]
    assert use("Stones: one fewer", (2, 0), (1, 0)) == {"a1": [1, 1], "b1": [1]}


def test_the_editor_refuses_a_position_that_the_game_cannot_draw(edit):
    class Fussy(Hexes):
        def scene(self, state, view):
            assert "a1" not in state.stones, "no art for that"
            return super().scene(state, view)

    editor, use = edit(Fussy)
    assert use("Stones: Player 1", (0, 0)) == {}
    assert "cannot draw that position (no art for that" in words(editor)


def test_a_dict_by_something_else_gets_no_tools(edit):
    class Tallying(Hexes):
        def setup(self, ref):
            return kit.extended(super().setup(ref), last={})

        def stone(self, state):
            state.last[state.seat] = state.round
            return state.seat

    assert "Last:" not in words(edit(Tallying)[0])


def test_a_marking_moves_its_points_name_out_of_its_way():
    marking = pw.shapes.text("Inn", 0, 0, 0.5)
    game, view = example("gallery").NineHoles(), pw.View(None, ["A", "B"])
    scene = HEXES.scene(game, pw.Match(game).state, view, {}, markings={"b2": marking})
    on_the_point = [piece for piece in scene.pieces if (piece.x, piece.y) == HEXES.centre("b2")]
    shapes = [shape for piece in on_the_point for shape in piece.art.shapes]
    name = shapes[-1]
    assert name.text == "b2"
    assert name.y - name.size / 2 >= 0.25  # below the marking
    assert shapes.count(shapes[0]) == 2  # the point is painted again, over its usual name
