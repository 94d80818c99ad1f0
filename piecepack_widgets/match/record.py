"""All that a saved game needs of a match, as it was at one moment."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..engine.game import AnyGame
from .seats import SeatRecord
from .tree import Node


class Record(NamedTuple):
    """It is quick to take, and another thread can write it out while the match goes on."""

    game: AnyGame
    seed: int
    names: tuple[str, ...]
    seats: SeatRecord
    position: dict[str, Any] | None
    onward_seed: int | None
    script: tuple[tuple[Any, ...], tuple[str, ...]]
    branches: Sequence[Sequence[Node]]
    variation: int
    at: int
