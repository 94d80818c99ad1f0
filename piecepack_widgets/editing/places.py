"""The controls for a dict from places to what lies there."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator
from contextlib import suppress
from functools import lru_cache, partial
from random import Random
from typing import Any, NamedTuple

from ..engine.chance import Referee
from ..engine.game import AnyGame
from ..engine.scene import Piece, Scene
from ..engine.shaping import as_json, is_thing, square_as_text, text_as_square
from ..engine.wording import name_in_words
from ..kit.arranging import Entries, Handle, Stamp
from ..kit.squares import Square
from ..sitting.offer import covers
from .fields import LOST, as_written

_MOST_STAMPS, _MOST_AMOUNTS_TO_STAMP = 24, 8  # for one field
_SAMPLED_GAMES, _SAMPLED_MOVES = 4, 40
_SAMPLED_FOR_THINGS = 120  # moves; a piece such as a king comes late


class Usage(NamedTuple):
    """What a field holds in a few random games, as the opening may have it empty."""

    keys: set[Any]  # as a position writes them
    items: list[Any]
    has_stacks: bool  # a list in each place
    keeps_empty_stacks: bool
    has_amounts: bool  # numbers that rise and fall in places that stay the same


def by_place(game: AnyGame, scene: Scene, name: str, held: Entries) -> Iterator[Handle | Stamp]:
    usage = _usage(game, name)
    if not held and usage.keys and usage.keys.isdisjoint(spot.label for spot in scene.spots):
        return  # it is a dict by something else
    if usage.has_stacks and all(type(stack) is list for stack in held.values()):
        yield from _by_stack(game, scene, name, held)
    elif usage.has_amounts and len(usage.items) > _MOST_AMOUNTS_TO_STAMP:
        yield from _by_amount(scene, name, held)
    else:
        yield from _by_item(game, scene, name, held)


def _by_item(game: AnyGame, scene: Scene, name: str, held: Entries) -> Iterator[Handle | Stamp]:
    def moved(origin: str, cell: Square) -> Entries:
        if (place := place_at(scene, cell)) in held and place != origin:
            raise ValueError(f"{text_as_square(place)} is taken.")
        return {name: {place if at == origin else at: item for at, item in held.items()}}

    def stamped(item: Any, cell: Square) -> Entries:
        place = place_at(scene, cell)
        others = {at: each for at, each in held.items() if at != place}
        return {name: others if place in held and held[place] == item else others | {place: item}}

    for place in held:
        if piece := piece_on(scene, place, None):
            yield Handle(piece, partial(moved, place))
    yield from _tools(game, name, "Click a place to put it there, or to take it away.", stamped)


def _by_stack(game: AnyGame, scene: Scene, name: str, held: Entries) -> Iterator[Handle | Stamp]:
    keeps_empty = _usage(game, name).keeps_empty_stacks

    def without(place: str, at: int) -> Entries:
        rest = [*held[place][:at], *held[place][at + 1 :]]
        return {k: v for k, v in {**held, place: rest}.items() if v or keeps_empty or k != place}

    def added(stacks: Entries, item: Any, cell: Square) -> Entries:
        return {name: {**stacks, (place := place_at(scene, cell)): [*stacks.get(place, ()), item]}}

    def moved(origin: str, at: int, cell: Square) -> Entries:
        is_put_back = place_at(scene, cell) == origin  # which must not change the stack's order
        return {} if is_put_back else added(without(origin, at), held[origin][at], cell)

    def lifted(cell: Square) -> Entries:
        if not held.get(place := place_at(scene, cell)):
            raise ValueError(f"{text_as_square(place)} has none to take away.")
        return {name: without(place, len(held[place]) - 1)}

    for place, stack in held.items():
        # From the top, which is all that some scenes draw.
        for at, piece in zip(range(len(stack))[::-1], pieces_on(scene, place)[::-1], strict=False):
            yield Handle(piece, partial(moved, place, at))
    yield from _tools(game, name, "Click a place to add one.", partial(added, held))
    yield Stamp(f"{name_in_words(name)}: one fewer", "Click a place to take its last one.", lifted)


def _by_amount(scene: Scene, name: str, held: Entries) -> Iterator[Handle | Stamp]:
    """For a count in each place, such as the seeds in a pit."""

    def changed(amounts: Entries, change: int, cell: Square) -> Entries:
        if (amount := amounts.get(place := place_at(scene, cell), 0) + change) < 0:
            raise ValueError(f"{text_as_square(place)} has none to take away.")
        return {name: {**amounts, place: amount}}

    for place, amount in held.items():
        for piece in pieces_on(scene, place) if amount else ():
            yield Handle(piece, partial(changed, {**held, place: amount - 1}, 1))
    for word, change in (("more", 1), ("fewer", -1)):
        label = f"{name_in_words(name)}: one {word}"
        yield Stamp(label, "Click a place to change it.", partial(changed, held, change))


def _tools(
    game: AnyGame, name: str, about: str, put: Callable[[Any, Square], Entries]
) -> Iterator[Stamp]:
    """One for each item, which `put` is given as a position writes it."""
    items = _usage(game, name).items
    for item in items[:_MOST_STAMPS]:
        word, seat = ("{name}", item) if items == [*range(game.players)] else (item, None)
        yield Stamp(f"{name_in_words(name)}: {word}", about, partial(put, as_json(item, str)), seat)


@lru_cache(maxsize=32)
def _usage(game: AnyGame, name: str) -> Usage:
    seen: dict[Any, None] = {}
    layouts, contents = set[frozenset[Any]](), set[str]()
    has_stacks = has_others = keeps_empty = False
    for seed in range(_SAMPLED_GAMES):
        state, rng = game.setup(ref := Referee(seed)), Random(seed)
        with suppress(Exception):  # a fault late in a game is no reason not to edit it
            for played in range(_SAMPLED_FOR_THINGS):
                held = [*getattr(state, name).values()]
                layouts.add(frozenset(getattr(state, name)))
                contents.add(str(sorted(map(str, held))))
                stacks = [each for each in held if type(each) is list]
                has_stacks, has_others = has_stacks or bool(stacks), has_others or stacks != held
                keeps_empty |= [] in stacks
                held += [item for stack in stacks for item in stack if stacks == held]
                seen |= {item: None for item in held if type(item) in (int, str) or is_thing(item)}
                is_enough = played >= _SAMPLED_MOVES and not any(map(is_thing, seen))
                if is_enough or not (moves := game.moves(state)):
                    break
                game.apply(state, rng.choice(moves), ref)
    opening, has_stacks = game.setup(Referee(0)), has_stacks and not has_others
    tried = ((item, {"at": [item] if has_stacks else item}) for item in seen)
    usable = (item for item, held in tried if as_written(game, opening, name, held) is not LOST)
    items = sorted(usable, key=lambda item: (0, item) if type(item) is int else (1, str(item)))
    are_counts = all(type(item) is int and item >= 0 for item in items)
    keys = {square_as_text(key) for layout in layouts for key in layout}
    has_amounts = are_counts and len(layouts) == 1 < len(contents)
    return Usage(keys, items, has_stacks, keeps_empty, has_amounts)


def place_at(scene: Scene, cell: Square) -> str:
    for spot in scene.spots:
        if spot.label and covers(spot, cell):
            return spot.label
    raise ValueError("That is no place on the board.")


def pieces_on(scene: Scene, place: object) -> list[Piece]:
    spots = [spot for spot in scene.spots if spot.label and spot.label == place]
    return [p for p in scene.pieces if p.id is not None and any(covers(s, p[1:3]) for s in spots)]


def piece_on(
    scene: Scene, place: str, seat: int | None, taken: Container[Piece] = ()
) -> Piece | None:
    """The top one, by choice that seat's, and one that stands for nothing else."""
    there = reversed(pieces_on(scene, place))
    return max(there, key=lambda piece: (piece.seat == seat, piece not in taken), default=None)
