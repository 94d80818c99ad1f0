"""Arrows and frames for a lesson, worked out from scenes."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from ..engine.options import plain
from ..engine.scene import Action, Piece, Scene, Spot, as_action, piece_box, scenery_of
from ..engine.state import Move
from ..engine.steps import Place
from ..engine.wording import brief, listing
from ..render import marks
from ..shapes import Art, Point, arrow, line, rect

POINTER = "#4fd8ff"  # gold already means "you can click here"
_OUTLINE = "#06303d"
_LEAST_TRAVEL = 0.6  # a piece that only makes room for another has not moved
_HEAVIEST = 1.3  # of a frame, beside that of one square
_MOST_FRAMES = 8  # more than this point at nothing
_CROSS = Art(
    *(
        line([(-0.17, -0.17 * slope), (0.17, 0.17 * slope)], colour, weight)
        for colour, weight in (("#ffffff", 0.13), (marks.ALARM, 0.08))
        for slope in (1, -1)
    )
)


class Marks(NamedTuple):
    """Arrows are see-through where they cross a piece, so as to hide none. Frames lie on top."""

    arrows: Sequence[Piece] = ()
    frames: Sequence[Piece] = ()

    def under(self, scene: Scene) -> Scene:
        """The scene with the arrows in it."""
        if not (self.arrows and scene.pieces):
            return scene
        pieces = list(scene.pieces)
        scenery = len(scenery_of(scene))
        pieces[scenery:scenery] = self.arrows
        pieces += [each._replace(opacity=0.6) for each in self.arrows]
        return replace(scene, pieces=pieces, bounds=scene.extent())


def placed(
    scenes: Sequence[Scene], highlight: Sequence[Place], arrows: Sequence[Sequence[Place]]
) -> Marks:
    """The marks that a teacher asked for. A label is looked for in each scene in turn."""
    places = [highlight] if isinstance(highlight, str) else highlight
    frames = [framed(spot) for place in places for spot in _spots(scenes, place)]
    found = []
    for stops in arrows:
        if not isinstance(stops, list | tuple) or len(stops) < 2:
            raise ValueError(f"An arrow is a list of two or more places, not {brief(stops)}.")
        route = [(spot.x, spot.y) for place in stops for spot in _spots(scenes, place)[:1]]
        if any(a == b for a, b in pairwise(route)):
            raise ValueError(f"The arrow {brief(stops)} goes nowhere.")
        found.append(_arrow(route, 0.7))
    return Marks(found, frames)


def _spots(scenes: Sequence[Scene], place: Place) -> list[Spot]:
    if isinstance(place, str):
        words = re.compile(rf"(?<!\w){re.escape(place)}(?!\w)", re.IGNORECASE)
        for scene in scenes:
            if spots := [spot for spot in scene.spots if words.search(spot.label)]:
                return spots
        labels = list(dict.fromkeys(repr(s.label) for s in scenes[0].spots if s.label))
        such = f" Labels here are like {listing(labels[:3], 'or')}." if labels else ""
        raise ValueError(f"No spot's label has {brief(place)} in it.{such}")
    place = plain(place)
    is_pair = isinstance(place, list | tuple) and len(place) == 2
    if not is_pair or not all(isinstance(n, int | float) and math.isfinite(n) for n in place):
        raise ValueError(f"A place is (x, y) or words from a spot's label, not {brief(place)}.")
    there = [spot for spot in scenes[0].spots if math.dist((spot.x, spot.y), place) < 0.01]
    return there[-1:] or [Spot(*place)]


def click_for(scene: Scene, moves: Sequence[Move]) -> tuple[Spot, Action] | None:
    """The click that makes as many of these moves as one can. A quiet spot only leads that way."""
    clicks = [
        (spot, action)
        for spot in scene.spots
        for action in map(as_action, spot.attempts)
        if action.moves and list(action.moves) == list(moves[: len(action.moves)])
    ]
    return max(clicks, key=lambda c: (len(c[1].moves), c[0].tone != "quiet"), default=None)


def spots_for(scene: Scene, moves: Sequence[Move]) -> list[Spot]:
    return [click[0]] if (click := click_for(scene, moves)) else []


def framed(spot: Spot, colour: str = POINTER) -> Piece:
    """It lies outside the spot, whose own name often runs right up to the edge."""
    unit = min(spot.width, spot.height, _HEAVIEST)
    size, radius = (spot.width + 0.05 * unit, spot.height + 0.05 * unit), 0.08 * unit
    strokes = ((_OUTLINE, 0.1 * unit), (colour, 0.065 * unit))
    art = Art(*(rect(0, 0, *size, edge=c, weight=weight, radius=radius) for c, weight in strokes))
    return Piece(art, spot.x, spot.y)


def crossed(spot: Spot) -> list[Piece]:
    """A spot where a click is refused."""
    size = min(spot.width, spot.height, 1)
    return [framed(spot, marks.ALARM), Piece(_CROSS, spot.x, spot.y, size=size)]


def changes(scenes: Sequence[Scene], colour: str = POINTER) -> Marks:
    """An arrow for each piece that travels through these scenes, and a frame for each newcomer."""
    routes: dict[object, list[Point]] = {}
    for scene in scenes:
        for piece in scene.pieces:
            if piece.id is not None:
                route = routes.setdefault(piece.id, [(piece.x, piece.y)])
                if math.dist(route[-1], (piece.x, piece.y)) >= _LEAST_TRAVEL:
                    route.append((piece.x, piece.y))
    before = {piece.id for piece in scenes[0].pieces}
    arrows: list[Piece] = []
    frames: list[Piece] = []
    drawn: list[Point] = []
    # Largest first, so that a badge is left out in favour of the pawn that wears it.
    for piece in sorted((p for p in scenes[-1].pieces if p.id is not None), key=_breadth)[::-1]:
        route = routes[piece.id]
        is_new = piece.id not in before
        is_badge = _breadth(piece) < 0.45 and any(math.dist(route[-1], at) < 0.7 for at in drawn)
        drawn.append((piece.x, piece.y))
        if is_badge:
            continue
        if len(route) > 1:
            arrows.append(_arrow(route, _breadth(piece), colour))
        elif is_new:
            side = round(min(max(_breadth(piece) * 0.95, 0.6), 2), 2)
            frames.append(framed(Spot(piece.x, piece.y, width=side, height=side)))
    return Marks(arrows, frames if len(frames) <= _MOST_FRAMES else [])


def _breadth(piece: Piece) -> float:
    left, top, right, bottom = piece_box(piece._replace(angle=0))
    return max(right - left, bottom - top)


def _arrow(route: Sequence[Point], breadth: float, colour: str = POINTER) -> Piece:
    """It stops short of the piece at its head, and is as heavy as that piece is broad."""
    breadth = min(max(breadth, 0.5), 1)
    (x0, y0), (x1, y1) = route[-2:]
    share = min(0.36 * breadth / math.dist((x0, y0), (x1, y1)), 0.5)
    end = (x1 - (x1 - x0) * share, y1 - (y1 - y0) * share)
    return Piece(arrow([*route[:-1], end], colour, 0.105 * breadth, _OUTLINE), 0, 0)
