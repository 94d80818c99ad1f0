"""A learner's try at a task."""

from __future__ import annotations

from dataclasses import dataclass
from time import perf_counter

from ..bots.advice import Thinking, finish
from ..engine.scene import Action
from ..engine.state import Move
from ..match.forks import rehearsal
from ..match.seats import HUMAN
from ..match.tree import Node
from ..sitting.acts import Play
from ..sitting.frame import Frame
from ..sitting.sitting import Sitting
from .diagnosis import Diagnosis, fault_in
from .replay import Page
from .task import Prospect, Task, Verdict

_SLICE = 0.02  # seconds


@dataclass
class _Click:
    node: Node
    verdict: Verdict
    prospect: Prospect | None = None  # until it has been looked into
    fault: Diagnosis | None = None


class Attempt:
    """It is a sitting at which the learner has every seat, and each click is judged.

    Looking ahead can take longer than a click may, so `think` does it a slice at a time.
    """

    def __init__(self, page: Page) -> None:
        self.page, self.task = page, Task(page)
        self.match = rehearsal(page.match, page.start)
        self._sitting = Sitting(self.match, HUMAN)
        self._clicks = [_Click(self.match.tree.node, "open", Prospect(False, (*page.moves,)))]
        self._thinking = self._looking_ahead()

    @property
    def verdict(self) -> Verdict:
        return self._clicks[-1].verdict

    @property
    def fault(self) -> Diagnosis | None:
        return self._clicks[-1].fault

    @property
    def is_solved(self) -> bool:
        return self.verdict == "solved"

    @property
    def played(self) -> list[Node]:
        return self.match.tree.node.path()[self.page.start.depth + 1 :]

    @property
    def route(self) -> list[Move]:
        """A way to the goal from here, if one is known."""
        prospect = self._clicks[-1].prospect
        return list(prospect.route) if prospect else []

    @property
    def hint(self) -> str:
        """The teacher's, or else the next move of a way to the goal."""
        if self.task.step.hint:
            return self.task.step.hint
        first = self.page.moves[0]
        return f"Try '{self.route[0]}'." if self.route else f"Retry, and begin with '{first}'."

    @property
    def trouble(self) -> str:
        """For the teacher: what the goal raises in this position."""
        try:
            bool(self.task.step.goal(self.match.state))
        except Exception as error:
            return f"{type(error).__name__}: {error}"
        return ""

    def frame(self) -> Frame:
        if self.verdict == "open":
            return self._sitting.frame()
        return Frame(self.match, self.match.tree.node, self.page.seat)

    def play(self, action: Action, frame_number: int) -> None:
        if self.verdict == "open":
            try:
                self._sitting.act(Play(action), frame_number)
            finally:
                self._note_click()
            self.think()

    def think(self) -> bool:
        """Look ahead for a moment. Returns whether there is more to do."""
        deadline = perf_counter() + _SLICE
        return any(perf_counter() > deadline for _ in self._thinking)

    def judge(self) -> None:
        """Give a full verdict on whatever has been played."""
        self._note_click()
        finish(self._thinking)

    def take_back(self) -> None:
        """Undo the last click, however many moves it made."""
        if len(self._clicks) > 1:
            self._cut_to(len(self._clicks) - 1)
            self._thinking = self._looking_ahead()

    def _cut_to(self, clicks: int) -> None:
        del self._clicks[clicks:]
        self.match.goto(self._clicks[-1].node.depth)

    def _note_click(self) -> None:
        if (node := self.match.tree.node) is not self._clicks[-1].node:
            self._clicks.append(_Click(node, self.task.verdict(node)))
            self._thinking = self._looking_ahead()

    def _looking_ahead(self) -> Thinking[None]:
        """Through the clicks in order, so that the first to lose is the one that is explained."""
        for at, click in enumerate(self._clicks):
            if click.prospect or self.is_solved:
                continue
            earlier = self._clicks[at - 1]
            assert earlier.prospect is not None
            nodes = click.node.path()[earlier.node.depth + 1 :]
            prospect = yield from self._prospect(nodes, earlier.prospect.route)
            if prospect.is_lost:
                click.fault = yield from self._fault(nodes, earlier.prospect.route)
                click.verdict = "out of reach" if click.verdict == "open" else click.verdict
                self._cut_to(at + 1)
            click.prospect = prospect

    def _prospect(self, nodes: list[Node], route: tuple[Move, ...]) -> Thinking[Prospect]:
        if tuple(node.move for node in nodes) == route[: len(nodes)]:
            return Prospect(False, route[len(nodes) :])
        return (yield from self.task.prospect(nodes[-1]))

    def _fault(self, nodes: list[Node], route: tuple[Move, ...]) -> Thinking[Diagnosis]:
        """One click can be several moves, of which the first few may have been right."""
        for node in nodes[:-1]:
            prospect = yield from self._prospect([node], route)
            if prospect.is_lost:
                return fault_in(self.task, node, route)
            route = prospect.route
        return fault_in(self.task, nodes[-1], route)
