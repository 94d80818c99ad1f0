"""The shape of the dungeon."""

from piecepack_widgets.kit import Square

from .state import Dungeon, Go


def walled_in(state: Dungeon) -> bool:
    rooms, (x, y) = state.rooms, state.pawn
    return (
        (x, y - 1) in rooms and (x + 1, y) in rooms and (x, y + 1) in rooms and (x - 1, y) in rooms
    )


def going_to(state: Dungeon, place: Square) -> Go:
    return Go(place[0] - state.pawn[0], place[1] - state.pawn[1])
