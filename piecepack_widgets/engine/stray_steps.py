"""Warnings about a house rule that seems to change a step, and would have no effect."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Iterator
from inspect import signature
from types import CodeType, FunctionType
from typing import Any

_GAMES = [__name__.partition(".")[0], "games"]


def warn_of_stray_steps(kind: type) -> None:
    for text in (*_foreign(kind), *_unmarked(kind)):
        warnings.warn(text, stacklevel=3)


def _foreign(kind: type) -> Iterator[str]:
    """The four games' steps have like names."""
    inherited = {_game_package(base) for base in kind.__mro__} - {None}
    for name, member in vars(kind).items():
        step = getattr(member, "changed_step", None) if isinstance(member, FunctionType) else None
        if step and inherited and (owner := _game_package(step)) not in {None, *inherited}:
            yield (
                f"{kind.__name__}.{name} changes {owner}.{step.__name__}, which is a step of "
                "another game, so it has no effect."
            )


def _unmarked(kind: type) -> Iterator[str]:
    """A method with a step's name and its arguments that is neither marked nor called."""
    methods = (each for each in vars(kind).values() if isinstance(each, FunctionType))
    called = {name for method in methods for name in _names_in(method.__code__)}
    modules = (sys.modules[base.__module__] for base in kind.__mro__[1:] if _game_package(base))
    for name, step in {n: each for module in modules for n, each in vars(module).items()}.items():
        member = None if name in called else vars(kind).get(name)
        is_plain = isinstance(member, FunctionType) and not hasattr(member, "changed_step")
        if is_plain and hasattr(step, "is_step") and _arguments(member) == _arguments(step):
            yield (
                f"{kind.__name__}.{name} does not change the step of that name. To do so, mark it "
                f"with @kit.changes({_game_package(step)}.{name}), and take `usual` after `self`."
            )


def _names_in(code: CodeType) -> set[str]:
    inner = (_names_in(each) for each in code.co_consts if isinstance(each, CodeType))
    return set(code.co_names).union(*inner)


def _arguments(function: Any) -> list[str]:
    return [name for name in signature(function).parameters if name != "usual"][1:]


def _game_package(thing: Any) -> str | None:
    parts = thing.__module__.split(".")
    return parts[2] if parts[:2] == _GAMES and parts[2:] else None
