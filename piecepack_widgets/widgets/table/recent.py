"""What `pw.recent` returns: matches to a program, and a list to resume from in a notebook."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, overload

from ...match.match import Match
from ...match.schema import SaveError
from ...sitting.library import Library, Resumable
from ..surface import Surface, box, close_tree, reveal
from .resuming import RecentList, about_keeping
from .side_table import SideTable


class RecentGames(Sequence[Match]):
    """Newest first. A game is replayed when it is first wanted, and left out if it cannot be."""

    def __init__(self, library: Library) -> None:
        self._library, self._games = library, list(library.recent())
        self._matches: list[Match] = []
        self._unopened = _opened(self._games)

    @overload
    def __getitem__(self, at: int) -> Match: ...
    @overload
    def __getitem__(self, at: slice) -> list[Match]: ...
    def __getitem__(self, at: int | slice) -> Match | list[Match]:
        needed = None if isinstance(at, slice) or at < 0 else max(at + 1 - len(self._matches), 0)
        self._matches += islice(self._unopened, needed)
        try:
            return self._matches[at]
        except IndexError:
            raise IndexError(f"There is no recent game {at}: {len(self)} can be opened.") from None

    def __len__(self) -> int:
        return len(self[:])

    def __repr__(self) -> str:
        lines = [f"- {game.summary}. {game.obstacle}".rstrip() for game in self._games]
        return "\n".join([about_keeping(len(lines)), *lines])

    def _ipython_display_(self, **_: Any) -> None:
        _Chooser(self._library, self._games, repr(self))._ipython_display_()


def _opened(games: Sequence[Resumable]) -> Iterator[Match]:
    for game in games:
        with suppress(SaveError, OSError):
            yield game.open()


class _Chooser(Surface):
    def __init__(self, library: Library, games: Sequence[Resumable], words: str) -> None:
        super().__init__("table.css")
        self._library, self._words = library, words
        self._side = SideTable(self, library, "Back to the list", self._show_list, self._hide_list)
        self._list = RecentList(self, games, self._side.open)
        unused = box([self._side.offer], "pw-unseen")  # the list has the last game too
        self._place = box([self._list.widget], "pw-stack")
        self._arrange(self._place, self._side.widget, unused)

    def _hide_list(self) -> None:
        reveal(self._list.widget, False)

    def _show_list(self) -> None:
        self._side.close()
        stale, self._list = self._list, RecentList(self, [*self._library.recent()], self._side.open)
        self._place.children = [self._list.widget]
        close_tree(stale.widget)

    def __repr__(self) -> str:
        return self._words
