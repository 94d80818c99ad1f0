"""The shape of the dungeon."""

from piecepack_widgets.kit import Square, beside

from .state import Dungeon, Go


def walled_in(state: Dungeon) -> bool:
    rooms = state.rooms
    north, east, south, west = beside(state.pawn)
    return north in rooms and east in rooms and south in rooms and west in rooms


def going_to(state: Dungeon, place: Square) -> Go:
    return Go(place[0] - state.pawn[0], place[1] - state.pawn[1])
