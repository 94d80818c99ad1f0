"""A glance at what a user's bot keeps for itself, to tell whether it changes from game to game."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from operator import length_hint
from random import Random
from typing import Any

from numpy.random import Generator

from ..bots.basic import Bot

_PACKAGE = __name__.partition(".")[0]
_GLANCED = 100  # items


def kept_by(bot: Bot) -> dict[str, object]:
    """Its attributes, and the variables that it names. A container gives its size and numbers."""
    owner: Any = bot.func if isinstance(bot, partial) else bot
    function = owner if hasattr(owner, "__code__") else type(owner).__call__
    owner = getattr(owner, "__self__", owner)
    if not hasattr(function, "__code__") or str(function.__module__).startswith(f"{_PACKAGE}."):
        return {}
    code, known = function.__code__, function.__globals__
    values = {name: known[name] for name in code.co_names if name in known}
    for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # a variable that is not set yet
            values[name] = cell.cell_contents
    values |= getattr(owner, "__dict__", {}) | (bot.keywords if isinstance(bot, partial) else {})
    return {name: _glance(value) for name, value in values.items()}


def _glance(value: object) -> object:
    if isinstance(value, int | float | str):
        return repr(value)
    if isinstance(value, Random):
        return hash(value.getstate()) if type(value) is Random else None
    if isinstance(value, Generator):
        return repr(value.bit_generator.state)
    if isinstance(value, Iterator):
        return length_hint(value)
    if not isinstance(value, list | dict | set | deque):
        return None
    first = islice(value.values() if isinstance(value, dict) else value, _GLANCED)
    return len(value), [repr(item) for item in first if isinstance(item, int | float)]
