"""The fields of a state as a position, for a game that has no `arrange` to read them."""

from __future__ import annotations

import warnings
from contextlib import suppress
from dataclasses import fields
from typing import Any

from ..engine.chance import Referee
from ..engine.clashes import ours
from ..engine.extending import added_fields
from ..engine.game import AnyGame
from ..engine.shaping import Shape, as_json, with_squares
from ..engine.snapshot import snapshot
from ..kit.grids import Ground

LOST = object()


def _own_fields(game: AnyGame, state: Any) -> list[str]:
    """A game with its own `arrange` leaves to us only those that house rules have added."""
    if ours(game).supplies("arrange"):
        return [*added_fields(type(state))]
    return [field.name for field in fields(state) if field.name not in ("outcome", "first")]


def unwritten_fields(game: AnyGame, state: Any) -> list[str]:
    """Those that a position cannot hold, and that the editor's own deal would not put right."""
    position, opening = written_fields(game, state), game.setup(Referee(0))
    return [
        name
        for name in _own_fields(game, state)
        if name not in position
        and snapshot(getattr(state, name)) != snapshot(getattr(opening, name))
    ]


def written_fields(game: AnyGame, state: Any) -> dict[str, Any]:
    """The fields that come back from JSON as they were."""
    opening = game.setup(Referee(0))
    data = {n: as_written(game, opening, n, getattr(state, n)) for n in _own_fields(game, state)}
    return {name: each for name, each in data.items() if each is not LOST}


def as_written(game: AnyGame, opening: Any, name: str, value: Any) -> Any:
    twin, is_set = opening.copy(), isinstance(value, set | frozenset)
    with suppress(TypeError, ValueError), warnings.catch_warnings(action="ignore"):
        data = as_json(sorted(value) if is_set else value, str)
        if not ours(game).supplies("arrange"):
            ours(game).arrange(twin, {name: with_squares(data)})
        elif _has_squares(value) and Ground in map(type, vars(opening).values()):
            return LOST  # the game's positions may count its squares from another corner
        else:
            Shape(twin).put(twin, name, with_squares(data))
        back = getattr(twin, name)
        if (back == value) if is_set else (repr(back) == repr(value)):
            return data
    return LOST


def _has_squares(value: Any) -> bool:
    if isinstance(value, tuple) and [*map(type, value)] == [int, int]:
        return True
    items = [*value, *value.values()] if isinstance(value, dict) else value
    return isinstance(items, list | tuple | set | frozenset) and any(map(_has_squares, items))


def is_added_to(game: AnyGame, state: Any) -> bool:
    return ours(game).supplies("arrange") and bool(added_fields(type(state)))
