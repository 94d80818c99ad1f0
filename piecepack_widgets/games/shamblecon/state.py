"""Shamble-Con's position and moves."""

from __future__ import annotations

from functools import lru_cache

from ...engine.state import Move, State
from .hall import Hall, within_one_move


class Convention(State):
    """Spaces are the hall's numbers. Most fields have an entry for each seat."""

    pawns: list[list[int]]  # where each pawn is
    lying: list[list[bool]]  # for each pawn
    cards: list[tuple[int, ...]]  # company, concession, game room
    done: list[tuple[int, ...]]  # in the order of the large discs
    wait: list[int]  # turns still to miss, in the area where the pawns are
    discs: tuple[frozenset[int], ...]
    fallen: dict[int, int]  # lying zombies, for the spaces that have any
    room: bytearray  # how many more can stand in each space; kept because it is asked so often
    actions: list[int]  # left to each pawn of the seat to move
    stand_ups: int = 0  # left to the seat to move; above 0 only once its actions are over

    def disc_owner(self, space: int) -> int | None:
        for seat, discs in enumerate(self.discs):
            if space in discs:
                return seat
        return None

    def standing_pawns(self, seat: int, space: int) -> int:
        pawns = zip(self.pawns[seat], self.lying[seat], strict=True)
        return list(pawns).count((space, False))


class PawnMove(Move):
    """An action. Pawns count from 1, as they are numbered on the board."""

    pawn: int


class Aimed(PawnMove):
    """An action with a target: a cell's name such as "c3", or an area's letter."""

    place: str


class Knock(Aimed):
    def __str__(self) -> str:
        return f"{self.pawn} knock {self.place}"


class Go(Aimed):
    """One step, or a whole journey along a line of discs."""

    def __str__(self) -> str:
        return f"{self.pawn} move {self.place}"


class Lay(Aimed):
    def __str__(self) -> str:
        return f"{self.pawn} disc {self.place}"


class Stand(PawnMove):
    def __str__(self) -> str:
        return f"{self.pawn} stand"


class Attempt(Move):
    """Roll for the wait at an objective."""

    place: str


class Raise(Move):
    """Stand a zombie up."""

    place: str


class EndActions(Move):
    """Go on to the stand-ups."""


class EndTurn(Move):
    """Stand no more zombies up."""


END_ACTIONS, END_TURN = EndActions(), EndTurn()

# Making a frozen dataclass costs more than judging it, so moves are made once.
_once = lru_cache(maxsize=4096)
knock, go, lay, stand = _once(Knock), _once(Go), _once(Lay), _once(Stand)
attempt, raise_zombie = _once(Attempt), _once(Raise)


@lru_cache(maxsize=4096)
def actions_from(hall: Hall, discs: frozenset[int], pawn: int, space: int) -> tuple[Move, ...]:
    """Every action whose target is near enough for a pawn in that space."""
    near = [hall.names[each] for each in (space, *hall.neighbours[space])]
    return (
        *(knock(pawn, place) for place in near),
        *(go(pawn, hall.names[each]) for each in within_one_move(hall, discs, space)),
        *(lay(pawn, place) for place in near),
        stand(pawn),
    )
