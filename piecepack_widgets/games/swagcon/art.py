"""SwagCon's pieces: pawns, crowds and chits. One unit is one square."""

from __future__ import annotations

from functools import cache, lru_cache

from ...engine.shapes import (
    INK,
    PAPER,
    SHADOW,
    Art,
    arc,
    circle,
    curve,
    ellipse,
    mix,
    polygon,
    rect,
    text,
)
from .emblems import EMBLEMS, WHITE, mirrored, star_points
from .state import MARKS
from .swag import Swag

SEAT_COLOURS = ("#c98500", "#cf3339", "#1f6fc0", "#6d44a8", "#1b8a5a", "#3b4049")
REUSABLE, SINGLE_USE, CROWD_BOOTH = "#1d6f78", "#a8481f", "#5b4a8a"
CROWD_LENGTH, SHORT_CROWD_LENGTH = 1.88, 1.3


@cache
def mark(seat: int, colour: str = WHITE) -> Art:
    """The shape that tells a seat apart, filling a unit square."""
    match MARKS[seat]:
        case "star":
            return polygon(star_points(0.56, 0.25), colour).at(0, 0.03)
        case "heart":
            half = curve((0, -0.22), (0.2, -0.62), (0.86, -0.2), (0, 0.46), steps=14)
            return polygon(mirrored(half), colour)
        case "diamond":
            return polygon([(0, -0.54), (0.38, 0), (0, 0.54), (-0.38, 0)], colour)
        case "moon":
            horns = [*arc(0, 0, 0.48, 40, 320), *arc(0.27, 0, 0.324, 288, 72)[1:-1]]
            return polygon(horns, colour).at(angle=-25)
        case "clover":
            leaves = ((0, -0.26), (-0.26, 0.1), (0.26, 0.1))
            stalk = polygon([(0, -0.2), (0.13, 0.5), (-0.13, 0.5)], colour)
            return Art(*(circle(x, y, 0.225, colour) for x, y in leaves), stalk)
    return rect(0, 0, 0.68, 0.68, colour)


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
        mark(seat).at(0, -0.12, 0.45),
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
    return Art(circle(0, 0, 0.5, SEAT_COLOURS[seat], WHITE, 0.07), mark(seat).at(size=0.68))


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
    return Art(hexagon, mark(seat).at(size=0.6))


def tint(kind: Swag) -> str:
    return REUSABLE if kind.reusable else SINGLE_USE


@lru_cache(maxsize=256)
def emblem(kind: Swag) -> Art:
    if kind.emblem:
        return kind.emblem
    if kind.key in EMBLEMS:
        return EMBLEMS[kind.key]()
    words = kind.name.split()
    initials = "".join(word[0] for word in words[:2]).upper() if words[1:] else kind.name[:2]
    rosette = polygon(star_points(0.5, 0.41, 12), tint(kind))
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
