"""Counters and cards for any game, each within a unit square about the origin."""

from functools import cache, lru_cache

from ..engine.scene import Row
from ..shapes import (
    INK,
    PAPER,
    SHADOW,
    WHITE,
    Art,
    arc,
    circle,
    curve,
    mirrored,
    mix,
    polygon,
    rect,
    star,
    text,
)

SEAT_COLOURS = ("#c98500", "#cf3339", "#1f6fc0", "#6d44a8", "#1b8a5a", "#3b4049")


@cache
def seat_mark(seat: int, colour: str = WHITE) -> Art:
    """A star, heart, diamond, moon, clover or square, which tells seats apart without colour."""
    match seat:
        case 0:
            return polygon(star(0.56, 0.25), colour).at(0, 0.03)
        case 1:
            half = curve((0, -0.22), (0.2, -0.62), (0.86, -0.2), (0, 0.46), steps=14)
            return polygon(mirrored(half), colour)
        case 2:
            return polygon([(0, -0.54), (0.38, 0), (0, 0.54), (-0.38, 0)], colour)
        case 3:
            horns = [*arc(0, 0, 0.48, 40, 320), *arc(0.27, 0, 0.324, 288, 72)[1:-1]]
            return polygon(horns, colour).at(angle=-25)
        case 4:
            leaves = ((0, -0.26), (-0.26, 0.1), (0.26, 0.1))
            stalk = polygon([(0, -0.2), (0.13, 0.5), (-0.13, 0.5)], colour)
            return Art(*(circle(x, y, 0.225, colour) for x, y in leaves), stalk)
        case 5:
            return rect(0, 0, 0.68, 0.68, colour)
    return text(seat + 1, 0, 0, 0.9, colour, bold=True, width=0.9)


@cache
def token(seat: int) -> Art:
    """A round counter with the seat's colour and mark."""
    colour = SEAT_COLOURS[seat % len(SEAT_COLOURS)]
    return Art(
        circle(0.02, 0.05, 0.42, SHADOW),
        circle(0, 0, 0.41, colour, mix(colour, INK, 0.5), 0.03),
        circle(0, 0, 0.33, "", mix(colour, WHITE, 0.45), 0.018),
        seat_mark(seat).at(size=0.44),
    )


def _card(fill: str) -> Art:
    shadow = rect(0.015, 0.025, 0.7, 0.96, SHADOW, radius=0.07)
    return Art(shadow, rect(0, 0, 0.7, 0.96, fill, "#8d867a", 0.012, radius=0.07))


@lru_cache(maxsize=512, typed=True)
def card_face(value: object, symbol: Art | None = None, colour: str = INK) -> Art:
    """A card with a number or a short word, and any symbol under it."""
    if not symbol:
        return Art(_card(PAPER), text(value, 0, 0, 0.44, colour, bold=True, width=0.58))
    words = text(value, 0, -0.2, 0.38, colour, bold=True, width=0.58)
    return Art(_card(PAPER), words, symbol.at(0, 0.22, 0.36))


@cache
def card_back() -> Art:
    return Art(
        _card(PAPER),
        rect(0, 0, 0.6, 0.86, "#39476b", radius=0.04),
        polygon(star(0.22, 0.1, 8), "#8d9bc4"),
    )


def tracker(label: str, art: Art, held: int, most: int) -> Row:
    """A row for a panel: the tokens held, and then an empty place for each one missing."""
    return Row(label, f"{held}/{most}", [art] * held + [_empty_place()] * (most - held))


@cache
def _empty_place() -> Art:
    return circle(0, 0, 0.38, "#80808022", "#80808088", 0.05)
