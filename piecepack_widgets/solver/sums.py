"""What positions get in all, when they lead back to each other."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, bicgstab, gmres, spilu, splu

_LARGEST_FACTORED = 4000  # past this, positions with chance could need too much time and memory
_SWEEPS, _RESTARTS, _MOST_STEPS = 20, 3, 300
_MOST_ENTRIES = 20_000_000  # in the rough factors
_TOO_SLOW = (
    "This game cannot be solved: play can wander among {:,} positions for too long before it "
    "ends. Try a smaller version, or pw.Search()."
)


def summer(onward: Any) -> Callable[[Any], Any]:
    """`onward` has the chance of going from each position to each other one."""
    size = onward.shape[0]
    equations = sparse.csc_matrix(sparse.identity(size) - onward)
    if size <= _LARGEST_FACTORED or onward.nnz <= size:
        solve: Callable[[Any], Any] = splu(equations, diag_pivot_thresh=0).solve
        return solve
    return _Sparing(equations)


class _Sparing:
    """Where positions are widely linked, factors fill up but iteration is quick. Where they are
    linked only to their neighbours, it is the other way about. So it iterates first."""

    def __init__(self, equations: Any) -> None:
        self._equations = equations
        self._rough: Any = None  # factors, once they have proved to be needed

    def __call__(self, given: Any) -> Any:
        return np.apply_along_axis(self._solved, 0, given)

    def _solved(self, given: Any) -> Any:
        matrix, size = self._equations, float(abs(given).max())
        if not size:
            return given
        given = given / size  # the methods take very small numbers for nothing
        if not self._rough:
            total = given
            for _ in range(_SWEEPS):  # it breaks down if it begins among many zeros
                total = total + given - matrix @ total
            for _ in range(_RESTARTS):
                total = bicgstab(matrix, given, total, rtol=1e-13, maxiter=_MOST_STEPS)[0]
                if np.linalg.norm(matrix @ total - given) < 1000 * _noise(total):
                    return size * total
            fill = max(_MOST_ENTRIES / matrix.nnz, 2)
            factors = spilu(matrix, 1e-9, fill, permc_spec="MMD_AT_PLUS_A", diag_pivot_thresh=0)
            self._rough = LinearOperator(matrix.shape, factors.solve)
        guess = self._rough @ given
        total, has_failed = gmres(
            matrix, given, guess, rtol=1e-11, atol=_noise(guess), maxiter=40, M=self._rough
        )
        if has_failed:
            raise ValueError(_TOO_SLOW.format(len(given)))
        return size * total


def _noise(total: Any) -> float:
    """What rounding alone leaves over."""
    return 1e-15 * float(np.linalg.norm(total))
