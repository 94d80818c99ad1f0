"""What a floor plan is painted with."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple


class Brush(NamedTuple):
    """With several `marks`, each new room that it paints takes the first that is free."""

    label: str
    marks: str
    colour: str


AISLE = Brush("Aisle", ".", "#efe6d0")
_WALL, _ROOM, _SPECIAL = "#3b3f4a", "#b9cfe8", "#f2c661"


def usual_brushes(rooms: str, walls: str, names: Mapping[str, str]) -> list[Brush]:
    """The letters share one. A mark that is no letter, or that has a name, gets its own."""
    letters = "".join(mark for mark in rooms if mark.isalpha() and mark not in names)
    letters = "".join(sorted(letters, key=str.islower))
    own = (mark for mark in rooms if mark not in letters)
    return [
        AISLE,
        *[Brush("Wall", walls, _WALL)] * bool(walls),
        *[Brush("Room", letters, _ROOM)] * bool(letters),
        *(Brush(names.get(mark, mark).capitalize(), mark, _SPECIAL) for mark in own),
    ]
