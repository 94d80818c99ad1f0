"""Art as SVG, for icons in HTML."""

from functools import lru_cache
from html import escape

from ..engine.shapes import Art, Polygon, rgba
from .fonts import FAMILY, fitted_size

GRID = 200  # SVG units across a unit square; whole numbers keep the markup short
_ANCHORS = {"left": "start", "center": "middle", "right": "end"}


@lru_cache(maxsize=1024)
def svg_shapes(art: Art) -> str:
    """The elements that draw art of about unit size, in a view box of GRID about the origin."""
    parts = []
    for shape in art.at(size=GRID).shapes:
        fill = "#" + bytes(rgba(shape.colour)).hex()
        if isinstance(shape, Polygon):
            points = " ".join(f"{x:.0f},{y:.0f}" for x, y in shape.points)
            parts.append(f'<polygon points="{points}" fill="{fill}"/>')
        else:
            size = fitted_size(shape)
            parts.append(
                f'<text x="{shape.x:.0f}" y="{shape.y + 0.36 * size:.0f}" font-size="{size:.0f}" '
                f'font-family="{FAMILY}" font-weight="{700 if shape.bold else 400}" '
                f'text-anchor="{_ANCHORS[shape.align]}" fill="{fill}">{escape(shape.text)}</text>'
            )
    return "".join(parts)
