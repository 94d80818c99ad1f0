"""The stepper: a lesson on the live board."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial

from markupsafe import escape

from ...engine.wording import count
from ...match.match import Match
from ...match.poster import Still, still
from ...sitting.library import Library
from ...sitting.seating import Seats
from ...teaching import pictures
from ...teaching.course import Course
from ...teaching.lesson import CheckedLesson
from ...teaching.pointers import Marks
from ...teaching.progress import Bookmark
from .. import markup
from ..buttons import ButtonRow, Choice
from ..surface import Surface, box, html, reveal
from ..table.side_table import SideTable
from ..table.table import Table
from .controls import ChapterBar
from .desk import StudyDesk

Shelf = Mapping[str, Callable[[], CheckedLesson]]
_KEYS = {"B": "back", "F": "full screen"}


class Stepper(Surface):
    """A lesson, a step at a time. `table` is the game last opened from it, if there is one."""

    def __init__(
        self,
        lesson: CheckedLesson,
        chapter: int | str | None,
        library: Library,
        *,
        shelf: Shelf | None = None,
        label: str = "",
        note: str = "",
        on_chosen: Callable[[CheckedLesson], object] = lambda lesson: None,
    ) -> None:
        """With a `shelf`, a row of buttons switches between lessons. `label` is this one's."""
        self._on_written = self._guarded(self._show_warning)
        self._course = Course(lesson, chapter, self._on_written)
        super().__init__("playfield.css", "table.css", "stepper.css")
        self._lessons, self._courses = shelf or {}, {label: self._course}
        self._warnings, self._on_chosen = html(), on_chosen
        library.meet(lesson.game)
        self._side = SideTable(
            self, library, "Back to the lesson", self._leave_table, self._leave_classroom
        )
        self._shelf, self._contents = ButtonRow(self, "pw-shelf"), ChapterBar(self, self._open)
        self._instruction = html("pw-grow", "pw-instruction")
        self._back = self._button("Back", partial(self._turn_page, -1), "pw-key-b")
        self._next = self._button("Next", self._go_on, "pw-next")
        self._desk = StudyDesk(self, _KEYS, self._tools, self._show_place)
        self._desk.way_on = lambda: f"Press {self._way_on()} to go on."
        self._classroom = box(
            [
                self._warnings,
                self._side.offer,
                self._shelf.widget,
                html("pw-blurb", value=escape(note)),
                self._contents.widget,
                box([self._instruction, self._back, self._next], "pw-coach"),
                self._desk.widget,
            ],
            "pw-desk",
            "pw-lesson",
        )
        reveal(self._shelf.widget, shelf)
        self._arrange(self._classroom, self._side.widget)
        try:
            self._switch(label)
        except BaseException:
            self.close()
            raise

    @property
    def lesson(self) -> CheckedLesson:
        return self._course.lesson

    @property
    def table(self) -> Table | None:
        return self._side.table

    # Moving through the lesson.

    def _chosen(self, label: str) -> None:
        self._switch(label)
        self._on_chosen(self.lesson)

    def _switch(self, label: str) -> None:
        if label not in self._courses:
            self._courses[label] = Course(self._lessons[label](), None, self._on_written)
        self._shelf.offer([Choice(n, partial(self._chosen, n), n == label) for n in self._lessons])
        self._take_up(self._courses[label])

    def _take_up(self, course: Course) -> None:
        self._course = course
        self._desk.field.board.reset(course.opening().scene)
        self._desk.take_up(course.study)
        self._contents.greet(self._greeting())

    def _greeting(self) -> list[Choice]:
        progress = self._course.progress
        if progress.place not in ((0, 0), self._course.here):
            chapter, step = progress.place
            label = f"Go on from chapter {chapter + 1}, step {step + 1}"
            return [Choice(label, partial(self._open, progress.place))]
        has_begun = progress.solved or progress.place != (0, 0)
        return [Choice("Clear my progress", self._confirm_clearing)] if has_begun else []

    def _confirm_clearing(self) -> None:
        """The question takes the pressed button's slot, so a double click clears nothing."""
        question = Choice("Forget your place and ticks?", None)
        keep = Choice("No", lambda: self._contents.greet(self._greeting()))
        self._contents.greet([question, Choice("Yes", self._start_over), keep])

    def _open(self, bookmark: Bookmark) -> None:
        self._course.open(bookmark)
        self._contents.greet(())
        self._desk.take_up(self._course.study)

    def _start_over(self) -> None:
        self._course.start_over()
        self._take_up(self._course)

    def _turn_page(self, direction: int) -> None:
        if bookmark := self._course.neighbour(direction):
            self._open(bookmark)

    def _go_on(self) -> None:
        """One button leads all the way, so that the pointer or the focus can stay on it."""
        course = self._course
        if self._desk.has_more_to_show:
            self._desk.play_out()
        elif course.neighbour(1):
            self._turn_page(1)
        else:
            self._sit_down(course.new_game)

    # A real game.

    def _sit_down(self, make_game: Callable[[], tuple[Match, Seats]]) -> None:
        self._side.open(*make_game())

    def _leave_classroom(self) -> None:
        reveal(self._classroom, False)

    def _leave_table(self) -> None:
        self._side.hide()
        reveal(self._classroom, True)
        self._next.focus()

    # Showing it.

    def _tools(self, tools: list[Choice]) -> list[Choice]:
        study = self._course.study
        node = study.attempt.match.tree.node if study.attempt else study.showing.node
        play_on = Choice("Play on from here", partial(self._sit_down, study.game_from_here))
        return tools if node.state.outcome else [*tools, play_on]

    def _show_place(self) -> None:
        course, study = self._course, self._course.study
        self._instruction.value = markup.stepper.instruction(study.page.step.text, bool(study.task))
        self._show_warning()
        self._contents.show(course)
        self._back.disabled = course.neighbour(-1) is None
        self._next.description = self._way_on()
        self._next.button_style = "" if study.attempt else "primary"

    def _show_warning(self) -> None:
        self._warnings.value = markup.keeping_warning()

    def _way_on(self) -> str:
        if self._desk.has_more_to_show:
            return self._desk.show_label
        if not (following := self._course.neighbour(1)):
            return "Start playing"
        return "Skip" if self._course.study.attempt else "Next" if following[1] else "Next chapter"

    # Where no kernel runs.

    def _still(self) -> Still | None:
        study = self._course.study
        marks = study.page.marks or Marks() if study.attempt else study.showing.marks()
        return still(
            pictures.illustrated(marks.under(self._desk.field.frame.scene), Marks()),
            f"{self.lesson.title}. Run this cell to begin.",
        )

    def __repr__(self) -> str:
        (chapter, step), frame = self._course.here, self._desk.field.frame
        steps = count(len(self.lesson.chapters[chapter].steps), "step")
        return (
            f"{self.lesson!r}\n\nChapter {chapter + 1}, at step {step + 1} of {steps}: "
            f"{self._course.study.page.step.text}\n{frame.headline}.\n"
            f"{frame.description}"
        ).rstrip()
