"""Turning a deal into a set-up position, or saying why that cannot be done."""

from __future__ import annotations

from typing import Any

from ..engine.clashes import ours
from ..engine.extending import added_fields
from ..engine.game import AnyGame
from ..engine.shaping import shaped_like
from ..engine.wording import brief, count, listing


def set_up(game: AnyGame, state: Any, entries: dict[str, Any]) -> None:
    added, short = added_fields(type(state)), _too_short(game, state, entries)
    try:
        for name in filter(entries.__contains__, added):
            setattr(state, name, shaped_like(getattr(state, name), entries.pop(name), name))
        ours(game).arrange(state, entries)
        faults = list(ours(game).faults(state))
        if state.seat not in range(game.players):
            faults.append(f"There is no seat {brief(state.seat)}.")
        if not (faults or state.outcome or game.moves(state)):
            faults.append("Nobody can move in it.")
    except (ValueError, TypeError, LookupError, AttributeError) as error:
        why = f"the rules know no {error}." if type(error) is KeyError else str(error)
        if type(error) is IndexError and short:
            why = short
        elif added and why.startswith("A position has no"):
            why += f" The house rule adds {listing(added)}."
        raise ValueError(f"This position cannot be set up: {why}") from error
    if faults:
        raise ValueError(f"This position is impossible: {' '.join(faults)}")


def _too_short(game: AnyGame, dealt: Any, entries: dict[str, Any]) -> str:
    """A list that seems to lack some seats. It may be meant so, and is only blamed for an error."""
    for name, value in entries.items():
        usual = getattr(dealt, name, None)
        is_by_seat = isinstance(usual, list) and len(usual) == game.players
        if is_by_seat and isinstance(value, list) and len(value) < game.players:
            return f"{name} has {count(len(value), 'item')}, and there are {game.players} seats."
    return ""
