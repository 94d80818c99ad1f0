"""A position as a value that can be looked up, so that two ways to reach it meet."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from enum import Enum
from typing import Any, cast

from ..engine.state import State, is_immutable

# Types that stand for themselves. Named tuples, frozen dataclasses and the like join on sight.
_WHOLE: set[type] = {type(None), bool, int, float, str, bytes, tuple, frozenset, range}
_PLAIN = (type(None), int, float, complex, str, bytes, range, frozenset, Enum)
_all_whole = _WHOLE.issuperset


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
        except (TypeError, RecursionError):
            pass  # something unhashable is inside a tuple, or holds itself
    try:
        return _taken_apart(list(values))
    except (TypeError, RecursionError):
        return object()  # it cannot be compared, so it meets no other position


def _frozen(value: Any) -> Any:
    kind = type(value)
    if kind is list:
        return tuple(value if _all_whole(map(type, value)) else map(_frozen, value))
    if kind in _WHOLE:
        return value
    if kind in (dict, defaultdict, Counter):
        if _all_whole(map(type, value.values())):
            return frozenset(value.items())
        return frozenset([(name, _frozen(item)) for name, item in value.items()])
    if kind is set:
        return frozenset(value)
    if is_immutable(value):
        _WHOLE.add(kind)
        return value
    return _taken_apart(value)


def _taken_apart(value: Any) -> Hashable:
    """Any object, by the recipe that `copy` follows to make another."""
    kind = type(value)
    if callable(value) or isinstance(value, _PLAIN):
        return cast(Hashable, value)
    if kind is list or isinstance(value, tuple | Iterator):
        return tuple(map(_taken_apart, value))
    if kind is dict:
        return _taken_apart(iter(value.items()))
    if kind is set:
        return frozenset(value)
    return _taken_apart(value.__reduce_ex__(4))


def size_of(key: Any) -> int:
    """How many plain values a key holds, which is a measure of what its position costs to copy."""
    return 1 + sum(map(size_of, key)) if isinstance(key, tuple | frozenset) else 1
