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
        pairs = [spot for spot in scene.spots if is_labelled_by_numbers(spot)]
        is_square = all(spot.label == str((spot.x, spot.y)) for spot in pairs)
        self._laid = {(round(spot.x), round(spot.y)) for spot in pairs if is_square}
        held = {name: getattr(state, name) for name in position}
        self._grounds = [n for n, e in held.items() if type(e) is Ground and {*e} == self._laid]
        self._tiles = [n for n, e in held.items() if isinstance(e, dict) and e.keys() == self._laid]
        in_view = Ground.squares_in(scene.extent()) if self._laid else ()
        self.scene = replace(scene, spots=[Spot(*at, (), square_as_text(at)) for at in in_view])
        self.position = {
            name: self._named(held[name], data)
            for name, data in position.items()
            if type(held[name]) is not Ground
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
        if self._grounds and not self._tiles:
            about = "Click to lay a square, or to lift one."
            yield Stamp(name_in_words(self._grounds[0]), about, self._toggled)

    def _answered(self, control: Callable[[Square], Entries], cell: Square) -> Entries:
        """A ground follows a dict of its tiles, and with none it grows to take in a piece."""
        try:
            entries = {key: _as_squares(value) for key, value in control(cell).items()}
        except ValueError as error:
            raise ValueError(str(error).replace(str(cell), "That square")) from None
        if tiles := [entries[name] for name in self._tiles if name in entries]:
            return entries | self._with_laid({*map(text_as_square, tiles[0])})
        if cell not in self._laid and (self._tiles or not self._grounds):
            raise ValueError("Nothing is laid there.")
        return entries | self._with_laid({*self._laid, cell})

    def _toggled(self, cell: Square) -> Entries:
        return self._with_laid(self._laid ^ {cell})

    def _with_laid(self, laid: set[Square]) -> dict[str, Any]:
        others = repr([data for name, data in self.position.items() if name not in self._tiles])
        if any(square_as_text(square) in others for square in self._laid - laid):
            raise ValueError("First clear that square.")
        return {name: sorted(laid) for name in self._grounds[:1] if laid != self._laid}


def is_labelled_by_numbers(spot: Spot) -> bool:
    return isinstance(text_as_square(f"square:{spot.label}"), tuple)


def with_named_spots(scene: Scene) -> Scene:
    """A label such as "(2, 1)" becomes the name that a position has for that key."""
    named = [
        replace(spot, label=f"square:{spot.label}") if is_labelled_by_numbers(spot) else spot
        for spot in scene.spots
    ]
    return replace(scene, spots=named)


def _as_squares(value: Any) -> Any:
    if isinstance(value, list):
        return [*map(_as_squares, value)]
    return text_as_square(value) if isinstance(value, str) else value
