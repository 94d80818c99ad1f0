"""The position, the moves, and the geometry of a town of 2 x 2 tiles."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from ...engine.state import Move, State
from ...parts.piecepack import Tile
from ...parts.squares import DIRECTIONS, Square, bearing

EXIT_TILE = Tile("arms", 1)
CORNERS = {"northwest": (0, 0), "northeast": (1, 0), "southwest": (0, 1), "southeast": (1, 1)}

Phase = Literal["place", "roll", "walk", "fight", "missed"]


class Town(State):
    """A tile is known by its northwest square. `seat` is not `active` while a rival fights."""

    tiles: dict[Square, Tile | None]  # the start tile's face is never seen
    ground: frozenset[Square]  # every square of those tiles
    unseen: list[Tile]  # in a stack or out of the game; the exit is not among them
    first_stack: int
    second_stack: int
    exit: Square | None = None
    zombies: dict[Square, int]  # which coin stands where
    pool: list[int]
    beaten: int = 0
    pawns: list[Square | None]
    health: list[int]
    arms: list[int]
    escaped: tuple[int, ...] = ()
    active: int = 0
    phase: Phase = "place"
    steps: int = 0
    shortfall: int = 0
    zombies_moved: bool = False


class Start(Move):
    corner: str


class Roll(Move):
    pass


class Step(Move):
    dx: int
    dy: int

    def __str__(self) -> str:
        return bearing(self.dx, self.dy)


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


def tile_at(square: Square) -> Square:
    return square[0] & ~1, square[1] & ~1


def squares_of(tile: Square) -> tuple[Square, ...]:
    """In reading order."""
    x, y = tile
    return (x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)


def pawn_of(state: Town, seat: int) -> Square:
    square = state.pawns[seat]
    assert square is not None
    return square


def exit_guards(state: Town) -> list[Square]:
    """The squares of the exit that hold a zombie."""
    return [s for s in squares_of(state.exit) if s in state.zombies] if state.exit else []


def tiles_left(state: Town) -> int:
    return state.first_stack + state.second_stack


@lru_cache(maxsize=64)
def streets(ground: frozenset[Square]) -> dict[Square, list[Square]]:
    """Each laid square's laid neighbours."""
    return {
        (x, y): [s for s in ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)) if s in ground]
        for x, y in ground
    }


@lru_cache(maxsize=256)
def distances(ground: frozenset[Square], origins: tuple[Square, ...]) -> dict[Square, int]:
    """Steps over laid squares to the nearest origin."""
    neighbours = streets(ground)
    found = dict.fromkeys(origins, 0)
    queue = list(found)
    for square in queue:
        further = found[square] + 1
        for neighbour in neighbours[square]:
            if neighbour not in found:
                found[neighbour] = further
                queue.append(neighbour)
    return found


def lay(state: Town, place: Square, tile: Tile | None) -> None:
    state.tiles[place] = tile
    state.ground = state.ground.union(squares_of(place))


def deploy(state: Town, squares: Iterable[Square]) -> int:
    """Put zombies on those squares that are free, while the pool lasts. Returns how many."""
    placed = 0
    for square in squares:
        if state.pool and square not in state.zombies and square not in state.pawns:
            state.zombies[square] = state.pool.pop(0)
            placed += 1
    return placed
