"""Turning a deal into a set-up position, or saying why that cannot be done."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..engine.chance import Referee, Stream
from ..engine.clashes import ours
from ..engine.extending import added_fields
from ..engine.game import AnyGame
from ..engine.scene import Alike, View
from ..engine.secrets import seen_by_owner, strays
from ..engine.shaping import Shape, as_json, lists_by_seat, with_squares
from ..engine.snapshot import is_same_position
from ..engine.unnamed import keep_packs_whole
from ..engine.wording import brief, count, listing
from ..kit.board import UnknownPlace
from ..kit.grids import Ground
from ..kit.piles import UnknownPiece
from .words import checked_names

_DEALS = 40


def as_position(entries: Mapping[str, Any]) -> dict[str, Any]:
    try:
        listed = {k: sorted(v) if isinstance(v, Ground) else v for k, v in dict(entries).items()}
        position: dict[str, Any] = as_json(listed)
    except (TypeError, ValueError, RecursionError) as error:
        raise ValueError(
            f"A position is a dict of numbers, text, lists and dicts ({error})."
        ) from None
    return position


def set_up(game: AnyGame, state: Any, position: dict[str, Any], seed: int) -> str:
    """Returns a doubt about the position, if it has one, for an error in play to mention."""
    entries = with_squares(position)  # a copy, which `arrange` may change
    added, shape, by_seat = added_fields(type(state)), Shape(state), lists_by_seat(game, state)
    short = _too_short(game, by_seat, entries)
    is_by_fields = not ours(game).supplies("arrange")
    dealt = state.copy()
    try:
        for name in () if is_by_fields else filter(entries.__contains__, added):
            shape.put(state, name, entries.pop(name))
        ours(game).arrange(state, entries)
        if is_by_fields:
            keep_packs_whole(game, dealt, state, entries, Stream(seed, "position"))
        faults = _faults(game, state, position, by_seat)
    except (ValueError, TypeError, LookupError, AttributeError) as error:
        why = f"the rules know no {error}." if type(error) is KeyError else str(error)
        why = _with_notes(why, error)
        if type(error) is IndexError and short:
            why = short
        elif is_by_fields and _lacks(error, position):
            why = f"the rules look for {error}. A dict replaces the whole field, so give every key."
        elif isinstance(error, AttributeError | TypeError):
            why = (is_by_fields and shape.blame(entries)) or _culprit(game, dealt, position, why)
        elif added and not is_by_fields and why.startswith("A position has no"):
            why += f" The house rule adds {listing(added)}."
        raise ValueError(f"This position cannot be set up: {why}") from error
    if faults:
        raise ValueError(f"This position is impossible: {' '.join(faults)}")
    return short if is_by_fields else ""


def _culprit(game: AnyGame, dealt: Any, position: dict[str, Any], error: str) -> str:
    """Python's own error names no entry, so find one that fails by itself."""
    for name, value in with_squares(position).items():
        try:
            ours(game).arrange(state := dealt.copy(), {name: value})
            _faults(game, state, position, set())
        except Exception as alone:
            if str(alone) == error:
                return f"the rules cannot use {name} = {brief(value)} ({error})."
    return error


def _faults(game: AnyGame, state: Any, position: dict[str, Any], by_seat: set[str]) -> list[str]:
    """The later checks run only on a position that has passed the earlier ones."""
    faults = list(ours(game).faults(state))
    if state.seat not in range(game.players):
        faults.append(f"There is no seat {brief(state.seat)}.")
    for name in filter(by_seat.__contains__, seen_by_owner(game)):
        if isinstance(held := getattr(state, name), list) and len(held) != game.players:
            faults.append(_miscounted(game, name, held))
    if not (faults or ours(game).supplies("arrange")):
        faults = _undrawable(game, state, position)
    if faults or state.outcome:
        return faults
    faults = [
        f"{name} holds {brief(item)}, which its among= leaves out."
        for name, item in strays(game, state)
        if name in position
    ]
    return faults if faults or game.moves(state) else ["Nobody can move in it."]


def depends_on_the_deal(game: AnyGame, position: dict[str, Any], opening: Any) -> bool:
    """Whether an opening has something of its deal left in it, going by some other deals."""
    try:
        for seed in range(_DEALS):
            set_up(game, state := game.setup(Referee(seed)), position, seed)
            if not is_same_position(opening, state):
                return True
    except Exception:  # it fits only some of them
        return True
    return False


@dataclass
class Underlay:
    """The deal that a position was laid over, with the number of its rolls and of its draws."""

    game: AnyGame
    position: dict[str, Any]
    opening: Any
    used: tuple[int, int]
    doubt: str

    def spent(self, stream: int) -> int:
        """How much of a stream's luck shows in the position, and so must not fall again."""
        return self.used[stream] if self.used[stream] and self._shows else 0

    @cached_property
    def _shows(self) -> bool:
        return depends_on_the_deal(self.game, self.position, self.opening)


def _undrawable(game: AnyGame, state: Any, position: dict[str, Any]) -> list[str]:
    """Only the scene knows which fields hold places. With no kit board, it may fail until shown."""
    names = checked_names(game, None)
    for seat in range(game.players) if game.has_secrets else [None]:
        try:
            ours(game).scene(state.copy(), View(seat, names))
        except (UnknownPlace, UnknownPiece) as error:
            return [_with_notes(str(error), error)]
        except Exception as error:
            if _lacks(error, position) and _has_a_kit_board(game, View(seat, names)):
                raise
    return []


def _has_a_kit_board(game: AnyGame, view: View) -> bool:
    with suppress(Exception):
        pieces = ours(game).scene(game.setup(Referee(0)), view).pieces
        return any(isinstance(piece.id, Alike) for piece in pieces)
    return False


def _lacks(error: Exception, position: dict[str, Any]) -> bool:
    """Whether the rules may have missed a key that one of the position's dicts should have had."""
    written = repr([*position.values()])
    return type(error) is KeyError and "{" in written and str(error) not in written


def _with_notes(told: str, error: Exception) -> str:
    return " ".join([told, *getattr(error, "__notes__", ())])


def _too_short(game: AnyGame, by_seat: set[str], entries: dict[str, Any]) -> str:
    """A list that seems to lack some seats. It may be meant so, and is only blamed for an error."""
    for name, value in entries.items():
        if name in by_seat and isinstance(value, list) and len(value) < game.players:
            return _miscounted(game, name, value)
    return ""


def _miscounted(game: AnyGame, name: str, items: list[Any]) -> str:
    return f"{name} has {count(len(items), 'item')}, and there are {game.players} seats."
