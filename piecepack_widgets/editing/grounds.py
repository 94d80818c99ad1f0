"""Arranging fields on a board that grows. Its squares are given names, as a hall's have."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from ..engine.scene import Scene, Spot
from ..engine.shaping import square_as_text, text_as_square
from ..engine.wording import name_in_words
from ..kit.arranging import Dial, Entries, Handle, Stamp
from ..kit.grids import Ground
from ..kit.squares import Square

Control = Handle | Stamp | Dial


class OpenGround:
    """True if `Ground.scene` drew the scene. Its `scene` and `position` go by those names."""

    def __init__(self, state: Any, scene: Scene, position: Entries) -> None:
        self._state = state
        self._laid = {(round(s.x), round(s.y)) for s in scene.spots if _is_labelled_as_square(s)}
        self._grounds = [name for name in position if isinstance(getattr(state, name), Ground)]
        in_view = Ground.squares_in(scene.extent()) if self._laid else ()
        self.scene = replace(scene, spots=[Spot(*at, (), square_as_text(at)) for at in in_view])
        self.position = {
            name: self._named(getattr(state, name), data)
            for name, data in position.items()
            if name not in self._grounds
        }

    def __bool__(self) -> bool:
        return bool(self._laid)

    def _named(self, value: Any, data: Any) -> Any:
        """Only the state can tell a square from a list of two scores."""
        if type(value) is tuple and [*map(type, value)] == [int, int] and value in self._laid:
            return square_as_text(value)
        if isinstance(value, list | tuple | set | frozenset) and isinstance(data, list):
            items = value if isinstance(value, list | tuple) else sorted(value)
            return [*map(self._named, items, data)]
        return data

    def controls(self, by_name: Iterable[Control]) -> Iterator[Control]:
        for each in by_name:
            if isinstance(each, Handle):
                yield each._replace(drop=partial(self._answered, each.drop))
            elif isinstance(each, Stamp):
                yield each._replace(click=partial(self._answered, each.click))
            else:
                yield each
        for name in self._grounds:
            if not any(map(partial(self._covers, name), self.position)):
                about = "Click to lay a square, or to lift one."
                yield Stamp(name_in_words(name), about, partial(self._toggled, name))

    def _covers(self, ground: str, field: str) -> bool:
        """Whether a field has something on every square, as a dict of the tiles does."""
        held = getattr(self._state, field)
        return isinstance(held, dict) and held.keys() == getattr(self._state, ground)

    def _answered(self, control: Callable[[Square], Entries], cell: Square) -> Entries:
        """A ground follows its tiles, and grows to take in any other piece."""
        entries = {key: _as_squares(value) for key, value in control(cell).items()}
        for name in self._grounds:
            tiled = [field for field in self.position if self._covers(name, field)]
            if changed := [entries[field] for field in tiled if field in entries]:
                entries[name] = sorted(map(text_as_square, changed[0]))
            elif cell not in self._laid and tiled:
                raise ValueError("Nothing is laid there.")
            elif cell not in self._laid:
                entries[name] = sorted({*getattr(self._state, name), cell})
        return entries

    def _toggled(self, name: str, cell: Square) -> Entries:
        if any(p.id is not None and (round(p.x), round(p.y)) == cell for p in self.scene.pieces):
            raise ValueError("First clear that square.")
        return {name: sorted({*getattr(self._state, name)} ^ {cell})}


def _is_labelled_as_square(spot: Spot) -> bool:
    return spot.label == str((spot.x, spot.y))


def _as_squares(value: Any) -> Any:
    if isinstance(value, list):
        return [*map(_as_squares, value)]
    return text_as_square(value) if isinstance(value, str) else value
