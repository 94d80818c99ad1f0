"""The zombies: how they appear, how they hunt and how they fall."""

from collections.abc import Iterable
from itertools import filterfalse

from piecepack_widgets.kit import Square, reach, step
from piecepack_widgets.kit.piecepack import Tile

from .state import Town, ZombieGame


@step
def spawn(game: ZombieGame, state: Town, tile: Tile) -> int:
    """How many zombies a new tile calls for. It has room for three."""
    return min(tile.rank, game.max_spawn)


@step
def strength(game: ZombieGame, state: Town, zombie: int) -> int:
    """The roll that beats the zombie with that number."""
    return game.target


@step
def pace(game: ZombieGame, state: Town, zombie: int, roll: int) -> int:
    """How many steps the zombie with that number may take."""
    return roll


@step
def beat(game: ZombieGame, state: Town, square: Square) -> None:
    """Take the zombie on that square out of the town."""
    zombie = state.zombies.pop(square)
    state.beaten += 1
    if game.recycle_zombies:
        state.pool.append(zombie)


def deploy(state: Town, squares: Iterable[Square]) -> int:
    """Put zombies on those squares that are laid and free, while the pool lasts, and count them."""
    placed = 0
    for square in squares:
        is_free = square not in state.zombies and square not in state.pawns
        if state.pool and is_free and square in state.ground:
            state.zombies[square] = state.pool.pop(0)
            placed += 1
    return placed


def hunt(game: ZombieGame, state: Town, how_many: int, how_far: int) -> int:
    """Move the zombies, and return how many did."""
    zombies, ground, active = state.zombies, state.ground, state.pawns[state.active]
    to_any = ground.distances(*filter(None, state.pawns))
    to_active = ground.distances(active) if active else to_any

    def priority(square: Square) -> tuple[float, bool, int, int]:
        return to_any[square], to_active[square] > to_any[square], square[1], square[0]

    def nearer(square: Square) -> list[Square]:
        return [near for near in ground.beside[square] if to_any[near] < to_any[square]]

    moved, steps = 0, ground.beside if game.surround else nearer
    for start in sorted(zombies, key=priority):
        away, ideal = to_any[start], next(filterfalse(zombies.__contains__, to_any), start)
        if away <= to_any[ideal] or all(map(zombies.__contains__, ground.beside[start])):
            continue  # no free square is nearer to a pawn, or it is hemmed in
        far = pace(game, state, zombies[start], how_far)
        ends = reach([start], steps, within=far, avoid=zombies)
        if (least := min(map(to_any.__getitem__, ends))) < away:
            best = [square for square in ends if to_any[square] == least]
            zombies[min(best, key=priority) if best[1:] else best[0]] = zombies.pop(start)
            moved += 1
            if moved == how_many:
                break
    return moved
