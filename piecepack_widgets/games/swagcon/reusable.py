"""The ten kinds of swag that work once in every turn."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from ...engine.chance import Referee
from ...engine.rules import Refusal
from .hall import TITLE, Hall, Lie, lie_name, place_name
from .movement import BADGE, CLOAK, COMPASS, why_not_adjacent, why_not_shift, why_taken
from .state import MARKS, SEAT_OF, Convention, lie_words
from .swag import Swag, SwagGame


def why_no_more_steps(kind: Swag, state: Convention, piece: str) -> Refusal | None:
    """None if the roll of the "pawn" or the "crowd" can still be raised."""
    if piece == "pawn":
        if state.phase != "pawn" or state.pawn_done:
            return kind.refuse("Your pawn's move is over.")
    elif state.crowd_recalled or not state.crowd_faces:
        return kind.refuse("No die was rolled for your crowd.")
    elif state.crowd_done:
        return kind.refuse("Your crowd's move is over.")
    return None


def swag_on_landing(state: Convention, places: Iterable[str]) -> list[str]:
    """The kinds that a jump could collect in time for the crowd. Collecting ends a pawn's move."""
    if state.phase == "pawn":
        return []
    seat, here = state.seat, state.pawns[state.seat]
    return [state.booths[to] for to in places if to != here and state.has_swag_for(seat, to)]


def read_step(target: str) -> tuple[int, str]:
    mark, place = target.split()
    return SEAT_OF[mark], place


def read_shift(target: str) -> tuple[int, Lie]:
    mark, *places = target.split()
    return SEAT_OF[mark], (places[0], places[-1])


class Coffee(Swag):
    text = "Add 1 to one of your dice."
    chits, reusable, phases = 4, True, ("pawn", "crowd")
    _as_designed = "Once a turn, one die counts 1 higher."
    _limit_as_designed = True
    _our_ruling = (
        "Use the Coffee after the roll, on one of your own dice, until that piece's move is over. "
        "It may take a die past its top face."
    )
    _why = "The designer sets no ceiling, and abilities work only in your own turn."

    def targets(self, game: SwagGame, state: Convention) -> Iterable[str]:
        return "pawn", "crowd"

    def why_not(self, game: SwagGame, state: Convention, target: str) -> Refusal | None:
        return why_no_more_steps(self, state, target)

    def use(self, game: SwagGame, state: Convention, target: str, ref: Referee) -> str:
        if target == "pawn":
            state.pawn_steps += 1
        else:
            state.crowd_steps += 1
        return f"The {target} gains a step."

    def _label(self, game: SwagGame, target: str, names: tuple[str, ...]) -> str:
        return f"one more step for your {target}"


class Badge(Swag):
    text = "Your pawn may walk through one crowd."
    chits, reusable = 4, True
    _as_designed = "Once a turn, your pawn may pass through the squares of one crowd."
    _limit_as_designed = True
    _our_ruling = (
        "The Badge works as your pawn steps into a crowd, your own too, and covers both halves. "
        "Each square takes a step. Going back in after leaving is a second use."
    )
    _why = "The designer speaks of one crowd's squares, and of the pawn only."


class Cloak(Swag):
    text = "Your pawn may walk through one other pawn."
    chits, reusable = 4, True
    _as_designed = "Once a turn, your pawn may pass through the square of one other pawn."
    _limit_as_designed = True
    _our_ruling = (
        "The Cloak works as your pawn steps onto another's square, which takes a step. One walk "
        "may join it with the Badge and the Compass."
    )
    _why = "It mirrors the Badge, and nothing forbids using several abilities together."


class Compass(Swag):
    text = "Your pawn may take one diagonal step."
    chits, reusable = 3, True
    _as_designed = "Once a turn, one of your pawn's steps may be diagonal."
    _limit_as_designed = True
    _our_ruling = (
        "The diagonal runs between two aisle squares, for one step. It may squeeze between "
        "pieces, but not cut the corner of a booth, a wall or the title area."
    )
    _why = "Pieces can be slipped past, and walls cannot."


class Whistle(Swag):
    text = "Send your crowd to the title area instead of rolling for it."
    chits, reusable, phases = 2, True, ("roll",)
    _as_designed = "You may put your crowd back in the title area in place of its roll."
    _our_ruling = (
        "Choose the Whistle before the roll, while your crowd is not wholly in the title area. "
        "Only the pawn's dice are then rolled or set. It is of no use in the Clock's turn, whose "
        "roll is already known."
    )
    _why = "It replaces the crowd's roll, so it must come before anyone has seen that."

    def why_not(self, game: SwagGame, state: Convention, target: str) -> Refusal | None:
        if state.repeat:
            return self.refuse("This turn repeats the last roll.")
        if state.crowd_recalled:
            return self.refuse("You have already given up your crowd's roll.")
        if state.crowds[state.seat] == (TITLE, TITLE):
            return self.refuse("Your crowd is in the title area already.")
        return None

    def use(self, game: SwagGame, state: Convention, target: str, ref: Referee) -> str:
        game.move_crowd(state, state.seat, (TITLE, TITLE))
        state.crowd_recalled = state.crowd_done = True
        return "The crowd returns to the title area, and gets no roll."


class Key(Swag):
    text = "After both moves, jump next door into a booth with no swag."
    chits, reusable, phases = 2, True, ("end",)
    _as_designed = (
        "As your turn ends, your pawn may jump from its booth to the next, if that has no swag."
    )
    _our_ruling = (
        "The Key leads into a booth that shares a wall with yours. A crowd booth counts as having "
        "no swag. The title area is not a booth. Other swag may still be used after the jump."
    )
    _why = "Crowd chits are not swag, and abilities for the turn's end have no set order."

    def targets(self, game: SwagGame, state: Convention) -> Iterable[str]:
        return game.hall.next_door.get(state.pawns[state.seat], ())

    def why_not(self, game: SwagGame, state: Convention, target: str) -> Refusal | None:
        here = state.pawns[state.seat]
        if here not in game.hall.next_door:
            return self.refuse("Your pawn is not in a booth.")
        if target not in game.hall.next_door[here]:
            return self.refuse("The Key leads only to a booth next to yours.")
        if state.swag_in(target):
            return self.refuse("Booth {booth} still has swag.", booth=target)
        return None

    def use(self, game: SwagGame, state: Convention, target: str, ref: Referee) -> str:
        game.move_pawn(state, state.seat, target)
        return f"The pawn jumps into booth {target}."

    def _label(self, game: SwagGame, target: str, names: tuple[str, ...]) -> str:
        return f"jump into {place_name(target)}"


class YoYo(Swag):
    name = "Yo-yo"
    text = "Give up your turn to send your pawn to the Yo-yo's booth."
    chits, reusable, phases = 2, True, ("roll",)
    _as_designed = "In place of a turn, you may put your pawn back in the booth that had this swag."
    _our_ruling = (
        "The Yo-yo is your whole turn: no other swag is used before it or after. Your pawn must "
        "be somewhere else. The booth stays the same after a theft."
    )
    _why = "Abilities belong to the turn that it replaces, and the chit came from only one booth."

    def why_not(self, game: SwagGame, state: Convention, target: str) -> Refusal | None:
        if state.played:
            return self.refuse("The Yo-yo replaces a whole turn, and this one has begun.")
        if state.booths.get(state.pawns[state.seat]) == self.key:
            return self.refuse("Your pawn is in the Yo-yo's booth already.")
        return None

    def use(self, game: SwagGame, state: Convention, target: str, ref: Referee) -> str:
        booth = state.booth_of(self.key)
        game.move_pawn(state, state.seat, booth)
        state.phase = "over"
        return f"The pawn returns to booth {booth}, in place of the turn."


@lru_cache(maxsize=4096)
def _named_steps(hall: Hall, seat: int, place: str) -> tuple[str, ...]:
    return tuple(f"{MARKS[seat]} {near}" for near in hall.beside[place])


@lru_cache(maxsize=4096)
def _named_shifts(hall: Hall, seat: int, lie: Lie) -> tuple[str, ...]:
    return tuple(f"{MARKS[seat]} {lie_words(to)}" for to in hall.crowd_steps[lie])


class Magnet(Swag):
    text = "Move any pawn one step."
    chits, reusable = 3, True
    _as_designed = "You may move the pawn of any player by one square."
    _our_ruling = (
        "At any point in your turn, the Magnet moves any pawn, your own too, by one plain step to "
        "a free space. It takes nothing from your roll, and no other ability changes that step."
    )
    _why = "Any player includes you, and the rules of movement still hold."

    def targets(self, game: SwagGame, state: Convention) -> Iterable[str]:
        steps: list[str] = []
        for seat, place in enumerate(state.pawns):
            steps += _named_steps(game.hall, seat, place)
        return steps

    def why_not(self, game: SwagGame, state: Convention, target: str) -> Refusal | None:
        seat, place = read_step(target)
        hall, here = game.hall, state.pawns[seat]
        if place not in hall.beside[here]:
            refusal = why_not_adjacent(hall, here, place)
            helper = COMPASS if place in hall.diagonals[here] else ""
        elif taken := why_taken(hall, state, place):
            refusal, helper = taken, CLOAK if place in state.pawns else BADGE
        else:
            return None
        if helper in state.hands[state.seat]:
            told = "The Magnet's step is a plain one, so the {kind} is no help."
            return self.refuse(told, kind=game.swag[helper].name)
        return refusal

    def _brings(self, game: SwagGame, state: Convention) -> Iterable[str]:
        return swag_on_landing(state, game.hall.beside[state.pawns[state.seat]])

    def use(self, game: SwagGame, state: Convention, target: str, ref: Referee) -> str:
        seat, place = read_step(target)
        game.move_pawn(state, seat, place)
        return "{other:name}'s pawn moves to " + f"{place_name(place)}."

    def _label(self, game: SwagGame, target: str, names: tuple[str, ...]) -> str:
        seat, place = read_step(target)
        return f"move {names[seat]}'s pawn to {place_name(place)}"


class Bullhorn(Swag):
    text = "Move any crowd one step."
    chits, reusable = 3, True
    _as_designed = "You may move the crowd of any player by one square."
    _our_ruling = (
        "At any point in your turn, the Bullhorn moves any crowd, your own too, by one legal "
        "step, which may be a pivot. It takes nothing from your roll."
    )
    _why = "Any crowd includes yours, and a pivot counts as a move."

    def targets(self, game: SwagGame, state: Convention) -> Iterable[str]:
        steps: list[str] = []
        for seat, lie in enumerate(state.crowds):
            steps += _named_shifts(game.hall, seat, lie)
        return steps

    def why_not(self, game: SwagGame, state: Convention, target: str) -> Refusal | None:
        return why_not_shift(game.hall, state, *read_shift(target))

    def use(self, game: SwagGame, state: Convention, target: str, ref: Referee) -> str:
        seat, lie = read_shift(target)
        game.move_crowd(state, seat, lie)
        return "{other:name}'s crowd moves to " + f"{lie_name(lie)}."

    def _label(self, game: SwagGame, target: str, names: tuple[str, ...]) -> str:
        seat, lie = read_shift(target)
        return f"move {names[seat]}'s crowd to {lie_name(lie)}"


class Battery(Swag):
    text = "One of your other reusable swag works twice a turn."
    chits, reusable = 3, True
    _as_designed = "It doubles what another reusable swag can do."
    _our_ruling = (
        "In each turn, the Battery lets one other reusable kind that you hold work twice: "
        "whichever you first use a second time. The Whistle and the Yo-yo gain nothing."
    )
    _why = "A second use is what doubling means for every kind, but a return cannot be doubled."


REUSABLE = tuple(
    kind()
    for kind in (Coffee, Badge, Cloak, Compass, Whistle, Key, YoYo, Magnet, Bullhorn, Battery)
)
