"""Art as SVG, for icons in HTML and for files."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from ..engine.scene import Piece
from ..shapes import Art, Polygon, rgba
from .fonts import BASELINE, FAMILY, fitted_size
from .html import macros

GRID = 200  # SVG units across a unit square; whole numbers keep the markup short
_FINENESS = 10  # units to a pixel, in a file
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class _Fill(NamedTuple):
    """Many drawing programs cannot read a colour that holds its own opacity."""

    colour: str
    opacity: float


@lru_cache(maxsize=1024)
def svg_shapes(art: Art) -> Markup:
    """The elements that draw art of about unit size, in a view box of GRID about the origin."""
    return _elements(art.at(size=GRID))


def svg_document(pieces: Iterable[Piece], width: float, height: float, title: str) -> str:
    """The pieces are in pixels."""
    placed = (
        (piece.art.at(piece.x, piece.y, piece.size, piece.angle).at(size=_FINENESS), piece.opacity)
        for piece in pieces
    )
    body = Markup("\n").join(_elements(art, opacity) for art, opacity in placed)
    document = macros(__package__, "svg").document(
        round(width), round(height), _FINENESS, title, body
    )
    return _NOT_IN_XML.sub("", str(document))


def _elements(art: Art, opacity: float = 1) -> Markup:
    svg, elements = macros(__package__, "svg"), []
    for shape in art.shapes:
        *colour, alpha = rgba(shape.colour)
        fill = _Fill(f"#{bytes(colour).hex()}", round(opacity * alpha / 255, 2))
        if isinstance(shape, Polygon):
            points = " ".join(f"{x:.0f},{y:.0f}" for x, y in shape.points)
            elements.append(svg.polygon(points, fill))
        else:
            size = fitted_size(shape)
            elements.append(svg.label(shape, size, shape.y + BASELINE * size, FAMILY, fill))
    return Markup().join(elements)
