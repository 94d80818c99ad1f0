"""Whether a game's rules read the order of a dict.

Most do not, and then positions that differ only in that order can count as one. Tic-tac-toe with
its marks in a dict has a hundred times fewer positions that way.
"""

from __future__ import annotations

from functools import lru_cache
from random import Random
from typing import Any

from ..engine.chance import Referee
from ..engine.game import AnyGame
from ..engine.state import Move, State
from .keys import key_of


def holds_a_dict(value: Any) -> bool:
    return isinstance(value, dict) or (isinstance(value, list) and any(map(holds_a_dict, value)))


@lru_cache(maxsize=32)
def reads_order(game: AnyGame, moves: int) -> bool:
    """Play that many at random, each with the dicts as they are and with them back to front."""
    rng, state = Random(0), game.setup(Referee(0))
    for seed in range(moves):
        if not (legal := game.moves(state)):
            state = game.setup(Referee(seed))
            continue
        move, twin = rng.choice(legal), state.copy()
        vars(twin).update({name: _reversed(value) for name, value in vars(twin).items()})
        game.apply(state, move, Referee(seed))
        if not _plays_alike(game, twin, legal, move, Referee(seed), state):
            return True
    return False


def _plays_alike(
    game: AnyGame, twin: State, legal: list[Move], move: Move, ref: Referee, expected: State
) -> bool:
    try:
        if set(game.moves(twin)) != set(legal):
            return False
        game.apply(twin, move, ref)
    except Exception:  # rules that rely on the order may fail in any way without it
        return False
    return key_of(twin) == key_of(expected)


def _reversed(value: Any) -> Any:
    """It changes the value, which is a copy."""
    if isinstance(value, dict):
        for name in reversed(list(value)):
            value[name] = _reversed(value.pop(name))
    elif isinstance(value, list):
        value[:] = map(_reversed, value)
    return value
