"""A picture for each kind of swag, filling a unit square about the origin."""

from __future__ import annotations

import math
from collections.abc import Callable

from ...engine.shapes import INK, Art, Point, arc, circle, curve, ellipse, line, polygon, rect

RED, ORANGE, GOLD, GREEN = "#d8433b", "#ee8a2b", "#f4c032", "#3f9d57"
BLUE, PURPLE, BROWN, STEEL, WHITE = "#3579c4", "#7d52b3", "#8a5632", "#a9b4bf", "#ffffff"
_WEIGHT = 0.045


def _shape(points: list[Point], fill: str) -> Art:
    return polygon(points, fill, INK, _WEIGHT)


def _box(x: float, y: float, width: float, height: float, fill: str, radius: float = 0.03) -> Art:
    return rect(x, y, width, height, fill, INK, _WEIGHT, radius=radius)


def _disc(x: float, y: float, radius: float, fill: str) -> Art:
    return circle(x, y, radius, fill, INK, _WEIGHT)


def mirrored(half: list[Point]) -> list[Point]:
    """A whole outline from its right half."""
    return half + [(-x, y) for x, y in reversed(half) if x]


def star_points(outer: float, inner: float, points: int = 5) -> list[Point]:
    angles = (math.pi * (n / points - 0.5) for n in range(2 * points))
    radii = [outer, inner] * points
    return [(r * math.cos(a), r * math.sin(a)) for r, a in zip(radii, angles, strict=True)]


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
        polygon(star_points(0.19, 0.085), BLUE).at(0, 0.22),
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
    spark = polygon(star_points(0.12, 0.04, 4), PURPLE)
    return Art(
        line([(-0.38, 0.4), (0.1, -0.1)], INK, 0.12),
        _shape(star_points(0.32, 0.15), GOLD).at(0.14, -0.14, angle=15),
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


EMBLEMS: dict[str, Callable[[], Art]] = {
    draw.__name__.strip("_").replace("_", "-"): draw
    for draw in (
        *(_coffee, _badge, _cloak, _compass, _whistle, _key, _yo_yo, _magnet, _bullhorn, _battery),
        *(_rocket, _clock, _wand, _wrench, _glove, _trophy, _balloon, _mask, _sneaker, _pizza),
    )
}
