"""The piecepack's four suit symbols and its spiral, each filling a unit square."""

import math
from functools import cache

from ..shapes import Art, Point, arc, circle, curve, line, polygon, rect

# The standard's red, black, green and blue, in shades that colour-blind players can tell apart.
COLOURS = {"suns": "#d55e00", "moons": "#000000", "crowns": "#009e73", "arms": "#0072b2"}


def _reflected(points: list[Point]) -> list[Point]:
    return [(-x, y) for x, y in reversed(points)]


def _sun(colour: str) -> Art:
    ray = polygon([(-0.075, -0.29), (0, -0.5), (0.075, -0.29)], colour)
    return Art(circle(0, 0, 0.245, colour), *(ray.at(angle=30 * n) for n in range(12)))


def _moon(colour: str) -> Art:
    outer = arc(0.04, 0, 0.45, 52, 308, 28)
    horn_x, horn_y = outer[0]
    centre = 0.22
    angle = math.degrees(math.atan2(horn_y, horn_x - centre))
    inner = arc(centre, 0, math.hypot(horn_x - centre, horn_y), 360 - angle, angle, 22)
    return polygon([*outer, *inner[1:-1]], colour)


def _crown(colour: str) -> Art:
    half: list[Point] = [(0.17, 0.0), (0.41, -0.22), (0.33, 0.22)]
    return Art(
        polygon([(0, -0.33), *half, *_reflected(half)], colour),
        rect(0, 0.325, 0.68, 0.12, colour, radius=0.03),
        *(circle(x, y, 0.068, colour) for x, y in ((0, -0.35), (0.41, -0.23), (-0.41, -0.23))),
    )


def _fleur_de_lis(colour: str) -> Art:
    spear = curve((0, -0.5), (0.2, -0.3), (0.13, -0.14), (0.04, 0.1))
    petal = curve(
        (0.075, 0.1),
        *((0.13, -0.26), (0.47, -0.27), (0.46, -0.02)),
        *((0.45, 0.12), (0.33, 0.16), (0.28, 0.1)),
        *((0.36, -0.04), (0.2, -0.08), (0.17, 0.1)),
    )
    foot = curve((0.04, 0.22), (0.09, 0.33), (0.07, 0.42), (0, 0.5))
    spur = curve(
        (0.07, 0.22),
        (0.1, 0.42),
        (0.26, 0.44),
        (0.29, 0.3),
        (0.22, 0.34),
        (0.16, 0.3),
        (0.15, 0.22),
    )
    outlines = [spear + _reflected(spear), foot + _reflected(foot)]
    outlines += [petal, _reflected(petal), spur, _reflected(spur)]
    return Art(
        *(polygon(outline, colour) for outline in outlines),
        rect(0, 0.16, 0.42, 0.085, colour, radius=0.04),
    )


@cache
def symbol(suit: str, colour: str = "") -> Art:
    draw = {"suns": _sun, "moons": _moon, "crowns": _crown, "arms": _fleur_de_lis}[suit]
    return draw(colour or COLOURS[suit])


@cache
def spiral(colour: str) -> Art:
    turns = (n / 56 for n in range(57))
    points = [(0.44 * t * math.cos(15 * t), 0.44 * t * math.sin(15 * t)) for t in turns]
    return line(points, colour, 0.08)
