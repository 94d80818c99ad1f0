"""ZombiePack for bots and the lab. The bot makes for the cheapest edge, and then for the exit."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import repeat
from math import inf
from random import Random

from piecepack_widgets import Move
from piecepack_widgets.kit import Ground, Reach, Square, beside, reach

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
    elif not state.ground.issuperset(around):
        return next(step for step, s in zip(STEPS, around, strict=True) if s not in state.ground)
    costs = _costs(state.ground, frozenset(state.zombies), goals)
    totals = [costs.get(near, inf) + _ZOMBIE_COST * (near in state.zombies) for near in around]
    return STEPS[totals.index(min(totals))]


@lru_cache(maxsize=64)
def _costs(ground: Ground, zombies: frozenset[Square], goals: tuple[Square, ...]) -> Reach[Square]:
    """The cost from each square to a goal, or to any edge if there is none."""
    ends = goals or [square for square, near in ground.beside.items() if len(near) < 4]

    def steps(square: Square) -> Iterable[tuple[Square, int]]:
        return zip(ground.beside[square], repeat(1 + _ZOMBIE_COST * (square in zombies)))

    return reach(ends, steps, weighted=True)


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
