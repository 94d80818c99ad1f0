"""Fitting a scene to a picture."""

from typing import NamedTuple

from ..engine.scene import Piece
from ..shapes import Box, Point


class Camera(NamedTuple):
    """Pixels for each scene unit, and the pixel of the scene's origin."""

    scale: float
    x: float
    y: float

    def to_pixels(self, x: float, y: float) -> Point:
        return self.x + x * self.scale, self.y + y * self.scale

    def to_scene(self, x: float, y: float) -> Point:
        return (x - self.x) / self.scale, (y - self.y) / self.scale

    def placed(self, piece: Piece) -> Piece:
        """The same piece, measured in pixels."""
        x, y = self.to_pixels(piece.x, piece.y)
        return piece._replace(x=x, y=y, size=piece.size * self.scale)


def fit(box: Box, width: float, height: float) -> Camera:
    left, top, right, bottom = box
    scale = min(width / max(right - left, 1e-6), height / max(bottom - top, 1e-6))
    return Camera(
        scale, (width - (left + right) * scale) / 2, (height - (top + bottom) * scale) / 2
    )


def aspect(box: Box) -> float:
    """Width over height of a picture for this scene. A tall one would not fit in a window."""
    left, top, right, bottom = box
    return min(max((right - left) / max(bottom - top, 1e-6), 4 / 3), 2)
