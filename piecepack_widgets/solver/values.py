"""Best play over a whole graph, by strategy iteration.

Positions that lead back to each other are solved together, the later ones first. Choices are made
as if each move shrank the stakes by a hair. That makes the sooner win the better one, and gives
play that never ends a worth of nothing, so that a circle cannot prop up its own value.
"""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import connected_components, dijkstra

from .graph import Graph
from .sums import summer

Floats = NDArray[np.float64]
Numbers = NDArray[Any]

_KEPT = 1 - 1e-9  # of the stakes, by each move
_BLOCK = 3000  # positions solved at once, unless more lead back to each other
_BOLD_ROUNDS = 8
_TOO_LONG = "This game can take billions of moves to end, so its chances come out too low."


class Values:
    """`chances` has each position's chance of a win for side 0 and side 1, and `choice` its row.

    Each side plays for its own chance less the other's. `wins` says who wins at each ending.
    """

    def __init__(
        self,
        graph: Graph,
        side_of_seat: Sequence[int],
        wins: Mapping[int, tuple[bool, bool]],
        tell: Callable[[int], None],
    ) -> None:
        size, first_row = len(graph), np.asarray(graph.first_row)
        parts = np.asarray(graph.chances), np.asarray(graph.targets), np.asarray(graph.first_entry)
        rows = sparse.csr_matrix(parts, shape=(len(graph.first_entry) - 1, size))
        signs = 1 - 2 * np.array(side_of_seat, dtype=np.int8)[np.asarray(graph.seats)]
        self.chances, self.choice = np.zeros((size, 2)), np.zeros(size, dtype=np.int32)
        lead, steps = np.zeros(size), np.full(size, np.inf)
        for number, won in wins.items():
            self.chances[number], lead[number], steps[number] = won, won[0] - won[1], 0
        done = 0
        for members in _blocks(rows, first_row):
            block = _Block(rows, first_row, members, signs[members])
            block.head_for_the_end(steps)
            lead[members] = block.improve(block.rows @ lead)
            outside = block.rows @ self.chances
            if any(side_of_seat):
                block.break_ties(block.rows @ lead, outside.sum(axis=1))
            self.chances[members] = block.exactly(outside)
            self.choice[members] = block.row_numbers[block.choice]
            tell(done := done + len(members))


def _blocks(rows: Any, first_row: Numbers) -> Iterator[Numbers]:
    """The positions that have moves, in groups that lead only to themselves and to earlier ones."""
    size = rows.shape[1]
    parts = np.ones(rows.nnz, dtype=bool), rows.indices.copy(), rows.indptr[first_row]
    links = sparse.csr_matrix(parts, shape=(size, size))
    links.sum_duplicates()
    labels = connected_components(links, connection="strong")[1]
    live = np.flatnonzero(np.diff(first_row))
    # SciPy numbers a component after those that it leads to, but does not promise to.
    if live.size and any(
        np.maximum.reduceat(labels[links.indices], links.indptr[live]) > labels[live]
    ):
        labels[:] = 0
    del links, parts
    live = live[np.argsort(labels[live], kind="stable")]
    cuts = np.searchsorted(labels[live], labels[live[::_BLOCK]])
    for start, stop in pairwise(np.unique([*cuts, len(live)])):
        yield live[start:stop]


class _Block:
    """Its positions and its rows are numbered from 0. `choice` is each position's row."""

    def __init__(self, rows: Any, first_row: Numbers, members: Numbers, signs: Numbers) -> None:
        widths = first_row[members + 1] - first_row[members]
        self._members, self._starts = members, np.cumsum(widths) - widths
        self._owner = np.repeat(np.arange(len(members)), widths)
        self._signs, self._row_signs = signs, signs[self._owner]
        self.row_numbers = (first_row[members] - self._starts)[self._owner] + np.arange(
            widths.sum()
        )
        self.rows = rows[self.row_numbers]
        self._inner = self.rows[:, members]
        self.choice = self._starts.copy()
        self._barred = np.zeros(len(self._owner), dtype=bool)

    def head_for_the_end(self, steps: Floats) -> None:
        """Start from the moves nearest to an ending. They stay wherever no move is better."""
        size = len(self._members)
        leaving = np.minimum.reduceat(self._steps_by_row(steps), self._starts)
        doors, inner = np.flatnonzero(leaving < np.inf), self._inner.tocoo()
        # The links run backwards, from one more position that stands for all that lies beyond.
        ends = np.r_[inner.col, np.full(len(doors), size)], np.r_[self._owner[inner.row], doors]
        links = sparse.csr_matrix((np.ones(len(ends[0])), ends), shape=(size + 1, size + 1))
        links.data[:] = np.r_[np.ones(links.nnz - len(doors)), leaving[doors]]
        steps[self._members] = fewest = dijkstra(links, indices=[size])[0, :size]
        self._take(self._steps_by_row(steps) == fewest[self._owner])

    def _steps_by_row(self, steps: Floats) -> Floats:
        return np.minimum.reduceat(steps[self.rows.indices], self.rows.indptr[:-1]) + 1

    def improve(self, outside: Floats) -> Floats:
        """Returns side 0's lead with best choices. `outside` is each row's from other blocks."""
        tried = set()
        for round in count():
            lead = self._solver()(_KEPT * outside[self.choice])
            if (choices := hash(self.choice.tobytes())) in tried and round > _BOLD_ROUNDS:
                break  # only rounding errors are left to chase
            if round >= _BOLD_ROUNDS:
                # Both sides changing at once is quick, but only one at a time is sure to settle.
                tried.add(choices)
                by_row = _KEPT * (outside + self._inner @ lead)
                if not (
                    self._switch(by_row, self._signs < 0) or self._switch(by_row, self._signs > 0)
                ):
                    break
            elif not self._look_ahead(outside, lead):
                break
        return lead

    def break_ties(self, leads: Floats, outside: Floats) -> None:
        """Among the rows with the best lead, both sides prefer the one with more wins in all."""
        best = leads[self.choice][self._owner]
        self._barred = abs(leads - best) > 1e-12 * abs(best) + 1e-15
        if np.count_nonzero(~self._barred) > len(self.choice):
            self._signs, self._row_signs = abs(self._signs), abs(self._row_signs)
            self.improve(outside)

    def _look_ahead(self, outside: Floats, lead: Floats) -> bool:
        """Change choices while passing values back a move at a time. Returns whether any did."""
        last_change = -1
        for sweep in range(min(len(lead), _BLOCK)):
            by_row = _KEPT * (outside + self._inner @ lead)
            if self._switch(by_row, True):
                last_change = sweep
            if last_change < 0 or sweep > last_change + 10:
                break
            lead = by_row[self.choice]
        return last_change >= 0

    def _switch(self, by_row: Floats, may_switch: Any) -> bool:
        own = np.where(self._barred, -np.inf, by_row * self._row_signs)
        best, present = np.maximum.reduceat(own, self._starts), own[self.choice]
        switches = may_switch & (best > present + 1e-12 * abs(present) + 1e-15)
        if switches.any():
            self._take(switches[self._owner] & (own == best[self._owner]))
        return bool(switches.any())

    def _take(self, is_wanted: Numbers) -> None:
        rows = np.flatnonzero(is_wanted)[::-1]  # so that the first of equals is written last
        self.choice[self._owner[rows]] = rows

    def exactly(self, outside: Floats) -> Floats:
        """The chances with the present choices, with the shrinking of the stakes taken out."""
        solve, onward, given = self._solver(), self._inner[self.choice], outside[self.choice]
        chances = solve(given)
        for _ in range(100):
            missing = solve(given + onward @ chances - chances)
            chances += missing
            if abs(missing).max() < 1e-13:
                break
        if abs(missing).max() > 1e-9:
            warnings.warn(_TOO_LONG, stacklevel=2)
        return chances

    def _solver(self) -> Callable[[Floats], Floats]:
        """From what each position gets at its next move, to what it gets in all."""
        return summer(_KEPT * self._inner[self.choice])
