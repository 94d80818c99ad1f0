"""SwagCon's pieces, booths and emblems. One unit is one cell."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from piecepack_widgets import Piece
from piecepack_widgets.kit import SEAT_COLOURS, Area, seat_mark
from piecepack_widgets.shapes import (
    INK,
    PAPER,
    SHADOW,
    WHITE,
    Art,
    Point,
    arc,
    circle,
    curve,
    ellipse,
    line,
    mirrored,
    mix,
    polygon,
    rect,
    star,
    text,
)

from .board import TITLE, Lie, VendorHall
from .state import Swag

BACKGROUND, _STALL, _STAGE, _BARE, _FADED = "#232a3b", "#fdfcf9", "#39476b", "#62646b", "#55504a"
REUSABLE, SINGLE_USE, CROWD_BOOTH = "#1d6f78", "#a8481f", "#5b4a8a"
CROWD_LENGTH, SHORT_CROWD_LENGTH = 1.88, 1.3
RED, ORANGE, GOLD, GREEN = "#d8433b", "#ee8a2b", "#f4c032", "#3f9d57"
BLUE, PURPLE, BROWN, STEEL = "#3579c4", "#7d52b3", "#8a5632", "#a9b4bf"
_WEIGHT = 0.045
_SIGN = 0.5  # the height of a booth's sign, in a booth of the usual size
_THRONG = 5  # so many visitors take up the whole booth, and its sign shows the count
_DUSK = BACKGROUND + "78"
# Highlights go just under the first piece with an id: over the signs, and under the wares.
ABOVE_THE_FLOOR = Piece(Art(), 0, 0, "above the floor")


@cache
def pawn(seat: int) -> Art:
    colour = SEAT_COLOURS[seat]
    dark = mix(colour, INK, 0.55)
    skirt = [*curve((0.1, 0.05), (0.14, 0.25), (0.34, 0.28), (0.36, 0.42)), (0, 0.45)]
    return Art(
        ellipse(0.03, 0.42, 0.86, 0.16, SHADOW),
        polygon(mirrored(skirt), mix(colour, INK, 0.15), dark, 0.04),
        circle(0, -0.12, 0.365, WHITE),
        circle(0, -0.12, 0.32, colour, dark, 0.04),
        seat_mark(seat).at(0, -0.12, 0.45),
    )


def _person(colour: str) -> Art:
    shoulders = polygon(arc(0, 0.5, 0.42, 180, 360, 8), colour, WHITE, 0.07)
    return Art(shoulders, circle(0, -0.14, 0.26, colour, WHITE, 0.07))


@cache
def people(colour: str) -> Art:
    """Three heads and shoulders, filling a unit square."""
    behind, front = _person(mix(colour, WHITE, 0.3)), _person(colour)
    return Art(behind.at(-0.26, -0.1, 0.6), behind.at(0.26, -0.1, 0.6), front.at(0, 0.1, 0.7))


def _slab(seat: int, length: float) -> Art:
    colour = SEAT_COLOURS[seat]
    return Art(
        rect(0, 0, length + 0.08, 0.94, SHADOW, radius=0.26),
        rect(0, 0, length - 0.06, 0.8, mix(colour, WHITE, 0.8), colour, 0.075, radius=0.2),
    )


def _roundel(seat: int) -> Art:
    return Art(circle(0, 0, 0.5, SEAT_COLOURS[seat], WHITE, 0.07), seat_mark(seat).at(size=0.68))


@cache
def crowd(seat: int, upright: bool = False, short: bool = False) -> Art:
    """A crowd lying east to west. An upright one is drawn to be turned by 90 degrees."""
    colour, angle = SEAT_COLOURS[seat], -90 if upright else 0
    ends = (-0.39, 0.39) if short else (-0.56, 0.56)
    return Art(
        _slab(seat, SHORT_CROWD_LENGTH if short else CROWD_LENGTH),
        *(
            (_person(colour) if short else people(colour)).at(x, 0, 0.38 if short else 0.6, angle)
            for x in ends
        ),
        _roundel(seat).at(0, 0, 0.56, angle),
    )


@cache
def huddle(seat: int) -> Art:
    """A crowd that is wholly in a room, filling a unit square."""
    return Art(
        _slab(seat, 0.9),
        people(SEAT_COLOURS[seat]).at(0, -0.15, 0.66),
        _roundel(seat).at(0, 0.19, 0.58),
    )


@cache
def crowd_chit(seat: int) -> Art:
    hexagon = polygon(arc(0, 0, 0.5, 30, 330, 5), SEAT_COLOURS[seat], WHITE, 0.06)
    return Art(hexagon, seat_mark(seat).at(size=0.6))


def tint(kind: Swag) -> str:
    return REUSABLE if kind.reusable else SINGLE_USE


@lru_cache(maxsize=256)
def emblem(kind: Swag) -> Art:
    if kind.emblem:
        return kind.emblem
    if kind.key in _EMBLEMS:
        return _EMBLEMS[kind.key]()
    words = kind.name.split()
    initials = "".join(word[0] for word in words[:2]).upper() if words[1:] else kind.name[:2]
    rosette = polygon(star(0.5, 0.41, 12), tint(kind))
    return Art(rosette, text(initials, 0, 0, 0.44, WHITE, bold=True, width=0.66))


@lru_cache(maxsize=256)
def chit(kind: Swag, face_up: bool = True) -> Art:
    """Reusable swag is round, and single-use swag is square. A used chit is greyed out."""
    radius = 0.5 if kind.reusable else 0.14
    if kind.reusable:
        body = circle(0, 0, 0.475, PAPER, tint(kind), 0.05)
    else:
        body = rect(0, 0, 0.95, 0.95, PAPER, tint(kind), 0.05, radius=radius)
    face = Art(body, emblem(kind).at(size=0.72 if kind.reusable else 0.78))
    return face if face_up else Art(face, rect(0, 0, 1, 1, "#c9c5bcb0", radius=radius))


# The hall.


def _scale(area: Area) -> float:
    """Its size against the usual booth's."""
    return min(area.width, area.height, 3) / 2


@lru_cache(maxsize=8)
def scenery(
    hall: VendorHall, stage: str = _STAGE, logo: tuple[str, str] = (GOLD, WHITE)
) -> list[Piece]:
    pieces, area = [*hall.floor(rooms=False)], hall.areas(TITLE)[0]
    for room in hall.rooms:
        pieces += hall.carpet(room, stage if room == TITLE else _STALL, BACKGROUND)
    for booth in hall.booths:
        letter, stall = text(booth, -0.75, 0.86, 0.33, _FADED, bold=True), hall.areas(booth)[0]
        pieces.append(Piece(letter, stall.x, stall.top, size=_scale(stall)))
    words = Art(
        text("SWAG", 0, 0.3, 0.52, logo[0], bold=True, width=1.7),
        text("CON", 0, 0.76, 0.52, logo[1], bold=True),
    )
    return [*pieces, Piece(words, area.x, area.top + 0.08, size=_logo_scale(area))]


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
    fittings: list[Piece]
    wares: Piece


def _booth(
    hall: VendorHall, booth: str, name: str, colour: str, chits: int, wares: Art, visitors: int
) -> Booth:
    """One with no `colour` has nothing for the viewer, so its lights are off."""
    if visitors >= _THRONG:
        name, wares = f"{name} ({chits})" if chits else name, Art()
    x, y, _, height = area = hall.areas(booth)[0]
    dusk = [] if colour else [Piece(rect(0, 0, *a[2:], _DUSK), *a[:2]) for a in hall.areas(booth)]
    top, size = y - height / 2, _scale(area)
    sign = Piece(_awning(name, colour or _BARE), x, top, size=size)
    return Booth([*dusk, sign], Piece(wares, x, top, size=size))


@lru_cache(maxsize=2048)
def swag_booth(
    hall: VendorHall, booth: str, kind: Swag, chits: int, visitors: int, is_held: bool
) -> Booth:
    """The wares shrink to leave room for visitors."""
    wares = Art() if visitors else text("sold out", 0, 1.4, 0.33, INK)
    if chits:
        size, x, y = (0.66, -0.08, 0.93) if visitors else (0.8 if is_held else 1.06, 0.05, 1.3)
        shadow = rect(0.03, 0.04, 1, 1, SHADOW, radius=0.5 if kind.reusable else 0.16)
        tag = Art(circle(0, 0, 0.25, INK, _STALL, 0.04), text(chits, 0, 0, 0.36, WHITE, bold=True))
        ware = Art(shadow, chit(kind, not is_held)).at(x, y, size)
        wares = Art(ware, tag.at(0.64, 0.93 if visitors else 1.64))
    colour = tint(kind) if chits and not is_held else ""
    return _booth(hall, booth, kind.name, colour, chits, wares, visitors)


@lru_cache(maxsize=1024)
def crowd_booth(
    hall: VendorHall, booth: str, seats: tuple[int, ...], visitors: int, is_held: bool
) -> Booth:
    if visitors:
        size = min(0.48, 1.45 / max(len(seats), 1))
        places = [(-0.55 + size * (n + 0.5), 0.92) for n in range(len(seats))]
    else:
        size = 0.52
        places = [(-0.27 + 0.46 * (n % 3), 0.98 + 0.56 * (n // 3)) for n in range(len(seats))]
    wares = Art(*(crowd_chit(s).at(*at, size) for s, at in zip(seats, places, strict=True)))
    colour = CROWD_BOOTH if seats and not is_held else ""
    return _booth(hall, booth, "Crowds", colour, len(seats), wares, visitors)


@lru_cache(maxsize=256)
def vacant_booth(hall: VendorHall, booth: str, visitors: int) -> Booth:
    return _booth(hall, booth, "Vacant", "", 0, Art(), visitors)


@lru_cache(maxsize=1024)
def standing_room(hall: VendorHall, room: str, visitors: int) -> list[tuple[float, float, float]]:
    area = hall.areas(room)[0]
    sign = (1.2 if visitors < _THRONG else _SIGN + 0.08) * _scale(area)
    x, y, width, height = area.below(1.1 * _logo_scale(area) if room == TITLE else sign)
    return Area(x, y - 0.025, width - 0.1, height - 0.05).slots(visitors)


@lru_cache(maxsize=2**13)
def crowd_piece(hall: VendorHall, seat: int, lie: Lie, ghost: bool = False) -> Piece:
    """A crowd where it lies. One with a half in a room leans through the door."""
    one, other = lie
    name, opacity = (None, 0.75) if ghost else (("crowd", seat), 1)
    if one == other:
        x, y, size = standing_room(hall, one, 1)[0]
        return Piece(huddle(seat), x, y, name, size, seat=seat, opacity=opacity)
    (x, y), (x2, y2) = hall.doorway(one, other), hall.squares[other]
    short, upright = one in hall.rooms, x == x2
    reach = (SHORT_CROWD_LENGTH - 0.88) / 2 if short else 0.5
    x, y = x2 + (x - x2) * reach, y2 + (y - y2) * reach
    return Piece(crowd(seat, upright, short), x, y, name, 1, 90 * upright, seat, opacity)


@lru_cache(maxsize=2**13)
def joint(hall: VendorHall, lie: Lie) -> Point:
    """The middle of the edge between a crowd's halves."""
    (x, y), (x2, y2) = hall.doorway(*lie), hall.squares[lie[1]]
    return (x + x2) / 2, (y + y2) / 2


@lru_cache(maxsize=2**12)
def ghost_pawn(hall: VendorHall, seat: int, place: str) -> Piece:
    if place in hall.squares:
        return Piece(pawn(seat), *hall.squares[place], opacity=0.7)
    x, y, size = standing_room(hall, place, 1)[0]
    return Piece(pawn(seat), x, y, size=size, opacity=0.7)


# A picture for each kind of swag, filling a unit square about the origin.


def _shape(points: list[Point], fill: str) -> Art:
    return polygon(points, fill, INK, _WEIGHT)


def _box(x: float, y: float, width: float, height: float, fill: str, radius: float = 0.03) -> Art:
    return rect(x, y, width, height, fill, INK, _WEIGHT, radius=radius)


def _disc(x: float, y: float, radius: float, fill: str) -> Art:
    return circle(x, y, radius, fill, INK, _WEIGHT)


def _coffee() -> Art:
    steam = line(curve((0, -0.22), (0.1, -0.3), (-0.08, -0.36), (0.02, -0.46)), BROWN, 0.06)
    return Art(
        line(arc(0.24, 0.12, 0.16, -90, 90, 8), INK, 0.09),
        _shape([(-0.38, -0.12), (0.26, -0.12), (0.2, 0.42), (-0.32, 0.42)], ORANGE),
        rect(-0.06, 0.14, 0.3, 0.08, WHITE),
        rect(-0.06, 0.14, 0.08, 0.3, WHITE),
        steam.at(-0.19),
        steam.at(0.05),
    )


def _badge() -> Art:
    return Art(
        line([(-0.24, -0.46), (0, -0.16), (0.24, -0.46)], RED, 0.1),
        _box(0, 0.14, 0.72, 0.58, WHITE, 0.07),
        rect(0, -0.06, 0.67, 0.14, RED),
        polygon(star(0.19, 0.085), BLUE).at(0, 0.22),
    )


def _cloak() -> Art:
    half = curve((0, -0.47), (0.26, -0.4), (0.22, -0.2), (0.18, -0.1))
    half += [*curve((0.2, -0.08), (0.34, 0.05), (0.36, 0.25), (0.44, 0.42)), (0, 0.44)]
    return Art(
        _shape(mirrored(half), PURPLE),
        ellipse(0, -0.22, 0.22, 0.24, INK),
        polygon([(0, -0.02), (0.13, 0.43), (-0.13, 0.43)], "#3d2566"),
        circle(0, -0.03, 0.055, GOLD),
    )


def _compass() -> Art:
    needle = Art(
        polygon([(0, -0.33), (0.12, 0), (-0.12, 0)], RED),
        polygon([(0, 0.33), (0.12, 0), (-0.12, 0)], INK),
    )
    return Art(_disc(0, 0, 0.45, GOLD), circle(0, 0, 0.35, WHITE), needle.at(angle=45))


def _whistle() -> Art:
    body: list[Point] = [(-0.46, -0.14), *arc(0.15, 0.14, 0.28, -90, 185), (-0.46, 0.04)]
    rays = [[(-0.2, -0.28), (-0.29, -0.42)], [(-0.04, -0.29), (-0.04, -0.46)]]
    rays.append([(0.12, -0.28), (0.21, -0.42)])
    return Art(
        _shape(body, GREEN), _disc(0.15, 0.14, 0.1, WHITE), *(line(ray, INK, 0.055) for ray in rays)
    )


def _key() -> Art:
    blade: list[Point] = [(-0.1, -0.07), (0.54, -0.07), (0.54, 0.22), (0.42, 0.22), (0.42, 0.07)]
    blade += [(0.33, 0.07), (0.33, 0.2), (0.21, 0.2), (0.21, 0.07), (-0.1, 0.07)]
    key = Art(_shape(blade, GOLD), _disc(-0.28, 0, 0.24, GOLD), _disc(-0.31, 0, 0.08, WHITE))
    return key.at(0, -0.02, angle=-40)


def _yo_yo() -> Art:
    return Art(
        line([(0.24, 0.12), (0.28, -0.3)], INK, 0.05),
        circle(0.29, -0.38, 0.08, edge=INK, weight=0.05),
        _disc(-0.08, 0.12, 0.34, BLUE),
        circle(-0.08, 0.12, 0.21, WHITE),
        circle(-0.08, 0.12, 0.11, RED),
    )


def _magnet() -> Art:
    bend = [(0.38, -0.4), *arc(0, 0.05, 0.38, 0, 180), (-0.38, -0.4), (-0.14, -0.4)]
    bend += [*arc(0, 0.05, 0.14, 180, 0, 8), (0.14, -0.4)]
    return Art(_shape(bend, RED), *(_box(x, -0.3, 0.24, 0.22, WHITE, 0) for x in (-0.26, 0.26)))


def _bullhorn() -> Art:
    return Art(
        _box(-0.2, 0.24, 0.14, 0.32, INK),
        _shape([(-0.28, -0.14), (0.24, -0.38), (0.24, 0.3), (-0.28, 0.1)], ORANGE),
        _box(-0.35, -0.02, 0.2, 0.26, WHITE),
        line(arc(0.14, -0.04, 0.3, -35, 35, 6), INK, 0.06),
    ).at(angle=-10)


def _battery() -> Art:
    bolt: list[Point] = [(0.07, -0.23), (-0.16, 0.1), (-0.02, 0.1), (-0.07, 0.35), (0.16, 0.01)]
    return Art(
        _box(0, -0.39, 0.22, 0.12, STEEL),
        _box(0, 0.05, 0.54, 0.78, GREEN, 0.07),
        polygon([*bolt, (0.02, 0.01)], "#fff3b0"),
    )


def _rocket() -> Art:
    hull = [*curve((0, -0.56), (0.25, -0.3), (0.22, 0), (0.14, 0.26)), (0, 0.26)]
    fins = mirrored([(0, -0.1), (0.33, 0.14), (0.33, 0.38), (0, 0.18)])
    return Art(
        polygon([(-0.12, 0.26), (0.12, 0.26), (0, 0.6)], ORANGE),
        _shape(fins, RED),
        _shape(mirrored(hull), WHITE),
        _disc(0, -0.16, 0.09, BLUE),
    ).at(angle=45, size=0.95)


def _clock() -> Art:
    return Art(
        *(_disc(x, -0.3, 0.13, GOLD) for x in (-0.26, 0.26)),
        line([(-0.3, 0.44), (0, 0.1), (0.3, 0.44)], INK, 0.07),
        _disc(0, 0.04, 0.37, RED),
        circle(0, 0.04, 0.27, WHITE),
        line([(0, -0.15), (0, 0.05), (0.15, 0.12)], INK, 0.06),
    )


def _wand() -> Art:
    spark = polygon(star(0.12, 0.04, 4), PURPLE)
    return Art(
        line([(-0.38, 0.4), (0.1, -0.1)], INK, 0.12),
        _shape(star(0.32, 0.15), GOLD).at(0.14, -0.14, angle=15),
        spark.at(-0.3, -0.22),
        spark.at(0.26, 0.32),
    )


def _wrench() -> Art:
    half: list[Point] = [(0, -0.3), (0.085, -0.3), *arc(0, -0.3, 0.235, -68, 66, 10)]
    half += arc(0, 0.44, 0.09, 0, 80, 4)
    return _shape(mirrored(half), STEEL).at(angle=45)


def _glove() -> Art:
    return Art(
        _box(0.05, -0.1, 0.6, 0.68, RED, 0.26),
        ellipse(-0.26, 0.02, 0.26, 0.38, RED, INK, _WEIGHT),
        _box(0.03, 0.33, 0.48, 0.22, WHITE),
        line(arc(0.08, -0.16, 0.16, -90, -10, 5), WHITE, 0.06),
    ).at(angle=15)


def _trophy() -> Art:
    cup = [*curve((0.27, -0.42), (0.3, -0.05), (0.16, 0.04), (0.05, 0.08)), (0.07, 0.3)]
    return Art(
        *(circle(x, -0.21, 0.14, edge=INK, weight=0.06) for x in (-0.29, 0.29)),
        _shape(mirrored(cup), GOLD),
        _box(0, 0.36, 0.48, 0.16, BROWN),
    )


def _balloon() -> Art:
    return Art(
        line(curve((0, 0.26), (-0.12, 0.34), (0.16, 0.38), (0.02, 0.48)), INK, 0.045),
        _shape([(0, 0.16), (0.07, 0.29), (-0.07, 0.29)], "#e860a4"),
        ellipse(0, -0.13, 0.6, 0.68, "#e860a4", INK, _WEIGHT),
        line(arc(0, -0.14, 0.19, 195, 255, 5), WHITE, 0.06),
    )


def _mask() -> Art:
    half = curve((0, -0.12), (0.15, -0.26), (0.32, -0.18), (0.48, -0.3))
    half += curve(half[-1], (0.52, 0.3), (0.18, 0.34), (0, 0.12))[1:]
    eye = ellipse(0, 0, 0.23, 0.14, WHITE, INK, 0.03)
    return Art(_shape(mirrored(half), "#1d9c9c"), eye.at(0.23, angle=-18), eye.at(-0.23, angle=18))


def _sneaker() -> Art:
    upper: list[Point] = [(-0.43, 0.18), (-0.43, -0.28), (-0.26, -0.2), (-0.1, -0.32)]
    upper += curve((0.1, -0.08), (0.3, -0.02), (0.45, 0), (0.45, 0.18))
    laces = (
        line([(x, y), (x - 0.09, y + 0.09)], WHITE, 0.05)
        for x, y in ((-0.06, -0.19), (0.04, -0.08))
    )
    return Art(_shape(upper, BLUE), *laces, _box(0.01, 0.23, 0.92, 0.16, WHITE, 0.06))


def _pizza() -> Art:
    crust = arc(0, 0.46, 0.8, -117, -63, 8)
    toppings = ((-0.12, -0.13), (0.13, -0.08), (0, 0.13))
    return Art(
        _shape([(0, 0.46), *crust], GOLD),
        line(crust, INK, 0.19),
        line(crust, "#c9823f", 0.11),
        *(circle(x, y, 0.075, RED) for x, y in toppings),
    )


_EMBLEMS: dict[str, Callable[[], Art]] = {
    draw.__name__.strip("_").replace("_", "-"): draw
    for draw in (
        *(_coffee, _badge, _cloak, _compass, _whistle, _key, _yo_yo, _magnet, _bullhorn, _battery),
        *(_rocket, _clock, _wand, _wrench, _glove, _trophy, _balloon, _mask, _sneaker, _pizza),
    )
}
