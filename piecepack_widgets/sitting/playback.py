"""The moves that nobody clicks: the bots' turns, and the replay of a line."""

from __future__ import annotations

from ..bots.roster import move_of
from .seating import Seating

_PAUSE_AFTER_STEP, _PAUSE_AFTER_CHANCE, _SHORTEST_PAUSE = 0.2, 0.8, 0.04  # seconds


class Playback:
    def __init__(self, seating: Seating) -> None:
        self._seating, self._match = seating, seating.match
        self.is_paused = self.is_replaying = False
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

    def advance(self) -> None:
        match = self._match
        if match.tree.has_future:
            match.redo()
            return
        try:
            match.play(move_of(self._seating.seats[match.seat], match))
        except BaseException:
            self.is_paused = True  # or a faulty bot would fail again at every tick
            raise

    def rest(self, pace: float) -> float:
        """The seconds to leave the last move on the screen."""
        node = self._match.tree.node
        seconds = _PAUSE_AFTER_CHANCE if node.rolls or node.draws else _PAUSE_AFTER_STEP
        return max(seconds * pace, _SHORTEST_PAUSE)
