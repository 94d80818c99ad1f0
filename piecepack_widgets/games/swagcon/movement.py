"""Which steps are legal, and where a run of them leads."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ...engine.rules import Refusal
from . import rulebook as book
from .hall import Hall, Lie, place_name, room_entered
from .state import Convention
from .swag import SwagGame

Played = tuple[str, ...]

# The kinds that act through a pawn's steps, and the kind that doubles another.
BADGE, CLOAK, COMPASS, BATTERY = "badge", "cloak", "compass", "battery"
STEP_KINDS = (BADGE, CLOAK, COMPASS)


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


def pawn_on(hall: Hall, state: Convention, place: str, besides: int | None = None) -> int | None:
    """The seat whose pawn blocks a place."""
    if place in state.pawns and place in hall.squares:
        for seat, pawn in enumerate(state.pawns):
            if pawn == place and seat != besides:
                return seat
    return None


def crowd_on(hall: Hall, state: Convention, place: str, besides: int | None = None) -> int | None:
    """The seat whose crowd blocks a place."""
    for lie in state.crowds:
        if place in lie and place in hall.squares:
            seat = state.crowds.index(lie)
            return None if seat == besides else seat
    return None


def _blocked(state: Convention, place: str, piece: str, owner: int) -> Refusal:
    rule = book.OWN_PIECES if owner == state.seat else book.BLOCKING
    return rule.refuse("{who:name}'s {piece} is on {place}.", who=owner, piece=piece, place=place)


def why_taken(
    hall: Hall, state: Convention, place: str, crowd: int | None = None
) -> Refusal | None:
    """None if a piece may be put on the place. The seat `crowd` does not block its own crowd."""
    if (owner := pawn_on(hall, state, place)) is not None:
        return _blocked(state, place, "pawn", owner)
    if (owner := crowd_on(hall, state, place, crowd)) is not None:
        return _blocked(state, place, "crowd", owner)
    return None


def why_not_adjacent(hall: Hall, here: str, there: str) -> Refusal:
    if there in hall.diagonals[here]:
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
    hall: Hall, state: Convention, piece: str, start: Sequence[str], goal: str
) -> Refusal | None:
    """Why no run of steps can take the "pawn" or "crowd" to a place, if that is plain to see."""
    if goal in start:
        return None
    steps = state.pawn_steps if piece == "pawn" else state.crowd_steps
    if min(hall.distances[place].get(goal, 0) for place in start) > steps:
        return book.ROLL.refuse(
            "That is too far: your {piece} has {n:step} left.", piece=piece, n=steps
        )
    return why_taken(hall, state, goal)


def why_not_shift(hall: Hall, state: Convention, seat: int, to: Lie) -> Refusal | None:
    """None if a seat's crowd is one legal step from lying like this."""
    if to not in hall.crowd_steps[state.crowds[seat]]:
        return book.CROWD_STEP.refuse("No single pivot or shift leaves the crowd there.")
    return why_taken(hall, state, to[0], seat) or why_taken(hall, state, to[1], seat)


def price(
    game: SwagGame, state: Convention, here: str, there: str, played: Played
) -> Played | Refusal:
    """`played` after the pawn of the seat to move has taken a step, or why it cannot."""
    hall = game.hall
    if there not in hall.beside[here]:
        paid = spend(game, state, played, COMPASS)
        if paid is None or there not in hall.diagonals[here]:
            if paid and _corner_to_corner(hall, here, there):
                return game.swag[COMPASS].refuse("That step would cut a corner.")
            if COMPASS in played and there in hall.diagonals[here]:
                return game.swag[COMPASS]._worked_already()
            return why_not_adjacent(hall, here, there)
        played = paid
    if (owner := pawn_on(hall, state, there, state.seat)) is not None:
        return _pass(game, state, played, CLOAK) or _blocked(state, there, "pawn", owner)
    owner = crowd_on(hall, state, there)
    if owner is not None and owner != crowd_on(hall, state, here):
        return _pass(game, state, played, BADGE) or _blocked(state, there, "crowd", owner)
    return played


def _pass(game: SwagGame, state: Convention, played: Played, kind: str) -> Played | Refusal | None:
    """As `spend`, but a kind that has had its use in this turn says so."""
    paid = spend(game, state, played, kind)
    return game.swag[kind]._worked_already() if paid is None and kind in played else paid


def _corner_to_corner(hall: Hall, here: str, there: str) -> bool:
    if here == there or there not in hall.beside:
        return False
    pairs = ((one, other) for one in hall.cells(here) for other in hall.cells(there))
    return any(abs(x - x2) == abs(y - y2) == 1 for (x, y), (x2, y2) in pairs)


def is_inside(hall: Hall, state: Convention, place: str) -> bool:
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
        for there in (*hall.beside[here], *hall.diagonals[here])
    )


class Route(NamedTuple):
    places: tuple[str, ...]  # after each step
    uses: Played  # the abilities that it spends


def pawn_routes(game: SwagGame, state: Convention) -> dict[str, Route]:
    """The best way to each place where the pawn could stop: fewest abilities, then fewest steps.

    Its own place is included if it can leave and come back.
    """
    hall, before = game.hall, state.played
    taken = {*state.pawns, *(half for lie in state.crowds for half in lie)} & hall.squares.keys()
    diagonals = spend(game, state, before, COMPASS) is not None
    best: dict[str, Route] = {}
    seen: dict[str, list[list[str]]] = {}
    frontier: list[tuple[str, Played, tuple[str, ...]]] = [(state.pawns[state.seat], before, ())]
    for here, played, places in frontier:
        if len(places) == state.pawn_steps:
            break
        beside = hall.beside[here]
        for there in (*beside, *hall.diagonals[here]) if diagonals else beside:
            earlier = seen.setdefault(there, [])
            if [] in earlier:  # already reached as soon, and for nothing
                continue
            plain = there in beside and there not in taken
            paid = played if plain else price(game, state, here, there, played)
            if isinstance(paid, Refusal):
                continue
            uses = paid[len(before) :]
            if sorted(uses) in earlier:
                continue
            earlier.append(sorted(uses))
            frontier.append((there, paid, (*places, there)))
            better = there not in best or len(uses) < len(best[there].uses)
            if better and not (there in taken and is_inside(hall, state, there)):
                best[there] = Route((*places, there), uses)
    return best


def crowd_routes(
    hall: Hall, state: Convention, seat: int, steps: int
) -> tuple[dict[Lie, tuple[Lie, ...]], dict[Lie, tuple[Lie, ...]]]:
    """The shortest way to each lie, and to each with a last step that reaches a crowd chit."""
    start = state.crowds[seat]
    taken = blocked_squares(hall, state, crowd=seat)
    chits = [booth for booth in state.crowd_booths if state.has_crowd_chit_for(seat, booth)]
    routes: dict[Lie, tuple[Lie, ...]] = {start: ()}
    collecting: dict[Lie, tuple[Lie, ...]] = {}
    frontier = [start]
    for here in frontier:
        route = routes[here]
        if len(route) == steps:
            break
        for there in hall.crowd_steps[here]:
            if there not in routes and taken.isdisjoint(there):
                routes[there] = (*route, there)
                frontier.append(there)
            if there[0] in chits and there in routes and room_entered(here, there):
                collecting.setdefault(there, (*route, there))
    del routes[start]
    return routes, collecting


def blocked_squares(
    hall: Hall, state: Convention, *, pawn: int | None = None, crowd: int | None = None
) -> frozenset[str]:
    """The aisle squares with a piece on them, but for one seat's pawn or crowd."""
    places = state.pawns[:]
    if pawn is not None:
        del places[pawn]
    for seat, lie in enumerate(state.crowds):
        if seat != crowd:
            places += lie
    return frozenset(filter(hall.squares.__contains__, places))
