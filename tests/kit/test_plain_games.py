"""What a table makes of a game that leaves most things to the kit."""

import pytest

import piecepack_widgets as pw
from piecepack_widgets import kit
from tests.widgets.hands import press, visible, words

ACE, TWO = kit.piecepack.Tile("suns", 1), kit.piecepack.Tile("arms", 2)


class Holding(pw.State):
    hands: list
    laid: dict
    ground: kit.Ground
    trump: object = None
    is_open: bool = True


class Lay(pw.Move):
    tile: tuple


class Laying(pw.Game):
    def setup(self, ref):
        return Holding(hands=[[ACE, TWO], []], laid={(0, 0): ACE}, ground=kit.Ground([(0, 0)]))

    def candidates(self, state):
        return map(Lay, state.hands[0])

    def apply(self, state, move, ref):
        state.hands[0].remove(move.tile)

    def scene(self, state, view):
        hand = [pw.Card(str(t), attempts=[pw.Action([], str(t), select=t)]) for t in state.hands[0]]
        return pw.Scene(hand=hand, bounds=(0, 0, 3, 2))


def test_the_usual_description_is_in_words():
    assert pw.Match(Laying).describe(0).splitlines()[-5:] == [
        "Hands: (ace of suns, 2 of arms), (none)",
        "Laid: (0, 0): ace of suns",
        "Ground: (0, 0)",
        "Trump: none",
        "Is open: yes",
    ]


def test_an_empty_table_with_bounds_is_still_a_board(play):
    table = play(Laying)
    assert table._field.board.widget in visible(table)
    assert "Trump" not in words(table)


def test_the_card_that_was_picked_up_is_marked(play):
    table = play(Laying)
    assert not any("pw-picked" in each._dom_classes for each in visible(table))
    press(table, "2 of arms")
    assert words(table, "pw-picked").startswith("2 of arms")


@pytest.mark.parametrize(
    ("pieces", "error", "cause"),
    [
        ({"z9": 0}, ValueError, r"no place 'z9'.\n.* such as 'a1'"),
        ({(0, 0): 0}, ValueError, r"no place \(0, 0\)"),
        ({"a1": ACE}, TypeError, r"art or a seat's number, not Tile\("),
    ],
)
def test_a_piece_that_cannot_be_drawn_is_named(pieces, error, cause):
    with pytest.raises(error, match=cause):
        kit.Grid(2, 2).scene(Laying(), None, pw.View(0, ("Ann",)), pieces)


def test_a_ground_grows_by_a_list_of_squares():
    with pytest.raises(TypeError, match="a list of squares"):
        kit.Ground([(0, 0)]).grown((1, 0))
