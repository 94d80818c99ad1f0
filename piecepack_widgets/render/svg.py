"""Art as SVG, for icons in HTML."""

from functools import lru_cache

from markupsafe import Markup

from ..shapes import Art, Polygon, rgba
from .fonts import FAMILY, fitted_size
from .html import macros

GRID = 200  # SVG units across a unit square; whole numbers keep the markup short


@lru_cache(maxsize=1024)
def svg_shapes(art: Art) -> Markup:
    """The elements that draw art of about unit size, in a view box of GRID about the origin."""
    svg, elements = macros(__package__, "svg"), []
    for shape in art.at(size=GRID).shapes:
        fill = "#" + bytes(rgba(shape.colour)).hex()
        if isinstance(shape, Polygon):
            points = " ".join(f"{x:.0f},{y:.0f}" for x, y in shape.points)
            elements.append(svg.polygon(points, fill))
        else:
            size = fitted_size(shape)
            elements.append(svg.label(shape, size, shape.y + 0.36 * size, FAMILY, fill))
    return Markup().join(elements)
