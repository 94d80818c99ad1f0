"""Telling users' items apart: cards, faces and moves, whatever their `==` and `str` are like."""

from __future__ import annotations

from dataclasses import fields, is_dataclass
from typing import Any

from .snapshot import attributes_of, snapshot


def put_in_order(items: list[Any]) -> None:
    """By what they hold. Their addresses would give away the order in which they were made."""
    items.sort(key=(lambda item: repr(snapshot(item))) if " at 0x" in repr(items) else repr)


def is_alike(one: Any, other: Any) -> bool:
    """Equal, and of the same classes throughout. `==` lets `Attack(1)` pass for `Heal(1)`."""
    if one is other or type(one) is not type(other):
        return one is other
    try:
        if one != other:
            return False
        these, those = _parts(one), _parts(other)
        return len(these) == len(those) and all(map(is_alike, these, those))
    except (ValueError, RecursionError):  # arrays, and objects that refer to each other
        return False


def _parts(item: Any) -> list[Any]:
    if isinstance(item, tuple | list):
        return [*item]
    if is_dataclass(item):
        return [getattr(item, each.name, None) for each in fields(item)]
    return [*attributes_of(item).values()]
