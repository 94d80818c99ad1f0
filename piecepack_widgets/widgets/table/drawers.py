"""The sections under a table. Only the open one is kept up to date, so the rest cost nothing."""

from __future__ import annotations

import base64
import re
from collections.abc import Callable
from functools import partial
from html import escape
from typing import TYPE_CHECKING, Any, Protocol

import ipywidgets as w

from ...bots.roster import bot_names, default_bot
from ...match.match import Match, record_of
from ...match.schema import SaveError
from ...match.words import checked_names
from ...match.writing import encode, saved_form
from .. import markup
from ..autosave import opened_at_table
from ..in_words import InWords
from ..option_form import OptionForm
from ..seating import HUMAN
from ..surface import box, close_tree, html, reveal, styled

if TYPE_CHECKING:
    from .table import Table

_FULL_WIDTH_LABEL = {"description_width": "initial"}


class Drawer(Protocol):
    widget: Any

    def refresh(self) -> None: ...


class Rules:
    def __init__(self, table: Table) -> None:
        self.widget = html(value=markup.rulebook(table.match.game))

    def refresh(self) -> None:
        """The rules change only with the game, and then the drawer is made again."""


class WholeLog:
    def __init__(self, table: Table) -> None:
        self._table, self.widget = table, html("pw-whole-log")

    def refresh(self) -> None:
        timeline = self._table.match.tree
        self.widget.value = markup.log(timeline.line, timeline.node.depth, 1000)


class NewGame:
    def __init__(self, table: Table) -> None:
        self._table, game = table, table.match.game
        self._form = OptionForm(table, game, self._options_changed)
        self._problem, self._rows = html(), box([], "pw-form")
        self._seed = w.Text(description="Seed", placeholder="any", style=_FULL_WIDTH_LABEL)
        self._start = table._button("Start new game", self._start_game, "mod-primary")
        self._reseat = table._button("Use these seats in this game", self._change_seats)
        self.widget = box(
            [
                self._rows,
                self._form.widget,
                self._problem,
                box([self._start, self._reseat, styled(self._seed, "pw-seed")], "pw-line"),
            ],
            "pw-stack",
        )
        self._players = game.players
        self._options_changed()

    def refresh(self) -> None:
        """Moves change nothing here."""

    def _options_changed(self) -> None:
        try:
            game = self._form.game()
        except ValueError as error:
            self._problem.value, self._start.disabled = markup.problem(str(error)), True
            return
        self._problem.value, self._start.disabled, self._players = "", False, game.players
        self._reseat.disabled = game.players != self._table.match.game.players
        usual = checked_names(game, None)
        for seat in range(len(self._rows.children), game.players):
            self._rows.children += (self._seat_row(seat, usual[seat]),)
        for seat, row in enumerate(self._rows.children):
            reveal(row, seat < game.players)

    def _seat_row(self, seat: int, usual_name: str) -> Any:
        match, seats = self._table.match, self._table.seats
        occupant = seats[seat] if seat < len(seats) else default_bot(match.game)
        kinds: list[tuple[str, Any]] = [("a person", HUMAN)]
        kinds += [(f"the {name} bot", name) for name in bot_names(match.game)]
        if callable(occupant):
            kinds.append(("your own bot", occupant))
        name = match.names[seat] if seat < len(seats) else usual_name
        return box(
            [
                w.Text(name, description=usual_name, style=_FULL_WIDTH_LABEL),
                w.Dropdown(
                    options=kinds, value=occupant, description="is", style=_FULL_WIDTH_LABEL
                ),
            ],
            "pw-seat",
        )

    def _column(self, index: int) -> list[Any]:
        return [row.children[index].value for row in self._rows.children[: self._players]]

    def _start_game(self) -> None:
        seed = self._seed.value.strip()
        try:
            if not re.fullmatch(r"-?[0-9]{1,18}|", seed):
                raise ValueError("The seed must be a whole number, or left empty.")
            match = Match(self._form.game(), int(seed) if seed else None, names=self._column(0))
        except ValueError as error:
            self._problem.value = markup.problem(str(error))
        else:
            self._table._sit_down(match, self._column(1))

    def _change_seats(self) -> None:
        self._table._sit_down(self._table.match, self._column(1))


class SaveAndLoad:
    def __init__(self, table: Table) -> None:
        self._table, self._link, self._problem = table, html(), html()
        self._upload = w.FileUpload(description="Open a saved game", _dom_classes=("pw-button",))
        table._on_value(self._upload, self._uploaded)
        self.widget = box([box([self._link, self._upload], "pw-line"), self._problem], "pw-stack")

    def refresh(self) -> None:
        match = self._table.match
        name = re.sub(r"\W+", "-", match.game.title).lower()
        data = base64.b64encode(encode(saved_form(record_of(match)))).decode()
        self._link.value = (
            f'<a class="pw-download" download="{escape(name)}-move-{match.tree.node.depth}.json" '
            f'href="data:application/json;base64,{data}">Download this game</a>'
        )

    def _uploaded(self, files: tuple[Any, ...]) -> None:
        if not files:
            return
        self._upload.value = ()  # or the same file could not be chosen twice
        try:
            match = opened_at_table(self._table.match.game, bytes(files[0]["content"]))
        except SaveError as error:
            self._problem.value = markup.problem(f"{files[0]['name']} was not opened. {error}")
        else:
            self._table._take_up(match)


_DRAWERS: dict[str, Callable[[Table], Drawer]] = {
    "Rules": Rules,
    "Play in words": lambda table: InWords(table, table._field, table._act),
    "Whole log": WholeLog,
    "New game": NewGame,
    "Save or open": SaveAndLoad,
}


class Drawers:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._open: Drawer | None = None
        self._title = ""
        self._tabs = {t: table._button(t, partial(self.toggle, t), "pw-tab") for t in _DRAWERS}
        self._place = box([], "pw-drawer")
        self.widget = box(
            [box(list(self._tabs.values()), "pw-line", "pw-tabs"), self._place], "pw-stack"
        )
        reveal(self._place, False)

    def toggle(self, title: str) -> None:
        self.show("" if title == self._title else title)

    def show(self, title: str) -> None:
        old, self._title = self._open, title
        self._open = _DRAWERS[title](self._table) if title else None
        self._place.children = [self._open.widget] if self._open else []
        reveal(self._place, title)
        if old:
            close_tree(old.widget)
        for name, tab in self._tabs.items():
            tab._dom_classes = ("pw-button", "pw-tab", *(["pw-open"] if name == title else []))
        self.refresh()

    def game_changed(self) -> None:
        """Shut the drawers whose job is done, and remake one that is still being read."""
        self.show("" if isinstance(self._open, NewGame | SaveAndLoad) else self._title)

    def refresh(self) -> None:
        if self._open:
            self._open.refresh()
