"""SwagCon's rules in action."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property

from ...engine.chance import Die, Referee
from ...engine.rules import Refusal
from ...engine.state import Move
from . import ending, movement
from . import rulebook as book
from .components import CROWD_BOOTHS, Components
from .hall import TITLE, Lie, Table, lie_name, place_name, room_entered
from .movement import BATTERY, COMPASS, spend
from .state import (
    COLLECT,
    END_TURN,
    PHASES,
    ROLL,
    SEAT_OF,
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

_NEXT_PHASE = {"pawn": "crowd", "crowd": "end", "end": "over"}
_NOW = {
    "roll": "You have not rolled yet.",
    "set": "Set your dice first.",
    "pawn": "It is your pawn's move.",
    "crowd": "It is your crowd's move.",
    "end": "Both of your pieces have moved.",
}
_STILL_INSIDE = book.WAY_OUT.refuse("Your pawn is inside another piece. Step out first.")


class SwagConRules(Components):
    def setup(self, ref: Referee) -> Convention:
        first = ref.pick(range(self.players))
        free = list(self.hall.booths)

        def draw_booth() -> str:
            booth = ref.pick(free)
            free.remove(booth)
            return booth

        booths = {draw_booth(): kind for kind in self.opening_stock}
        state = Convention(
            seat=first,
            first=first,
            booths=dict(sorted(booths.items())),
            stock=dict(self.opening_stock),
            crowd_booths=tuple(sorted(draw_booth() for _ in range(CROWD_BOOTHS))),
            pawns=[TITLE] * self.players,
            crowds=[(TITLE, TITLE)] * self.players,
            hands=[{} for _ in range(self.players)],
            crowd_chits=[()] * self.players,
            ever_held=[()] * self.players,
        )
        ref.say(book.SETUP, "Swag goes into {n:booth}.", n=self.target)
        if self.cut:
            ref.say(book.FEWER_CHITS, "With {n} players, each has one chit fewer.", n=self.players)
        booth_names = ", ".join(state.crowd_booths)
        ref.say(book.CROWD_BOOTHS, "The crowd chits go into booths {names}.", names=booth_names)
        ref.say(book.FIRST_PLAYER, "{seat:name} starts.", seat=first)
        return state

    # What might be played.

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

    # What is legal.

    def why_not(self, state: Convention, move: Move) -> Refusal | None:
        if type(move) is Walk:
            return self._why_not_walk(state, move.to)
        if state.inside:
            return _STILL_INSIDE
        match move:
            case Shift():
                if state.phase != "crowd":
                    return _out_of_order(state)
                if not state.crowd_steps:
                    return book.ROLL.refuse("Your crowd has no steps left.")
                return movement.why_not_shift(self.hall, state, state.seat, move.to)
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
            if state.pawn_done:
                return book.COLLECT.refuse("Taking swag ended your pawn's move.")
            return _out_of_order(state)
        if not state.pawn_steps:
            return book.ROLL.refuse("Your pawn has no steps left.")
        paid = movement.price(self, state, state.pawns[state.seat], there, state.played)
        if isinstance(paid, Refusal):
            return paid
        may_be_inside = state.inside or paid is not state.played
        if may_be_inside and not movement.can_get_out(
            self, state, there, paid, state.pawn_steps - 1
        ):
            return book.WAY_OUT.refuse("Your pawn could not get out again from {to}.", to=there)
        return None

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
            return book.WHEN_TO_USE.refuse("The {kind} has worked in this turn.", kind=kind.name)
        if state.phase not in kind.phases:
            return _out_of_order(state) if state.phase == "set" else kind._untimely(state)
        return None

    # What a move does.

    def apply(self, state: Convention, move: Move, ref: Referee) -> None:
        seat, on_offer, state.on_offer = state.seat, state.on_offer, ""
        match move:
            case Walk():
                self._walk(state, move.to, ref)
            case Shift():
                state.crowd_steps -= 1
                self.move_crowd(state, seat, move.to)
                to = lie_name(move.to)
                ref.say(book.CROWD_STEP, "{seat:name}'s crowd moves to {to}.", seat=seat, to=to)
            case Use():
                self._use(state, self.swag[move.kind], move.target, ref)
            case Roll():
                self._roll(state, ref)
            case SetDie():
                self._set_die(state, move.face, ref)
            case Collect():
                self._collect(state, on_offer, ref)
            case Stop():
                _next_phase(state)
                ref.say(book.STOPPING, "{seat:name}'s {piece} stops.", seat=seat, piece=move.piece)
            case EndTurn():
                _next_phase(state)
                ref.say(book.TURN_ORDER, "{seat:name} ends the turn.", seat=seat)
        if not state.outcome:
            self.pass_over_idle_phases(state, ref)

    def _roll(self, state: Convention, ref: Referee) -> None:
        if state.repeat:
            self._take_steps(state, ref, "repeats")
            return
        state.pawn_faces = tuple(map(ref.roll, self.dice["pawn"]))
        if not state.crowd_recalled:
            state.crowd_faces = tuple(map(ref.roll, self.dice["crowd"]))
        self._take_steps(state, ref, "rolls")

    def _set_die(self, state: Convention, face: int, ref: Referee) -> None:
        piece = self.die_to_set(state).name
        if piece == "pawn":
            state.pawn_faces += (face,)
        else:
            state.crowd_faces += (face,)
        told = "{seat:name} sets a {piece} die to {face}."
        ref.say(self.swag["wand"].ruling, told, seat=state.seat, piece=piece, face=face)
        wanted = len(self.pawn_dice) + (0 if state.crowd_recalled else len(self.crowd_dice))
        if len(state.pawn_faces) + len(state.crowd_faces) == wanted:
            self._take_steps(state, ref, "has")

    def _take_steps(self, state: Convention, ref: Referee, verb: str) -> None:
        pawn, crowd = sum(state.pawn_faces), 0 if state.crowd_recalled else sum(state.crowd_faces)
        state.pawn_steps = 0 if state.pawn_done else state.pawn_steps + pawn
        state.crowd_steps = 0 if state.crowd_done else state.crowd_steps + crowd
        state.phase = "pawn"
        ref.say(
            book.ROLL,
            "{seat:name} {verb} {pawn} for the pawn"
            + (" and {crowd} for the crowd." if crowd else "."),
            "{pawn:step} for the pawn" if verb == "rolls" else "",
            seat=state.seat,
            verb=verb,
            pawn=pawn,
            crowd=crowd,
        )

    def _walk(self, state: Convention, there: str, ref: Referee) -> None:
        seat, before = state.seat, state.played
        paid = movement.price(self, state, state.pawns[seat], there, before)
        assert not isinstance(paid, Refusal)
        if state.inside or paid is not before:
            state.inside = movement.is_inside(self.hall, state, there)
        state.played, state.walked = paid, True
        state.pawn_steps -= 1
        self.move_pawn(state, seat, there)
        ref.say(book.STEPS, "{seat:name}'s pawn steps to {to}.", seat=seat, to=place_name(there))
        for key in paid[len(before) :]:
            kind = self.swag[key]
            ref.say(kind.rule, "That step uses the {kind}.", kind=kind.name)

    def move_pawn(self, state: Convention, seat: int, place: str) -> None:
        """Put a pawn in a place. If it is its owner's turn, it may collect there next."""
        state.pawns[seat] = place
        if seat == state.seat and state.has_swag_for(seat, place):
            state.on_offer = place

    def move_crowd(self, state: Convention, seat: int, lie: Lie) -> None:
        """Put a crowd on two places. If it is its owner's turn, it may collect there next."""
        lie = self.hall.lie(*lie)
        room = room_entered(state.crowds[seat], lie)
        state.crowds[seat] = lie
        if seat == state.seat and state.has_crowd_chit_for(seat, room):
            state.on_offer = room

    def _collect(self, state: Convention, booth: str, ref: Referee) -> None:
        seat = state.seat
        if booth in state.crowd_booths:
            state.crowd_chits[seat] += (booth,)
            state.crowd_steps, state.crowd_done = 0, True
            told = "{seat:name}'s crowd collects a crowd chit, which makes {n}."
            ref.say(book.CROWD_COLLECTS, told, seat=seat, n=len(state.crowd_chits[seat]))
        else:
            kind = self.swag[state.booths[booth]]
            state.stock[kind.key] -= 1
            state.give(seat, kind.key)
            state.pawn_steps, state.pawn_done = 0, True
            ref.say(book.COLLECT, "{seat:name} collects the {kind}.", seat=seat, kind=kind.name)
        ending.check(self, state, ref)

    def _use(self, state: Convention, kind: Swag, target: str, ref: Referee) -> None:
        seat, key = state.seat, kind.key
        if not kind.reusable:
            state.hands[seat][key] = False
        elif key in state.played:
            state.played += (BATTERY,)
            told = "The Battery gives the {kind} a second use."
            ref.say(self.swag[BATTERY].rule, told, kind=kind.name)
        state.played += (key,)
        effect = kind.use(self, state, target, ref)
        ref.say(
            kind.rule,
            "{seat:name} uses the {kind}." + (f" {effect}" if effect else ""),
            seat=seat,
            kind=kind.name,
            other=SEAT_OF.get(target.partition(" ")[0], seat),
        )
        ending.check(self, state, ref)

    # Asking only a player who has a choice.

    def pass_over_idle_phases(self, state: Convention, ref: Referee) -> None:
        while not (state.on_offer or state.phase == "set"):
            if state.phase == "over":
                self._next_turn(state, ref)
                return
            if self._has_choice(state):
                return
            if state.phase == "roll":
                self._roll(state, ref)
            else:
                _next_phase(state)

    def _has_choice(self, state: Convention) -> bool:
        phase, seat = state.phase, state.seat
        if phase == "roll" and not state.repeat:
            return True  # players throw their own dice
        if phase == "pawn" and state.pawn_steps:
            for step in self._walks_from(state):
                if self._why_not_walk(state, step.to) is None:
                    return True
        elif phase == "crowd" and state.crowd_steps:
            for lie in self.hall.crowd_steps[state.crowds[seat]]:
                if movement.why_not_shift(self.hall, state, seat, lie) is None:
                    return True
        elif phase in ("pawn", "crowd"):
            return self._has_last_chance(state)
        return any(self.legal_uses(state))

    def _has_last_chance(self, state: Convention) -> bool:
        """Whether an ability can be used now that could not be in the next phase."""
        phase = state.phase
        for kind in self.ready_kinds(state):
            if len(kind.phases) == len(PHASES):
                continue
            for target in kind.targets(self, state):
                if kind.why_not(self, state, target) is None:
                    state.phase = _NEXT_PHASE[phase]
                    lost = state.phase not in kind.phases or kind.why_not(self, state, target)
                    state.phase = phase
                    if lost:
                        return True
        return False

    def _next_turn(self, state: Convention, ref: Referee) -> None:
        following = (state.seat + 1) % self.players
        state.begin_turn()
        if following == state.first:
            if state.ending:
                ending.finish(self, state, ref)
                return
            state.round += 1
        state.seat = following


def _next_phase(state: Convention) -> None:
    if state.phase == "pawn":
        state.pawn_steps = 0
    else:
        state.crowd_steps = 0
    state.phase = _NEXT_PHASE[state.phase]


def _out_of_order(state: Convention) -> Refusal:
    return book.TURN_ORDER.refuse(_NOW[state.phase])
