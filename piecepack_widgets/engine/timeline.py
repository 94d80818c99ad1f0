"""The tree of positions behind a match: one line in view, and the variations beside it."""

from __future__ import annotations

from dataclasses import dataclass, field

from .chance import Die
from .recorder import Draw
from .rules import Events
from .state import Move, State


@dataclass(eq=False, slots=True, repr=False)
class Node:
    """A position and the move that reached it. Its state is never changed."""

    state: State
    events: Events
    rolls: tuple[tuple[Die, int], ...]
    draws: tuple[Draw, ...]
    streams: tuple[int, int]  # rolls and draws so far
    move: Move | None = None
    parent: Node | None = None
    depth: int = 0
    children: list[Node] = field(default_factory=list)  # the first is the line played first

    @property
    def chance(self) -> tuple[list[int], list[str]]:
        """The rolls and draws, in the form that scripts them."""
        return [face for _, face in self.rolls], [draw.result for draw in self.draws]

    def child_like(self, node: Node) -> Node | None:
        """The successor that was reached by the same move, with the same chance."""
        same = (c for c in self.children if c.move == node.move and c.chance == node.chance)
        return next(same, None)


class Timeline:
    """`line` runs from the opening to the end of the variation in view; `at` indexes it."""

    def __init__(self, root: Node) -> None:
        self.line = [root]
        self.at = 0
        self.tips = [root]  # the last position of each variation, oldest first

    @property
    def node(self) -> Node:
        return self.line[self.at]

    def advance(self, node: Node) -> None:
        """Step to a successor. One that was reached before is followed, not added twice."""
        here = self.node
        if known := here.child_like(node):
            node = known
        else:
            if here.children:
                self.tips.append(node)
            else:
                self.tips[self.tips.index(here)] = node
            here.children.append(node)
        self.go(node)

    def go(self, node: Node) -> None:
        """Make any node the present one, and bring its variation into view."""
        detour, joint = [], node
        while joint.depth >= len(self.line) or self.line[joint.depth] is not joint:
            detour.append(joint)
            assert joint.parent is not None
            joint = joint.parent
        if detour:
            self.line[joint.depth + 1 :] = reversed(detour)
            while self.line[-1].children:
                self.line.append(self.line[-1].children[0])
        self.at = node.depth
