"""ZombiePack's position and moves, and what its rules read of the game."""

from typing import Protocol

from piecepack_widgets import Move, State
from piecepack_widgets.kit import DIRECTIONS, Ground, Playable, Square, bearing
from piecepack_widgets.kit.piecepack import Tile

EXIT_TILE = Tile("arms", 1)
CORNERS = {"northwest": (0, 0), "northeast": (1, 0), "southwest": (0, 1), "southeast": (1, 1)}
PAWN_SUITS = ("suns", "arms", "crowns")


class Town(State):
    """`active` is whose turn it is. `seat` differs from it while another player fights."""

    tiles: dict[Square, Tile | None]  # the start tile's face is never seen
    ground: Ground  # every square of those tiles
    unseen: list[Tile]  # in a stack or out of the game; the exit is not among them
    first_stack: int
    second_stack: int
    exit: Square | None = None
    zombies: dict[Square, int]  # the number of the zombie on each square
    pool: list[int]
    beaten: int = 0
    pawns: list[Square | None]
    health: list[int]
    arms: list[int]
    escaped: tuple[int, ...] = ()
    active: int = 0
    phase: str = "place"
    steps: int = 0
    shortfall: int = 0
    zombies_moved: bool = False

    @property
    def pawn(self) -> Square:
        """Where the seat to move is, once it has been placed."""
        square = self.pawns[self.seat]
        assert square is not None, "The seat to move has no pawn in the town. See state.pawns."
        return square


class Start(Move):
    corner: str


class Roll(Move):
    pass


class Step(Move):
    dx: int
    dy: int

    def __str__(self) -> str:
        way = bearing((self.dx, self.dy))
        return way if type(self) is Step else f"{type(self).__name__.lower()} {way}"


class Stop(Move):
    pass


class Fight(Move):
    pass


class SpendArms(Move):
    pass


class LoseSun(Move):
    pass


STARTS = tuple(Start(corner) for corner in CORNERS)
STEPS = tuple(Step(*direction) for direction in DIRECTIONS)
ROLL, STOP, FIGHT, SPEND_ARMS, LOSE_SUN = Roll(), Stop(), Fight(), SpendArms(), LoseSun()


class ZombieGame(Playable, Protocol):
    treehouse: bool
    zombies: int
    health: int
    arms: int
    target: int
    stack_size: int
    max_spawn: int
    exact_movement: bool
    recycle_zombies: bool
    _zombies_surround: bool
    cooperative: bool
