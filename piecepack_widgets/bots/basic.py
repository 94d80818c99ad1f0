"""The random bot, and the way to a game's own greedy one."""

from collections.abc import Callable
from random import Random
from typing import Any

from ..engine.clashes import ours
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


def usual_bot(game: AnyGame) -> Bot:
    """The bot that plays imagined games: the greedy one if there is one, and never illegally."""
    return _lawful_greedy_bot if ours(game).supplies("greedy") else random_bot


def _lawful_greedy_bot(game: AnyGame, state: Any, rng: Random) -> Move:
    """A house rule may forbid what the greedy bot has in mind."""
    move = game.greedy(state, rng)
    if game.why_not(state, move) is None and move in game.candidates(state):
        return move
    return random_bot(game, state, rng)
