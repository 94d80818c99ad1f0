"""What may be played in SwagCon, and why the rest may not."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property

from ...engine.chance import Die
from ...engine.rules import Refusal
from ...engine.state import Move
from . import movement
from . import rulebook as book
from .components import Components
from .hall import Lie, Table
from .movement import COMPASS, spend
from .state import (
    COLLECT,
    END_TURN,
    PHASES,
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
    Use,
    Walk,
    shift,
    use,
    walk,
)
from .swag import Swag

_NOW = {
    "roll": "You have not rolled yet.",
    "set": "Set your dice first.",
    "pawn": "It is your pawn's move.",
    "crowd": "It is your crowd's move.",
    "end": "Both of your pieces have moved.",
}
_STILL_INSIDE = book.WAY_OUT.refuse("Your pawn is inside another piece. Step out first.")


class Legality(Components):
    def candidates(self, state: Convention) -> Iterable[Move]:
        phase, moves = state.phase, list[Move]()
        if phase == "pawn":
            if state.pawn_steps:
                moves += self._walks_from(state)
            moves.append(STOP_PAWN)
        elif phase == "crowd":
            if state.crowd_steps:
                moves += self._shifts[state.crowds[state.seat]]
            moves.append(STOP_CROWD)
        elif phase == "set":
            return [SetDie(face) for face in self.die_to_set(state).faces]
        else:
            moves.append(ROLL if phase == "roll" else END_TURN)
        if state.on_offer:
            moves.append(COLLECT)
        for kind in self.ready_kinds(state):
            moves += map(self._uses[kind.key].__getitem__, kind.targets(self, state))
        return moves

    def _walks_from(self, state: Convention) -> tuple[Walk, ...]:
        return self._walks[state.pawns[state.seat], COMPASS in state.hands[state.seat]]

    @cached_property
    def _walks(self) -> Table[tuple[str, bool], tuple[Walk, ...]]:
        beside, diagonals = self.hall.beside, self.hall.diagonals
        return Table(lambda at: tuple(map(walk, beside[at[0]] + diagonals[at[0]] * at[1])))

    @cached_property
    def _shifts(self) -> Table[Lie, tuple[Shift, ...]]:
        steps = self.hall.crowd_steps
        return Table(lambda lie: tuple(map(shift, steps[lie])))

    @cached_property
    def _uses(self) -> Table[str, Table[str, Use]]:
        return Table(lambda kind: Table(lambda target: use(kind, target)))

    @cached_property
    def _timely(self) -> dict[str, dict[str, Swag]]:
        """The kinds that can be played in each phase."""
        working = [kind for kind in self.kinds if kind.key not in self.switched_off]
        return {
            phase: {kind.key: kind for kind in working if phase in kind.phases}
            for phase in (*PHASES, "set", "over")
        }

    def ready_kinds(self, state: Convention) -> list[Swag]:
        """The kinds in hand that suit this phase and have a use left."""
        timely, played = self._timely[state.phase], state.played
        return [
            timely[key]
            for key, face_up in state.hands[state.seat].items()
            if face_up
            and key in timely
            and (key not in played or not timely[key].reusable or spend(self, state, played, key))
        ]

    def legal_uses(self, state: Convention) -> Iterator[Use]:
        for kind in self.ready_kinds(state):
            for target in kind.targets(self, state):
                if kind.why_not(self, state, target) is None:
                    yield self._uses[kind.key][target]

    def die_to_set(self, state: Convention) -> Die:
        dice = self.dice["pawn"] + self.dice["crowd"]
        return dice[len(state.pawn_faces) + len(state.crowd_faces)]

    def why_not(self, state: Convention, move: Move) -> Refusal | None:
        if type(move) is Walk:
            return self._why_not_walk(state, move.to)
        if state.inside:
            return _STILL_INSIDE
        match move:
            case Shift():
                return self._why_not_shift(state, move.to)
            case Use():
                return self.why_not_ready(state, move.kind) or self.swag[move.kind].why_not(
                    self, state, move.target
                )
            case Stop():
                return None if state.phase == move.piece else _out_of_order(state)
            case Roll():
                return None if state.phase == "roll" else _out_of_order(state)
            case EndTurn():
                return None if state.phase == "end" else _out_of_order(state)
            case Collect():
                return None if state.on_offer else self._why_not_collect(state)
            case SetDie():
                if state.phase != "set":
                    return book.ROLL.refuse("Dice are rolled, unless you use the Wand.")
                if move.face not in self.die_to_set(state).faces:
                    return self.swag["wand"].refuse("That die has no {face}.", face=move.face)
        return None

    def _why_not_walk(self, state: Convention, there: str) -> Refusal | None:
        if state.phase != "pawn":
            return self._why_pawn_is_done(state) if state.pawn_done else _out_of_order(state)
        if not state.pawn_steps:
            return book.ROLL.refuse("Your pawn has no steps left.")
        paid = movement.price(self, state, state.pawns[state.seat], there, state.played)
        if isinstance(paid, Refusal):
            if paid.rule is book.STEPS:  # not a single step, so say what else is wrong with it
                here = state.pawns[state.seat]
                return movement.why_out_of_reach(self.hall, state, "pawn", [here], there) or paid
            return paid
        may_be_inside = state.inside or paid is not state.played
        if may_be_inside and not movement.can_get_out(
            self, state, there, paid, state.pawn_steps - 1
        ):
            return book.WAY_OUT.refuse("Your pawn could not get out again from {to}.", to=there)
        return None

    def _why_pawn_is_done(self, state: Convention) -> Refusal:
        if "glove" in state.played:
            return self.swag["glove"].refuse("The bump ended your pawn's move.")
        if not state.walked:
            return book.WHEN_TO_COLLECT.refuse("Taking swag forfeited your pawn's steps.")
        return book.COLLECT.refuse("Taking swag ended your pawn's move.")

    def _why_not_shift(self, state: Convention, to: Lie) -> Refusal | None:
        if state.crowd_recalled:
            return self.swag["whistle"].rule.refuse("The Whistle replaced your crowd's move.")
        if state.crowd_done:
            return book.CROWD_COLLECTS.refuse("Taking a crowd chit ended your crowd's move.")
        if state.phase != "crowd":
            return _out_of_order(state)
        if not state.crowd_steps:
            return book.ROLL.refuse("Your crowd has no steps left.")
        refusal = movement.why_not_shift(self.hall, state, state.seat, to)
        if refusal and refusal.rule is book.CROWD_STEP:
            lie = state.crowds[state.seat]
            return movement.why_out_of_reach(self.hall, state, "crowd", lie, to[1]) or refusal
        return refusal

    def _why_not_collect(self, state: Convention) -> Refusal:
        here, hand = state.pawns[state.seat], state.hands[state.seat]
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
            return rule.refuse("You already hold the {kind}.", kind=self.swag[kind].name)
        return book.WHEN_TO_COLLECT.refuse("Your pawn has not just entered this booth.")

    def why_not_ready(self, state: Convention, key: str) -> Refusal | None:
        """Why the seat to move cannot play a kind now, whatever its target."""
        kind, face_up = self.swag[key], state.hands[state.seat].get(key)
        if face_up is None:
            return book.WHEN_TO_USE.refuse("You do not hold the {kind}.", kind=kind.name)
        if key in self.switched_off:
            return book.SWITCHED_OFF.refuse("The {kind} is switched off.", kind=kind.name)
        if not face_up:
            return book.ABILITIES.refuse("The {kind} is used up.", kind=kind.name)
        if kind.reusable and key in state.played and not spend(self, state, state.played, key):
            return kind._worked_already()
        if state.phase not in kind.phases:
            return _out_of_order(state) if state.phase == "set" else kind._untimely(state)
        return None


def _out_of_order(state: Convention) -> Refusal:
    return book.TURN_ORDER.refuse(_NOW[state.phase])
