"""Many pieces in one place."""

import math

import pytest

import piecepack_widgets as pw
from piecepack_widgets import kit
from piecepack_widgets.render import marks
from piecepack_widgets.render.motion import Transition
from tests.widgets.hands import buttons, click, press, words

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


@pytest.mark.parametrize(("rounds", "shown"), [(3, []), (8, ["8", "8"])])
def test_a_mixed_stack_keeps_its_order_until_that_cannot_be_seen(rounds, shown):
    drawn = men_in(pw.Match(Marching, position={"men": {"a1": [0, 1] * rounds}}))
    assert counts(drawn) == shown
    assert [piece.seat for piece in drawn] == [0, 1] * rounds


def test_the_top_of_a_tall_stack_is_still_drawn_last():
    drawn = men_in(pw.Match(Marching, position={"men": {"a1": [0, 1] * 8 + [0]}}))
    assert max(drawn, key=lambda piece: piece.x).seat == 0


def test_a_click_on_a_goal_asks_for_the_piece_first():
    table = pw.play(Marching, "human")
    click(table, 2, 0)
    assert "c1. First choose what goes there." in words(table)
    table.close()


def test_a_count_given_as_a_seat_is_explained():
    with pytest.raises(TypeError, match=r"no seat 7.*\[seat\] \* 7"):
        ROAD.scene(Marching(), pw.Match(Marching).state, pw.View(0, ("A", "B")), {"a1": 7})


def test_a_position_that_leaves_out_a_place_that_the_scene_needs_is_refused():
    class Full(Marching):
        def scene(self, state, view):
            return ROAD.scene(self, state, view, {at: state.men[at] for at in ("a1", "b1")})

    with pytest.raises(ValueError, match=r"look for 'b1'.*give every key"):
        pw.Match(Full, position={"men": {"a1": [0]}})


def test_men_do_not_hide_that_a_place_can_be_clicked():
    match = pw.Match(Marching, position={"men": {"b1": [0], "c1": [1]}})
    scene = match.game.scene(match.state, pw.View(0, match.names, acting=True))
    empty, picked, occupied = (m.art for m in marks.highlights(scene.spots[:3], scene.pieces))
    assert occupied not in (empty, picked)
    solid = [shape for shape in occupied.shapes if shape.colour == marks.GOLD]
    assert min(math.hypot(*point) for shape in solid for point in shape.points) > 0.34


def test_in_words_each_first_click_names_its_place():
    table = pw.play(Marching, "human")
    press(table, "Play in words")
    assert {f"Choose the piece on {at}" for at in ("a1", "b1", "d1")} <= {*buttons(table)}
    table.close()


def test_the_mark_of_a_changed_pile_leaves_its_count_clear():
    (top,) = (piece for piece in men_in(pw.Match(Marching)) if counts([piece]) == ["15"])
    assert marks.changed(top).y > top.y > top.y + top.art.shapes[-1].y
