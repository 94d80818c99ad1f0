"""SwagCon's rules in action: the set-up, and what each move does."""

from __future__ import annotations

from ...engine.chance import Referee
from ...engine.rules import Refusal
from ...engine.state import Move
from . import ending, movement
from . import rulebook as book
from .components import CROWD_BOOTHS
from .hall import TITLE, Lie, lie_name, place_name
from .legality import Legality
from .movement import BATTERY
from .state import (
    SEAT_OF,
    Collect,
    Convention,
    EndTurn,
    Roll,
    SetDie,
    Shift,
    Stop,
    Use,
    Walk,
)
from .swag import Swag

_NEXT_PHASE = {"pawn": "crowd", "crowd": "end", "end": "over"}


class SwagConRules(Legality):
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
            ref.say(
                book.FEWER_CHITS, "With {n} players, each kind has one chit fewer.", n=self.players
            )
        booth_names = ", ".join(state.crowd_booths)
        ref.say(book.CROWD_BOOTHS, "The crowd chits go into booths {names}.", names=booth_names)
        ref.say(book.FIRST_PLAYER, "{seat:name} starts.", seat=first)
        return state

    def apply(self, state: Convention, move: Move, ref: Referee) -> None:
        seat, on_offer, state.on_offer = state.seat, state.on_offer, ""
        match move:
            case Walk():
                self._walk(state, move.to, ref)
            case Shift():
                self._shift(state, move.to, ref)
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
            self._pass_over_idle_phases(state, ref)

    def _roll(self, state: Convention, ref: Referee) -> None:
        if not state.repeat:
            state.pawn_faces = tuple(map(ref.roll, self.dice["pawn"]))
            if not state.crowd_recalled:
                state.crowd_faces = tuple(map(ref.roll, self.dice["crowd"]))
        pawn, crowd = _grant_steps(state)
        ref.say(
            self.swag["clock"].ruling if state.repeat else book.ROLL,
            "{seat:name} {verb} {pawn} for the pawn"
            + (" and {crowd} for the crowd." if crowd else "."),
            "" if state.repeat else "{pawn} for the pawn",
            seat=state.seat,
            verb="again has" if state.repeat else "rolls",
            pawn=pawn,
            crowd=crowd,
        )

    def _set_die(self, state: Convention, face: int, ref: Referee) -> None:
        piece = self.die_to_set(state).name
        if piece == "pawn":
            state.pawn_faces += (face,)
        else:
            state.crowd_faces += (face,)
        wanted = len(self.pawn_dice) + (0 if state.crowd_recalled else len(self.crowd_dice))
        if len(state.pawn_faces) + len(state.crowd_faces) == wanted:
            _grant_steps(state)
        told = "{seat:name} sets a {piece} die to {face}."
        ref.say(self.swag["wand"].ruling, told, seat=state.seat, piece=piece, face=face)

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

    def _shift(self, state: Convention, to: Lie, ref: Referee) -> None:
        seat = state.seat
        pivots = self.hall.is_pivot(state.crowds[seat], to)
        state.crowd_steps -= 1
        self.move_crowd(state, seat, to)
        rule, verb = (book.CROWDS, "pivots") if pivots else (book.CROWD_STEP, "moves")
        ref.say(rule, "{seat:name}'s crowd {verb} to {to}.", seat=seat, verb=verb, to=lie_name(to))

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

    def _pass_over_idle_phases(self, state: Convention, ref: Referee) -> None:
        while not (state.on_offer or state.phase == "set"):
            if state.phase == "over":
                self._next_turn(state, ref)
                return
            if self._has_choice(state):
                return
            if state.phase == "roll":
                self._roll(state, ref)
                continue
            piece = state.phase
            hemmed_in = state.pawn_steps if piece == "pawn" else state.crowd_steps
            _next_phase(state)
            if hemmed_in:
                told = "{seat:name}'s {piece} is hemmed in, and stays."
                ref.say(book.BLOCKING, told, seat=state.seat, piece=piece)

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
            done = state.pawn_done if phase == "pawn" else state.crowd_done
            return not done and self._has_last_chance(state)
        return any(self.legal_uses(state))

    def _has_last_chance(self, state: Convention) -> bool:
        """Whether an ability, held or one use away, works now and would not in the next phase."""
        timely = self._timely[state.phase]
        for kind in self.ready_kinds(state):
            if kind._can_expire and self._expires(state, kind):
                return True
            for key in kind._brings(self, state):
                if key in timely and timely[key]._can_expire:
                    after = state.copy()
                    after.give(state.seat, key)
                    if self._expires(after, timely[key]):
                        return True
        return False

    def _expires(self, state: Convention, kind: Swag) -> bool:
        phase = state.phase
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


def _grant_steps(state: Convention) -> tuple[int, int]:
    """Begin the pawn's move. Returns what the dice show for the pawn and for the crowd."""
    pawn, crowd = sum(state.pawn_faces), 0 if state.crowd_recalled else sum(state.crowd_faces)
    state.pawn_steps = 0 if state.pawn_done else state.pawn_steps + pawn
    state.crowd_steps = 0 if state.crowd_done else state.crowd_steps + crowd
    state.phase = "pawn"
    return pawn, crowd


def _next_phase(state: Convention) -> None:
    if state.phase == "pawn":
        state.pawn_steps = 0
    else:
        state.crowd_steps = 0
    state.phase = _NEXT_PHASE[state.phase]
