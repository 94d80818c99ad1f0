"""How much thinking one decision may take."""

from __future__ import annotations

from math import inf
from time import perf_counter

MOVES_A_ROLLOUT = 50  # work that is not a whole imagined game is charged by the move


class Budget:
    """Rollouts, seconds, or whichever runs out first. Only seconds make it read the clock."""

    def __init__(self, rollouts: int | None, seconds: float | None) -> None:
        self._rollouts, self._seconds = rollouts or inf, seconds
        self._began = perf_counter()
        self.spent = 0.0  # in rollouts

    @property
    def used(self) -> float:
        """The share that is gone."""
        share = self.spent / self._rollouts
        if self._seconds is None:
            return share
        return max(share, (perf_counter() - self._began) / self._seconds)

    @property
    def left(self) -> float:
        """The rollouts still to come, at the pace so far."""
        by_count = self._rollouts - self.spent
        if self._seconds is None:
            return by_count
        return min(by_count, max(self.spent, 1) * (1 / max(self.used, 1e-9) - 1))

    def leave_out(self, seconds: float) -> None:
        """Time in which the table was busy with something else."""
        self._began += seconds
