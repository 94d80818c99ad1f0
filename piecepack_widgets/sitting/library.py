"""Opening saved and recent games with the classes that a table knows."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from ..engine.about import is_built_in
from ..engine.game import AnyGame
from ..engine.wording import quoted
from ..match.match import Match
from ..match.obstacles import in_table_words
from ..match.parsing import parse
from ..match.reading import BuiltIn, class_of, replay
from ..match.schema import SavedGame, SaveError
from . import recent
from .folder import DataFolder, data_folder, wait_for_writes
from .recent import Kept
from .summary import Summary, summary_of_saved

# The user's own games that have been on any table in this kernel, the latest of each name.
_MET: dict[str, type[AnyGame]] = {}


class Resumable(NamedTuple):
    """A game to go back to. `open` may raise SaveError or OSError."""

    summary: Summary
    open: Callable[[], Match]
    obstacle: str = ""  # why it could not be opened when it was listed
    identity: str = ""  # of a game on disk
    match: Match | None = None  # if it is still in memory
    is_in_view: bool = False


class Library:
    """`cell` names the place in a notebook where games are played, so that it finds its last."""

    def __init__(self, built_in: BuiltIn, cell: str = "") -> None:
        self.cell, self._built_in = cell, built_in
        self._own: dict[str, type[AnyGame]] = {}

    def meet(self, game: AnyGame) -> None:
        """Only a class that the user has handed over is ever matched with a file."""
        if not is_built_in(kind := type(game)):
            self._own[kind.__name__] = _MET[kind.__name__] = kind

    def open(self, data: bytes) -> Match:
        """A saved game of the package's, or of one that has been on this table."""
        return self._replay(parse(data), self._own)

    def recent(self) -> Iterator[Resumable]:
        """The kept games, newest first."""
        return self._resumables(lambda kept: kept)

    def last_game(self, or_any_of: AnyGame | None = None) -> Resumable | None:
        """The last game of this cell, or else an unfinished one of that kind from anywhere."""
        kind = type(or_any_of) if or_any_of else None
        word = kind and recent.file_word(kind.__name__, is_built_in(kind))
        found = self._resumables(
            lambda kept: [
                *[each for each in kept if self.cell and each.cell == self.cell],
                *[each for each in kept if each.game == word and not each.is_over],
            ]
        )
        return next((each for each in found if not each.obstacle), None)

    def _resumables(self, choose: Callable[[list[Kept]], list[Kept]]) -> Iterator[Resumable]:
        if not (folder := data_folder()):
            return
        wait_for_writes()
        for kept in choose(recent.listed(folder)):
            try:
                saved = recent.read(folder, kept)
            except (SaveError, OSError) as error:
                summary = Summary(kept.game, "", ())
                obstacle = f"It cannot be opened. {in_table_words(error)}"
            else:
                kind = self._kind_of(saved)
                summary = summary_of_saved(saved, kind)
                obstacle = "" if kind else _not_loaded(saved)
            summary = summary._replace(is_over=kept.is_over, time=kept.time)
            yield Resumable(summary, partial(self._reopen, folder, kept), obstacle, kept.identity)

    def _kind_of(self, saved: SavedGame) -> type[AnyGame] | None:
        return self._built_in(saved.game) if saved.built_in else self._known.get(saved.game)

    @property
    def _known(self) -> Mapping[str, type[AnyGame]]:
        return _MET | self._own

    def _reopen(self, folder: DataFolder, kept: Kept) -> Match:
        wait_for_writes()
        saved = recent.read(folder, kept)
        if not self._kind_of(saved):
            raise SaveError(_not_loaded(saved))
        return self._replay(saved, self._known)

    def _replay(self, saved: SavedGame, own: Mapping[str, type[AnyGame]]) -> Match:
        given = None if saved.built_in else own.get(saved.game)
        return replay(saved, class_of(saved, given, self._built_in))


def _not_loaded(saved: SavedGame) -> str:
    return f"Its rules are not loaded. First run the cell that plays {quoted(saved.game)}."
