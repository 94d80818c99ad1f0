"""Turning a deal into a set-up position, or saying why that cannot be done."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..engine.clashes import ours
from ..engine.extending import added_fields
from ..engine.game import AnyGame
from ..engine.scene import View
from ..engine.secrets import seen_by_owner
from ..engine.shaping import Shape, as_json, with_squares
from ..engine.snapshot import attributes_of
from ..engine.wording import brief, count, listing
from ..kit.board import UnknownPlace
from ..kit.grids import Ground
from .words import checked_names


def as_position(entries: Mapping[str, Any]) -> dict[str, Any]:
    try:
        listed = {k: sorted(v) if isinstance(v, Ground) else v for k, v in dict(entries).items()}
        position: dict[str, Any] = as_json(listed)
    except (TypeError, ValueError, RecursionError) as error:
        raise ValueError(
            f"A position is a dict of numbers, text, lists and dicts ({error})."
        ) from None
    return position


def set_up(game: AnyGame, state: Any, position: dict[str, Any]) -> None:
    entries = with_squares(position)  # a copy, which `arrange` may change
    added, shape, by_seat = added_fields(type(state)), Shape(state), _lists_by_seat(game, state)
    short = _too_short(game, by_seat, entries)
    is_by_fields = not ours(game).supplies("arrange")
    try:
        for name in () if is_by_fields else filter(entries.__contains__, added):
            shape.put(state, name, entries.pop(name))
        ours(game).arrange(state, entries)
        faults = list(ours(game).faults(state))
        if state.seat not in range(game.players):
            faults.append(f"There is no seat {brief(state.seat)}.")
        for name in filter(by_seat.__contains__, seen_by_owner(game)):
            if isinstance(held := getattr(state, name), list) and len(held) != game.players:
                faults.append(_miscounted(game, name, held))
        if is_by_fields and not faults:
            faults += _unknown_place(game, state)
        if not (faults or state.outcome or game.moves(state)):
            faults.append("Nobody can move in it.")
    except (ValueError, TypeError, LookupError, AttributeError) as error:
        why = f"the rules know no {error}." if type(error) is KeyError else str(error)
        why = _with_notes(why, error)
        if type(error) is IndexError and short:
            why = short
        elif is_by_fields and isinstance(error, AttributeError | TypeError):
            why = shape.blame(entries) or why
        elif added and not is_by_fields and why.startswith("A position has no"):
            why += f" The house rule adds {listing(added)}."
        raise ValueError(f"This position cannot be set up: {why}") from error
    if faults:
        raise ValueError(f"This position is impossible: {' '.join(faults)}")


def _unknown_place(game: AnyGame, state: Any) -> list[str]:
    """Only the scene knows which fields hold places. Any other fault in it is met at the table."""
    names = checked_names(game, None)
    for seat in range(game.players) if game.has_secrets else [None]:
        try:
            ours(game).scene(state.copy(), View(seat, names))
        except UnknownPlace as error:
            return [_with_notes(str(error), error)]
        except Exception:
            continue
    return []


def _with_notes(told: str, error: Exception) -> str:
    return " ".join([told, *getattr(error, "__notes__", ())])


def _lists_by_seat(game: AnyGame, dealt: Any) -> set[str]:
    """The fields that the deal gives an entry a seat."""
    held = attributes_of(dealt).items()
    return {name for name, each in held if isinstance(each, list) and len(each) == game.players}


def _too_short(game: AnyGame, by_seat: set[str], entries: dict[str, Any]) -> str:
    """A list that seems to lack some seats. It may be meant so, and is only blamed for an error."""
    for name, value in entries.items():
        if name in by_seat and isinstance(value, list) and len(value) < game.players:
            return _miscounted(game, name, value)
    return ""


def _miscounted(game: AnyGame, name: str, items: list[Any]) -> str:
    return f"{name} has {count(len(items), 'item')}, and there are {game.players} seats."
