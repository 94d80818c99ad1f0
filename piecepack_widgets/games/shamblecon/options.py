"""Shamble-Con's options, and what follows from them."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property

from ...engine.game import Game
from ...engine.options import option
from ...engine.wording import count, listing
from .hall import BOARD, CARD_TYPES, SMALL, Hall, read_hall
from .state import Convention

# By the number of the start.
COLOUR_NAMES = {1: "Red", 2: "Green", 3: "Blue", 4: "Yellow"}
COLOURS = {1: "#d2342a", 2: "#17864a", 3: "#2563c9", 4: "#f2b90f"}


class ShambleConOptions(Game[Convention]):
    players: int = option(
        2, "How many play. Two begin in opposite corners of the standard hall.", 2, 4
    )
    board: str = option(
        BOARD,
        "The floor plan: . is a small square, 1 to 4 are starts, and a block of one letter is a "
        "large area. Companies are A C E G I, concessions B D K M O and game rooms F H J L N. "
        "P to Z have no card.",
    )
    objectives: int = option(3, "How many of your three cards you must, and may, complete.", 1, 3)
    actions: int = option(2, "Actions for each pawn in a turn. More make the game shorter.", 2, 6)
    discs: int = option(15, "Small discs for each player, to widen squares and build lines.", 0, 70)
    stand_ups: int = option(
        1, "Zombies you may stand up for each of your pawns, as a turn ends.", 0, 3
    )
    knock_bonus: int = option(
        0, "Added to a player's knock-down roll, but not the zombie's.", -2, 5
    )
    secret_objectives: bool = option(False, "A card is shown only when it is attempted.")
    return_at_turn_end: bool = option(
        False, "The return waits for the turn's end, so fallen pawns may first stand."
    )
    new_pawn_at_start: bool = option(False, "A new pawn appears on the start, not in the area.")

    def settle(self) -> Mapping[str, object]:
        self.hall.starts_for(self.players)
        return {"board": self.hall.plan.text}

    @cached_property
    def hall(self) -> Hall:
        return read_hall(self.board)

    @cached_property
    def start_numbers(self) -> tuple[int, ...]:
        """For each seat. The number also gives the seat its colour and emblem."""
        return self.hall.starts_for(self.players)

    @cached_property
    def homes(self) -> tuple[int, ...]:
        return tuple(self.hall.starts[number] for number in self.start_numbers)

    @cached_property
    def seat_names(self) -> tuple[str, ...]:  # type: ignore[override]
        return tuple(COLOUR_NAMES[number] for number in self.start_numbers)

    @property
    def has_secrets(self) -> bool:
        return self.secret_objectives

    # What the rulebook quotes.

    @property
    def zombies(self) -> int:
        return sum(self.hall.zombies)

    @property
    def small_squares(self) -> int:
        return self.hall.kinds.count(SMALL)

    @property
    def large_areas(self) -> int:
        return sum(map(str.isalpha, self.hall.marks))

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

    @property
    def discs_in_words(self) -> str:
        return f", and {count(self.discs, 'small disc')} in hand" if self.discs else ""

    @property
    def laying_in_words(self) -> str:
        return ", laying a disc" if self.discs else ""

    @property
    def lay_in_brief(self) -> str:
        return ", lay a disc" if self.discs else ""

    @property
    def hole_in_words(self) -> str:
        return ", or 3 with a disc" if self.discs else ""

    @property
    def making_a_hole_in_words(self) -> str:
        if not self.discs:
            return "In this game nobody has small discs to lay."
        return (
            f"Lay one of your {count(self.discs, 'small disc')} in a small square where every "
            "zombie is lying down. A square takes only one disc, of any colour."
        )

    @property
    def discs_in_brief(self) -> str:
        if not self.discs:
            return self.making_a_hole_in_words
        return "A disc needs both zombies down. One move travels a whole line of your discs."

    @property
    def stand_ups_in_words(self) -> str:
        if not self.stand_ups:
            return "In this game a zombie that falls stays down."
        return (
            f"To end your turn, you may stand up {count(self.stand_ups, 'zombie')} for each pawn "
            "that you have on the board. Each needs room in its space."
        )

    @property
    def stand_ups_in_brief(self) -> str:
        if not self.stand_ups:
            return self.stand_ups_in_words
        zombies = count(self.stand_ups, "zombie")
        return f"End your turn by standing up {zombies} for each of your pawns, if you like."

    @property
    def stand_ups_in_a_wait(self) -> str:
        if not self.stand_ups:
            return ""
        return " You stand zombies up on the turn you roll, but not on missed turns."

    # Reading a position.

    def standing_zombies(self, state: Convention, space: int) -> int:
        return self.hall.zombies[space] - state.fallen.get(space, 0)

    def return_point(self, state: Convention, seat: int) -> int:
        done = state.done[seat]
        return done[-1] if done else self.homes[seat]

    def knows(self, state: Convention, viewer: int | None, seat: int, card: int) -> bool:
        """Whether the viewer may see this card of that seat's."""
        return (
            not self.secret_objectives
            or viewer == seat
            or card in state.done[seat]
            or (state.wait[seat] > 0 and card == state.pawns[seat][0])
        )
