"""The drawing of a graph: lines that keep clear of other points, and a map's name plates."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from ..shapes import INK, Art, Box, Point, curve, rect, text
from .hall import Hall

MAP_GAP = 1.9  # leaves room for a name plate under each point
_LETTERS_IN_A_ROW = 11
_CLEARANCE = 0.5  # of a line from the middle of a point that it does not join
_BULGES = (0, *(bulge * side for bulge in (0.9, 1.4, 2, 3, 4.5, 8, 16) for side in (1, -1)))


def way_between(start: Point, end: Point, points: Collection[Point], box: Box) -> list[Point]:
    """Straight, or bowed within the box if it would seem to join other points."""
    ways = []
    for bulge in _BULGES:
        way = [_inside(box, point) for point in _bowed(start, end, bulge)]
        others = [point for point in _near(way, points) if point not in (start, end)]
        if not (crossed := _crossed(way, others)):
            return way
        ways.append((crossed, way))
    return min(ways, key=lambda each: each[0])[1]


def _bowed(start: Point, end: Point, bulge: float) -> list[Point]:
    if not bulge:
        return [start, end]
    one, other = complex(*start), complex(*end)
    along = other - one
    aside = along / abs(along) * (-1j if along.real >= 0 else 1j) * bulge  # up, clear of names
    inset = along * min(0.2, 1 / abs(along))
    handles = one + inset + aside, other - inset + aside
    return curve(start, *((handle.real, handle.imag) for handle in handles), end, steps=24)


def _inside(box: Box, point: Point) -> Point:
    return min(max(point[0], box[0]), box[2]), min(max(point[1], box[1]), box[3])


def _crossed(way: list[Point], points: Collection[Point]) -> int:
    touched = (p for leg in pairwise(way) for p in _near(leg, points) if _touches(p, *leg))
    return len({*touched})


def _near(way: Sequence[Point], points: Iterable[Point]) -> list[Point]:
    xs, ys = zip(*way, strict=True)
    left, right = min(xs) - _CLEARANCE, max(xs) + _CLEARANCE
    top, bottom = min(ys) - _CLEARANCE, max(ys) + _CLEARANCE
    return [(x, y) for x, y in points if left < x < right and top < y < bottom]


def _touches(point: Point, start: Point, end: Point) -> bool:
    along, offset = complex(*end) - complex(*start), complex(*point) - complex(*start)
    share = min(max((offset / along).real, 0), 1) if along else 0
    return abs(offset - along * share) < _CLEARANCE


@lru_cache(maxsize=1024)
def name_plate(name: str) -> Art:
    """It hangs under its point, where no piece covers it."""
    rows = _rows(name)
    width = min(0.3 + 0.18 * max(map(len, rows)), MAP_GAP - 0.06)
    top, height = 0.54, 0.08 + 0.29 * len(rows)
    words = (
        text(row, 0, top + 0.18 + 0.29 * number, 0.28, INK, width=width - 0.1)
        for number, row in enumerate(rows)
    )
    return Art(rect(0, top + height / 2, width, height, Hall.tiles[0], radius=0.1), *words)


def _rows(name: str) -> tuple[str, ...]:
    """A long name breaks after the space or hyphen that makes its two rows most alike."""
    breaks = re.finditer(r"\s|(?<=\w)-", name) if len(name) > _LETTERS_IN_A_ROW else ()
    splits = ((name[: at.end()].strip(), name[at.end() :].strip()) for at in breaks)
    return min(filter(all, splits), key=lambda rows: max(map(len, rows)), default=(name,))
