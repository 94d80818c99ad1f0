"""Marks that lie over a scene: highlights, frames and diamonds. Each differs in shape, so they can
be told apart in greyscale."""

from collections.abc import Iterable
from functools import lru_cache, partial

from ..engine.scene import Alike, Piece, Spot
from ..shapes import Art, arc, circle, ellipse, line, polygon, rect

GOLD, OUTLINE = "#ffc933", "#2b2100"  # of whatever can be clicked
ALARM = "#e0301e"


@lru_cache(maxsize=512)
def _highlight(tone: str, width: float, height: float, is_round: bool) -> Art:
    unit = min(width, height, 1)
    width, height = width - 0.12 * unit, height - 0.12 * unit
    shape = ellipse if is_round else partial(rect, radius=0.13 * unit)
    if tone == "go" and unit < 0.6:  # frames this small would run together
        return circle(0, 0, 0.26 * unit, GOLD, OUTLINE, 0.06 * unit)
    if tone == "go":
        return Art(
            shape(0, 0, width, height, GOLD + "48", "#9a6b00", 0.025 * unit),
            circle(0, 0, 0.1 * unit, GOLD, OUTLINE, 0.025 * unit),
        )
    if tone == "pick":
        return Art(
            shape(0, 0, width, height, edge=OUTLINE, weight=0.1 * unit),
            shape(0, 0, width, height, GOLD + "2e", GOLD, 0.045 * unit),
        )
    arm = 0.24 * unit
    corners = [
        [(x - across * arm, y), (x, y), (x, y - down * arm)]
        for across, down in ((1, 1), (1, -1), (-1, 1), (-1, -1))
        for x, y in [(across * width / 2, down * height / 2)]
    ]
    if is_round:
        corners = [arc(0, 0, min(width, height) / 2, a, a + 50, 5) for a in range(20, 360, 90)]
    return Art(
        (ellipse if is_round else rect)(0, 0, width, height, ALARM + "40"),
        *(line(corner, "#ffffff", 0.105 * unit) for corner in corners),
        *(line(corner, ALARM, 0.065 * unit) for corner in corners),
    )


@lru_cache(maxsize=64)
def _dotted(width: float, height: float, is_round: bool) -> Art:
    """Dots round the edge, where pieces would hide one in the middle."""
    across, down = width / 2 - 0.075, height / 2 - 0.075
    dots = [(x * across, y * down) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
    if is_round:
        dots = arc(0, 0, across, 0, 360, 12)[1:]
    wash = (ellipse if is_round else rect)(0, 0, 2 * across, 2 * down, GOLD + "70")
    return Art(wash, *(circle(x, y, 0.075, GOLD, OUTLINE, 0.03) for x, y in dots))


def highlights(spots: Iterable[Spot], pieces: Iterable[Piece]) -> list[Piece]:
    """What shows that each of those spots has a legal action."""
    occupied = {str(piece.id.place) for piece in pieces if isinstance(piece.id, Alike)}

    def art(spot: Spot) -> Art:
        shape = spot.width, spot.height, spot.is_round
        is_hidden = spot.tone == "go" and spot.label in occupied
        return _dotted(*shape) if is_hidden else _highlight(spot.tone, *shape)

    return [Piece(art(spot), spot.x, spot.y) for spot in spots if spot.tone != "quiet"]


@lru_cache(maxsize=256)
def _frame(width: float, height: float, colour: str, is_round: bool) -> Art:
    unit = min(width, height, 1)
    size = (width - 0.06 * unit, height - 0.06 * unit)
    shape = ellipse if is_round else partial(rect, radius=0.13 * unit)
    return Art(
        shape(0, 0, *size, edge=OUTLINE, weight=0.085 * unit),
        shape(0, 0, *size, edge=colour, weight=0.05 * unit),
    )


def frame(spot: Spot, colour: str = "#ffffff") -> Piece:
    """A border round a spot that is pointed at or refused."""
    return Piece(_frame(spot.width, spot.height, colour, spot.is_round), spot.x, spot.y)


CHANGED = polygon([(0, -0.5), (0.5, 0), (0, 0.5), (-0.5, 0)], "#b13fd1", "#ffffff", 0.16)


def changed(piece: Piece) -> Piece:
    """A diamond on a piece that has changed since the viewer's last turn."""
    art = piece.id.art if isinstance(piece.id, Alike) else piece.art
    left, top, right, bottom = (edge * piece.size for edge in art.box)
    reach = min(right - left, bottom - top) * 0.36
    size = min(max(reach * 0.8, 0.17), 0.26)
    if isinstance(piece.id, Alike):  # a pile has its count on its shoulder
        return Piece(CHANGED, piece.x + reach, piece.y + reach, size=size)
    return Piece(CHANGED, piece.x + reach, piece.y - reach, size=size)
