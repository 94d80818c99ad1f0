"""A learner's try at a task."""

from __future__ import annotations

from collections import deque
from typing import Literal

from ..engine.scene import Action
from ..engine.state import Move
from ..engine.steps import YourTurn
from ..match.forks import Rehearsal, fork, peek, script_after
from ..match.match import Match
from ..match.seats import HUMAN
from ..match.tree import Node
from ..sitting.acts import Play
from ..sitting.frame import Frame
from ..sitting.sitting import Sitting
from .replay import Page, turns_passed

Verdict = Literal["open", "solved", "game over", "out of turns", "out of reach"]
_MOST_TRIED = 400  # moves; the search for a way to the goal must not hold up a click


class Attempt:
    """It is a sitting at which the learner has every seat, and each click is judged."""

    def __init__(self, page: Page) -> None:
        assert isinstance(page.step, YourTurn)
        self.page, self.task = page, page.step
        self.match = self._rehearsal(page.start)
        self._sitting = Sitting(self.match, HUMAN)
        self.turns = self.task.turns or turns_passed([page.start, *page.played[:-1]]) + 1
        self._clicks: list[tuple[int, Verdict]] = [(page.start.depth, "open")]

    @property
    def verdict(self) -> Verdict:
        return self._clicks[-1][1]

    @property
    def is_solved(self) -> bool:
        return self.verdict == "solved"

    @property
    def hint(self) -> str:
        """The teacher's, or else the solution's next move."""
        if self.task.hint:
            return self.task.hint
        rest = self.rest_of_solution
        return (
            f"Try '{rest[0]}'." if rest else f"Retry, and begin with '{self.page.played[0].move}'."
        )

    @property
    def played(self) -> list[Node]:
        return self.match.tree.node.path()[self.page.start.depth + 1 :]

    @property
    def rest_of_solution(self) -> list[Move]:
        """What is left of the teacher's route, or nothing if the learner has left it."""
        solution = [node.move for node in self.page.played if node.move]
        moves = [node.move for node in self.played]
        return solution[len(moves) :] if solution[: len(moves)] == moves else []

    def frame(self) -> Frame:
        if self.verdict == "open":
            return self._sitting.frame()
        return Frame(self.match, self.match.tree.node, self.page.start.state.seat)

    def play(self, action: Action, frame_number: int) -> None:
        if self.verdict == "open":
            self._sitting.act(Play(action), frame_number)
            self.judge()

    def judge(self) -> None:
        """Give a verdict on whatever has been played since the last one."""
        node = self.match.tree.node
        if node.depth > self._clicks[-1][0]:
            verdict = self._verdict(node)
            if verdict == "open" and not self.rest_of_solution and self._is_hopeless(node):
                verdict = "out of reach"
            self._clicks.append((node.depth, verdict))

    def take_back(self) -> None:
        """Undo the last click, however many moves it made."""
        if len(self._clicks) > 1:
            self._clicks.pop()
            self.match.goto(self._clicks[-1][0])

    def _rehearsal(self, node: Node) -> Match:
        source = self.page.match
        return fork(source, node, *script_after(source, node), kind=Rehearsal)

    def _verdict(self, node: Node) -> Verdict:
        if self.task.goal(node.state.copy()):
            return "solved"
        if node.state.outcome:
            return "game over"
        passed = turns_passed(node.path()[self.page.start.depth :])
        return "out of turns" if passed >= self.turns else "open"

    def _is_hopeless(self, node: Node) -> bool:
        """True only if every way on has been tried, with chance falling as it will."""
        queue, seen, tried = deque([node]), set[object](), 0
        while queue:
            here = queue.popleft()
            for move in self.match.game.moves(here.state):
                if (tried := tried + 1) > _MOST_TRIED:
                    return False
                after = peek(self.match, here, move)
                verdict = self._verdict(after)
                if verdict == "solved":
                    return False
                if verdict == "open" and (key := (repr(after.state), after.streams)) not in seen:
                    seen.add(key)
                    queue.append(after)
        return True
