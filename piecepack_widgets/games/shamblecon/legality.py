"""What a player may do, and why not."""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import repeat

from piecepack_widgets import Move, Refusal
from piecepack_widgets.kit import narrowing

from . import rulebook as book
from .board import CARD_TYPES, SMALL, START, Venue, lines, within_one_move
from .pieces import disc_owner, standing_zombies
from .state import (
    END_ACTIONS,
    END_TURN,
    Aimed,
    Attempt,
    Convention,
    EndTurn,
    Go,
    Knock,
    Lay,
    PawnMove,
    Raise,
    ShambleGame,
    attempt,
    go,
    knock,
    lay,
    raise_zombie,
    stand,
)

_ENDINGS = (END_ACTIONS, END_TURN)
_NO_DISCS = frozenset[str]()
# Bots meet these refusals at nearly every move, so each is made once.
_NOT_SMALL = book.LAY_DISC.refuse("A disc goes only in a small square.")
_HAS_A_DISC = book.LAY_DISC.refuse("That square already has a disc.")
_NOT_CLEARED = book.LAY_DISC.refuse("Both zombies there must be lying down.")
_NO_ZOMBIE = book.KNOCK.refuse("No zombie is standing there.")
_standing = cache(lambda pawn: book.STAND.refuse("Pawn {n} is already standing.", n=pawn))
_spent = cache(lambda pawn: book.TURN.refuse("Pawn {n} has no actions left.", n=pawn))
_lying = cache(lambda pawn: book.LYING_PAWNS.refuse("Pawn {n} must stand up first.", n=pawn))
_full = cache(lambda title: book.ROOM.refuse("There is no room at {place}.", place=title))


@lru_cache(maxsize=4096)
def _actions_from(hall: Venue, discs: frozenset[str], pawn: int, space: str) -> tuple[Move, ...]:
    """Every action whose target is near enough for a pawn in that space."""
    near, its = (space, *hall.beside[space]), repeat(pawn)
    ways = within_one_move(hall, discs, space)
    return *map(knock, its, near), *map(go, its, ways), *map(lay, its, near), stand(pawn)


@narrowing
def candidates(game: ShambleGame, state: Convention, like: Move | None = None) -> Iterable[Move]:
    hall, seat = game.hall, state.seat
    if like is END_ACTIONS or like is END_TURN:
        return _ENDINGS
    if state.stand_ups:
        if type(like) is Raise and like.place in state.fallen:
            return (raise_zombie(like.place),)
        return [*map(raise_zombie, hall.in_order(state.fallen)), *_ENDINGS]
    pawns, discs = state.pawns[seat], state.discs[seat]
    if like is not None and isinstance(like, PawnMove) and 0 < like.pawn <= len(pawns):
        here = pawns[like.pawn - 1]
        if (type(like) is Knock or type(like) is Go) and like.place in hall.beside[here]:
            return (like,)
        usable = discs if type(like) is Go else _NO_DISCS  # which are cached for longer
        return _actions_from(hall, usable, like.pawn, here)
    moves: list[Move] = []
    if hall.kinds[pawns[0]] in CARD_TYPES:
        moves.append(attempt(pawns[0]))
    for pawn, space in enumerate(pawns, 1):
        moves += _actions_from(hall, discs, pawn, space)
    moves += _ENDINGS
    return moves


def why_not(game: ShambleGame, state: Convention, move: Move) -> Refusal | None:
    if isinstance(move, PawnMove) and not state.stand_ups:
        return _why_not_act(game, state, move)
    if isinstance(move, (Raise, EndTurn)):
        if not state.stand_ups:
            if isinstance(move, Raise) and not game.stand_ups:
                return book.STAND_UPS.refuse("No zombie stands up in this game.")
            rule = book.STAND_UPS if game.stand_ups else book.TURN
            return rule.refuse("Your actions come first. End them, or use them up.")
        return _why_not_raise(state, move.place) if isinstance(move, Raise) else None
    if state.stand_ups:
        return book.STAND_UPS.refuse("Your actions are over. Stand zombies up or end the turn.")
    if isinstance(move, Attempt):
        return _why_not_attempt(game, state, move.place)
    return None


def _why_not_act(game: ShambleGame, state: Convention, move: PawnMove) -> Refusal | None:
    at = (pawn := move.pawn) - 1
    if not 0 <= at < len(state.actions):
        return book.COMPLETION.refuse("You have no pawn {pawn} on the board.", pawn=pawn)
    if not state.actions[at]:
        return _spent(pawn)
    here, lying = state.pawns[state.seat][at], state.lying[state.seat][at]
    if not isinstance(move, Aimed):
        if not lying:
            return _standing(pawn)
        if here not in state.room:
            return book.STAND.refuse("Pawn {pawn} has no room to stand up.", pawn=pawn)
        return None
    if lying:
        return _lying(pawn)
    there, beside = move.place, game.hall.beside
    if there not in beside:
        return book.HALL.refuse("The hall has no such space.")
    if isinstance(move, Go):
        too_far = there not in beside[here] and _why_not_travel(game, state, here, there)
        return too_far or why_not_enter(game, state, there)
    near = there == here or there in beside[here]
    if isinstance(move, Knock):
        if not near:
            return book.KNOCK.refuse("That is out of pawn {pawn}'s reach.", pawn=pawn)
        if not standing_zombies(game, state, there):
            return _NO_ZOMBIE
        return None
    if not isinstance(move, Lay):
        return None
    if not game.discs:
        return book.LAY_DISC.refuse("This game has no small discs.")
    if not near:
        return book.DISC_REACH.refuse("That is out of pawn {pawn}'s reach.", pawn=pawn)
    return _why_not_lay(game, state, there)


def _why_not_travel(game: ShambleGame, state: Convention, here: str, there: str) -> Refusal | None:
    if there in within_one_move(game.hall, discs := state.discs[state.seat], here):
        return None
    if there == here:
        return book.MOVE.refuse("The pawn is already there.")
    if any(here in line or there in line for line in lines(game.hall, discs)):
        return book.ALONG_A_LINE.refuse("No unbroken line of your discs joins the two spaces.")
    return book.MOVE.refuse("That space shares no edge with the pawn's.")


def why_not_enter(game: ShambleGame, state: Convention, space: str) -> Refusal | None:
    if game.hall.kinds[space] == START and space != game.homes[state.seat]:
        return book.OWN_START.refuse("That start is not yours.")
    return None if space in state.room else _full(game.hall.titles[space])


def _why_not_lay(game: ShambleGame, state: Convention, space: str) -> Refusal | None:
    if game.hall.kinds[space] != SMALL:
        return _NOT_SMALL
    if disc_owner(state, space) is not None:
        return _HAS_A_DISC
    if standing_zombies(game, state, space):
        return _NOT_CLEARED
    if len(state.discs[state.seat]) >= game.discs:
        return book.LAY_DISC.refuse("You have no discs left.")
    return None


def _why_not_attempt(game: ShambleGame, state: Convention, area: str) -> Refusal | None:
    seat, place = state.seat, game.hall.titles[area]
    pawns = state.pawns[seat]
    if area in state.done[seat]:
        return book.ANY_ORDER.refuse("You have already completed {place}.", place=place)
    if len(state.done[seat]) == game.objectives:
        return book.FEWER_OBJECTIVES.refuse("You need no more objectives. Run for your start.")
    if pawns.count(area) < len(pawns):
        return book.OBJECTIVE.refuse("First bring all your pawns to {place}.", place=place)
    if area not in state.cards[seat]:
        return book.OBJECTIVE.refuse("You hold no card for {place}.", place=place)
    if min(state.actions) < game.actions:
        return book.WHOLE_TURN.refuse("A pawn has already acted. Attempt it next turn.")
    return None


def _why_not_raise(state: Convention, space: str) -> Refusal | None:
    if space not in state.fallen:
        return book.ANY_ZOMBIE.refuse("No zombie is lying there.")
    if space not in state.room:
        return book.STAND_UPS.refuse("That zombie has no room to stand up.")
    return None
