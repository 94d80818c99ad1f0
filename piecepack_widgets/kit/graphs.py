"""A board of named points that lie anywhere: lines that cross, hexagons or a track."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from difflib import get_close_matches
from functools import cached_property
from itertools import combinations, pairwise
from statistics import median
from typing import TypeVar

from ..engine.scene import Piece, piece_box
from ..engine.wording import brief
from ..shapes import INK, Art, Box, Point, circle, line, mix, rect, text
from . import floors
from .areas import Area
from .board import Board, UnknownPlace
from .hall import Hall
from .mapping import MAP_GAP, name_plate, way_between
from .spacing import scaled, spread

_NEAR = 1.2  # of the shortest gap: it takes in rough hexagons, and leaves out a square's corners
_RIM = 0.7
_LETTERS_IN_A_POINT = 3
_MAP_SPOT = 1.24
_STAGE = 0.82  # of a point's width, so that its highlight shows round the pieces
_ROOM, _MAP_ROOM = (20, 18), (14, 9.5)  # beyond these, pieces or names get small on a laptop
_FORM = "A line holds only names of points, as in ['a', 'b', 'c'] or 'a b c'."

_Names = str | Iterable[str]
_Item = TypeVar("_Item")


class Graph(Board[str]):
    """`points` is a dict from each name to its (x, y). Each of the `lines` joins a run of them.

    `lines` may also be a dict of each point's neighbours. With none, the points that are closest
    together are neighbours. The scene's unit is the shortest gap between two points, but a map,
    which has mostly long names, is spread out.
    """

    _is_round = True

    def __init__(
        self,
        points: Mapping[str, Point],
        lines: Iterable[_Names] | Mapping[str, _Names] | None = None,
    ) -> None:
        checked = _checked(points)
        self.beside = dict.fromkeys(checked, ())
        self.lines = [] if lines is None else self._runs(lines)
        # Hexagons may be called "-1,-2", and should still lie close.
        lengths = (len(name) if self.lines else sum(map(str.isalpha, name)) for name in checked)
        self._is_map = median(lengths) > _LETTERS_IN_A_POINT
        gap, room = (MAP_GAP, _MAP_ROOM) if self._is_map else (1, _ROOM)
        given = [*checked.values()]
        placed = spread(given, gap, room) if self.lines else scaled(given, gap)
        self._points = dict(zip(checked, placed, strict=True))
        joined = [pair for run in self.lines for pair in pairwise(run)]
        if lines is None:
            pairs = combinations(self._points.items(), 2)
            joined = [(a, b) for (a, p), (b, q) in pairs if math.dist(p, q) < _NEAR * gap]
        shown = joined if self.lines or self._is_map else []
        self._legs = sorted({(min(pair), max(pair)) for pair in shown if pair[0] != pair[1]})
        for one, other in (way for a, b in joined for way in ((a, b), (b, a))):
            if other not in (one, *self.beside[one]):
                self.beside[one] += (other,)

    def _runs(self, lines: Iterable[_Names] | Mapping[str, _Names]) -> list[tuple[str, ...]]:
        given: Iterable[_Names] = lines.splitlines() if isinstance(lines, str) else lines
        if isinstance(lines, Mapping):
            given = [(one, other) for one, near in lines.items() for other in self._named(near)]
        runs = []
        for run in _listed(given):
            names = self._named(run)
            if len(names) == 1 or (isinstance(run, Set) and len(names) > 2):
                raise ValueError(
                    "Each line lists two or more points in order, as in [['a', 'b', 'c']], "
                    f"not {brief(run)}."
                )
            runs += [names] if names else []
        return runs

    def _named(self, run: _Names) -> tuple[str, ...]:
        names = ([run] if run in self.beside else run.split()) if isinstance(run, str) else run
        listed = _listed(names)
        if len({isinstance(name, str) for name in listed}) > 1:  # such as a line with its length
            raise ValueError(f"In the lines, {brief(run)} cannot be read. {_FORM}")
        try:
            return tuple(map(self.place, listed))
        except UnknownPlace as error:
            is_split = isinstance(run, str) and any(" " in place for place in self.beside)
            form = "Where names have spaces, give each line as a list." if is_split else _FORM
            raise UnknownPlace(
                f"In the lines, {brief(run)} cannot be read. {error} {form}"
            ) from None

    def place(self, name: object) -> str:
        """The point that a person means by its name in any case."""
        meant = str(name)
        if meant not in self.beside:
            meant = next((p for p in self.beside if p.casefold() == meant.casefold()), meant)
        self._require([meant])
        return meant

    def _no_such(self, place: object) -> ValueError:
        by_spelling = {name.casefold(): name for name in self.beside}
        for near in get_close_matches(str(place)[:60].casefold(), by_spelling, 1):
            return UnknownPlace(
                f"The board has no place {brief(place)}. Did you mean {by_spelling[near]!r}?"
            )
        return super()._no_such(place)

    def cells(self, place: str) -> tuple[Point, ...]:  # type: ignore[override]
        self._require([place])
        return (self._points[place],)

    def areas(self, place: str) -> tuple[Area, ...]:
        side = _MAP_SPOT if self._is_map else 1
        return (Area(*self.cells(place)[0], side, side),)

    def _stage(self, place: str) -> Area:
        x, y, side, _ = self.areas(place)[0]
        return Area(x, y, side * _STAGE, side * _STAGE)

    def _caption(self, place: str) -> Box | None:
        return piece_box(Piece(name_plate(place), *self.centre(place))) if self._is_map else None

    def bounds(self) -> Box:
        xs, ys = zip(*self._points.values(), strict=True)
        margin = _RIM + 0.2
        beside, below = (margin + 0.4, margin + 0.68) if self._is_map else (margin, margin)
        return min(xs) - beside, min(ys) - margin, max(xs) + beside, max(ys) + below

    def floor(self) -> Sequence[Piece]:
        return self._floor

    @cached_property
    def _floor(self) -> tuple[Piece, ...]:
        left, top, right, bottom = self.bounds()
        wood, middle = Hall.tiles[1], ((left + right) / 2, (top + bottom) / 2)
        width, height = right - left - 0.4, bottom - top - 0.4
        pieces = [
            Piece(floors.slab(width + 0.14, height + 0.14, Hall.frame, 0.32), *middle),
            Piece(floors.slab(width, height, mix(wood, Hall.frame, 0.22), 0.25), *middle),
        ]
        pieces += self._drawn_lines()
        for place, (x, y) in self._points.items():
            name = name_plate(place) if self._is_map else text(place, 0, 0.21, 0.28, INK, width=0.5)
            pieces += [Piece(self._disc, x, y), Piece(name, x, y)]
        return tuple(pieces)

    @cached_property
    def _disc(self) -> Art:
        radius = 0.4 if self.lines and not self._is_map else 0.44
        return circle(0, 0, radius, Hall.tiles[0], Hall.frame, 0.03)

    def _marking(self, place: str, art: Art) -> Art:
        """The point's name makes way, and moves to a tab on its rim."""
        if self._is_map or type(self).floor is not Graph.floor:
            return art
        width = min(0.14 + 0.14 * len(place), 0.62)
        tab = rect(0, 0.39, width, 0.24, Hall.tiles[0], Hall.frame, 0.015, radius=0.08)
        return Art(self._disc, art, tab, text(place, 0, 0.39, 0.21, INK, width=width - 0.08))

    def _drawn_lines(self) -> Iterator[Piece]:
        left, top, right, bottom = self.bounds()
        box, points = (left + 0.32, top + 0.32, right - 0.32, bottom - 0.32), self._points
        for one, other in self._legs:
            way = way_between(points[one], points[other], points.values(), box)
            yield Piece(line(way, Hall.frame, 0.07), 0, 0)


def _listed(items: Iterable[_Item]) -> list[_Item]:
    if not isinstance(items, Iterable):
        raise TypeError(f"Lines are lists of names, as in [['a', 'b', 'c']], not {brief(items)}.")
    # A set's order changes with each run of Python, and a seeded game must not.
    return sorted(items, key=_spelling) if isinstance(items, Set) else [*items]


def _spelling(item: object) -> str:
    return str(_listed(item) if isinstance(item, Set) else item)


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
