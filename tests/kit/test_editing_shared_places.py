"""The editor, where several fields have pieces in one place, or men are off the board."""

import pytest

import piecepack_widgets as pw
from piecepack_widgets import kit
from tests.widgets.hands import buttons, press, words

ROAD, CUBE = kit.Grid(5, 1), pw.shapes.rect(0, 0, 0.6, 0.6, "#2a62c9")
WAIT = pw.Rule("wait", "Wait.")


class Town(pw.State):
    pawns: list
    cubes: dict
    police: list
    hands: list
    last: str = "a1"


class Wait(pw.Move):
    pass


class Plague(pw.Game):
    players, rules = 2, (WAIT,)

    def setup(self, ref):
        return Town(
            pawns=[["a1", "yard"], ["yard", "yard"]],
            cubes={"a1": ["blue"], ref.pick(["c1", "d1"]): ["blue", "red"]},
            police=["b1", "b1"],
            hands=[["ace"], ["king"]],
        )

    def candidates(self, state):
        return [Wait()]

    def apply(self, state, move, ref):
        kit.pass_turn(self, state)

    def scene(self, state, view):
        at = {place: [CUBE] * len(state.cubes.get(place, ())) for place in ROAD.beside}
        for seat, places in enumerate(state.pawns):
            for place in filter(at.__contains__, places):
                at[place].append(seat)
        for place in state.police:
            at[place].append(kit.card_back())
        return ROAD.scene(self, state, view, at)


@pytest.fixture
def editor():
    yield (opened := pw.edit(Plague))
    opened.close()


def clicks(editor, *xs):
    for x in xs:
        editor._position._heard(None, {"event": "click", "x": x, "y": 0}, [])
    return editor.match.state


def test_a_pawn_and_a_cube_in_one_place_each_move_their_own_field(editor):
    state = clicks(editor, 0.25, 4)
    assert (state.pawns[0], state.cubes["a1"], state.last) == (["e1", "yard"], ["blue"], "a1")
    state = clicks(editor, 0, 4)
    assert (state.pawns[0], state.cubes["e1"], state.last) == (["e1", "yard"], ["blue"], "a1")


def test_each_of_two_like_men_in_one_place_can_be_dragged(editor):
    held = [piece.x for piece, _ in editor._position._shown.handles if round(piece.x) == 1]
    assert sorted(held) == [0.75, 1.25]
    assert sorted(clicks(editor, 0.75, 4).police) == ["b1", "e1"]


def test_a_piece_that_is_put_back_leaves_its_stack_in_order(editor):
    cubes = pw.Match(Plague, 0).state.cubes
    x = ROAD.centre(max(cubes))[0]
    clicks(editor, x - 0.25)
    assert editor._position._held
    clicks(editor, x)
    assert "Until you change something" in words(editor)


def test_men_come_on_and_off_the_board_but_cards_do_not(editor):
    assert not any(label.startswith("Hands") for label in buttons(editor))
    press(editor, "Pawns: Player 2 on")
    assert clicks(editor, 4, 3, 2).pawns[1] == ["e1", "d1"]
    assert "None is waiting." in words(editor)
    press(editor, "Pawns: Player 2 off")
    assert clicks(editor, 4).pawns[1] == ["yard", "d1"]


@pytest.mark.parametrize("position", [None, {"last": "b1"}])
@pytest.mark.parametrize("seed", range(4))
def test_a_match_with_no_moves_keeps_its_deal(seed, position):
    match = pw.Match(Plague, seed, position=position)
    editor = pw.edit(match)
    assert editor._position._shown.state == match.state
    editor.close()
