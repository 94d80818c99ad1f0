"""ZombiePack's greedy bot: make for the cheapest unexplored edge, and then for the exit."""

from __future__ import annotations

from functools import lru_cache
from heapq import heappop, heappush

from ...engine.state import Move
from ...parts.squares import Square, beside
from . import town
from .rules import ZombiePackRules
from .town import Town

_ZOMBIE_COST = 4  # in steps


def greedy(game: ZombiePackRules, state: Town) -> Move:
    if state.phase == "walk":
        return _walk(game, state)
    if state.phase == "missed":
        # Three arms coins are worth more than one sun coin, as long as health is high.
        thrifty = state.shortfall > 2 and state.health[state.seat] > 2
        return town.LOSE_SUN if thrifty else town.SPEND_ARMS
    if state.phase == "place":
        return town.STARTS[-state.seat]
    return game.moves(state)[0]


def _walk(game: ZombiePackRules, state: Town) -> Move:
    pawn = town.pawn_of(state, state.seat)
    around = beside(pawn)
    goals: tuple[Square, ...] = ()
    if state.exit:
        guards = tuple(town.exit_guards(state))
        if town.tile_at(pawn) != state.exit:
            goals = town.squares_of(state.exit)
        elif guards or game.exact_movement:
            goals = guards or town.squares_of(state.exit)
        else:
            return town.STOP
    elif not state.ground.issuperset(around):
        return next(
            step for step, s in zip(town.STEPS, around, strict=True) if s not in state.ground
        )
    costs = _costs(state.ground, frozenset(state.zombies), goals)
    return town.STEPS[min(range(4), key=lambda way: costs.get(around[way], 10**6))]


@lru_cache(maxsize=64)
def _costs(
    ground: frozenset[Square], zombies: frozenset[Square], goals: tuple[Square, ...]
) -> dict[Square, int]:
    """The cost of entering each square and going on to a goal, or to any edge if there is none."""
    neighbours = town.streets(ground)
    ends = goals or [square for square, near in neighbours.items() if len(near) < 4]
    heap = sorted((_ZOMBIE_COST if square in zombies else 0, square) for square in ends)
    costs: dict[Square, int] = {}
    while heap:
        cost, square = heappop(heap)
        if square not in costs:
            costs[square] = cost
            for near in neighbours[square]:
                if near not in costs:
                    heappush(heap, (cost + 1 + (_ZOMBIE_COST if near in zombies else 0), near))
    return costs


def progress(game: ZombiePackRules, state: Town, seat: int) -> float:
    if seat in state.escaped:
        return 1.0
    pawn = state.pawns[seat]
    if not state.health[seat]:
        return 0.0
    if state.exit and pawn:
        away = town.distances(state.ground, town.squares_of(state.exit))[pawn]
        journey = 0.7 + 0.3 / (1 + away / 3 + len(town.exit_guards(state)) / 2)
    else:
        journey = 0.7 * len(state.tiles) / (2 * game.stack_size + 1)
    supplies = (2 * state.health[seat] + state.arms[seat]) / (2 * game.health + game.arms)
    return 0.45 * journey + 0.5 * supplies
