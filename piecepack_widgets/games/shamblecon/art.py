"""Shamble-Con's pieces and its printed board. `start` is the number of a seat's start."""

from functools import cache, lru_cache

from piecepack_widgets import Die, Piece
from piecepack_widgets.kit import Area
from piecepack_widgets.shapes import (
    INK,
    PAPER,
    SHADOW,
    WHITE,
    Art,
    Point,
    arc,
    circle,
    ellipse,
    line,
    mix,
    polygon,
    rect,
    star,
    text,
)

from .board import CARD_TYPES, COLOURS, START, Venue, area_name
from .state import FACES

BACKGROUND, GOLD, _FAINT = "#2b2733", "#ffd75e", "#cfc8da"
TYPE_COLOURS = {
    "company": "#3f4f86",
    "concession": "#a8501c",
    "game room": "#73397c",
    "lounge": "#55605c",
}
SHIRTS = ("#5d5670", "#6b5a48", "#48616b")
_SKIN = "#8db356"
_OUTLINE = "#263018"
_EMBLEMS: dict[int, list[Point]] = {
    1: arc(0, 0, 0.5, 0, 360, 20)[:-1],
    2: [(-0.45, -0.45), (0.45, -0.45), (0.45, 0.45), (-0.45, 0.45)],
    3: [(0, -0.72), (0.62, 0.46), (-0.62, 0.46)],
    4: [(0, -0.6), (0.6, 0), (0, 0.6), (-0.6, 0)],
}
SHAPE_NAMES = {1: "circle", 2: "square", 3: "triangle", 4: "diamond"}
HALO = ellipse(0, 0.02, 0.92, 1.2, WHITE, INK, 0.07)
BURST = polygon(star(0.55, 0.29, 8), GOLD + "b0", INK, 0.03)  # on the zombie that would be hit
STEP_MARK = Art(circle(0, 0, 0.17, WHITE + "c0"), circle(0, 0, 0.115, "#ffc933", INK, 0.03))
_KEY_WIDTH = 16  # cells


@cache
def die(name: str, start: int) -> Die:
    return Die(FACES, name, colour=COLOURS[start])


def ink_on(start: int) -> str:
    return INK if start == 4 else WHITE


def emblem(start: int, fill: str, edge: str = "", weight: float = 0.1) -> Art:
    """A circle, square, triangle or diamond, which tells seats apart without colour."""
    return polygon(_EMBLEMS[start], fill, edge, weight)


@cache
def zombie(shirt: int, standing: bool) -> Art:
    """Upright, with its arms out. A lying one is this turned on its side, and faded."""

    def shade(colour: str) -> str:
        return colour if standing else mix(colour, "#b9ad98", 0.38)

    legs = [(-0.17, 0.12), (0.13, 0.12), (0.17, 0.43), (0.25, 0.5), (0.05, 0.5), (-0.01, 0.27)]
    legs += [(-0.1, 0.44), (-0.06, 0.5), (-0.25, 0.5)]
    torso = [(-0.13, -0.17), (0.13, -0.15), (0.16, 0.2), (0.06, 0.15), (-0.03, 0.24)]
    torso += [(-0.1, 0.16), (-0.2, 0.22)]
    arm = [(0, -0.11), (0.36, -0.12), (0.39, 0.04), (0.32, 0.04), (0.3, -0.01), (0, 0.01)]
    head = arc(0.03, -0.3, 0.2, 0, 360, 10)[:-1]
    eyes = (rect(x, -0.32, 0.07, 0.09 if standing else 0.03, _OUTLINE) for x in (0, 0.13))
    return Art(
        polygon(legs, shade("#37343c")),
        polygon(torso, shade(SHIRTS[shirt])),
        polygon(arm, shade(mix(_SKIN, _OUTLINE, 0.18))),
        polygon(head, shade(_SKIN), shade(_OUTLINE), 0.035),
        *eyes,
    ).at(-0.05, 0)


@cache
def pawn(start: int, number: int = 0, standing: bool = True) -> Art:
    """A gamer whose body is the seat's emblem. 0 leaves the number off."""
    colour = COLOURS[start] if standing else mix(COLOURS[start], "#555555", 0.3)
    return Art(
        ellipse(0.02, 0.44, 0.66, 0.14, SHADOW) if standing else Art(),
        circle(0, -0.3, 0.21, WHITE),
        emblem(start, WHITE, WHITE, 0.24).at(0, 0.15, 0.56),
        emblem(start, colour, INK, 0.05).at(0, 0.15, 0.56),
        circle(0, -0.3, 0.155, colour, INK, 0.03),
        text(number, 0, 0.17, 0.45, ink_on(start), bold=True) if number else Art(),
    )


@cache
def pips(left: int, most: int) -> Art:
    """A pawn's actions: bright while they last. Gold dots would look like places to go."""
    gap = min(0.25, 0.8 / most)
    dots = (
        circle((at - (most - 1) / 2) * gap, 0, gap * 0.36, WHITE if at < left else "#6a655e")
        for at in range(most)
    )
    return Art(rect(0, 0, most * gap + 0.06, 0.27, INK, radius=0.13), *dots)


@cache
def disc(start: int) -> Art:
    colour = COLOURS[start]
    return Art(
        circle(0, 0, 0.43, mix(colour, WHITE, 0.55), colour, 0.07),
        emblem(start, colour, WHITE, 0.14).at(0, 0.31, 0.24),
    )


def paper_disc(start: int) -> Art:
    """No figure is drawn over it, so its emblem can be large."""
    ring = circle(0, 0, 0.43, WHITE, COLOURS[start], 0.07)
    return Art(ring, emblem(start, COLOURS[start], INK, 0.05).at(0, 0.02, 0.46))


@cache
def disc_mark(start: int) -> Art:
    """Where a click lays a disc."""
    plus = (rect(0, 0, *size, ink_on(start)) for size in ((0.24, 0.07), (0.07, 0.24)))
    return Art(circle(0, 0, 0.2, COLOURS[start], WHITE, 0.045), *plus)


@cache
def link(start: int, across: bool) -> Art:
    """What joins two discs of a line."""
    return rect(0, 0, *((0.3, 0.34) if across else (0.34, 0.3)), COLOURS[start])


@cache
def card(start: int) -> Art:
    """The mark on an objective that is still to do."""
    return Art(
        rect(0.03, 0.04, 0.8, 0.98, SHADOW, radius=0.12),
        rect(0, 0, 0.78, 0.96, WHITE, COLOURS[start], 0.09, radius=0.12),
        emblem(start, COLOURS[start], INK, 0.05).at(0, 0.02, 0.44),
    )


@cache
def large_disc(start: int, number: int) -> Art:
    colour = COLOURS[start]
    return Art(
        circle(0, 0, 0.49, mix(colour, INK, 0.45), WHITE, 0.05),
        emblem(start, colour, WHITE, 0.06).at(size=0.7),
        text(number, 0, 0.02, 0.54, ink_on(start), bold=True),
    )


@cache
def type_icon(kind: str) -> Art:
    """A boxed game, a drink, a die or a sofa."""
    colour = TYPE_COLOURS[kind]
    if kind == "company":
        picture = Art(
            rect(0, 0.1, 0.52, 0.34, WHITE),
            rect(0, -0.19, 0.62, 0.16, WHITE),
            rect(0, 0.04, 0.22, 0.07, colour),
        )
    elif kind == "concession":
        picture = Art(
            polygon([(-0.21, -0.12), (0.21, -0.12), (0.14, 0.35), (-0.14, 0.35)], WHITE),
            line([(0, -0.1), (0.05, -0.32), (0.2, -0.36)], WHITE, 0.07),
        )
    elif kind == "game room":
        dots = (circle(at, -at, 0.06, colour) for at in (-0.15, 0, 0.15))
        picture = Art(rect(0, 0, 0.58, 0.58, WHITE, radius=0.1), *dots)
    else:
        picture = Art(rect(0, -0.08, 0.48, 0.26, WHITE), rect(0, 0.13, 0.68, 0.2, WHITE))
    return Art(circle(0, 0, 0.48, colour), picture)


# The hall.


def scale(area: Area) -> float:
    """A large area needs two cells each way for everything at full size."""
    return min(area.width, area.height, 2) / 2


def corner(area: Area, side: int) -> Point:
    """Bottom left (-1), for an area's type, or bottom right (1), for its card."""
    inset = 0.35 * scale(area)
    return area.x + side * (area.width / 2 - inset), area.y + area.height / 2 - inset


def zombie_slot(
    hall: Venue, space: str, number: int, standing: bool, with_pawns: bool
) -> tuple[float, float, float]:
    """A zombie's place and size. In a small square they draw back to stay in view."""
    area, size = hall.areas(space)[0], 0.64 if standing else 0.47
    if space in hall.squares:
        x, down = area.x + (number - 0.5) * 0.47, -0.07 if standing else 0.08
        return (x, area.y - 0.26, 0.45) if with_pawns else (x, area.y + down, size)
    down = (0.83 if standing else 0.95) + 0.32 * (number % 2) * (area.height > 2)
    unit = scale(area)
    return area.x + (number - 1.5) * 0.45 * unit, area.top + down * unit, size * unit


@lru_cache(maxsize=2**12)
def halves(hall: Venue, space: str, standing: int, with_pawns: bool) -> tuple[Area, Point]:
    """The part of a space that has its standing zombies or a disc's mark, and a point off it."""
    x, y, _, height = area = hall.areas(space)[0]
    if space in hall.rooms:
        unit, is_tall = scale(area), height > 2
        wide, high = (
            max((0.45 * standing + 0.1) * unit, 0.4),
            max((0.7 + 0.32 * is_tall) * unit, 0.4),
        )
        part = Area(x - 0.95 * unit + wide / 2, area.top + 0.46 * unit + high / 2, wide, high)
        return part, (x + 0.68 * unit, area.top + (0.83 if standing < 4 else 1.4) * unit)
    if with_pawns:
        return Area(x - 0.26, y - 0.27, 0.48, 0.46), (x + 0.26, y - 0.27)
    if standing == 2:
        return Area(x, y - 0.22, 1, 0.56), (x, y + 0.3)
    return Area(x - 0.26, y, 0.48, 1), (x + 0.26, y)


@lru_cache(maxsize=2**12)
def zombies(hall: Venue, space: str, standing: int, with_pawns: bool) -> list[Piece]:
    (column, row), pieces = hall.cells(space)[0], []
    for number in range(hall.zombies[space]):
        upright, look = number < standing, column % 8 + row % 8 * 8 + number
        x, y, size = zombie_slot(hall, space, number, upright, with_pawns)
        # A little lean, fixed for each zombie, keeps the crowd from looking stamped out.
        figure, angle = zombie(look % len(SHIRTS), upright), look * 7 % 13 - 6 if upright else -90
        pieces.append(Piece(figure, x, y, ("zombie", space, number), size, angle))
    return pieces


@lru_cache(maxsize=16)
def scenery(hall: Venue, starts: tuple[int, ...]) -> list[Piece]:
    pieces = [*hall.floor(rooms=False)]
    for room, mark in ((room, hall.marks[room]) for room in hall.rooms):
        if hall.kinds[room] == START:
            pieces += [Piece(_start(int(mark), int(mark) in starts), *c) for c in hall.cells(room)]
        else:
            pieces += _area(hall, room)
    size = min(hall.width / _KEY_WIDTH, 1)
    left, y = (hall.width - 1 - _KEY_WIDTH * size) / 2, hall.height - 0.04
    return pieces + [Piece(entry, left + x * size, y, size=size) for x, entry in _key()]


def _start(start: int, used: bool) -> Art:
    colour = COLOURS[start] if used else "#8a8590"
    floor = mix(colour, PAPER, 0.6)
    mat = rect(0, 0, 0.92, 0.92, floor, mix(colour, "#000000", 0.15), 0.07, radius=0.05)
    if not used:
        return Art(mat, text("shut", 0, 0, 0.27, "#55505c", width=0.8))
    sign = text("EXIT", 0, 0.26, 0.26, mix(colour, "#000000", 0.55), bold=True, width=0.76)
    return Art(mat, emblem(start, colour).at(0, -0.13, 0.38), sign)


def _area(hall: Venue, letter: str) -> list[Piece]:
    area, kind = hall.areas(letter)[0], hall.kinds[letter]
    colour, unit = TYPE_COLOURS[kind], scale(area)
    left, room = 0.23 - area.width / unit / 2, area.width / unit - 0.54
    sign = Art(
        rect(0, 0, area.width / unit, 0.42, colour),
        rect(left, 0, 0.33, 0.33, PAPER, radius=0.06),
        text(letter, left, 0, 0.29, colour, bold=True),
        text(area_name(letter), 0.2, 0, 0.29, WHITE, bold=True, width=room),
    )
    return [
        *hall.carpet(letter, mix(colour, "#fffaf0", 0.76), colour),
        Piece(sign, area.x, area.top + 0.21 * unit, size=unit),
        Piece(type_icon(kind), *corner(area, -1), size=0.48 * unit),
    ]


def _key() -> list[tuple[float, Art]]:
    def entry(icon: Art, words: str) -> Art:
        return Art(icon, text(words, 0.34, 0, 0.28, _FAINT, align="left", width=2.5))

    plate = rect(0, 0, 0.52, 0.52, Venue.tiles[0], radius=0.08)
    ring = circle(0, 0, 0.255, _FAINT)
    types = [entry(Art(ring, type_icon(kind).at(size=0.48)), kind) for kind in CARD_TYPES]
    return [
        *zip((0.4, 2.85, 5.6), types, strict=True),
        (9.9, entry(Art(plate, zombie(0, True).at(size=0.46)), "standing zombie")),
        (13.45, entry(Art(plate, zombie(0, False).at(size=0.46, angle=-90)), "lying zombie")),
    ]
