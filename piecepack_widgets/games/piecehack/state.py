"""PieceHack's position and moves, and what its rules read of the game."""

from typing import Protocol

from piecepack_widgets import Move, Referee, State
from piecepack_widgets.kit import Playable, Square, bearing
from piecepack_widgets.kit.piecepack import Tile


class Dungeon(State):
    """A round is one room."""

    rooms: dict[Square, Tile]  # in the order explored
    bag: list[Tile]
    health: int
    pawn: Square = (0, 0)
    arms: int = 0
    crowns: tuple[int, ...] = ()  # the ranks of the creatures beaten
    creature: Tile | None = None  # the one being fought


class Go(Move):
    """Explore the place at this offset from the pawn."""

    dx: int
    dy: int

    def __str__(self) -> str:
        return bearing((self.dx, self.dy))


class Fight(Move):
    """Roll once against the creature."""


FIGHT = Fight()


class HackGame(Playable, Protocol):
    health: int
    arms_bonus: int
    toughness: int
    crowns_to_win: int

    def strength(self, creature: Tile) -> int: ...

    def enter(self, state: Dungeon, tile: Tile, ref: Referee) -> None: ...
