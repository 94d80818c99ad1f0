"""What the adventurer may do, and why not."""

from collections.abc import Iterable

from piecepack_widgets import Move, Refusal
from piecepack_widgets.kit import DIRECTIONS, Ground, beside

from . import rulebook as book
from .board import going_to, walled_in
from .state import FIGHT, Dungeon, Fight, Go, HackGame

_USUAL_MOVES = (FIGHT, *(Go(*direction) for direction in DIRECTIONS))
_IN_THE_WAY = book.NO_FLEEING.refuse("The creature is in your way. Fight it first.")
_EXPLORED = book.NEW_ROOMS.refuse("That room is already explored.")
_NO_CREATURE = book.CROWN_ROOM.refuse("There is no creature here to fight.")


def candidates(game: HackGame, state: Dungeon) -> Iterable[Move]:
    if not walled_in(state):
        return _USUAL_MOVES
    return (FIGHT, *(going_to(state, place) for place in Ground(state.rooms).edge()))


def why_not(game: HackGame, state: Dungeon, move: Move) -> Refusal | None:
    if isinstance(move, Go):
        if state.creature:
            return _IN_THE_WAY
        place = (state.pawn[0] + move.dx, state.pawn[1] + move.dy)
        if place in state.rooms:
            return _EXPLORED
        if abs(move.dx) + abs(move.dy) == 1:
            return None
        if not walled_in(state):
            return book.ADJACENT.refuse("That place shares no edge with your room.")
        if state.rooms.keys().isdisjoint(beside(place)):
            return book.WALLED_IN.refuse("That place shares no edge with any room.")
    elif isinstance(move, Fight) and not state.creature:
        return _NO_CREATURE
    return None
