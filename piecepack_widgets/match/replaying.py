"""A move that is in a tree, run again with the same chance to hear it told."""

from __future__ import annotations

from collections.abc import Sequence

from ..engine.events import Event, Events
from ..engine.game import AnyGame
from ..engine.state import State
from .recorder import Recorder
from .tree import Node


def effects(game: AnyGame, node: Node, names: Sequence[str]) -> list[tuple[Event, State]]:
    """Each event of a move, with the position just after it."""
    if node.parent is None or node.move is None or len(node.events) < 2:
        return [(event, node.state) for event in node.events]
    state = node.parent.state.copy()
    found: list[tuple[Event, State]] = []
    ref = _referee(game, node, names)
    ref.on_event = lambda event: found.append((event, state.copy()))
    game.apply(state, node.move, ref)
    return [*found[:-1], (node.events[-1], node.state)]


def retold(game: AnyGame, node: Node, names: Sequence[str]) -> Events:
    """The events of a move or of the deal, with other names for the seats."""
    if not node.events:
        return node.events
    ref = _referee(game, node, names)
    if node.parent and node.move is not None:
        game.apply(node.parent.state.copy(), node.move, ref)
    else:
        game.setup(ref)
    return Events(ref.events)


def _referee(game: AnyGame, node: Node, names: Sequence[str]) -> Recorder:
    rolls, draws = node.chance  # all of the chance is scripted, so any seed will do
    return Recorder(game, names, 0, rolls=rolls, draws=draws)
