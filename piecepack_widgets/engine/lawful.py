"""Keeping a bot to legal moves."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import wraps
from math import floor
from random import Random
from types import MethodType
from typing import Any, TypeVar, cast

from .game import AnyGame
from .snapshot import snapshot
from .state import Move

C = TypeVar("C", bound=Callable[..., Any])


class DeadEnd(RuntimeError):
    """A position that has neither an outcome nor a legal move."""


def narrowing(candidates: C) -> C:
    """Mark a `candidates` method that takes a move as a last, optional argument.

    Given one, it may leave out the candidates that are unlike it, which makes checking it quicker.
    """
    vars(candidates)["narrows"] = candidates
    return candidates


def narrows(game: AnyGame) -> bool:
    """The mark names its own function, because `functools.wraps` copies it to a wrapper."""
    method = type(game).candidates
    return getattr(method, "narrows", None) is method


def checker(game: AnyGame) -> Callable[[Any, Move], bool]:
    """Whether a move is legal. `why_not` meets only candidates, as it may fail on anything else."""
    candidates: Callable[..., Iterable[Move]] = game.candidates
    why_not, is_narrowing = game.why_not, narrows(game)

    def is_legal(state: Any, move: Move) -> bool:
        listed = candidates(state, move) if is_narrowing else tuple(candidates(state))
        # Comparing moves is slow, and most games hand out the same objects each time.
        for candidate in listed:
            if candidate is move:
                return why_not(state, move) is None
        listed = tuple(candidates(state)) if is_narrowing else listed
        is_candidate = move in listed or _has_twin(move, listed)
        return is_candidate and why_not(state, move) is None

    return is_legal


def _has_twin(move: object, listed: Iterable[object]) -> bool:
    """A move that is a plain object has no `==`, and is known by what it holds."""
    return type(move).__eq__ is object.__eq__ and snapshot(move) in map(snapshot, listed)


def any_legal_move(game: AnyGame, state: Any, rng: Random) -> Move:
    """Each is as likely. Trying candidates at random spares judging them all."""
    candidates = [*game.candidates(state)]
    while candidates:
        at = floor(rng.random() * left) if (left := len(candidates)) > 1 else 0
        if game.why_not(state, move := candidates[at]) is None:
            return move
        candidates[at] = candidates[-1]
        candidates.pop()
    raise DeadEnd(f"{game.title} has not ended, but seat {state.seat} has no legal move.")


def lawful(greedy: C) -> C:
    """Mark a `greedy` method, so that it plays any legal move when its own choice is forbidden."""

    @wraps(greedy)
    def checked(game: AnyGame, state: Any, rng: Random) -> Move:
        move: Move = greedy(game, state, rng)
        return move if checker(game)(state, move) else any_legal_move(game, state, rng)

    vars(checked)["checks"] = checked
    return cast(C, checked)


def wish_of(game: AnyGame) -> Callable[[Any, Random], Move]:
    """What the greedy bot has in mind, for a caller that checks the move itself."""
    method: Any = type(game).greedy
    is_checked = getattr(method, "checks", False) is method and callable(method)
    return MethodType(method.__wrapped__, game) if is_checked else game.greedy
