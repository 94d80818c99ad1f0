"""What moved on the board between a seat's last turn and this one."""

from __future__ import annotations

from itertools import islice, takewhile

from ..engine.clashes import ours
from ..engine.scene import Alike, Piece, Scene, View
from ..match.match import Match
from ..match.tree import Node


class Changes:
    """It remembers its last answer, which holds for a whole turn."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._began: Node | None = None
        self._pieces: set[Piece] = set()

    def at(self, node: Node, scene: Scene) -> list[Piece]:
        """The changed pieces of that position's scene, one for each place."""
        turn = node.state.seat, node.state.round
        *_, began = takewhile(lambda n: (n.state.seat, n.state.round) == turn, node.back())
        if began is not self._began:
            self._began, self._pieces = began, self._since_last_turn(began)
        if not self._pieces:
            return []
        return list({(p.x, p.y): p for p in reversed(scene.pieces) if p in self._pieces}.values())

    def _since_last_turn(self, began: Node) -> set[Piece]:
        seat, match = began.state.seat, self._match
        # The seat's decisions since a rival's last one, such as a fight in that turn, are no turn.
        lately = takewhile(lambda node: node.state.round >= began.state.round - 1, began.back())
        rivals = next((node for node in lately if node.state.seat != seat), began)
        earlier = (node for node in islice(rivals.back(), 1, None) if node.state.seat == seat)
        last = next(earlier, match.tree.root)
        now, then = (
            ours(match.game).scene(n.state, View(seat, match.names)) for n in (began, last)
        )
        # A piece that only made room for another in its place has not changed.
        stayed = {piece.id for piece in then.pieces if isinstance(piece.id, Alike)}
        fresh = {piece for piece in set(now.pieces) - set(then.pieces) if piece.id not in stayed}
        return {piece for piece in fresh if piece.id is not None and piece.seat != seat}
