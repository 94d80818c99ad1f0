"""The tree of moves behind a match: one line in view, and the variations beside it.

Any package may read it. Only `Match`, `forks.fork` and the loader change it.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import chain
from typing import Any

from ..engine.chance import Die
from ..engine.events import Events
from ..engine.state import Move, State
from .draws import Draw
from .naming import face_in_a_record


@dataclass(eq=False, slots=True, weakref_slot=True, repr=False)
class Node:
    """A position and the move that reached it. Its state is shared, and must never be changed."""

    state: State
    events: Events
    rolls: tuple[tuple[Die, int], ...] = ()
    draws: tuple[Draw, ...] = ()
    streams: tuple[int, int] = (0, 0)  # rolls and draws so far
    move: Move | None = None
    parent: Node | None = None
    depth: int = 0  # moves from the opening
    time: datetime | None = None  # when the move was first played, if that is known
    note: str = ""
    variation: int = 0  # the first variation to reach it
    children: list[Node] = field(default_factory=list)  # the first is the line played first
    notation: str = ""  # what reads back as the move, once the node is in a tree

    @property
    def chance(self) -> tuple[list[Any], list[str]]:
        """The rolls and draws, in the form that scripts them."""
        return chance_of([self])

    def back(self) -> Iterator[Node]:
        """This position, and each one before it as far as the opening."""
        node: Node | None = self
        while node:
            yield node
            node = node.parent

    def path(self) -> list[Node]:
        """The positions from the opening to this one."""
        return list(self.back())[::-1]

    def child_like(self, node: Node) -> Node | None:
        """The successor that was reached by the same move, with the same chance."""
        same = (c for c in self.children if c.notation == node.notation and c.chance == node.chance)
        return next(same, None)

    def __repr__(self) -> str:
        return f"<move {self.depth}: {self.move}>" if self.parent else "<the opening>"


class Tree:
    """Every position of a match. It only grows, so a node that was in it stays in it."""

    def __init__(self, root: Node) -> None:
        self.root = root
        self._branches = [[root]]
        self._line = [root]
        self._at = 0

    @property
    def node(self) -> Node:
        """The present position."""
        return self._line[self._at]

    @property
    def line(self) -> Sequence[Node]:
        """The variation in view, from the opening to its end. A node's `depth` indexes it."""
        return self._line

    @property
    def variation(self) -> int:
        """The number of the variation in view."""
        return self._line[-1].variation

    @property
    def has_future(self) -> bool:
        """Whether there is a move to redo."""
        return self._at < len(self._line) - 1

    @property
    def branches(self) -> Sequence[Sequence[Node]]:
        """For each variation, oldest first, the positions that no earlier one has."""
        return self._branches

    def __iter__(self) -> Iterator[Node]:
        """Every position once, each after its parent."""
        return chain.from_iterable(self._branches)

    def __repr__(self) -> str:
        positions = sum(map(len, self._branches))
        return f"<tree of {positions} positions, at {self.node!r}>"

    def _add(self, node: Node) -> Node:
        """Hang a node under its parent. One that is there already is returned in its place."""
        parent = node.parent
        assert parent is not None
        if known := parent.child_like(node):
            return known
        if parent.children:
            node.variation = len(self._branches)
            self._branches.append([])
        else:
            node.variation = parent.variation
        self._branches[node.variation].append(node)
        parent.children.append(node)
        return node

    def _go(self, node: Node) -> None:
        """Make any node the present one, and bring its variation into view."""
        line, detour = self._line, []
        for joint in node.back():
            if joint.depth < len(line) and line[joint.depth] is joint:
                break
            detour.append(joint)
        if detour:
            line[joint.depth + 1 :] = reversed(detour)
            while line[-1].children:
                line.append(line[-1].children[0])
        self._at = node.depth

    # Copies and pickles take the nodes as a flat list. Following the links would overflow the
    # stack in a long game.

    def __getstate__(self) -> tuple[Any, ...]:
        places = {node: place for place, node in enumerate(self)}
        loose = [
            (replace(n, parent=None, children=[]), n.parent and places[n.parent]) for n in self
        ]
        return loose, self.variation, self._at

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        loose, variation, at = state
        Tree.__init__(self, loose[0][0])
        for node, parent in loose[1:]:
            node.parent = loose[parent][0]
            self._add(node)
        self._go(self._branches[variation][-1])
        self._at = at


def chance_of(nodes: Sequence[Node]) -> tuple[list[Any], list[str]]:
    """All their rolls and all their draws, in the form that scripts them."""
    rolls = [face_in_a_record(*roll) for node in nodes for roll in node.rolls]
    return rolls, [draw.result for node in nodes for draw in node.draws]


def is_same_turn(start: Node, node: Node) -> bool:
    then, now = start.state, node.state
    return not now.outcome and (now.seat, now.round) == (then.seat, then.round)
