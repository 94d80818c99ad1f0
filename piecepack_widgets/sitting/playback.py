"""The moves that nobody clicks: the bots' turns, and the replay of a line."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ..bots.roster import find_bot, move_of
from ..bots.search import Search
from ..engine.state import Move
from .glimpses import GLIMPSE_SECONDS, glimpses
from .seating import Seating
from .thought import Thought

_PAUSE_AFTER_STEP, _PAUSE_AFTER_CHANCE, _SHORTEST_PAUSE = 0.2, 0.8, 0.04  # seconds


class Playback:
    def __init__(self, seating: Seating, play: Callable[[Move], object]) -> None:
        self._seating, self._match, self._play = seating, seating.match, play
        self.is_paused = self.is_replaying = False
        self._thought: Thought | None = None
        if seating.people:  # bots alone replay a game that is opened at its start
            self.hold_in_the_past()

    @property
    def can_step(self) -> bool:
        return self._seating.bot_to_move or self._match.tree.has_future

    @property
    def is_due(self) -> bool:
        replays = self.is_replaying and self._match.tree.has_future
        return not self.is_paused and (self._seating.bot_to_move or replays)

    @property
    def is_running(self) -> bool:
        """Whether the bots will move when their turn comes."""
        tree = self._match.tree
        is_at_end = not tree.has_future and not tree.node.state.outcome
        return self.is_due or (self._seating.has_bots and is_at_end and not self.is_paused)

    def hold_in_the_past(self) -> None:
        """Someone who goes back to look at a bot's turn does not want it played again at once."""
        self.is_replaying = False
        is_past = self._match.tree.has_future
        self.is_paused = self._seating.bot_to_move and (is_past or self.is_paused)

    def pause(self, moves: int | None = None) -> None:
        if moves is not None and moves < self._match.tree.node.depth:
            self._match.goto(moves)
        self.is_paused, self.is_replaying = True, False

    def watch(self) -> None:
        if self._match.tree.node.state.outcome:
            self._match.goto(0)
        self.is_paused, self.is_replaying = False, self._match.tree.has_future

    def step_once(self) -> None:
        if self.can_step:
            self.is_paused, self.is_replaying = self._seating.has_bots, False
            self.advance()

    def is_ready(self) -> bool:
        """Whether `advance` would take no time. If it would, this thinks for a moment."""
        with self._stopping_on_failure():
            thought = self._present_thought()
            return not thought or bool(thought.go_on())

    def advance(self) -> None:
        match = self._match
        if match.tree.has_future:
            match.redo()
            return
        with self._stopping_on_failure():
            thought, bot = self._present_thought(), self._seating.seats[match.seat]
            self._play(thought.finish().move if thought else move_of(bot, match))

    def _present_thought(self) -> Thought | None:
        """Only a search can think in slices. A subclass with a call of its own is not one."""
        match = self._match
        if match.tree.has_future or not self._seating.bot_to_move:
            return None
        bot = find_bot(match.game, self._seating.seats[match.seat])
        if not isinstance(bot, Search) or type(bot).__call__ is not Search.__call__:
            return None
        if not self._thought or self._thought.node is not match.tree.node:
            self._thought = Thought(bot, match)
        return self._thought

    @contextmanager
    def _stopping_on_failure(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            self.is_paused, self._thought = True, None  # or it would fail again at every tick
            raise

    def rest(self, pace: float) -> float:
        """The seconds to leave the last move on the screen."""
        node = self._match.tree.node
        seconds = _PAUSE_AFTER_CHANCE if node.rolls or node.draws else _PAUSE_AFTER_STEP
        if pace and len(node.events) > 1:
            seconds += GLIMPSE_SECONDS * len(glimpses(self._match.game, [node], self._match.names))
        return max(seconds * pace, _SHORTEST_PAUSE)
