"""The ten kinds of swag that work once."""

from __future__ import annotations

from collections.abc import Iterable

from ...engine.chance import Referee
from ...engine.rules import Refusal
from . import rulebook as book
from .hall import place_name
from .reusable import read_step, swag_on_landing, why_no_more_steps
from .state import MARKS, SEAT_OF, Convention
from .swag import Swag, SwagGame


def _why_not_mid_move(kind: Swag, state: Convention) -> Refusal | None:
    if state.phase == "pawn" and state.walked:
        return kind.refuse("Your pawn is in the middle of its move. Stop it first.")
    return None


def _why_not_double(kind: Swag, state: Convention, piece: str) -> Refusal | None:
    if kind.key in state.played:
        return kind.refuse("That roll is doubled already.")
    return why_no_more_steps(kind, state, piece)


class Rocket(Swag):
    text = "Fly your pawn from its booth to any other."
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
        return swag_on_landing(state, self.targets(game, state))

    def _label(self, game: SwagGame, target: str, names: tuple[str, ...]) -> str:
        return f"fly to {place_name(target)}"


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

    def _label(self, game: SwagGame, target: str, names: tuple[str, ...]) -> str:
        return f"turn the {game.swag[target].name} face up"


class Glove(Swag):
    text = "Bump an adjacent pawn, and take one of its swag."
    chits, phases = 2, ("pawn",)
    _as_designed = (
        "Try to step onto the square of another pawn, and take whichever of that player's swag "
        "you choose."
    )
    _our_ruling = (
        "A bump takes one step of your pawn's move, towards a pawn on an adjacent aisle square, "
        "never a diagonal one. You stay where you are, take a kind that you lack, and your "
        "pawn's move ends. A used chit stays used."
    )
    _why = "It is an attempted step, and taking swag always ends a move."

    def targets(self, game: SwagGame, state: Convention) -> Iterable[str]:
        beside = game.hall.beside[state.pawns[state.seat]]
        return [
            f"{MARKS[seat]} {kind}"
            for seat, place in enumerate(state.pawns)
            if place in beside and place in game.hall.squares
            for kind in state.hands[seat]
        ]

    def why_not(self, game: SwagGame, state: Convention, target: str) -> Refusal | None:
        if not state.pawn_steps:
            return self.refuse("A bump takes a step, and your pawn has none left.")
        if not target:
            return self.refuse("No pawn with swag is on an aisle square adjacent to yours.")
        (seat, kind), hall = read_step(target), game.hall
        place = state.pawns[seat]
        if place not in hall.squares or place not in hall.beside[state.pawns[state.seat]]:
            return self.refuse("{who:name}'s pawn is not on an adjacent aisle square.", who=seat)
        name = game.swag[kind].name
        if kind not in state.hands[seat]:
            return self.refuse("{who:name} has no {kind}.", who=seat, kind=name)
        if kind in state.hands[state.seat]:
            return book.ONE_OF_EACH.refuse("You already hold the {kind}.", kind=name)
        return None

    def use(self, game: SwagGame, state: Convention, target: str, ref: Referee) -> str:
        seat, kind = read_step(target)
        state.give(state.seat, kind, state.hands[seat].pop(kind))
        state.pawn_steps, state.pawn_done = 0, True
        return "The pawn bumps {other:name}, and takes the " + f"{game.swag[kind].name}."

    def _label(self, game: SwagGame, target: str, names: tuple[str, ...]) -> str:
        seat, kind = read_step(target)
        return f"bump {names[seat]} and take the {game.swag[kind].name}"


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
    chits = 3
    _as_designed = "Your pawn and another player's change places."
    _our_ruling = (
        "The Mask works at any distance, before or after your pawn's rolled move but not in the "
        "middle. The two pawns must be in different places."
    )
    _why = "The designer sets no range, and it is a jump like the Rocket's."

    def targets(self, game: SwagGame, state: Convention) -> Iterable[str]:
        return [MARKS[seat] for seat in range(game.players) if seat != state.seat]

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
        return swag_on_landing(state, state.pawns)

    def _label(self, game: SwagGame, target: str, names: tuple[str, ...]) -> str:
        return f"swap with {names[SEAT_OF[target]]}"


class Sneaker(Swag):
    text = "Double your pawn's roll."
    chits, phases = 3, ("pawn",)
    _as_designed = "A pawn's roll counts twice."
    _our_ruling = (
        "After the roll, and until your pawn's move is over, the Sneaker doubles the total of "
        "your pawn's dice, before any +1. A roll is doubled only once."
    )
    _why = "The designer doubles the roll, not its bonuses."

    def why_not(self, game: SwagGame, state: Convention, target: str) -> Refusal | None:
        return _why_not_double(self, state, "pawn")

    def use(self, game: SwagGame, state: Convention, target: str, ref: Referee) -> str:
        state.pawn_steps += sum(state.pawn_faces)
        return f"The pawn's roll doubles to {2 * sum(state.pawn_faces)}."


class Pizza(Swag):
    text = "Double your crowd's roll."
    chits, phases = 3, ("pawn", "crowd")
    _as_designed = "A crowd's roll counts twice."
    _our_ruling = (
        "After the roll, and until your crowd's move is over, the Pizza doubles your crowd's "
        "roll, before any +1. A roll is doubled only once."
    )
    _why = "It mirrors the Sneaker."

    def why_not(self, game: SwagGame, state: Convention, target: str) -> Refusal | None:
        return _why_not_double(self, state, "crowd")

    def use(self, game: SwagGame, state: Convention, target: str, ref: Referee) -> str:
        state.crowd_steps += sum(state.crowd_faces)
        return f"The crowd's roll doubles to {2 * sum(state.crowd_faces)}."


SINGLE_USE = tuple(
    kind() for kind in (Rocket, Clock, Wand, Wrench, Glove, Trophy, Balloon, Mask, Sneaker, Pizza)
)
