"""A position as a value that can be looked up, so that two ways to reach it meet."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable
from enum import Enum
from itertools import chain
from typing import Any, cast

from ..engine.snapshot import Met
from ..engine.state import State, is_immutable

# Types that stand for themselves. Frozen dataclasses and the like join on sight.
_WHOLE: set[type] = {type(None), bool, int, float, str, bytes, range}
_PLAIN = (type(None), int, float, complex, str, bytes, range, Enum)
_UNCOMPARABLE = (TypeError, RecursionError, NotImplementedError)
_all_whole, _all_nests = _WHOLE.issuperset, {tuple, frozenset}.issuperset


def key_of(state: State, is_ordered: bool = False) -> Hashable:
    """Equal positions have equal keys. With `is_ordered`, the order of a dict counts too."""
    return key_from(vars(state).values(), is_ordered)


def key_from(values: Iterable[Any], is_ordered: bool = False) -> Hashable:
    """`values` may be gone through twice, so it must not be an iterator."""
    if not is_ordered:
        try:
            key = tuple([value if type(value) in _WHOLE else _frozen(value) for value in values])
            hash(key)
            return key
        except _UNCOMPARABLE:
            pass  # something unhashable is inside a tuple, or holds itself
    try:
        return _taken_apart(list(values))
    except _UNCOMPARABLE:
        return object()  # it cannot be compared, so it meets no other position


def _frozen(value: Any) -> Any:
    kind = type(value)
    if kind is list or kind is tuple:
        return tuple(value if _are_whole(value) else map(_frozen, value))
    if kind in _WHOLE:
        return value
    if kind in (dict, defaultdict, Counter):
        if _are_whole(value.values()) and _are_whole(value):
            return frozenset(value.items())
        return frozenset([(_member(name), _frozen(item)) for name, item in value.items()])
    if kind is set or kind is frozenset:
        return frozenset(value if _are_whole(value) else map(_member, value))
    if isinstance(value, tuple):
        return kind, *_frozen([*value])  # or Sword(3) would equal Curse(3)
    if is_immutable(value):
        _WHOLE.add(kind)
        return value
    return _taken_apart(value)


def _member(value: Any) -> Any:
    """Of a set, which may hold two objects with the same contents."""
    return (type(value), *map(_member, value)) if isinstance(value, tuple) else value


def _are_whole(items: Collection[Any]) -> bool:
    """Whether each stands for itself, as a plain tuple of such things does too."""
    if _all_whole(map(type, items)):
        return True
    return _all_nests(map(type, items)) and _are_whole([*chain.from_iterable(items)])


def _taken_apart(value: Any, met: Met | None = None) -> Hashable:
    """Any object, by the recipe that `copy` follows to make another."""
    kind = type(value)
    if callable(value) or isinstance(value, _PLAIN):
        return cast(Hashable, value)
    if getattr(value, "shape", None) == () and hasattr(value, "item"):  # a NumPy number
        return _taken_apart(value.item(), met)
    if kind in (list, tuple, dict):
        items = value.items() if kind is dict else value
        return tuple([_taken_apart(item, met) for item in items])
    if isinstance(value, tuple):
        return _taken_apart([kind, *value], met)
    if kind is set or isinstance(value, frozenset):
        return cast(Hashable, _frozen(value))
    if not is_immutable(value) and (earlier := (met := met or Met()).again(value)):
        return earlier
    if isinstance(recipe := value.__reduce_ex__(4), str):
        return recipe  # the name of the only one of its kind
    # Its last parts are iterators over what a container holds.
    return _taken_apart([*recipe[:3], *(list(items or ()) for items in recipe[3:5])], met)


def size_of(key: Any) -> int:
    """How many plain values a key holds, which is a measure of what its position costs to copy."""
    if isinstance(key, tuple | frozenset):
        return 1 + sum(map(size_of, key))
    return 0 if isinstance(key, type) else 1
