"""A position that is being arranged: its picture, its controls, and what each of them makes."""

from __future__ import annotations

import copy
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from ..engine.about import declarations
from ..engine.additions import description
from ..engine.clashes import ours
from ..engine.game import AnyGame
from ..engine.scene import Piece, Scene, Spot, View
from ..engine.snapshot import is_same_position
from ..engine.state import State
from ..kit.arranging import Arranger, Dial, Entries, Handle, Stamp
from ..match.match import Match
from ..shapes import Point
from ..sitting.offer import covers
from .controls import BY_FIELDS, with_added_fields
from .tracing import scene_of

Data = dict[str, Any]
Names = Sequence[str] | None


def arranger_of(game: AnyGame) -> Arranger | None:
    """None if the game has its own `arrange` and declares no `Arranger`."""
    if declared := declarations(game, Arranger):
        return with_added_fields(declared[-1])
    return None if ours(game).supplies("arrange") else BY_FIELDS


class Arrangement:
    """It raises ValueError unless the position can be played."""

    def __init__(self, game: AnyGame, position: Data, names: Names = None) -> None:
        self.game, self.position = game, position
        match = Match(game, 0, names=names, position=position)
        self.state: State = match.state
        self.names = match.names
        self._arranger = arranger_of(game)

    @cached_property
    def scene(self) -> Scene:
        return scene_of(self.game, self.state, self.names)

    @property
    def public_scene(self) -> Scene:
        return ours(self.game).scene(self.state, View(None, self.names))

    @property
    def words(self) -> str:
        return description(self.game, self.state, View(self.state.seat, self.names))

    @cached_property
    def _in_full(self) -> Data:
        return dict(self._arranger.position(self.game, self.state)) if self._arranger else {}

    @cached_property
    def _controls(self) -> list[Handle | Stamp | Dial]:
        return list(self._arranger.controls(self.game, self.state)) if self._arranger else []

    @cached_property
    def handles(self) -> list[tuple[Piece, Handle]]:
        by_id = {piece.id: piece for piece in self.scene.pieces}
        handles = (each for each in self._controls if isinstance(each, Handle))
        found = (
            (h.piece if isinstance(h.piece, Piece) else by_id.get(h.piece), h) for h in handles
        )
        return [(piece, handle) for piece, handle in found if piece]

    @property
    def stamps(self) -> list[Stamp]:
        return [self._named(each) for each in self._controls if isinstance(each, Stamp)]

    def _named(self, stamp: Stamp) -> Stamp:
        if stamp.seat is None:
            return stamp
        name = self.names[stamp.seat]
        if self.names.count(name) > 1:  # a tool is known by its label
            name += f" {stamp.seat + 1}"
        return stamp._replace(label=stamp.label.replace("{name}", name))

    @cached_property
    def dials(self) -> list[Dial]:
        """Those about the whole game come first, and then each seat's."""
        turn = []
        if "seat" in self._in_full and self.game.players > 1:
            turn.append(Dial("To move", self.state.seat, dict(enumerate(self.names)), "seat"))
        if "round" in self._in_full:
            turn.append(Dial("Round", self.state.round, (), "round"))
        own = (each for each in self._controls if isinstance(each, Dial))
        return sorted([*turn, *own], key=lambda dial: -1 if dial.seat is None else dial.seat)

    @cached_property
    def off_the_grid(self) -> list[Spot]:
        """The places that whole cells do not make up, such as hexagons."""
        return [spot for spot in self.scene.spots if spot.label and not _fills_cells(spot)]

    def cell_at(self, point: Point) -> Any:
        """What a control is told of a click: the cell, or else the middle of such a place."""
        places = (spot for spot in reversed(self.off_the_grid) if covers(spot, point))
        return next(((spot.x, spot.y) for spot in places), (round(point[0]), round(point[1])))

    def changed(self, entries: Entries) -> Data:
        """The position with these entries changed, less any that the game would work out."""
        changes: Data = {}
        for key, value in entries.items():
            if isinstance(key, tuple):
                name, index = key
                changes[name] = copy.copy(changes.get(name) or self._in_full[name])
                changes[name][index] = value
            else:
                changes[key] = value
        position = shortest(self.game, self.position | changes)
        try:
            _ = Arrangement(self.game, position).scene
        except Exception as error:  # a user's scene may fail in any way
            raise ValueError(f"The game cannot draw that position ({error}).") from error
        return position


def _fills_cells(spot: Spot) -> bool:
    right, bottom = spot.x + (spot.width - 1) / 2, spot.y + (spot.height - 1) / 2
    return not (right % 1 or bottom % 1 or spot.caption)


def turned(dial: Dial, value: Any) -> Entries:
    if isinstance(value, float) and not dial.choices:
        raise ValueError(f"{dial.label} must be a whole number, not {value:.15g}.")
    return dial.change(value) if callable(dial.change) else {dial.change: value}


def shortest(game: AnyGame, position: Data) -> Data:
    """Without whatever makes no difference. It raises ValueError if the position is impossible."""
    wanted = Match(game, 0, position=position).state

    def is_same(shorter: Data) -> bool:
        try:
            return is_same_position(Match(game, 0, position=shorter).state, wanted)
        except ValueError:
            return False

    for name in list(position):
        for shorter in _shorter(game, position, name):
            if is_same(shorter):
                position = shorter
                break
    return position


def _shorter(game: AnyGame, position: Data, name: str) -> Iterator[Data]:
    """The position with one entry dropped or trimmed, the shortest first."""
    entry, rest = position[name], {key: each for key, each in position.items() if key != name}
    yield rest
    if isinstance(entry, list) and len(entry) <= game.players:  # the later seats may be left out
        yield from (position | {name: entry[:length]} for length in range(1, len(entry)))
    elif isinstance(entry, dict):
        with suppress(ValueError):
            usual = Arrangement(game, rest)._in_full.get(name) or {}
            yield position | {name: {k: each for k, each in entry.items() if usual.get(k) != each}}
