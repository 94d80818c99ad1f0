from random import Random

import pytest

import piecepack_widgets as pw
from piecepack_widgets.bots.basic import random_bot
from piecepack_widgets.engine.lawful import wish_of


def drawn_game(seed):
    rng = Random(seed)
    players = 3 + seed % 4
    if seed < 4:
        return pw.SwagCon(players=players)
    kinds = list(pw.SwagCon.swag)
    return pw.SwagCon(
        players=players,
        pawn_dice=[rng.randint(2, 12) for _ in range(rng.randint(1, 3))],
        crowd_dice=[rng.randint(2, 12) for _ in range(rng.randint(1, 3))],
        crowd_chits=rng.randint(0, 4),
        chits={kind: rng.randint(0, players) for kind in rng.sample(kinds, 8)},
        used_swag_scores=rng.random() < 0.5,
        finish_round=rng.random() < 0.5,
        switched_off=rng.sample(kinds, rng.randint(0, 3)),
    )


class Watcher(pw.Referee):
    """Checks that every event cites a rule in force, and that its position can be shown."""

    game = state = None

    def say(self, rule, template, /, gist="", **facts):
        if self.state:
            assert rule.id in self.in_force
            if rule.id not in ("steps", "crowds", "crowd-step", "roll", "stopping"):
                view = pw.View(self.state.seat, self.game.seat_names[: self.game.players])
                assert self.game.scene(self.state, view).pieces
                assert self.game.describe(self.state, view)


@pytest.mark.parametrize("seed", range(16))
def test_what_holds_throughout_a_game(seed):
    game, ref, rng = drawn_game(seed), Watcher(seed), Random(seed)
    state = game.setup(ref)
    ref.game, ref.state, ref.in_force = game, state, {rule.id for rule in game.rules_in_force}
    while not state.outcome and state.round <= 25:
        before = state.copy()
        moves = game.moves(state)
        assert len(set(map(str, moves))) == len(moves) > 0
        is_forced = len(moves) == 1 and not state.inside
        assert not is_forced or str(moves[0]) == "roll"
        chosen = wish_of(game)(state, rng)
        assert chosen in moves
        assert state == before
        game.apply(state, chosen if rng.random() < 0.8 else random_bot(game, state, rng), ref)
        assert not list(game.faults(state))
        assert all(0 <= game.progress(state, seat) <= 1 for seat in range(game.players))
        for kind, chits in game.opening_stock.items():
            found = state.stock[kind] + sum(kind in hand for hand in state.hands)
            assert found == chits or (kind, found) == ("balloon", 0)
    assert game.measure(state)["swag_left"] == sum(state.stock.values())
