"""Telling the log that a house rule has changed a step, though a step is given no referee."""

from __future__ import annotations

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

from .chance import Referee
from .rules import Rule

# While a move is being applied: its referee, and what that has been told so far.
_LISTENING: ContextVar[tuple[Referee, set[str]] | None] = ContextVar("listening", default=None)


def remarking(
    apply: Callable[..., None],
    game: Any,
    state: Any,
    move: Any,
    ref: Referee,
    *own: Any,
    **named: Any,
) -> None:
    """Call an `apply`, and let its referee hear the remarks that are made meanwhile."""
    outer = _LISTENING.get()
    token = _LISTENING.set(outer if outer and outer[0] is ref else (ref, set()))
    try:
        return apply(game, state, move, ref, *own, **named)
    finally:
        _LISTENING.reset(token)


def remark(rule: Rule, template: str, **facts: object) -> None:
    """It is heard once in a move, and not at all if a scene or a bot is asking."""
    if listening := _LISTENING.get():
        ref, told = listening
        if (said := repr((rule.id, facts))) not in told:
            told.add(said)
            ref.remark(rule, template, facts)
