"""The controls for a game that declares none. Its position is just its state's fields."""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import fields
from functools import lru_cache, partial
from random import Random
from typing import Any

from ..engine.chance import Referee
from ..engine.clashes import ours
from ..engine.extending import added_fields
from ..engine.game import AnyGame
from ..engine.scene import Piece, Scene, View
from ..engine.shaping import Shape, as_json, is_thing, text_as_square, with_squares
from ..engine.snapshot import snapshot
from ..engine.state import State
from ..engine.wording import name_in_words
from ..kit.arranging import Arranger, Dial, Entries, Handle, Stamp
from ..kit.grids import Ground
from ..kit.squares import Square
from ..match.words import checked_names
from ..sitting.offer import covers

_COMMON = {field.name for field in fields(State)}
_MOST_DIALS, _MOST_STAMPS = 16, 8  # for one field
_SAMPLED_GAMES, _SAMPLED_MOVES = 4, 40
_SAMPLED_FOR_THINGS = 120  # moves; a piece such as a king comes late
_LOST = object()


def _own_fields(game: AnyGame, state: Any) -> list[str]:
    """A game with its own `arrange` leaves to us only those that house rules have added."""
    if ours(game).supplies("arrange"):
        return [*added_fields(type(state))]
    return [field.name for field in fields(state) if field.name not in ("outcome", "first")]


def unwritten_fields(game: AnyGame, state: Any) -> list[str]:
    """Those that a position cannot hold, and that the editor's own deal would not put right."""
    position, opening = _position(game, state), game.setup(Referee(0))
    return [
        name
        for name in _own_fields(game, state)
        if name not in position
        and snapshot(getattr(state, name)) != snapshot(getattr(opening, name))
    ]


def _position(game: AnyGame, state: Any) -> dict[str, Any]:
    """The fields that come back from JSON as they were."""
    opening = game.setup(Referee(0))
    data = {n: _written(game, opening, n, getattr(state, n)) for n in _own_fields(game, state)}
    return {name: each for name, each in data.items() if each is not _LOST}


def _written(game: AnyGame, opening: Any, name: str, value: Any) -> Any:
    twin, is_set = opening.copy(), isinstance(value, set | frozenset)
    with suppress(TypeError, ValueError), warnings.catch_warnings(action="ignore"):
        data = as_json(sorted(value) if is_set else value, str)
        if not ours(game).supplies("arrange"):
            ours(game).arrange(twin, {name: with_squares(data)})
        elif _has_squares(value) and Ground in map(type, vars(opening).values()):
            return _LOST  # the game's positions may count its squares from another corner
        else:
            Shape(twin).put(twin, name, with_squares(data))
        back = getattr(twin, name)
        if (back == value) if is_set else (repr(back) == repr(value)):
            return data
    return _LOST


def _has_squares(value: Any) -> bool:
    if isinstance(value, tuple) and [*map(type, value)] == [int, int]:
        return True
    items = [*value, *value.values()] if isinstance(value, dict) else value
    return isinstance(items, list | tuple | set | frozenset) and any(map(_has_squares, items))


def with_added_fields(own: Arranger) -> Arranger:
    """A game's own controls, and a counter for each number that a house rule has added."""

    def position(game: AnyGame, state: Any) -> Entries:
        added = _position(game, state) if is_added_to(game, state) else {}
        return {**added, **own.position(game, state)}

    def controls(game: AnyGame, state: Any) -> Iterator[Handle | Stamp | Dial]:
        yield from own.controls(game, state)
        if is_added_to(game, state):
            yield from (each for each in _controls(game, state) if isinstance(each, Dial))

    return Arranger(position, controls)


def is_added_to(game: AnyGame, state: Any) -> bool:
    return ours(game).supplies("arrange") and bool(added_fields(type(state)))


def _controls(game: AnyGame, state: Any) -> Iterator[Handle | Stamp | Dial]:
    scene = ours(game).scene(state, View(state.seat, checked_names(game, None)))
    places = {spot.label for spot in scene.spots if spot.label}
    for name, value in _position(game, state).items():
        if name in _COMMON:
            continue
        label = name_in_words(name)
        if isinstance(value, dict) and value.keys() <= places and places:
            yield from _by_place(game, scene, name, value)
            continue
        is_one_thing = is_thing(getattr(state, name))
        if is_one_thing and {*map(type, value)} != {int}:  # a tile's rank is no counter
            continue
        is_by_seat = isinstance(value, list) and len(value) == game.players > 1 and not is_one_thing
        for key, index, item in _items(name, value):
            seat = index if is_by_seat else None
            if isinstance(item, str) and item in places:
                if piece := _piece_on(scene, item, seat):
                    yield Handle(piece, partial(_moved, scene, key))
            elif isinstance(item, list):
                yield from _among_places(scene, key, item, seat)
            elif isinstance(item, int) and (index is None or len(value) <= _MOST_DIALS):
                suffix = "" if index is None or is_by_seat else f" {text_as_square(str(index))}"
                yield Dial(label + suffix, item, (False, True) * (type(item) is bool), key, seat)


def _items(name: str, value: Any) -> Iterator[tuple[Any, Any, Any]]:
    if isinstance(value, list | dict):
        entries = value.items() if isinstance(value, dict) else enumerate(value)
        yield from (((name, index), index, item) for index, item in entries)
    else:
        yield name, None, value


def _among_places(scene: Scene, key: Any, listed: list[Any], seat: int | None) -> Iterator[Handle]:
    """For a list with the place of each of a seat's pieces."""

    def moved(at: int, cell: Square) -> Entries:
        return {key: [*listed[:at], _place_at(scene, cell), *listed[at + 1 :]]}

    for at, place in enumerate(listed):
        own = [piece for piece in _pieces_on(scene, place) if piece.seat == seat]
        for piece in own[listed[:at].count(place) :][:1]:
            yield Handle(piece, partial(moved, at))


def _by_place(game: AnyGame, scene: Scene, name: str, held: Entries) -> Iterator[Handle | Stamp]:
    def moved(origin: str, cell: Square) -> Entries:
        if (place := _place_at(scene, cell)) in held and place != origin:
            raise ValueError(f"{place} is taken.")
        return {name: {place if at == origin else at: item for at, item in held.items()}}

    def stamped(item: Any, cell: Square) -> Entries:
        place = _place_at(scene, cell)
        others = {at: each for at, each in held.items() if at != place}
        return {name: others if place in held and held[place] == item else others | {place: item}}

    items, names = _seen_in(game, name), checked_names(game, None)
    if len(items) > _MOST_STAMPS and {*map(type, items)} == {int} and items[0] >= 0:
        yield from _by_amount(scene, name, held)
        return
    for place in held:
        if piece := _piece_on(scene, place, None):
            yield Handle(piece, partial(moved, place))
    for item in items[:_MOST_STAMPS]:
        word = names[item] if items == [*range(game.players)] else item
        about = "Click a place to put it there, or to take it away."
        yield Stamp(f"{name_in_words(name)}: {word}", about, partial(stamped, as_json(item, str)))


def _by_amount(scene: Scene, name: str, held: Entries) -> Iterator[Handle | Stamp]:
    """For a count in each place, such as the seeds in a pit."""

    def changed(amounts: Entries, change: int, cell: Square) -> Entries:
        if (amount := amounts.get(place := _place_at(scene, cell), 0) + change) < 0:
            raise ValueError(f"{place} has none to take away.")
        return {name: {**amounts, place: amount}}

    for place, amount in held.items():
        for piece in _pieces_on(scene, place) if amount else ():
            yield Handle(piece, partial(changed, {**held, place: amount - 1}, 1))
    for word, change in (("more", 1), ("fewer", -1)):
        label = f"{name_in_words(name)}: one {word}"
        yield Stamp(label, "Click a place to change it.", partial(changed, held, change))


@lru_cache(maxsize=32)
def _seen_in(game: AnyGame, name: str) -> list[Any]:
    """What a field holds in a few random games, as the opening may have it empty."""
    seen: dict[Any, None] = {}
    for seed in range(_SAMPLED_GAMES):
        state, rng = game.setup(ref := Referee(seed)), Random(seed)
        with suppress(Exception):  # a fault late in a game is no reason not to edit it
            for played in range(_SAMPLED_FOR_THINGS):
                held = getattr(state, name).values()
                seen |= {item: None for item in held if type(item) in (int, str) or is_thing(item)}
                is_enough = played >= _SAMPLED_MOVES and not any(map(is_thing, seen))
                if is_enough or not (moves := game.moves(state)):
                    break
                game.apply(state, rng.choice(moves), ref)
    opening = game.setup(Referee(0))
    usable = (item for item in seen if _written(game, opening, name, {"at": item}) is not _LOST)
    return sorted(usable, key=lambda item: (0, item) if type(item) is int else (1, str(item)))


def _moved(scene: Scene, key: Any, cell: Square) -> Entries:
    return {key: _place_at(scene, cell)}


def _place_at(scene: Scene, cell: Square) -> str:
    for spot in scene.spots:
        if spot.label and covers(spot, cell):
            return spot.label
    raise ValueError("That is no place on the board.")


def _pieces_on(scene: Scene, place: object) -> list[Piece]:
    spots = [spot for spot in scene.spots if spot.label and spot.label == place]
    return [p for p in scene.pieces if p.id is not None and any(covers(s, p[1:3]) for s in spots)]


def _piece_on(scene: Scene, place: str, seat: int | None) -> Piece | None:
    there = _pieces_on(scene, place)
    return max(reversed(there), key=lambda piece: piece.seat == seat, default=None)


BY_FIELDS = Arranger(_position, _controls)
