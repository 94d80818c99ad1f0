"""Boards, the route finder and the default picture's clicks."""

import pickle
from itertools import pairwise, product
from math import inf

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import piecepack_widgets as pw
from piecepack_widgets import kit
from piecepack_widgets.render.motion import Transition
from tests.engine.fuzzing import fuzz
from tests.kit.examples import example
from tests.widgets.hands import buttons, click, words

PLACES = range(6)


@fuzz(150)
@given(
    st.dictionaries(st.sampled_from(list(product(PLACES, PLACES))), st.integers(1, 4)),
    st.sets(st.sampled_from(PLACES[1:]), max_size=2),
    st.integers(0, 9),
    st.booleans(),
)
def test_the_route_finder_agrees_with_trying_every_way(edges, avoid, within, is_weighted):
    edges = edges if is_weighted else dict.fromkeys(edges, 1)
    best = dict.fromkeys(PLACES, inf) | {0: 0}
    for _, ((here, there), cost) in product(PLACES, edges.items()):
        if there not in avoid:
            best[there] = min(best[there], best[here] + cost)
    costs = {at: {there: n for (here, there), n in edges.items() if here == at} for at in PLACES}
    steps = (lambda place: costs[place].items()) if is_weighted else costs
    found = kit.reach([0], steps, within=within, avoid=avoid, weighted=is_weighted)
    assert found == {place: far for place, far in best.items() if far <= within}
    assert list(found.values()) == sorted(found.values())
    for place, far in found.items():
        route = found.route(place)
        assert (route[0], route[-1], sum(map(edges.get, pairwise(route)))) == (0, place, far)


def test_a_grid():
    grid = kit.Grid(4, 3)
    assert list(grid.beside)[:5] == ["a1", "b1", "c1", "d1", "a2"]
    assert grid.beside["b2"] == ("b1", "c2", "b3", "a2")
    assert len(kit.Grid(3, 3, diagonals=True).beside["b2"]) == 8
    assert (grid.ray("a1", 1, 1), grid.distances("a1")["d3"]) == (["b2", "c3"], 5)
    assert [len(kit.Grid(7, 6).lines(4)), len(kit.Grid(3, 3).lines(3, diagonals=False))] == [69, 6]
    assert grid.route("a1", "c1", avoid={"b1", "b2", "b3"}) is None
    with pytest.raises(ValueError, match="from 1 to 100, not 0"):
        kit.Grid(0, 3)


def test_rooms_open_onto_each_other_unless_they_have_party_walls():
    assert kit.Hall("AB\n..").beside["A"] == ("B", "a2")
    assert kit.Hall("AB\n..", party_walls=True).beside["A"] == ("a2",)
    assert [*map(kit.Hall("AA\n..").place, ("a", "B1", "B2"))] == ["A", "A", "b2"]


def test_ground_grows_and_is_a_value():
    ground = kit.Ground([(0, 0)])
    larger = ground.grown([(1, 0)])
    assert (len(ground), larger.beside[0, 0], len(larger.edge())) == (1, ((1, 0),), 6)
    assert pickle.loads(pickle.dumps(larger)).distances((0, 0)) == {(0, 0): 0, (1, 0): 1}
    assert [kit.bearing(s) for s in [(0, -1), (1, -2), (0, 0)]] == [
        "north",
        "2 north 1 east",
        "here",
    ]


def test_a_ground_is_in_one_order_however_its_new_squares_are_listed():
    squares = [(x, y) for x in range(1, 5) for y in range(4)]
    one, other = (kit.Ground([(0, 0)]).grown(each) for each in (squares, squares[::-1]))
    assert ([*one], [*one.beside]) == ([*other], [*other.beside])


@pytest.mark.parametrize("value", [[1], [1, 2, 3], [1.5, 2], "12", None, [10**6, 0]])
def test_what_is_not_a_square_is_refused(value):
    with pytest.raises(ValueError, match=r"written \[x, y\]"):
        kit.Ground.place(value)


def test_a_piece_is_chosen_put_back_swapped_for_another_and_moved():
    table = pw.play(example("gallery").NineHoles, "human")
    for x, y in [(0, 0), (1, 0), (0, 1), (1, 1), (2, 2), (2, 0)]:
        click(table, x, y)
    before = table._field.frame.scene.pieces
    assert not any(label.startswith("Peg") for label in buttons(table))
    for x, y in [(0, 2), (0, 0), (0, 0), (0, 2), (0, 0), (2, 2)]:
        click(table, x, y)
    assert len(table.match.history) == 6
    click(table, 1, 1)
    assert "That hole is taken." in words(table)
    click(table, 0, 2)
    assert (str(table.match.history[-1]), table.match.outcome.winners) == ("peg c3 a3", (0,))
    halfway = Transition(before, table._field.frame.scene.pieces).at(0.5)
    assert (1, 2) in [(piece.x, piece.y) for piece in halfway if piece.id], "the peg slides"
    table.close()


@pytest.mark.parametrize(
    ("board", "stray"), [(kit.Grid(2, 2), "A1"), (kit.Ground([(0, 0)]), (5, 5))]
)
def test_a_search_from_a_place_that_is_not_on_the_board_names_it(board, stray):
    for search in (board.distances, lambda start: board.route(start, start)):
        with pytest.raises(ValueError, match=r"no place ('A1'. Write 'a1'|\(5, 5\).\n.*such as)"):
            search(stray)


def test_places_may_come_from_a_generator_and_never_as_bare_text():
    grid = kit.Grid(3, 3)
    assert "b1" not in grid.route("a1", "c1", avoid=iter(["b1"]))
    assert kit.nearest(["a1"], grid.beside, iter(["c1"])) == ("a1", 2)
    with pytest.raises(TypeError, match=r"avoid must be a list of places, such as \['b1'\]"):
        grid.route("a1", "c1", avoid="b1")


def test_ways_go_round_what_is_shut_and_no_further_than_asked():
    found = kit.ways("a1", kit.Grid(3, 2).beside.get, 3, lambda way: way[-1] == "b1")
    assert found["c2"] == ("a1", "a2", "b2", "c2")
    assert [*found] == ["a2", "b2", "c2"]


@pytest.mark.parametrize(
    ("taken", "first"), [("", "b1"), ("b1", "a2"), ("c1 b2", "a2"), ("c1 b2 a3", None)]
)
def test_a_clear_step_begins_a_shortest_way_past_the_pieces(taken, first):
    distances = kit.Distances(["c3"], kit.Grid(3, 3).beside)
    assert distances.clear_step("a1", lambda place: place not in taken.split()) == first


def test_a_position_takes_any_kind_of_number_and_names_what_the_rules_do_not_know():
    assert kit.Position(pw.PieceHack(), {"speed": 2}, speed=1.5)["speed"] == 2
    assert kit.Ground.place([np.int64(1), np.int64(0)]) == (1, 0)

    class Placed(pw.State):
        pawn: str = "a1"

    class Walking(pw.Game):
        def setup(self, ref):
            return Placed()

        def candidates(self, state):
            return [*map(pw.swagcon.Walk, kit.Grid(2, 2).beside[state.pawn])]

        def apply(self, state, move, ref):
            state.pawn = move.to

    with pytest.raises(ValueError, match="the rules know no 'B2'"):
        pw.Match(Walking, position={"pawn": "B2"})
