"""Which of a class's methods change a step, once its parents and mixins have overridden them."""

from __future__ import annotations

from collections.abc import Callable
from inspect import unwrap
from types import FunctionType
from typing import Any

from .rules import Rule
from .signatures import signature, takes

Change = tuple[Callable[..., Any], Rule | None]  # and the rule that the log cites for it


def changes_in(kind: type, step: object) -> list[Change]:
    """The earliest first. Two house rules may give their changes one name, and both then count."""
    changes: dict[tuple[type, str], Change | None] = {}  # by the class that first made each
    founders: dict[str, dict[type, type]] = {}  # for a name, that class for each that has it
    for base in reversed(kind.__mro__):
        for name, member in vars(base).items():
            marked = _step_of(member)
            may_override = member is None or type(member) is FunctionType
            if not (marked is step if marked else may_override):
                continue
            founder = _overridden(base, name, founders.get(name, {})) or (marked and base)
            if not isinstance(founder, type):
                continue
            founders.setdefault(name, {})[base] = founder
            older = changes.pop((founder, name), None)
            rule = getattr(member, "cited_rule", None) if marked or not older else older[1]
            changes[founder, name] = member and (member, rule)
    return [change for change in changes.values() if change]


def _step_of(member: object) -> object:
    return getattr(member, "changed_step", None) if callable(member) else None


def _overridden(base: type, name: str, founders: dict[type, type]) -> type | None:
    """The founder of the change that a class's member takes the place of, if there is one."""
    latest, member = [*reversed(founders)], vars(base)[name]
    if parent := next((each for each in latest if issubclass(base, each)), None):
        return founders[parent]
    if not (latest and member):
        return None
    # A mixin has no parent of its own, so its code must show that it means the same method.
    calls_super = {"super", name} <= {*unwrap(member).__code__.co_names}
    is_a_change = not _step_of(member) and "usual" in signature(member).parameters
    return founders[latest[0]] if calls_super or is_a_change else None


def cites_a_rule(kind: type) -> bool:
    members = (member for base in kind.__mro__ for member in vars(base).values())
    return any(_step_of(member) and hasattr(member, "cited_rule") for member in members)


def inherit_changes(kind: type) -> None:
    """Mark each method that overrides a parent's change, or refuse one that could not be called."""
    for name, method in vars(kind).items():
        older: Any = next((vars(b)[name] for b in kind.__mro__[1:] if name in vars(b)), None)
        if type(method) is not FunctionType or _step_of(method) or not _step_of(older):
            continue
        wanted = ["self", "usual", *[*signature(older.changed_step).parameters][1:]]
        if not takes(method, len(wanted)):
            raise TypeError(
                f"{kind.__name__}.{name} overrides a change to {older.changed_step.__name__}, so "
                f"it must take ({', '.join(wanted)}). If it does not mean to, give it another name."
            )
        marks = vars(older).keys() & {"changed_step", "cited_rule"}
        vars(method).update({mark: vars(older)[mark] for mark in marks})
