"""The piecepack: its tiles and dice as values, and every component as art.

All art fills a unit square about the origin. A tile covers 2 x 2 squares when drawn at size 2.
"""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

from ..engine.chance import Die
from ..engine.wording import brief, squash
from ..shapes import SHADOW, Art, circle, curve, ellipse, line, mirrored, mix, polygon, rect, text
from .dice import die_art
from .suits import COLOURS, spiral, symbol

__all__ = [
    "COLOURS",
    "RANKS",
    "SUITS",
    "TILES",
    "Tile",
    "coin_back",
    "coin_face",
    "die",
    "die_face",
    "pawn",
    "pyramid",
    "tile_back",
    "tile_face",
]

SUITS = ("suns", "moons", "crowns", "arms")
RANKS = range(6)
_RANK_NAMES = ("null", "ace", "2", "3", "4", "5")
_MAPLE, _GRAIN, _END_GRAIN, _BLACK = "#f3e3bf", "#b98d4a16", "#b8965a", "#000000"


class Tile(NamedTuple):
    """The null has rank 0 and the ace rank 1."""

    suit: str
    rank: int

    def __str__(self) -> str:
        return f"{_RANK_NAMES[self.rank]} of {self.suit}"

    @staticmethod
    def named(name: object) -> Tile:
        """The tile that is written as, say, "ace of arms"."""
        for tile in TILES:
            if squash(str(tile)) == squash(str(name)):
                return tile
        raise ValueError(f"{brief(name)} is no tile. Write one as 'null of suns' or '3 of arms'.")


TILES = tuple(Tile(suit, rank) for suit in SUITS for rank in RANKS)


def die(suit: str, name: str = "") -> Die:
    """A suit's die, which reads 0 to 5."""
    return Die(RANKS, name, suit)


def die_face(suit: str, rank: int) -> Art:
    return die_art(die(suit), rank)


@cache
def _blank_tile() -> Art:
    grain = (
        line(curve((-0.45, y), (-0.2, y + bend), (0.15, y - bend), (0.45, y)), _GRAIN, weight)
        for y, bend, weight in (
            (-0.38, 0.03, 0.02),
            (-0.24, 0.05, 0.008),
            (-0.1, 0.04, 0.03),
            (0.12, -0.03, 0.01),
            (0.27, 0.05, 0.024),
            (0.4, 0.02, 0.008),
        )
    )
    return Art(
        rect(0, 0, 0.99, 0.99, _END_GRAIN, radius=0.045),
        rect(-0.003, -0.008, 0.968, 0.958, _MAPLE, radius=0.04),
        *grain,
    )


@cache
def tile_face(tile: Tile) -> Art:
    colour = COLOURS[tile.suit]
    parts = [_blank_tile(), symbol(tile.suit).at(-0.34, -0.345, 0.21)]
    if tile.rank == 1:
        parts.append(symbol(tile.suit).at(size=0.5))
    elif tile.rank:
        parts.append(text(tile.rank, 0, 0, 0.54, colour, bold=True))
    return Art(*parts)


@cache
def tile_back() -> Art:
    """The standard has a small black cross, which only suggests the four squares."""
    return Art(_blank_tile(), rect(0, 0, 0.3, 0.02, _BLACK), rect(0, 0, 0.02, 0.3, _BLACK))


def _blank_coin(mark: str) -> Art:
    return Art(
        circle(0.015, 0.035, 0.465, SHADOW),
        circle(0, 0, 0.46, "#fffaec", "#8a6d3b", 0.035),
        polygon([(0, -0.44), (0.05, -0.355), (-0.05, -0.355)], mark),
    )


@cache
def coin_face(rank: int) -> Art:
    """A coin rank side up."""
    if rank == 0:
        return _blank_coin(_BLACK)
    value = (
        spiral(_BLACK).at(size=0.62) if rank == 1 else text(rank, 0, 0.02, 0.56, _BLACK, bold=True)
    )
    return Art(_blank_coin(_BLACK), value)


@cache
def coin_back(suit: str) -> Art:
    """A coin suit side up."""
    return Art(_blank_coin(COLOURS[suit]), symbol(suit).at(0, 0.025, 0.62))


@cache
def pawn(suit: str) -> Art:
    """A pawn. It wears its suit's symbol, so that colour is not the only way to know it."""
    colour, rim = mix(COLOURS[suit], "#ffffff", 0.16 if suit == "moons" else 0), "#ffffff"
    side = curve(
        (0.09, -0.16), (0.1, 0.05), (0.3, 0.2), (0.31, 0.37), (0.31, 0.44), (0.15, 0.46), (0, 0.46)
    )
    body = mirrored(side)
    return Art(
        ellipse(0.04, 0.41, 0.76, 0.18, SHADOW),
        polygon(body, edge=rim, weight=0.06),
        circle(0, -0.28, 0.205, rim),
        polygon(body, colour),
        circle(0, -0.28, 0.175, colour),
        ellipse(-0.06, -0.34, 0.1, 0.08, "#ffffff70"),
        symbol(suit, "#ffffff").at(0, 0.23, 0.32),
    )


@cache
def pyramid(colour: str) -> Art:
    """A Treehouse pyramid."""
    return Art(
        polygon([(0, -0.45), (0.36, 0.32), (0.08, 0.45), (-0.36, 0.36)], colour, "#ffffff", 0.04),
        polygon([(0, -0.45), (0.36, 0.32), (0.08, 0.45)], "#00000040"),
    )
