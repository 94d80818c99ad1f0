"""The controls for fields that a game declares none for."""

from __future__ import annotations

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
from ..engine.shaping import as_json, is_thing, text_as_square
from ..engine.state import State
from ..engine.wording import name_in_words
from ..kit.arranging import Arranger, Dial, Entries, Handle, Stamp
from ..kit.squares import Square
from ..match.words import checked_names
from ..sitting.offer import covers
from .fields import LOST, as_written, is_added_to, written_fields
from .grounds import OpenGround

_COMMON = {field.name for field in fields(State)}
_MOST_DIALS, _MOST_STAMPS, _MOST_AMOUNTS_TO_STAMP = 16, 24, 8  # for one field
_SAMPLED_GAMES, _SAMPLED_MOVES = 4, 40
_SAMPLED_FOR_THINGS = 120  # moves; a piece such as a king comes late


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
    scene = ours(game).scene(state, View(state.seat, checked_names(game, None)))
    position = written_fields(game, state)
    controls = _in_scene(game, state, scene, position)
    if ground := OpenGround(state, scene, position):
        yield from ground.controls(_in_scene(game, state, ground.scene, ground.position))
        controls = (each for each in controls if isinstance(each, Dial))  # a pair may be two dice
    yield from controls


def _in_scene(
    game: AnyGame, state: Any, scene: Scene, position: Entries
) -> Iterator[Handle | Stamp | Dial]:
    places = {spot.label for spot in scene.spots if spot.label}
    for name, value in position.items():
        if name in _COMMON or (name.startswith("_") and name in added_fields(type(state))):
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
                is_alone = index is None or is_by_seat or (index == 0 and len(value) == 1)
                suffix = "" if is_alone else f" {text_as_square(str(index))}"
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

    (items, are_amounts), names = _seen_in(game, name), checked_names(game, None)
    if are_amounts and len(items) > _MOST_AMOUNTS_TO_STAMP:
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
def _seen_in(game: AnyGame, name: str) -> tuple[list[Any], bool]:
    """What a field holds in a few random games, as the opening may have it empty, and whether
    those are amounts: numbers that rise and fall in places that stay the same."""
    seen: dict[Any, None] = {}
    layouts, contents = set[frozenset[Any]](), set[str]()
    for seed in range(_SAMPLED_GAMES):
        state, rng = game.setup(ref := Referee(seed)), Random(seed)
        with suppress(Exception):  # a fault late in a game is no reason not to edit it
            for played in range(_SAMPLED_FOR_THINGS):
                held = getattr(state, name).values()
                layouts.add(frozenset(getattr(state, name)))
                contents.add(str(sorted(map(str, held))))
                seen |= {item: None for item in held if type(item) in (int, str) or is_thing(item)}
                is_enough = played >= _SAMPLED_MOVES and not any(map(is_thing, seen))
                if is_enough or not (moves := game.moves(state)):
                    break
                game.apply(state, rng.choice(moves), ref)
    opening = game.setup(Referee(0))
    usable = (item for item in seen if as_written(game, opening, name, {"at": item}) is not LOST)
    items = sorted(usable, key=lambda item: (0, item) if type(item) is int else (1, str(item)))
    are_counts = all(type(item) is int and item >= 0 for item in items)
    return items, are_counts and len(layouts) == 1 < len(contents)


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


BY_FIELDS = Arranger(written_fields, _controls)
