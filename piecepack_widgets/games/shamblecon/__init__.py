"""Shamble-Con, by loonoly."""

from functools import cached_property

from piecepack_widgets import Game, Lesson, option
from piecepack_widgets.kit import Hidden, Variant, count, listing

from . import arranging, bot, box, effects, legality, lessons, picture, positions, words
from .board import CARD_TYPES, SEAT_NAMES, STANDARD_PLAN, Venue, read_venue
from .effects import fell_pawn, knock_bonus, move_pawns, waiting_time
from .pieces import fell_zombie, is_attempted, pawns_at, standing_zombies
from .rulebook import BOOK
from .state import Aimed, Attempt, Convention, EndActions, EndTurn, Go, Knock, Lay, Raise, Stand

__all__ = ["Aimed", "Attempt", "EndActions", "EndTurn", "Go", "Knock", "Lay", "Raise", "Stand"]
__all__ += ["fell_pawn", "fell_zombie", "move_pawns", "pawns_at", "standing_zombies"]
__all__ += ["ShambleCon", "knock_bonus", "waiting_time"]


def _sees(game: object, state: Convention, viewer: int | None, seat: int, card: str) -> bool:
    return viewer == seat or is_attempted(state, seat, card) or card in state.done[seat]


class ShambleCon(Game[Convention]):
    """Push through the zombies to your three objectives, and be first back out of the hall."""

    players: int = option(2, "How many play. Two begin in opposite corners of the hall.", 2, 4)
    board: str = option(
        STANDARD_PLAN,
        "The floor plan: . is a small square, 1 to 4 are starts, and a block of one letter is a "
        "large area. Companies are A C E G I, concessions B D K M O and game rooms F H J L N. P to "
        "Z have no card.",
    )
    objectives: int = option(3, "How many of your three cards you must, and may, complete.", 1, 3)
    actions: int = option(2, "Actions for each pawn in a turn. More make the game shorter.", 2, 6)
    discs: int = option(15, "Small discs for each player, to widen squares and build lines.", 0, 70)
    stand_ups: int = option(1, "Zombies you may stand up for each pawn, as a turn ends.", 0, 3)
    knock_bonus: int = option(0, "Added to a player's knock-down roll, not the zombie's.", -2, 5)
    lying_helpers: bool = option(True, "Lying pawns add to a knock-down too.", before=False)
    secret_objectives: bool = option(False, "A card is shown only when it is attempted.")
    return_at_turn_end: bool = option(False, "Fallen pawns return only when the turn is over.")
    new_pawn_at_start: bool = option(False, "A new pawn appears on the start, not in the area.")

    title = "Shamble-Con"
    designer = "loonoly"
    blurb = "Push through a convention full of zombies, run three errands and get out first."
    summary = (
        "Each pawn has {actions:action}: knock a zombie down, move{discs?, lay a disc} or stand "
        "up.",
        "Knock-down: your die and helpers against the zombie's die. The lower falls; a tie fells "
        "both. With no pawn standing, you go back.",
        "A small square holds 2 standing figures{discs?, or 3 with a disc}. A large area holds 4.",
        "{discs?A disc needs both zombies down. One move travels a whole line of your discs|In "
        "this game nobody has small discs to lay}.",
        "With all your pawns at an objective, spend a turn to roll the wait. Then gain a pawn.",
        "{stand_ups?End your turn by standing up {stand_ups:zombie} for each of your pawns, if you "
        "like|In this game a zombie that falls stays down}.",
        "Win with {objectives:objective} done and all {most_pawns} pawns back on your start.",
    )
    rules = BOOK.rules
    _box, _arranger = box.BOX, arranging.ARRANGER
    _variants = (
        Variant(
            "As written",
            "{objectives:objective}, and {actions:action} for each pawn.",
            length="A long game: bots take about 50 rounds.",
        ),
        Variant(
            "Brisk",
            "{objectives:objective}, {actions:action}, and {signed_bonus} to knock a zombie down.",
            options={"actions": 4, "knock_bonus": 2},
            length="Bots take about 25 rounds.",
        ),
        Variant(
            "Short",
            "{objectives:objective}, and {actions:action} for each pawn.",
            options={"objectives": 2, "actions": 4},
            length="Bots take about 20 rounds.",
        ),
        Variant(
            "Quick",
            "{objectives:objective}, and {actions:action} for each pawn.",
            options={"objectives": 1, "actions": 4},
            length="Bots take about 10 rounds.",
        ),
    )
    _secrets = Hidden(
        cards=_sees,
        undealt="nobody",
        back=lambda game, card: game.hall.kinds[card],
        only_if="secret_objectives",
    )

    setup, apply = effects.setup, effects.apply
    candidates, why_not = legality.candidates, legality.why_not
    arrange, faults = positions.arrange, positions.faults
    scene, describe = picture.scene, words.describe
    greedy, progress, measure, footprint = bot.greedy, bot.progress, bot.measure, bot.footprint

    def settle(self) -> dict[str, object]:
        self.hall.starts_for(self.players)
        return {"board": self.hall.plan}

    def lesson(self) -> Lesson:
        return lessons.lesson(ShambleCon)

    @cached_property
    def hall(self) -> Venue:
        return read_venue(self.board)

    @cached_property
    def start_numbers(self) -> tuple[int, ...]:
        """For each seat. The number also gives the seat its colour and emblem."""
        return self.hall.starts_for(self.players)

    @cached_property
    def homes(self) -> tuple[str, ...]:
        return tuple(self.hall.starts[number] for number in self.start_numbers)

    @cached_property
    def seat_names(self) -> tuple[str, ...]:  # type: ignore[override]
        return tuple(SEAT_NAMES[number] for number in self.start_numbers)

    @cached_property
    def _lying_pawns_help(self) -> bool:
        """A house rule may have had the option's name first, for something else."""
        declared = self.declared.get("lying_helpers")
        return declared is not None and declared.before is False and self.lying_helpers

    # What the rulebook quotes.

    @property
    def zombies(self) -> int:
        return self.hall.horde

    @property
    def small_squares(self) -> int:
        return len(self.hall.squares)

    @property
    def large_areas(self) -> int:
        return len(self.hall.rooms) - len(self.hall.starts)

    @property
    def most_pawns(self) -> int:
        return self.objectives + 1

    @property
    def fewer_objectives(self) -> bool:
        return self.objectives < 3

    @property
    def signed_bonus(self) -> str:
        return f"{self.knock_bonus:+}"

    @property
    def cards_in_words(self) -> str:
        sizes = [len(stack) for stack in self.hall.stacks]
        if len(set(sizes)) == 1:
            return f"{count(sizes[0], 'card')} of each type"
        return listing(count(n, f"{kind} card") for kind, n in zip(CARD_TYPES, sizes, strict=True))
