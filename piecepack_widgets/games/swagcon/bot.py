"""SwagCon's greedy bot: the best swag within reach, the nearest crowd chit, and no jams."""

from __future__ import annotations

from ...engine.state import Move
from .ending import score
from .hall import Lie, room_entered
from .movement import COMPASS, STEP_KINDS, pawn_routes, spend
from .navigation import FAR, clear_step, crowd_map, open_crowd_map, pawn_map, shelter, shuts_a_door
from .outlook import Outlook
from .rules import SwagConRules
from .state import (
    COLLECT,
    END_TURN,
    ROLL,
    STOP_CROWD,
    STOP_PAWN,
    Convention,
    SetDie,
    shift,
    use,
    walk,
)
from .tactics import TACTICS

BUILT_IN = frozenset(kind.key for kind in SwagConRules.kinds)


def greedy(game: SwagConRules, state: Convention) -> Move:
    move = _choice(Outlook(game, state))
    # A house rule may forbid what this bot has in mind.
    return move if game.why_not(state, move) is None else game.moves(state)[-1]


def _choice(view: Outlook) -> Move:
    state = view.state
    if state.phase == "set":
        return SetDie(max(view.game.die_to_set(state).faces))
    if state.on_offer in state.crowd_booths:
        return shift((state.on_offer, state.on_offer)) if _tucks_in_first(view) else COLLECT
    if state.on_offer and state.on_offer in view.swag:
        return COLLECT
    if not state.inside and (ability := _ability(view)):
        return ability
    if state.phase == "pawn":
        return (state.pawn_steps and _pawn_step(view)) or STOP_PAWN
    if state.phase == "crowd":
        return (state.crowd_steps and _crowd_step(view)) or STOP_CROWD
    return ROLL if state.phase == "roll" else END_TURN


def _tucks_in_first(view: Outlook) -> bool:
    """The second half can collect as well as the first, and leaves the doorway clear."""
    state, lie = view.state, view.crowd
    if state.phase != "crowd" or not state.crowd_steps or lie[0] == lie[1]:
        return False
    return len(view.chits) <= 1 or shuts_a_door(view.hall, lie, view.in_crowds_way())


def _ability(view: Outlook) -> Move | None:
    game, state, hand = view.game, view.state, view.hand
    for key, tactic in TACTICS[state.phase].items():
        if hand.get(key) and game.why_not_ready(state, key) is None:
            kind = game.swag[key]
            # Where a used chit scores nothing, only hurrying the crowd is worth a point.
            if kind.reusable or game.used_swag_scores or key == "pizza":
                target = tactic(view)
                if target is not None and kind.why_not(game, state, target) is None:
                    return use(key, target)
    if BUILT_IN.issuperset(hand):
        return None
    for kind in game.ready_kinds(state):
        if kind.key not in BUILT_IN:
            legal = (t for t in kind.targets(game, state) if not kind.why_not(game, state, t))
            appeals = {target: kind.appeal(game, state, target) for target in legal}
            if appeals and max(appeals.values()) > 0:
                return use(kind.key, max(appeals, key=appeals.__getitem__))
    return None


def _pawn_step(view: Outlook) -> Move | None:
    game, state, hall, here = view.game, view.state, view.hall, view.pawn
    steps, swag, blocked = state.pawn_steps, view.swag, view.in_pawns_way()
    if state.inside:
        return _step_with_swag(view, swag)
    if view.hand.get("glove") and (goals := _bumping_places(view)):
        distances = pawn_map(hall, goals, blocked)
        if 0 < distances.get(here, FAR) < steps:
            return _downhill(view, distances, blocked)
    as_the_crow_flies = hall.distances[here]
    near = [booth for booth in swag if as_the_crow_flies[booth] <= steps]
    for booth in sorted(near, key=view.value, reverse=True):
        there = clear_step(hall.distances[booth], hall.beside, here, blocked.__contains__)
        if there:
            return walk(there)
        distances = pawn_map(hall, (booth,), blocked)
        if (distances.get(here, FAR) or 2) <= steps:
            return _downhill(view, distances, blocked)
    helpers = [kind for kind in STEP_KINDS if spend(game, state, state.played, kind)]
    if near and helpers and (step := _step_with_swag(view, swag)):
        return step
    distances = pawn_map(hall, swag, blocked)
    if here not in distances:
        room = shelter(hall, pawn_map(hall, (here,), blocked), swag)
        if room is None or room == here:
            return None
        distances = pawn_map(hall, (room,), blocked)
    if COMPASS in helpers:
        for there in hall.diagonals[here]:
            if distances.get(there, FAR) < distances[here] - 1 and (
                steps > 1 or not shuts_a_door(hall, [there], blocked)
            ):
                return walk(there)
    return _downhill(view, distances, blocked)


def _bumping_places(view: Outlook) -> tuple[str, ...]:
    game, state, hall = view.game, view.state, view.hall
    if not game.used_swag_scores or "glove" in game.switched_off:
        return ()
    return tuple(
        near
        for seat, place in enumerate(state.pawns)
        if place in hall.squares and not state.hands[seat].keys() <= view.hand.keys()
        for near in hall.beside[place]
    )


def _step_with_swag(view: Outlook, swag: tuple[str, ...]) -> Move | None:
    """Towards swag that only a pass or a diagonal brings within reach, or else out of a piece."""
    routes = pawn_routes(view.game, view.state)
    goal = max((booth for booth in swag if booth in routes), key=view.value, default=None)
    if goal is None and view.state.inside:
        distances = view.pawn_map()
        goal = min(routes, key=lambda place: distances.get(place, FAR))
    return walk(routes[goal].places[0]) if goal else None


def _downhill(view: Outlook, distances: dict[str, int], blocked: frozenset[str]) -> Move | None:
    hall, here = view.hall, view.pawn
    nearer = distances[here] or 2
    steps = [there for there in hall.beside[here] if distances.get(there, FAR) < nearer]
    if view.state.pawn_steps == 1:
        polite = [there for there in steps if not shuts_a_door(hall, [there], blocked)]
        steps = polite or (steps if shuts_a_door(hall, [here], blocked) else [])
    return walk(steps[0]) if steps else None


def _crowd_step(view: Outlook) -> Move | None:
    hall, here = view.hall, view.crowd
    if not view.chits and here[0] == here[1]:
        return None
    blocked = view.in_crowds_way()
    if view.chits:
        distances = open_crowd_map(hall, view.chits)
        step = clear_step(distances, hall.crowd_steps, here, blocked.intersection)
        if step and not shuts_a_door(hall, step, blocked):
            return shift(step)
    free = [lie for lie in hall.crowd_steps[here] if blocked.isdisjoint(lie)]
    if not view.chits and (here[0], here[0]) in free:
        return shift((here[0], here[0]))
    distances = view.crowd_map()
    if here not in distances:
        reach = crowd_map(hall, (here,), blocked)
        rooms = {one: steps for (one, other), steps in reach.items() if one == other}
        room = shelter(hall, rooms, view.chits)
        if room is None or (room, room) == here:
            return None
        distances = crowd_map(hall, ((room, room),), blocked)

    def cost(lie: Lie) -> int:
        return -1 if room_entered(here, lie) in view.chits else distances[lie]

    free.sort(key=cost)
    if not free:
        return None
    collects = cost(free[0]) < 0
    if collects or view.state.crowd_steps == 1:  # it will stay where this step leaves it
        polite = next((lie for lie in free if not shuts_a_door(hall, lie, blocked)), None)
        if polite and cost(polite) < (0 if collects else distances[here] or 1):
            return shift(polite)
        if not collects:
            return shift(polite or free[0]) if shuts_a_door(hall, here, blocked) else None
    return shift(free[0])


def progress(game: SwagConRules, state: Convention, seat: int) -> float:
    """Swag counts for more as the crowd chits come in, since it wins nothing without them."""
    needed = game.crowd_chits
    chits = min(len(state.crowd_chits[seat]) / needed, 1) if needed else 1
    swag = score(game, state, seat) / game.target
    return 0.4 * swag + 0.2 * chits + 0.4 * swag * chits
