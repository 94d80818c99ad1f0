"""Arranging a position: pieces to drag, tools to click with, and counters to set."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from ...editing.arrangement import Arrangement, arranger_of, turned
from ...editing.controls import BY_FIELDS
from ...editing.painting import Flaw
from ...editing.workshop import Workshop
from ...engine.scene import Panel, Piece, Row, Scene
from ...kit.arranging import Dial, Entries, Handle
from ...kit.grids import Ground
from ...render import marks
from ...sitting.offer import covers
from .. import markup
from ..board import LiveBoard
from ..buttons import ButtonRow, Choice
from ..holdings import Panels
from ..layer import cell_spots, spot_round
from ..surface import Surface, box, html, reveal
from .dials import Dials

_MOVE = "Move pieces"
_DRAG = "Drag a piece, or click it and then a place."
_UNARRANGED = "Until you change something, play begins from the deal."
_UNEXPLAINED = (
    "This game has an arrange method of its own, so it needs a kit.Arranger to be edited."
)


class PositionPad:
    """It changes the workshop's position and calls `on_change`. The owner then calls `show`."""

    def __init__(self, surface: Surface, workshop: Workshop, on_change: Callable[[], None]) -> None:
        self._workshop, self._on_change = workshop, on_change
        self._shown: Arrangement | None = None
        self._tool, self._serial = _MOVE, 0
        self._held: tuple[Piece, Handle] | None = None  # after a click on it
        self._dragged: tuple[Piece, Handle] | None = None
        self._icons, self.board = markup.Icons(), LiveBoard(surface)
        self.board.layer.on_msg(surface._guarded(self._heard))
        self._answer = surface._asked(self._answered)
        self._told, self._words = html("pw-grow"), html("pw-boardless")
        self._tools = ButtonRow(surface, "pw-line", "pw-small-buttons")
        self._dials, self._panels = Dials(surface, self._turned), Panels(surface, self._icons)
        self._clear = surface._button("Clear the position", self._clear_position)
        self.footer = box([self._clear], "pw-line", "pw-small-buttons")
        middle = box([self.board.widget, self._words], "pw-middle")
        main = box([self._tools.widget, box([self._told], "pw-status"), middle], "pw-main")
        side = box([self._dials.widget, self._panels.widget], "pw-side", "pw-counters")
        parts = [box([self._icons.widget, main, side], "pw-arranging"), self.footer]
        self.widget = box(parts, "pw-main", "pw-pad")

    def show(self) -> None:
        found, before = self._workshop.made.arrangement, self._shown
        self._shown = shown = None if isinstance(found, Flaw) else found
        scene = shown.scene if shown else Scene()
        if shown and not (before and before.game == shown.game):
            self.board.reset(scene)
        self.board.show(scene)
        reveal(self.board.widget, scene.pieces)
        has_words = shown and not scene.pieces
        self._words.value = markup.playfield.words(shown.words) if shown and has_words else ""
        spots = cell_spots(list(Ground.squares_in(scene.extent())))
        if shown and shown.off_the_grid and arranger_of(shown.game) is BY_FIELDS:
            spots = [spot for spot in scene.spots if spot.label]
        self._held, self._serial = None, self._serial + 1
        grips = [piece for piece, _ in shown.handles] if shown else []
        self.board.layer.lay(spots, (), grips, self._serial)
        self._dials.show(shown.dials if shown else (), shown.names if shown else ())
        is_unshown = shown and scene.hand and arranger_of(shown.game) is BY_FIELDS
        titles = Row("", ", ".join(card.title for card in scene.hand))
        hand = [Panel("In hand", [titles])] if is_unshown else []
        self._panels.show([*hand, *scene.panels], None, {})
        self._icons.send()
        self._clear.disabled = self._workshop.design.position is None
        self._take_up(self._tool)

    def _take_up(self, tool: str) -> None:
        shown = self._shown
        abouts = {_MOVE: _DRAG} if shown and shown.handles else {}
        abouts |= {stamp.label: stamp.about for stamp in shown.stamps} if shown else {}
        self._tool = tool = tool if tool in abouts else next(iter(abouts), _MOVE)
        self._tools.offer(
            [Choice(each, partial(self._take_up, each), each == tool) for each in abouts]
        )
        self._put_down()
        if isinstance(flaw := self._workshop.made.arrangement, Flaw):
            self._refuse(self._workshop.made.obstacle or flaw.text)
        elif not arranger_of(flaw.game):
            self._refuse(_UNEXPLAINED)
        else:
            lead = abouts.get(tool, "Set the counters.")
            is_dealt = self._workshop.design.position is None
            self._told.value = markup.editor.told(lead, _UNARRANGED * is_dealt, False)

    def _refuse(self, why: str) -> None:
        self._told.value = markup.editor.told("", why, True)

    def _put_down(self) -> None:
        self._held = None
        self.board.point(())

    def _heard(self, widget: Any, message: dict[str, Any], buffers: Any) -> None:
        if self._shown and message["event"] != "size":
            self._answer(self._shown, message)

    def _answered(self, shown: Arrangement, message: dict[str, Any]) -> None:
        event = message["event"]
        held, self._dragged = self._dragged if event == "drop" else self._held, None
        self._put_down()
        if event == "lift" and message["serial"] == self._serial:
            self._dragged = shown.handles[message["grip"]]
        if event not in ("click", "drop"):
            return
        point = message["x"], message["y"]
        cell = shown.cell_at(point)
        stamp = next((each for each in shown.stamps if each.label == self._tool), None)
        if held:
            self._change(partial(held[1].drop, cell))
        elif event == "click" and stamp:
            self._change(partial(stamp.click, cell))
        elif event == "click":
            near = [each for each in shown.handles[::-1] if covers(spot_round(each[0], 1), point)]
            self._held = min(
                near, key=lambda h: (h[0].id is None, math.dist(h[0][1:3], point)), default=None
            )
            self.board.point([marks.frame(spot_round(self._held[0], 0))] if self._held else ())

    def _turned(self, dial: Dial, value: Any) -> None:
        self._change(partial(turned, dial, value))

    def _change(self, entries: Callable[[], Entries]) -> None:
        if not (shown := self._shown):
            return
        try:
            if changes := entries():
                self._workshop.arrange(shown.changed(changes))
        except ValueError as error:
            self._dials.show(shown.dials, shown.names)  # the one that was turned goes back
            self._refuse(str(error))
        else:
            self._on_change()

    def _clear_position(self) -> None:
        self._workshop.arrange(None)
        self._on_change()
