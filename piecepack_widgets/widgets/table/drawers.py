"""The sections that open over a table. Only the open one is kept up to date."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

from ...coach.coach import Coach
from ...match.tree import Node
from ...sitting import acts
from .. import markup
from ..in_words import InWords
from ..print_form import PrintForm
from ..surface import box, close_tree, html, mark_open, reveal
from .desk import Desk
from .new_game import NewGame
from .notes import NotePad
from .resuming import RecentList
from .review_panel import ReviewPanel
from .save_or_open import SaveOrOpen


class Drawer(Protocol):
    widget: Any

    def refresh(self) -> None: ...


class Rules:
    def __init__(self, desk: Desk) -> None:
        self.widget = html(value=markup.rulebook(desk.field.frame.game))

    def refresh(self) -> None:
        """The rules change only with the game, and then the drawer is made again."""


class WholeLog:
    def __init__(self, desk: Desk) -> None:
        self._field, self.widget = desk.field, html()

    def refresh(self) -> None:
        self.widget.value = markup.log(self._field.frame, 1000)


def _recent_games(desk: Desk) -> RecentList:
    return RecentList(desk.surface, desk.recent(), lambda match: desk.send(acts.Open(match)))


NOTE = "Note"  # its button is beside Undo, with the others that are about one move
_DRAWERS: dict[str, Callable[[Desk], Drawer]] = {
    "Rules": Rules,
    "Play in words": lambda desk: InWords(desk.surface, desk.field, desk.play),
    "Whole log": WholeLog,
    "New game": lambda desk: NewGame(desk.surface, desk.field.frame, desk.send),
    "Recent games": _recent_games,
    "Save or open": SaveOrOpen,
    "Print": lambda desk: PrintForm(desk.surface, lambda: desk.field.frame.game),
    NOTE: NotePad,
}

REVIEW = "Review"  # its button comes at the end of a game, and its tab only once that is pressed
_BESIDE = ("Play in words", "Whole log", NOTE)  # these leave the board in view


class Drawers:
    """The table places the `tabs`, and the two boxes in which drawers open."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._open: Drawer | None = None
        self._title = ""
        self._coach: Coach | None = None
        button = desk.surface._button
        self._tabs = {
            title: button(title, partial(self.toggle, title), "pw-tab")
            for title in (REVIEW, *_DRAWERS)
        }
        self.note = self._tabs[NOTE]
        self.tabs = box([tab for tab in self._tabs.values() if tab is not self.note], "pw-tabs")
        self.beside, self.over = box([], "pw-drawer"), box([], "pw-drawer")
        self.show("")

    def toggle(self, title: str) -> None:
        self.show("" if title == self._title else title)

    def show(self, title: str) -> None:
        old, self._title = self._open, title
        make = self._review if title == REVIEW else _DRAWERS.get(title)
        self._open = make(self._desk) if make else None
        used = self.beside if title in _BESIDE else self.over
        for place in (self.beside, self.over):
            place.children = [self._open.widget] if self._open and place is used else []
            reveal(place, place.children)
        if isinstance(old, NotePad):
            old.save()
        if old:
            close_tree(old.widget)
        reveal(self._tabs[REVIEW], self._coach)
        for name, tab in self._tabs.items():
            mark_open(tab, name == title)
        self.refresh()

    def _review(self, desk: Desk) -> ReviewPanel:
        """The last review goes on from where it was left, until another line has ended."""
        match = desk.match()
        if not self._coach or (match.outcome and self._coach.line[-1] is not match.tree.node):
            self._coach = Coach(match)
        shut = desk.surface._button("Close", partial(self.show, ""), "pw-tab", "pw-open")
        return ReviewPanel(desk.surface, self._coach, self._try_again, shut)

    def _try_again(self, node: Node) -> None:
        self.show("")
        self._desk.send(acts.Jump(node.depth, node.variation))

    def game_changed(self) -> bool:
        """Remake a drawer that is still being read. Shut one whose job is done, and return True."""
        is_done = isinstance(self._open, NewGame | RecentList | SaveOrOpen | ReviewPanel)
        self._coach = None
        self.show("" if is_done else self._title)
        return is_done

    def refresh(self) -> None:
        if self._open:
            self._open.refresh()
