"""SwagCon for bots and the lab. The bot wants near swag, the nearest crowd chit, and no jams."""

from collections.abc import Callable, Container
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import filterfalse
from operator import countOf
from random import Random

from piecepack_widgets import Move
from piecepack_widgets.kit import Distances, Foresight, lawful, nearest

from .board import (
    A_LONG_WALK,
    FAR,
    HOME,
    Lie,
    VendorHall,
    booths_near,
    crowd_heading,
    crowd_map,
    lies_in,
    maps_to_booths_at,
    open_pawn_map,
    pawn_map,
    room_entered,
    shelter,
    shuts_a_door,
)
from .effects import qualifies, result, score
from .legality import (
    COMPASS,
    ENDS_PHASE,
    STEP_KINDS,
    added_moves,
    die_to_set,
    in_crowds_way,
    in_pawns_way,
    legal_targets,
    may_collect,
    pawn_routes,
    ready_kinds,
    spend,
    why_not_shift,
    why_not_take,
    why_taken,
)
from .pieces import KINDS, read_seat_and_word
from .state import (
    COLLECT,
    MARKS,
    Convention,
    SetDie,
    SwagGame,
    lie_words,
    shift,
    use,
    walk,
)

_BUILT_IN = frozenset(kind.key for kind in KINDS)
# What a kind is worth beyond its point, roughly in steps saved. Other kinds are worth 1.
WORTH = {"rocket": 6, "clock": 6, "glove": 5, "magnet": 5, "compass": 3, "battery": 3}
WORTH |= dict.fromkeys(("coffee", "bullhorn", "wrench", "mask"), 4)
WORTH |= dict.fromkeys(("pizza", "sneaker", "wand"), 2)
# The swag that a face-up kind goes on to bring, rounded from a fit to greedy bots' games.
_PROMISE = dict.fromkeys(("rocket", "clock", "wand", "mask", "sneaker", "key", "coffee"), 0.3)
_PROMISE |= {"glove": 1.0, "wrench": 0.7, "magnet": 0.5, "compass": 0.3, "pizza": 0.1}


# What the seat to move wants.


def _unwanted(game: SwagGame, state: Convention) -> Container[str]:
    """Its own kinds, and those that a house rule forbids it, unless that would leave none."""
    hand = state.hands[state.seat]
    if not game._limits_swag:
        return hand
    there, barred, allowed = state.copy(), list[str](), False
    with suppress(Exception):  # the rule is asked early, and may need a roll or a real entry
        for booth in filter(partial(state.has_swag_for, state.seat), state.booths):
            there.pawns[state.seat] = there.on_offer = booth
            if not why_not_take(game, there, state.booths[booth]):
                allowed = True
            elif barred or not added_moves(game, there):  # one of which may lift the refusal
                barred.append(state.booths[booth])
            else:
                return hand
    return {*hand, *barred} if allowed else hand


def swag_wanted(game: SwagGame, state: Convention) -> list[str]:
    """The booths that its pawn heads for."""
    hand, stock = _unwanted(game, state), state.stock
    found = [booth for booth, kind in state.booths.items() if stock[kind] and kind not in hand]
    return [] if found and holds_back(game, state, found[0]) else found


def holds_back(game: SwagGame, state: Convention, booth: str) -> bool:
    """Taking the last chit before the crowd is done would throw away a likely win."""
    if state.stock[state.booths[booth]] > 1 or sum(state.stock.values()) > 1:
        return False
    if not _wants_chits(game, state) or crowd_distance(game, state) == FAR:
        return False
    mine = score(game, state, state.seat) + 1
    rivals = (seat for seat in range(game.players) if qualifies(game, state, seat))
    return all(score(game, state, seat) <= mine for seat in rivals)


def rank(state: Convention, booth: str) -> int:
    """The lowest is best. Scarce swag comes first: the rest may still be there later."""
    kind = state.booths[booth]
    return 2 * state.stock[kind] - WORTH.get(kind, 1)


def to_swag(game: SwagGame, state: Convention, start: str) -> tuple[str | None, float]:
    """The pawn's first step from a place towards the nearest swag, and the steps in all."""
    hall, hand, kinds, stock = game.hall, _unwanted(game, state), state.booths, state.stock
    ways = booths_near(hall, start, A_LONG_WALK)
    for booth in ways:
        if booth in kinds and kinds[booth] not in hand and stock[kinds[booth]]:
            first, steps, squares = ways[booth]
            if holds_back(game, state, booth):
                return None, FAR
            if is_clear(state, squares):  # as it usually is
                return first, steps
            break
    if not (swag := swag_wanted(game, state)):
        return None, FAR
    distances = pawn_map(hall, (*swag,), in_pawns_way(hall, state, state.seat))
    best = (distances.nearer(start) or sorted(hall.beside[start], key=distances.__getitem__))[0]
    return best if distances[best] < FAR else None, distances[best] + 1


def pawn_distance(game: SwagGame, state: Convention) -> float:
    """Steps to the next swag. A pawn that was put in the booth must go out and in again."""
    return to_swag(game, state, state.pawns[state.seat])[1] or 2


def crowd_distance(game: SwagGame, state: Convention) -> float:
    hall, seat = game.hall, state.seat
    goals = lies_in(hall, chits_wanted(game, state, seat))
    return crowd_map(hall, goals, in_crowds_way(hall, state, seat))[state.crowds[seat]] or 2


def chits_wanted(game: SwagGame, state: Convention, seat: int) -> tuple[str, ...]:
    held = state.crowd_chits[seat]
    if len(held) >= game.crowd_chits:
        return ()
    wanted: tuple[str, ...] = ()
    for booth in state.crowd_booths:
        if booth not in held:
            wanted += (booth,)
    return wanted


def _wants_chits(game: SwagGame, state: Convention) -> bool:
    return bool(chits_wanted(game, state, state.seat))


# Choosing a move.


@lawful
def greedy(game: SwagGame, state: Convention, rng: Random) -> Move:
    phase, hand = state.phase, state.hands[state.seat]
    if phase == "set":
        return SetDie(max(die_to_set(game, state).faces))
    if booth := state.on_offer:
        if booth in state.crowd_booths:
            return shift((booth, booth)) if _tucks_in_first(game, state) else COLLECT
        if state.has_swag_for(state.seat, booth) and not holds_back(game, state, booth):
            is_refused = game._limits_swag and why_not_take(game, state, state.booths[booth])
            return _make_room(game, state) if is_refused else COLLECT
    # But for the Glove, abilities wait until a piece has no steps left.
    if phase == "pawn" and state.pawn_steps:
        if "glove" in hand and hand["glove"] and (move := _ability(game, state, "glove")):
            return move
        step = _step_with_swag if state.inside else _pawn_step
    elif phase == "crowd" and state.crowd_steps:
        step = _crowd_step
    else:
        step = None
        for key in TACTICS[phase]:
            if key in hand and hand[key] and (move := _ability(game, state, key)):
                return move
    # Only a house rule can have added a kind.
    if game.kinds is not KINDS and (move := _added_ability(game, state)):
        return move
    return (step and step(game, state)) or ENDS_PHASE[phase]


def _make_room(game: SwagGame, state: Convention) -> Move:
    """The best of a house rule's moves that is sure to let it collect, such as dropping a chit.

    With none it tries to collect anyway, so that the lab warns that it does not know the rule.
    """
    after = Foresight(game, state).after
    worths = {
        move: progress(game, then, state.seat)
        for move in added_moves(game, state)
        if (then := after(move)) and not game.why_not(then, COLLECT)
    }
    return max(worths, key=worths.__getitem__, default=COLLECT)


def _tucks_in_first(game: SwagGame, state: Convention) -> bool:
    """The second half can collect as well as the first, and leaves the doorway clear."""
    hall, seat, lie = game.hall, state.seat, state.crowds[state.seat]
    if state.phase != "crowd" or not state.crowd_steps or lie[0] == lie[1]:
        return False
    is_last = len(chits_wanted(game, state, seat)) <= 1
    return is_last or shuts_a_door(hall, lie, in_crowds_way(hall, state, seat))


def _ability(game: SwagGame, state: Convention, key: str) -> Move | None:
    kind = game._timely[state.phase].get(key)
    if not kind or state.inside:
        return None
    if kind.reusable:
        if key in state.played and not spend(game, state, state.played, key):
            return None
    # Where a used chit scores nothing, only hurrying the crowd is worth a point.
    elif not (game.used_swag_scores or key == "pizza"):
        return None
    target = TACTICS[state.phase][key](game, state)
    return None if target is None or kind.why_not(game, state, target) else use(key, target)


def _added_ability(game: SwagGame, state: Convention) -> Move | None:
    for kind in () if state.inside else ready_kinds(game, state):
        if kind.key not in _BUILT_IN:
            legal = legal_targets(game, state, kind)
            appeals = {target: kind.appeal(game, state, target) for target in legal}
            if appeals and max(appeals.values()) > 0:
                return use(kind.key, max(appeals, key=appeals.__getitem__))
    return None


def _pawn_step(game: SwagGame, state: Convention) -> Move | None:
    hall, seat, steps = game.hall, state.seat, state.pawn_steps
    here, hand, kinds, stock = state.pawns[seat], _unwanted(game, state), state.booths, state.stock
    if state.hands[seat].get("glove") and (goals := _bumping_places(game, state, hand)):
        distances = pawn_map(hall, goals, in_pawns_way(hall, state, seat))
        if 0 < distances[here] < steps:
            return _downhill(game, state, distances)
    near = []
    for booth in (ways := booths_near(hall, here, steps)):
        if booth in kinds and (kind := kinds[booth]) not in hand and stock[kind]:
            near.append((2 * stock[kind] - WORTH.get(kind, 1), booth))  # as `rank`, but quicker
    if len(near) == 1 and holds_back(game, state, near[0][1]):
        near = []
    near.sort()
    for _, booth in near:
        first, _, squares = ways[booth]
        if first and is_clear(state, squares):
            return walk(first)
        blocked = in_pawns_way(hall, state, seat)
        if there := open_pawn_map(hall, booth).clear_step(here, partial(_is_off, blocked)):
            return walk(there)
        distances = pawn_map(hall, (booth,), blocked)
        if (distances[here] or 2) <= steps:
            return _downhill(game, state, distances)
    for kind in STEP_KINDS if near else ():
        if spend(game, state, state.played, kind):
            return _step_with_swag(game, state) or _far_step(game, state)
    return _far_step(game, state)


def is_clear(state: Convention, squares: frozenset[str]) -> bool:
    for one, other in state.crowds:
        if one in squares or other in squares:
            return False
    return squares.isdisjoint(state.pawns)


def _is_off(blocked: frozenset[str], place: str) -> bool:
    return place not in blocked


def _far_step(game: SwagGame, state: Convention) -> Move | None:
    """Towards swag that is out of reach in this turn, or else out of the way."""
    hall, here = game.hall, state.pawns[state.seat]
    if here in (blocked := in_pawns_way(hall, state, state.seat)):
        blocked -= {here}  # a house rule may stack pieces
    if not (swag := tuple(swag_wanted(game, state))) and here in hall.rooms:
        return None
    distances = pawn_map(hall, swag, blocked)
    if distances[here] == FAR:
        room = shelter(hall, pawn_map(hall, (here,), blocked).__getitem__, swag)
        if room is None or room == here:
            return None
        distances = pawn_map(hall, (room,), blocked)
    for there in hall.diagonals(here) if spend(game, state, state.played, COMPASS) else ():
        if distances[there] < distances[here] - 1 and (
            state.pawn_steps > 1 or not shuts_a_door(hall, [there], blocked)
        ):
            return walk(there)
    return _downhill(game, state, distances)


def _bumping_places(game: SwagGame, state: Convention, unwanted: Container[str]) -> tuple[str, ...]:
    hall = game.hall
    if not game.used_swag_scores or "glove" in game.switched_off:
        return ()
    places: tuple[str, ...] = ()
    for place, hand in zip(state.pawns, state.hands, strict=True):
        if place in hall.squares and not all(map(unwanted.__contains__, hand)):
            places += hall.beside[place]
    return places


def _step_with_swag(game: SwagGame, state: Convention) -> Move | None:
    """Towards swag that only a pass or a diagonal brings within reach, or else out of a piece."""
    routes, swag = pawn_routes(game, state), swag_wanted(game, state)
    goal = min(filter(routes.__contains__, swag), key=partial(rank, state), default=None)
    if goal is None and state.inside:
        distances = pawn_map(game.hall, tuple(swag), in_pawns_way(game.hall, state, state.seat))
        goal = min(routes, key=distances.__getitem__)
    return walk(routes[goal].places[0]) if goal else None


def _downhill(game: SwagGame, state: Convention, distances: Distances[str]) -> Move | None:
    hall, here = game.hall, state.pawns[state.seat]
    if state.pawn_steps > 1 and (onward := distances.nearer(here)):
        return walk(onward[0])
    blocked = in_pawns_way(hall, state, state.seat)
    steps = distances.nearer(here) or [there for there in hall.beside[here] if there not in blocked]
    if state.pawn_steps == 1:
        polite = [there for there in steps if not shuts_a_door(hall, [there], blocked)]
        steps = polite or (steps if shuts_a_door(hall, [here], blocked) else [])
    return walk(steps[0]) if steps else None


def _clear_shift(
    hall: VendorHall, state: Convention, chits: tuple[str, ...]
) -> tuple[Lie | None, float]:
    """A `clear_step` towards the nearest of the booths, with the steps that it takes."""
    here = state.crowds[state.seat]
    least, _, _, first, squares = crowd_heading(hall, here, chits)
    if is_clear(state, squares):
        return first, least
    is_free = in_crowds_way(hall, state, state.seat).isdisjoint
    maps = maps_to_booths_at(hall, here, chits, least)
    firsts = [step for each in maps if (step := each.clear_step(here, is_free))]
    return min(firsts, key=hall.crowd_steps[here].__getitem__) if firsts else None, least


def _crowd_step(game: SwagGame, state: Convention) -> Move | None:
    hall, chits = game.hall, chits_wanted(game, state, state.seat)
    if not (chits or _is_stranded(state)):
        return None
    step, steps = _clear_shift(hall, state, chits) if chits else (None, FAR)
    if step and steps > 1 and state.crowd_steps > 1:
        return shift(step)
    blocked = in_crowds_way(hall, state, state.seat)
    if step and not shuts_a_door(hall, step, blocked):
        return shift(step)
    return _careful_shift(hall, state, chits, blocked)


def _careful_shift(
    hall: VendorHall, state: Convention, chits: tuple[str, ...], blocked: frozenset[str]
) -> Move | None:
    here = state.crowds[state.seat]
    free = [*filter(blocked.isdisjoint, hall.crowd_steps[here])]
    if not chits and (here[0], here[0]) in free:
        return shift((here[0], here[0]))
    distances = crowd_map(hall, lies_in(hall, chits), blocked)
    if distances[here] == FAR:
        around = crowd_map(hall, (here,), blocked)
        room = shelter(hall, lambda room: around[room, room], chits)
        if room is None or (room, room) == here:
            return None
        distances = crowd_map(hall, ((room, room),), blocked)
    if distances[here] > 1 and state.crowd_steps > 1 and (onward := distances.nearer(here)):
        return shift(onward[0])

    def cost(lie: Lie) -> float:
        return -1 if room_entered(here, lie) in chits else distances[lie]

    free.sort(key=cost)
    if not free:
        return None
    collects = cost(free[0]) < 0
    if collects or state.crowd_steps == 1:  # it will stay where this step leaves it
        polite = next((lie for lie in free if not shuts_a_door(hall, lie, blocked)), None)
        if polite and cost(polite) < (0 if collects else distances[here] or 1):
            return shift(polite)
        if not collects:
            return shift(polite or free[0]) if shuts_a_door(hall, here, blocked) else None
    return shift(free[0])


def progress(game: SwagGame, state: Convention, seat: int) -> float:
    """Swag, with part of a point for what is likely to bring more.

    Crowds are usually done in time, so theirs counts for much only as the hall sells out.
    """
    hall, hand, stock, needed = game.hall, state.hands[seat], state.stock, game.crowd_chits
    sold = 1 - sum(stock.values()) / sum(game.opening_stock.values())
    swag: float = score(game, state, seat)
    wanted, promise, kinds = len(stock) - countOf(stock.values(), 0), 0.0, state.booths
    for kind in hand:
        if stock.get(kind):
            wanted -= 1
        if kind in _PROMISE and hand[kind]:
            promise += _PROMISE[kind]
    if wanted and not state.outcome:
        swag += 2 / game.players * sold * wanted
        swag += promise
        for booth, way in booths_near(hall, state.pawns[seat], A_LONG_WALK).items():
            if booth in kinds and kinds[booth] not in hand and stock[kinds[booth]]:
                swag += 1 - (way[1] or 2) / A_LONG_WALK
                break
    crowd = 1.0
    if booths := chits_wanted(game, state, seat):
        steps = crowd_heading(hall, state.crowds[seat], booths)[0] or 2
        crowd = (len(state.crowd_chits[seat]) + 0.8 * max(1 - steps / A_LONG_WALK, 0)) / needed
    filled = 0 if swag < 0 else 1 if swag > game.target else swag / game.target
    return filled * (1 - (0.3 + 0.6 * sold**3) * (1 - crowd))


def measure(game: SwagGame, state: Convention) -> dict[str, float]:
    seats = range(game.players)
    scores = [score(game, state, seat) for seat in seats]
    return {
        "most_swag": max(scores),
        "least_swag": min(scores),
        "swag_left": sum(state.stock.values()),
        "swag_used": sum(not face_up for hand in state.hands for face_up in hand.values()),
        "qualified": sum(qualifies(game, state, seat) for seat in seats),
    }


def holders(game: SwagGame, state: Convention) -> dict[str, tuple[int, ...]]:
    found: dict[str, tuple[int, ...]] = dict.fromkeys(game.opening_stock, ())
    for seat, hand in enumerate(state.hands):
        alone = (seat,)
        for kind in {*hand, *state.ever_held[seat]}:
            if kind in found:
                found[kind] += alone
    return found


# When to play each kind of swag. A tactic returns a target, or None to wait.


def _average(dice: tuple[int, ...]) -> float:
    return (sum(dice) + len(dice)) / 2


def _uses_left(game: SwagGame, state: Convention, kind: str) -> int:
    once = spend(game, state, state.played, kind)
    return 0 if once is None else 2 if spend(game, state, once, kind) else 1


def _is_stranded(state: Convention) -> bool:
    one, other = state.crowds[state.seat]
    return one != other


def _coffee_for_pawn(game: SwagGame, state: Convention) -> str | None:
    if state.pawn_steps or state.pawn_done:
        return None
    distance = pawn_distance(game, state)
    decisive = distance <= _uses_left(game, state, "coffee") + _uses_left(game, state, "magnet")
    return "pawn" if decisive or (distance < FAR and not _wants_chits(game, state)) else None


def _coffee_for_crowd(game: SwagGame, state: Convention) -> str | None:
    has_far_to_go = _wants_chits(game, state) or _is_stranded(state)
    return "crowd" if has_far_to_go and not state.crowd_steps else None


def _sneaker(game: SwagGame, state: Convention) -> str | None:
    if state.pawn_steps or state.pawn_done:
        return None
    return "" if 1 < pawn_distance(game, state) <= sum(state.pawn_faces) else None


def _pizza(game: SwagGame, state: Convention) -> str | None:
    if state.crowd_steps or state.crowd_done or not _wants_chits(game, state):
        return None
    roll, distance = sum(state.crowd_faces), crowd_distance(game, state)
    good_roll = roll > _average(game.crowd_dice)
    return "" if 1 < distance <= roll or (good_roll and 1 < distance < FAR) else None


def _whistle(game: SwagGame, state: Convention) -> str | None:
    if not (chits := chits_wanted(game, state, state.seat)):
        return "" if _is_stranded(state) else None
    hall, lie = game.hall, state.crowds[state.seat]
    saved = crowd_heading(hall, lie, chits)[0] - crowd_heading(hall, HOME, chits)[0]
    return "" if saved > _average(game.crowd_dice) else None


def _yo_yo(game: SwagGame, state: Convention) -> str | None:
    if state.repeat or _wants_chits(game, state) or "yo-yo" not in state.booths.values():
        return None
    spare = pawn_distance(game, state) - _average(game.pawn_dice)
    return "" if spare > 0 and spare > to_swag(game, state, state.booth_of("yo-yo"))[1] else None


def _wand(game: SwagGame, state: Convention) -> str | None:
    if _average(game.pawn_dice) < pawn_distance(game, state) <= sum(game.pawn_dice):
        return ""
    return "" if _wants_chits(game, state) and 3 < crowd_distance(game, state) < FAR else None


def _glove(game: SwagGame, state: Convention) -> str | None:
    if not (legal := legal_targets(game, state, game.swag["glove"])):
        return None

    def gain(target: str) -> tuple[int, int]:
        seat, kind = read_seat_and_word(target)
        return score(game, state, seat), WORTH.get(kind, 1) * state.hands[seat][kind]

    return max(legal, key=gain)


def _key(game: SwagGame, state: Convention) -> str | None:
    here = state.pawns[state.seat]
    if not (empty := [*filterfalse(state.swag_in, game.hall.next_door.get(here, ()))]):
        return None
    best = min(here, *empty, key=lambda booth: to_swag(game, state, booth)[1])
    return best if best != here else None


def _magnet(game: SwagGame, state: Convention) -> str | None:
    """Step towards swag; or, in a jam, pull another pawn aside."""
    hall, here = game.hall, state.pawns[state.seat]
    taken = in_pawns_way(hall, state, state.seat)
    best, steps = to_swag(game, state, here)
    if not steps:  # it must go out to come in again
        best = next(filterfalse(taken.__contains__, hall.beside[here]), None)
    if not steps or (best and here not in taken):
        if best is None or shuts_a_door(hall, [best], taken):
            return None
        return f"{MARKS[state.seat]} {best}" if steps != 1 or may_collect(game, state) else None
    swag = swag_wanted(game, state)
    for seat, place in enumerate(state.pawns):
        if swag and seat != state.seat and place in hall.squares:
            for near in hall.beside[place]:
                blocked = taken - {place} | ({near} & hall.squares.keys())
                is_free = not why_taken(hall, state, near)
                if is_free and nearest([here], hall.beside, swag, avoid=blocked)[0]:
                    return f"{MARKS[seat]} {near}"
    return None


def _bullhorn(game: SwagGame, state: Convention) -> str | None:
    return _free_the_pawn(game, state) or _hurry_the_crowd(game, state) or _hold_up(game, state)


def _free_the_pawn(game: SwagGame, state: Convention) -> str | None:
    if pawn_distance(game, state) < FAR or not (swag := swag_wanted(game, state)):
        return None
    hall, here = game.hall, state.pawns[state.seat]
    taken = in_pawns_way(hall, state, state.seat)
    for seat, lie in enumerate(state.crowds):
        for to in hall.crowd_steps[lie] if lie[0] != lie[1] else ():
            blocked = taken.difference(lie) | (hall.squares.keys() & to)
            legal = why_not_shift(hall, state, seat, to) is None
            if legal and nearest([here], hall.beside, swag, avoid=blocked)[0]:
                return f"{MARKS[seat]} {lie_words(to)}"
    return None


def _hurry_the_crowd(game: SwagGame, state: Convention) -> str | None:
    hall, seat, lie = game.hall, state.seat, state.crowds[state.seat]
    if not (chits := chits_wanted(game, state, seat)):
        return f"{MARKS[seat]} {lie[0]}" if lie[0] != lie[1] and lie[0] in hall.rooms else None
    steps, blocked = crowd_heading(hall, lie, chits)[0], in_crowds_way(hall, state, seat)
    maps = maps_to_booths_at(hall, lie, chits, steps)
    nearer = sorted(
        {to for each in maps for to in each.nearer(lie)}, key=hall.crowd_steps[lie].__getitem__
    )
    for to in nearer or [to for to in hall.crowd_steps[lie] if room_entered(lie, to) in chits]:
        if blocked.isdisjoint(to) and not shuts_a_door(hall, to, blocked):
            return f"{MARKS[seat]} {lie_words(to)}"
    return None


def _hold_up(game: SwagGame, state: Convention) -> str | None:
    """Push the best rival's crowd back."""
    rivals = [s for s in range(game.players) if s != state.seat and chits_wanted(game, state, s)]
    # A rival may leave the last chit until its crowd is done, and a slow crowd never would be.
    if not rivals or sum(state.stock.values()) <= 1:
        return None
    hall, seat = game.hall, max(rivals, key=partial(score, game, state))
    lie, blocked = state.crowds[seat], in_crowds_way(hall, state, seat)
    steps = crowd_heading(hall, lie, chits := chits_wanted(game, state, seat))[0]
    for to in filter(blocked.isdisjoint, hall.crowd_steps[lie]):
        if crowd_heading(hall, to, chits)[0] > steps and not shuts_a_door(hall, to, blocked):
            return f"{MARKS[seat]} {lie_words(to)}"
    return None


def _swag_to_jump_to(game: SwagGame, state: Convention) -> list[str]:
    here = state.pawns[state.seat]
    return [*filter(here.__ne__, swag_wanted(game, state))] if may_collect(game, state) else []


def _rocket(game: SwagGame, state: Convention) -> str | None:
    booths = _swag_to_jump_to(game, state)
    return min(booths, key=partial(rank, state)) if booths else None


def _mask(game: SwagGame, state: Convention) -> str | None:
    booths = _swag_to_jump_to(game, state)
    for seat, place in enumerate(state.pawns):
        if place in booths:
            return MARKS[seat]
    return None


def _wrench(game: SwagGame, state: Convention) -> str | None:
    used = (kind for kind, face_up in state.hands[state.seat].items() if not face_up)
    return max(used, key=lambda kind: WORTH.get(kind, 1), default=None)


def _clock(game: SwagGame, state: Convention) -> str | None:
    return "" if pawn_distance(game, state) <= sum(state.pawn_faces) else None


def _balloon(game: SwagGame, state: Convention) -> str | None:
    """Pop them to bring the end nearer while ahead, or to spoil a rival's nearly full bag."""
    for seat, hand in enumerate(state.hands):
        if len(hand) == game.target and seat != state.seat:
            return ""
    if (
        _wants_chits(game, state)
        or not state.stock.get("balloon")
        or sum(state.stock.values()) > 2 * game.players
    ):
        return None
    # A state is slower to read once it is copied, and only a house rule can have added to it.
    after = replace(state) if game.kinds is KINDS else state.copy()
    after.hands = [{k: up for k, up in hand.items() if k != "balloon"} for hand in state.hands]
    return "" if result(game, after).winners == (state.seat,) else None


# In the order in which they are tried. The Clock comes last, when nothing else is left to use.
TACTICS: dict[str, dict[str, Callable[[SwagGame, Convention], str | None]]] = {
    "roll": {"yo-yo": _yo_yo, "whistle": _whistle, "wand": _wand},
    "pawn": {"glove": _glove, "sneaker": _sneaker, "coffee": _coffee_for_pawn},
    "crowd": {"pizza": _pizza, "coffee": _coffee_for_crowd},
    "end": {
        "rocket": _rocket,
        "mask": _mask,
        "key": _key,
        "magnet": _magnet,
        "bullhorn": _bullhorn,
        "wrench": _wrench,
        "balloon": _balloon,
        "clock": _clock,
    },
}
