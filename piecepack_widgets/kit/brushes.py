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
_FEW_ROOMS = 6
_WALL, _ROOM, _SPECIAL = "#3b3f4a", "#b9cfe8", "#f2c661"


def usual_brushes(rooms: str, walls: str, names: Mapping[str, str], plan: str) -> list[Brush]:
    """Letters with no name share one brush. Every other mark gets its own.

    So does each room of a plan that has only a few, as the rules may need that very letter.
    """
    letters = "".join(mark for mark in rooms if mark.isalpha() and mark not in names)
    letters = "".join(sorted(letters, key=str.islower))
    own = (mark for mark in rooms if mark not in letters)
    drawn = [mark for mark in letters if mark in plan]
    return [
        AISLE,
        *[Brush("Wall", walls, _WALL)] * bool(walls),
        *[Brush("New room", letters, _ROOM)] * bool(letters),
        *(Brush(f"Room {mark}", mark, _ROOM) for mark in drawn if len(drawn) <= _FEW_ROOMS),
        *(Brush(names.get(mark, mark).capitalize(), mark, _SPECIAL) for mark in own),
    ]
