"""A state with more fields, for a house rule that must remember something."""

from __future__ import annotations

from functools import cache
from typing import Any, TypeVar, cast

from .state import State
from .wording import brief

S = TypeVar("S", bound=State)


def extended(state: S, /, **added: Any) -> S:
    """The state with these fields too. Any number of house rules may each add theirs."""
    if not isinstance(state, State):
        raise TypeError(f"extended takes a state, such as super().setup(ref), not {brief(state)}.")
    for name in added:
        if hasattr(state, name):
            raise ValueError(f"The state already has {name!r}. Give your field another name.")
    return cast(S, _made(type(state), (*added,), vars(state) | added))


def added_fields(kind: type[State]) -> tuple[str, ...]:
    return getattr(kind, "_added_fields", ())


def _made(base: type, names: tuple[str, ...], values: dict[str, Any]) -> State:
    state = object.__new__(_with_fields(base, names))
    for name, value in values.items():
        setattr(state, name, value)
    return state


@cache
def _with_fields(base: type[State], names: tuple[str, ...]) -> type[State]:
    """Equal states must have one class, and a worker must be able to make it too."""
    if earlier := added_fields(base):
        return _with_fields(base.__bases__[0], earlier + names)

    def reduce(state: State) -> tuple[Any, ...]:
        return _made, (base, names, vars(state))

    members = {"__annotations__": dict.fromkeys(names, Any), "_added_fields": names}
    return type(base.__name__, (base,), members | {"__reduce__": reduce})
