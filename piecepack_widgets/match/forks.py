"""Matches that begin from a position in another match."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ..engine.snapshot import is_same_position
from ..engine.state import Move
from .draws import ImpossibleChance
from .match import Match, checked_seed, going_on_by
from .tree import Node, chance_of


def fork(
    match: Match,
    node: Node,
    rolls: Iterable[int] = (),
    draws: Iterable[object] = (),
    seed: int | None = None,
    kind: type[Match] = Match,
) -> Match:
    """A match of its own that has come to `node`, with a script for what follows."""
    rolled, drawn = chance_of(path := node.path())
    keeps_seed = seed is None or match._position is not None  # whose deal no script can repeat
    twin = kind(
        match.game,
        match.seed if keeps_seed else seed,
        names=match.names,
        position=match._position,
        rolls=[*rolled, *rolls],
        draws=[*drawn, *draws],
    )
    going_on_by(match._onward_seed if seed is None else seed, twin)
    tree, is_same_opening = twin.tree, is_same_position(twin.tree.root.state, path[0].state)
    for each in path[1:]:
        assert each.move is not None
        if is_same_opening:
            tree._go(tree._add(replace(each, parent=tree.node, children=[], note="")))
        else:
            twin.play(each.move)
    return twin


def with_new_dice(match: Match, node: Node) -> Match:
    return fork(match, node, seed=checked_seed(None))


def rehearsal(match: Match, node: Node) -> Match:
    """A fork in which the rest of the match's script is still to come."""
    return fork(match, node, *script_after(match, node), kind=Rehearsal)


def script_after(match: Match, node: Node) -> tuple[Sequence[Any], Sequence[str]]:
    """The scripted rolls and draws that are still to come at a position."""
    (rolls, draws), (rolled, drawn) = match._script, node.streams
    return rolls[rolled:], draws[drawn:]


def peek(
    match: Match, node: Node, move: Move, rolls: Sequence[int] = (), draws: Sequence[object] = ()
) -> Node:
    """Where a legal move would lead from any position. The tree does not get the result."""
    return match._successor(node, move, rolls, draws)


class Rehearsal(Match):
    """Off a scripted route, a scripted result may not fit. The seed then stands in for it."""

    def _successor(
        self, here: Node, move: Move, rolls: Sequence[int], draws: Sequence[object]
    ) -> Node:
        script = scripted_rolls, scripted_draws = self._script
        shorter = [scripted_draws[:end] for end in range(len(scripted_draws), here.streams[1], -1)]
        fallbacks = [(r, d) for r in (scripted_rolls, ()) for d in (*shorter, ())]
        try:
            for fallback in fallbacks[:-1]:
                self._script = fallback
                with suppress(ImpossibleChance):
                    return super()._successor(here, move, rolls, draws)
            self._script = fallbacks[-1]
            return super()._successor(here, move, rolls, draws)
        finally:
            self._script = script
