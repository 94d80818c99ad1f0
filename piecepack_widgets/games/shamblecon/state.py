"""Shamble-Con's position and moves, and what its rules read of the game."""

from functools import lru_cache
from typing import Protocol

from piecepack_widgets import Move, State
from piecepack_widgets.kit import Playable

from .board import Venue

FACES = (1, 2, 3, 4, 5, 6)


class Convention(State):
    """Most fields have an entry for each seat."""

    pawns: list[list[str]]  # where each pawn is
    lying: list[list[bool]]  # for each pawn
    cards: list[list[str]]  # company, concession, game room
    undealt: list[str]
    done: list[tuple[str, ...]]  # in the order of the large discs
    wait: list[int]  # turns still to miss, in the area where the pawns are
    discs: tuple[frozenset[str], ...]
    fallen: dict[str, int]  # lying zombies, for the spaces that have any
    room: dict[str, int]  # how many more can stand, for the spaces that are not full
    actions: list[int]  # left to each pawn of the seat to move
    stand_ups: int = 0  # left to the seat to move; above 0 only once its actions are over


class PawnMove(Move):
    """An action. Pawns count from 1, as they are numbered on the board."""

    pawn: int

    def __str__(self) -> str:
        verb, _, *rest = super().__str__().rsplit(maxsplit=len(vars(self)))
        return " ".join([str(self.pawn), _VERBS.get(type(self), verb), *rest])


class Aimed(PawnMove):
    """An action of a standing pawn at a space."""

    place: str


class Knock(Aimed):
    pass


class Go(Aimed):
    """One step, or a whole journey along a line of discs."""


class Lay(Aimed):
    pass


class Stand(PawnMove):
    pass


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


_VERBS: dict[type, str] = {Go: "move", Lay: "disc"}
MOVES = (Knock, Go, Lay, Stand, Attempt, Raise, EndActions, EndTurn)
END_ACTIONS, END_TURN = EndActions(), EndTurn()

# Making a frozen dataclass costs more than judging it, so moves are made once.
_once = lru_cache(maxsize=4096)
knock, go, lay, stand = _once(Knock), _once(Go), _once(Lay), _once(Stand)
attempt, raise_zombie = _once(Attempt), _once(Raise)


class ShambleGame(Playable, Protocol):
    objectives: int
    actions: int
    discs: int
    stand_ups: int
    knock_bonus: int
    _lying_pawns_help: bool
    secret_objectives: bool
    return_at_turn_end: bool
    new_pawn_at_start: bool
    hall: Venue
    start_numbers: tuple[int, ...]
    homes: tuple[str, ...]
