"""Moves that choose where a secret lies, such as the placing of a ship."""

import pytest

import piecepack_widgets as pw
from piecepack_widgets import kit
from tests.kit.test_chosen_secrets import PLAY, Pick, fault_of


class Waters(pw.State):
    sea: list[str]


class Ships(pw.Game):
    """The first seat hides a ship of two squares, and the second fires once."""

    players, rules = 2, (PLAY,)
    secrets = kit.Hidden(sea=lambda game, state, viewer, key, item: viewer == 0)

    def setup(self, ref):
        return Waters(sea=["water"] * 6)

    def candidates(self, state):
        return [*map(Pick, range(5))]

    def apply(self, state, move, ref):
        if state.seat:
            state.outcome = pw.Outcome("win", (int(state.sea[move.value] == "ship"),), PLAY)
        else:
            self.hide(state, move.value, ref)
            kit.pass_turn(self, state)

    def hide(self, state, at, ref):
        state.sea[at : at + 2] = ["ship"] * 2
        ref.say(PLAY, "A ship is hidden.")


class LoudShips(Ships):
    def hide(self, state, at, ref):
        super().hide(state, at, ref)
        ref.say(PLAY, "It is at {at}.", at=at)


class Cups(Ships):
    def setup(self, ref):
        return Waters(sea=kit.deal(["ship", *["water"] * 5], ref, 6))

    def hide(self, state, at, ref):
        state.sea[at], state.sea[at + 1] = state.sea[at + 1], state.sea[at]
        ref.say(PLAY, "Cup {at} changes places with the next.", at=at)


class Mines(Ships):
    secrets = kit.Hidden(sea="nobody", among=["water", "ship"])

    def hide(self, state, at, ref):
        state.sea[at] = ref.pick(["water", "ship"])
        ref.say(PLAY, "A tile is drawn, and laid face down at {at}.", at=at)


class Sweeping(Mines):
    def hide(self, state, at, ref):
        state.sea[at] = "ship"
        ref.say(PLAY, "A ship is put at {at}, and turned over.", at=at)


def test_the_check_catches_a_log_that_tells_where_a_ship_is():
    fault_of(LoudShips, "which item a move has hidden, or where")


@pytest.mark.parametrize("game", [Ships, Cups, Mines, Sweeping])
def test_a_place_may_be_told_if_that_gives_away_nothing_that_one_seat_sees(game):
    assert "secrets" in pw.check_game(game, moves=200).covered


class WholeShips(Ships):
    def faults(self, state):
        return ["The ship is in pieces."] * ("".join(state.sea).count("rship") > 1)


def test_a_secret_with_a_shape_needs_a_redeal_and_is_told_so():
    class Redealt(WholeShips):
        def redeal(self, state, seat, ref):
            if seat != 0 and "ship" in state.sea:
                at = ref.pick(range(5))
                state.sea = ["ship" if 0 <= n - at < 2 else "water" for n in range(6)]

    with pytest.raises(AssertionError, match="also write a redeal method"):
        pw.check_game(WholeShips, moves=60)
    assert "secrets" in pw.check_game(Redealt, moves=60).covered
    match = pw.Match(Redealt)
    match.play("pick 0")
    assert "ship" not in match.describe(1)
