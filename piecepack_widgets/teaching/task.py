"""A task as a puzzle: where a try stands, and whether it can still succeed."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from heapq import heappop, heappush
from itertools import count
from typing import Any, Literal, NamedTuple

from ..bots.advice import Thinking
from ..bots.keys import key_of
from ..engine.state import Move, State
from ..engine.steps import YourTurn
from ..match.forks import peek, rehearsal
from ..match.tree import Node
from .replay import Page, turns_passed

Verdict = Literal["open", "solved", "game over", "out of turns", "out of reach"]
MOST_TRIED = 20_000  # moves in one search


class Prospect(NamedTuple):
    """A position that is not lost and has no `route` was too large to search."""

    is_lost: bool
    route: tuple[Move, ...] = ()


def is_true(test: Callable[[Any], object] | None, state: State) -> bool:
    """A teacher's function may raise in a position that the teacher never thought of."""
    try:
        return bool(test and test(state.copy()))
    except Exception:
        return False


class Task:
    """Chance falls as the step's script and the lesson's seed say, so a route is certain."""

    def __init__(self, page: Page) -> None:
        assert isinstance(page.step, YourTurn)
        self.page, self.step = page, page.step
        self.turns = self.step.turns or turns_passed([page.start, *page.played[:-1]]) + 1
        self._script = rehearsal(page.match, page.start)
        self._lost: set[Hashable] = set()

    def verdict(self, node: Node) -> Verdict:
        """What can be said without looking ahead."""
        if is_true(self.step.goal, node.state):
            return "solved"
        if node.state.outcome:
            return "game over"
        if self._turns_used(node) >= self.turns:
            return "out of turns"
        return "out of reach" if is_true(self.step.too_late, node.state) else "open"

    def after(self, node: Node, move: Move) -> Node:
        return peek(self._script, node, move)

    def onward(self, node: Node) -> Iterator[Node]:
        return (self.after(node, move) for move in self.page.game.moves(node.state))

    def prospect(self, node: Node) -> Thinking[Prospect]:
        """The solution's moves are tried first, as most ways to the goal are made of them."""
        if self.verdict(node) != "open" or self._key(node) in self._lost:
            return Prospect(True)
        usual, order, tried = set(self.page.moves), count(), 0
        queue, seen = [(0, next(order), node)], {self._key(node)}
        while queue:
            strays, _, here = heappop(queue)
            try:
                successors = list(self.onward(here))
            except Exception:  # rules that fail here must not fail a move that led elsewhere
                return Prospect(False)
            for after in successors:
                if (verdict := self.verdict(after)) == "solved":
                    way = after.path()[node.depth + 1 :]
                    return Prospect(
                        False, tuple(each.move for each in way if each.move is not None)
                    )
                if verdict != "open" or (key := self._key(after)) in seen or key in self._lost:
                    continue
                seen.add(key)
                heappush(queue, (strays + (after.move not in usual), next(order), after))
            if (tried := tried + len(successors)) > MOST_TRIED:
                return Prospect(False)
            yield
        self._lost |= seen
        return Prospect(True)

    def _turns_used(self, node: Node) -> int:
        since = zip(range(node.depth - self.page.start.depth + 1), node.back(), strict=False)
        return turns_passed([each for _, each in since])

    def _key(self, node: Node) -> Hashable:
        return key_of(node.state), node.streams, self._turns_used(node)
