"""The sections under a table. Only the open one is kept up to date, so the rest cost nothing."""

from __future__ import annotations

import base64
import re
from functools import partial
from html import escape
from typing import TYPE_CHECKING, Any, Protocol

import ipywidgets as w

from ..bots.roster import bot_names, default_bot
from ..engine.match import Match, checked_names
from ..engine.rules import Refusal
from ..saves import SaveError, dumps, loads
from ..view.scene import Action
from . import markup
from .autosave import opened_at_table
from .offer import label_of
from .option_form import OptionForm
from .seating import HUMAN
from .surface import box, close_tree, html, reveal, styled

if TYPE_CHECKING:
    from .table import Table

_FULL_WIDTH_LABEL = {"description_width": "initial"}


class Drawer(Protocol):
    widget: Any

    def __init__(self, table: Table) -> None: ...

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
        timeline = self._table.match._timeline
        self.widget.value = markup.log(timeline.line, timeline.at, 1000)


class InWords:
    """The whole game with no mouse and no sight of the board."""

    def __init__(self, table: Table) -> None:
        self._table, self._words = table, html()
        self._actions: list[Action] = []
        self._list = w.Dropdown(description="Your moves", style=_FULL_WIDTH_LABEL)
        self._typed = w.Text(description="Or type one", style=_FULL_WIDTH_LABEL)
        self._play = table._button("Play this move", self._play_listed)
        self._typed.on_msg(table._asked(self._play_typed))
        controls = [styled(self._list, "pw-moves"), self._play, styled(self._typed, "pw-typed")]
        self.widget = box([self._words, box(controls, "pw-line")], "pw-stack")

    def refresh(self) -> None:
        offer = self._table._field.offer
        words = self._table.match.describe(offer.view.seat)
        self._words.value = f'<div class="pw-words" tabindex="0">{escape(words)}</div>'
        self._actions = offer.everything
        self._list.options = [(_listed(action), at) for at, action in enumerate(self._actions)]
        self._list.index = 0 if self._actions else None
        self._typed.placeholder = f"such as: {offer.moves[0]}" if offer.moves else ""

    def _play_listed(self) -> None:
        if self._list.index is not None:
            self._table._act(self._actions[self._list.index])

    def _play_typed(self, box: Any, message: dict[str, str], buffers: Any) -> None:
        # Only Enter sends this. A change of value could also come from leaving the box.
        if message.get("event") != "submit":
            return
        table, verdict = self._table, self._table.match._judge(self._typed.value)
        if not table._field.offer.acting and not table.match.outcome:
            table._field.tell(markup.problem("It is not your turn to move."))
        elif isinstance(verdict, Refusal):
            table._field.tell(markup.refusal(verdict))
        else:
            self._typed.value = ""
            table._act(Action([verdict]))


def _listed(action: Action) -> str:
    label = label_of(action)
    if len(action.moves) == 1 and label.casefold() != str(action.moves[0]).casefold():
        return f"{label} ({action.moves[0]})"
    return label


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
        data = base64.b64encode(dumps(match).encode()).decode()
        self._link.value = (
            f'<a class="pw-download" download="{escape(name)}-move-{match._timeline.at}.json" '
            f'href="data:application/json;base64,{data}">Download this game</a>'
        )

    def _uploaded(self, files: tuple[Any, ...]) -> None:
        if not files:
            return
        self._upload.value = ()  # or the same file could not be chosen twice
        try:
            match = opened_at_table(
                self._table.match.game, partial(loads, bytes(files[0]["content"]))
            )
        except SaveError as error:
            self._problem.value = markup.problem(f"{files[0]['name']} was not opened. {error}")
        else:
            self._table._take_up(match)


_DRAWERS: dict[str, type[Drawer]] = {
    "Rules": Rules,
    "Play in words": InWords,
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
