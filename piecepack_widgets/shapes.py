"""Artwork as data. Everything comes down to filled polygons and text, so the canvas, the still
picture and the icons in panels cannot disagree.

x runs right and y runs down. A colour is "#rrggbb" or "#rrggbbaa". Angles are degrees, clockwise.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import ClassVar, Literal, NamedTuple
from weakref import WeakValueDictionary

__all__ = ["INK", "PAPER", "SHADOW", "WHITE", "Art", "Point"]
__all__ += ["arrow", "circle", "ellipse", "line", "polygon", "rect", "text"]
__all__ += ["arc", "curve", "mirrored", "mix", "star"]

Point = tuple[float, float]
Box = tuple[float, float, float, float]  # left, top, right, bottom
Align = Literal["left", "center", "right"]

INK = "#26221e"
PAPER = "#fbf6ea"
WHITE = "#ffffff"
SHADOW = "#00000038"
_WIDEST_LETTER = 1.15  # in font sizes; text bounds must err on the large side


class Polygon(NamedTuple):
    points: tuple[Point, ...]
    colour: str


class Label(NamedTuple):
    """A line of text, centred on y. It shrinks to fit `width`, and it never turns."""

    text: str
    x: float
    y: float
    size: float
    colour: str
    bold: bool
    align: Align
    width: float | None


class Art:
    """Shapes in drawing order. Making art is slow and reusing it is fast, so cache it.

    Equal art is one object, so the board can compare hundreds of pieces at no cost.
    """

    shapes: tuple[Polygon | Label, ...]
    _made: ClassVar[WeakValueDictionary[tuple[Polygon | Label, ...], Art]] = WeakValueDictionary()

    def __new__(cls, *parts: Art | Polygon | Label) -> Art:
        shapes: list[Polygon | Label] = []
        for part in parts:
            shapes += part.shapes if isinstance(part, Art) else [part]
        art = super().__new__(cls)
        art.shapes = tuple(shapes)
        return cls._made.setdefault(art.shapes, art)

    def __reduce__(self) -> tuple[type[Art], tuple[Polygon | Label, ...]]:
        return Art, self.shapes

    def at(self, x: float = 0, y: float = 0, size: float = 1, angle: float = 0) -> Art:
        """Scaled and turned about the origin, then moved."""
        cos, sin = size * math.cos(math.radians(angle)), size * math.sin(math.radians(angle))

        def moved(px: float, py: float) -> Point:
            return x + px * cos - py * sin, y + px * sin + py * cos

        shapes: list[Polygon | Label] = []
        for shape in self.shapes:
            if isinstance(shape, Polygon):
                shapes.append(Polygon(tuple(moved(*p) for p in shape.points), shape.colour))
            else:
                left, top = moved(shape.x, shape.y)
                width = shape.width and shape.width * size
                shapes.append(shape._replace(x=left, y=top, size=shape.size * size, width=width))
        return Art(*shapes)

    @cached_property
    def box(self) -> Box:
        points: list[Point] = []
        for shape in self.shapes:
            if isinstance(shape, Polygon):
                points += shape.points
            else:
                width = min(shape.width or math.inf, len(shape.text) * shape.size * _WIDEST_LETTER)
                left = shape.x - width * {"left": 0, "center": 0.5, "right": 1}[shape.align]
                reach = shape.size * 0.7
                points += [(left, shape.y - reach), (left + width, shape.y + reach)]
        xs, ys = zip(*(points or [(0, 0)]), strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    def __repr__(self) -> str:
        return f"<Art of {len(self.shapes)} shapes>"


@lru_cache(maxsize=2048)
def rgba(colour: str) -> tuple[int, int, int, int]:
    if not re.fullmatch(r"#([0-9a-fA-F]{2}){3,4}", colour):
        raise ValueError(f'A colour is "#rrggbb" or "#rrggbbaa", not {colour!r}.')
    red, green, blue, alpha = bytes.fromhex((colour + "ff")[1:9])
    return red, green, blue, alpha


def union(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def mix(colour: str, other: str, share: float) -> str:
    """`colour` with a share of `other` stirred in."""
    pairs = zip(rgba(colour), rgba(other), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def polygon(points: Iterable[Point], fill: str = "", edge: str = "", weight: float = 0.02) -> Art:
    corners = tuple((x, y) for x, y in points)
    parts = [Polygon(corners, fill)] if fill else []
    if edge:
        left, right = _sides(corners, weight / 2, closed=True)
        parts.append(Polygon((*left, left[0], right[0], *reversed(right)), edge))
    return Art(*parts)


def line(points: Iterable[Point], colour: str, weight: float = 0.04) -> Art:
    """A stroke through the points, with round ends."""
    path = tuple(points)
    left, right = _sides(path, weight / 2, closed=False)

    def cap(end: Point, side: Point) -> list[Point]:
        start = math.degrees(math.atan2(side[1] - end[1], side[0] - end[0]))
        return arc(*end, weight / 2, start, start + 180, 4)[1:-1]

    outline = (*left, *cap(path[-1], left[-1]), *reversed(right), *cap(path[0], right[0]))
    return Art(Polygon(outline, colour))


def arc(
    x: float, y: float, radius: float, start: float, end: float, steps: int = 16
) -> list[Point]:
    """Points along a circle, for a polygon or a line. 0 degrees is east."""
    angles = (math.radians(start + (end - start) * n / steps) for n in range(steps + 1))
    return [(x + radius * math.cos(a), y + radius * math.sin(a)) for a in angles]


def curve(start: Point, *controls: Point, steps: int = 8) -> list[Point]:
    """Points along cubic Bezier curves: two handles and an end for each."""
    points = [start]
    for at in range(0, len(controls), 3):
        knots = (points[-1], *controls[at : at + 3])
        for n in range(1, steps + 1):
            t = n / steps
            shares = ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3)
            x, y = (sum(s * k[axis] for s, k in zip(shares, knots, strict=True)) for axis in (0, 1))
            points.append((x, y))
    return points


def mirrored(half: Sequence[Point]) -> list[Point]:
    """A whole outline from its right half."""
    return [*half, *((-x, y) for x, y in reversed(half) if x)]


def star(outer: float, inner: float, points: int = 5) -> list[Point]:
    """The corners of a star about the origin, with a point at the top."""
    angles = (math.pi * (n / points - 0.5) for n in range(2 * points))
    radii = [outer, inner] * points
    return [(r * math.cos(a), r * math.sin(a)) for r, a in zip(radii, angles, strict=True)]


def ellipse(
    x: float,
    y: float,
    width: float,
    height: float,
    fill: str = "",
    edge: str = "",
    weight: float = 0.02,
) -> Art:
    steps = max(12, min(48, round(48 * math.sqrt(max(width, height)))))
    ring = arc(0, 0, 0.5, 0, 360, steps)[:-1]
    return polygon(((x + px * width, y + py * height) for px, py in ring), fill, edge, weight)


def circle(
    x: float, y: float, radius: float, fill: str = "", edge: str = "", weight: float = 0.02
) -> Art:
    return ellipse(x, y, 2 * radius, 2 * radius, fill, edge, weight)


def rect(
    x: float,
    y: float,
    width: float,
    height: float,
    fill: str = "",
    edge: str = "",
    weight: float = 0.02,
    *,
    radius: float = 0,
) -> Art:
    """A rectangle centred on (x, y), with corners rounded by `radius`."""
    radius = min(radius, width / 2, height / 2)
    points: list[Point] = []
    for quarter, (across, down) in enumerate(((1, 1), (-1, 1), (-1, -1), (1, -1))):
        corner = x + across * (width / 2 - radius), y + down * (height / 2 - radius)
        points += arc(*corner, radius, quarter * 90, quarter * 90 + 90, 5) if radius else [corner]
    return polygon(points, fill, edge, weight)


def text(
    words: object,
    x: float = 0,
    y: float = 0,
    size: float = 0.3,
    colour: str = INK,
    *,
    bold: bool = False,
    align: Align = "center",
    width: float | None = None,
) -> Art:
    return Art(Label(" ".join(str(words).split()), x, y, size, colour, bold, align, width))


def arrow(points: Sequence[Point], colour: str, weight: float = 0.1, edge: str = "") -> Art:
    """A stroke through the points with a head on the last, and an outline if `edge` is given."""
    (x0, y0), (x1, y1) = points[-2:]
    length = math.hypot(x1 - x0, y1 - y0) or 1
    head = min(weight * 3, length * 0.8)
    neck = x1 - (x1 - x0) * head / length, y1 - (y1 - y0) * head / length
    shaft, tip = [*points[:-1], neck], [(0, 0), (-head, -weight * 1.7), (-head, weight * 1.7)]
    pose = (x1, y1, 1, math.degrees(math.atan2(y1 - y0, x1 - x0)))
    body = Art(line(shaft, colour, weight), polygon(tip, colour).at(*pose))
    if not edge:
        return body
    rim = polygon(tip, edge=edge, weight=weight / 2).at(*pose)
    return Art(line(shaft, edge, weight * 1.5), rim, body)


def _sides(path: Sequence[Point], reach: float, closed: bool) -> tuple[list[Point], list[Point]]:
    """The two edges of a stroke, mitred at the corners."""
    points = [p for at, p in enumerate(path) if at == 0 or math.dist(p, path[at - 1]) > 1e-9]
    if closed and len(points) > 1 and math.dist(points[0], points[-1]) <= 1e-9:
        points.pop()
    normals = []
    for (x0, y0), (x1, y1) in zip(points, [*points[1:], points[0]], strict=True):
        length = math.hypot(x1 - x0, y1 - y0) or 1
        normals.append(((y1 - y0) / length, (x0 - x1) / length))
    left, right = [], []
    for at, (x, y) in enumerate(points):
        before = normals[at - 1] if closed or at else normals[at]
        after = normals[at] if closed or at < len(points) - 1 else before
        # The floor keeps a hairpin from throwing out a long spike.
        stretch = reach / max(1 + before[0] * after[0] + before[1] * after[1], 0.3)
        dx, dy = (before[0] + after[0]) * stretch, (before[1] + after[1]) * stretch
        left.append((x + dx, y + dy))
        right.append((x - dx, y - dy))
    return left, right
