"""Keeping a bot to legal moves."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from random import Random
from types import MethodType
from typing import Any, TypeVar, cast
from weakref import WeakKeyDictionary

from .game import AnyGame
from .state import Move

Chooser = Callable[[Any, Any, Random], Move]
C = TypeVar("C", bound=Chooser)

_unchecked: WeakKeyDictionary[Chooser, Chooser] = WeakKeyDictionary()


def is_legal(game: AnyGame, state: Any, move: Move) -> bool:
    """`why_not` is asked only about a candidate, since it may fail on anything else."""
    candidates = tuple(game.candidates(state))
    # Comparing moves is slow, and most games hand out the same objects each time.
    is_candidate = id(move) in map(id, candidates) or move in candidates
    return is_candidate and game.why_not(state, move) is None


def any_legal_move(game: AnyGame, state: Any, rng: Random) -> Move:
    """Each is as likely. Trying candidates at random spares judging them all."""
    candidates = [*game.candidates(state)]
    while candidates:
        at = int(rng.random() * len(candidates)) if len(candidates) > 1 else 0
        move = candidates[at]
        if game.why_not(state, move) is None:
            return move
        candidates[at] = candidates[-1]
        candidates.pop()
    raise RuntimeError(f"{game.title} has not ended, but seat {state.seat} has no legal move.")


def lawful(greedy: C) -> C:
    """Mark a `greedy` method, so that it plays any legal move when its own choice is forbidden."""

    @wraps(greedy)
    def checked(game: AnyGame, state: Any, rng: Random) -> Move:
        move = greedy(game, state, rng)
        return move if is_legal(game, state, move) else any_legal_move(game, state, rng)

    _unchecked[checked] = greedy
    return cast(C, checked)


def wish_of(game: AnyGame) -> Callable[[Any, Random], Move]:
    """What the greedy bot has in mind, for a caller that checks the move itself."""
    method: Any = getattr(game.greedy, "__func__", None)
    return MethodType(_unchecked[method], game) if method in _unchecked else game.greedy
