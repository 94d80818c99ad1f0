"""A review on the screen: the chart, the costliest decisions, and one of them on the board."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from ...coach import telling
from ...coach.coach import Coach
from ...coach.report import Judgement, Moves
from ...engine.scene import View
from ...match.tree import Node
from ...match.words import in_words
from ...render.camera import aspect
from ...render.still import picture, png
from ...sitting.frame import Frame
from ...teaching.pictures import illustrated
from ...teaching.pointers import Marks
from .. import markup
from ..buttons import ButtonRow, Choice
from ..surface import BREATH, Surface, box, html, reveal
from . import review_chart as chart

_FIRST_GAP, _GAP = 0.4, 1.5  # seconds
_WIDTH = 1000  # pixels


class ReviewPanel:
    """It keeps the coach thinking for as long as it is open. `tools` go beside the title.

    It pauses while `is_seen` says no."""

    def __init__(
        self,
        surface: Surface,
        coach: Coach,
        retry: Callable[[Node], object],
        *tools: Any,
        is_seen: Callable[[], bool] = lambda: True,
    ) -> None:
        self._surface, self._coach, self._retry, self._is_seen = surface, coach, retry, is_seen
        self._more = surface._button("Look harder", self._go_on)
        self._listed: Sequence[Judgement] = ()
        self._picked: Node | None = None
        self._pictured: tuple[Node, Moves, bool] | None = None
        self._title, self._chart = html("pw-grow"), html()
        self._board, self._caption = html("pw-review-board"), html("pw-grow")
        self._summary, self._luck = html(), html("pw-luck")
        self._list = ButtonRow(surface, "pw-decisions")
        self._again = surface._button("Try it again", self._try_again)
        self._again.button_style = "primary"
        left = box(
            [self._board, box([self._caption, self._again], "pw-review-caption")], "pw-review-main"
        )
        right = box([self._summary, self._list.widget, self._luck], "pw-review-side")
        parts = [
            box([self._title, self._more, *tools], "pw-line"),
            self._chart,
            box([left, right], "pw-review-body"),
        ]
        self.widget = box(parts, "pw-review")
        self._start()

    def _start(self) -> None:
        self.refresh()
        self._surface._timers.start("review", self._thinking(), BREATH)

    def _go_on(self) -> None:
        if self._coach.can_go_on:
            self._coach.go_on()
            self._start()

    def _thinking(self) -> Iterator[float]:
        due = time.monotonic() + _FIRST_GAP
        while self.widget.comm:
            try:
                has_more = self._coach.think()
            except Exception:
                self.refresh()
                raise
            if not has_more or time.monotonic() > due:
                self.refresh()
                while has_more and not self._is_seen():
                    yield _FIRST_GAP
                due = time.monotonic() + (_GAP if self._coach.share_done > 0.1 else _FIRST_GAP)
            if not has_more:
                return
            yield BREATH

    @property
    def _chosen(self) -> Judgement | None:
        """The one that was clicked, or else the worst."""
        picked = (each for each in self._listed if each.before is self._picked)
        return next(picked, max(self._listed, key=lambda each: each.loss.low, default=None))

    def refresh(self) -> None:
        coach, findings = self._coach, self._coach.findings()
        self._listed = coach.costliest(findings, telling.MOST_LISTED)
        # What is being studied stays in the list, whatever has overtaken it.
        if self._picked and all(each.before is not self._picked for each in self._listed):
            kept = [
                j for j in findings.judgements if j.before is self._picked and j.best != j.moves
            ]
            self._listed = sorted([*self._listed, *kept], key=lambda each: each.before.depth)
        chosen = self._chosen
        reveal(self._more, coach.can_go_on)
        self._title.value = markup.review.title(coach.game.title, coach.is_done, coach.share_done)
        flags = chart.flags(coach, self._listed, chosen)
        self._chart.value = markup.review.chart(
            chart.curves(coach, findings), flags, len(coach.line) - 1
        )
        self._summary.value = markup.review.summary(telling.verdict_on_play(coach, findings))
        self._luck.value = markup.review.notes(telling.luck_lines(coach, findings), findings.method)
        self._list.offer(
            [
                Choice(self._label(number, each), partial(self._pick, each.before), each is chosen)
                for number, each in enumerate(self._listed, 1)
            ]
        )
        self._show(chosen)

    def _label(self, number: int, each: Judgement) -> str:
        who = f"{self._coach.names[each.seat]}, " if self._coach.people[1:] else ""
        cost = f"{telling.grade(each, self._coach.is_done)}: {telling.points(each.loss)}"
        return f"{number}. {cost} · {who}move {each.before.depth + 1}"

    def _pick(self, node: Node) -> None:
        self._picked = node
        self.refresh()

    def _try_again(self) -> None:
        if chosen := self._chosen:
            self._retry(chosen.before)

    def _show(self, chosen: Judgement | None) -> None:
        coach = self._coach
        node, best = (chosen.before, chosen.best) if chosen else (coach.line[-1], ())
        reveal(self._again, chosen)
        is_certain = bool(chosen and telling.is_certain(chosen))
        if self._pictured == (node, best, is_certain):
            return
        self._pictured = node, best, is_certain
        if chosen:
            comparison = telling.MovesCompared(coach, chosen)
            scene, name = comparison.scene, coach.names[chosen.seat]
            self._caption.value = markup.review.caption(
                name, comparison.played, comparison.better, is_certain
            )
        else:
            scene = illustrated(Frame(coach.match, node, None).scene, Marks())
            self._caption.value = markup.review.summary("The last position.")
        words = in_words(coach.game, node.state, View(chosen and chosen.seat, coach.names))
        height = round(_WIDTH / aspect(scene.extent()))
        image = png(picture(scene, _WIDTH, height)) if scene.pieces else None
        self._board.value = markup.review.board(image, words, scene.background)
