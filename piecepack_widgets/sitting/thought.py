"""A search that is run a little at a time, so that the table can answer in between."""

from __future__ import annotations

from time import perf_counter

from ..bots.advice import Advice
from ..bots.roster import bot_stream, own_view
from ..bots.search import Search, budget_of, think
from ..match.match import Match, seed_in_play

_SLICE = 0.01  # seconds


class Thought:
    """It comes to the move that the same search would make in one go."""

    def __init__(self, search: Search, match: Match) -> None:
        self.node = match.tree.node
        self.advice: Advice | None = None
        stream, self._budget = bot_stream(seed_in_play(match), match.seat), budget_of(search)
        state = own_view(match.game, match.state, stream, self.node.depth)
        self._thinking = think(search, match.game, state, stream, self._budget)
        self._left_off = perf_counter()

    def go_on(self) -> Advice | None:
        """Think for a moment. Returns the advice once there is any."""
        began = perf_counter()
        self._budget.leave_out(began - self._left_off)
        try:
            while not self.advice and perf_counter() < began + _SLICE:
                next(self._thinking)
        except StopIteration as done:
            self.advice = done.value
        self._left_off = perf_counter()
        return self.advice

    def finish(self) -> Advice:
        while not (advice := self.go_on()):
            pass
        return advice
