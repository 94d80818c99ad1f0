"""The stepper: a lesson on the live board."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from functools import partial
from html import escape

from ...bots.roster import default_bot
from ...engine.events import Event
from ...engine.game import AnyGame
from ...engine.rules import Rule
from ...engine.scene import Action, as_action
from ...engine.wording import count
from ...match.forks import fork
from ...match.match import Match, checked_seed, public_scene
from ...match.tree import Node
from ...match.words import headline
from ...render.still import still
from ...teaching import pictures, pointers
from ...teaching.attempt import Attempt
from ...teaching.lesson import Lesson, YourTurn, lesson_of
from ...teaching.pointers import Marks
from ...teaching.replay import Page
from ...teaching.showing import Chance, Showing
from .. import markup
from .. import stepper_markup as words
from ..buttons import ButtonRow, Choice
from ..in_words import InWords
from ..offer import Offer, perform
from ..playfield import Playfield
from ..seating import HUMAN
from ..surface import Still, Surface, box, close_tree, html, reveal
from ..table.table import Table
from .controls import Bookmark, Contents, WhatIf, bookmarks

_TEACHING_PACE = 2.5  # slower than a table, so that the eye can follow
_BOARD_HEIGHT = 48  # percent of the window, which leaves room for the instruction
_FAILURES = {
    "game over": "the game ended before you reached the goal.",
    "out of turns": "it ended the turn before you reached the goal.",
    "out of reach": "the goal cannot be reached from here.",
}


class Stepper(Surface):
    """A lesson, a step at a time. `table` is the game last opened from it, if there is one."""

    def __init__(
        self,
        lesson: Lesson,
        chapter: int | str = 1,
        *,
        games: Sequence[type[AnyGame]] = (),
        note: str = "",
    ) -> None:
        """With `games`, a row of buttons switches between their lessons."""
        start = (lesson._chapter_index(chapter), 0)
        super().__init__("table.css", "stepper.css")
        self.lesson, self._games = lesson, games
        self.table: Table | None = None
        self._places: dict[Lesson, Bookmark] = {lesson: start}
        self._solved: dict[Lesson, set[Bookmark]] = {}
        self._attempt: Attempt | None = None  # while a task is being tried
        self._selected: Hashable = None
        self._is_hinting = False

        self._shelf, self._contents = ButtonRow(self, "pw-line"), Contents(self, self._open)
        self._instruction = html("pw-grow", "pw-instruction")
        self._back = self._button("Back", partial(self._turn_page, -1))
        self._next = self._button("Next", self._go_on, "pw-next")
        self._field = Playfield(self, self._act)
        self._verdict, self._explanation = html(), html("pw-explanation")
        self._tools = ButtonRow(self, "pw-line", "pw-tools")
        self._what_if = WhatIf(self, self._branch)
        self._in_words = InWords(self, self._field, self._act)
        self._wants_words = False
        words_tab = self._button("Play in words", self._toggle_words, "pw-tab")
        self._field.focus_before, self._field.focus_after = self._next, words_tab
        # The answer to a click goes beside the board: under it, it would be off the screen.
        self._field.make_room(
            beside=[self._tools.widget, self._verdict, self._field.notice, self._explanation],
            under=[self._what_if.widget],
        )
        self._classroom = box(
            [
                self._shelf.widget,
                html("pw-blurb", value=escape(note)),
                self._contents.widget,
                box([self._instruction, self._back, self._next], "pw-coach"),
                self._field.widget,
                box([words_tab], "pw-line"),
                self._in_words.widget,
            ],
            "pw-stack",
            "pw-lesson",
        )
        self._return = self._button("Back to the lesson", partial(self._show_table, False))
        self._playroom = box([box([self._return], "pw-line")], "pw-stack")
        reveal(self._shelf.widget, games)
        reveal(self._playroom, False)
        self._arrange(self._classroom, self._playroom)
        try:
            self._take_up(lesson)
        except BaseException:
            self.close()
            raise

    # Moving through the lesson.

    @property
    def _here(self) -> Bookmark:
        return self._places[self.lesson]

    @property
    def _page(self) -> Page:
        return self.lesson._pages[self._here[0]][self._here[1]]

    def _take_up(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self._places.setdefault(lesson, (0, 0))
        self._solved.setdefault(lesson, set())
        self._shelf.offer(
            [Choice(g.title, partial(self._switch, g), type(lesson.game) is g) for g in self._games]
        )
        self._field.reset(public_scene(lesson._pages[0][0].match), _BOARD_HEIGHT)
        self._open(self._here)

    def _switch(self, game: type[AnyGame]) -> None:
        if lesson := lesson_of(game()):
            self._take_up(lesson)

    def _open(self, bookmark: Bookmark) -> None:
        self._places[self.lesson] = bookmark
        self._showing = Showing(self._page)
        self._attempt = Attempt(self._page) if isinstance(self._page.step, YourTurn) else None
        self._selected, self._is_hinting = None, False
        self._refresh(pace=0)

    def _neighbour(self, direction: int) -> Bookmark | None:
        everywhere = bookmarks(self.lesson)
        at = everywhere.index(self._here) + direction
        return everywhere[at] if at in range(len(everywhere)) else None

    def _turn_page(self, direction: int) -> None:
        if bookmark := self._neighbour(direction):
            self._open(bookmark)

    def _go_on(self) -> None:
        """One button leads all the way, so that the pointer or the focus can stay on it."""
        if not self._attempt and not self._showing.is_finished:
            self._play_out()
        elif self._neighbour(1):
            self._turn_page(1)
        else:
            self._sit_down(Match(self.lesson.game), 0)

    # Watching.

    def _play_out(self) -> None:
        unseen = () if self._showing.at else self._showing.played
        self._showing.finish()
        self._refresh(unseen)

    def _show_effect(self, direction: int) -> None:
        self._showing.go(self._showing.at + direction)
        self._refresh()

    def _watch_again(self) -> None:
        self._showing.go(0)
        self._refresh(pace=0)

    def _branch(self, chance: Chance, result: int | str) -> None:
        self._showing = self._showing.what_if(chance, result)
        self._refresh()

    def _leave_branch(self) -> None:
        self._showing = Showing(self._page)
        self._showing.finish()
        self._refresh()

    # Solving.

    def _act(self, action: Action) -> None:
        attempt = self._attempt
        if not attempt or attempt.verdict != "open":
            return
        match = attempt.match
        played, self._selected = perform(match, action)
        attempt.judge()
        if attempt.is_solved:
            self._solved[self.lesson].add(self._here)
            self._attempt, self._showing = None, Showing(self._page, match)
            self._showing.finish()
        self._refresh(played, pace=1.5)

    def _take_back(self) -> None:
        if self._attempt:
            self._attempt.take_back()
            self._selected = None
            self._refresh()

    def _hint(self) -> None:
        self._is_hinting = True
        self._refresh()

    def _show_solution(self) -> None:
        self._attempt, self._showing = None, Showing(self._page)
        self._refresh(pace=0)
        self._play_out()

    # A real game.

    def _play_on(self) -> None:
        source = self._attempt.match if self._attempt else self._showing.match
        node = source.tree.node if self._attempt else self._showing.node
        try:  # with new dice, unless the position itself came from the lesson's seed
            match = fork(source, node, seed=checked_seed(None))
        except ValueError:
            match = fork(source, node)
        if match.tree.node.state != node.state:
            match = fork(source, node)
        self._sit_down(match, self._page.start.state.seat)

    def _sit_down(self, match: Match, learner: int) -> None:
        bot = default_bot(match.game)
        table = Table(match, [HUMAN if s == learner else bot for s in range(match.game.players)])
        earlier, self.table = self.table, table
        self._playroom.children = (self._playroom.children[0], table)
        if earlier:
            close_tree(earlier)
        self._show_table(True)

    def _show_table(self, shown: bool) -> None:
        reveal(self._classroom, not shown)
        reveal(self._playroom, shown)
        (self._return if shown else self._next).focus()

    # Showing it.

    def _refresh(self, played: Sequence[Node] = (), pace: float = _TEACHING_PACE) -> None:
        step = self._page.step
        if self._attempt:
            self._show_attempt(self._attempt, played, pace)
        else:
            self._show_showing(self._showing, played, pace)
        self._instruction.value = words.instruction(step.text, isinstance(step, YourTurn))
        self._show_words()
        self._contents.show(self.lesson, self._here, self._solved[self.lesson])
        self._back.disabled = self._neighbour(-1) is None
        self._next.description = self._way_on()
        self._next.button_style = "" if self._attempt else "primary"

    def _toggle_words(self) -> None:
        self._wants_words = not self._wants_words
        self._show_words()

    def _show_words(self) -> None:
        reveal(self._in_words.widget, self._wants_words)
        if self._wants_words:
            self._in_words.refresh()

    def _way_on(self) -> str:
        if not self._attempt and not self._showing.is_finished:
            return "Show the rest" if self._showing.at else "Show me"
        if not (following := self._neighbour(1)):
            return "Start playing"
        return "Skip" if self._attempt else "Next" if following[1] else "Next chapter"

    def _show_showing(self, showing: Showing, played: Sequence[Node], pace: float) -> None:
        page, events, refusal, marks = self._page, showing.events, showing.refusal, showing.marks()
        offer = Offer(showing.match, page.start.state.seat, False, state=showing.state)
        offer.scene = marks.under(offer.scene)
        if showing.is_finished:
            prompt = (
                events[-1].text if events and not refusal else f"Press {self._way_on()} to go on."
            )
        else:
            prompt = events[-1].text if showing.at else "Press Show me to see the move."
        self._field.show(
            offer,
            played=played,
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
        explained = words.explanation(events, rules, to_come if is_midway else 0)
        self._explanation.value = (markup.refusal(refusal) if refusal else "") + explained
        self._verdict.value = self._remark_on(showing)
        self._what_if.show(showing.chances() if showing.is_finished else ())
        self._tools.offer(self._watching_tools(showing))

    def _rules_for(self, events: Sequence[Event]) -> list[Rule]:
        """The teacher's rules, or else those of the first and last effects.

        The rest are a click away."""
        ends = [*events[:1], *events[-1:]]
        return list(self._page.rules or dict.fromkeys(event.rule for event in ends))

    def _remark_on(self, showing: Showing) -> str:
        step = self._page.step
        if showing.is_branch:
            cut_short = " They cannot all be played now." if showing.refusal else ""
            return words.verdict(
                "aside", "What if.", f"The same moves, with other luck.{cut_short}"
            )
        if not isinstance(step, YourTurn):
            return ""
        if showing.match is self._page.match:
            return words.verdict("aside", "One solution.", step.praise)
        return words.verdict("right", "Solved!", step.praise)

    def _watching_tools(self, showing: Showing) -> list[Choice]:
        tools = []
        if showing.is_finished and showing.played:
            tools.append(Choice("Rewind", self._watch_again))
        elif showing.at:
            tools.append(Choice("Next effect", partial(self._show_effect, 1)))
            tools.append(Choice("Previous effect", partial(self._show_effect, -1)))
        elif len(showing.effects) > 1:
            tools.append(Choice("One effect at a time", partial(self._show_effect, 1)))
        if isinstance(self._page.step, YourTurn):
            tools.append(Choice("Retry", partial(self._open, self._here)))
        elif showing.is_branch:
            tools.append(Choice("Back to what happened", self._leave_branch))
        if not showing.node.state.outcome:
            tools.append(Choice("Play on from here", self._play_on))
        return tools

    def _show_attempt(self, attempt: Attempt, played: Sequence[Node], pace: float) -> None:
        page, match, failure = self._page, attempt.match, _FAILURES.get(attempt.verdict)
        viewer = page.start.state.seat if failure else match.seat
        offer = Offer(match, viewer, not failure, self._selected)
        offer.scene.buttons = [b for b in offer.scene.buttons if not as_action(b).autoplay]
        marks = page.marks or Marks()
        hinted = pointers.spots_for(offer.scene, attempt.rest_of_solution)
        offer.scene = marks.under(offer.scene)
        back = [Choice("Take it back", self._take_back, bool(failure))] if attempt.played else []
        self._field.show(
            offer,
            played=played,
            pace=pace,
            overlay=[*marks.frames, *(map(pointers.framed, hinted) if self._is_hinting else ())],
            prompt="Take the move back, or retry." if failure else None,
            rolls=next((node.rolls for node in reversed(attempt.played) if node.rolls), ()),
        )
        remarks = []
        if failure:
            remarks.append(words.verdict("wrong", "Not quite.", f"That was legal, but {failure}"))
        if self._is_hinting:
            remarks.append(words.verdict("aside", "Hint.", attempt.hint))
        self._verdict.value = "".join(remarks)
        events = [event for node in attempt.played for event in node.events]
        rules = [events[-1].rule] if failure and events else page.rules
        self._explanation.value = words.explanation(events, rules)
        self._what_if.show(())
        tools = [Choice("Hint", self._hint), Choice("Solution", self._show_solution), *back]
        if attempt.played:
            tools.append(Choice("Retry", partial(self._open, self._here)))
        if not match.outcome:
            tools.append(Choice("Play on from here", self._play_on))
        self._tools.offer(tools)

    # Where no kernel runs.

    def _still(self) -> Still | None:
        offer = self._field.offer
        return still(
            pictures.illustrated(offer.scene, Marks()),
            f"{self.lesson.title}. Run this cell to begin.",
        )

    def __repr__(self) -> str:
        (chapter, step), offer = self._here, self._field.offer
        steps = count(len(self.lesson.chapters[chapter].steps), "step")
        return (
            f"{self.lesson!r}\n\nChapter {chapter + 1}, at step {step + 1} of {steps}: "
            f"{self._page.step.text}\n{headline(offer.state, offer.match.names)}.\n"
            f"{offer.match.game.describe(offer.state, offer.view)}"
        ).rstrip()
