"""A learner's try at a task."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

from ..engine.match import Match
from ..engine.recorder import ImpossibleChance
from ..engine.state import Move
from ..engine.timeline import Node
from .replay import Page, fork, line_to, turns_passed
from .steps import YourTurn

Verdict = Literal["open", "solved", "game over", "out of turns", "out of reach"]
_MOST_TRIED = 400  # moves; the search for a way to the goal must not hold up a click


class Rehearsal(Match):
    """Off the teacher's route a scripted result may not fit. The seed then stands in for it."""

    def _successor(self, move: Move, rolls: Sequence[int], draws: Sequence[object]) -> Node:
        script = scripted_rolls, scripted_draws = self._script
        drawn = self._timeline.node.streams[1]
        shorter = [scripted_draws[:end] for end in range(len(scripted_draws), drawn, -1)]
        fallbacks = [(r, d) for r in (scripted_rolls, ()) for d in (*shorter, ())]
        try:
            for fallback in fallbacks[:-1]:
                self._script = fallback
                with suppress(ImpossibleChance):
                    return super()._successor(move, rolls, draws)
            self._script = fallbacks[-1]
            return super()._successor(move, rolls, draws)
        finally:
            self._script = script


class Attempt:
    """Play on `match`, and call `judge` after each click."""

    def __init__(self, page: Page) -> None:
        assert isinstance(page.step, YourTurn)
        self.page, self.task = page, page.step
        self.match = self._rehearsal(page.start)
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
        return line_to(self.match._timeline.node)[self.page.start.depth + 1 :]

    @property
    def rest_of_solution(self) -> list[Move]:
        """What is left of the teacher's route, or nothing if the learner has left it."""
        solution = [node.move for node in self.page.played if node.move]
        moves = [node.move for node in self.played]
        return solution[len(moves) :] if solution[: len(moves)] == moves else []

    def judge(self) -> None:
        node = self.match._timeline.node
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
        (rolls, draws), (rolled, drawn) = self.page.match._script, node.streams
        return fork(self.page.match, node, rolls[rolled:], draws[drawn:], kind=Rehearsal)

    def _verdict(self, node: Node) -> Verdict:
        if self.task.goal(node.state.copy()):
            return "solved"
        if node.state.outcome:
            return "game over"
        passed = turns_passed(line_to(node)[self.page.start.depth :])
        return "out of turns" if passed >= self.turns else "open"

    def _is_hopeless(self, node: Node) -> bool:
        """True only if every way on has been tried, with chance falling as it will."""
        match = self._rehearsal(node)
        timeline = match._timeline
        queue, seen, tried = deque([timeline.node]), set[object](), 0
        while queue:
            timeline.go(queue.popleft())
            for move in match.moves():
                if (tried := tried + 1) > _MOST_TRIED:
                    return False
                after = match._successor(move, (), ())
                verdict = self._verdict(after)
                if verdict == "solved":
                    return False
                if verdict == "open" and (key := (repr(after.state), after.streams)) not in seen:
                    seen.add(key)
                    queue.append(after)
        return True
