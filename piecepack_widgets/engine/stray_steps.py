"""Warnings about a house rule that seems to change a step, and would have no effect."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Iterator
from types import CodeType, FunctionType
from typing import Any

from .signatures import signature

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
    methods = {name: each for name, each in vars(kind).items() if isinstance(each, FunctionType)}
    modules = (sys.modules[base.__module__] for base in kind.__mro__[1:] if _game_package(base))
    steps = {n: s for module in modules for n, s in vars(module).items() if hasattr(s, "is_step")}
    for name, step in steps.items():
        if name not in methods or hasattr(methods[name], "changed_step"):
            continue
        is_called = any(name in _names_in(each.__code__) for each in methods.values())
        if not is_called and _arguments(methods[name]) == _arguments(step):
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
