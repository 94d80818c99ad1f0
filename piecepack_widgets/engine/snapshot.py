"""Values as plain data, to tell whether they have changed."""

from collections import defaultdict
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cached_property
from random import Random
from typing import Any

_ATOMS = {type(None), bool, int, str, bytes, range, frozenset}


def snapshot(value: Any) -> Any:
    """Equal for equal contents, even in classes with no `==`, and sharing nothing changeable.

    A dataclass field with `compare=False` is left out, so a state may keep a cache in one.
    """
    if type(value) in _ATOMS or isinstance(value, Enum):
        return value
    if type(value) is float:
        return value if value == value else "not a number"  # which is not equal to itself
    if isinstance(value, list | tuple):
        return [item if type(item) in _ATOMS else snapshot(item) for item in value]
    if isinstance(value, defaultdict) and value.default_factory:
        unread = snapshot(value.default_factory())  # merely reading a key adds this
        return {key: item for key, item in snapshot(dict(value)).items() if item != unread}
    if isinstance(value, dict):
        return {key: snapshot(item) for key, item in value.items()}
    if isinstance(value, set | frozenset):
        return frozenset(value)
    if isinstance(value, Random):
        return value.getstate()
    if hasattr(value, "tolist"):
        return snapshot(value.tolist())
    if is_dataclass(value):
        parts = _attributes(value)
        for each in fields(value):
            parts[each.name] = getattr(value, each.name) if each.compare else None
        return type(value), snapshot(parts)
    if callable(value):
        return value
    if hasattr(value, "__iter__") and hasattr(value, "__len__"):
        return snapshot(list(value))
    parts = {name: getattr(value, name, None) for name in getattr(value, "__slots__", ())}
    parts |= _attributes(value)
    return (type(value), snapshot(parts)) if parts else value


def _attributes(value: object) -> dict[str, Any]:
    return {
        name: item
        for name, item in getattr(value, "__dict__", {}).items()
        if not isinstance(getattr(type(value), name, None), cached_property)
    }


def differences(before: Any, after: Any) -> list[str]:
    """The fields in which the snapshots of two states differ."""
    old, new = before[1], after[1]
    return [name for name in old | new if old.get(name) != new.get(name)]
