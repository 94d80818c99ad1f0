"""Shamble-Con's rules in action."""

from __future__ import annotations

from functools import cached_property

from ...engine.chance import Die, Referee
from ...engine.rules import Outcome
from ...engine.state import Move
from ...engine.wording import listing
from . import rulebook as book
from .legality import ShambleConLegality
from .options import COLOURS
from .state import (
    Attempt,
    Convention,
    EndActions,
    EndTurn,
    Go,
    Knock,
    Lay,
    PawnMove,
    Raise,
    Stand,
)

FACES = (1, 2, 3, 4, 5, 6)


class ShambleConRules(ShambleConLegality):
    rules = book.RULES

    @cached_property
    def dice(self) -> dict[str, list[Die]]:
        """Each seat's die, under the name of what it is rolled for."""
        return {
            name: [Die(FACES, name, colour=COLOURS[number]) for number in self.start_numbers]
            for name in ("pawn", "zombie", "wait")
        }

    # Setting up.

    def empty_handed(self) -> Convention:
        """The opening position before the deal."""
        hall, seats = self.hall, range(self.players)
        room = bytearray(map(int.__sub__, hall.limits, hall.zombies))
        for home in self.homes:
            room[home] -= 1
        return Convention(
            pawns=[[home] for home in self.homes],
            lying=[[False] for _ in seats],
            cards=[() for _ in seats],
            done=[() for _ in seats],
            wait=[0 for _ in seats],
            discs=tuple(frozenset() for _ in seats),
            fallen={},
            room=room,
            actions=[self.actions],
        )

    def setup(self, ref: Referee) -> Convention:
        hall, state = self.hall, self.empty_handed()
        ref.say(book.HALL, "The doors open on a hall of {n:large area}.", n=self.large_areas)
        ref.say(book.SETUP, "{n:zombie} fill every space but the starts.", n=self.zombies)
        stacks = [list(stack) for stack in hall.stacks]
        for seat in range(self.players):
            state.cards[seat] = tuple(self._draw(stack, ref) for stack in stacks)
        ref.say(book.CARDS, "Each player is dealt a company, a concession and a game room.")
        if self.secret_objectives:
            ref.say(book.SECRET_CARDS, "The cards stay secret.")
        else:
            for seat, cards in enumerate(state.cards):
                places = listing(hall.titles[card] for card in cards)
                ref.say(book.OPEN_CARDS, "{seat:name} holds {places}.", seat=seat, places=places)
        state.seat = state.first = ref.pick(range(self.players))
        ref.say(book.FIRST_PLAYER, "{seat:name} begins.", seat=state.seat)
        return state

    def _draw(self, stack: list[str], ref: Referee) -> int:
        letter = ref.pick(stack)
        stack.remove(letter)
        return self.hall.named[letter]

    def redeal(self, state: Convention, seat: int | None, ref: Referee) -> None:
        hands = [list(cards) for cards in state.cards]
        for at, letters in enumerate(self.hall.stacks):
            stack, hidden = list(letters), []
            for owner, hand in enumerate(hands):
                if self.knows(state, seat, owner, hand[at]):
                    stack.remove(self.hall.names[hand[at]])
                else:
                    hidden.append(hand)
            for hand in hidden:
                hand[at] = self._draw(stack, ref)
        state.cards = [tuple(hand) for hand in hands]

    # A turn.

    def apply(self, state: Convention, move: Move, ref: Referee) -> None:
        if isinstance(move, PawnMove):
            state.actions[move.pawn - 1] -= 1
            self._act(state, move, ref)
            if not (state.outcome or any(state.actions)):
                self._begin_stand_ups(state, ref)
        elif isinstance(move, Raise):
            self._raise(state, self.hall.named[move.place], ref)
        elif isinstance(move, Attempt):
            self._attempt(state, self.hall.named[move.place], ref)
            self._begin_stand_ups(state, ref)
        elif isinstance(move, EndActions):
            unused, state.actions = sum(state.actions), [0] * len(state.actions)
            ref.say(book.ACTION_ORDER, "{s:name} leaves {n:action} unused.", s=state.seat, n=unused)
            self._begin_stand_ups(state, ref)
        elif isinstance(move, EndTurn):
            state.stand_ups = 0
            ref.say(book.ANY_ZOMBIE, "{seat:name} lets the other zombies lie.", seat=state.seat)
            self._end_turn(state, ref)

    def _act(self, state: Convention, move: PawnMove, ref: Referee) -> None:
        if isinstance(move, Knock):
            self._knock(state, move.pawn, self.hall.named[move.place], ref)
        elif isinstance(move, Go):
            self._go(state, move.pawn, self.hall.named[move.place], ref)
        elif isinstance(move, Lay):
            self._lay(state, self.hall.named[move.place], ref)
        elif isinstance(move, Stand):
            _set_lying(state, move.pawn, False)
            ref.say(book.STAND, "{s:name}'s pawn {pawn} stands up.", s=state.seat, pawn=move.pawn)

    # Knocking down.

    def _knock(self, state: Convention, pawn: int, target: int, ref: Referee) -> None:
        seat = state.seat
        left = (seat + 1) % self.players
        helpers = state.standing_pawns(seat, state.pawns[seat][pawn - 1]) - 1
        roll, zombie = ref.roll(self.dice["pawn"][seat]), ref.roll(self.dice["zombie"][left])
        total = roll + helpers + self.knock_bonus
        ref.say(
            book.HELPERS if helpers else book.KNOCK_BONUS if self.knock_bonus else book.KNOCK,
            "{seat:name}'s pawn {pawn} attacks at {place} and rolls {roll}"
            + (", with {helpers:helper}" if helpers else "")
            + (", with a bonus of {bonus}" if self.knock_bonus else "")
            + ". {left:name} rolls {zombie} for the zombie.",
            seat=seat,
            pawn=pawn,
            place=self.hall.titles[target],
            roll=roll,
            helpers=helpers,
            bonus=self.knock_bonus,
            left=left,
            zombie=zombie,
        )
        if total >= zombie:
            fell_zombie(state, target)
        if total <= zombie:
            _set_lying(state, pawn, True)
        gist = "both fall"
        if total != zombie:
            gist = "the zombie falls" if total > zombie else "the pawn falls"
        ref.say(book.KNOCK, "{a} against {b}: {result}.", gist, a=total, b=zombie, result=gist)
        if all(state.lying[seat]):
            if self.return_at_turn_end:
                ref.say(book.LATE_RETURN, "{seat:name} has no pawn standing.", seat=seat)
            else:
                self._return(state, ref, gist="sent back")
                if unused := sum(state.actions):
                    ref.say(book.RETURN_AT_ONCE, "{s:name} keeps {n:action}.", s=seat, n=unused)

    def _return(self, state: Convention, ref: Referee, gist: str = "") -> None:
        seat = state.seat
        space, pawns = self.return_point(state, seat), state.pawns[seat]
        pawns[:] = [space] * len(pawns)
        crowded_out = self._stand_where_room(state, range(1, len(pawns) + 1))
        ref.say(
            book.RETURN,
            "With no pawn standing, {seat:name} goes back to {place}.",
            gist,
            seat=seat,
            place=self.hall.titles[space],
        )
        self._make_room(state, crowded_out, ref)

    def _stand_where_room(self, state: Convention, pawns: range) -> list[int]:
        """Stand up arriving pawns, and return those for which there is no room."""
        crowded_out = []
        for pawn in pawns:
            if state.room[state.pawns[state.seat][pawn - 1]]:
                _set_lying(state, pawn, False)
            else:
                crowded_out.append(pawn)
        return crowded_out

    def _make_room(self, state: Convention, pawns: list[int], ref: Referee) -> None:
        for pawn in pawns:
            space = state.pawns[state.seat][pawn - 1]
            if self.standing_zombies(state, space):
                fell_zombie(state, space)
                _set_lying(state, pawn, False)
                ref.say(book.MAKING_ROOM, "A zombie falls to make room for pawn {n}.", n=pawn)
            else:
                ref.say(book.MAKING_ROOM, "Other pawns leave no room, so pawn {n} lies.", n=pawn)

    # Moving, and laying discs.

    def _go(self, state: Convention, pawn: int, there: int, ref: Referee) -> None:
        hall, seat = self.hall, state.seat
        pawns = state.pawns[seat]
        here, pawns[pawn - 1] = pawns[pawn - 1], there
        state.room[here] += 1
        state.room[there] -= 1
        if there not in hall.neighbours[here]:
            rule, story = book.DISC_LINES, "{s:name}'s pawn {n} follows its discs to {place}."
        elif not state.room[there] and state.disc_owner(there) not in (None, seat):
            rule, story = book.SHARED_HOLES, "{s:name}'s pawn {n} uses a rival's hole at {place}."
        else:
            rule, story = book.MOVE, "{s:name}'s pawn {n} moves to {place}."
        ref.say(rule, story, s=seat, n=pawn, place=hall.titles[there])
        if self.has_won(state, seat):
            state.outcome = Outcome("win", (seat,), book.VICTORY)
            if any(state.lying[seat]):
                ref.say(book.LYING_WINNERS, "A pawn lying on the start is home too.")
            ref.say(book.VICTORY, "{seat:name} gets every pawn out, and wins.", seat=seat)

    def has_won(self, state: Convention, seat: int) -> bool:
        return state.pawns[seat].count(self.homes[seat]) == self.most_pawns

    def _lay(self, state: Convention, space: int, ref: Referee) -> None:
        seat, discs = state.seat, state.discs
        state.discs = (*discs[:seat], discs[seat] | {space}, *discs[seat + 1 :])
        state.room[space] += 1
        ref.say(
            book.LAY_DISC,
            "{seat:name} lays a disc at {place}, which now holds 3.",
            seat=seat,
            place=self.hall.titles[space],
        )

    # Objectives.

    def _attempt(self, state: Convention, area: int, ref: Referee) -> None:
        seat = state.seat
        state.actions = [0] * len(state.actions)
        roll = ref.roll(self.dice["wait"][seat])
        zombies, pawns = self.standing_zombies(state, area), state.standing_pawns(seat, area)
        state.wait[seat] = min(max(roll + zombies - pawns, FACES[0]), FACES[-1])
        ref.say(
            book.WAIT,
            "{seat:name} attempts {place} and rolls {roll}. With {zombies:zombie} and {pawns:pawn} "
            "standing, the wait is {wait:turn}.",
            "miss {wait:turn}",
            seat=seat,
            place=self.hall.titles[area],
            roll=roll,
            zombies=zombies,
            pawns=pawns,
            wait=state.wait[seat],
        )

    def _miss_turn(self, state: Convention, ref: Referee) -> None:
        seat = state.seat
        left = state.wait[seat] - 1
        if left:
            state.wait[seat] = left
            ref.say(book.MISSED_TURNS, "{s:name} misses a turn, with {n} to go.", s=seat, n=left)
            return
        # The die stays until the large disc takes its place, so that the card stays in view.
        ref.say(book.MISSED_TURNS, "{seat:name} misses the last turn of the wait.", seat=seat)
        area = state.pawns[seat][0]
        state.wait[seat] = 0
        state.done[seat] += (area,)
        ref.say(
            book.COMPLETION,
            "{seat:name} completes {place}, and marks it with large disc {n}.",
            seat=seat,
            place=self.hall.titles[area],
            n=len(state.done[seat]),
        )
        space = self.homes[seat] if self.new_pawn_at_start else area
        state.pawns[seat].append(space)
        state.lying[seat].append(True)
        state.actions.append(0)
        pawn = len(state.pawns[seat])
        crowded_out = self._stand_where_room(state, range(pawn, pawn + 1))
        ref.say(
            book.NEW_PAWN_AT_START if self.new_pawn_at_start else book.NEW_PAWN,
            "{seat:name}'s pawn {pawn} appears at {place}.",
            seat=seat,
            pawn=pawn,
            place=self.hall.titles[space],
        )
        self._make_room(state, crowded_out, ref)

    # The end of a turn.

    def _begin_stand_ups(self, state: Convention, ref: Referee) -> None:
        allowed = self.stand_ups * len(state.pawns[state.seat])
        if allowed and can_rise(state):
            state.stand_ups = allowed
            ref.say(book.STAND_UPS, "{s:name} may stand up {n:zombie}.", s=state.seat, n=allowed)
        else:
            self._end_turn(state, ref)

    def _raise(self, state: Convention, space: int, ref: Referee) -> None:
        state.fallen[space] -= 1
        if not state.fallen[space]:
            del state.fallen[space]
        state.room[space] -= 1
        state.stand_ups -= 1
        ref.say(
            book.STAND_UPS,
            "{seat:name} stands a zombie up at {place}.",
            seat=state.seat,
            place=self.hall.titles[space],
        )
        if not (state.stand_ups and can_rise(state)):
            self._end_turn(state, ref)

    def _end_turn(self, state: Convention, ref: Referee) -> None:
        state.stand_ups = 0
        if self.return_at_turn_end and all(state.lying[state.seat]):
            self._return(state, ref)
        while True:
            state.seat = seat = (state.seat + 1) % self.players
            state.round += seat == state.first
            state.actions = [0 if state.wait[seat] else self.actions] * len(state.pawns[seat])
            if not state.wait[seat]:
                break
            self._miss_turn(state, ref)
        if all(state.lying[seat]):
            self._return(state, ref)


def can_rise(state: Convention) -> bool:
    """Whether any lying zombie has room to stand."""
    return any(map(state.room.__getitem__, state.fallen))


def fell_zombie(state: Convention, space: int) -> None:
    state.fallen[space] = state.fallen.get(space, 0) + 1
    state.room[space] += 1


def _set_lying(state: Convention, pawn: int, lying: bool) -> None:
    state.lying[state.seat][pawn - 1] = lying
    state.room[state.pawns[state.seat][pawn - 1]] += 1 if lying else -1
