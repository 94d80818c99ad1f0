"""Playing a move on a copy of a position, which must itself stay as it is."""

from __future__ import annotations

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
        if fields_of(state) != before:
            vars(state).update(vars(spare))
            raise ValueError(advice)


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
    is_shared = not hasattr(value, "__dict__") or callable(value)
    return "" if is_shared or is_immutable(value) else type(value).__name__
