"""ZombiePack for bots and the lab. The bot makes for the cheapest edge, and then for the exit."""

from functools import lru_cache
from random import Random

from piecepack_widgets import Move
from piecepack_widgets.kit import Ground, Square, beside, nearest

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
    ground, tolls = state.ground, dict.fromkeys(state.zombies, _ZOMBIE_COST)
    best, _ = nearest(ground.beside[pawn], ground.beside, goals or _shore(ground), tolls=tolls)
    return STEPS[around.index(best) if best else 0]


@lru_cache(maxsize=16)
def _shore(ground: Ground) -> set[Square]:
    """The squares from which one step lays a tile."""
    return {square for square, near in ground.beside.items() if len(near) < 4}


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
