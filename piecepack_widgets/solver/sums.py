"""What positions get in all, when they lead back to each other."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, gmres, spilu, splu

_LARGEST_FACTORED = 20_000  # past this, positions with chance could need too much memory
_MOST_SWEEPS = 3000
_MOST_ENTRIES = 20_000_000  # in the rough factors
_TOO_SLOW = (
    "This game cannot be solved: play can wander among {:,} positions for too long before it "
    "ends. Try a smaller version, or pw.Search()."
)


def summer(onward: Any) -> Callable[[Any], Any]:
    """`onward` has the chance of going from each position to each other one."""
    size = onward.shape[0]
    if size <= _LARGEST_FACTORED or onward.nnz <= size:
        solve: Callable[[Any], Any] = splu(_equations(onward), diag_pivot_thresh=0).solve
        return solve
    return _Sparing(onward)


def _equations(onward: Any) -> Any:
    return sparse.csc_matrix(sparse.identity(onward.shape[0]) - onward)


class _Sparing:
    """It adds up a move at a time. Where play lasts too long for that, it factors roughly."""

    def __init__(self, onward: Any) -> None:
        self._onward, self._is_slow = onward, False

    def __call__(self, given: Any) -> Any:
        total, term = given.copy(), given
        for _ in range(0 if self._is_slow else _MOST_SWEEPS):
            if abs(term).max() <= 1e-16:
                return total
            term = self._onward @ term
            total += term
        self._is_slow = True
        return np.apply_along_axis(self._solved, 0, given)

    @cached_property
    def _factored(self) -> tuple[Any, Any]:
        matrix = _equations(self._onward)
        fill = max(_MOST_ENTRIES / matrix.nnz, 2)
        rough = spilu(matrix, 1e-9, fill, permc_spec="MMD_AT_PLUS_A", diag_pivot_thresh=0)
        return matrix, LinearOperator(matrix.shape, rough.solve)

    def _solved(self, given: Any) -> Any:
        matrix, rough = self._factored
        guess = rough @ given
        noise = 1e-15 * (1 + float(np.linalg.norm(guess)))  # what rounding alone leaves
        total, has_failed = gmres(matrix, given, guess, rtol=1e-11, atol=noise, maxiter=40, M=rough)
        if has_failed:
            raise ValueError(_TOO_SLOW.format(len(given)))
        return total
