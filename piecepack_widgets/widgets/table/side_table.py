"""A table that another widget opens inside itself, and the way back to its last game."""

from __future__ import annotations

from collections.abc import Callable

from markupsafe import escape

from ...engine.form_words import title_in_form_words
from ...engine.game import AnyGame
from ...match.match import Match
from ...sitting.library import Library, Resumable
from ...sitting.seating import Seats
from ...sitting.sitting import Sitting
from ..surface import Surface, box, close_tree, html, reveal
from .resuming import LastGame
from .table import Table


class SideTable:
    """The owner places `widget`, which holds the table, and `offer`, which shows while it does not.

    Its button calls `on_leave`, and `on_show` is called whenever a table comes into sight.
    """

    def __init__(
        self,
        surface: Surface,
        library: Library,
        leave_label: str,
        on_leave: Callable[[], object],
        on_show: Callable[[], object] = lambda: None,
    ) -> None:
        self.table: Table | None = None
        self._library, self._on_show = library, on_show
        self._last: Resumable | None = library.last_game()
        self._caption, leave = html("pw-grow"), surface._button(leave_label, on_leave)
        self._last_game = LastGame(surface, self._resume, lambda: self._last_game.show(None))
        self.offer = self._last_game.widget
        self.widget = box([box([leave, self._caption], "pw-line")], "pw-stack")
        self.hide()

    def open(self, match: Match, seats: Seats = None, caption: str = "") -> None:
        last = self._way_back()
        table = Table(Sitting(match, seats, self._library, last=last))
        table._on_new_game = self._name
        self._put_away()
        self.table = table
        self.widget.children += (table,)
        self.say(caption)
        self._on_show()
        table._page.bring_into_view()

    def say(self, caption: str) -> None:
        self._caption.value = escape(caption)
        self._last_game.show(None)
        reveal(self.widget, True)

    def _name(self, game: AnyGame) -> None:
        """The caption that a table was opened with is not true of the next game on it."""
        self._caption.value = escape(f"A game of {title_in_form_words(game)}.")

    def hide(self) -> None:
        """The table stays as it is, and its bots wait."""
        if self.table:
            self.table._hide(True)
        self._last = self._way_back()
        self._last_game.show(self._last and self._last.summary)
        reveal(self.widget, False)

    def close(self) -> None:
        self.hide()
        self._put_away()

    def _way_back(self) -> Resumable | None:
        return self.table._sitting.way_back() if self.table else self._last

    def _put_away(self) -> None:
        if self.table:
            self.widget.children = self.widget.children[:1]
            close_tree(self.table)
            self.table = None

    def _resume(self) -> None:
        if self._last:
            self.open(self._last.open())
