"""Putting the engine's own code round a method of a game's class."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, wraps
from types import MethodType
from typing import Any

from .clashes import serves

_Around = Callable[..., Any]  # it gets the method, the game and the method's arguments


def wrap(kind: type, meant: Callable[..., Any], around: _Around) -> None:
    """Wrap the class's version of one of `Game`'s methods."""
    if not is_wrapped(method := getattr(kind, name := meant.__name__)):
        is_own = name in vars(kind)
        setattr(kind, name, _wrapped(method, around) if is_own else _Heir(meant, around))


def is_wrapped(method: object) -> bool:
    """The mark names its own function, because `functools.wraps` copies it to a decorator."""
    return getattr(method, "engine_wrapper", None) is method


def writes(kind: type, name: str) -> bool:
    """Whether the class itself has a method of that name, and does not just wrap its parent's."""
    return name in vars(kind) and not isinstance(vars(kind)[name], _Heir)


@lru_cache(maxsize=256)
def _wrapped(method: Callable[..., Any], around: _Around) -> Callable[..., Any]:
    @wraps(method)
    def wrapper(game: Any, /, *arguments: Any, **named: Any) -> Any:
        return around(method, game, *arguments, **named)

    vars(wrapper)["engine_wrapper"] = wrapper
    return wrapper


class _Heir:
    """Wraps whichever class's method comes next, as that may be another house rule's."""

    def __init__(self, meant: Callable[..., Any], around: _Around) -> None:
        self._meant, self._around = meant, around

    def __get__(self, game: Any, owner: type) -> Any:
        wrapper = _wrapped(self._next_in(owner), self._around)
        return wrapper if game is None else MethodType(wrapper, game)

    @lru_cache(maxsize=256)  # noqa: B019 (it lives as long as its class does anyway)
    def _next_in(self, owner: type) -> Any:
        name = self._meant.__name__
        line = [vars(each)[name] for each in owner.__mro__ if name in vars(each)]
        later = line[line.index(self) + 1 :]
        return next(m for m in later if callable(m) and serves(m, self._meant, name))
