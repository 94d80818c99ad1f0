"""Where the playouts go: every decision is screened cheaply, and the suspects are then measured."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import sqrt

from ..bots.advice import Thinking
from .cases import Case, Rival
from .report import LEAST_BLAMED

Chore = Thinking[None]
_BATCH = 8  # pairs of playouts
_MOST_SCREENED, _MOST_GLANCES = 240, 32
_SHARP, _CLEAR = 3, 7  # points either way: as sharp as is wanted, and sharp enough to wait
_SPREAD = 0.4  # the usual standard deviation of a pair's difference


class Suspects:
    """Each method gives its next job, or None if it has nothing to do just now."""

    def __init__(self, cases: Sequence[Case]) -> None:
        self.cases = cases
        self._is_glancing = any(case.is_glancing for case in cases)
        self._first_looks = self._looking()
        self.has_seen_the_bots_moves = False
        self._turn = 0

    def _looking(self) -> Iterator[Chore]:
        """A move that the bot would not have made is the likeliest to be wrong."""
        cases = sorted(self.cases, key=lambda case: -case.weight)
        for case in cases:
            yield self._screen(case.add_the_bots_move())
        self.has_seen_the_bots_moves = True
        for case in cases:
            yield self._screen(case.add_the_rest())

    def _screen(self, rivals: Sequence[Rival]) -> Chore:
        for rival in rivals:
            yield from rival.screen(_BATCH // 2 if self._is_glancing else _BATCH)
        yield

    def screening(self) -> Chore | None:
        """A long game has more moves than can be tried, so first looks share with second ones."""
        self._turn += 1
        if self.has_seen_the_bots_moves and self._is_glancing and self._turn % 4:
            return self._second_look() or next(self._first_looks, None)
        return next(self._first_looks, None) or self._second_look()

    def _second_look(self) -> Chore | None:
        most, least = (_MOST_GLANCES, 0.01) if self._is_glancing else (_MOST_SCREENED, 0.04)

        def hope(rival: Rival) -> float:
            return rival.screened.mean + 1.5 * rival.screened.error

        rivals = (rival for case in self.cases for rival in case.rivals if not rival.fresh.size)
        hopeful = (rival for rival in rivals if rival.screened.size < most and hope(rival) > least)
        best = max(hopeful, key=lambda rival: rival.case.weight * hope(rival), default=None)
        return self._screen([best]) if best else None

    def confirming(self) -> Chore | None:
        if not self.has_seen_the_bots_moves:
            return None
        leaders = [max(c.rivals, key=lambda rival: rival.evidence) for c in self.cases if c.rivals]
        best = max(leaders, key=self._urgency, default=None)
        return best.confirm(_BATCH) if best and self._urgency(best) else None

    def _urgency(self, rival: Rival) -> float:
        (gain, size), loss = rival.evidence, rival.fresh.figure()
        margin = loss.high - loss.value
        is_settled = rival.fresh.size and (margin <= _SHARP or loss.high < LEAST_BLAMED)
        if is_settled or gain < (0.002 if self._is_glancing else 0.015):
            return 0
        if loss.low >= LEAST_BLAMED and margin <= _CLEAR:
            return rival.case.weight * margin / 200  # after the other strong suspects
        return rival.case.weight * (gain + 0.5 * _SPREAD / sqrt(size))
