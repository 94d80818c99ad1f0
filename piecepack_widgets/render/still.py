"""A scene as a PNG, for wherever no kernel runs."""

from __future__ import annotations

import io
from collections.abc import Iterable

from PIL import Image, ImageDraw

from ..engine.scene import Piece, Scene
from ..shapes import Label, Polygon, rgba
from .camera import Camera, fit
from .fonts import BASELINE, fitted_size, font, runs

_OVERSAMPLING = 2  # Pillow's polygons have hard edges


def paint(image: Image.Image, pieces: Iterable[Piece], camera: Camera) -> None:
    pen = ImageDraw.Draw(image, "RGBA")
    for piece in pieces:
        place = camera.to_pixels(piece.x, piece.y)
        for shape in piece.art.at(*place, piece.size * camera.scale, piece.angle).shapes:
            red, green, blue, alpha = rgba(shape.colour)
            colour = (red, green, blue, round(alpha * piece.opacity))
            if isinstance(shape, Polygon):
                pen.polygon(shape.points, colour)
            else:
                _write(pen, shape, colour)


def _write(pen: ImageDraw.ImageDraw, label: Label, colour: tuple[int, ...]) -> None:
    size = fitted_size(label)
    y = label.y + size * BASELINE
    parts = [
        (words, font(int(size), label.bold, file)) for words, file in runs(label.text, label.bold)
    ]
    if len(parts) == 1:
        anchor = {"left": "ls", "center": "ms", "right": "rs"}[label.align]
        pen.text((label.x, y), label.text, colour, parts[0][1], anchor)
        return
    width = sum(face.getlength(words) for words, face in parts)
    x = label.x - width * {"left": 0, "center": 0.5, "right": 1}[label.align]
    for words, face in parts:
        pen.text((x, y), words, colour, face, "ls")
        x += face.getlength(words)


def picture(scene: Scene, width: int, height: int) -> Image.Image:
    """The board alone, in pixels."""
    camera = fit(scene.extent(), width, height)
    return smoothly(scene.pieces, camera, (width, height), scene.background)


def smoothly(
    pieces: Iterable[Piece], camera: Camera, size: tuple[int, int], background: str
) -> Image.Image:
    width, height = (_OVERSAMPLING * side for side in size)
    image = Image.new("RGB", (width, height), rgba(background)[:3])
    paint(image, pieces, Camera(*(_OVERSAMPLING * part for part in camera)))
    return image.reduce(_OVERSAMPLING)


def png(image: Image.Image) -> bytes:
    """With a palette, which suits flat colours and keeps notebooks small."""
    file = io.BytesIO()
    image.quantize(80, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(file, "PNG")
    return file.getvalue()
