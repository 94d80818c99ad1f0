"""How a board is drawn: its tiles, rooms and coordinates, and arrows across them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from ..engine.scene import Piece
from ..render.marks import GOLD, OUTLINE
from ..shapes import Art, Box, Point, arrow, line, rect, text
from .areas import covering
from .squares import Square, column_name

MOST_UNPACKED = 600  # cells: a larger floor is drawn `packed`
_BLOCK = 8  # the side, in cells, of what `packed` joins into one piece


@lru_cache(maxsize=512)
def slab(width: float, height: float, colour: str, radius: float = 0) -> Art:
    return rect(0, 0, width, height, colour, radius=radius)


def room(cells: Sequence[Square], fill: str, wall: str) -> list[Piece]:
    parts, members = covering(cells), set(cells)
    pieces = [Piece(slab(a.width, a.height, wall), a.x, a.y) for a in parts]
    pieces += [Piece(slab(a.width - 0.09, a.height - 0.09, fill, 0.06), a.x, a.y) for a in parts]
    if len(parts) > 1:  # close the seams between the rectangles
        pieces += [
            Piece(slab(0.91, 0.91, fill), x + dx / 2, y + dy / 2)
            for x, y in cells
            for dx, dy in ((1, 0), (0, 1))
            if (x + dx, y + dy) in members
        ]
    return pieces


def coordinates(width: int, height: int) -> Iterator[Piece]:
    """They are about the same size on the screen, however few squares there are."""
    size = min(max(width, height) / 26 + 0.03, 0.32)
    off = -0.58 - size * 0.8
    for x in range(width):
        yield Piece(text(column_name(x), 0, 0, size, "#cdd2de", width=0.9), x, off)
    for y in range(height):
        yield Piece(text(y + 1, 0, 0, size, "#cdd2de", width=0.45), off, y)


def bounds(width: int, height: int) -> Box:
    """Of a floor with its coordinates."""
    margin = min(max(width, height) / 12, 0.6)
    return -0.6 - margin, -0.6 - margin, width - 0.3, height - 0.3


def packed(pieces: Iterable[Piece]) -> list[Piece]:
    """The same picture in far fewer pieces: one for each block of cells."""
    blocks: dict[Square, list[Piece]] = defaultdict(list)
    for piece in pieces:
        x, y = round(piece.x) // _BLOCK * _BLOCK, round(piece.y) // _BLOCK * _BLOCK
        moved = Piece(piece.art, round(piece.x - x, 4), round(piece.y - y, 4), None, *piece[4:6])
        blocks[x, y].append(moved)
    return [Piece(_joined(tuple(block)), *corner) for corner, block in blocks.items()]


@lru_cache(maxsize=64)
def _joined(pieces: tuple[Piece, ...]) -> Art:
    return Art(*(piece.art.at(piece.x, piece.y, piece.size, piece.angle) for piece in pieces))


def trail(points: Sequence[Point]) -> list[Piece]:
    """An arrow made of a piece for each leg, as a scene may have hundreds that share their legs."""
    legs = [_leg(a, b, b is points[-1]) for a, b in pairwise(points) if a != b]
    return [leg[layer] for layer in (0, 1) for leg in legs]


@lru_cache(maxsize=2**13)
def _leg(start: Point, end: Point, is_last: bool) -> tuple[Piece, Piece]:
    outline, stroke = _strokes(end[0] - start[0], end[1] - start[1], is_last)
    return Piece(outline, *start), Piece(stroke, *start)


@lru_cache(maxsize=512)
def _strokes(dx: float, dy: float, has_head: bool) -> tuple[Art, Art]:
    points = [(0.0, 0.0), (dx, dy)]
    if has_head:
        return arrow(points, GOLD, 0.1, OUTLINE), arrow(points, GOLD, 0.1)
    return line(points, OUTLINE, 0.15), line(points, GOLD, 0.1)
