"""A floor plan as it is drawn while it is painted, when the game may not be able to draw it."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from ..engine.scene import Piece, Scene
from ..kit import floors
from ..kit.areas import covering
from ..kit.hall import Palette
from ..kit.squares import Square
from ..render.marks import ALARM
from ..shapes import INK, WHITE, Art, Point, circle, line, mix, rect, rgba, text
from .painting import cells_of, size_of

_CLOTH, _JOINT = "#2a3340", "#b9b09a"
_CROSS = Art(
    rect(0, 0, 0.95, 0.95, ALARM + "48"),
    *(
        line([(-0.14, -0.14 * slope), (0.14, 0.14 * slope)], colour, weight).at(0.2, 0.2)
        for colour, weight in ((WHITE, 0.15), (ALARM, 0.08))
        for slope in (1, -1)
    ),
)


@lru_cache(maxsize=4)
def sketch(plan: str, palette: Palette) -> Scene:
    (width, height), blocks = size_of(plan), defaultdict[str, list[Square]](list)
    for cell, mark in cells_of(plan).items():
        blocks[mark].append(cell)
    colours = {mark: brush.colour for brush in palette.brushes for mark in brush.marks}
    tiles, rooms = list[Piece](), list[Piece]()
    for mark, cells in blocks.items():
        colour = colours.get(mark, WHITE)
        if mark in palette.rooms:
            rooms += [
                *floors.room(cells, colour, mix(colour, INK, 0.7)),
                _letter(mark, cells, colour),
            ]
        else:
            tiles += (Piece(floors.slab(0.95, 0.95, colour), *cell) for cell in cells)
    base = Piece(floors.slab(width + 0.1, height + 0.1, _JOINT), (width - 1) / 2, (height - 1) / 2)
    tiles = floors.packed(tiles) if len(tiles) > floors.MOST_UNPACKED else tiles
    pieces = [base, *tiles, *rooms, *floors.coordinates(width, height)]
    return Scene(pieces, bounds=floors.bounds(width, height), background=_CLOTH)


def _letter(mark: str, cells: list[Square], colour: str) -> Piece:
    """In a corner, as the heat is drawn in the middle."""
    x, y, width, height = covering(cells)[0]
    ink = INK if sum(rgba(colour)[:3]) > 380 else WHITE
    return Piece(text(mark, 0, 0, 0.5, ink, bold=True), x - width / 2 + 0.4, y - height / 2 + 0.42)


def crosses(cells: Iterable[Square]) -> list[Piece]:
    return [Piece(_CROSS, *cell) for cell in cells]


def heat(footprints: Mapping[Point, int]) -> Iterator[Piece]:
    """A disc's area follows the share of moves made from there, so it reads without colour."""
    most = max(footprints.values(), default=1)
    for (x, y), moves in footprints.items():
        yield Piece(_disc(round(10 * math.sqrt(moves / most))), x, y)


@lru_cache(maxsize=16)
def _disc(tenths: int) -> Art:
    colour = mix("#f59a23", "#b3130f", tenths / 10)
    return circle(0, 0, 0.06 + 0.044 * tenths, colour[:7] + "dd")
