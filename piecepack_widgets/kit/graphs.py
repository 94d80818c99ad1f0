"""A board of named points that lie anywhere: lines that cross, hexagons or a track."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import combinations, pairwise

from ..engine.scene import Piece
from ..engine.wording import brief
from ..shapes import INK, Box, Point, circle, line, mix, text
from . import floors
from .areas import Area
from .board import Board
from .hall import Hall

_NEAR = 1.2  # of the shortest gap: it takes in rough hexagons, and leaves out a square's corners
_RIM = 0.7


class Graph(Board[str]):
    """`points` is a dict from each name to its (x, y). Each of the `lines` joins a run of them.

    With no lines, the points that are closest together are neighbours. The scene's unit is the
    shortest gap between two points.
    """

    _is_round = True

    def __init__(
        self, points: Mapping[str, Point], lines: Iterable[str | Sequence[str]] | None = None
    ) -> None:
        self._points = _a_unit_apart(_checked(points))
        self.beside = dict.fromkeys(self._points, ())
        runs = [lines] if isinstance(lines, str) else () if lines is None else lines
        self.lines = [tuple(run.split() if isinstance(run, str) else run) for run in runs]
        self._require(place for run in self.lines for place in run)
        joined = [pair for run in self.lines for pair in pairwise(run)]
        if lines is None:
            pairs = combinations(self._points.items(), 2)
            joined = [(a, b) for (a, here), (b, there) in pairs if math.dist(here, there) < _NEAR]
        for one, other in (way for a, b in joined for way in ((a, b), (b, a))):
            if other not in (one, *self.beside[one]):
                self.beside[one] += (other,)

    def place(self, name: object) -> str:
        """The point that a person means by its name in any case."""
        meant = str(name)
        if meant not in self._points:
            meant = next((p for p in self._points if p.casefold() == meant.casefold()), meant)
        self._require([meant])
        return meant

    def cells(self, place: str) -> tuple[Point, ...]:  # type: ignore[override]
        self._require([place])
        return (self._points[place],)

    def areas(self, place: str) -> tuple[Area, ...]:
        return (Area(*self.cells(place)[0], 1, 1),)

    def bounds(self) -> Box:
        xs, ys = zip(*self._points.values(), strict=True)
        margin = _RIM + 0.2
        return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin

    def floor(self) -> Sequence[Piece]:
        return self._floor

    @cached_property
    def _floor(self) -> tuple[Piece, ...]:
        left, top, right, bottom = self.bounds()
        (light, wood), middle = Hall.tiles, ((left + right) / 2, (top + bottom) / 2)
        width, height = right - left - 0.4, bottom - top - 0.4
        pieces = [
            Piece(floors.slab(width + 0.14, height + 0.14, Hall.frame, 0.32), *middle),
            Piece(floors.slab(width, height, mix(wood, Hall.frame, 0.22), 0.25), *middle),
        ]
        for one, other in (pair for run in self.lines for pair in pairwise(run)):
            pieces.append(Piece(line(map(self.centre, (one, other)), Hall.frame, 0.07), 0, 0))
        disc = circle(0, 0, 0.38 if self.lines else 0.44, light, Hall.frame, 0.03)
        for place, (x, y) in self._points.items():
            name = text(place, 0, 0.23, 0.23, INK, width=0.54)
            pieces += [Piece(disc, x, y), Piece(name, x, y)]
        return tuple(pieces)


def _checked(points: Mapping[str, Point]) -> dict[str, Point]:
    if not (isinstance(points, Mapping) and points):
        raise ValueError(f"A Graph takes a dict from each name to its (x, y), not {brief(points)}.")
    found: dict[Point, str] = {}
    for name, point in points.items():
        if not (isinstance(name, str) and name):
            raise TypeError(f"A point's name is text, such as 'a1' or '12', not {brief(name)}.")
        try:
            x, y = (round(float(number), 9) for number in point)
        except (TypeError, ValueError):
            x = y = math.nan
        if not math.isfinite(x + y):
            raise ValueError(f"The point {name} must be at an (x, y), not {brief(point)}.")
        if found.setdefault((x, y), str(name)) != name:
            raise ValueError(f"The points {found[x, y]} and {name} are in the same place.")
    return {name: point for point, name in found.items()}


def _a_unit_apart(points: dict[str, Point]) -> dict[str, Point]:
    gap = min((math.dist(*pair) for pair in combinations(points.values(), 2)), default=1)
    return {name: (round(x / gap, 4), round(y / gap, 4)) for name, (x, y) in points.items()}
