"""A house rule that forbids one square. A click beyond it must lead round it."""

import pytest

import piecepack_widgets as pw
from piecepack_widgets import swagcon, zombiepack

SHUT = pw.Rule("barricade", "One square is shut.")


class Barricade(pw.ZombiePack):
    rules = (*pw.ZombiePack.rules, SHUT)

    def why_not(self, state, move):
        if isinstance(move, zombiepack.Step) and state.phase == "walk":
            x, y = state.pawn
            if (x + move.dx, y + move.dy) == (1, 0):
                return SHUT.refuse("It is shut.")
        return super().why_not(state, move)


class Rope(pw.SwagCon):
    rules = (*pw.SwagCon.rules, SHUT)

    def why_not(self, state, move):
        is_step = isinstance(move, swagcon.Walk | swagcon.Shift)
        if is_step and "c4" in str(move).split():
            return SHUT.refuse("It is shut.")
        return super().why_not(state, move)


def routes(match):
    scene = match.game.scene(match.state, pw.View(match.seat, match.names, True))
    return [", ".join(map(str, action.moves)) for action in scene.actions()]


@pytest.mark.parametrize("game", [Barricade, Rope])
def test_no_click_leads_through_it(game):
    assert pw.check_game(game, moves=60)


def test_a_walk_goes_round_the_barricade():
    match = pw.Match(Barricade, 1)
    match.play("start northwest")
    match.play("roll", rolls=[3])
    assert "south, east, east" in routes(match)
    assert "south, east" in routes(match)


def test_a_pawn_and_a_crowd_go_round_the_rope():
    match = pw.Match(Rope, 1)
    match.play("roll", rolls=[4, 4, 6])
    assert any(each.startswith("pawn c5, pawn d5, pawn d4, pawn d3") for each in routes(match))
    match.play("stop pawn")
    assert any("crowd d3 d4" in each and "c4" not in each for each in routes(match))


def test_a_pawn_that_is_not_placed_yet_says_so():
    with pytest.raises(AssertionError, match="no pawn in the town"):
        assert pw.Match(pw.ZombiePack).state.pawn
