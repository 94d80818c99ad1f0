"""The controls for fields that a game declares none for."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import fields
from functools import partial
from typing import Any

from ..engine.extending import added_fields
from ..engine.game import AnyGame
from ..engine.scene import Piece, Scene
from ..engine.shaping import is_thing, text_as_square
from ..engine.state import State
from ..engine.wording import name_in_words
from ..kit.arranging import Arranger, Dial, Entries, Handle, Stamp
from ..kit.squares import Square
from . import men
from .fields import is_added_to, written_fields
from .grounds import OpenGround, with_named_spots
from .places import by_place, piece_on, place_at
from .tracing import drawn_by, scene_of

_COMMON = {field.name for field in fields(State)}
_MOST_DIALS = 16  # for one field


def with_added_fields(own: Arranger) -> Arranger:
    """A game's own controls, and a counter for each number that a house rule has added."""

    def position(game: AnyGame, state: Any) -> Entries:
        added = written_fields(game, state) if is_added_to(game, state) else {}
        return {**added, **own.position(game, state)}

    def controls(game: AnyGame, state: Any) -> Iterator[Handle | Stamp | Dial]:
        yield from own.controls(game, state)
        if is_added_to(game, state):
            yield from (each for each in _controls(game, state) if isinstance(each, Dial))

    return Arranger(position, controls)


def _controls(game: AnyGame, state: Any) -> Iterator[Handle | Stamp | Dial]:
    scene = scene_of(game, state)
    position = written_fields(game, state)
    controls = _in_scene(game, state, with_named_spots(scene), position)
    if ground := OpenGround(state, scene, position):
        yield from ground.controls(_in_scene(game, state, ground.scene, ground.position))
        controls = (each for each in controls if isinstance(each, Dial))  # a pair may be two dice
    yield from controls


def _in_scene(
    game: AnyGame, state: Any, whole: Scene, position: Entries
) -> Iterator[Handle | Stamp | Dial]:
    places = {spot.label for spot in whole.spots if spot.label}
    for name, value in position.items():
        if name in _COMMON or (name.startswith("_") and name in added_fields(type(state))):
            continue
        label, scene, taken = name_in_words(name), drawn_by(game, state, name, whole), list[Piece]()
        if isinstance(value, dict) and value.keys() <= places and places:
            yield from by_place(game, scene, name, value)
            continue
        is_one_thing = is_thing(getattr(state, name))
        if is_one_thing and {*map(type, value)} != {int}:  # a tile's rank is no counter
            continue
        is_by_seat = isinstance(value, list) and len(value) == game.players > 1 and not is_one_thing
        for key, index, item in _items(name, value):
            seat = index if is_by_seat else None
            if isinstance(item, str) and item in places:
                if piece := piece_on(scene, item, seat, taken):
                    taken.append(piece)
                    yield Handle(piece, partial(_moved, scene, key))
            elif isinstance(item, list):
                yield from men.handles(scene, key, item, seat)
                off = men.NOWHERE if seat is None else men.waiting(game, state, name, seat, scene)
                if off is not men.NOWHERE:
                    yield from men.tools(scene, key, item, label, off, seat)
            elif isinstance(item, int) and (index is None or len(value) <= _MOST_DIALS):
                is_alone = index is None or is_by_seat or (index == 0 and len(value) == 1)
                suffix = "" if is_alone else f" {text_as_square(str(index))}"
                yield Dial(label + suffix, item, (False, True) * (type(item) is bool), key, seat)


def _items(name: str, value: Any) -> Iterator[tuple[Any, Any, Any]]:
    if isinstance(value, list | dict):
        entries = value.items() if isinstance(value, dict) else enumerate(value)
        yield from (((name, index), index, item) for index, item in entries)
    else:
        yield name, None, value


def _moved(scene: Scene, key: Any, cell: Square) -> Entries:
    return {key: place_at(scene, cell)}


BY_FIELDS = Arranger(written_fields, _controls)
