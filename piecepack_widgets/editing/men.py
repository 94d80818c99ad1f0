"""The controls for a list with the place of each of a seat's men, who may be off the board."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any

from ..engine.chance import Referee
from ..engine.game import AnyGame
from ..engine.scene import Scene
from ..kit.arranging import Entries, Handle, Stamp
from ..kit.squares import Square
from .places import pieces_on, place_at
from .tracing import adds_a_piece

NOWHERE = object()  # None cannot say so, as it may stand for a man who waits


def handles(scene: Scene, key: Any, listed: list[Any], seat: int | None) -> Iterator[Handle]:
    def moved(at: int, cell: Square) -> Entries:
        return {key: _put(listed, at, place_at(scene, cell))}

    for at, place in enumerate(listed):
        own = [piece for piece in pieces_on(scene, place) if piece.seat == seat]
        for piece in own[listed[:at].count(place) :][:1]:
            yield Handle(piece, partial(moved, at))


def tools(
    scene: Scene, key: Any, listed: list[Any], label: str, off: Any, seat: int | None
) -> Iterator[Stamp]:
    """`off` is what the list holds for a man who waits to come on."""

    def swapped(is_entering: bool, cell: Square) -> Entries:
        place = place_at(scene, cell)
        old, new = (off, place) if is_entering else (place, off)
        if old not in listed:
            raise ValueError("None is waiting." if is_entering else f"{place} has none of those.")
        return {key: _put(listed, listed.index(old), new)}

    own = label + ": {name}"
    yield Stamp(f"{own} on", "Click a place to bring one on.", partial(swapped, True), seat)
    yield Stamp(f"{own} off", "Click a place to take one off.", partial(swapped, False), seat)


def waiting(game: AnyGame, state: Any, name: str, seat: int, scene: Scene) -> Any:
    """What stands for that seat's man off the board, or NOWHERE, as for a hand of cards."""
    places = [spot.label for spot in scene.spots if spot.label]
    for position in (game.setup(Referee(0)), state) if places else ():
        with suppress(LookupError, TypeError, AttributeError):  # it may begin in another shape
            value = getattr(position, name)
            listed = value[seat]
            offs = (e for e in listed if isinstance(e, str | None) and e not in places)
            for off in islice(offs, 1):
                entered = _put(listed, listed.index(off), places[0])
                if adds_a_piece(game, position, name, _put(value, seat, entered)):
                    return off
    return NOWHERE


def _put(listed: list[Any], at: int, item: Any) -> list[Any]:
    return [*listed[:at], item, *listed[at + 1 :]]
