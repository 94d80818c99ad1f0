"""A whole piecepack, at the standard's sizes."""

from __future__ import annotations

from collections.abc import Iterator

from ..engine.components import Part
from ..kit import piecepack
from ..kit.piecepack import RANKS, SUITS, TILES
from ..shapes import INK, Art, polygon, rect

_INCH = 25.4
_TILE, _COIN, _DIE = 2 * _INCH, 0.75 * _INCH, 0.5 * _INCH
# Where each rank lies in the net of a die. Opposite faces add up to 5.
_NET = {0: (0, 0), 1: (1, 0), 5: (2, 0), 4: (3, 0), 2: (1, -1), 3: (1, 1)}
_TAB, _FOLD = 0.3, 0.016


def piecepack_parts() -> Iterator[Part]:
    about = (
        "The suits are suns, moons, crowns and arms, whose sign is a lily. An ace has its suit in "
        "the middle and counts 1. A null is blank there, and counts 0."
    )
    for tile in TILES:
        face, back = piecepack.tile_face(tile), piecepack.tile_back()
        yield Part("Tiles", face, size=_TILE, back=back, margin=0, about=about)
    about = "The suit is on the back. The spiral is an ace, and the blank is a null."
    for suit, rank in TILES:
        face, back = piecepack.coin_face(rank), piecepack.coin_back(suit)
        yield Part("Coins", face, size=_COIN + 2, back=back, about=about)
    for suit in SUITS:
        yield Part("Pawns", piecepack.pawn(suit), size=_COIN + 2, back=piecepack.pawn(suit))
    about = "Use ordinary dice and read a 6 as 0. Or cut round these, fold them and glue the tabs."
    size = ((4 + _TAB + _FOLD) * _DIE + 2, (3 + _FOLD) * _DIE + 2)
    yield from (Part("Dice", _net(suit), size=size, about=about) for suit in SUITS)


def _net(suit: str) -> Art:
    corners = [(0.5, -0.5), (0.5 + _TAB, -0.3), (0.5 + _TAB, 0.3), (0.5, 0.5)]
    tab = polygon(corners, "#e4e4e4", INK, _FOLD)
    tabs = [tab.at(3), *(tab.at(x, angle=angle) for x in (0, 2, 3) for angle in (-90, 90))]
    faces = (
        Art(rect(0, 0, 1, 1, "#ffffff", INK, _FOLD), piecepack.die_face(suit, rank).at(size=0.92))
        for rank in RANKS
    )
    return Art(*tabs, *(face.at(*_NET[rank]) for rank, face in zip(RANKS, faces, strict=True)))
