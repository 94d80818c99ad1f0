"""Finding which pieces a field draws, by drawing the scene again with that field changed."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ..engine.clashes import ours
from ..engine.game import AnyGame
from ..engine.scene import Alike, Piece, Scene, View
from ..match.words import checked_names


def scene_of(game: AnyGame, state: Any, names: Sequence[str] | None = None) -> Scene:
    return ours(game).scene(state, View(state.seat, checked_names(game, names)))


def drawn_by(game: AnyGame, state: Any, name: str, scene: Scene) -> Scene:
    """The scene with only that field's pieces, or with all if the game cannot do without them."""
    value = getattr(state, name)
    for other in _cleared(value, [spot.label for spot in scene.spots if spot.label]):
        is_changed = other is not value and other != value
        if is_changed and (without := _pieces_with(game, state, name, other)) is not None:
            return replace(scene, pieces=[p for p in scene.pieces if _known_as(p) not in without])
    return scene


def adds_a_piece(game: AnyGame, state: Any, name: str, value: Any) -> bool:
    """Whether the scene has more pieces when that field has that value."""
    before, after = (_pieces_with(game, state, name, v) for v in (getattr(state, name), value))
    return before is not None and after is not None and len(after) > len(before)


def _pieces_with(game: AnyGame, state: Any, name: str, value: Any) -> set[Hashable] | None:
    setattr(twin := state.copy(), name, value)
    with suppress(Exception):  # no game promises to draw such a position
        return {*map(_known_as, scene_of(game, twin).pieces)}
    return None


def _known_as(piece: Piece) -> Hashable:
    """One that a board lays out is the same piece, wherever it moves to make room."""
    return piece.id if isinstance(piece.id, Alike) else piece


def _cleared(value: Any, places: Sequence[str]) -> Iterator[Any]:
    """Values that leave the field's present places empty."""
    if isinstance(value, dict) and value.keys() <= {*places}:
        yield {}
        if all(type(stack) is list for stack in value.values()):
            yield {place: [] for place in value}
    else:
        named = repr(value)
        for elsewhere in [place for place in places if repr(place) not in named][:1]:
            yield _moved(value, {*places}, elsewhere)


def _moved(value: Any, places: set[str], to: str) -> Any:
    if type(value) is list:
        return [_moved(item, places, to) for item in value]
    if type(value) is dict:
        return {key: _moved(item, places, to) for key, item in value.items()}
    return to if isinstance(value, str) and value in places else value
