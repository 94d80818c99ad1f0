"""The twenty kinds of swag. Each has the designer's rule, and our ruling on it."""

from collections.abc import Iterable
from functools import lru_cache
from sys import intern

from piecepack_widgets import Referee, Refusal

from . import rulebook as book
from .board import HOME, Lie, VendorHall, lie_name, place_name
from .effects import steps_for
from .legality import (
    BADGE,
    CLOAK,
    COMPASS,
    finds_swag,
    why_not_adjacent,
    why_not_shift,
    why_not_take,
    why_taken,
)
from .state import MARKS, SEAT_OF, Convention, Swag, SwagGame, lie_words


def _why_no_more_steps(kind: Swag, state: Convention, piece: str) -> Refusal | None:
    """None if the roll of the "pawn" or the "crowd" can still be raised."""
    if piece == "pawn":
        if state.phase != "pawn" or state.pawn_done:
            return kind.refuse("Your pawn's move is over.")
    elif state.crowd_recalled or not state.crowd_faces:
        return kind.refuse("No die was rolled for your crowd.")
    elif state.crowd_done:
        return kind.refuse("Your crowd's move is over.")
    return None


def _add_steps(state: Convention, piece: str, steps: int) -> None:
    if piece == "pawn":
        state.pawn_steps = max(0, state.pawn_steps + steps)
    else:
        state.crowd_steps = max(0, state.crowd_steps + steps)


def _swag_on_landing(game: SwagGame, state: Convention, places: Iterable[str]) -> list[str]:
    """The kinds that a jump could collect in time for the crowd. Collecting ends a pawn's move."""
    if state.phase == "pawn":
        return []
    here = state.pawns[state.seat]
    return [state.booths[to] for to in places if to != here and finds_swag(game, state, to)]


@lru_cache(maxsize=4096)
def read_seat_and_word(target: str) -> tuple[int, str]:
    mark, place = map(intern, target.split())
    return SEAT_OF[mark], place


@lru_cache(maxsize=4096)
def read_shift(target: str) -> tuple[int, Lie]:
    mark, *places = map(intern, target.split())
    return SEAT_OF[mark], (places[0], places[-1])


# The ten that work once in every turn.


class Coffee(Swag):
    text = "Add 1 to one of your dice."
    _does = "one more step for your {target}"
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
        return _why_no_more_steps(self, state, target)

    def use(self, game: SwagGame, state: Convention, target: str, ref: Referee) -> str:
        _add_steps(state, target, 1)
        return f"The {target} gains a step."


class Badge(Swag):
    text = "Your pawn may walk through one crowd."
    chits, reusable = 4, True
    _as_designed = "In each turn, your pawn may pass through the squares of one crowd."
    _limit_as_designed = True
    _our_ruling = (
        "The Badge works as your pawn steps into a crowd, your own too, and covers both halves. "
        "Each square takes a step. {_badge_lasts?Going back into that crowd is free for the rest "
        "of the turn|Going into a crowd again, even the same one, is a second use}."
    )
    _why = "The designer speaks of one crowd's squares, and of the pawn only."


class Cloak(Swag):
    text = "Your pawn may walk through one other pawn."
    chits, reusable = 4, True
    _as_designed = "In each turn, your pawn may pass through the square of one other pawn."
    _our_ruling = (
        "The Cloak works as your pawn steps onto another's square, which takes a step. Stepping "
        "onto a pawn again, even the same one, is a second use. One walk may join it with the "
        "Badge and the Compass."
    )
    _why = "The designer allows one square, and nothing forbids using several abilities together."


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
        if state.crowds[state.seat] == HOME:
            return self.refuse("Your crowd is in the title area already.")
        return None

    def use(self, game: SwagGame, state: Convention, target: str, ref: Referee) -> str:
        game.move_crowd(state, state.seat, HOME)
        state.crowd_recalled = state.crowd_done = True
        return "The crowd returns to the title area, and gets no roll."


class Key(Swag):
    text = "After both moves, jump next door into a booth with no swag."
    _does = "jump into {place}"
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
def _named_steps(hall: VendorHall, seat: int, place: str) -> tuple[str, ...]:
    return tuple(f"{MARKS[seat]} {near}" for near in hall.beside[place])


@lru_cache(maxsize=4096)
def _named_shifts(hall: VendorHall, seat: int, lie: Lie) -> tuple[str, ...]:
    return tuple(f"{MARKS[seat]} {lie_words(to)}" for to in hall.crowd_steps[lie])


class Magnet(Swag):
    text = "Move any pawn one step."
    _does = "move {who}'s pawn to {place}"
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
        seat, place = read_seat_and_word(target)
        hall, here = game.hall, state.pawns[seat]
        if place not in hall.beside[here]:
            refusal = why_not_adjacent(hall, here, place)
            helper = COMPASS if place in hall.diagonals(here) else ""
        elif taken := why_taken(hall, state, place):
            refusal, helper = taken, CLOAK if place in state.pawns else BADGE
        else:
            return None
        if helper in state.hands[state.seat]:
            told = "The Magnet's step is a plain one, so the {kind} is no help."
            return self.refuse(told, kind=game.swag[helper].name)
        return refusal

    def _brings(self, game: SwagGame, state: Convention) -> Iterable[str]:
        return _swag_on_landing(game, state, game.hall.beside[state.pawns[state.seat]])

    def use(self, game: SwagGame, state: Convention, target: str, ref: Referee) -> str:
        seat, place = read_seat_and_word(target)
        game.move_pawn(state, seat, place)
        return "{other:name}'s pawn moves to " + f"{place_name(place)}."


class Bullhorn(Swag):
    text = "Move any crowd one step."
    _does = "move {who}'s crowd to {place}"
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
        seat, lie = read_shift(target)
        return why_not_shift(game.hall, state, seat, lie)

    def use(self, game: SwagGame, state: Convention, target: str, ref: Referee) -> str:
        seat, lie = read_shift(target)
        game.move_crowd(state, seat, lie)
        return "{other:name}'s crowd moves to " + f"{lie_name(lie)}."


class Battery(Swag):
    text = "One of your other reusable swag works twice a turn."
    chits, reusable = 3, True
    _as_designed = "It doubles what another reusable swag can do."
    _our_ruling = (
        "In each turn, the Battery lets one other reusable kind that you hold work twice: "
        "whichever you first use a second time. The Whistle and the Yo-yo gain nothing."
    )
    _why = "A second use is what doubling means for every kind, but a return cannot be doubled."


# The ten that work once.


def _why_not_mid_move(kind: Swag, state: Convention) -> Refusal | None:
    if state.phase == "pawn" and state.walked:
        return kind.refuse("Your pawn is in the middle of its move. Stop it first.")
    return None


class Rocket(Swag):
    text = "Fly your pawn from its booth to any other."
    _does = "fly to {place}"
    chits = 3
    _as_designed = "Go straight from one booth to whichever other booth you like."
    _our_ruling = (
        "The Rocket carries your pawn, before or after its rolled move but not in the middle. It "
        "neither starts nor lands in the title area."
    )
    _why = "The designer names neither the piece nor the moment, and swag is the pawn's business."

    def targets(self, game: SwagGame, state: Convention) -> Iterable[str]:
        return game.hall.booths if state.pawns[state.seat] in game.hall.next_door else ()

    def why_not(self, game: SwagGame, state: Convention, target: str) -> Refusal | None:
        here = state.pawns[state.seat]
        if here not in game.hall.next_door:
            return self.refuse("Your pawn is not in a booth.")
        if target == here or target not in game.hall.next_door:
            return self.refuse("The Rocket flies only to another booth.")
        return _why_not_mid_move(self, state)

    def use(self, game: SwagGame, state: Convention, target: str, ref: Referee) -> str:
        game.move_pawn(state, state.seat, target)
        return f"The pawn flies to booth {target}."

    def _brings(self, game: SwagGame, state: Convention) -> Iterable[str]:
        return _swag_on_landing(game, state, self.targets(game, state))


class Clock(Swag):
    text = "Take another turn with the same roll."
    chits, phases = 4, ("end",)
    _as_designed = "Play a further turn, with the roll that you just had."
    _our_ruling = (
        "Use the Clock at the end of a turn that had a roll, thrown or set. You get a whole turn "
        "with the same faces, before any bonus, and reusable swag works again. A die that was "
        "not rolled is not repeated."
    )
    _why = "The designer repeats the roll, not what other swag made of it."

    def use(self, game: SwagGame, state: Convention, target: str, ref: Referee) -> str:
        state.begin_turn(repeat=True)
        return "Another turn begins, with the same roll."


class Wand(Swag):
    text = "Skip the roll, and pick the face that each die shows."
    chits, phases = 2, ("roll",)
    _as_designed = "Choose what your dice show, in place of a roll."
    _our_ruling = (
        "The Wand sets all your dice, one by one, each to a face that it really has. It is of no "
        "use in the Clock's turn, which has no roll to replace."
    )
    _why = "A die can be set only to one of its faces."

    def why_not(self, game: SwagGame, state: Convention, target: str) -> Refusal | None:
        return self.refuse("This turn repeats the last roll.") if state.repeat else None

    def use(self, game: SwagGame, state: Convention, target: str, ref: Referee) -> str:
        state.phase = "set"
        return "The dice will be set, not rolled."


class Wrench(Swag):
    text = "Turn one of your used swag face up again."
    _does = "turn the {kind} face up"
    chits = 2
    _as_designed = "A single-use swag can be used a second time."
    _our_ruling = "The Wrench turns one of your other used chits face up, for use now or later."
    _why = "If it could mend itself, it would never run out."

    def targets(self, game: SwagGame, state: Convention) -> Iterable[str]:
        return [kind for kind, face_up in state.hands[state.seat].items() if not face_up]

    def why_not(self, game: SwagGame, state: Convention, target: str) -> Refusal | None:
        if state.hands[state.seat].get(target, True):
            return self.refuse("The Wrench needs another chit of yours that is face down.")
        return None

    def use(self, game: SwagGame, state: Convention, target: str, ref: Referee) -> str:
        state.hands[state.seat][target] = True
        return f"The {game.swag[target].name} is face up again."

    def _brings(self, game: SwagGame, state: Convention) -> Iterable[str]:
        return self.targets(game, state)


class Glove(Swag):
    text = "Bump an adjacent pawn, and take one of its swag."
    _does = "bump {who} and take the {kind}"
    chits, phases = 2, ("pawn",)
    _as_designed = (
        "Try to step onto the square of another pawn, and take whichever of that player's swag "
        "you choose."
    )
    _our_ruling = (
        "A bump takes one step of your pawn's move, towards a pawn on an adjacent space, which may "
        "be a booth or the title area. You stay where you are, take a kind that you lack, and "
        "your pawn's move ends. It is not collecting. A used chit stays used."
    )
    _why = "It is an attempted step, and taking swag always ends a move."

    def targets(self, game: SwagGame, state: Convention) -> Iterable[str]:
        beside = game.hall.beside[state.pawns[state.seat]]
        return [
            f"{MARKS[seat]} {kind}"
            for seat, place in enumerate(state.pawns)
            if place in beside
            for kind in state.hands[seat]
        ]

    def why_not(self, game: SwagGame, state: Convention, target: str) -> Refusal | None:
        if not state.pawn_steps:
            return self.refuse("A bump takes a step, and your pawn has none left.")
        if not target:
            return self.refuse("No pawn with swag is on a space adjacent to yours.")
        seat, kind = read_seat_and_word(target)
        if state.pawns[seat] not in game.hall.beside[state.pawns[state.seat]]:
            return self.refuse("{who:name}'s pawn is not on an adjacent space.", who=seat)
        name = game.swag[kind].name
        if kind not in state.hands[seat]:
            return self.refuse("{who:name} has no {kind}.", who=seat, kind=name)
        if kind in state.hands[state.seat]:
            return book.ONE_OF_EACH.refuse("You already hold the {kind}.", kind=name)
        return why_not_take(game, state, kind)

    def use(self, game: SwagGame, state: Convention, target: str, ref: Referee) -> str:
        seat, kind = read_seat_and_word(target)
        state.give(state.seat, kind, state.hands[seat].pop(kind))
        state.pawn_steps, state.pawn_done = 0, True
        return "The pawn bumps {other:name}, and takes the " + f"{game.swag[kind].name}."


class Trophy(Swag):
    text = "It counts twice in a tie for the win."
    chits = 4
    _as_designed = "In a tie, this chit counts as two."
    _our_ruling = (
        "The Trophy is never played. It adds 1 only among players who have enough crowd chits "
        "and are tied for the most swag."
    )
    _why = "It can break a tie, but it cannot make one."


class Balloon(Swag):
    text = "Pop every Balloon in the game, yours too."
    chits = 4
    _as_designed = "Using it takes every chit of its kind out of the game, your own among them."
    _our_ruling = (
        "Balloons leave every hand and their booth. A full bag is still {target:piece} of swag."
    )
    _why = "The designer removes them all, and does not lower the number that ends the game."

    def use(self, game: SwagGame, state: Convention, target: str, ref: Referee) -> str:
        state.stock[self.key] = 0
        for hand in state.hands:
            hand.pop(self.key, None)
        return "Every Balloon leaves the game."


class Mask(Swag):
    text = "Swap your pawn with any other."
    _does = "swap with {who}"
    chits = 3
    _as_designed = "Your pawn and another player's change places."
    _our_ruling = (
        "The Mask works at any distance, before or after your pawn's rolled move but not in the "
        "middle. The two pawns must be in different places."
    )
    _why = "The designer sets no range, and it is a jump like the Rocket's."

    def targets(self, game: SwagGame, state: Convention) -> Iterable[str]:
        return MARKS[: state.seat] + MARKS[state.seat + 1 : game.players]

    def why_not(self, game: SwagGame, state: Convention, target: str) -> Refusal | None:
        if state.pawns[SEAT_OF[target]] == state.pawns[state.seat]:
            return self.refuse("{who:name}'s pawn is where yours is.", who=SEAT_OF[target])
        return _why_not_mid_move(self, state)

    def use(self, game: SwagGame, state: Convention, target: str, ref: Referee) -> str:
        here, there = state.pawns[state.seat], state.pawns[SEAT_OF[target]]
        game.move_pawn(state, SEAT_OF[target], here)
        game.move_pawn(state, state.seat, there)
        return "The pawn swaps with {other:name}'s, and lands at " + f"{place_name(there)}."

    def _brings(self, game: SwagGame, state: Convention) -> Iterable[str]:
        return _swag_on_landing(game, state, state.pawns)


class _Doubler(Swag):
    _piece = ""

    def why_not(self, game: SwagGame, state: Convention, target: str) -> Refusal | None:
        if self.key in state.played:
            return self.refuse("That roll is doubled already.")
        return _why_no_more_steps(self, state, self._piece)

    def use(self, game: SwagGame, state: Convention, target: str, ref: Referee) -> str:
        roll = sum(state.pawn_faces if self._piece == "pawn" else state.crowd_faces)
        once, twice = (steps_for(game, state, self._piece, total) for total in (roll, 2 * roll))
        _add_steps(state, self._piece, 0 if twice == once else twice - once)
        return f"The {self._piece}'s roll doubles to {2 * roll}."


class Sneaker(_Doubler):
    text = "Double your pawn's roll."
    chits, phases, _piece = 3, ("pawn",), "pawn"
    _as_designed = "A pawn's roll counts twice."
    _our_ruling = (
        "After the roll, and until your pawn's move is over, the Sneaker doubles the total of "
        "your pawn's dice, before any +1. A roll is doubled only once."
    )
    _why = "The designer doubles the roll, not its bonuses."


class Pizza(_Doubler):
    text = "Double your crowd's roll."
    chits, phases, _piece = 3, ("pawn", "crowd"), "crowd"
    _as_designed = "A crowd's roll counts twice."
    _our_ruling = (
        "After the roll, and until your crowd's move is over, the Pizza doubles your crowd's "
        "roll, before any +1. A roll is doubled only once."
    )
    _why = "It mirrors the Sneaker."


_REUSABLE = (Coffee, Badge, Cloak, Compass, Whistle, Key, YoYo, Magnet, Bullhorn, Battery)
_SINGLE_USE = (Rocket, Clock, Wand, Wrench, Glove, Trophy, Balloon, Mask, Sneaker, Pizza)
KINDS = tuple(kind() for kind in (*_REUSABLE, *_SINGLE_USE))
