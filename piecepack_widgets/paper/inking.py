"""The screen's art, made fit for white paper."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache

from ..engine.scene import Piece, piece_box
from ..render.camera import fit
from ..render.fonts import fitted_size, text_width
from ..render.svg import svg_document
from ..shapes import INK, SHADOW, Art, Box, Label, Polygon, rgba, union

_DOTS = 4  # SVG pixels to a millimetre
_PALE = 150  # a brightness, out of 255


@lru_cache(maxsize=1024)
def _flat(art: Art) -> Art:
    """Without drawn shadows."""
    return Art(*(shape for shape in art.shapes if shape.colour != SHADOW))


def inked(pieces: Iterable[Piece]) -> list[Piece]:
    """There is no dark cloth on paper, so pale words that lay on the cloth turn dark."""
    done, covered = list[Piece](), list[Box]()
    for piece in pieces:
        art = _flat(piece.art)
        shapes = [s for s in art.shapes if isinstance(s, Polygon)]
        if len(shapes) < len(art.shapes):
            art = Art(*(_legible(s, piece, shapes, covered) for s in art.shapes))
        if shapes:
            covered.append(piece_box(piece._replace(art=Art(*shapes))))
        done.append(piece._replace(art=art))
    return done


def _legible(
    shape: Polygon | Label, piece: Piece, own: Sequence[Polygon], covered: Sequence[Box]
) -> Polygon | Label:
    if isinstance(shape, Polygon) or sum(rgba(shape.colour)[:3]) < 3 * _PALE:
        return shape
    [placed] = Art(shape).at(piece.x, piece.y, piece.size, piece.angle).shapes
    assert isinstance(placed, Label)
    is_on_own = own and _holds(Art(*own).box, shape)
    is_on_cloth = not (is_on_own or any(_holds(box, placed) for box in covered))
    return shape._replace(colour=INK) if is_on_cloth else shape


def _holds(box: Box, label: Label) -> bool:
    return box[0] <= label.x <= box[2] and box[1] <= label.y <= box[3]


def outline(pieces: Iterable[Piece]) -> Box:
    """The least box round what is drawn. `Art.box` only guesses at the width of text."""
    return union([*map(_outline_of, pieces)] or [(0, 0, 1, 1)])


def _outline_of(at: Piece) -> Box:
    art = at.art.at(size=at.size, angle=at.angle)
    tight = (
        s._replace(width=text_width(s.text, s.bold) * fitted_size(s), size=fitted_size(s))
        if isinstance(s, Label)
        else s
        for s in art.shapes
    )
    left, top, right, bottom = Art(*tight).box
    return at.x + left, at.y + top, at.x + right, at.y + bottom


def window(pieces: Iterable[Piece], view: Box, width: float, height: float) -> str:
    """An SVG of that many millimetres, with the part of a scene that is in view fitted to it."""
    camera = fit(view, width * _DOTS, height * _DOTS)
    seen = (*camera.to_scene(0, 0), *camera.to_scene(width * _DOTS, height * _DOTS))
    placed = [camera.placed(piece) for piece in pieces if _meet(piece_box(piece), seen)]
    return svg_document(placed, width * _DOTS, height * _DOTS, "")


@lru_cache(maxsize=512)
def fitted(art: Art, width: float, height: float) -> str:
    pieces = [Piece(_flat(art), 0, 0)]
    return window(pieces, outline(pieces), width, height)


def _meet(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]
