"""The live board: it moves from scene to scene, and reports clicks in scene units."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain

from ..engine.scene import FELT, Piece, Scene
from ..render.camera import Camera, aspect, fit
from ..render.motion import Transition, between
from ..shapes import Point
from .painter import Painter
from .surface import Surface, box, reveal

_FRAME_SECONDS = 1 / 30  # a faster kernel would only queue frames up in a slow browser
_FIRST_SHARE = 0.3  # the first frame already shows the move under way
# Seconds. Without them, the browser lays out the log and the panels before it shows the frame.
_HEAD_START = 0.02
_TAP_PIXELS = 40


class Board:
    def __init__(
        self,
        surface: Surface,
        on_click: Callable[[Point], None],
        on_point: Callable[[Point | None], None],
        on_leave_by_key: Callable[[bool], None],
    ) -> None:
        self._surface = surface
        self._painter = Painter()
        self.canvas = canvas = self._painter.canvas
        self.widget = box([canvas], "pw-stage")
        self.aspect = 4 / 3
        self._pieces: Sequence[Piece] = ()
        self._camera = Camera(1, 0, 0)
        self._background = FELT
        self._highlights: Sequence[Piece] = ()
        self._marks: Sequence[Piece] = ()
        self._pointer: Sequence[Piece] = ()
        self._settled = True
        self._touch: Point | None = None
        self._on_leave_by_key = on_leave_by_key

        click = surface._asked(lambda x, y: on_click(self._camera.to_scene(x, y)))
        self._click = click
        canvas.on_client_ready(surface._guarded(self._repaint_all))
        canvas.on_mouse_down(click)
        canvas.on_mouse_move(surface._guarded(lambda x, y: on_point(self._camera.to_scene(x, y))))
        canvas.on_mouse_out(surface._guarded(lambda x, y: on_point(None)))
        canvas.on_touch_start(surface._guarded(self._touch_started))
        canvas.on_touch_move(surface._guarded(self._touch_moved))
        canvas.on_touch_end(surface._guarded(self._touch_ended))
        canvas.on_key_down(surface._guarded(self._key_pressed))

    def reset(self, scene: Scene) -> None:
        """Shape the canvas for a new game. It then keeps that size, as resizing blanks it."""
        self._surface._timers.stop("animation")
        self.aspect = aspect(scene.extent())
        width = 1440 if self.aspect < 1.4 else 1920
        self._painter.resize(width, round(width / self.aspect))
        self._pieces = ()

    def answer(self, scenes: Iterable[Scene]) -> None:
        """Send one frame of the first change in these scenes, ahead of everything else.

        The camera and the highlights stay as they are, so that the frame is small.
        """
        if not self._surface._is_live:
            return
        for scene in scenes:
            if scene.pieces != self._pieces:
                self._pieces = Transition(self._pieces, scene.pieces).at(_FIRST_SHARE)
                self._paint()
                time.sleep(_HEAD_START)
                return

    def show(
        self,
        scene: Scene,
        highlights: Sequence[Piece] = (),
        marks: Sequence[Piece] = (),
        via: Iterable[Scene] = (),
        seconds: float = 0,
    ) -> None:
        """Move to a scene by way of others, taking `seconds` for each. The first frame is sent
        before this returns, and a later call takes over from wherever the pieces are."""
        reveal(self.widget, scene.pieces or scene.spots)
        self._highlights, self._marks, self._pointer = highlights, marks, ()
        self._background = scene.background
        frames = self._frames(via, scene, seconds)
        if (
            seconds
            and self._pieces
            and self._surface._timers.start("animation", frames, _FRAME_SECONDS)
        ):
            next(frames, None)
        else:
            self._surface._timers.stop("animation")
            self._settle(scene)

    def point(self, pieces: Sequence[Piece]) -> None:
        """Draw what follows the pointer."""
        self._pointer = pieces
        if self._settled:
            self._paint()

    def to_pixels(self, x: float, y: float) -> Point:
        return self._camera.to_pixels(x, y)

    def to_shares(self, x: float, y: float) -> Point:
        """A scene's point as shares of the board's width and height."""
        (left, top), (width, height) = self.to_pixels(x, y), self._painter.size
        return left / width, top / height

    def _frames(self, via: Iterable[Scene], last: Scene, seconds: float) -> Iterator[float]:
        for scene in chain(via, [last]):
            transition = Transition(self._pieces, scene.pieces)
            start, end = self._camera, fit(scene.extent(), *self._painter.size)
            if transition.is_still and start == end:
                continue
            self._settled = False
            began = time.monotonic() - seconds * _FIRST_SHARE
            while (elapsed := (time.monotonic() - began) / seconds) < 1:
                share = math.sin(elapsed * math.pi / 2)
                self._pieces = transition.at(share)
                self._camera = Camera(*map(between, start, end, [share] * 3))
                self._paint()
                yield _FRAME_SECONDS
            self._pieces, self._camera = scene.pieces, end
        self._settle(last)

    def _settle(self, scene: Scene) -> None:
        self._pieces, self._settled = scene.pieces, True
        self._camera = fit(scene.extent(), *self._painter.size)
        self._paint()

    def _paint(self) -> None:
        pieces = list(self._pieces)
        if self._settled:
            scenery = next((at for at, p in enumerate(pieces) if p.id is not None), len(pieces))
            pieces[scenery:scenery] = self._highlights
            pieces += [*self._marks, *self._pointer]
        self._painter.paint(pieces, self._camera, self._background)

    def _repaint_all(self) -> None:
        self._painter.forget()
        self._paint()

    def _key_pressed(self, key: str, shift: bool, *_: bool) -> None:
        """A focused canvas swallows every key, so the keyboard needs a way out."""
        if key in ("Tab", "Escape"):
            self._on_leave_by_key(shift)

    # A tap sends no mouse events, and its end carries no position.

    def _touch_started(self, touches: list[Point]) -> None:
        self._touch = touches[0] if len(touches) == 1 else None

    def _touch_moved(self, touches: list[Point]) -> None:
        if self._touch and touches and math.dist(self._touch, touches[0]) > _TAP_PIXELS:
            self._touch = None

    def _touch_ended(self, touches: list[Point]) -> None:
        touch, self._touch = self._touch, None
        if touch:
            self._click(*touch)
