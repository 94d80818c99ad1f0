"""How the zombies hunt."""

from ...parts.squares import Square
from .town import Town, distances, streets


def hunt(state: Town, how_many: int, how_far: int) -> int:
    """Move the zombies, and return how many did."""
    zombies, neighbours = state.zombies, streets(state.ground)
    to_any = distances(state.ground, tuple(pawn for pawn in state.pawns if pawn))
    active = state.pawns[state.active]
    to_active = distances(state.ground, (active,)) if active else to_any

    def priority(square: Square) -> tuple[int, bool, int, int]:
        return to_any[square], to_active[square] > to_any[square], square[1], square[0]

    moved = 0
    for start in sorted(zombies, key=priority):
        ends = {start}
        for nearer in range(to_any[start] - 1, to_any[start] - 1 - how_far, -1):
            onward = {
                square
                for end in ends
                for square in neighbours[end]
                if to_any[square] == nearer and square not in zombies
            }
            if not onward:
                break
            ends = onward
        if start not in ends:
            zombies[min(ends, key=priority)] = zombies.pop(start)
            moved += 1
            if moved == how_many:
                break
    return moved
