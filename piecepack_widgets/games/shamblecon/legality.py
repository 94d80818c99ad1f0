"""What a player may do in Shamble-Con, and why not."""

from __future__ import annotations

from collections.abc import Iterable

from ...engine.rules import Refusal
from ...engine.state import Move
from . import rulebook as book
from .hall import CARD_TYPES, SMALL, START, lines, within_one_move
from .options import ShambleConOptions
from .state import (
    END_ACTIONS,
    END_TURN,
    Aimed,
    Attempt,
    Convention,
    EndTurn,
    Go,
    Knock,
    PawnMove,
    Raise,
    actions_from,
    attempt,
    raise_zombie,
)

_ENDINGS = (END_ACTIONS, END_TURN)


class ShambleConLegality(ShambleConOptions):
    def candidates(self, state: Convention) -> Iterable[Move]:
        hall, seat = self.hall, state.seat
        if state.stand_ups:
            return [*(raise_zombie(hall.names[space]) for space in sorted(state.fallen)), *_ENDINGS]
        pawns = state.pawns[seat]
        moves: list[Move] = []
        if hall.kinds[pawns[0]] in CARD_TYPES:
            moves.append(attempt(hall.names[pawns[0]]))
        for pawn, space in enumerate(pawns, 1):
            moves += actions_from(hall, state.discs[seat], pawn, space)
        moves += _ENDINGS
        return moves

    def why_not(self, state: Convention, move: Move) -> Refusal | None:
        if isinstance(move, Raise | EndTurn):
            if not state.stand_ups:
                if isinstance(move, Raise) and not self.stand_ups:
                    return book.STAND_UPS.refuse("No zombie stands up in this game.")
                rule = book.STAND_UPS if self.stand_ups else book.TURN
                return rule.refuse("Your actions come first. End them, or use them up.")
            return self._why_not_raise(state, move) if isinstance(move, Raise) else None
        if state.stand_ups:
            return book.STAND_UPS.refuse("Your actions are over. Stand zombies up or end the turn.")
        if isinstance(move, PawnMove):
            return self._why_not_act(state, move)
        if isinstance(move, Attempt):
            return self._why_not_attempt(state, self.hall.named[move.place])
        return None

    def _why_not_act(self, state: Convention, move: PawnMove) -> Refusal | None:
        pawn, at = move.pawn, move.pawn - 1
        if not 0 <= at < len(state.actions):
            return book.COMPLETION.refuse("You have no pawn {pawn} on the board.", pawn=pawn)
        if not state.actions[at]:
            return book.TURN.refuse("Pawn {pawn} has no actions left.", pawn=pawn)
        here, lying = state.pawns[state.seat][at], state.lying[state.seat][at]
        if not isinstance(move, Aimed):
            if not lying:
                return book.STAND.refuse("Pawn {pawn} is already standing.", pawn=pawn)
            if not state.room[here]:
                return book.STAND.refuse("Pawn {pawn} has no room to stand up.", pawn=pawn)
            return None
        if lying:
            return book.LYING_PAWNS.refuse("Pawn {pawn} must stand up first.", pawn=pawn)
        there = self.hall.named[move.place]
        if isinstance(move, Go):
            return self._why_not_travel(state, here, there) or self.why_not_enter(state, there)
        near = there == here or there in self.hall.neighbours[here]
        if isinstance(move, Knock):
            if not near:
                return book.KNOCK.refuse("That is out of pawn {pawn}'s reach.", pawn=pawn)
            if not self.standing_zombies(state, there):
                return book.KNOCK.refuse("No zombie is standing there.")
            return None
        if not self.discs:
            return book.LAY_DISC.refuse("This game has no small discs.")
        if not near:
            return book.DISC_REACH.refuse("That is out of pawn {pawn}'s reach.", pawn=pawn)
        return self._why_not_lay(state, there)

    def _why_not_travel(self, state: Convention, here: int, there: int) -> Refusal | None:
        discs = state.discs[state.seat]
        if there in within_one_move(self.hall, discs, here):
            return None
        if there == here:
            return book.MOVE.refuse("The pawn is already there.")
        if any(here in line or there in line for line in lines(self.hall, discs)):
            return book.ALONG_A_LINE.refuse("No unbroken line of your discs joins the two spaces.")
        return book.MOVE.refuse("That space shares no edge with the pawn's.")

    def why_not_enter(self, state: Convention, space: int) -> Refusal | None:
        if self.hall.kinds[space] == START and space != self.homes[state.seat]:
            return book.OWN_START.refuse("That start is not yours.")
        if not state.room[space]:
            return book.ROOM.refuse("There is no room at {place}.", place=self.hall.titles[space])
        return None

    def _why_not_lay(self, state: Convention, space: int) -> Refusal | None:
        if self.hall.kinds[space] != SMALL:
            return book.LAY_DISC.refuse("A disc goes only in a small square.")
        if state.disc_owner(space) is not None:
            return book.LAY_DISC.refuse("That square already has a disc.")
        if self.standing_zombies(state, space):
            return book.LAY_DISC.refuse("Both zombies there must be lying down.")
        if len(state.discs[state.seat]) >= self.discs:
            return book.LAY_DISC.refuse("You have no discs left.")
        return None

    def _why_not_attempt(self, state: Convention, area: int) -> Refusal | None:
        seat, place = state.seat, self.hall.titles[area]
        pawns = state.pawns[seat]
        if area in state.done[seat]:
            return book.ANY_ORDER.refuse("You have already completed {place}.", place=place)
        if self.fewer_objectives and len(state.done[seat]) == self.objectives:
            return book.FEWER_OBJECTIVES.refuse("You need no more objectives. Run for your start.")
        if pawns.count(area) < len(pawns):
            return book.OBJECTIVE.refuse("First bring all your pawns to {place}.", place=place)
        if area not in state.cards[seat]:
            return book.OBJECTIVE.refuse("You hold no card for {place}.", place=place)
        if min(state.actions) < self.actions:
            return book.WHOLE_TURN.refuse("A pawn has already acted. Attempt it next turn.")
        return None

    def _why_not_raise(self, state: Convention, move: Raise) -> Refusal | None:
        space = self.hall.named[move.place]
        if space not in state.fallen:
            return book.ANY_ZOMBIE.refuse("No zombie is lying there.")
        if not state.room[space]:
            return book.STAND_UPS.refuse("That zombie has no room to stand up.")
        return None
