"""Playing a move on a copy of a position, which must itself stay as it is."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from ..engine.snapshot import fields_of
from ..engine.state import Move, State, is_immutable


@contextmanager
def unharmed(state: State, *moves: Move) -> Iterator[None]:
    """Guard a position while its moves are tried on copies. A change is undone, and raises."""
    if not (advice := advice_on(*moves)):
        yield
        return
    spare, before = state.copy(), fields_of(state)
    try:
        yield
    except Exception as error:
        error.add_note(advice)
        raise
    finally:
        if _is_changed(before, fields_of(state)):
            vars(state).update(vars(spare))
            raise ValueError(advice)


def _is_changed(old: object, new: object) -> bool:
    """Of two snapshots. An object may fill a private cache, which begins as None or a dict."""
    if isinstance(old, list) and isinstance(new, list):
        return len(old) != len(new) or any(map(_is_changed, old, new))
    if isinstance(old, dict) and isinstance(new, dict):
        return old.keys() != new.keys() or any(_is_changed(old[key], new[key]) for key in old)
    if not (now := _attributes_in(new)):
        return old != new
    was = _attributes_in(old)
    caches = {name for name in now if name[0] == "_" and isinstance(was.get(name), dict | None)}
    return any(_is_changed(was.get(name), now.get(name)) for name in {*was, *now} - caches)


def _attributes_in(part: object) -> dict[str, object]:
    return part[1] if type(part) is tuple and isinstance(part[1], dict) else {}


def advice_on(*moves: Move) -> str:
    """Why one may go wrong in any position but the one that offered it, if there is a reason."""
    for move in moves:
        if held := _changeable_in(tuple(getattr(move, "__dict__", {}).values())):
            return (
                f"{type(move).__name__} holds a changeable {held}, and a move is applied to a "
                "copy of the position, which has other ones. Let the move hold a name or a "
                f"number, or make {held} a frozen dataclass."
            )
    return ""


def _changeable_in(value: object) -> str:
    """The class of the first object that copies of a state do not share."""
    if isinstance(value, tuple | list | set | frozenset):
        return next(filter(None, map(_changeable_in, value)), "")
    is_shared = not (hasattr(value, "__dict__") or _has_own_slots(value)) or callable(value)
    return "" if is_shared or is_immutable(value) else type(value).__name__


def _has_own_slots(value: object) -> bool:
    """A Fraction has slots too, and never changes."""
    if not hasattr(value, "__slots__"):
        return False
    return type(value).__module__.partition(".")[0] not in sys.stdlib_module_names
