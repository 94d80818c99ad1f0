"""The printed board: floors, signs, starts, coordinates and a key."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, lru_cache

from ...engine.scene import Piece
from ...engine.shapes import PAPER, Art, Box, circle, mix, rect, text
from ...parts.floorplan import column_name
from ...parts.squares import DIRECTIONS, Square
from . import art
from .hall import CARD_TYPES, SMALL, START, Hall, area_name
from .layout import SIGN_HEIGHT, Stage, stages, strips
from .options import COLOURS

BACKGROUND = "#2b2733"
_FLOORS = ("#efe6d0", "#e6dbc1")
_GROUT = "#c4b797"
_FAINT = "#cfc8da"
_KEY_WIDTH = 16  # cells


def bounds(hall: Hall) -> Box:
    return -1.02, -1.02, hall.plan.width - 0.3, hall.plan.height + 0.32


@lru_cache(maxsize=16)
def scenery(hall: Hall, starts: tuple[int, ...]) -> tuple[Piece, ...]:
    width, height = hall.plan.width, hall.plan.height
    pieces = [Piece(_slab(width, height), (width - 1) / 2, (height - 1) / 2)]
    for cells, mark, stage in zip(hall.cells, hall.marks, stages(hall), strict=True):
        if stage.kind == SMALL:
            pieces.append(Piece(_tile(sum(cells[0]) % 2), *cells[0]))
        elif stage.kind == START:
            used = int(mark) in starts
            pieces += [Piece(_start(int(mark), used), *cell) for cell in cells]
        else:
            pieces += _area(cells, mark, stage)
    pieces += [Piece(_coordinate(column_name(x)), x, -0.79) for x in range(width)]
    pieces += [Piece(_coordinate(str(y + 1)), -0.79, y) for y in range(height)]
    size = min(width / _KEY_WIDTH, 1)
    left = (width - 1 - _KEY_WIDTH * size) / 2
    pieces += [Piece(entry, left + x * size, height - 0.04, size=size) for x, entry in _key()]
    return tuple(pieces)


def _slab(width: int, height: int) -> Art:
    return rect(0, 0, width + 0.08, height + 0.08, _GROUT, "#17141c", 0.06, radius=0.06)


@cache
def _tile(shade: int) -> Art:
    return rect(0, 0, 0.96, 0.96, _FLOORS[shade])


@cache
def _coordinate(name: str) -> Art:
    return text(name, 0, 0, 0.29, _FAINT, width=0.42)


@cache
def _start(start: int, used: bool) -> Art:
    colour = COLOURS[start] if used else "#8a8590"
    floor = mix(colour, PAPER, 0.6)
    mat = rect(0, 0, 0.92, 0.92, floor, mix(colour, "#000000", 0.15), 0.07, radius=0.05)
    if not used:
        return Art(mat, text("shut", 0, 0, 0.27, "#55505c", width=0.8))
    sign = text("EXIT", 0, 0.26, 0.26, mix(colour, "#000000", 0.55), bold=True, width=0.76)
    return Art(mat, art.emblem(start, colour).at(0, -0.13, 0.38), sign)


def _area(cells: tuple[Square, ...], letter: str, stage: Stage) -> Iterator[Piece]:
    colour, scale = art.TYPE_COLOURS[stage.kind], stage.scale
    carpet = mix(colour, "#fffaf0", 0.76)
    for x, y, width, height in strips(cells):
        yield Piece(rect(0, 0, width + 0.01, height + 0.01, carpet), x, y)
    members = set(cells)
    walls = (
        rect(x + dx * 0.48, y + dy * 0.48, 0.05 if dx else 1.01, 0.05 if dy else 1.01, colour)
        for x, y in cells
        for dx, dy in DIRECTIONS
        if (x + dx, y + dy) not in members
    )
    if len(cells) == stage.width * stage.height:
        frame = rect(0, 0, stage.width - 0.04, stage.height - 0.04, "", colour, 0.05)
        yield Piece(frame, stage.x, stage.y)
    else:
        yield Piece(Art(*walls), 0, 0)
    left = 0.23 * scale - stage.width / 2
    name, room = area_name(letter), stage.width - 0.54 * scale
    sign = Art(
        rect(0, 0, stage.width, SIGN_HEIGHT * scale, colour),
        rect(left, 0, 0.33 * scale, 0.33 * scale, PAPER, radius=0.06 * scale),
        text(letter, left, 0, 0.29 * scale, colour, bold=True),
        text(name, 0.2 * scale, 0, 0.29 * scale, art.WHITE, bold=True, width=room),
    )
    yield Piece(sign, stage.x, stage.top + SIGN_HEIGHT * scale / 2)
    yield Piece(art.type_icon(stage.kind), *stage.corner(-1), size=0.48 * scale)


@cache
def _key() -> list[tuple[float, Art]]:
    def entry(icon: Art, words: str) -> Art:
        return Art(icon, text(words, 0.34, 0, 0.28, _FAINT, align="left", width=2.5))

    plate = rect(0, 0, 0.52, 0.52, _FLOORS[0], radius=0.08)
    ring = circle(0, 0, 0.255, _FAINT)
    types = [entry(Art(ring, art.type_icon(kind).at(size=0.48)), kind) for kind in CARD_TYPES]
    return [
        *zip((0.4, 2.85, 5.6), types, strict=True),
        (9.9, entry(Art(plate, art.zombie(0, True).at(size=0.46)), "standing zombie")),
        (13.45, entry(Art(plate, art.zombie(0, False).at(size=0.46, angle=-90)), "lying zombie")),
    ]
