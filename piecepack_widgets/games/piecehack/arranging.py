"""How a PieceHack position is arranged by hand."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from piecepack_widgets import Piece
from piecepack_widgets.kit import Arranger, Dial, Handle, Square, Stamp, beside
from piecepack_widgets.kit.piecepack import Tile, tile_face

from .state import Dungeon, HackGame

_Entries = dict[str, Any]


def _position(game: HackGame, state: Dungeon) -> _Entries:
    return _laid(state, state.rooms, state.pawn) | {"health": state.health, "arms": state.arms}


def _laid(state: Dungeon, rooms: Mapping[Square, Tile], pawn: Square) -> _Entries:
    order = sorted(rooms, key=lambda place: place == pawn)
    is_fighting = rooms[pawn] == state.creature
    return {"rooms": [[*place, str(rooms[place])] for place in order], "fighting": is_fighting}


def _controls(game: HackGame, state: Dungeon) -> Iterator[Handle | Stamp | Dial]:
    here = state.rooms[state.pawn]
    for place, tile in state.rooms.items():
        yield Handle(Piece(tile_face(tile), *place), partial(_move_room, state, place))
    yield Handle("pawn", partial(_move_pawn, state))
    about = "Click beside the dungeon to lay a room, or on a room to take it away."
    yield Stamp("Room", about, partial(_lay_or_lift, state))
    yield Dial("Pawn's room", here, [here, *state.bag], partial(_change_room, state))
    if here.suit == "crowns":
        yield Dial("Creature lives", bool(state.creature), (False, True), "fighting")
    yield Dial("Health", state.health, range(1, game.health + 1), "health")
    yield Dial("Arms", state.arms, range(7), "arms")


def _move_pawn(state: Dungeon, to: Square) -> _Entries:
    if to not in state.rooms:
        raise ValueError("The pawn must be in a room.")
    return _laid(state, state.rooms, to)


def _move_room(state: Dungeon, place: Square, to: Square) -> _Entries:
    """Two rooms change places, and the pawn goes with its own."""
    swap = {place: to, to: place}
    rooms = {swap.get(at, at): tile for at, tile in state.rooms.items()}
    return _laid(state, rooms, swap.get(state.pawn, state.pawn))


def _lay_or_lift(state: Dungeon, place: Square) -> _Entries:
    if place in state.rooms:
        rooms = {at: tile for at, tile in state.rooms.items() if at != place}
        if not rooms:
            raise ValueError("The dungeon needs at least one room.")
        return _laid(state, rooms, state.pawn if state.pawn in rooms else [*rooms][-1])
    if state.rooms.keys().isdisjoint(beside(place)):
        raise ValueError("A new room shares an edge with another.")
    if not state.bag:
        raise ValueError("The bag is empty.")
    emptiest = min(state.bag, key=lambda tile: ("moons", "suns", "arms", "crowns").index(tile.suit))
    return _laid(state, state.rooms | {place: emptiest}, place)


def _change_room(state: Dungeon, tile: Tile) -> _Entries:
    rooms = state.rooms | {state.pawn: tile}
    return _laid(state, rooms, state.pawn) | {"fighting": tile.suit == "crowns"}


ARRANGER: Arranger = Arranger(_position, _controls)
