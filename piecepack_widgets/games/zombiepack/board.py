"""The geometry of a town of 2 x 2 tiles. A tile is known by its northwest square."""

from functools import lru_cache

from piecepack_widgets.kit import Square
from piecepack_widgets.kit.piecepack import Tile

from .state import Town


def tile_at(square: Square) -> Square:
    return square[0] & ~1, square[1] & ~1


def tile_squares(square: Square) -> tuple[Square, ...]:
    """The four squares of the tile that has this one, in reading order."""
    x, y = tile_at(square)
    return (x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)


def lay(state: Town, square: Square, tile: Tile | None) -> None:
    state.tiles[corner := tile_at(square)] = tile
    state.ground = state.ground.grown(_covered(*corner))


@lru_cache(maxsize=1024, typed=True)
def _covered(x: int, y: int) -> frozenset[Square]:
    """The same set each time, which `grown` finds at once among the grounds that it knows."""
    return frozenset(tile_squares((x, y)))


def tiles_left(state: Town) -> int:
    return state.first_stack + state.second_stack


def exit_guards(state: Town) -> list[Square]:
    """The squares of the exit that hold a zombie."""
    return [s for s in tile_squares(state.exit) if s in state.zombies] if state.exit else []
