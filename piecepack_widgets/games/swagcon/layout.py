"""Where things are drawn in the hall, and the scenery. A cell (x, y) is centred on (x, y)."""

from __future__ import annotations

import math
from functools import cache, lru_cache
from typing import NamedTuple

from ...engine.scene import Piece
from ...engine.shapes import INK, SHADOW, Art, Box, Point, arrow, circle, line, mix, rect, text
from ...parts.floorplan import column_name
from . import art
from .emblems import WHITE
from .hall import TITLE, Hall, Lie
from .swag import Swag

BACKGROUND = "#232a3b"
_WALL, _CARPETS, _STALL, _STAGE = "#323b52", ("#d5dce2", "#cbd3db"), "#fdfcf9", "#39476b"
_BARE, _FADED, _GOLD, _PATH = "#7c7a76", "#6f695e", "#f4c032", "#1c2a4ad0"
_SIGN = 0.5  # the height of a booth's sign, in a booth of the usual size
_THRONG = 5  # so many visitors take up the whole booth, and its sign shows the count


class Area(NamedTuple):
    """A rectangle by its centre and size."""

    x: float
    y: float
    width: float
    height: float

    @property
    def scale(self) -> float:
        """Its size against the usual booth's."""
        return min(self.width, self.height, 3) / 2


@lru_cache(maxsize=2**14)
def areas(hall: Hall, place: str) -> tuple[Area, ...]:
    """Rectangles that cover a place, the roomiest first."""
    left, found = set(hall.cells(place)), []
    for x, y in hall.cells(place):
        if (x, y) in left:
            width = height = 1
            while (x + width, y) in left:
                width += 1
            while all((x + n, y + height) in left for n in range(width)):
                height += 1
            left -= {(x + dx, y + dy) for dx in range(width) for dy in range(height)}
            found.append(Area(x + (width - 1) / 2, y + (height - 1) / 2, width, height))
    return tuple(sorted(found, key=lambda area: (-area.scale, -area.width * area.height)))


def bounds(hall: Hall) -> Box:
    return -1.1, -1.1, hall.plan.width - 0.3, hall.plan.height - 0.3


def doorway(hall: Hall, place: str, other: str) -> Point:
    """The cell of a place that is nearest to another place."""
    x, y = areas(hall, other)[0][:2]
    return min(hall.cells(place), key=lambda cell: math.dist(cell, (x, y)))


# Scenery.


@cache
def _slab(width: float, height: float, colour: str, radius: float = 0) -> Art:
    return rect(0, 0, width, height, colour, radius=radius)


@lru_cache(maxsize=8)
def floor(hall: Hall) -> tuple[Piece, ...]:
    width, height = hall.plan.width, hall.plan.height
    walls = _slab(width + 0.16, height + 0.16, _WALL, 0.2)
    pieces = [Piece(walls, (width - 1) / 2, (height - 1) / 2)]
    pieces += [Piece(_slab(1, 1, _CARPETS[(x + y) % 2]), x, y) for x, y in hall.squares.values()]
    for room in hall.rooms:
        pieces += _room(hall, room)
    pieces += [Piece(_coordinate(column_name(x)), x, -0.84) for x in range(width)]
    pieces += [Piece(_coordinate(str(y + 1)), -0.84, y) for y in range(height)]
    return *pieces, _logo(areas(hall, TITLE)[0])


def _coordinate(words: str) -> Art:
    return text(words, 0, 0, 0.32, "#b9c2d8")


def _room(hall: Hall, room: str) -> list[Piece]:
    colour, parts = _STAGE if room == TITLE else _STALL, areas(hall, room)
    pieces = [Piece(_slab(a.width, a.height, BACKGROUND), a.x, a.y) for a in parts]
    pieces += [Piece(_slab(a.width - 0.09, a.height - 0.09, colour, 0.06), a.x, a.y) for a in parts]
    if len(parts) > 1:  # close the seams between the rectangles
        cells = set(hall.cells(room))
        for x, y in hall.cells(room):
            pieces += [
                Piece(_slab(0.91, 0.91, colour), x + dx / 2, y + dy / 2)
                for dx, dy in ((1, 0), (0, 1))
                if (x + dx, y + dy) in cells
            ]
    return pieces


def _logo(area: Area) -> Piece:
    """It has an id so that highlights go under it, and under the signs and wares that follow."""
    words = Art(
        text("SWAG", 0, 0.3, 0.52, _GOLD, bold=True, width=1.7),
        text("CON", 0, 0.76, 0.52, WHITE, bold=True),
    )
    return Piece(words, area.x, area.y - area.height / 2 + 0.08, "logo", _logo_scale(area))


def _logo_scale(area: Area) -> float:
    return min(area.width / 2, area.height / 4, 1.5)


@lru_cache(maxsize=512)
def _awning(words: str, colour: str) -> Art:
    """The top of a booth two units wide, from y = 0 down."""
    scallops = (
        circle(-0.836 + 0.239 * n, _SIGN - 0.02, 0.118, mix(colour, WHITE, 0.55 * (n % 2)))
        for n in range(8)
    )
    return Art(
        *scallops,
        rect(0, _SIGN / 2 + 0.022, 1.91, _SIGN - 0.045, colour, radius=0.04),
        text(words, 0, 0.27, 0.34, WHITE, bold=True, width=1.8),
    )


class Booth(NamedTuple):
    sign: Piece
    wares: Piece


def _booth(
    hall: Hall, booth: str, name: str, colour: str, chits: int, wares: Art, visitors: int
) -> Booth:
    if visitors >= _THRONG:
        name, wares = f"{name} ({chits})" if chits else name, Art()
    else:
        wares = Art(wares, text(booth, -0.75, 0.86, 0.33, _FADED, bold=True))
    x, y, _, height = area = areas(hall, booth)[0]
    sign = _awning(name, colour if chits else _BARE)
    return Booth(*(Piece(part, x, y - height / 2, size=area.scale) for part in (sign, wares)))


@lru_cache(maxsize=1024)
def swag_booth(hall: Hall, booth: str, kind: Swag, chits: int, visitors: int) -> Booth:
    """The wares shrink to leave room for visitors."""
    wares = Art() if visitors else text("sold out", 0, 1.4, 0.33, _FADED)
    if chits:
        size, x, y = (0.66, -0.08, 0.93) if visitors else (1.06, 0.05, 1.3)
        shadow = rect(0.03, 0.04, 1, 1, SHADOW, radius=0.5 if kind.reusable else 0.16)
        tag = Art(circle(0, 0, 0.25, INK, _STALL, 0.04), text(chits, 0, 0, 0.36, WHITE, bold=True))
        wares = Art(
            Art(shadow, art.chit(kind)).at(x, y, size), tag.at(0.64, 0.93 if visitors else 1.64)
        )
    return _booth(hall, booth, kind.name, art.tint(kind), chits, wares, visitors)


@lru_cache(maxsize=1024)
def crowd_booth(hall: Hall, booth: str, seats: tuple[int, ...], visitors: int) -> Booth:
    if visitors:
        size = min(0.48, 1.45 / max(len(seats), 1))
        places = [(-0.55 + size * (n + 0.5), 0.92) for n in range(len(seats))]
    else:
        size = 0.52
        places = [(-0.27 + 0.46 * (n % 3), 0.98 + 0.56 * (n // 3)) for n in range(len(seats))]
    wares = Art(*(art.crowd_chit(s).at(*at, size) for s, at in zip(seats, places, strict=True)))
    return _booth(hall, booth, "Crowds", art.CROWD_BOOTH, len(seats), wares, visitors)


@lru_cache(maxsize=256)
def vacant_booth(hall: Hall, booth: str, visitors: int) -> Booth:
    return _booth(hall, booth, "Vacant", _BARE, 0, Art(), visitors)


# Pieces.


@lru_cache(maxsize=1024)
def standing_room(hall: Hall, room: str, visitors: int) -> tuple[tuple[float, float, float], ...]:
    """An x, a y and a size for each visitor to a room."""
    x, y, width, height = area = areas(hall, room)[0]
    if room == TITLE:
        reserved = 1.1 * _logo_scale(area)
    else:
        reserved = (1.2 if visitors < _THRONG else _SIGN + 0.08) * area.scale
    top, width, height = y - height / 2 + reserved, width - 0.1, height - reserved - 0.05

    def size_with(columns: int) -> float:
        return min(width / columns, height / math.ceil(visitors / columns), 0.92)

    columns = max(range(1, visitors + 1), key=size_with)
    size, rows = size_with(columns), math.ceil(visitors / columns)
    slots = []
    for row, column in (divmod(n, columns) for n in range(visitors)):
        abreast = min(columns, visitors - row * columns)
        across, down = column - (abreast - 1) / 2, row - (rows - 1) / 2
        slots.append((x + across * size, top + height / 2 + down * size, size))
    return tuple(slots)


@lru_cache(maxsize=2**13)
def crowd_piece(hall: Hall, seat: int, lie: Lie, ghost: bool = False) -> Piece:
    """A crowd where it lies. One with a half in a room leans through the door."""
    one, other = lie
    name, opacity = (None, 0.75) if ghost else (("crowd", seat), 1)
    if one == other:
        x, y, size = standing_room(hall, one, 1)[0]
        return Piece(art.huddle(seat), x, y, name, size, seat=seat, opacity=opacity)
    (x, y), (x2, y2) = doorway(hall, one, other), hall.squares[other]
    short, upright = one in hall.rooms, x == x2
    reach = (art.SHORT_CROWD_LENGTH - 0.88) / 2 if short else 0.5
    x, y = x2 + (x - x2) * reach, y2 + (y - y2) * reach
    return Piece(art.crowd(seat, upright, short), x, y, name, 1, 90 * upright, seat, opacity)


@lru_cache(maxsize=2**12)
def ghost_pawn(hall: Hall, seat: int, place: str) -> Piece:
    if place in hall.squares:
        return Piece(art.pawn(seat), *hall.squares[place], opacity=0.7)
    x, y, size = standing_room(hall, place, 1)[0]
    return Piece(art.pawn(seat), x, y, size=size, opacity=0.7)


@lru_cache(maxsize=256)
def _stroke(dx: float, dy: float, head: bool) -> Art:
    points = [(0.0, 0.0), (dx, dy)]
    return arrow(points, _PATH, 0.13) if head else line(points, _PATH, 0.13)


@lru_cache(maxsize=2**13)
def leg(hall: Hall, before: str, here: str, there: str, last: bool) -> tuple[Piece, ...]:
    """One step of a route's arrow. A route through a room also crosses it from door to door."""
    (x, y), (x2, y2) = doorway(hall, here, there), doorway(hall, there, here)
    step = Piece(_stroke(x2 - x, y2 - y, last), x, y)
    if not before or (came_in := doorway(hall, here, before)) == (x, y):
        return (step,)
    return Piece(_stroke(x - came_in[0], y - came_in[1], False), *came_in), step
