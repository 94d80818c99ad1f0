"""Chance as a match records it, and as a script makes it fall."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from copy import copy
from functools import cached_property
from numbers import Integral
from typing import Any, cast

from ..engine.chance import Die
from ..engine.likeness import has_like_parts, is_alike
from ..engine.state import is_immutable
from ..engine.wording import brief, listing, squash, written
from .naming import in_any_order, names_of


class ImpossibleChance(ValueError):
    """A scripted roll or draw that could not have happened."""


class Draw:
    """A pick that was made, and the `options` that it could have been."""

    def __init__(self, items: Sequence[Any], weights: Sequence[float] | None, fallen: int) -> None:
        self.options: Sequence[Any] = items if type(items) is range else tuple(items)
        if weights is not None:
            places = [at for at, weight in enumerate(weights) if weight]
            self.options, fallen = [*map(items.__getitem__, places)], places.index(fallen)
        self._at = fallen
        kinds = () if type(items) is range else {type(each): each for each in items}.values()
        if not all(isinstance(each, int | str) or is_immutable(each) for each in kinds):
            # These may change once they are drawn, so their names cannot wait to be asked for.
            self.result = self.names[fallen]

    @property
    def item(self) -> Any:
        return self.options[self._at]

    @cached_property
    def result(self) -> str:
        """The name of the item."""
        if type(self.options) is range:
            return str(self.item)
        text = written(self.item)
        first = next((each for each in self.options if written(each) == text), self.item)
        return text if is_alike(first, self.item) else self.names[self._at]

    @cached_property
    def names(self) -> list[str]:
        """Each option's name in a script."""
        return names_of(self.options)

    @cached_property
    def looks(self) -> dict[str, str]:
        """For each name, that of the first option that a person could not tell it from."""
        looks, firsts = {}, dict[str, list[tuple[object, str]]]()
        for name, item in zip(self.names, self.options, strict=True):
            known = firsts.setdefault(written(item), [])
            look = next((first for other, first in known if has_like_parts(item, other)), None)
            if look is None:
                known.append((item, look := name))
            looks[name] = look
        return looks

    def scripted(self, wanted: object) -> Draw:
        """The same pick, fallen as a script says."""
        twin, text = copy(self), str(wanted)
        # The first that is written so has no number, and finding it spares naming them all.
        at = next((at for at, each in enumerate(self.options) if written(each) == text), None)
        if at is None:
            if (at := self._place_of(text)) is None:
                raise ImpossibleChance(
                    f"{brief(text)} cannot be drawn here. The draw is from {listing(self.names)}."
                )
            text = self.names[at]
        twin._at, twin.result = at, text
        return twin

    def _place_of(self, text: str) -> int | None:
        for form in (str, squash):
            for names in (self.names, map(str, self.options)):
                if form(text) in (keys := [*map(form, names)]):
                    return keys.index(form(text))
        key = in_any_order(text)
        alike = {name for name in self.names if in_any_order(name) == key}
        return self.names.index(alike.pop()) if len(alike) == 1 else None


def scripted_face(die: Die, wanted: object) -> int:
    """It is given as the face itself, or as a saved game has it."""
    faces = die.faces
    if type(faces) is range and type(wanted) is int and wanted in faces:  # which may be vast
        return wanted
    for face in faces:
        if is_alike(face, wanted):
            return face
    with suppress(ValueError):
        if isinstance(wanted, str):
            named = Draw(faces, None, 0).scripted(wanted)
            if not isinstance(named.item, Integral):
                return cast(int, named.item)
        elif not isinstance(wanted, bool):
            return faces[faces.index(wanted)]
    raise ImpossibleChance(
        f"The {die.name + ' ' if die.name else ''}die cannot show {brief(wanted)}. "
        f"Its faces are {listing(die.faces)}."
    )
