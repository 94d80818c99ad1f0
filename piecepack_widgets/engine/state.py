"""The base classes of a game's state and moves."""

from __future__ import annotations

import copy
import re
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from enum import Enum
from fractions import Fraction
from typing import Any, Self, dataclass_transform

from .rules import Outcome


@dataclass_transform(kw_only_default=True, field_specifiers=(field,))
class _Record:
    def __init_subclass__(cls) -> None:
        dataclass(cls, kw_only=True)


class State(_Record):
    """A position. Subclass it with annotated fields; rules change it in place.

    `seat` is whose decision it is, `first` is the seat that began, and `round` counts from 1.
    """

    seat: int = 0
    first: int = 0
    round: int = 1
    outcome: Outcome | None = None

    def copy(self) -> Self:
        """A copy that shares nothing changeable with this one."""
        twin = object.__new__(type(self))
        copies = {id(self): twin}  # so that objects which refer to each other still do
        for name, value in vars(self).items():
            setattr(twin, name, value if type(value) in _SHARED else _copy(value, copies))
        return twin


# Types that copies may share. Frozen dataclasses, named tuples and the like join on first sight.
_SHARED: set[type] = {type(None), bool, int, float, str, bytes, tuple, frozenset, range, Fraction}
_all_shared: Callable[[Any], bool] = _SHARED.issuperset


def is_immutable(value: object) -> bool:
    is_frozen = getattr(getattr(type(value), "__dataclass_params__", None), "frozen", False)
    return is_frozen or isinstance(value, tuple | frozenset | Enum)


def _copy(value: Any, copies: dict[int, Any]) -> Any:
    kind = type(value)
    if kind in _SHARED:
        return value
    if kind is list:
        if _all_shared(map(type, value)):
            return value[:]
        if value[0] is value[-1] and len(value) > 1 and len(set(map(id, value))) == 1:
            return [_copy(item, {}) for item in value]  # `[Hand()] * players` means one each
        return [_copy(item, copies) for item in value]
    if kind is dict:
        if _all_shared(map(type, value.values())):
            return value.copy()
        return {key: _copy(item, copies) for key, item in value.items()}
    if kind is set or kind is bytearray:
        return value.copy()
    if is_immutable(value):
        _SHARED.add(kind)
        return value
    try:
        return copy.deepcopy(value, copies)
    except RecursionError:
        raise RecursionError(
            f"The state cannot be copied, as its {kind.__name__} objects lead to one another in "
            "too long a chain. Let them refer to each other by name or by number."
        ) from None


def copier(state: State) -> Callable[[], Any]:
    """`state.copy`, made quicker for many copies of a state that stays as it is."""
    kind, values = type(state), vars(state)
    changeable = [name for name, value in values.items() if type(value) not in _SHARED]
    if kind.copy is not State.copy or not all(_is_flat(values[name]) for name in changeable):
        return state.copy
    own = [(name, values[name].copy) for name in changeable]

    def another() -> Any:
        twin = object.__new__(kind)
        twin.__dict__ = copied = values.copy()
        for name, copy_value in own:
            copied[name] = copy_value()
        return twin

    return another


def _is_flat(value: Any) -> bool:
    kind = type(value)
    return kind in (list, dict) and _all_shared(
        map(type, value.values() if kind is dict else value)
    )


@dataclass_transform(frozen_default=True)
class Move:
    """One small decision. Subclass it with annotated fields; subclasses are frozen dataclasses.

    `str(move)` is its notation. By default that is the class's name in words, then the fields.
    """

    def __init_subclass__(cls) -> None:
        dataclass(cls, frozen=True, repr=False)
        by_fields: Callable[[Move], int] = cls.__hash__

        def __hash__(self: Move) -> int:
            try:
                return by_fields(self)
            except TypeError:  # it holds a list or the like, which still compares by value
                return hash(cls)

        setattr(cls, "__hash__", __hash__)  # noqa: B010 (mypy refuses an assignment)

    def __str__(self) -> str:
        verb = re.sub(r"(?<=.)(?=[A-Z])", " ", type(self).__name__).lower()
        values = (getattr(self, each.name) for each in fields(self))  # type: ignore[arg-type]
        return " ".join([verb, *map(str, values)])

    def __repr__(self) -> str:
        return f"<{self}>"
