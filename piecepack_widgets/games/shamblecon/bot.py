"""Shamble-Con's greedy bot.

Rivals stand up whatever it leaves lying, so it attacks only when it can use the gap in the same
turn. A lone pawn paves its way with discs, since every fall sends it back. A group keeps an
action in hand to stand up again, and goes back for a pawn that zombies hold down.
"""

from __future__ import annotations

from collections.abc import Iterator
from math import inf
from random import Random

from ...engine.state import Move
from .hall import SMALL, within_one_move
from .routes import Route, bare_route, next_goal, route
from .rules import FACES, ShambleConRules
from .state import (
    END_ACTIONS,
    END_TURN,
    Convention,
    attempt,
    go,
    knock,
    lay,
    raise_zombie,
    stand,
)

_SIDESTEP = 0.5  # the chance of giving way in a jam; if both sides always did, it would last
_HELD_DOWN, _UNDERFOOT, _NEXT_STEP, _NEARBY = 30.0, 4.0, 6.0, 1.0  # what a lying zombie is worth


def greedy(game: ShambleConRules, state: Convention, rng: Random) -> Move:
    wishes = _stand_ups(game, state) if state.stand_ups else _actions(game, state, rng)
    for move in wishes:
        if game.why_not(state, move) is None:
            return move
    return game.moves(state)[0]  # a house rule forbids even passing


def _goal(game: ShambleConRules, state: Convention, seat: int) -> int:
    return next_goal(
        game.hall, game.homes[seat], state.cards[seat], state.done[seat], game.objectives
    )


def _route(game: ShambleConRules, state: Convention, seat: int, goal: int) -> Route:
    return route(game.hall, goal, state.discs, seat, not state.done[seat])


def _actions(game: ShambleConRules, state: Convention, rng: Random) -> Iterator[Move]:
    """Moves from best to worst. The rules decide which of them are legal."""
    seat, names = state.seat, game.hall.names
    pawns, lying = state.pawns[seat], state.lying[seat]
    if pawns[0] in state.cards[seat]:
        yield attempt(names[pawns[0]])
    goal, held_down = _goal(game, state, seat), None
    ready = []
    for at, left in enumerate(state.actions):
        if not lying[at]:
            if left:
                ready.append(at)
        elif state.room[pawns[at]]:
            yield stand(at + 1)
        elif pawns[at] != goal and game.standing_zombies(state, pawns[at]):
            held_down = pawns[at]  # where only pawns are in the way, moving on is what frees it
    way = _route(game, state, seat, goal if held_down is None else held_down)
    if held_down is not None:
        yield from (knock(at + 1, names[held_down]) for at in ready if _dares(game, state, at))
        near = (held_down, *game.hall.neighbours[held_down])
        ready = [at for at in ready if pawns[at] not in near]
    if len(pawns) > 1:
        yield from _group(game, state, way, ready, rng)
    elif ready:
        yield from _alone(game, state, way)
    for at in ready:
        if _jammed(game, state, way, pawns[at]) and rng.random() < _SIDESTEP:
            yield from _give_way(game, state, at, rng)
    yield END_ACTIONS


def _best_exit(game: ShambleConRules, state: Convention, way: Route, here: int) -> int | None:
    """The best space to enter next, at once or after a knock-down."""
    best, least = None, inf
    for there, if_open, if_full in way.exits(here):
        if state.room[there]:
            if if_open < least:
                best, least = there, if_open
        elif if_full < least and game.standing_zombies(state, there):
            best, least = there, if_full
    return best


def _dares(game: ShambleConRules, state: Convention, at: int) -> bool:
    """Whether a pawn has an action to follow an attack, or no reason to keep one."""
    if state.actions[at] > 1:
        return True
    pawns = state.pawns[state.seat]
    if len(pawns) > 1 or game.return_at_turn_end:
        return not game.stand_ups and state.lying[state.seat].count(False) > 1
    return not game.stand_ups or pawns[0] == game.homes[state.seat]


def _alone(game: ShambleConRules, state: Convention, way: Route) -> Iterator[Move]:
    hall, here = game.hall, state.pawns[state.seat][0]
    there = _best_exit(game, state, way, here)
    if there is None:
        return
    if there == way.goal:
        yield go(1, hall.names[there])
    yield lay(1, hall.names[here])
    yield lay(1, hall.names[there])
    yield go(1, hall.names[there])
    if _dares(game, state, 0):
        unpaved = hall.kinds[here] == SMALL and state.disc_owner(here) is None
        falls_cost = not game.return_at_turn_end and game.knock_bonus < FACES[-1] - 2
        if unpaved and falls_cost and there != way.goal and _discs_left(game, state):
            yield knock(1, hall.names[here])
        yield knock(1, hall.names[there])


def _discs_left(game: ShambleConRules, state: Convention) -> int:
    return game.discs - len(state.discs[state.seat])


def _group(
    game: ShambleConRules, state: Convention, way: Route, ready: list[int], rng: Random
) -> Iterator[Move]:
    names, pawns = game.hall.names, state.pawns[state.seat]
    # A pawn with one action left takes a gap first, as the others can still open another.
    ready = sorted(ready, key=lambda at: (state.actions[at], -way.cost[pawns[at]]))
    exits = [(at, _best_exit(game, state, way, pawns[at])) for at in ready]
    for at, there in exits:
        if there is None or not state.room[there]:
            continue
        if not (_plugs(game, state, way, there) and rng.random() < _SIDESTEP):
            yield go(at + 1, names[there])
    shut_out = not state.room[way.goal] and pawns.count(way.goal) < len(pawns)
    for at, there in exits:
        if _dares(game, state, at):
            if there is not None:
                yield knock(at + 1, names[there])
            elif pawns[at] == way.goal and shut_out:
                yield knock(at + 1, names[way.goal])
    for at in ready:
        yield lay(at + 1, names[pawns[at]])


def _jammed(game: ShambleConRules, state: Convention, way: Route, here: int) -> bool:
    """Whether pawns fill every way on from a space: a rival's, or a queue behind a rival's."""
    return _best_exit(game, state, way, here) is None and any(
        seat != state.seat or _jammed(game, state, way, there)
        for there, _, _ in way.exits(here)
        for seat, pawns in enumerate(state.pawns)
        if there in pawns
    )


def _plugs(game: ShambleConRules, state: Convention, way: Route, space: int) -> bool:
    """Whether a step would take the last place through which a rival could leave a jam."""
    return state.room[space] == 1 and _jammed(game, state, way, space)


def _give_way(game: ShambleConRules, state: Convention, at: int, rng: Random) -> Iterator[Move]:
    hall = game.hall
    neighbours = hall.neighbours[state.pawns[state.seat][at]]
    yield from (go(at + 1, hall.names[space]) for space in neighbours)
    if _dares(game, state, at):
        yield from (knock(at + 1, hall.names[s]) for s in rng.sample(neighbours, len(neighbours)))


def _stand_ups(game: ShambleConRules, state: Convention) -> Iterator[Move]:
    """Zombies that are more in a rival's way than in this seat's, the worst first."""
    worth = {space: 0.0 for space in sorted(state.fallen) if state.room[space]}
    for seat in range(game.players):
        weight = -6.0 if seat == state.seat else 1.0 + len(state.done[seat])
        for space, value in _wanted(game, state, seat):
            if space in worth:
                worth[space] += weight * value
    for space in sorted(worth, key=worth.__getitem__, reverse=True):
        if worth[space] > 0:
            yield raise_zombie(game.hall.names[space])
    yield END_TURN


def _wanted(game: ShambleConRules, state: Convention, seat: int) -> Iterator[tuple[int, float]]:
    """Where a seat would like zombies to stay down, as far as the seat to move can tell."""
    homeward = len(state.done[seat]) == game.objectives
    known = homeward or seat == state.seat or not game.secret_objectives
    way = _route(game, state, seat, _goal(game, state, seat)) if known else None
    for here, lying in zip(state.pawns[seat], state.lying[seat], strict=True):
        yield here, _HELD_DOWN if lying else _UNDERFOOT
        if way:
            for steps, space in enumerate(way.ahead(here), 1):
                yield space, _NEXT_STEP / steps
            for space, _, _ in way.exits(here):
                yield space, _NEARBY
        else:
            for space in within_one_move(game.hall, state.discs[seat], here):
                yield space, _NEARBY


def progress(game: ShambleConRules, state: Convention, seat: int) -> float:
    """Each objective is an equal share, and the run home is another."""
    if game.has_won(state, seat):
        return 1.0
    pawns, done = state.pawns[seat], state.done[seat]
    if state.wait[seat]:
        leg = 1 - 0.2 * state.wait[seat] / FACES[-1]
    else:
        goal = _goal(game, state, seat)
        whole = bare_route(game.hall, goal, not done).cost[game.return_point(state, seat)]
        cost = _route(game, state, seat, goal).cost
        left = sum(cost[space] for space in pawns) / len(pawns)
        leg = 0.75 * max(1 - left / whole, 0)
    return (len(done) + leg) / game.most_pawns
