"""Dice, each filling a unit square."""

from __future__ import annotations

from functools import lru_cache

from ..engine.chance import Die
from ..shapes import INK, SHADOW, Art, arc, circle, polygon, rect, text
from .suits import COLOURS, symbol

_IVORY = "#fffdf6"
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}  # cells of a 3 x 3 grid


def die_art(die: Die, face: int) -> Art:
    return _drawn(tuple(die.faces), die.suit, die.colour, face)


@lru_cache(maxsize=512)
def _drawn(faces: tuple[int, ...], suit: str, colour: str, face: int) -> Art:
    colour = COLOURS.get(suit) or colour or INK
    if len(faces) == 4:
        body = polygon([(0, -0.46), (0.48, 0.4), (-0.48, 0.4)], _IVORY, colour, 0.045)
        return Art(body, text(face, 0, 0.11, 0.44, INK, bold=True))
    if len(faces) != 6:
        body = polygon(arc(0, 0, 0.47, -90, 210, 5), _IVORY, colour, 0.045)
        return Art(body, text(face, 0, 0, 0.46, INK, bold=True, width=0.66))
    cube = Art(
        rect(0.02, 0.04, 0.92, 0.92, SHADOW, radius=0.18),
        rect(0, 0, 0.9, 0.9, _IVORY, colour, 0.045, radius=0.17),
    )
    if suit and face < 2:
        return Art(cube, symbol(suit).at(size=0.66)) if face else cube
    if suit or faces != (1, 2, 3, 4, 5, 6) or face not in _PIPS:
        return Art(cube, text(face, 0, 0, 0.62, colour, bold=True, width=0.74))
    cells = (divmod(int(cell), 3) for cell in _PIPS[face])
    return Art(cube, *(circle((x - 1) * 0.235, (y - 1) * 0.235, 0.085, INK) for y, x in cells))
