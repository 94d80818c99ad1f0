"""Telling the log that a house rule has changed a step, though a step is given no referee.

A remark waits for the move's next event. So a number that the rules only look at in passing, as
when they ask whether the game is over, is not told.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple

from .chance import Referee
from .rules import Rule
from .state import State


class Remark(NamedTuple):
    rule: Rule
    template: str
    facts: dict[str, object]


class _Telling(NamedTuple):
    """A move that is being applied."""

    state: State | None
    ref: Referee | None
    waiting: list[Remark]
    told: list[Remark]


_TELLING: ContextVar[_Telling | None] = ContextVar("telling", default=None)


def remarking(apply: Callable[..., None], game: Any, /, *arguments: Any, **named: Any) -> None:
    """Call an `apply`, and gather the remarks that are made meanwhile."""
    given, outer = [*arguments, *named.values()], _TELLING.get()
    state = next((each for each in given if isinstance(each, State)), None)
    ref = next((each for each in given if isinstance(each, Referee)), None)
    telling = outer if outer and outer.ref is ref else _Telling(state, ref, [], [])
    with _telling(None if type(ref) is Referee else telling):  # a plain one forgets it all
        return apply(game, *arguments, **named)


@contextmanager
def _telling(telling: _Telling | None) -> Iterator[None]:
    token = _TELLING.set(telling)
    try:
        yield
    finally:
        _TELLING.reset(token)


def is_heard(arguments: list[Any]) -> bool:
    """Not if a scene or a bot is asking, nor if the rules ask about a copy of the state."""
    if (telling := _TELLING.get()) is None:
        return False
    return all(each is telling.state for each in arguments if isinstance(each, State))


def unheard(ask: Callable[..., Any], /, *arguments: Any, **named: Any) -> Any:
    with _telling(None):
        return ask(*arguments, **named)


def make(remark: Remark) -> None:
    """Each is told once in a move."""
    if (telling := _TELLING.get()) and remark not in (*telling.waiting, *telling.told):
        telling.waiting.append(remark)


def remarks_for(ref: Referee) -> list[Remark]:
    """A referee takes them as it hears an event."""
    if (telling := _TELLING.get()) is None or telling.ref is not ref:
        return []
    remarks = telling.waiting.copy()
    telling.told.extend(remarks)
    telling.waiting.clear()
    return remarks
