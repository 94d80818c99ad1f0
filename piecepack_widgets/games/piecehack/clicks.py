"""What a click on each place tries."""

from piecepack_widgets import Action, Spot
from piecepack_widgets.kit import Square

from .board import going_to
from .state import FIGHT, Dungeon

ROLL_TO_FIGHT = Action([FIGHT], "Roll to fight")


def spot(state: Dungeon, place: Square) -> Spot:
    label = f"The {state.rooms[place]}" if place in state.rooms else ""
    if place == state.pawn and state.creature:
        return Spot(*place, [ROLL_TO_FIGHT], label, tone="risk")
    move = going_to(state, place)
    return Spot(*place, [Action([move], f"Explore {move}", piece="pawn")], label, tone="pick")
