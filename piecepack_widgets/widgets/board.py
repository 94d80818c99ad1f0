"""The live board: it moves from scene to scene, at the size that the page asks for."""

from __future__ import annotations

import math
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain
from typing import Any

from ..engine.scene import FELT, Piece, Scene, scenery_of
from ..render.camera import Camera, aspect, fit
from ..render.motion import Transition, between
from ..shapes import Box
from .layer import Layer
from .painter import Painter
from .surface import Surface, box

_FRAME_SECONDS = 1 / 30  # a faster kernel would only queue frames up in a slow browser
_FIRST_SHARE = 0.3  # the first frame already shows the move under way
_FIRST_SIZE = (640, 440)  # until the page says
_MOST_PIXELS = 12_000_000  # a much bigger canvas goes blank on a phone


class LiveBoard:
    def __init__(self, surface: Surface) -> None:
        self._surface = surface
        self._painter = Painter()
        self._painter.resize(*_FIRST_SIZE)
        self.layer = Layer()
        self.widget = box([self._painter.canvas, self.layer], "pw-stage")
        self._pieces: Sequence[Piece] = ()
        self._extent: Box = (0, 0, 1, 1)
        self._camera = Camera(1, 0, 0)
        self._background = FELT
        self._highlights: Sequence[Piece] = ()
        self._marks: Sequence[Piece] = ()
        self._pointer: Sequence[Piece] = ()
        self._settled = True
        self._painter.canvas.on_client_ready(surface._guarded(self._repaint_all))
        self.layer.on_msg(surface._guarded(self._heard))

    def reset(self, scene: Scene) -> None:
        """Begin another game. Where the page is narrow, the board takes this scene's shape."""
        self._surface._timers.stop("animation")
        self.layer.begin(aspect(scene.extent()))
        self._pieces = ()

    def _heard(self, widget: object, message: dict[str, Any], buffers: object) -> None:
        if message["event"] == "size":
            self.resize(message["width"], message["height"])

    def resize(self, width: float, height: float) -> None:
        shrink = min(1, math.sqrt(_MOST_PIXELS / max(width * height, 1)))
        self._painter.resize(max(round(width * shrink), 1), max(round(height * shrink), 1))
        self._camera = self._fitted(self._extent)
        self._paint()
        self._align_layer()

    def answer(self, scenes: Iterable[Scene]) -> bool:
        """Send one frame of the first change in these scenes, if there is one.

        The camera and the highlights stay as they are, so that the frame is small.
        """
        if (pieces := self._first_frame(scenes)) is None:
            return False
        self._surface._timers.stop("animation")
        self._pieces = pieces
        self._paint()
        return True

    def ask_for_presses(self) -> None:
        self.layer.queue = self._painter.queue

    def prepare(self, scenes: Iterable[Scene], press: int) -> None:
        """Give the page what `answer` would send, to draw if that press turns out to be a click."""
        pieces = self._first_frame(scenes)
        if pieces is not None and (draft := self._painter.draft(self._dressed(pieces))):
            self.layer.send({"press": press, "content": draft.content}, draft.buffers)

    @contextmanager
    def taking_over(self) -> Iterator[None]:
        """From a page that drew what was prepared. That is wiped if the click comes to nothing."""
        self._painter.smudge()
        try:
            yield
        finally:
            self._paint()

    def _first_frame(self, scenes: Iterable[Scene]) -> list[Piece] | None:
        changed = next((scene for scene in scenes if scene.pieces != self._pieces), None)
        return Transition(self._pieces, changed.pieces).at(_FIRST_SHARE) if changed else None

    def show(
        self,
        scene: Scene,
        highlights: Sequence[Piece] = (),
        marks: Sequence[Piece] = (),
        via: Iterable[Scene] = (),
        seconds: float = 0,
        pauses: Mapping[int, float] | None = None,
    ) -> None:
        """Move to a scene by way of others, taking `seconds` for each, and then any of the `pauses`
        that has its number. The first frame is sent before this returns, and a later call takes
        over from wherever the pieces are."""
        self._highlights, self._marks, self._pointer = highlights, marks, ()
        self._background, self._extent = scene.background, scene.extent()
        frames = self._frames(via, scene, seconds, pauses or {})
        if (
            seconds
            and self._pieces
            and self._surface._timers.start("animation", frames, _FRAME_SECONDS)
        ):
            next(frames, None)
        else:
            self._surface._timers.stop("animation")
            self._settle(scene)
        self._align_layer()

    def point(self, pieces: Sequence[Piece]) -> None:
        """Draw a hint or a refusal over the pieces."""
        self._pointer = pieces
        if self._settled:
            self._paint()

    def _fitted(self, extent: Box) -> Camera:
        return fit(extent, *self._painter.size)

    def _align_layer(self) -> None:
        camera, (width, height) = self._fitted(self._extent), self._painter.size
        view = (*camera.to_scene(0, 0), width / camera.scale, height / camera.scale)
        self.layer.view = list(map(float, view))

    def _frames(
        self, via: Iterable[Scene], last: Scene, seconds: float, pauses: Mapping[int, float]
    ) -> Iterator[float]:
        for at, scene in enumerate(chain(via, [last])):
            transition, extent = Transition(self._pieces, scene.pieces), scene.extent()
            start, size = self._camera, self._painter.size
            if transition.is_still and start == self._fitted(extent):
                continue
            self._settled = False
            began = time.monotonic() - seconds * _FIRST_SHARE
            while (elapsed := (time.monotonic() - began) / seconds) < 1:
                share, end = math.sin(elapsed * math.pi / 2), self._fitted(extent)
                start = start if size == self._painter.size else end
                self._pieces = transition.at(share)
                self._camera = Camera(*map(between, start, end, [share] * 3))
                self._paint()
                yield _FRAME_SECONDS
            self._pieces, self._camera = scene.pieces, self._fitted(extent)
            if at in pauses:
                self._paint()
                yield pauses[at]
        self._settle(last)

    def _settle(self, scene: Scene) -> None:
        self._pieces, self._settled = scene.pieces, True
        self._camera = self._fitted(self._extent)
        self._paint()

    def _paint(self) -> None:
        self._painter.paint(self._dressed(self._pieces), self._camera, self._background)

    def _dressed(self, bare: Sequence[Piece]) -> list[Piece]:
        pieces = list(bare)
        if self._settled:
            scenery = len(scenery_of(Scene(pieces)))
            pieces[scenery:scenery] = self._highlights
            pieces += [*self._marks, *self._pointer]
        return pieces

    def _repaint_all(self) -> None:
        self._painter.forget()
        self._paint()
