"""Many pieces in one place."""

import pytest

import piecepack_widgets as pw
from piecepack_widgets import kit
from piecepack_widgets.render.motion import Transition
from tests.widgets.hands import click

MARCH = pw.Rule("march", "Move one of your men to the next square.")
ROAD = kit.Grid(4, 1)


class Armies(pw.State):
    men: dict


class March(pw.Move):
    start: str
    place: str


class Marching(pw.Game):
    players, rules = 2, (MARCH,)

    def setup(self, ref):
        return Armies(men={"a1": [0] * 15, "b1": [0] * 6, "d1": [0]})

    def candidates(self, state):
        held = [place for place, men in state.men.items() if state.seat in men]
        return [March(start, place) for start in held for place in ROAD.beside[start]]

    def apply(self, state, move, ref):
        state.men[move.start].remove(state.seat)
        state.men.setdefault(move.place, []).append(state.seat)
        ref.say(MARCH, "A man marches.")

    def scene(self, state, view):
        return ROAD.scene(self, state, view, state.men)


def men_in(match):
    pieces = match.game.scene(match.state, pw.View(0, match.names)).pieces
    return [piece for piece in pieces if piece.seat is not None]


def counts(pieces):
    return [shape.text for piece in pieces for shape in piece.art.shapes if hasattr(shape, "text")]


@pytest.mark.parametrize(
    ("men", "shown"),
    [([0] * 4, []), ([0] * 5, ["5"]), ([1] * 120, ["120"]), ([0] * 6 + [1] + [0] * 2, ["6", "2"])],
)
def test_men_that_would_be_tiny_lie_in_counted_piles(men, shown):
    drawn = men_in(pw.Match(Marching, position={"men": {"a1": men, "d1": [0]}}))
    assert counts(drawn) == shown
    assert [piece.seat for piece in drawn] == [*men, 0]
    assert min(piece.size for piece in drawn) >= 0.4


def test_one_man_slides_from_pile_to_pile():
    before = men_in(match := pw.Match(Marching))
    match.play("march a1 b1")
    halfway = Transition(before, men_in(match)).at(0.5)
    assert [piece.x for piece in halfway].count(0.5) == 1


@pytest.mark.parametrize(
    ("clicks", "played"), [((0, 1), "march a1 b1"), ((0, 3, 2), "march d1 c1")]
)
def test_a_second_click_moves_onto_ones_own_men_or_else_picks_them(clicks, played):
    table = pw.play(Marching, "human")
    for x in clicks:
        click(table, x, 0)
    assert [*map(str, table.match.history)] == [played]
    table.close()
