"""SwagCon for bots and the lab. The bot wants near swag, the nearest crowd chit, and no jams."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import compress, filterfalse, groupby, repeat
from math import inf
from random import Random
from typing import TypeVar

from piecepack_widgets import Move, kit
from piecepack_widgets.kit import Distances, lawful, reach

from .board import TITLE, Lie, VendorHall, room_entered
from .effects import qualifies, result, score
from .legality import (
    COMPASS,
    ENDS_PHASE,
    STEP_KINDS,
    die_to_set,
    in_crowds_way,
    in_pawns_way,
    pawn_routes,
    ready_kinds,
    spend,
    why_not_ready,
    why_not_shift,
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
    targets_of,
    use,
    walk,
)

K = TypeVar("K")
FAR = inf
_BUILT_IN = frozenset(kind.key for kind in KINDS)
# What a kind is worth beyond its point, roughly in steps saved. Other kinds are worth 1.
WORTH = {"rocket": 6, "clock": 6, "glove": 5, "magnet": 5, "compass": 3, "battery": 3}
WORTH |= dict.fromkeys(("coffee", "bullhorn", "wrench", "mask"), 4)
WORTH |= dict.fromkeys(("pizza", "sneaker", "wand"), 2)
# The swag that a face-up kind goes on to bring, rounded from a fit to greedy bots' games.
_PROMISE = dict.fromkeys(("rocket", "clock", "wand", "mask", "sneaker", "key", "coffee"), 0.3)
_PROMISE |= {"glove": 1.0, "wrench": 0.7, "magnet": 0.5, "compass": 0.3, "pizza": 0.1}
_A_LONG_WALK = 12  # steps
_HOME = TITLE, TITLE


# Maps of distances, shared by every step of a move.


@lru_cache(maxsize=64)
def pawn_map(hall: VendorHall, goals: tuple[str, ...], blocked: frozenset[str]) -> Distances[str]:
    return Distances(goals, hall.beside, avoid=blocked)


@lru_cache(maxsize=32)
def crowd_map(hall: VendorHall, goals: tuple[Lie, ...], blocked: frozenset[str]) -> Distances[Lie]:
    shut = [lie for square in blocked for lie in _lies_over(hall, square)]
    return Distances(goals, hall.crowd_steps, avoid=shut)


@lru_cache(maxsize=64)
def open_pawn_map(hall: VendorHall, booth: str) -> Distances[str]:
    return Distances([booth], hall.beside)


@lru_cache(maxsize=64)
def open_crowd_map(hall: VendorHall, booth: str) -> Distances[Lie]:
    return Distances(hall.lies_in(booth), hall.crowd_steps)


@lru_cache(maxsize=2**14)
def crowd_way(hall: VendorHall, lie: Lie, booth: str) -> frozenset[str]:
    """The places on a crowd's first shortest way to a booth in an empty hall."""
    distances, places = open_crowd_map(hall, booth), set[str]()
    while onward := distances.nearer(lie):
        places.update(lie := onward[0])
    return frozenset(places)


@lru_cache(maxsize=256)
def open_crowd_steps(hall: VendorHall, lie: Lie, booths: tuple[str, ...]) -> float:
    return min([open_crowd_map(hall, booth)[lie] for booth in booths])


@lru_cache(maxsize=4096)
def booths_near(hall: VendorHall, place: str, steps: int) -> dict[str, tuple[str, ...]]:
    """The first shortest way to each booth in range in an empty hall, nearest first."""
    found = reach([place], hall.beside, within=steps)
    return {to: tuple(found.route(to)[1:]) for to in found if to in hall.next_door}


def nearest(
    hall: VendorHall, starts: tuple[str, ...], goals: tuple[str, ...], blocked: frozenset[str]
) -> tuple[str | None, float]:
    """The first of the starts that is nearest to a goal, and its steps."""
    shortest: tuple[str, ...] = ()
    best, goal = None, ""
    for start in starts:
        ways = {} if start in blocked else booths_near(hall, start, _A_LONG_WALK)
        booth = next(filter(goals.__contains__, ways), None)
        if booth and (best is None or len(ways[booth]) < len(shortest)):
            best, goal, shortest = start, booth, ways[booth]
    if best and (
        blocked.isdisjoint(shortest)  # as it usually is
        or clear_step(open_pawn_map(hall, goal), best, blocked.__contains__)
    ):
        return best, len(shortest)
    return kit.nearest(starts if goals else (), hall.beside, set(goals), avoid=blocked)


@lru_cache(maxsize=256)
def lies_in(hall: VendorHall, booths: tuple[str, ...]) -> tuple[Lie, ...]:
    return tuple(lie for booth in booths for lie in hall.lies_in(booth))


@lru_cache(maxsize=4096)
def _lies_over(hall: VendorHall, square: str) -> tuple[Lie, ...]:
    return tuple(hall.lie(square, near) for near in hall.beside[square])


def clear_step(distances: Distances[K], here: K, shut: Callable[[K], object]) -> K | None:
    """The first step of a way that is as short as in an empty hall, if there is one.

    Usually there is, and finding it is far quicker than mapping the hall round every piece.
    """
    tried = set()
    for first in distances.nearer(here):
        places = [first]
        while places:
            if (place := places.pop()) not in tried and not shut(place):
                if not (onward := distances.nearer(place)):
                    return first
                tried.add(place)
                places += onward
    return None


def shuts_a_door(hall: VendorHall, places: Sequence[str], blocked: frozenset[str]) -> bool:
    """Whether a piece on these places would leave some room with no free way in."""
    for place in places:
        for doors in _doors_by(hall, place):
            if blocked.issuperset(doors.difference(places)):
                return True
    return False


@lru_cache(maxsize=4096)
def _doors_by(hall: VendorHall, place: str) -> tuple[frozenset[str], ...]:
    """All the ways into each room that opens onto a place."""
    return tuple(frozenset(hall.beside[near]) for near in hall.beside[place] if near in hall.rooms)


def shelter(hall: VendorHall, away: Callable[[str], float], goals: tuple[str, ...]) -> str | None:
    """The room to wait in while the way is shut: near a goal, and out of everyone's way."""
    remoteness = pawn_map(hall, goals, frozenset()).__getitem__
    for _, rooms in groupby(sorted(hall.rooms, key=remoteness), remoteness):
        if away(room := min(rooms, key=away)) < FAR:
            return room
    return None


class Outlook:
    """The view of the seat to move. Its goals are the booths that its pieces head for."""

    def __init__(self, game: SwagGame, state: Convention) -> None:
        self.game, self.state, self.hall = game, state, game.hall
        self.seat = seat = state.seat
        self.pawn, self.crowd, self.hand = state.pawns[seat], state.crowds[seat], state.hands[seat]
        self._swag: tuple[str, ...] | None = None

    @property
    def crowd_goals(self) -> tuple[str, ...]:
        return chits_wanted(self.game, self.state, self.seat)

    @property
    def may_collect(self) -> bool:
        return not (self.state.collected and self.game._collects_once)

    @property
    def pawn_goals(self) -> tuple[str, ...]:
        if self._swag is None:
            self._swag = tuple(self.wanted(self.state.booths))
        return self._swag

    def wanted(self, booths: Iterable[str]) -> list[str]:
        """Those that the pawn heads for."""
        hand, kinds, stock, found = self.hand, self.state.booths, self.state.stock, []
        for booth in booths:
            if booth in kinds and kinds[booth] not in hand and stock[kinds[booth]]:
                found.append(booth)
        return [] if found and self.holds_back(found[0]) else found

    def holds_back(self, booth: str) -> bool:
        """Taking the last chit before the crowd is done would throw away a likely win."""
        game, state = self.game, self.state
        if state.stock[state.booths[booth]] > 1 or sum(state.stock.values()) > 1:
            return False
        if not self.crowd_goals or self.crowd_distance() == FAR:
            return False
        mine = score(game, state, self.seat) + 1
        rivals = (seat for seat in range(game.players) if qualifies(game, state, seat))
        return all(score(game, state, seat) <= mine for seat in rivals)

    def value(self, booth: str) -> int:
        """Scarce swag comes first: the rest may still be there later."""
        kind = self.state.booths[booth]
        return WORTH.get(kind, 1) - 2 * self.state.stock[kind]

    def in_pawns_way(self) -> frozenset[str]:
        return in_pawns_way(self.hall, self.state, self.seat)

    def in_crowds_way(self) -> frozenset[str]:
        return in_crowds_way(self.hall, self.state, self.seat)

    def nearest(self, *starts: str) -> tuple[str | None, float]:
        return nearest(self.hall, starts, self.pawn_goals, self.in_pawns_way())

    def pawn_distance(self) -> float:
        """Steps to the next swag. A pawn that was put in the booth must go out and in again."""
        return self.nearest(self.pawn)[1] or 2

    def crowd_distance(self) -> float:
        goals = lies_in(self.hall, self.crowd_goals)
        return crowd_map(self.hall, goals, self.in_crowds_way())[self.crowd] or 2


def chits_wanted(game: SwagGame, state: Convention, seat: int) -> tuple[str, ...]:
    held = state.crowd_chits[seat]
    if len(held) >= game.crowd_chits:
        return ()
    return tuple(filterfalse(held.__contains__, state.crowd_booths))


# Choosing a move.


@lawful
def greedy(game: SwagGame, state: Convention, rng: Random) -> Move:
    phase = state.phase
    if phase == "set":
        return SetDie(max(die_to_set(game, state).faces))
    outlook = Outlook(game, state)
    if booth := state.on_offer:
        if booth in state.crowd_booths:
            return shift((booth, booth)) if _tucks_in_first(outlook) else COLLECT
        if state.has_swag_for(state.seat, booth) and not outlook.holds_back(booth):
            return COLLECT
    if phase == "pawn" and state.pawn_steps:
        tactics, step = _MID_WALK, _pawn_step
    elif phase == "crowd" and state.crowd_steps:
        tactics, step = {}, _crowd_step
    else:
        tactics, step = TACTICS[phase], None
    hand = outlook.hand
    for key in tactics:
        if key in hand and hand[key] and (move := _ability(outlook, key, tactics[key])):
            return move
    if not _BUILT_IN.issuperset(hand) and (move := _added_ability(outlook)):
        return move
    return (step and step(outlook)) or ENDS_PHASE[phase]


def _tucks_in_first(outlook: Outlook) -> bool:
    """The second half can collect as well as the first, and leaves the doorway clear."""
    state, lie = outlook.state, outlook.crowd
    if state.phase != "crowd" or not state.crowd_steps or lie[0] == lie[1]:
        return False
    return len(outlook.crowd_goals) <= 1 or shuts_a_door(outlook.hall, lie, outlook.in_crowds_way())


def _ability(outlook: Outlook, key: str, tactic: "_Tactic") -> Move | None:
    game, state = outlook.game, outlook.state
    if state.inside or why_not_ready(game, state, key):
        return None
    kind = game.swag[key]
    # Where a used chit scores nothing, only hurrying the crowd is worth a point.
    if not (kind.reusable or game.used_swag_scores or key == "pizza"):
        return None
    target = tactic(outlook)
    return None if target is None or kind.why_not(game, state, target) else use(key, target)


def _added_ability(outlook: Outlook) -> Move | None:
    game, state = outlook.game, outlook.state
    for kind in () if state.inside else ready_kinds(game, state):
        if kind.key not in _BUILT_IN:
            legal = (t for t in targets_of(kind, game, state) if not kind.why_not(game, state, t))
            appeals = {target: kind.appeal(game, state, target) for target in legal}
            if appeals and max(appeals.values()) > 0:
                return use(kind.key, max(appeals, key=appeals.__getitem__))
    return None


def _pawn_step(outlook: Outlook) -> Move | None:
    game, state, hall, here = outlook.game, outlook.state, outlook.hall, outlook.pawn
    steps, blocked = state.pawn_steps, in_pawns_way(hall, state, state.seat)
    if state.inside:
        return _step_with_swag(outlook)
    if outlook.hand.get("glove") and (goals := _bumping_places(outlook)):
        distances = pawn_map(hall, goals, blocked)
        if 0 < distances[here] < steps:
            return _downhill(outlook, distances, blocked)
    near = outlook.wanted(ways := booths_near(hall, here, steps))
    if len(near) > 1:
        near.sort()
        near.sort(key=outlook.value, reverse=True)
    for booth in near:
        if ways[booth] and blocked.isdisjoint(ways[booth]):
            return walk(ways[booth][0])
        if there := clear_step(open_pawn_map(hall, booth), here, blocked.__contains__):
            return walk(there)
        distances = pawn_map(hall, (booth,), blocked)
        if (distances[here] or 2) <= steps:
            return _downhill(outlook, distances, blocked)
    has_help = near and any(spend(game, state, state.played, kind) for kind in STEP_KINDS)
    if has_help and (step := _step_with_swag(outlook)):
        return step
    if not (swag := outlook.pawn_goals) and here in hall.rooms:
        return None
    distances = pawn_map(hall, swag, blocked)
    if distances[here] == FAR:
        room = shelter(hall, pawn_map(hall, (here,), blocked).__getitem__, swag)
        if room is None or room == here:
            return None
        distances = pawn_map(hall, (room,), blocked)
    if spend(game, state, state.played, COMPASS):
        for there in hall.diagonals(here):
            if distances[there] < distances[here] - 1 and (
                steps > 1 or not shuts_a_door(hall, [there], blocked)
            ):
                return walk(there)
    return _downhill(outlook, distances, blocked)


def _bumping_places(outlook: Outlook) -> tuple[str, ...]:
    game, state, hall = outlook.game, outlook.state, outlook.hall
    if not game.used_swag_scores or "glove" in game.switched_off:
        return ()
    return tuple(
        near
        for seat, place in enumerate(state.pawns)
        if place in hall.squares and not state.hands[seat].keys() <= outlook.hand.keys()
        for near in hall.beside[place]
    )


def _step_with_swag(outlook: Outlook) -> Move | None:
    """Towards swag that only a pass or a diagonal brings within reach, or else out of a piece."""
    routes, swag = pawn_routes(outlook.game, outlook.state), outlook.pawn_goals
    goal = max((booth for booth in swag if booth in routes), key=outlook.value, default=None)
    if goal is None and outlook.state.inside:
        distances = pawn_map(outlook.hall, swag, outlook.in_pawns_way())
        goal = min(routes, key=distances.__getitem__)
    return walk(routes[goal].places[0]) if goal else None


def _downhill(outlook: Outlook, distances: Distances[str], blocked: frozenset[str]) -> Move | None:
    hall, here = outlook.hall, outlook.pawn
    steps = distances.nearer(here) or [there for there in hall.beside[here] if there not in blocked]
    if outlook.state.pawn_steps == 1:
        polite = [there for there in steps if not shuts_a_door(hall, [there], blocked)]
        steps = polite or (steps if shuts_a_door(hall, [here], blocked) else [])
    return walk(steps[0]) if steps else None


def _clear_shift(
    hall: VendorHall, here: Lie, chits: tuple[str, ...], blocked: frozenset[str]
) -> tuple[Lie | None, float]:
    """As `clear_step` to the nearest of the booths, with the steps that it takes."""
    firsts, least = [], open_crowd_steps(hall, here, chits)
    for booth in chits if least else ():
        if (distances := open_crowd_map(hall, booth))[here] == least:
            if blocked.isdisjoint(crowd_way(hall, here, booth)):
                firsts += distances.nearer(here)[:1]
            elif step := clear_step(distances, here, blocked.intersection):
                firsts.append(step)
    if len(firsts) > 1:
        firsts.sort(key=hall.crowd_steps(here).__getitem__)
    return firsts[0] if firsts else None, least


def _crowd_step(outlook: Outlook) -> Move | None:
    hall, here, chits = outlook.hall, outlook.crowd, outlook.crowd_goals
    if not chits and here[0] == here[1]:
        return None
    blocked = outlook.in_crowds_way()
    if chits:
        step, steps = _clear_shift(hall, here, chits, blocked)
        moves_on = outlook.state.crowd_steps > 1 and steps > 1
        if step and (moves_on or not shuts_a_door(hall, step, blocked)):
            return shift(step)
    free = [*filter(blocked.isdisjoint, hall.crowd_steps(here))]
    if not chits and (here[0], here[0]) in free:
        return shift((here[0], here[0]))
    distances = crowd_map(hall, lies_in(hall, chits), blocked)
    if distances[here] == FAR:
        around = crowd_map(hall, (here,), blocked)
        room = shelter(hall, lambda room: around[room, room], chits)
        if room is None or (room, room) == here:
            return None
        distances = crowd_map(hall, ((room, room),), blocked)

    def cost(lie: Lie) -> float:
        return -1 if room_entered(here, lie) in chits else distances[lie]

    free.sort(key=cost)
    if not free:
        return None
    collects = cost(free[0]) < 0
    if collects or outlook.state.crowd_steps == 1:  # it will stay where this step leaves it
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
    if not state.outcome and (wanted := {*compress(stock, stock.values())}.difference(hand)):
        swag += 2 / game.players * sold * len(wanted)
        swag += sum(map(_PROMISE.get, compress(hand, hand.values()), repeat(0)))
        for booth, way in booths_near(hall, state.pawns[seat], _A_LONG_WALK).items():
            if state.booths.get(booth) in wanted:
                swag += 1 - (len(way) or 2) / _A_LONG_WALK
                break
    crowd = 1.0
    if booths := chits_wanted(game, state, seat):
        steps = open_crowd_steps(hall, state.crowds[seat], booths) or 2
        crowd = (len(state.crowd_chits[seat]) + 0.8 * max(1 - steps / _A_LONG_WALK, 0)) / needed
    return min(max(swag / game.target, 0), 1) * (1 - (0.3 + 0.6 * sold**3) * (1 - crowd))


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
    for seat, kinds in enumerate(state.ever_held):
        for kind in kinds:
            found[kind] += (seat,)
    return found


# When to play each kind of swag. A tactic returns a target, or None to wait.


def _average(dice: tuple[int, ...]) -> float:
    return sum(sides + 1 for sides in dice) / 2


def _uses_left(outlook: Outlook, kind: str) -> int:
    once = spend(outlook.game, outlook.state, outlook.state.played, kind)
    return 0 if once is None else 2 if spend(outlook.game, outlook.state, once, kind) else 1


def _coffee_for_pawn(outlook: Outlook) -> str | None:
    if outlook.state.pawn_steps or outlook.state.pawn_done:
        return None
    distance = outlook.pawn_distance()
    decisive = distance <= _uses_left(outlook, "coffee") + _uses_left(outlook, "magnet")
    return "pawn" if decisive or (distance < FAR and not outlook.crowd_goals) else None


def _coffee_for_crowd(outlook: Outlook) -> str | None:
    stranded = outlook.crowd[0] != outlook.crowd[1]
    return "crowd" if not outlook.state.crowd_steps and (outlook.crowd_goals or stranded) else None


def _sneaker(outlook: Outlook) -> str | None:
    state = outlook.state
    if state.pawn_steps or state.pawn_done:
        return None
    return "" if 1 < outlook.pawn_distance() <= sum(state.pawn_faces) else None


def _pizza(outlook: Outlook) -> str | None:
    state = outlook.state
    if state.crowd_steps or state.crowd_done or not outlook.crowd_goals:
        return None
    roll, distance = sum(state.crowd_faces), outlook.crowd_distance()
    good_roll = roll > _average(outlook.game.crowd_dice)
    return "" if 1 < distance <= roll or (good_roll and 1 < distance < FAR) else None


def _whistle(outlook: Outlook) -> str | None:
    if not outlook.crowd_goals:
        return "" if outlook.crowd[0] != outlook.crowd[1] else None
    hall, chits = outlook.hall, outlook.crowd_goals
    saved = open_crowd_steps(hall, outlook.crowd, chits) - open_crowd_steps(hall, _HOME, chits)
    return "" if saved > _average(outlook.game.crowd_dice) else None


def _yo_yo(outlook: Outlook) -> str | None:
    if outlook.state.repeat or outlook.crowd_goals:
        return None
    spare = outlook.pawn_distance() - _average(outlook.game.pawn_dice)
    return "" if spare > 0 and spare > outlook.nearest(outlook.state.booth_of("yo-yo"))[1] else None


def _wand(outlook: Outlook) -> str | None:
    game = outlook.game
    for_pawn = _average(game.pawn_dice) < outlook.pawn_distance() <= sum(game.pawn_dice)
    return "" if for_pawn or (outlook.crowd_goals and 3 < outlook.crowd_distance() < FAR) else None


def _glove(outlook: Outlook) -> str | None:
    game, state = outlook.game, outlook.state
    glove = game.swag["glove"]

    def gain(target: str) -> tuple[int, int]:
        seat, kind = read_seat_and_word(target)
        return score(game, state, seat), WORTH.get(kind, 1) * state.hands[seat][kind]

    legal = (t for t in glove.targets(game, state) if glove.why_not(game, state, t) is None)
    return max(legal, key=gain, default=None)


def _key(outlook: Outlook) -> str | None:
    empty = [
        b for b in outlook.hall.next_door.get(outlook.pawn, ()) if not outlook.state.swag_in(b)
    ]
    best = outlook.nearest(outlook.pawn, *empty)[0] if empty else None
    return best if best != outlook.pawn else None


def _magnet(outlook: Outlook) -> str | None:
    """Step towards swag; or, in a jam, pull another pawn aside."""
    hall, state = outlook.hall, outlook.state
    swag, taken = outlook.pawn_goals, outlook.in_pawns_way()
    best = nearest(hall, hall.beside[outlook.pawn], swag, taken)[0]
    if outlook.pawn in swag or (best and outlook.pawn not in taken):
        if best is None or shuts_a_door(hall, [best], taken):
            return None
        return f"{MARKS[outlook.seat]} {best}" if outlook.may_collect or best not in swag else None
    for seat, place in enumerate(state.pawns):
        if swag and seat != outlook.seat and place in hall.squares:
            for near in hall.beside[place]:
                blocked = taken - {place} | ({near} & hall.squares.keys())
                is_free = not why_taken(hall, state, near)
                if is_free and nearest(hall, (outlook.pawn,), swag, blocked)[0]:
                    return f"{MARKS[seat]} {near}"
    return None


def _bullhorn(outlook: Outlook) -> str | None:
    return _free_the_pawn(outlook) or _hurry_the_crowd(outlook) or _hold_up_a_rival(outlook)


def _free_the_pawn(outlook: Outlook) -> str | None:
    hall, state = outlook.hall, outlook.state
    swag, taken = outlook.pawn_goals, outlook.in_pawns_way()
    if not swag or nearest(hall, (outlook.pawn,), swag, taken)[0]:
        return None
    for seat, lie in enumerate(state.crowds):
        for to in hall.crowd_steps(lie) if lie[0] != lie[1] else ():
            blocked = taken.difference(lie) | (hall.squares.keys() & to)
            legal = why_not_shift(hall, state, seat, to) is None
            if legal and nearest(hall, (outlook.pawn,), swag, blocked)[0]:
                return f"{MARKS[seat]} {lie_words(to)}"
    return None


def _hurry_the_crowd(outlook: Outlook) -> str | None:
    hall, lie, chits = outlook.hall, outlook.crowd, outlook.crowd_goals
    if not chits:
        tuck_in = lie[0] != lie[1] and lie[0] in hall.rooms
        return f"{MARKS[outlook.seat]} {lie[0]}" if tuck_in else None
    steps, blocked = open_crowd_steps(hall, lie, chits), outlook.in_crowds_way()
    maps = [each for booth in chits if (each := open_crowd_map(hall, booth))[lie] == steps]
    nearer = sorted(
        {to for each in maps for to in each.nearer(lie)}, key=hall.crowd_steps(lie).__getitem__
    )
    for to in nearer or [to for to in hall.crowd_steps(lie) if room_entered(lie, to) in chits]:
        if blocked.isdisjoint(to) and not shuts_a_door(hall, to, blocked):
            return f"{MARKS[outlook.seat]} {lie_words(to)}"
    return None


def _hold_up_a_rival(outlook: Outlook) -> str | None:
    game, hall, state = outlook.game, outlook.hall, outlook.state
    rivals = [s for s in range(game.players) if s != outlook.seat and not qualifies(game, state, s)]
    # A rival may leave the last chit until its crowd is done, and a slow crowd never would be.
    if not rivals or sum(state.stock.values()) <= 1:
        return None
    seat = max(rivals, key=lambda rival: score(game, state, rival))
    lie, blocked = state.crowds[seat], in_crowds_way(hall, state, seat)
    steps = open_crowd_steps(hall, lie, chits := chits_wanted(game, state, seat))
    for to in hall.crowd_steps(lie):
        further = open_crowd_steps(hall, to, chits) > steps
        if further and blocked.isdisjoint(to) and not shuts_a_door(hall, to, blocked):
            return f"{MARKS[seat]} {lie_words(to)}"
    return None


def _rocket(outlook: Outlook) -> str | None:
    goals = outlook.pawn_goals if outlook.may_collect else ()
    booths = [booth for booth in goals if booth != outlook.pawn]
    return max(booths, key=outlook.value, default=None)


def _mask(outlook: Outlook) -> str | None:
    booths = {*outlook.pawn_goals} - {outlook.pawn} if outlook.may_collect else ()
    return next((MARKS[seat] for seat, at in enumerate(outlook.state.pawns) if at in booths), None)


def _wrench(outlook: Outlook) -> str | None:
    used = (kind for kind, face_up in outlook.hand.items() if not face_up)
    return max(used, key=lambda kind: WORTH.get(kind, 1), default=None)


def _clock(outlook: Outlook) -> str | None:
    return "" if outlook.pawn_distance() <= sum(outlook.state.pawn_faces) else None


def _balloon(outlook: Outlook) -> str | None:
    """Pop them to bring the end nearer while ahead, or to spoil a rival's nearly full bag."""
    game, state = outlook.game, outlook.state
    if any(len(hand) == game.target and hand is not outlook.hand for hand in state.hands):
        return ""
    if (
        outlook.crowd_goals
        or not state.stock["balloon"]
        or sum(state.stock.values()) > 2 * game.players
    ):
        return None
    after = state.copy()
    for hand in after.hands:
        hand.pop("balloon", None)
    return "" if result(game, after).winners == (outlook.seat,) else None


_Tactic = Callable[[Outlook], str | None]
_Tactics = dict[str, _Tactic]
# In the order in which they are tried. The Clock comes last, when nothing else is left to use.
TACTICS: dict[str, _Tactics] = {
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
# The other kinds add steps, so they wait until a piece has none left.
_MID_WALK: _Tactics = {"glove": _glove}
