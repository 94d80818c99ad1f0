"""One step on a playfield, with what is said about it and the buttons that go with it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from markupsafe import Markup

from ...engine.events import Event
from ...engine.rules import Rule
from ...engine.scene import Action
from ...sitting.frame import Frame
from ...sitting.offer import label_of
from ...teaching import pointers
from ...teaching.attempt import Attempt
from ...teaching.luck import Fall
from ...teaching.pointers import Marks
from ...teaching.showing import Showing
from ...teaching.study import Study
from .. import markup
from ..buttons import ButtonRow, Choice
from ..in_words import InWords
from ..playfield import Playfield
from ..surface import BREATH, Surface, box, close_tree, html, mark_open, reveal
from .controls import WhatIf

_TEACHING_PACE = 2.5  # slower than a table, so that the eye can follow
_verdict: Callable[..., str] = markup.stepper.verdict


class StudyDesk:
    """The stepper and a tutorial's examples are both built round one.

    `on_drawn` is called after each drawing, and `tools` may add to the buttons that it is given.
    """

    study: Study

    def __init__(
        self,
        surface: Surface,
        keys: Mapping[str, str],
        tools: Callable[[list[Choice]], list[Choice]],
        on_drawn: Callable[[], object] = lambda: None,
    ) -> None:
        self._surface, self._with_tools, self._on_drawn = surface, tools, on_drawn
        self.rewind_label = "Rewind"
        self.way_on: Callable[[], str] = lambda: "Try any move."
        self._words_tab = surface._button("Play in words", self._toggle_words, "pw-tab")
        self.field = Playfield(surface, self._act, keys, self._words_tab)
        self._verdict, self._explanation = html("pw-verdicts"), html("pw-explanation")
        self._tools = ButtonRow(surface, "pw-line", "pw-tools")
        self.what_if = WhatIf(surface, self._branch)
        self._in_words: InWords | None = None
        self._drawer = box([], "pw-drawer")
        reveal(self._drawer, False)
        told = self.field.commentary(self.what_if.widget, self._explanation)
        shelves = box([told, self.field.panels, self._drawer], "pw-shelves")
        self.field.side.children = (self._tools.widget, self._verdict, shelves)
        self.widget = box([self.field.widget], "pw-cloth")

    def take_up(self, study: Study) -> None:
        self.study = study
        self._draw(pace=0)

    @property
    def has_more_to_show(self) -> bool:
        return not self.study.attempt and not self.study.showing.is_finished

    @property
    def show_label(self) -> str:
        return "Show the rest" if self.study.showing.at else "Show me"

    def play_out(self) -> None:
        earlier = self.study.watched_frame()
        self.study.finish()
        self._draw(earlier)

    # What the buttons and the board do.

    def _go(self, effects: int, pace: float = _TEACHING_PACE) -> None:
        self.study.go(effects)
        self._draw(pace=pace)

    def _then_draw(self, act: Callable[[], object]) -> Callable[[], None]:
        def run() -> None:
            act()
            self._draw()

        return run

    def _reset(self) -> None:
        self.study.reset()
        self._draw(pace=0)

    def _branch(self, fall: Fall, result: int | str) -> None:
        self.study.branch(fall, result)
        self._draw()

    def _hint(self) -> None:
        self.study.is_hinting = True
        self._draw()

    def _show_solution(self) -> None:
        self.study.give_up()
        self._draw(pace=0)
        self.play_out()

    def _act(self, action: Action) -> None:
        earlier = self.field.frame
        try:
            self.study.play(action, earlier.number)
        finally:  # the rules may have raised after some of the click's moves
            if (attempt := self.study.attempt) and not self._surface._is_live:
                attempt.judge()
            self._draw(earlier, pace=1.5)

    def _looking_ahead(self, attempt: Attempt) -> Iterator[float]:
        known = attempt.fault, attempt.route
        while attempt.think():
            yield BREATH
        if attempt.fault != known[0] or (self.study.is_hinting and attempt.route != known[1]):
            self._draw()

    def _toggle_words(self) -> None:
        old = self._in_words
        self._in_words = None if old else InWords(self._surface, self.field, self._act)
        self._drawer.children = [self._in_words.widget] if self._in_words else []
        reveal(self._drawer, self._in_words)
        mark_open(self._words_tab, not old)
        if self._in_words:
            self._in_words.refresh()
        elif old:
            close_tree(old.widget)

    # Drawing.

    def _draw(self, earlier: Frame | None = None, pace: float = _TEACHING_PACE) -> None:
        """The moves since an `earlier` frame are animated."""
        self._surface._timers.stop("looking ahead")
        if attempt := self.study.attempt:
            self._draw_attempt(attempt, earlier, pace)
            self._surface._timers.start("looking ahead", self._looking_ahead(attempt), BREATH)
        else:
            self._draw_showing(self.study.showing, earlier, pace)
        if self._in_words:
            self._in_words.refresh()
        self._on_drawn()

    def _draw_showing(self, showing: Showing, earlier: Frame | None, pace: float) -> None:
        study, events, refusal, marks = self.study, showing.events, showing.refusal, showing.marks()
        frame = study.frame()
        is_astray = study.is_by_hand and not showing.is_as_written
        self.field.show(
            frame,
            earlier=earlier,
            scene=marks.under(frame.scene),
            pace=pace,
            overlay=marks.frames,
            prompt=None if is_astray and frame.view.acting else self._prompt(showing, frame),
            rolls=showing.rolls,
            emphasis="spots" if is_astray or not showing.is_finished else "none",
        )
        is_midway = bool(showing.at) and not showing.is_finished
        rules = [events[-1].rule] if is_midway else self._rules_for(showing, events)
        to_come = len(showing.effects) - showing.at
        explained = markup.stepper.explanation(events, rules, to_come if is_midway else 0)
        self._explanation.value = (markup.rules.refusal(refusal) if refusal else "") + explained
        self._verdict.value = self._remark_on(showing)
        self.what_if.show(showing.chances() if showing.is_finished else ())
        self._tools.offer(self._with_tools(self._watching_tools(showing)))

    def _prompt(self, showing: Showing, frame: Frame) -> str:
        events = showing.events
        if showing.is_finished:
            is_open = showing.is_as_written and frame.view.acting
            refused = self.study.page.refused if is_open else None
            if refused is not None and pointers.click_for(frame.scene, [refused]):
                return f"Try “{refused}” yourself, or any other move."
            return events[-1].text if events and not showing.refusal else self.way_on()
        if not frame.view.acting:
            return events[-1].text if showing.at else f"Press {self.show_label} to see the move."
        on_board = pointers.click_for(frame.scene, showing.to_come)
        click = on_board[1] if on_board else frame.offer.action_for(showing.to_come[0])
        return f"Press {self.show_label}, or do it yourself: {label_of(click).rstrip('.')}."

    def _rules_for(self, showing: Showing, events: Sequence[Event]) -> list[Rule]:
        """The teacher's rules, or else those of the first and last effects.

        The rest are a click away."""
        page, refusal = self.study.page, showing.refusal
        named = page.rules if showing.is_as_written or self.study.task else ()
        events = events or page.events
        ends = () if refusal else [*events[:1], *events[-1:]]
        rules = named or dict.fromkeys(event.rule for event in ends)
        told = [refusal.rule] if refusal else []
        return [rule for rule in rules if rule not in told and rule.text not in page.step.text]

    def _remark_on(self, showing: Showing) -> str:
        study = self.study
        if showing.branch:
            cut_short = " They cannot all be played now." if showing.refusal else ""
            return _verdict("aside", "What if.", f"Same moves, other luck.{cut_short}")
        if study.task:
            if showing.match is study.page.match:
                return _verdict("aside", "One solution.", study.task.praise)
            praise = study.task.praise if study.earns_praise else "You found a way of your own."
            return _verdict("right", "Solved!", praise)
        if not showing.is_finished or showing.match is study.page.match:
            return ""
        if showing.is_as_written:
            return _verdict("right", "That is the move.") if study.is_by_hand else ""
        return _verdict("aside", "Your own move.", "It is legal, and this is what it does.")

    def _watching_tools(self, showing: Showing) -> list[Choice]:
        study, tools = self.study, []
        is_own = showing.match is study.page.match or showing.is_as_written
        if study.can_take_back and not (is_own and showing.is_finished):
            tools.append(Choice("Take it back", self._then_draw(study.take_back)))
        if not showing.is_finished and showing.at:
            tools.append(Choice("Next effect", partial(self._go, showing.at + 1)))
            tools.append(Choice("Previous effect", partial(self._go, showing.at - 1)))
        elif not showing.is_finished and len(showing.effects) > 1:
            tools.append(Choice("One effect at a time", partial(self._go, 1)))
        elif (
            showing.is_finished
            and showing.played
            and (study.task or not (is_own or showing.branch))
        ):
            tools.append(Choice("Rewind", partial(self._go, 0, 0)))
        if study.task:
            tools.append(Choice("Retry", self._reset))
            if showing.is_finished and not showing.branch and not study.earns_praise:
                tools.append(Choice("Solution", self._show_solution))
        elif showing.branch:
            tools.append(Choice("Back to what happened", self._then_draw(study.leave_branch)))
            tools.append(Choice("Reset", self._reset))
        elif showing.at:
            tools.append(Choice(self.rewind_label if is_own else "Reset", self._reset))
        return tools

    def _draw_attempt(self, attempt: Attempt, earlier: Frame | None, pace: float) -> None:
        study, frame, has_failed = self.study, attempt.frame(), attempt.verdict != "open"
        marks = study.page.marks or Marks()
        hinted = pointers.spots_for(frame.scene, attempt.route) if study.is_hinting else []
        self.field.show(
            frame,
            earlier=earlier,
            scene=marks.under(frame.scene),
            pace=pace,
            overlay=[*marks.frames, *map(pointers.framed, hinted)],
            prompt="Take the move back, or retry." if has_failed else None,
            rolls=None if attempt.played else (),
        )
        remarks = []
        if has_failed:
            text, rule = attempt.fault or ("Looking for the move that lost it…", None)
            remarks.append(_verdict("wrong", "Not quite.", text, rule))
        if trouble := attempt.trouble:
            told = f"The lesson's goal raised {trouble}. That counts as not met."
            remarks.append(_verdict("aside", "For the teacher.", told))
        if study.is_hinting:
            remarks.append(_verdict("aside", "Hint.", attempt.hint))
        self._verdict.value = Markup().join(remarks)
        events = [event for node in attempt.played for event in node.events]
        self._explanation.value = markup.stepper.explanation(
            events, () if has_failed else study.page.rules
        )
        self.what_if.show(())
        tools = [Choice("Hint", self._hint), Choice("Solution", self._show_solution)]
        if attempt.played:
            tools.append(Choice("Take it back", self._then_draw(study.take_back), has_failed))
            tools.append(Choice("Retry", self._reset))
        self._tools.offer(self._with_tools(tools))
