"""The controls that move a table through time: undo, the timeline, variations and speed."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import ipywidgets as w

from ...match.tree import Node, Tree
from ..buttons import Picker
from ..surface import box, html, reveal, styled

if TYPE_CHECKING:
    from .table import Table

# How much each speed stretches a bot's pauses. At 0 the bots play as fast as they can think.
_SPEEDS = [("Slow", 2.5), ("Normal", 1.0), ("Fast", 0.3), ("Instant", 0.0)]


class Transport:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._is_updating = False
        self._listed: tuple[Tree, int, int] | None = None
        button = table._button
        self._undo = button(
            "Undo", partial(table._jump_to_decision, -1), tip="To your last decision"
        )
        self._redo = button("Redo", partial(table._jump_to_decision, 1))
        self._hint = button("Hint", table._hint, tip="Ask the search bot")
        self._run = button("Pause", table._toggle_running, "pw-run")
        self._step = button("Step", table._step_once, tip="One move of the bot or of the replay")
        label = {"description_width": "initial"}
        self.speed = w.Dropdown(options=_SPEEDS, value=1.0, description="Speed", style=label)
        self._slider = w.IntSlider(max=1, readout=False, description="Move", style=label)
        self._position = html("pw-position")
        self._lines = Picker(table, "Line", self._line_chosen)
        table._on_value(self._slider, self._scrubbed)
        timeline = box([styled(self._slider, "pw-grow"), self._position], "pw-timeline")
        self.widget = box(
            [
                *(self._undo, self._redo, self._hint, self._run, self._step),
                *(styled(self.speed, "pw-speed"), timeline, self._lines.widget),
            ],
            "pw-line",
            "pw-transport",
        )

    @property
    def pace(self) -> float:
        return float(self.speed.value)

    def refresh(self) -> None:
        table = self._table
        seating, timeline = table._seating, table.match.tree
        last = len(timeline.line) - 1
        has_bots = len(seating.people) < len(seating.seats)
        self._undo.disabled = seating.decision(-1) is None
        self._redo.disabled = timeline.node.depth == last
        self._hint.disabled = not table._field.offer.acting
        can_step = seating.bot_to_move or timeline.node.depth < last
        self._run.description = "Pause" if table._is_running else "Watch"
        self._run.disabled = not (can_step or has_bots or table.match.outcome)
        self._step.disabled = not can_step
        self._position.value = f"{timeline.node.depth} of {last}"
        self._is_updating = True
        try:
            # One message for each. Told a new limit and value together, the browser's slider
            # answers with its old value, and that would wind the game back.
            self._slider.max = max(last, self._slider.max)
            self._slider.value = timeline.node.depth
            self._slider.max = max(last, 1)
        finally:
            self._is_updating = False
        in_view = timeline.variation
        if self._listed != (timeline, len(timeline.branches), in_view):
            self._listed = (timeline, len(timeline.branches), in_view)
            self._lines.fill(
                [_name(n, tip) for n, tip in enumerate(b[-1] for b in timeline.branches)], in_view
            )
            reveal(self._lines.widget, len(timeline.branches) > 1)

    def _scrubbed(self, moves: int) -> None:
        if not self._is_updating:
            self._table._jump(min(moves, len(self._table.match.tree.line) - 1))

    def _line_chosen(self, variation: int) -> None:
        self._table._jump(self._table.match.tree.branches[variation][-1].depth, variation)


def _name(number: int, tip: Node) -> str:
    if not number:
        return "First line"
    node = tip
    while node.parent and node.parent.children[0] is node:
        node = node.parent
    return f"Variation {number}: move {node.depth}, {node.move}"
