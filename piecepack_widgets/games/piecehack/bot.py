"""PieceHack's greedy bot. No choice changes the odds, so it only keeps the dungeon compact."""

from ...engine.state import Move
from .rules import FIGHT, Dungeon, Go, PieceHackRules


def greedy(game: PieceHackRules, state: Dungeon) -> Move:
    if state.creature and game.why_not(state, FIGHT) is None:
        return FIGHT
    x, y = state.pawn

    def remoteness(move: Move) -> float:
        if not isinstance(move, Go):  # a house rule's move, which this bot cannot judge
            return float("inf")
        return (x + move.dx) ** 2 + 2 * (y + move.dy) ** 2

    return min(game.moves(state), key=remoteness)


def progress(game: PieceHackRules, state: Dungeon) -> float:
    crowns = len(state.crowns) / game.crowns_to_win
    return 0.5 * crowns + 0.3 * state.health / game.health + 0.2 * min(state.arms, 5) / 5
