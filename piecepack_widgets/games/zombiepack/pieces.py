"""The zombies: how they appear, how they hunt and how they fall."""

from collections import ChainMap
from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import filterfalse
from operator import itemgetter

from piecepack_widgets.kit import Ground, Square, reach, step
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
def barriers(game: ZombieGame, state: Town) -> Collection[Square]:
    """The squares that no zombie may walk onto."""
    return ()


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
    zombies, ground = state.zombies, state.ground
    to_any = _lure(ground, state.pawns[state.active], *filter(None, state.pawns))

    def nearer(square: Square) -> list[Square]:
        return [near for near in ground.beside[square] if to_any[near] < to_any[square]]

    moved, steps = 0, ground.beside if game._zombies_surround else nearer
    shut = barriers(game, state)
    taken = ChainMap(zombies, dict.fromkeys(shut, 0)) if shut else zombies
    for start in filter(zombies.copy().__contains__, to_any):
        away, ideal = to_any[start], next(filterfalse(taken.__contains__, to_any), start)
        if away <= to_any[ideal]:
            continue  # no free square is nearer to a pawn
        far = pace(game, state, zombies[start], how_far)
        if far >= 1 and ideal in ground.beside[start]:
            end = ideal
        else:
            in_reach = reach([start], steps, within=far, avoid=taken)
            end = next(filter(in_reach.__contains__, to_any))
        if to_any[end] < away:
            zombies[end] = zombies.pop(start)
            moved += 1
            if moved == how_many:
                break
    return moved


@lru_cache(maxsize=4096)
def _lure(ground: Ground, active: Square | None, *pawns: Square) -> dict[Square, float]:
    """Each square's steps to a pawn, the nearest first.

    Ties go to the active pawn's side, then to the north, then to the west.
    """
    to_any, squares = reach(pawns, ground.beside), sorted(ground, key=itemgetter(1, 0))
    if active and pawns[1:]:
        to_active = ground.distances(active)
        squares.sort(key=lambda square: to_active[square] > to_any[square])
    squares.sort(key=to_any.__getitem__)
    return dict(zip(squares, to_any.values(), strict=False))
