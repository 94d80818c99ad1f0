"""Shamble-Con's pieces, each within a unit square. `start` is the number of a seat's start."""

from __future__ import annotations

from functools import cache

from ...engine.shapes import (
    INK,
    PAPER,
    SHADOW,
    Art,
    Point,
    arc,
    circle,
    ellipse,
    line,
    mix,
    polygon,
    rect,
    text,
)
from .options import COLOURS

WHITE = "#ffffff"
GOLD = "#ffd75e"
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
def halo() -> Art:
    return ellipse(0, 0.02, 0.92, 1.2, WHITE, INK, 0.07)


@cache
def pips(left: int, most: int) -> Art:
    """A pawn's actions: bright while they last."""
    gap = min(0.25, 0.8 / most)
    dots = (
        circle((at - (most - 1) / 2) * gap, 0, gap * 0.36, GOLD if at < left else "#6a655e")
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
def card_back() -> Art:
    return Art(
        rect(0, 0, 0.78, 0.96, "#55505c", radius=0.12), text("?", 0, 0, 0.66, PAPER, bold=True)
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


@cache
def burst() -> Art:
    """Shown on the zombie that a knock-down would hit."""
    inner, outer = arc(0, 0, 0.26, 0, 360, 16), arc(0, 0, 0.5, 0, 360, 16)
    return polygon(((outer if at % 2 else inner)[at] for at in range(16)), GOLD + "b0", INK, 0.03)
