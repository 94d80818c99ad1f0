"""PieceHack in words."""

from piecepack_widgets import View
from piecepack_widgets.kit import count, listing

from .board import walled_in
from .state import Dungeon, Go, HackGame


def prompt(game: HackGame, state: Dungeon) -> str:
    if state.creature:
        needed = game.strength(state.creature) - state.arms * game.arms_bonus
        if needed <= 0:
            return "Roll to fight. Any roll beats this creature."
        if needed > 5:
            return f"Roll to fight. You need {needed}, which no die shows."
        return f"Roll to fight. You need {needed} or more on the die."
    if walled_in(state):
        return "You are walled in. Click any lit place to explore it."
    return "Click a lit place to explore a new room."


def describe(game: HackGame, state: Dungeon, view: View) -> str:
    lines = [
        f"Health {state.health} of {game.health}, arms {state.arms}, "
        f"crowns {len(state.crowns)} of {game.crowns_to_win}.",
        f"You are in the {state.rooms.get(state.pawn, 'doorway')}, "
        f"with {count(len(state.rooms), 'room')} explored and {len(state.bag)} in the bag.",
    ]
    if state.creature:
        lines.append(f"You are fighting a creature of strength {game.strength(state.creature)}.")
    elif not state.outcome:
        moves = (move for move in game.moves(state) if isinstance(move, Go))
        ways = sorted(moves, key=lambda move: (move.dy, move.dx))
        lines.append(f"You can explore {listing(ways, 'or')}.")
    lurking = [game.strength(tile) for tile in state.bag if tile.suit == "crowns"]
    lines.append(f"Strengths of the creatures in the bag: {listing(lurking) or 'none'}.")
    return "\n".join(lines)
