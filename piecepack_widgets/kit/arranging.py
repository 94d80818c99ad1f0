"""How a position is arranged by hand: what can be dragged, clicked and set.

Each control answers with entries for the game's `arrange`. A key such as ("health", 0) stands for
one item of an entry. A control that raises ValueError refuses, with that reason.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any, NamedTuple

from ..engine.scene import Piece
from .squares import Square

Entries = Mapping[Any, Any]


class Handle(NamedTuple):
    """A piece of the scene, or its id, that can be dropped on a cell."""

    piece: Piece | Hashable
    drop: Callable[[Square], Entries]


class Stamp(NamedTuple):
    """A tool that changes the cell that is clicked. `about` says how.

    With a `seat`, `{name}` in the label is that player's name.
    """

    label: str
    about: str
    click: Callable[[Square], Entries]
    seat: int | None = None


class Dial(NamedTuple):
    """A counter or a choice, listed under its `seat` if it has one.

    `choices` may be a dict of their labels; with none, it takes any whole number. `change` is the
    key that gets the new value, or a function of that value.
    """

    label: str
    value: Any
    choices: Iterable[Any] | Mapping[Any, str]
    change: Hashable | Callable[[Any], Entries]
    seat: int | None = None


class Arranger:
    """What `pw.edit` needs of a game with its own `arrange`. Assign it to any name in the class.

    Both are functions of the game and a state. `position` gives the entries that would arrange it.
    """

    def __init__(
        self,
        position: Callable[[Any, Any], Mapping[str, Any]],
        controls: Callable[[Any, Any], Iterable[Handle | Stamp | Dial]],
    ) -> None:
        self.position, self.controls = position, controls
