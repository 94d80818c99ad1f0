"""Turning a deal into a set-up position, or saying why that cannot be done."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from ..engine.clashes import ours
from ..engine.extending import added_fields
from ..engine.game import AnyGame
from ..engine.scene import View
from ..engine.secrets import seen_by_owner
from ..engine.shaping import Shape, as_json, with_squares
from ..engine.wording import brief, count, listing
from ..kit.board import UnknownPlace
from .words import checked_names


def as_position(entries: Mapping[str, Any]) -> dict[str, Any]:
    try:
        position: dict[str, Any] = as_json(dict(entries))
    except (TypeError, ValueError, RecursionError) as error:
        raise ValueError(
            f"A position is a dict of numbers, text, lists and dicts ({error})."
        ) from None
    return position


def set_up(game: AnyGame, state: Any, entries: dict[str, Any]) -> None:
    added, short, shape = added_fields(type(state)), _too_short(game, state, entries), Shape(state)
    by_seat, entries = _owned_fields(game, state), with_squares(entries)
    try:
        for name in filter(entries.__contains__, added):
            setattr(state, name, shape.like(getattr(state, name), entries.pop(name), name))
        ours(game).arrange(state, entries)
        faults = list(ours(game).faults(state))
        if state.seat not in range(game.players):
            faults.append(f"There is no seat {brief(state.seat)}.")
        faults += (
            f"{name} has {count(len(held), 'item')}, and there are {game.players} seats."
            for name in by_seat
            if isinstance(held := getattr(state, name), list) and len(held) != game.players
        )
        if not (faults or ours(game).supplies("arrange")):
            faults += _unknown_place(game, state)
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


def _owned_fields(game: AnyGame, dealt: Any) -> list[str]:
    """Those that the game declares to have an entry a seat."""
    owned = (name for name in seen_by_owner(game) if isinstance(getattr(dealt, name, 0), list))
    return [name for name in owned if len(getattr(dealt, name)) == game.players]


def _unknown_place(game: AnyGame, state: Any) -> list[str]:
    """Only the scene knows which fields hold places. Any other fault in it is met at the table."""
    names = checked_names(game, None)
    for seat in range(game.players) if game.has_secrets else [None]:
        with suppress(Exception):
            try:
                ours(game).scene(state.copy(), View(seat, names))
            except UnknownPlace as error:
                return [" ".join([str(error), *getattr(error, "__notes__", ())])]
    return []


def _too_short(game: AnyGame, dealt: Any, entries: dict[str, Any]) -> str:
    """A list that seems to lack some seats. It may be meant so, and is only blamed for an error."""
    for name, value in entries.items():
        usual = getattr(dealt, name, None)
        is_by_seat = isinstance(usual, list) and len(usual) == game.players
        if is_by_seat and isinstance(value, list) and len(value) < game.players:
            return f"{name} has {count(len(value), 'item')}, and there are {game.players} seats."
    return ""
