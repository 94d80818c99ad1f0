"""The answers to a question about real dice and tiles. They lie over the table's buttons."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from ...sitting import acts
from ...sitting.frame import Frame
from .. import markup
from ..buttons import ButtonRow, Choice
from ..surface import Surface, box, html, reveal

_MOST_RECALLED = 4


class Asking:
    def __init__(self, surface: Surface, send: Callable[[acts.Act], None]) -> None:
        self._surface, self._send = surface, send
        self._so_far, self._answers = html("pw-grow"), ButtonRow(surface, "pw-results")
        self._back = surface._button("Take it back", self._on(acts.Undo()), tip="U")
        leave = surface._button("Let the computer decide", self._on(acts.LeaveToChance()))
        line = box([self._so_far, self._back, leave], "pw-line")
        self.widget = box([self._answers.widget, line], "pw-enquiry")
        reveal(self.widget, False)

    def _on(self, act: acts.Act) -> Callable[[], object]:
        return self._surface._unless_late(partial(self._send, act))

    def show(self, frame: Frame) -> None:
        question = frame.controls.question
        reveal(self.widget, question)
        answers = question.answers.items() if question else ()
        self._answers.offer([Choice(label, self._on(acts.Tell(r))) for r, label in answers])
        if question:
            self._back.disabled = not frame.controls.can_undo
            happened = [event.text for event in frame.told(question.events[-1:])]
            given = [label for _, label in question.given]
            self._so_far.value = markup.table.so_far(
                happened, given[-_MOST_RECALLED:], len(given) > _MOST_RECALLED
            )
