"""The random bot, and the way to a game's own greedy one."""

from collections.abc import Callable
from random import Random
from typing import Any

from ..engine.clashes import ours
from ..engine.game import AnyGame
from ..engine.lawful import any_legal_move, checker, wish_of
from ..engine.state import Move

Bot = Callable[[AnyGame, Any, Random], Move]

random_bot = any_legal_move


def greedy_bot(game: AnyGame, state: Any, rng: Random) -> Move:
    """A house rule may forbid what the game's bot has in mind."""
    try:
        move = wish_of(game)(state, rng)
    except IndexError:
        random_bot(game, state, rng)  # which raises if the real fault is that no move is left
        raise
    return move if checker(game)(state, move) else random_bot(game, state, rng)


def usual_bot(game: AnyGame) -> Bot:
    """The bot that plays imagined games."""
    return greedy_bot if ours(game).supplies("greedy") else random_bot
