"""Shamble-Con's options, and what follows from them."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property

from ...engine.game import Game
from ...engine.options import option
from .hall import BOARD, SMALL, Hall, read_hall
from .state import Convention

# By the number of the start.
COLOUR_NAMES = {1: "Red", 2: "Green", 3: "Blue", 4: "Yellow"}
COLOURS = {1: "#d2342a", 2: "#17864a", 3: "#2563c9", 4: "#f2b90f"}


class ShambleConOptions(Game[Convention]):
    players: int = option(2, "Players.", 2, 4)
    board: str = option(
        BOARD,
        "The floor plan: . is a small square, 1 to 4 are starts, and a block of one letter is a "
        "large area. Companies are A C E G I, concessions B D K M O and game rooms F H J L N. "
        "P to Z have no card.",
    )
    objectives: int = option(3, "How many of your three cards you must, and may, complete.", 1, 3)
    actions: int = option(2, "Actions for each pawn in a turn.", 2, 6)
    discs: int = option(15, "Small discs for each player.", 0, 70)
    stand_ups: int = option(1, "Zombies you may stand up for each of your pawns.", 0, 3)
    knock_bonus: int = option(0, "Added to a player's knock-down roll.", -2, 5)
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
