"""The functions that open widgets. They join the games to widgets that know none of them."""

from __future__ import annotations

from collections.abc import Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any

from .engine.game import GameLike
from .engine.match import Match
from .games import NAMES, built_in
from .widgets.seating import Seats
from .widgets.table import Table

if TYPE_CHECKING:
    from .widgets.explorer import Explorer


def play(
    game: GameLike | Match | None = None,
    seats: Seats = None,
    seed: int | None = None,
    *,
    names: Sequence[str] | None = None,
    autosave: str | PathLike[str] | None = None,
) -> Table:
    """A live table for a game, or for a match to go on at. With neither, it offers a choice.

    `seats` gives each seat "human", a bot's name or a bot; by default the first is a person.
    `autosave` names a file that follows the game, and that the table offers to resume.
    """
    if isinstance(game, Match):
        if seed is not None or names is not None:
            raise ValueError("A match already has its seed and names.")
        return Table(game, seats, autosave=autosave)
    games = [] if game is not None else [each for name in NAMES if (each := built_in(name))]
    match = Match(games[0] if game is None else game, seed, names=names)
    return Table(match, seats, autosave=autosave, games=games)


def explore(game: GameLike, **settings: Any) -> Explorer:
    """Controls for a game's options, with plots of what they change."""
    from .widgets.explorer import Explorer  # it brings in the lab, which a player does not need

    return Explorer(game, **settings)
