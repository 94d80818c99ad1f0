"""Choosing where there are no dice and no secrets: the tree itself decides what to look at."""

from __future__ import annotations

from math import hypot

from .advice import Advice, Thinking
from .budget import MOVES_A_ROLLOUT, Budget
from .judge import Judge
from .tree import SearchNode, SearchTree

_SPREAD = 0.5  # the most that results between 0 and 1 can vary by


def grow(tree: SearchTree, budget: Budget, judge: Judge) -> Thinking[Advice]:
    root = tree.root
    tree.rule_out_luck()
    while not root.proven and budget.used < 1:
        before = tree.work
        tree.simulate()
        budget.spent += (tree.work - before) / MOVES_A_ROLLOUT
        yield
    # A move that has shown no hope still beats a sure loss, until there is nothing left to find.
    is_exhausted = tree.last_growth < tree.simulations / 2 or judge.is_overtime(root.state)
    futile = root.moves if is_exhausted else judge.idle_moves(root.state)

    def worth(at: int) -> float:
        child = root.children[at]
        return child.proven[root.seat] if child and child.proven else max(root.means[at], 0)

    def merit(at: int) -> tuple[float, float]:
        """What is proven counts in full, and what is not, at the low end of its doubt."""
        child = root.children[at]
        if child and child.proven:
            resists = not worth(at) and _rival_may_slip(child, root.seat)
            return worth(at), child.distance if resists else -child.distance
        if not worth(at):
            return -1 if root.moves[at] in futile else 1e-9, root.counts[at]
        return max(worth(at) - _SPREAD * root.widths[at], 2e-9), root.counts[at]

    best, rival = sorted(range(len(root.moves)), key=merit, reverse=True)[:2]
    child = root.children[rival]
    is_known = root.counts[rival] or (child and child.proven)
    return Advice(
        root.moves[best],
        root.moves[rival] if is_known else None,
        worth(best),
        max(worth(best) - worth(rival), 0),
        _SPREAD * hypot(root.widths[best], root.widths[rival]),
        is_proven=bool(root.proven),
    )


def _rival_may_slip(node: SearchNode, seat: int) -> bool:
    """Whether a lost position is worth playing out."""
    return node.seat != seat and not all(
        child and child.proven and not child.proven[seat] for child in node.children
    )
