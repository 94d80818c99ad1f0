"""Putting the engine's own code round a method of a game's class."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import Any


def wrap(kind: type, name: str, around: Callable[..., Any]) -> None:
    """`around` gets the method, the game and the method's arguments."""
    method = getattr(kind, name)
    if getattr(method, "around", None) is around:
        return
    is_own = name in vars(kind)

    def inherited(game: Any, /, *arguments: Any, **named: Any) -> Any:
        # Another house rule may come between this class and its parent.
        if isinstance(game, kind):
            return getattr(super(kind, game), name)(*arguments, **named)
        return method(game, *arguments, **named)

    @wraps(method)
    def wrapper(game: Any, /, *arguments: Any, **named: Any) -> Any:
        return around(method if is_own else inherited, game, *arguments, **named)

    vars(wrapper).update(around=around, is_inherited=not is_own)
    setattr(kind, name, wrapper)


def writes(kind: type, name: str) -> bool:
    """Whether the class itself has a method of that name, and not just a wrapper."""
    return name in vars(kind) and not getattr(vars(kind)[name], "is_inherited", False)
