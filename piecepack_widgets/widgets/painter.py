"""Pieces on a canvas. This is the only module that imports ipycanvas."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
from ipycanvas import Canvas
from ipycanvas.canvas import _CanvasManager
from ipycanvas.utils import commands_to_buffer
from numpy.typing import NDArray

from ..engine.scene import Piece, piece_box
from ..render.camera import Camera
from ..render.fonts import BASELINE, FAMILY, fitted_size
from ..shapes import Art, Box, Label, Polygon, rgba, union

_POLYGONS_IN_A_RUN = 24  # large art is cut up, so that a small repair need not send all of it
_MOST_REPAIRS = 24


class _Run(NamedTuple):
    """Polygons in the arrays that the canvas takes."""

    points: NDArray[np.float32]
    counts: NDArray[np.int32]
    colours: NDArray[np.uint8]
    alphas: NDArray[np.float32]


@lru_cache(maxsize=2048)
def _compiled(art: Art) -> list[tuple[Art, _Run | Label]]:
    parts: list[tuple[Art, _Run | Label]] = []
    for _, group in groupby(art.shapes, type):
        shapes = list(group)
        parts += [(Art(shape), shape) for shape in shapes if isinstance(shape, Label)]
        polygons = [s for s in shapes if isinstance(s, Polygon) and len(s.points) > 2]
        for at in range(0, len(polygons), _POLYGONS_IN_A_RUN):
            run = polygons[at : at + _POLYGONS_IN_A_RUN]
            colours = np.array([rgba(shape.colour) for shape in run], np.uint8)
            arrays = _Run(
                np.array([point for shape in run for point in shape.points], np.float32),
                np.array([len(shape.points) for shape in run], np.int32),
                colours[:, :3],
                (colours[:, 3] / 255).astype(np.float32),
            )
            parts.append((Art(*run), arrays))
    return parts


@lru_cache(maxsize=4096)
def _placed(piece: Piece) -> list[tuple[Box, _Run | Label]]:
    """A piece's parts in scene units, each with its box."""
    if not all(map(math.isfinite, (piece.x, piece.y, piece.size, piece.angle, *piece.art.box))):
        # One NaN would stop the browser's drawing for good.
        raise ValueError(f"A piece's place and size must be finite numbers: {piece}")
    angle = math.radians(piece.angle)
    cos, sin = piece.size * math.cos(angle), piece.size * math.sin(angle)
    turn = np.array([[cos, sin], [-sin, cos]], np.float32)
    parts: list[tuple[Box, _Run | Label]] = []
    for art, part in _compiled(piece.art):
        if isinstance(part, _Run):
            points = part.points @ turn + np.array([piece.x, piece.y], np.float32)
            run = part._replace(points=points, alphas=part.alphas * np.float32(piece.opacity))
            parts.append((piece_box(piece._replace(art=art)), run))
        else:
            moved = art.at(piece.x, piece.y, piece.size, piece.angle)
            label = moved.shapes[0]
            assert isinstance(label, Label)
            *colour, alpha = rgba(label.colour)
            shade = "#" + bytes([*colour, round(alpha * min(max(piece.opacity, 0), 1))]).hex()
            parts.append((moved.box, label._replace(size=fitted_size(label), colour=shade)))
    return parts


@lru_cache(maxsize=4096)
def _reach(piece: Piece) -> Box:
    return union([piece_box(piece), *(box for box, _ in _placed(piece))])


def _touches(box: Box, areas: Sequence[Box]) -> bool:
    left, top, right, bottom = box
    for area in areas:
        if left <= area[2] and right >= area[0] and top <= area[3] and bottom >= area[1]:
            return True
    return False


def _batches(parts: Sequence[tuple[Box, _Run | Label]]) -> Iterator[tuple[list[_Run], list[Label]]]:
    """Polygons and then text. Text waits until something must cover it, so batches are few."""
    runs: list[_Run] = []
    labels: list[Label] = []
    written: list[Box] = []
    for box, part in parts:
        if isinstance(part, Label):
            labels.append(part)
            written.append(box)
            continue
        if _touches(box, written):
            yield runs, labels
            runs, labels, written = [], [], []
        runs.append(part)
    yield runs, labels


class Draft(NamedTuple):
    """A message for the canvas's queue."""

    content: dict[str, Any]
    buffers: list[Any]


class Painter:
    """Remembers what is on the canvas, and repaints only where that differs."""

    def __init__(self) -> None:
        # With a queue of its own, a fault in one canvas cannot freeze another.
        self.canvas = Canvas(width=4, height=3, _canvas_manager=_CanvasManager())
        self._drawn: set[Piece] = set()
        self._stage: tuple[Camera, str] | None = None
        self._drafted: list[Box] = []  # the pixels that the latest draft would paint
        self._smudged: list[Box] = []

    @property
    def queue(self) -> str:
        """The id of the widget that takes the canvas's commands."""
        return str(self.canvas._canvas_manager.model_id)

    @property
    def size(self) -> tuple[int, int]:
        return self.canvas.width, self.canvas.height

    def resize(self, width: int, height: int) -> None:
        if (width, height) != self.size:
            with self.canvas.hold_sync():
                self.canvas.width, self.canvas.height = width, height
            self.forget()

    def forget(self) -> None:
        """The canvas is blank, as after a page reload."""
        self._stage = None

    def paint(self, pieces: Sequence[Piece], camera: Camera, background: str) -> None:
        wanted = set(pieces)
        repairs: list[Box] = [(0, 0, *self.size)]
        if self._stage == (camera, background):
            repairs = self._repairs(wanted ^ self._drawn, camera)
            repairs += [box for box in self._smudged if box not in repairs]
        if repairs:
            with self._frame() as manager:
                self._draw(pieces, repairs, camera, background)
                manager.flush()
        self._drawn, self._smudged, self._stage = wanted, [], (camera, background)

    def draft(self, pieces: Sequence[Piece]) -> Draft | None:
        """What `paint` would send, for a page to hold back. Call `smudge` if the page draws it."""
        changed = set(pieces) ^ self._drawn
        if not (self._stage and changed):
            return None
        self._drafted = self._repairs(changed, self._stage[0])
        with self._frame() as manager:
            self._draw(pieces, self._drafted, *self._stage)
            content, commands = commands_to_buffer(manager._commands_cache)
            return Draft(content, [commands, *manager._buffers_cache])

    def smudge(self) -> None:
        """One page has drawn the draft and others have not, so paint there again."""
        self._smudged += self._drafted
        self._drafted = []

    def _draw(
        self, pieces: Sequence[Piece], repairs: Sequence[Box], camera: Camera, background: str
    ) -> None:
        # The margin takes in shapes whose soft edge alone reaches a repair.
        areas = [
            (*camera.to_scene(left - 2, top - 2), *camera.to_scene(right + 2, bottom + 2))
            for left, top, right, bottom in repairs
        ]
        whole = [union(areas)]
        parts = [
            (box, part)
            for piece in pieces
            if _touches(reach := _reach(piece), whole) and _touches(reach, areas)
            for box, part in _placed(piece)
            if _touches(box, areas)
        ]
        canvas = self.canvas
        canvas.save()
        canvas.begin_path()
        for left, top, right, bottom in repairs:
            canvas.rect(left, top, right - left, bottom - top)
        canvas.clip()
        canvas.fill_style = "#" + bytes(rgba(background)[:3]).hex()
        canvas.fill_rect(0, 0, *self.size)
        for runs, labels in _batches(parts):
            self._fill(runs, camera)
            self._write(labels, camera)
        canvas.restore()

    def _repairs(self, changed: set[Piece], camera: Camera) -> list[Box]:
        """Whole pixels, because a clip through a pixel would leave a seam."""
        boxes: list[Box] = []
        for piece in changed:
            box = _reach(piece)
            touching = [other for other in boxes if _touches(box, [other])]
            boxes = [other for other in boxes if other not in touching]
            boxes.append(union([box, *touching]))
        if len(boxes) > _MOST_REPAIRS:
            boxes = [union(boxes)]
        corners = ((*camera.to_pixels(*box[:2]), *camera.to_pixels(*box[2:])) for box in boxes)
        return [(int(a) - 3, int(b) - 3, int(c) + 3, int(d) + 3) for a, b, c, d in corners]

    def _fill(self, runs: list[_Run], camera: Camera) -> None:
        if not runs:
            return
        points, counts, colours, alphas = (np.concatenate(each) for each in zip(*runs, strict=True))
        points = points * np.float32(camera.scale) + np.array(camera[1:], np.float32)
        self.canvas.fill_styled_polygons(points, colours, alphas, counts)

    def _write(self, labels: list[Label], camera: Camera) -> None:
        settings: dict[str, str] = {}
        for label in labels:
            size = label.size * camera.scale
            font = f"{'bold ' if label.bold else ''}{size:.1f}px {FAMILY}"
            for name, value in (
                ("font", font),
                ("text_align", label.align),
                ("fill_style", label.colour),
            ):
                if settings.get(name) != value:
                    settings[name] = value
                    setattr(self.canvas, name, value)
            x, y = camera.to_pixels(label.x, label.y)
            # Another machine's font may be wider than the one that measured this text.
            width = label.width and float(label.width * camera.scale)
            self.canvas.fill_text(label.text, float(x), float(y + BASELINE * size), width)

    @contextmanager
    def _frame(self) -> Iterator[Any]:
        """`hold_canvas` goes blank after a reload, and keeps half a frame after an exception."""
        manager = self.canvas._canvas_manager
        manager._current_canvas = None  # a reloaded page has forgotten it
        manager._caching = True
        try:
            yield manager
        finally:
            manager._caching, manager._commands_cache, manager._buffers_cache = False, [], []
            manager._current_canvas = None
