"""Trying out the moves of a click, so that a scene's routes suit a house rule."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, NoReturn, TypeVar

from ..engine.about import is_built_in
from ..engine.chance import Referee
from ..engine.state import Move, State

P = TypeVar("P")
_RULES = ("candidates", "why_not", "apply")


class _NoChance(Referee):
    def roll(self, *_: Any, **__: Any) -> NoReturn:
        raise LookupError("A click stops where chance falls.")

    pick = roll


def foresight(game: Any, state: State) -> Callable[..., bool]:
    """A function of some moves in a row: whether the last would be refused after the others.

    They are played on copies. It is false where that cannot be known, as after a roll, and
    always under the unchanged rules of one of the four games.
    """
    owners = (next(k for k in type(game).__mro__ if name in vars(k)) for name in _RULES)
    if all(map(is_built_in, owners)):  # our routes suit our own rules without trying
        return lambda *moves: False
    ref = _NoChance(0)

    @cache
    def after(moves: tuple[Move, ...]) -> State | None:
        if not moves:
            return state
        if (before := after(moves[:-1])) is None:
            return None
        try:
            game.apply(then := before.copy(), moves[-1], ref)
        except Exception:  # a fault in the rules is met when the move is really played
            return None
        return None if then.outcome or then.seat != state.seat else then

    def is_refused(*moves: Move) -> bool:
        if (then := after(moves[:-1])) is None:
            return False
        try:
            return moves[-1] not in game.candidates(then) or bool(game.why_not(then, moves[-1]))
        except Exception:
            return False

    return is_refused


def ways(
    start: P,
    steps: Callable[[P], Iterable[P]],
    within: float,
    is_shut: Callable[[tuple[P, ...]], object],
) -> dict[P, tuple[P, ...]]:
    """A shortest way to each place, from `start` on, that `is_shut` lets through at every step."""
    found: dict[P, tuple[P, ...]] = {start: (start,)}
    for way in (waiting := [found[start]]):
        for there in steps(way[-1]) if len(way) <= within else ():
            if there not in found and not is_shut(longer := (*way, there)):
                found[there] = longer
                waiting.append(longer)
    return found
