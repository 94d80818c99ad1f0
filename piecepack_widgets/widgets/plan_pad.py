"""Painting a floor plan with the pointer. The editor and the explorer both have one."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from ..editing.painting import Flaw, cells_of, size_of
from ..editing.sketch import crosses, heat, sketch
from ..editing.workshop import Workshop
from ..kit.brushes import Brush
from ..shapes import Point
from . import markup
from .board import LiveBoard
from .layer import cell_spots
from .surface import Surface, box, html

_DRAG = "Drag to paint."
_ROOMS = "Drag on a free place to add one, or from one to extend it."
_ONE_ROOM = "Click to move it there, or drag from it to extend it."


class PlanPad:
    """It changes the workshop's plan and calls `on_change`. The owner then calls `show`."""

    def __init__(self, surface: Surface, workshop: Workshop, on_change: Callable[[], None]) -> None:
        assert workshop.floor
        self._workshop, self._palette, self._on_change = workshop, workshop.floor.palette, on_change
        self._brush = self._palette.brushes[0]
        self._flaw: Flaw | None = None
        self._drawn: object = None
        self.board, self._told, self._size = LiveBoard(surface), html("pw-grow"), html("pw-size")
        self.board.layer.on_msg(surface._guarded(self._heard))
        self._answer = surface._asked(self._try)
        self._pots = {}
        for brush in self._palette.brushes:
            self._pots[brush] = surface._button(brush.label, partial(self._dip, brush), "pw-pot")
            self._pots[brush].layout.border_left = f"16px solid {brush.colour}"
        sizes = [
            surface._button(label, partial(self._try, partial(self._grow, across, down)))
            for label, across, down in (
                ("Narrower", -1, 0),
                ("Wider", 1, 0),
                ("Shorter", 0, -1),
                ("Taller", 0, 1),
            )
        ]
        self.footer = box([self._size, *sizes], "pw-line", "pw-small-buttons")
        parts = [
            box(list(self._pots.values()), "pw-line", "pw-small-buttons"),
            box([self._told], "pw-status"),
            box([self.board.widget], "pw-middle"),
            self.footer,
        ]
        self.widget = box(parts, "pw-main", "pw-pad")
        self.board.reset(sketch(self._plan, self._palette))

    @property
    def _plan(self) -> str:
        return self._workshop.design.plan or ""

    def show(self, flaw: Flaw | None, footprints: Mapping[Point, int] | None = None) -> None:
        plan, self._flaw = self._plan, flaw
        marks = crosses(flaw.cells) if flaw else list(heat(footprints or {}))
        self.board.show(sketch(plan, self._palette), marks=marks)
        self._size.value = "{} \u00d7 {}".format(*size_of(plan))
        self._show_brush()

    def _dip(self, brush: Brush) -> None:
        self._brush = brush
        self._show_brush()

    def _show_brush(self) -> None:
        brush, size = self._brush, size_of(self._plan)
        for each, pot in self._pots.items():
            pot.button_style = "primary" if each == brush else ""
        if self._drawn != (brush, size):
            self._drawn, spots = (brush, size), cell_spots(cells_of(self._plan))
            self.board.layer.lay(spots, spots, (), 0, brush.colour)
        is_room = brush.marks[0] in self._palette.rooms
        how = _DRAG if not is_room else _ROOMS if brush.marks[1:] else _ONE_ROOM
        self._told.value = (
            markup.editor.told("This cannot be played.", self._flaw.text, True)
            if self._flaw
            else markup.editor.told(f"{brush.label}.", how, False)
        )

    def _heard(self, widget: Any, message: dict[str, Any], buffers: Any) -> None:
        if message["event"] in ("stroke", "click"):
            points = message.get("cells") or [(message["x"], message["y"])]
            stroke = [(round(x), round(y)) for x, y in points]
            self._answer(partial(self._workshop.paint, self._brush, stroke))

    def _grow(self, across: int, down: int) -> None:
        width, height = size_of(self._plan)
        self._workshop.resize(width + across, height + down)

    def _try(self, change: Callable[[], None]) -> None:
        before = self._workshop.design
        try:
            change()
        except ValueError as error:
            self._told.value = markup.editor.told("", str(error), True)
        else:
            if self._workshop.design is not before:
                self._on_change()
