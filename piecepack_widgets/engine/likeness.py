"""Telling users' items apart: cards, faces and moves, whatever their `==` and `str` are like."""

from __future__ import annotations

from dataclasses import fields, is_dataclass
from typing import Any

from .snapshot import attributes_of, snapshot
from .wording import written


def put_in_order(items: list[Any]) -> None:
    """By what they hold. Addresses, or a `repr` that hides a field, would keep their true order."""
    if {*map(type, items)} <= {int, str}:
        items.sort(key=repr)
        return
    keys = [*map(repr, items)]
    if " at 0x" in "".join(keys) or not _are_told_by(keys, items):
        keys = [written([item]) + repr(snapshot(item)) for item in items]
    items[:] = [items[at] for at in sorted(range(len(items)), key=keys.__getitem__)]


def _are_told_by(keys: list[str], items: list[Any]) -> bool:
    one_of_each = dict(zip(keys, items, strict=True))
    try:
        return items == [*map(one_of_each.get, keys)]
    except (ValueError, RecursionError):
        return False


def is_alike(one: Any, other: Any) -> bool:
    """Equal, and of the same classes throughout. `==` lets `Attack(1)` pass for `Heal(1)`."""
    try:
        return one is other or (
            type(one) is type(other) and bool(one == other) and has_like_parts(one, other)
        )
    except (ValueError, RecursionError):  # arrays, and objects that refer to each other
        return False


def has_like_parts(one: Any, other: Any) -> bool:
    these, those = _parts(one), _parts(other)
    is_as_large = type(one) is type(other) and len(these) == len(those)
    return is_as_large and all(map(is_alike, these, those))


def _parts(item: Any) -> list[Any]:
    if isinstance(item, tuple | list):
        return [*item]
    if is_dataclass(item):
        return [getattr(item, each.name, None) for each in fields(item)]
    slots = (getattr(item, name, None) for name in getattr(item, "__slots__", ()))
    return [*slots, *attributes_of(item).values()]
