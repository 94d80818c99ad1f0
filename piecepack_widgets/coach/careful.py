"""The bot that plays on in a game with no greedy bot of its own."""

from __future__ import annotations

from itertools import chain
from random import Random
from typing import Any

from ..engine.chance import ChanceIsNeeded, NoChance
from ..engine.game import AnyGame
from ..engine.state import Move

_WIDEST = 30  # legal moves; among more, looking ahead would leave time for too few playouts


class Careful:
    """It plays at random, but takes a sure win and does not hand one to a rival.

    Wholly random playouts seldom punish an open threat, and so blame the move that blocks it.
    `tried` counts the moves that it has looked at.
    """

    __name__ = "careful"

    def __init__(self) -> None:
        self._ref, self.tried = NoChance(0), 0

    def __call__(self, game: AnyGame, state: Any, rng: Random) -> Move:
        legal = [*game.moves(state)]
        rng.shuffle(legal)
        if not 1 < len(legal) <= _WIDEST:
            return legal[0]
        ends = [(move, self._after(game, state, move)) for move in legal]
        wins = (move for move, after in ends if _is_won_by(after, state.seat))
        safe = (move for move, after in ends if not self._is_lost(game, after, state.seat))
        return next(chain(wins, safe, legal))

    def _after(self, game: AnyGame, state: Any, move: Move) -> Any:
        """None if the move needs a roll or a draw."""
        self.tried += 1
        try:
            game.apply(after := state.copy(), move, self._ref)
        except ChanceIsNeeded:
            return None
        return after

    def _is_lost(self, game: AnyGame, state: Any, seat: int) -> bool:
        if state is None:
            return False
        if state.outcome:
            return state.outcome.result != "no_winner" and not _is_won_by(state, seat)
        replies = game.moves(state)[:_WIDEST] if state.seat != seat else ()
        ends = (self._after(game, state, move) for move in replies)
        return any(_is_won_by(end, state.seat) and not _is_won_by(end, seat) for end in ends)


def _is_won_by(state: Any, seat: int) -> bool:
    return bool(state and state.outcome and seat in state.outcome.winners)
