"""The controls that move a table through time: undo, the timeline, variations and speed."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets as w

from ...sitting import acts
from ...sitting.controls import Controls
from ...sitting.frame import Frame
from .. import markup
from ..buttons import Picker
from ..surface import WHOLE_LABEL, Surface, box, html, reveal, styled

_SPEEDS = [("Slow", 2.5), ("Normal", 1.0), ("Fast", 0.3), ("Instant", 0.0)]


class Transport:
    def __init__(
        self,
        surface: Surface,
        send: Callable[[acts.Act], None],
        on_hint: Callable[[], None],
        on_pause_or_watch: Callable[[], None],
        note: Any,
    ) -> None:
        self._send = send
        self._is_updating = False
        self._shown: Controls | None = None
        button = surface._button
        self._undo = button(
            "Undo", partial(send, acts.Undo()), "pw-key-u", tip="To your last decision"
        )
        self._redo = button("Redo", partial(send, acts.Redo()), "pw-key-r")
        self._hint = button("Hint", on_hint, "pw-key-h", tip="Ask the search bot")
        self._run = button("Pause", on_pause_or_watch, "pw-key-p")
        self._step = button(
            "Step",
            partial(send, acts.StepOnce()),
            "pw-key-s",
            tip="One move of the bot or of the replay (S)",
        )
        self.speed = w.Dropdown(options=_SPEEDS, value=1.0, description="Speed", style=WHOLE_LABEL)
        self._slider = w.IntSlider(max=1, readout=False, description="Move", style=WHOLE_LABEL)
        self._position = html("pw-position")
        self._lines = Picker(surface, "Line", lambda line: send(acts.Jump(sys.maxsize, line)))
        for control, act in ((self._slider, acts.Jump), (self.speed, acts.SetPace)):
            changed = surface._asked(partial(self._send_value, act))
            control.observe(partial(self._unless_updating, changed), "value")
        timeline = [styled(self.speed, "pw-speed"), styled(self._slider, "pw-grow"), self._position]
        buttons = box(
            [self._undo, self._redo, self._hint, self._run, self._step, note], "pw-runners"
        )
        rows = [self._lines.widget, box(timeline, "pw-timeline"), buttons]
        self.widget = box(rows, "pw-transport")

    def show(self, frame: Frame, serial: int) -> None:
        controls, at, before = frame.controls, frame.moves_played, self._shown
        self._shown = controls
        self._undo.disabled = not controls.can_undo
        self._redo.disabled = at == controls.length
        self._hint.disabled = not frame.view.acting
        self._run.description = "Pause" if controls.is_running else "Watch"
        self._run.disabled = not controls.can_watch
        self._step.disabled = not controls.can_step
        self._position.value = markup.table.position(at, controls.length, serial)
        self._is_updating = True
        try:
            # One message for each. Told a new limit and value together, the browser's slider
            # answers with its old value, and that would wind the game back.
            self._slider.max = max(controls.length, self._slider.max)
            self._slider.value = at
            self._slider.max = max(controls.length, 1)
            self.speed.value = controls.pace
        finally:
            self._is_updating = False
        if not before or (before.forks, before.variation) != (controls.forks, controls.variation):
            later = enumerate(controls.forks, 1)
            names = [
                f"Variation {number}: move {depth}" + ("" if move is None else f", {move}")
                for number, (depth, move) in later
            ]
            self._lines.fill(["First line", *names], controls.variation)
            reveal(self._lines.widget, names)

    def _unless_updating(self, changed: Callable[[float], None], change: dict[str, float]) -> None:
        """Only a person's change counts as a touch, or is sent on."""
        if not self._is_updating:
            changed(change["new"])

    def _send_value(self, act: Callable[..., acts.Act], value: float) -> None:
        self._send(act(value))
