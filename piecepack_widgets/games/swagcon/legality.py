"""What may be played, and why the rest may not."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache, partial
from typing import NamedTuple

from piecepack_widgets import Die, Move, Refusal
from piecepack_widgets.kit import Phases, Reach, narrowing, reach, step, ways

from . import rulebook as book
from .board import Lie, VendorHall, place_name
from .state import (
    COLLECT,
    END_TURN,
    MOVES,
    ROLL,
    STOP_CROWD,
    STOP_PAWN,
    Collect,
    Convention,
    EndTurn,
    Roll,
    SetDie,
    Shift,
    Stop,
    Swag,
    SwagGame,
    Use,
    Walk,
    shift,
    targets_of,
    use,
    walk,
)

Played = tuple[str, ...]

# The kinds that act through a pawn's steps, and the kind that doubles another.
BADGE, CLOAK, COMPASS, BATTERY = "badge", "cloak", "compass", "battery"
STEP_KINDS = (BADGE, CLOAK, COMPASS)
TURN = Phases(
    roll=(book.TURN_ORDER.refuse("You have not rolled yet."), Roll),
    set=(book.TURN_ORDER.refuse("Set your dice first."),),
    pawn=(book.TURN_ORDER.refuse("It is your pawn's move."),),
    crowd=(book.TURN_ORDER.refuse("It is your crowd's move."),),
    end=(book.TURN_ORDER.refuse("Both of your pieces have moved."), EndTurn),
    over=(book.TURN_ORDER.refuse("Your turn is over."),),
)
ENDS_PHASE = {"roll": ROLL, "pawn": STOP_PAWN, "crowd": STOP_CROWD, "end": END_TURN}
_STILL_INSIDE = book.WAY_OUT.refuse("Your pawn is inside another piece. Step out first.")


@narrowing
def candidates(game: SwagGame, state: Convention, like: Move | None = None) -> Iterable[Move]:
    phase, seat = state.phase, state.seat
    moves: tuple[Move, ...]
    if phase == "set":
        return [SetDie(face) for face in die_to_set(game, state).faces]
    if like is COLLECT and state.on_offer:
        return (like,)
    if type(like) is Use:
        is_ready = like.kind in game.swag and why_not_ready(game, state, like.kind) is None
        # A string of one-letter targets must not match a run of them.
        targets = iter(targets_of(game.swag[like.kind], game, state)) if is_ready else ()
        return (like,) if like.target in targets else ()
    if phase == "pawn" and state.pawn_steps:
        if type(like) is Walk and like.to in game.hall.beside[state.pawns[seat]]:
            return (like,)
        moves = _pawn_moves(game.hall, state.pawns[seat], COMPASS in state.hands[seat])
    elif phase == "crowd" and state.crowd_steps:
        moves = _crowd_moves(game.hall, state.crowds[seat])
    else:
        moves = (ENDS_PHASE.get(phase, END_TURN),)
    if state.on_offer:
        moves += (COLLECT,)
    if like is not None:
        return moves
    listed = [*moves]
    for kind in ready_kinds(game, state):
        listed += map(_uses(kind.key), targets_of(kind, game, state))
    return listed


@cache
def _uses(key: str) -> Callable[[str], Use]:
    """A kind's move for each target. A cache is quickest with a single text as its key."""
    return lru_cache(maxsize=4096)(partial(use, key))


@lru_cache(maxsize=4096)
def _pawn_moves(hall: VendorHall, place: str, has_compass: bool) -> tuple[Move, ...]:
    return *map(walk, hall.beside[place] + hall.diagonals(place) * has_compass), STOP_PAWN


@lru_cache(maxsize=4096)
def _crowd_moves(hall: VendorHall, lie: Lie) -> tuple[Move, ...]:
    return *map(shift, hall.crowd_steps[lie]), STOP_CROWD


def ready_kinds(game: SwagGame, state: Convention) -> list[Swag]:
    """The kinds in hand that suit this phase and have a use left."""
    timely, played, hand = game._timely[state.phase], state.played, state.hands[state.seat]
    ready = []
    for key in hand:
        if key in timely and hand[key]:
            kind = timely[key]
            if key not in played or not kind.reusable or spend(game, state, played, key):
                ready.append(kind)
    return ready


def can_walk(game: SwagGame, state: Convention) -> bool:
    hall, here = game.hall, state.pawns[state.seat]
    for there in hall.beside[here]:
        if there in hall.rooms or why_taken(hall, state, there) is None:
            return True
    around = hall.beside[here] + hall.diagonals(here)
    return any(why_not_walk(game, state, there) is None for there in around)


def legal_targets(game: SwagGame, state: Convention, kind: Swag) -> list[str]:
    return [t for t in targets_of(kind, game, state) if kind.why_not(game, state, t) is None]


def can_use_swag(game: SwagGame, state: Convention) -> bool:
    for kind in ready_kinds(game, state):
        for target in targets_of(kind, game, state):
            if kind.why_not(game, state, target) is None:
                return True
    return False


def added_moves(game: SwagGame, state: Convention) -> list[Move]:
    """The legal ones that a house rule has brought."""
    added = (move for move in game.candidates(state) if type(move) not in MOVES)
    return [move for move in added if game.why_not(state, move) is None]


def die_to_set(game: SwagGame, state: Convention) -> Die:
    dice = game.dice["pawn"] + game.dice["crowd"]
    return dice[len(state.pawn_faces) + len(state.crowd_faces)]


def why_not(game: SwagGame, state: Convention, move: Move) -> Refusal | None:
    if isinstance(move, Walk):
        return why_not_walk(game, state, move.to)
    if state.inside:
        return _STILL_INSIDE
    if move is ROLL or move is END_TURN:
        return TURN.why_not(state, move)
    if isinstance(move, Use):
        unready = why_not_ready(game, state, move.kind)
        return unready or game.swag[move.kind].why_not(game, state, move.target)
    if isinstance(move, Shift):
        return _why_not_move_crowd(game, state, move.to)
    if isinstance(move, Collect):
        if kind := state.booths.get(state.on_offer):
            return why_not_take(game, state, kind)
        return None if state.on_offer else _why_not_collect(game, state)
    if isinstance(move, Stop):
        return None if state.phase == move.piece else TURN.refusal(state)
    if isinstance(move, SetDie):
        if state.phase != "set":
            return book.ROLL.refuse("Dice are rolled, unless you use the Wand.")
        if move.face not in die_to_set(game, state).faces:
            return game.swag["wand"].refuse("That die has no {face}.", face=move.face)
    return TURN.why_not(state, move)


def why_not_walk(game: SwagGame, state: Convention, there: str) -> Refusal | None:
    if state.phase != "pawn":
        return _why_pawn_is_done(game, state) if state.pawn_done else TURN.refusal(state)
    if not state.pawn_steps:
        return book.ROLL.refuse("Your pawn has no steps left.")
    hall, here = game.hall, state.pawns[state.seat]
    if there in hall.beside[here] and why_taken(hall, state, there) is None:
        return None
    paid = price(game, state, here, there, state.played)
    if isinstance(paid, Refusal):
        if paid.rule is book.STEPS:  # not a single step, so say what else is wrong with it
            return why_out_of_reach(hall, state, "pawn", [here], there) or paid
        return paid
    may_be_inside = BADGE in paid or CLOAK in paid
    if may_be_inside and not can_get_out(game, state, there, paid, state.pawn_steps - 1):
        return book.WAY_OUT.refuse("Your pawn could not get out again from {to}.", to=there)
    return None


def _why_pawn_is_done(game: SwagGame, state: Convention) -> Refusal:
    if "glove" in state.played:
        return game.swag["glove"].refuse("The bump ended your pawn's move.")
    if not state.walked:
        return book.WHEN_TO_COLLECT.refuse("Taking swag forfeited your pawn's steps.")
    return book.COLLECT.refuse("Taking swag ended your pawn's move.")


def _why_not_move_crowd(game: SwagGame, state: Convention, to: Lie) -> Refusal | None:
    if state.crowd_recalled:
        return game.swag["whistle"].rule.refuse("The Whistle replaced your crowd's move.")
    if state.crowd_done:
        return book.CROWD_COLLECTS.refuse("Taking a crowd chit ended your crowd's move.")
    if state.phase != "crowd":
        return TURN.refusal(state)
    if not state.crowd_steps:
        return book.ROLL.refuse("Your crowd has no steps left.")
    refusal = why_not_shift(game.hall, state, state.seat, to)
    if refusal and refusal.rule is book.CROWD_STEP:
        lie = state.crowds[state.seat]
        return why_out_of_reach(game.hall, state, "crowd", lie, to[1]) or refusal
    return refusal


@step
def why_not_take(game: SwagGame, state: Convention, kind: str) -> Refusal | None:
    """Why the seat to move may not have a chit that it could collect or steal."""
    return None


def may_collect(game: SwagGame, state: Convention) -> bool:
    return not (state.collected and game._collects_once)


def finds_swag(game: SwagGame, state: Convention, place: str) -> bool:
    """Whether the pawn of the seat to move would be offered a chit on entering a place."""
    return state.has_swag_for(state.seat, place) and may_collect(game, state)


def _why_not_collect(game: SwagGame, state: Convention) -> Refusal:
    here, hand = state.pawns[state.seat], state.hands[state.seat]
    if state.has_swag_for(state.seat, here) and not finds_swag(game, state, here):
        return book.WHEN_TO_COLLECT.refuse("Your pawn has already collected in this turn.")
    if state.phase == "crowd":
        room = state.crowds[state.seat][0]
        if state.swag_in(room):
            return book.CROWD_CHITS.refuse("A crowd takes no swag.")
        if room in state.crowd_chits[state.seat]:
            return book.CROWD_CHITS.refuse("You have taken your chit from this booth.")
        return book.CROWD_COLLECTS.refuse("Your crowd has not just entered a crowd booth.")
    if here in state.crowd_booths:
        return book.CROWD_CHITS.refuse("A pawn takes no crowd chits.")
    if not state.swag_in(here):
        return book.COLLECT.refuse("There is no swag where your pawn is.")
    if (kind := state.booths[here]) in hand:
        rule = book.ONE_OF_EACH if hand[kind] else book.HELD_KINDS
        return rule.refuse("You already hold the {kind}.", kind=game.swag[kind].name)
    return book.WHEN_TO_COLLECT.refuse("Your pawn has not just entered this booth.")


def why_not_ready(game: SwagGame, state: Convention, key: str) -> Refusal | None:
    """Why the seat to move cannot play a kind now, whatever its target."""
    kind, face_up = game.swag[key], state.hands[state.seat].get(key)
    if face_up is None:
        return book.WHEN_TO_USE.refuse("You do not hold the {kind}.", kind=kind.name)
    if key in game.switched_off:
        return book.SWITCHED_OFF.refuse("The {kind} is switched off.", kind=kind.name)
    if not face_up:
        return book.ABILITIES.refuse("The {kind} is used up.", kind=kind.name)
    if key in state.played and kind.reusable and not spend(game, state, state.played, key):
        return kind._worked_already()
    if state.phase not in kind.phases:
        return TURN.refusal(state) if state.phase == "set" else kind._untimely(state)
    return None


# Single steps.


def spend(game: SwagGame, state: Convention, played: Played, kind: str) -> Played | None:
    """`played` after one more use of a reusable kind, or None if it has no use left."""
    hand = state.hands[state.seat]
    if kind not in hand or kind in game.switched_off:
        return None
    if kind not in played:
        return *played, kind
    if BATTERY in hand and BATTERY not in played and BATTERY not in game.switched_off:
        return *played, kind, BATTERY
    return None


def pawn_on(
    hall: VendorHall, state: Convention, place: str, besides: int | None = None
) -> int | None:
    """The seat whose pawn blocks a place."""
    if place in state.pawns and place in hall.squares:
        for seat, pawn in enumerate(state.pawns):
            if pawn == place and seat != besides:
                return seat
    return None


def crowd_on(hall: VendorHall, state: Convention, place: str) -> int | None:
    """The seat whose crowd blocks a place."""
    for lie in state.crowds:
        if place in lie and place in hall.squares:
            return state.crowds.index(lie)
    return None


@lru_cache(maxsize=4096)
def _blocked(place: str, piece: str, owner: int, mover: int) -> Refusal:
    rule = book.OWN_PIECES if owner == mover else book.BLOCKING
    return rule.refuse("{who:name}'s {piece} is on {place}.", who=owner, piece=piece, place=place)


def why_taken(hall: VendorHall, state: Convention, place: str) -> Refusal | None:
    """None if a piece may be put on the place."""
    if place in hall.squares:
        if place in state.pawns:
            return _blocked(place, "pawn", state.pawns.index(place), state.seat)
        for one, other in state.crowds:
            if place == one or place == other:  # noqa: SIM109 (`in` is slower)
                return _blocked(place, "crowd", crowd_on(hall, state, place), state.seat)
    return None


def why_not_adjacent(hall: VendorHall, here: str, there: str) -> Refusal:
    if there in hall.diagonals(here):
        return book.NO_DIAGONALS.refuse("{there} is a diagonal step away.", there=there)
    if there == here:
        return book.STEPS.refuse("The pawn is there already.")
    if there in hall.next_door.get(here, ()):
        return book.BOARD.refuse("There is a wall between those two booths.")
    if there not in hall.beside:
        return book.BOARD.refuse("The hall has no such place.")
    return book.STEPS.refuse(
        "A pawn goes step by step, round pieces, and {there} is not adjacent.",
        there=place_name(there),
    )


def why_out_of_reach(
    hall: VendorHall, state: Convention, piece: str, start: Sequence[str], goal: str
) -> Refusal | None:
    """Why no run of steps can take the "pawn" or "crowd" to a place, if that is plain to see."""
    if goal in start:
        return None
    steps = state.steps_of(piece)
    if goal in hall.beside and goal not in _within(hall, tuple(start), steps):
        return book.ROLL.refuse(
            "That is too far: your {piece} has {n:step} left.", piece=piece, n=steps
        )
    return why_taken(hall, state, goal)


@lru_cache(maxsize=16)
def _within(hall: VendorHall, start: tuple[str, ...], steps: int) -> Reach[str]:
    return reach(start, hall.beside, within=steps)


def why_not_shift(hall: VendorHall, state: Convention, seat: int, to: Lie) -> Refusal | None:
    """None if a seat's crowd is one legal step from lying like this."""
    if to not in hall.crowd_steps[lie := state.crowds[seat]]:
        return book.CROWD_STEP.refuse("No single pivot or shift leaves the crowd there.")
    one, other = lie
    for half in to:
        if half != one and half != other and (taken := why_taken(hall, state, half)):
            return taken
    return None


def price(
    game: SwagGame, state: Convention, here: str, there: str, played: Played
) -> Played | Refusal:
    """`played` after the pawn of the seat to move has taken a step, or why it cannot."""
    hall = game.hall
    if there not in hall.beside[here]:
        paid = spend(game, state, played, COMPASS)
        if paid is None or there not in hall.diagonals(here):
            if paid and _corner_to_corner(hall, here, there):
                return game.swag[COMPASS].refuse("That step would cut a corner.")
            if COMPASS in played and there in hall.diagonals(here):
                return game.swag[COMPASS]._worked_already()
            return why_not_adjacent(hall, here, there)
        played = paid
    if there in state.pawns and (owner := pawn_on(hall, state, there, state.seat)) is not None:
        return _pass(game, state, played, CLOAK) or _blocked(there, "pawn", owner, state.seat)
    owner = crowd_on(hall, state, there)
    if owner is None or owner == crowd_on(hall, state, here) or f"crowd {owner}" in played:
        return played
    passed = _pass(game, state, played, BADGE) or _blocked(there, "crowd", owner, state.seat)
    if game._badge_lasts and not isinstance(passed, Refusal):
        return *passed, f"crowd {owner}"
    return passed


def _pass(game: SwagGame, state: Convention, played: Played, kind: str) -> Played | Refusal | None:
    """As `spend`, but a kind that has had its use in this turn says so."""
    if (paid := spend(game, state, played, kind)) or kind not in played:
        return paid
    # It may be the same piece again, which only our ruling forbids.
    is_plain = kind == BADGE and game._badge_lasts
    return game.swag[kind]._worked_already(None if is_plain else game.swag[kind].ruling)


def _corner_to_corner(hall: VendorHall, here: str, there: str) -> bool:
    if here == there or there not in hall.beside:
        return False
    pairs = ((one, other) for one in hall.cells(here) for other in hall.cells(there))
    return any(abs(x - x2) == abs(y - y2) == 1 for (x, y), (x2, y2) in pairs)


def is_inside(hall: VendorHall, state: Convention, place: str) -> bool:
    """Whether the pawn of the seat to move would share this square with another piece."""
    return (
        pawn_on(hall, state, place, state.seat) is not None
        or crowd_on(hall, state, place) is not None
    )


def can_get_out(game: SwagGame, state: Convention, here: str, played: Played, steps: int) -> bool:
    hall = game.hall
    if not is_inside(hall, state, here):
        return True
    # A pawn is never deeper than three pieces: two kinds of pass, and one of them doubled.
    steps = min(steps, 6)
    return steps > 0 and any(
        not isinstance(paid := price(game, state, here, there, played), Refusal)
        and can_get_out(game, state, there, paid, steps - 1)
        for there in (*hall.beside[here], *hall.diagonals(here))
    )


class Route(NamedTuple):
    places: tuple[str, ...]  # after each step
    uses: Played  # the abilities that it spends


def pawn_routes(
    game: SwagGame, state: Convention, is_refused: Callable[..., bool] | None = None
) -> dict[str, Route]:
    """The best way to each place where the pawn could stop: fewest abilities, then fewest steps.

    Its own place is included if it can leave and come back.
    """
    hall, before, taken = game.hall, state.played, in_pawns_way(game.hall, state, state.seat)
    free: set[str] = set()  # reached already, and for nothing

    def onward(visit: tuple[str, Played]) -> list[tuple[str, Played]]:
        here, played = visit[0] or state.pawns[state.seat], visit[1]
        beside, may_cut, visits = hall.beside[here], spend(game, state, played, COMPASS), []
        for there in beside + hall.diagonals(here) if may_cut else beside:
            if there in free:
                continue
            if there in beside and there not in taken:
                visits.append((there, played))
                if played is before and not is_refused:
                    free.add(there)
            elif not isinstance(paid := price(game, state, here, there, played), Refusal):
                visits.append((there, paid))
        return visits

    # The start has no name, so that a way back to it counts as new.
    is_shut = is_refused and (lambda way: is_refused(*(walk(place) for place, _ in way[1:])))
    best: dict[str, Route] = {}
    for (there, paid), way in ways(("", before), onward, state.pawn_steps, is_shut).items():
        uses = () if paid is before else tuple(filter(game.swag.__contains__, paid[len(before) :]))
        is_better = there not in best or len(uses) < len(best[there].uses)
        if is_better and not (there in taken and is_inside(hall, state, there)):
            best[there] = Route(next(zip(*way[1:], strict=True)), uses)
    return best


def in_pawns_way(hall: VendorHall, state: Convention, seat: int) -> frozenset[str]:
    """The aisle squares that have some other piece on them."""
    places = state.pawns[:]
    del places[seat]
    for lie in state.crowds:
        places += lie
    return hall.aisles.intersection(places)


def in_crowds_way(hall: VendorHall, state: Convention, seat: int) -> frozenset[str]:
    places: list[str] = []
    for lie in state.crowds:
        places += lie
    places[2 * seat : 2 * seat + 2] = state.pawns
    return hall.aisles.intersection(places)
