"""From an older format to the present one, a version at a time.

A step runs before the options and `rules_version` are checked, and is given the game's class. A
new option needs no step: see `before=` in `option`.
"""

from __future__ import annotations

from collections.abc import Callable

from ..engine.game import AnyGame
from .schema import SavedGame

Migration = Callable[[SavedGame, type[AnyGame]], SavedGame]


def _from_format_1(saved: SavedGame, game: type[AnyGame]) -> SavedGame:
    """The moves after a position began the seed's streams afresh. All else is optional."""
    return saved if saved.position is None else saved.model_copy(update={"onward_seed": saved.seed})


STEPS: dict[int, Migration] = {1: _from_format_1}  # by the version that each starts from


def upgraded(saved: SavedGame, game: type[AnyGame]) -> SavedGame:
    while step := STEPS.get(saved.version):
        saved = step(saved, game).model_copy(update={"version": saved.version + 1})
    return saved
