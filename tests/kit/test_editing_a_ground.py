"""The editor's own controls, on a board that grows."""

import pytest

import piecepack_widgets as pw
from piecepack_widgets import kit
from tests.widgets.hands import press

LAY = pw.Rule("lay", "Lay a square beside the others.")


class Field(pw.State):
    ground: kit.Ground
    pawns: list
    scores: list


class Lay(pw.Move):
    place: tuple


class Roaming(pw.Game):
    players, rules = 2, (LAY,)

    def setup(self, ref):
        ground = kit.Ground([(0, 0), (1, 0)])
        return Field(ground=ground, pawns=[(0, 0), (1, 0)], scores=[0, 0])

    def candidates(self, state):
        return [*map(Lay, state.ground.edge())]

    def apply(self, state, move, ref):
        state.ground = state.ground.grown([move.place])
        kit.pass_turn(self, state)

    def scene(self, state, view):
        return state.ground.scene(self, state, view, state.pawns)


class Tiling(Roaming):
    def setup(self, ref):
        return kit.extended(super().setup(ref), tiles={(0, 0): "grass", (1, 0): "sand"})

    def scene(self, state, view):
        art = {at: [kit.card_face(state.tiles[at])] for at in state.ground}
        for seat, at in enumerate(state.pawns):
            art[at].append(seat)
        return state.ground.scene(self, state, view, art)


@pytest.fixture
def edit():
    """Opens an editor, and gives a function that uses a control and returns the new state."""
    opened = []

    def begin(game):
        opened.append(editor := pw.edit(game))

        def use(control, cell):
            found = editor._workshop.made.arrangement
            if isinstance(control, str):
                press(editor, control)
                [change] = [each.click for each in found.stamps if each.label == control]
            else:
                [change] = [h.drop for piece, h in found.handles if piece.seat == control][:1]
            editor._workshop.arrange(found.changed(change(cell)))
            return editor.match.state

        return use

    yield begin
    for editor in opened:
        editor.close()


def test_a_pawn_is_dragged_and_the_ground_grows_under_it(edit):
    state = edit(Roaming)(0, (0, -1))
    assert (state.pawns, state.scores) == ([(0, -1), (1, 0)], [0, 0])
    assert (type(state.ground), len(state.ground)) == (kit.Ground, 3)


def test_a_square_is_laid_and_lifted_unless_a_piece_is_on_it(edit):
    use = edit(Roaming)
    assert (2, 0) in use("Ground", (2, 0)).ground
    assert use("Ground", (2, 0)).ground == {(0, 0), (1, 0)}
    with pytest.raises(ValueError, match="First clear"):
        use("Ground", (1, 0))


def test_the_ground_follows_a_dict_of_its_tiles(edit):
    use = edit(Tiling)
    state = use("Tiles: sand", (0, 1))
    assert (state.tiles[0, 1], state.ground) == ("sand", {*state.tiles})
    assert use("Tiles: sand", (0, 1)).ground == {(0, 0), (1, 0)}
    with pytest.raises(ValueError, match="Nothing is laid there"):
        use(0, (0, 1))
    with pytest.raises(ValueError, match="First clear"):
        use("Tiles: sand", (1, 0))


def test_a_pawn_stays_on_a_ground_that_is_not_in_the_state(edit):
    class Fixed(Roaming):
        def scene(self, state, view):
            return kit.Ground([(0, 0), (1, 0), (2, 0)]).scene(self, state, view, state.pawns)

    use = edit(Fixed)
    assert use(1, (2, 0)).pawns == [(0, 0), (2, 0)]
    with pytest.raises(ValueError, match="Nothing is laid there"):
        use(1, (3, 0))


def test_a_pawn_far_off_the_ground_is_in_view():
    match = pw.Match(Roaming, position={"pawns": [(7, 7), (0, 0)]})
    *_, right, bottom = match.game.scene(match.state, pw.View(0, match.names)).bounds
    assert min(right, bottom) >= 7.5
