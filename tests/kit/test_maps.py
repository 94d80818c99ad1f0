"""Graphs whose points are unevenly spaced, or have long names."""

import math
from io import BytesIO
from itertools import combinations, pairwise
from random import Random

import pytest
from PIL import Image

import piecepack_widgets as pw
from piecepack_widgets import kit
from tests.kit.test_graphs import Hexes, Put, middle
from tests.widgets.hands import click

CITIES = {
    "Seattle": (-122.3, -47.6),
    "Los Angeles": (-118.2, -34.1),
    "Denver": (-105, -39.7),
    "Houston": (-95.4, -29.8),
    "Chicago": (-87.6, -41.9),
    "Miami": (-80.2, -25.8),
    "Newark": (-74.2, -40.7),
    "New York": (-74, -40.71),
}
TOWNS = kit.Graph({"Bath": (0, 0), "Wells": (0, 1), "Castle Cary": (1, 1)}, {"Bath": "Wells"})


class Towns(Hexes):
    places = (*TOWNS.beside,)

    def scene(self, state, view):
        return TOWNS.scene(self, state, view, state.stones)


def closest(graph):
    return min(math.dist(*pair) for pair in combinations(map(graph.centre, graph.beside), 2))


def width(graph):
    return graph.bounds()[2] - graph.bounds()[0]


def name_plate(word):
    found = ((piece, shape) for piece in TOWNS.floor() for shape in piece.art.shapes)
    return next((p.x + s.x, p.y + s.y) for p, s in found if getattr(s, "text", "") == word)


def test_two_close_cities_do_not_shrink_the_map():
    graph = kit.Graph(CITIES, [CITIES])
    assert width(graph) < 20
    assert closest(graph) == pytest.approx(1.9, abs=0.001)
    assert sorted(CITIES, key=graph.centre) == [*CITIES]  # still from west to east


@pytest.mark.parametrize("seed", range(10))
def test_scattered_points_never_overlap_and_stay_large(seed):
    rng = Random(seed)
    points = {str(n): (rng.random(), rng.random()) for n in range(100)}
    graph = kit.Graph(points, [points])
    assert closest(graph) == pytest.approx(1, abs=0.001)
    assert width(graph) < 24


def test_a_regular_board_keeps_its_proportions_however_large():
    squares = kit.Grid(25, 25).squares
    graph = kit.Graph(squares, [squares])
    assert all(graph.centre(name) == cell for name, cell in squares.items())


def test_one_close_pair_does_not_crumple_a_long_track():
    turns = [math.tau * n / 80 for n in (0.1, *range(80))]
    points = {str(n): (math.cos(turn), math.sin(turn)) for n, turn in enumerate(turns)}
    graph = kit.Graph(points, [points])
    radii = [math.hypot(*graph.centre(place)) for place in points]
    assert max(radii) < min(radii) * 1.1 < 17


def test_with_no_lines_long_names_make_a_map_but_long_numbers_do_not():
    cells = [(0, 0), (1, 0), (0, 1), (1, 1)]
    named = kit.Graph(dict(zip(CITIES, map(middle, cells), strict=False)))
    numbered = kit.Graph({str(cell): middle(cell) for cell in cells})
    assert (closest(named), closest(numbered)) == pytest.approx((1.9, 1), abs=0.001)
    assert [len(near) for near in named.beside.values()] == [2, 3, 3, 2]


@pytest.mark.parametrize("town", TOWNS.beside)
def test_a_click_on_a_name_is_a_click_on_its_point(edit, town):
    table = pw.play(Towns, "human")
    click(table, *name_plate(town))
    assert table.match.history == (Put(town),)
    table.close()
    assert edit(Towns)[1]("Stones: Player 2", name_plate(town)) == {town: 1}


def test_numbers_in_lines_name_the_points_that_they_spell():
    assert kit.Graph({"1": (0, 0), "2": (1, 0)}, [(1, 2)]).beside == {"1": ("2",), "2": ("1",)}


@pytest.mark.parametrize("rows", [1, 3])
def test_a_line_keeps_clear_of_points_that_it_does_not_join(rows):
    points = {f"{x}{y}": (x, 1.5 * y) for x in range(5) for y in range(rows)}
    graph = kit.Graph(points, ["00 40"])
    (outline,) = (p.art.shapes[0].points for p in graph.floor()[2:] if p.art.box[2] > 3)
    samples = [*outline, *(((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in pairwise(outline))]
    for place in points.keys() - {"00", "40"}:
        assert min(math.dist(graph.centre(place), each) for each in samples) > 0.45
    assert min(y for _, y in outline) > graph.bounds()[1] + 0.2


@pytest.mark.parametrize(
    "rows", [["King's Cross", "St. Pancras"], ["Saint-Rémy-", "lès-Chevreuse"], ["Newfoundland"]]
)
def test_a_long_name_breaks_into_even_rows(rows):
    graph = kit.Graph({" ".join(rows).replace("- ", "-"): (0, 0)})
    assert [s.text for p in graph.floor() for s in p.art.shapes if hasattr(s, "text")] == rows


def test_a_misspelt_goal_is_not_taken_for_one_with_no_way_there():
    assert TOWNS.route("Bath", "Castle Cary") is None
    with pytest.raises(ValueError, match="Did you mean 'Wells'"):
        TOWNS.route("Bath", "Wels")
    with pytest.raises(TypeError, match="each origin by itself"):
        TOWNS.distances(["Bath", "Wells"])


@pytest.mark.parametrize("board", [TOWNS, kit.Hall("AA..\n#..B"), kit.Ground([(0, 0)])])
def test_a_notebook_shows_a_board_as_a_picture(board):
    assert len(Image.open(BytesIO(board._repr_png_())).getcolors()) > 3
