"""Values as plain data, to tell whether they have changed."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cached_property
from random import Random, SystemRandom
from types import ModuleType
from typing import Any

from .state import State, is_immutable

_ATOMS = {type(None), bool, int, str, bytes, range, frozenset}


class Met:
    """The objects met so far inside one, since they may refer to each other."""

    def __init__(self) -> None:
        self._found: dict[int, tuple[int, object]] = {}  # holding each keeps its id its own

    def again(self, value: object) -> tuple[type, int] | None:
        """What stands for an object that was met before. A new one is noted."""
        if known := self._found.get(id(value)):
            return Met, known[0]
        self._found[id(value)] = len(self._found), value
        return None


def snapshot(value: Any, met: Met | None = None) -> Any:
    """Equal for equal contents, even in classes with no `==`, and sharing nothing changeable.

    A dataclass field with `compare=False` is left out, so a state may keep a cache in one.
    """
    if type(value) in _ATOMS or isinstance(value, Enum | type | ModuleType):
        return value
    if type(value) is float:
        return value if value == value else "not a number"  # which is not equal to itself
    if isinstance(value, list | tuple):
        return [item if type(item) in _ATOMS else snapshot(item, met) for item in value]
    if isinstance(value, defaultdict) and value.default_factory:
        unread = snapshot(value.default_factory())  # merely reading a key adds this
        return {key: item for key, item in snapshot(dict(value), met).items() if item != unread}
    if isinstance(value, dict):
        return {key: snapshot(item, met) for key, item in value.items()}
    if isinstance(value, set | frozenset):
        return frozenset(value)
    if isinstance(value, Random):
        return SystemRandom if isinstance(value, SystemRandom) else value.getstate()
    if hasattr(value, "tolist"):
        return snapshot(value.tolist(), met)
    if not (is_immutable(value) or (met is None and isinstance(value, State))):
        met = met or Met()
        if earlier := met.again(value):
            return earlier
    return _of_object(value, met)


def _of_object(value: Any, met: Met | None) -> Any:
    if is_dataclass(value):
        parts = attributes_of(value)
        for each in fields(value):
            parts[each.name] = getattr(value, each.name, None) if each.compare else None
        return type(value), snapshot(parts, met)
    if callable(value):
        return value
    if hasattr(value, "__iter__") and hasattr(value, "__len__"):
        return snapshot(list(value), met)
    parts = {name: getattr(value, name, None) for name in getattr(value, "__slots__", ())}
    parts |= attributes_of(value)
    return (type(value), snapshot(parts, met)) if parts else value


def attributes_of(value: object) -> dict[str, Any]:
    return {
        name: item
        for name, item in getattr(value, "__dict__", {}).items()
        if not isinstance(getattr(type(value), name, None), cached_property)
    }


def differences(before: Any, after: Any) -> list[str]:
    """The fields in which the snapshots of two states differ."""
    old, new = before[1], after[1]
    return [name for name in old | new if old.get(name) != new.get(name)]


def fields_of(state: Any) -> dict[str, Any]:
    """Only the declared ones, so that a bot may keep a plan of its own on the state."""
    names = [f.name for f in fields(state) if f.compare] if is_dataclass(state) else vars(state)
    return {name: snapshot(getattr(state, name, None)) for name in names}


def is_same_position(one: Any, other: Any) -> bool:
    # `==` is quick, but fails on arrays, on objects that refer to each other and on unset fields.
    with suppress(ValueError, RecursionError, AttributeError):
        if one == other:
            return True
    return fields_of(one) == fields_of(other)
