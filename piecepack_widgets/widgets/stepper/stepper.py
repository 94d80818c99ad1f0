"""The stepper: a lesson on the live board."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from markupsafe import Markup, escape

from ...engine.events import Event
from ...engine.game import AnyGame
from ...engine.rules import Rule
from ...engine.scene import Action
from ...engine.steps import YourTurn
from ...engine.wording import count
from ...match.match import Match
from ...render.still import still
from ...sitting.folder import data_folder
from ...sitting.frame import Frame
from ...sitting.library import Library
from ...teaching import pictures, pointers
from ...teaching.attempt import Attempt
from ...teaching.course import Course
from ...teaching.lesson import Lesson, lesson_of
from ...teaching.pointers import Marks
from ...teaching.progress import Bookmark, keep_choice
from ...teaching.showing import Luck, Showing
from .. import markup
from ..buttons import ButtonRow, Choice
from ..in_words import InWords
from ..playfield import Playfield
from ..surface import Still, Surface, box, html, reveal
from ..table.side_table import SideTable
from ..table.table import Table
from .controls import Contents, WhatIf

_TEACHING_PACE = 2.5  # slower than a table, so that the eye can follow
_KEYS = {"B": "back", "F": "full screen"}
_FAILURES = {
    "game over": "the game ended before you reached the goal.",
    "out of turns": "it ended the turn before you reached the goal.",
    "out of reach": "the goal cannot be reached from here.",
}
_verdict: Callable[[str, str, str], str] = markup.stepper.verdict


class Stepper(Surface):
    """A lesson, a step at a time. `table` is the game last opened from it, if there is one."""

    def __init__(
        self,
        lesson: Lesson,
        chapter: int | str | None,
        library: Library,
        *,
        games: Sequence[type[AnyGame]] = (),
        note: str = "",
    ) -> None:
        """With `games`, a row of buttons switches between their lessons."""
        self._on_written = self._guarded(self._show_notes)
        self._course = Course(lesson, chapter, self._on_written)
        super().__init__("playfield.css", "table.css", "stepper.css")
        self._games, self._courses = games, {type(lesson.game): self._course}
        self._notes = html()
        library.meet(lesson.game)
        self._side = SideTable(
            self, library, "Back to the lesson", self._leave_table, self._leave_classroom
        )
        self._shelf, self._contents = ButtonRow(self, "pw-shelf"), Contents(self, self._open)
        self._instruction = html("pw-grow", "pw-instruction")
        self._back = self._button("Back", partial(self._turn_page, -1), "pw-key-b")
        self._next = self._button("Next", self._go_on, "pw-next")
        self._words_tab = self._button("Play in words", self._toggle_words, "pw-tab")
        self._field = Playfield(self, self._act, _KEYS, self._words_tab)
        self._verdict, self._explanation = html("pw-verdicts"), html("pw-explanation")
        self._tools = ButtonRow(self, "pw-line", "pw-tools")
        self._what_if = WhatIf(self, self._branch)
        self._in_words = InWords(self, self._field, self._act)
        self._wants_words = False
        self._drawer = box([self._in_words.widget], "pw-drawer")
        told = self._field.commentary(self._what_if.widget, self._explanation)
        shelves = box([told, self._field.panels, self._drawer], "pw-shelves")
        self._field.side.children = (self._tools.widget, self._verdict, shelves)
        self._classroom = box(
            [
                self._notes,
                self._side.offer,
                self._shelf.widget,
                html("pw-blurb", value=escape(note)),
                self._contents.widget,
                box([self._instruction, self._back, self._next], "pw-coach"),
                box([self._field.widget], "pw-cloth"),
            ],
            "pw-desk",
            "pw-lesson",
        )
        reveal(self._shelf.widget, games)
        self._arrange(self._classroom, self._side.widget)
        try:
            self._take_up(self._course)
        except BaseException:
            self.close()
            raise

    @property
    def lesson(self) -> Lesson:
        return self._course.lesson

    @property
    def table(self) -> Table | None:
        return self._side.table

    # Moving through the lesson.

    def _take_up(self, course: Course) -> None:
        self._course, kind = course, type(course.lesson.game)
        self._shelf.offer(
            [Choice(g.title, partial(self._switch, g), g is kind) for g in self._games]
        )
        self._field.board.reset(course.opening().scene)
        self._refresh(pace=0)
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

    def _switch(self, game: type[AnyGame]) -> None:
        if game not in self._courses and (lesson := lesson_of(game())):
            self._courses[game] = Course(lesson, None, self._on_written)
        self._take_up(self._courses[game])
        keep_choice(game.__name__)

    def _open(self, bookmark: Bookmark) -> None:
        self._course.open(bookmark)
        self._contents.greet(())
        self._refresh(pace=0)

    def _start_over(self) -> None:
        self._course.start_over()
        self._take_up(self._course)

    def _turn_page(self, direction: int) -> None:
        if bookmark := self._course.neighbour(direction):
            self._open(bookmark)

    def _go_on(self) -> None:
        """One button leads all the way, so that the pointer or the focus can stay on it."""
        course = self._course
        if not course.attempt and not course.showing.is_finished:
            self._play_out()
        elif course.neighbour(1):
            self._turn_page(1)
        else:
            self._sit_down(course.new_game)

    # Watching.

    def _play_out(self) -> None:
        self._course.showing.finish()
        self._refresh(self._field.frame)

    def _show_effect(self, direction: int) -> None:
        self._course.showing.go(self._course.showing.at + direction)
        self._refresh()

    def _watch_again(self) -> None:
        self._course.showing.go(0)
        self._refresh(pace=0)

    def _branch(self, chance: Luck, result: int | str) -> None:
        self._course.branch(chance, result)
        self._refresh()

    def _leave_branch(self) -> None:
        self._course.leave_branch()
        self._refresh()

    # Solving.

    def _act(self, action: Action) -> None:
        self._course.play(action, self._field.frame.number)
        self._refresh(self._field.frame, pace=1.5)

    def _take_back(self) -> None:
        if attempt := self._course.attempt:
            attempt.take_back()
            self._refresh()

    def _hint(self) -> None:
        self._course.is_hinting = True
        self._refresh()

    def _show_solution(self) -> None:
        self._course.give_up()
        self._refresh(pace=0)
        self._play_out()

    # A real game.

    def _sit_down(self, make_game: Callable[[], tuple[Match, list[str]]]) -> None:
        self._side.open(*make_game())

    def _leave_classroom(self) -> None:
        reveal(self._classroom, False)

    def _leave_table(self) -> None:
        self._side.hide()
        reveal(self._classroom, True)
        self._next.focus()

    # Showing it.

    def _refresh(self, earlier: Frame | None = None, pace: float = _TEACHING_PACE) -> None:
        """The moves since an `earlier` frame are animated."""
        course, step = self._course, self._course.page.step
        if course.attempt:
            self._show_attempt(course.attempt, earlier, pace)
        else:
            self._show_showing(course.showing, earlier, pace)
        self._instruction.value = markup.stepper.instruction(step.text, isinstance(step, YourTurn))
        self._show_words()
        self._show_notes()
        self._contents.show(course)
        self._back.disabled = course.neighbour(-1) is None
        self._next.description = self._way_on()
        self._next.button_style = "" if course.attempt else "primary"

    def _show_notes(self) -> None:
        folder = data_folder()
        self._notes.value = markup.table.notes(
            [folder.trouble] if folder and folder.trouble else []
        )

    def _toggle_words(self) -> None:
        self._wants_words = not self._wants_words
        self._show_words()

    def _show_words(self) -> None:
        reveal(self._drawer, self._wants_words)
        self._words_tab._dom_classes = ("pw-button", "pw-tab", *["pw-open"] * self._wants_words)
        if self._wants_words:
            self._in_words.refresh()

    def _way_on(self) -> str:
        if not self._course.attempt and not self._course.showing.is_finished:
            return "Show the rest" if self._course.showing.at else "Show me"
        if not (following := self._course.neighbour(1)):
            return "Start playing"
        return "Skip" if self._course.attempt else "Next" if following[1] else "Next chapter"

    def _show_showing(self, showing: Showing, earlier: Frame | None, pace: float) -> None:
        page, events, refusal, marks = (
            self._course.page,
            showing.events,
            showing.refusal,
            showing.marks(),
        )
        frame = self._course.frame()
        if showing.is_finished:
            prompt = (
                events[-1].text if events and not refusal else f"Press {self._way_on()} to go on."
            )
        else:
            prompt = events[-1].text if showing.at else "Press Show me to see the move."
        self._field.show(
            frame,
            earlier=earlier,
            scene=marks.under(frame.scene),
            pace=pace,
            overlay=marks.frames,
            prompt=prompt,
            rolls=showing.rolls,
        )
        is_midway = bool(showing.at) and not showing.is_finished
        rules = [events[-1].rule] if is_midway else self._rules_for(events)
        if refusal:
            rules = [rule for rule in page.rules if rule != refusal.rule]
        to_come = len(showing.effects) - showing.at
        explained = markup.stepper.explanation(events, rules, to_come if is_midway else 0)
        self._explanation.value = (markup.rules.refusal(refusal) if refusal else "") + explained
        self._verdict.value = self._remark_on(showing)
        self._what_if.show(showing.chances() if showing.is_finished else ())
        self._tools.offer(self._watching_tools(showing))

    def _rules_for(self, events: Sequence[Event]) -> list[Rule]:
        """The teacher's rules, or else those of the first and last effects.

        The rest are a click away."""
        ends = [*events[:1], *events[-1:]]
        return list(self._course.page.rules or dict.fromkeys(event.rule for event in ends))

    def _remark_on(self, showing: Showing) -> str:
        step = self._course.page.step
        if showing.is_branch:
            cut_short = " They cannot all be played now." if showing.refusal else ""
            return _verdict("aside", "What if.", f"The same moves, with other luck.{cut_short}")
        if not isinstance(step, YourTurn):
            return ""
        if showing.match is self._course.page.match:
            return _verdict("aside", "One solution.", step.praise)
        return _verdict("right", "Solved!", step.praise)

    def _watching_tools(self, showing: Showing) -> list[Choice]:
        tools = []
        if showing.is_finished and showing.played:
            tools.append(Choice("Rewind", self._watch_again))
        elif showing.at:
            tools.append(Choice("Next effect", partial(self._show_effect, 1)))
            tools.append(Choice("Previous effect", partial(self._show_effect, -1)))
        elif len(showing.effects) > 1:
            tools.append(Choice("One effect at a time", partial(self._show_effect, 1)))
        if isinstance(self._course.page.step, YourTurn):
            tools.append(Choice("Retry", partial(self._open, self._course.here)))
        elif showing.is_branch:
            tools.append(Choice("Back to what happened", self._leave_branch))
        if not showing.is_at_the_end:
            tools.append(
                Choice("Play on from here", partial(self._sit_down, self._course.game_from_here))
            )
        return tools

    def _show_attempt(self, attempt: Attempt, earlier: Frame | None, pace: float) -> None:
        page, frame, failure = self._course.page, attempt.frame(), _FAILURES.get(attempt.verdict)
        marks = page.marks or Marks()
        hinted = pointers.spots_for(frame.scene, attempt.rest_of_solution)
        back = [Choice("Take it back", self._take_back, bool(failure))] if attempt.played else []
        self._field.show(
            frame,
            earlier=earlier,
            scene=marks.under(frame.scene),
            pace=pace,
            overlay=[
                *marks.frames,
                *(map(pointers.framed, hinted) if self._course.is_hinting else ()),
            ],
            prompt="Take the move back, or retry." if failure else None,
            rolls=None if attempt.played else (),
        )
        remarks = []
        if failure:
            remarks.append(_verdict("wrong", "Not quite.", f"That was legal, but {failure}"))
        if self._course.is_hinting:
            remarks.append(_verdict("aside", "Hint.", attempt.hint))
        self._verdict.value = Markup().join(remarks)
        events = [event for node in attempt.played for event in node.events]
        rules = [events[-1].rule] if failure and events else page.rules
        self._explanation.value = markup.stepper.explanation(events, rules)
        self._what_if.show(())
        tools = [Choice("Hint", self._hint), Choice("Solution", self._show_solution), *back]
        if attempt.played:
            tools.append(Choice("Retry", partial(self._open, self._course.here)))
        if not frame.is_over:
            tools.append(
                Choice("Play on from here", partial(self._sit_down, self._course.game_from_here))
            )
        self._tools.offer(tools)

    # Where no kernel runs.

    def _still(self) -> Still | None:
        course = self._course
        marks = course.page.marks or Marks() if course.attempt else course.showing.marks()
        return still(
            pictures.illustrated(marks.under(self._field.frame.scene), Marks()),
            f"{self.lesson.title}. Run this cell to begin.",
        )

    def __repr__(self) -> str:
        (chapter, step), frame = self._course.here, self._field.frame
        steps = count(len(self.lesson.chapters[chapter].steps), "step")
        return (
            f"{self.lesson!r}\n\nChapter {chapter + 1}, at step {step + 1} of {steps}: "
            f"{self._course.page.step.text}\n{frame.headline}.\n"
            f"{frame.description}"
        ).rstrip()
