"""ZombiePack for bots and the lab. The bot makes for the cheapest edge, and then for the exit."""

from heapq import heapify, heappop, heappush
from random import Random

from piecepack_widgets import Move
from piecepack_widgets.kit import Square, beside

from .board import exit_guards, tile_at, tile_squares
from .state import LOSE_SUN, SPEND_ARMS, STARTS, STEPS, STOP, Town, ZombieGame

_ZOMBIE_COST = 4  # in steps


def greedy(game: ZombieGame, state: Town, rng: Random) -> Move:
    if state.phase == "walk":
        return _walk(game, state)
    if state.phase == "missed":
        # Three arms coins are worth more than one sun coin, as long as health is high.
        thrifty = state.shortfall > 2 and state.health[state.seat] > 2
        return LOSE_SUN if thrifty else SPEND_ARMS
    if state.phase == "place":
        return STARTS[-state.seat]
    return game.moves(state)[0]


def _walk(game: ZombieGame, state: Town) -> Move:
    pawn = state.pawn
    around = beside(pawn)
    goals: tuple[Square, ...] = ()
    if state.exit:
        guards = tuple(exit_guards(state))
        if tile_at(pawn) != state.exit:
            goals = tile_squares(state.exit)
        elif guards or game.exact_movement:
            goals = guards or tile_squares(state.exit)
        else:
            return STOP
    else:
        for at, square in enumerate(around):
            if square not in state.ground:
                return STEPS[at]
    return STEPS[_cheapest(state, around, goals)]


def _cheapest(state: Town, starts: tuple[Square, ...], goals: tuple[Square, ...]) -> int:
    """Which start is the first with the cheapest way to a goal, or to any edge if there is none."""
    neighbours, zombies, seen = state.ground.beside, state.zombies, set(starts)
    laid = [(at, square) for at, square in enumerate(starts) if square in neighbours]
    ways = [(_ZOMBIE_COST * (square in zombies), at, square) for at, square in laid]
    heapify(ways)
    while ways:
        cost, start, here = heappop(ways)
        if here in goals if goals else len(neighbours[here]) < 4:
            return start
        for there in neighbours[here]:
            if there not in seen:  # it costs the same from every side, so the first way in is best
                seen.add(there)
                heappush(ways, (cost + 1 + _ZOMBIE_COST * (there in zombies), start, there))
    return 0


def progress(game: ZombieGame, state: Town, seat: int) -> float:
    if seat in state.escaped:
        return 1.0
    pawn = state.pawns[seat]
    if not state.health[seat]:
        return 0.0
    if state.exit and pawn:
        away = state.ground.distances(*tile_squares(state.exit))[pawn]
        journey = 0.7 + 0.3 / (1 + away / 3 + len(exit_guards(state)) / 2)
    else:
        journey = 0.7 * len(state.tiles) / (2 * game.stack_size + 1)
    supplies = (2 * state.health[seat] + state.arms[seat]) / (2 * game.health + game.arms)
    return 0.45 * journey + 0.5 * supplies


def measure(game: ZombieGame, state: Town) -> dict[str, float]:
    return {
        "tiles_explored": len(state.tiles) - 1,
        "exit_found": state.exit is not None,
        "zombies_beaten": state.beaten,
        "zombies_in_town": len(state.zombies),
    }
