"""How much thinking one decision may take."""

from __future__ import annotations

from math import inf
from time import perf_counter

MOVES_A_ROLLOUT = 50  # work that is not a whole imagined game is charged by the move


class Budget:
    """Rollouts, seconds, or whichever runs out first."""

    def __init__(self, rollouts: int | None, seconds: float | None) -> None:
        self._rollouts, self._seconds = rollouts or inf, seconds
        self._began = perf_counter()
        self.spent = 0.0  # in rollouts
        self._timed_from = 0.0, 0.0

    @property
    def used(self) -> float:
        """The share that is gone."""
        share = self.spent / self._rollouts
        if self._seconds is None:
            return share
        return max(share, (perf_counter() - self._began) / self._seconds)

    def is_late(self) -> bool:
        return self._seconds is not None and perf_counter() - self._began > self._seconds

    @property
    def left(self) -> float:
        """The rollouts still to come, at the pace since `start_timing`."""
        by_count = self._rollouts - self.spent
        if self._seconds is None:
            return by_count
        used, spent = self._timed_from
        now = (perf_counter() - self._began) / self._seconds
        return min(by_count, (1 - now) * (self.spent - spent) / max(now - used, 1e-9))

    def start_timing(self) -> None:
        self._timed_from = (perf_counter() - self._began) / (self._seconds or inf), self.spent

    def start_again(self, share: float) -> None:
        """Restart the clock and the count, with both limits multiplied by `share`."""
        self._rollouts, self._seconds = (
            self._rollouts * share,
            self._seconds and self._seconds * share,
        )
        self._began, self.spent = perf_counter(), 0.0

    def leave_out(self, seconds: float) -> None:
        """Time in which the table was busy with something else."""
        self._began += seconds
