"""ZombiePack in words."""

from piecepack_widgets import View
from piecepack_widgets.kit import Square, bearing, beside, count, listing, reading_order

from .board import exit_guards, tile_at, tiles_left
from .pieces import strength
from .state import CORNERS, Town, ZombieGame


def prompt(game: ZombieGame, state: Town) -> str:
    if state.phase == "place":
        return "Click a square of the start tile to put your pawn there."
    if state.phase == "roll":
        return "Roll to see how far you can move."
    if state.phase == "fight":
        zombie = state.zombies.get(state.pawns[state.seat] or (0, 0))
        needed = game.target if zombie is None else strength(game, state, zombie)
        return f"A zombie is on your square. Roll {needed} or more to beat it."
    if state.phase == "missed":
        return f"You missed by {state.shortfall}. Pay in arms, or in health."
    left = f"{count(state.steps, 'step')} left."
    if not state.exit:
        return f"{left} Click a lit square. Step off an edge to look for the exit."
    if exit_guards(state):
        return f"{left} Clear the zombies off the exit, and stay on it."
    return f"{left} End your move on the exit."


def fate(state: Town, seat: int) -> str:
    return "escaped" if seat in state.escaped else "" if state.health[seat] else "dead"


def describe(game: ZombieGame, state: Town, view: View) -> str:
    """Places are given from the pawn of the seat to move, as the steps are."""
    origin = state.pawns[state.seat] or next(filter(None, state.pawns), None)
    lines = []
    for seat, pawn in enumerate(state.pawns):
        whereabouts = fate(state, seat) or "not yet placed"
        if pawn and origin and seat not in state.escaped:
            whereabouts = _corner(state, pawn) if pawn == origin else bearing(pawn, origin)
        supplies = f"health {state.health[seat]}, arms {state.arms[seat]}"
        lines.append(f"{view.names[seat]}: {supplies}, {whereabouts}.")
    if origin:
        zombies = [bearing(s, origin) for s in sorted(state.zombies, key=reading_order)]
        lines.append(f"Zombies: {'; '.join(zombies) or 'none'}.")
        edges = [bearing(s, origin) for s in beside(origin) if s not in state.ground]
        if edges:
            lines.append(f"{'Unexplored' if tiles_left(state) else 'Wall'}: {listing(edges)}.")
        if len(state.tiles) > 1:
            corners = "; ".join(bearing(place, origin) for place in state.tiles)
            lines.append(f"The tiles' northwest squares: {corners}.")
        if state.exit:
            guards = count(len(exit_guards(state)), "zombie")
            lines.append(f"The exit's northwest square: {bearing(state.exit, origin)}, {guards}.")
    lines.append(
        f"Stacks: {state.first_stack} and {state.second_stack} tiles. "
        f"Pool: {count(len(state.pool), 'zombie')}."
    )
    if state.steps:
        lines.append(f"{count(state.steps, 'step')} left.")
    if state.phase in ("fight", "missed") and not state.outcome:
        lines.append(prompt(game, state))
    return "\n".join(lines)


def _corner(state: Town, square: Square) -> str:
    name = next(name for name, at in CORNERS.items() if at == (square[0] & 1, square[1] & 1))
    return f"in the {name} of {'the exit' if tile_at(square) == state.exit else 'a tile'}"
