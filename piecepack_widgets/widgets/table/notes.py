"""The drawer in which a note is put on a move."""

from __future__ import annotations

from collections.abc import Iterator

import ipywidgets as w

from ...match.match import LONGEST_NOTE
from ...sitting import acts
from .. import markup
from ..surface import box, html, styled
from .desk import Desk

_PAUSE_IN_TYPING = 0.4  # seconds


class NotePad:
    """It follows the move on the screen. Once somebody has typed, it stays while bots play on."""

    def __init__(self, desk: Desk) -> None:
        self._desk, self._about = desk, html()
        self._match = desk.match()
        self._node, self._is_touched = self._match.tree.node, False
        self._was_due = desk.field.frame.controls.is_due
        self._text = w.Textarea(self._node.note, rows=5, placeholder="What happened at the table?")
        desk.surface._on_value(self._text, lambda _: self._typed())
        help_ = html("pw-blurb", value="It is saved as you type. Go to another move to note that.")
        self.widget = box(
            [self._about, styled(self._text, "pw-typed", "pw-note-box"), help_], "pw-stack"
        )

    def _typed(self) -> None:
        if self._text.value != self._node.note:
            self._is_touched = True
            if not self._desk.surface._timers.start("note", self._saving(), _PAUSE_IN_TYPING):
                self.save()

    def _saving(self) -> Iterator[float]:
        self.save()
        yield from ()

    def save(self) -> None:
        text = self._text.value[:LONGEST_NOTE]
        if self._is_touched and text != self._node.note:
            self._desk.send(acts.Annotate(self._match, self._node, text))

    def refresh(self) -> None:
        frame, here = self._desk.field.frame, self._match.tree.node
        is_held = self._is_touched and self._was_due
        self._was_due = frame.controls.is_due or (is_held and here is not self._node)
        if here is not self._node and not is_held:
            if self._is_touched:
                # No act can be sent while the table draws. The move that was just made keeps it.
                self._node.note = self._text.value[:LONGEST_NOTE]
            self._node, self._is_touched = here, False
        if not self._is_touched:
            self._text.value = self._node.note
        told = [event.text for event in frame.told(self._node.events[-1:])]
        is_cut = len(self._text.value) > LONGEST_NOTE
        self._about.value = markup.table.note_heading(self._node.depth, told, is_cut * LONGEST_NOTE)
