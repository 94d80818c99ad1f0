"""The random bot, and the way to a game's own greedy one."""

from collections.abc import Callable
from random import Random
from typing import Any

from ..engine.game import AnyGame
from ..engine.state import Move

Bot = Callable[[AnyGame, Any, Random], Move]


def random_bot(game: AnyGame, state: Any, rng: Random) -> Move:
    """Any legal move, each as likely. Trying candidates at random spares judging them all."""
    candidates = list(game.candidates(state))
    while candidates:
        at = int(rng.random() * len(candidates)) if len(candidates) > 1 else 0
        move = candidates[at]
        if game.why_not(state, move) is None:
            return move
        candidates[at] = candidates[-1]
        candidates.pop()
    raise RuntimeError(f"{game.title} has not ended, but seat {state.seat} has no legal move.")


def greedy_bot(game: AnyGame, state: Any, rng: Random) -> Move:
    return game.greedy(state, rng)
