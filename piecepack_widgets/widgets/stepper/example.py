"""One step of a lesson, as a small board under a notebook's paragraph."""

from __future__ import annotations

from typing import Any
from uuid import uuid4
from weakref import WeakValueDictionary

from IPython.display import display

from ...match.poster import Still
from ...teaching import pictures
from ...teaching.course import study_alone
from ...teaching.lesson import CheckedLesson
from ...teaching.replay import Page
from .. import markup
from ..buttons import Choice
from ..cell import running_cell
from ..surface import Surface, box, html
from .desk import StudyDesk

_by_cell: WeakValueDictionary[str, Example] = WeakValueDictionary()


def show_example(lesson: CheckedLesson, page: Page) -> None:
    """A cell that is run again frees the board that it showed before."""
    cell = running_cell(uuid4().hex)
    if old := _by_cell.get(cell):
        old.close()
    _by_cell[cell] = example = Example(lesson, page)
    display(example)  # type: ignore[no-untyped-call]


class Example(Surface):
    def __init__(self, lesson: CheckedLesson, page: Page) -> None:
        super().__init__("playfield.css", "table.css", "stepper.css")
        self._step, study = page, study_alone(lesson, page)
        self._desk = desk = StudyDesk(self, {}, self._tools)
        desk.rewind_label = "Reset"
        text = markup.stepper.instruction(page.step.text, bool(study.task))
        coach = box([html("pw-grow", "pw-instruction", value=text)], "pw-coach")
        has_cards = any(page.scene(n.state, True).hand for n in (page.start, page.end))
        self._arrange(box([coach, desk.widget], "pw-desk", "pw-example", *["pw-cards"] * has_cards))
        try:
            desk.field.board.reset(page.scene(page.end.state))
            desk.take_up(study)
        except BaseException:
            self.close()
            raise

    def _tools(self, tools: list[Choice]) -> list[Choice]:
        desk = self._desk
        return [*[Choice(desk.show_label, desk.play_out, True)] * desk.has_more_to_show, *tools]

    # Where no kernel runs.

    def _still(self) -> Still | None:
        return pictures.page_still(self._step)

    def _stand_in(self, still: Still | None) -> tuple[dict[str, Any], dict[str, Any]]:
        return {"text/html": pictures.html_with(self._step, still)}, {}

    def __repr__(self) -> str:
        return repr(self._step)
