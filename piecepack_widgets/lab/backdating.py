"""Changing a match's past, so that secrets which were dealt afresh were always so."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from ..engine.about import declarations
from ..engine.clashes import ours
from ..engine.events import heard_by
from ..engine.game import AnyGame
from ..engine.secrets import (
    Address,
    by_address,
    fields_with_among,
    hidden_items,
    secret_fields,
    slots_in,
)
from ..engine.shaping import as_json
from ..engine.state import Move
from ..kit.arranging import Arranger
from ..match.draws import Draw
from ..match.forks import peek
from ..match.match import Match
from ..match.tree import Node


class Backdating:
    """What must change on the way to `end`, for it to lead to `dealt`."""

    def __init__(self, game: AnyGame, end: Node, dealt: Any) -> None:
        self._game, self._end, self._dealt = game, end, dealt
        self._wanted, self._placed_by = by_address(game, dealt), _placed_by(game, end)
        self.swaps = dict(_swaps(vars(end.state), vars(self._with_the_old_choices())))

    def _with_the_old_choices(self) -> Any:
        """A bid of 3 that has become a 5 does not make every 3 that was drawn a 5."""
        state, old = self._dealt.copy(), by_address(self._game, self._end.state)
        free = fields_with_among(self._game)
        for address, node in self._placed_by.items():
            is_drawn = any(draw.item == old[address] for draw in node.draws)
            if address[0] in free and address in self._wanted and not is_drawn:
                holder = vars(state)
                for key in address[:-1]:
                    holder = holder[key]
                holder[address[-1]] = old[address]
        return state

    def chance(self, node: Node) -> tuple[list[int], list[str]]:
        rolls, draws = node.chance
        return rolls, [self.swaps.get(draw, draw) for draw in draws]

    def move(self, node: Node, match: Match) -> Move:
        """The move that hides what was dealt. Only a choice that the viewer missed may change."""
        assert node.move is not None
        viewer = self._end.state.seat
        placed = [address for address, by in self._placed_by.items() if by is node]
        if match.seat == viewer or not placed:
            return node.move
        fits, chance, heard = {}, self.chance(node), heard_by(viewer, node.events)
        alike = (move for move in match.moves() if type(move) is type(node.move))
        for move in sorted(alike, key=lambda move: move != node.move):
            with suppress(ValueError):  # the chance that fell may not suit it
                after = peek(match, match.tree.node, move, *chance)
                if move == node.move or heard_by(viewer, after.events) == heard:
                    hidden = by_address(self._game, after.state)
                    fits[move] = sum(hidden.get(at) == self._wanted.get(at) for at in placed)
        return max(fits, key=fits.__getitem__, default=node.move)

    def entries(self) -> dict[str, Any]:
        """For a set-up position, whose secrets no draw made, if the game has a way to name them."""
        game = self._game
        if not (self.swaps and (fields := secret_fields(game))):
            return {}
        opening = self._opening() if self._end.parent else self._dealt
        if arrangers := declarations(game, Arranger):
            return dict(arrangers[-1].position(game, opening))
        if ours(game).supplies("arrange"):
            return {}
        return {field: as_json(getattr(opening, field), str) for field in fields}

    def _opening(self) -> Any:
        named = {str(item): item for _, _, item in hidden_items(self._game, self._dealt)}
        opening = self._end.path()[0].state.copy()
        for field in secret_fields(self._game):
            for holder, key, _, item in slots_in(vars(opening), field, None):
                holder[key] = named.get(self.swaps.get(str(item), str(item)), item)
        return opening


class BackdatingByPlace(Backdating):
    """Where items are equal, each draw becomes whatever now lies where it went."""

    def __init__(
        self, game: AnyGame, end: Node, dealt: Any, origins: Mapping[Draw, Address]
    ) -> None:
        super().__init__(game, end, dealt)
        self._results = {draw: str(self._wanted.get(at)) for draw, at in origins.items()}

    def chance(self, node: Node) -> tuple[list[int], list[str]]:
        return node.chance[0], [self._results.get(draw, draw.result) for draw in node.draws]


def _placed_by(game: AnyGame, end: Node) -> dict[Address, Node]:
    """For each secret that has not lain there since the deal, the move that put it there."""
    unmoved, found = by_address(game, end.state), {}
    for node in end.back():
        before = by_address(game, node.parent.state) if node.parent and unmoved else unmoved
        for address in [at for at, item in unmoved.items() if before.get(at) != item]:
            found[address] = node
            del unmoved[address]
    return found


def _swaps(old: Any, new: Any) -> Iterator[tuple[str, str]]:
    """Each item that differs between two values of one shape, by the names that draws give them."""
    if isinstance(old, dict) and isinstance(new, dict):
        yield from _swaps([*old], [*new])
        yield from _swaps([*old.values()], [*new.values()])
    elif isinstance(old, list | tuple) and isinstance(new, list | tuple) and old != new:
        yield str(old), str(new)
        for pair in zip(old, new, strict=False):
            yield from _swaps(*pair)
    elif str(old) != str(new):
        yield str(old), str(new)
