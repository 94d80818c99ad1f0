"""Boards of plain squares: a fixed rectangle, and one that grows."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import islice, starmap
from numbers import Integral
from typing import Any

from ..engine.options import plain
from ..engine.scene import Piece
from ..engine.wording import brief
from ..shapes import Box
from . import floors
from .areas import Area
from .board import Board
from .hall import Hall
from .routes import Reach, reach
from .squares import DIRECTIONS, LARGEST_SIDE, Square, beside, reading_order

_CORNERS = ((1, -1), (1, 1), (-1, 1), (-1, -1))
_FARTHEST = 1000
_SMALL = 100  # squares


class Grid(Hall):
    """Squares from "a1" at the top left. With `diagonals`, corners are neighbours too."""

    def __init__(self, width: int, height: int, *, diagonals: bool = False) -> None:
        for side in (width, height):
            if side not in range(1, LARGEST_SIDE + 1):
                raise ValueError(f"A grid's side is from 1 to {LARGEST_SIDE}, not {brief(side)}.")
        super().__init__("\n".join(["." * int(width)] * int(height)))
        if diagonals:
            ways = (*DIRECTIONS, *_CORNERS)
            self.beside = {
                place: tuple(filter(None, (self.square_from(place, *way) for way in ways)))
                for place in self.squares
            }

    def ray(self, square: str, dx: int, dy: int) -> list[str]:
        """The squares met in going on from one by that offset, as far as the edge."""
        if not (dx or dy):
            raise ValueError("A ray needs a direction, not (0, 0).")
        met = [square]
        while onward := self.square_from(met[-1], dx, dy):
            met.append(onward)
        return met[1:]

    def lines(self, length: int, *, diagonals: bool = True) -> list[tuple[str, ...]]:
        """Every straight run of that many squares."""
        ways = ((1, 0), (0, 1), (1, 1), (-1, 1))[: 4 if diagonals else 2]
        runs = ((s, *self.ray(s, *way)[: length - 1]) for s in self.squares for way in ways)
        return list(dict.fromkeys(run for run in runs if len(run) == length))


class Ground(frozenset[Square], Board[Square]):
    """A board that grows: a frozen set of (x, y), so a state can hold one."""

    def __init__(self, squares: Iterable[Square] = ()) -> None:
        if int in map(type, islice(self, 1)):
            raise TypeError("Ground takes a list of squares, such as [(0, 0)].")

    def grown(self, squares: Iterable[Square]) -> Ground:
        return _grown(self, frozenset(squares))

    @cached_property
    def beside(self) -> dict[Square, tuple[Square, ...]]:  # type: ignore[override]
        return _neighbours(self, self)

    def distances(self, *origins: Square) -> Reach[Square]:
        return _small_map(self, origins) if len(self) <= _SMALL else super().distances(*origins)

    def edge(self) -> list[Square]:
        """The free squares beside it, in reading order."""
        return sorted({near for s in self for near in beside(s)} - self, key=reading_order)

    @staticmethod
    def place(value: object) -> Square:
        """A square from a set-up position, where it is written [x, y]."""
        match plain(value):
            case [int(x), int(y)] if max(abs(x), abs(y)) <= _FARTHEST:
                return int(x), int(y)
        raise ValueError(f"A square is written [x, y], not {brief(value)}.")

    def _has(self, place: Any) -> bool:
        is_pair = isinstance(place, tuple) and len(place) == 2
        return is_pair and all(isinstance(number, Integral) for number in place)

    def cells(self, place: Square) -> tuple[Square, ...]:
        return (place,)

    def areas(self, place: Square) -> tuple[Area, ...]:
        return (Area(*place, 1, 1),)

    def bounds(self, least: tuple[float, float] = (4.8, 3.6)) -> Box:
        """It leaves room to grow, and is no smaller than `least`."""
        xs, ys = zip(*(self or [(0, 0)]), strict=True)
        across = max(max(xs) - min(xs) + 3.3, least[0]) / 2
        down = max(max(ys) - min(ys) + 3.3, least[1]) / 2
        x, y = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
        return x - across, y - down, x + across, y + down

    @staticmethod
    def squares_in(bounds: Box) -> Iterator[Square]:
        """Every square in view, laid or not."""
        left, top, right, bottom = map(round, bounds)
        return ((x, y) for x in range(left, right + 1) for y in range(top, bottom + 1))

    def floor(self) -> Sequence[Piece]:
        tiles = [floors.slab(0.97, 0.97, colour, 0.04) for colour in Hall.tiles]
        return [Piece(tiles[(x + y) % 2], x, y) for x, y in self._labelled()]

    def _labelled(self) -> Iterable[Square]:
        return sorted(self, key=reading_order)

    def __reduce__(self) -> tuple[Any, ...]:
        return Ground, (tuple(self),)


@lru_cache(maxsize=2048)
def _grown(ground: Ground, added: frozenset[Square]) -> Ground:
    """Only the squares next to the new ones get new neighbours."""
    if int in map(type, added):
        raise TypeError("grown takes a list of squares, such as [(1, 0)].")
    larger = Ground(ground | added)
    touched = larger & added.union(*starmap(_beside, added))
    larger.beside = ground.beside | _neighbours(touched, larger)
    return larger


@lru_cache(maxsize=4096)
def _small_map(ground: Ground, origins: tuple[Square, ...]) -> Reach[Square]:
    """The same few grounds begin game after game, so many of their maps are worth keeping."""
    ground._require(origins)
    return reach(origins, ground.beside)


def _neighbours(squares: Iterable[Square], ground: Ground) -> dict[Square, tuple[Square, ...]]:
    is_laid = ground.__contains__
    return {square: tuple(filter(is_laid, _beside(*square))) for square in squares}


@lru_cache(maxsize=4096, typed=True)  # so that one game's NumPy numbers do not reach another
def _beside(x: int, y: int) -> tuple[Square, ...]:
    return beside((x, y))
