"""The editor: a floor plan and a position, and the ways from them to a table, the lab or code."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from ...editing.beginning import Beginning, beginning_of
from ...editing.keeping import Design
from ...editing.painting import Flaw
from ...editing.sketch import sketch
from ...editing.workshop import Workshop
from ...engine.about import full_title
from ...engine.form_words import title_in_form_words
from ...engine.game import AnyGame, GameLike
from ...match.match import Match, game_of
from ...match.poster import Still, still
from ...match.words import checked_names
from ...sitting.library import Library
from ...sitting.seating import one_person
from .. import markup
from ..designs import EarlierDesigns, UndoRedo
from ..plan_pad import PlanPad
from ..print_form import PrintForm
from ..surface import Surface, box, close_tree, html, mark_open, reveal, styled
from ..table.side_table import SideTable
from ..table.table import Table
from .position_pad import PositionPad

if TYPE_CHECKING:
    from ..explorer.explorer import Explorer

_PLAN, _POSITION, _PYTHON, _PRINT = "Floor plan", "Position", "Python", "Print"
_NOT_PRINTED = "It is the game from its deal: an arranged position is not printed."
_BACK = "Back to the editor"


class Editor(Surface):
    """`game` and `match` are what has been made. They raise ValueError while it is unplayable."""

    def __init__(self, library: Library, source: GameLike | Match) -> None:
        game, beginning, names = game_of(source), Beginning(), None
        if isinstance(source, Match):
            beginning = beginning_of(source)
            names = None if source.names == checked_names(game, None) else source.names
        super().__init__("playfield.css", "table.css", "editor.css")
        library.meet(game)
        self._library, self._warnings = library, html()
        position, self._losses = beginning
        self._workshop = shop = Workshop(
            game, position, library.cell, self._guarded(self._show_warning), names
        )
        self._plan = PlanPad(self, shop, self._draw) if shop.floor else None
        self._position = PositionPad(self, shop, self._draw)
        self._history = UndoRedo(self, shop, self._draw)
        self._code, self._print = html("pw-code"), PrintForm(self, lambda: self.game, _NOT_PRINTED)
        self._side = SideTable(self, library, _BACK, self._come_back, self._go_away)
        self._explorer: Explorer | None = None
        self._pad_name = _PLAN if self._plan and position is None else _POSITION
        self._drawer_name = ""
        self._lay_out()
        self._draw()

    def _lay_out(self) -> None:
        button = self._button
        self._pads = {_PLAN: self._plan.widget} if self._plan else {}
        self._pads[_POSITION] = self._position.widget
        self._pad_buttons = {
            name: button(name, partial(self._turn_to, name)) for name in self._pads
        }
        self._tabs = {n: button(n, partial(self._toggle, n), "pw-tab") for n in (_PYTHON, _PRINT)}
        self._ways = [button("Play", self._play), button("Simulate", self._simulate)]
        self._title = html("pw-title")
        shelf = box(list(self._pad_buttons.values()), "pw-shelf")
        reveal(shelf, self._plan)
        ways = box([*self._history.buttons, *self._ways, *self._tabs.values()], "pw-shelf")
        for footer in [pad.footer for pad in (self._plan, self._position) if pad]:
            footer.children += (html("pw-view-tools", value=markup.playfield.view_tools()),)
        self._drawer = box([self._code, self._print.widget], "pw-drawer")
        earlier = EarlierDesigns(self, self._workshop.earlier(), self._resume)
        parts = [
            box([self._title, shelf, ways], "pw-header"),
            self._warnings,
            earlier.widget,
            self._side.offer,
            box([*self._pads.values(), self._drawer], "pw-cloth"),
        ]
        self._desk = box(parts, "pw-desk", "pw-editor")
        self._lab = box([box([button(_BACK, self._come_back)], "pw-line")], "pw-stack")
        reveal(self._lab, False)
        self._arrange(self._side.widget, styled(self._lab, "pw-lab"), self._desk)

    @property
    def game(self) -> AnyGame:
        return self._workshop.made.playable()

    @property
    def match(self) -> Match:
        return self._workshop.made.match

    @property
    def table(self) -> Table | None:
        return self._side.table

    # Showing.

    def _draw(self) -> None:
        made = self._workshop.made
        self._title.value = markup.table.blurb(title_in_form_words(self._workshop.design.game), "")
        for name, pad in self._pads.items():
            reveal(pad, name == self._pad_name)
            self._pad_buttons[name].button_style = "primary" * (name == self._pad_name)
        if self._plan and self._pad_name == _PLAN:
            self._plan.show(made.flaw or (Flaw(made.obstacle) if made.obstacle else None))
        else:
            self._position.show()
        self._history.show()
        for way in self._ways:
            way.disabled = bool(made.obstacle)
        self._show_drawer()
        self._show_warning()

    def _show_drawer(self) -> None:
        name, made = self._drawer_name, self._workshop.made
        for each, tab in self._tabs.items():
            mark_open(tab, each == name)
        reveal(self._drawer, name)
        reveal(self._print.widget, name == _PRINT)
        if name == _PRINT:
            self._print.refresh()
        if name != _PYTHON:
            self._code.value = ""
        elif made.obstacle:
            self._code.value = markup.playfield.problem(made.obstacle)
        else:
            self._code.value = markup.table.code(made.code())

    def _show_warning(self) -> None:
        self._warnings.value = markup.keeping_warning() + markup.table.warnings(self._losses)

    def _turn_to(self, name: str) -> None:
        self._pad_name, self._drawer_name = name, ""
        self._draw()

    def _toggle(self, name: str) -> None:
        self._drawer_name = name * (name != self._drawer_name)
        self._show_drawer()

    def _resume(self, design: Design) -> None:
        self._workshop.resume(design)
        self._turn_to(_PLAN if self._plan and design.position is None else _POSITION)

    # The table and the lab, each of which takes the editor's place.

    def _play(self) -> None:
        match = self._workshop.made.new_match()
        own = 0 if self._workshop.design.position is None else match.seat
        seats = one_person(match.game, own)
        self._side.open(match, seats, "A game of your design.")

    def _simulate(self) -> None:
        """From the deal, a new plan is set against the one that the editor began with."""
        from ..explorer.explorer import Explorer  # it brings in the lab

        if self._explorer:
            return
        design = self._workshop.design
        is_dealt = design.position is None
        source = design.game if is_dealt else self._workshop.made.new_match()
        self._explorer = Explorer(self._library, source)
        self._explorer._take_floor_plan(design.plan, is_shown=is_dealt)
        self._lab.children += (self._explorer,)
        reveal(self._lab, True)
        self._go_away()

    def _go_away(self) -> None:
        reveal(self._desk, False)

    def _come_back(self) -> None:
        self._side.close()
        if explorer := self._explorer:
            self._workshop.change(self._workshop.design._replace(plan=explorer._painted_floor_plan))
            self._explorer, self._lab.children = None, self._lab.children[:1]
            close_tree(explorer)
        reveal(self._lab, False)
        reveal(self._desk, True)
        self._draw()
        self._page.bring_into_view()

    # Where no kernel runs.

    def _still(self) -> Still | None:
        shop, heading = self._workshop, "A picture of the editor. Run this cell to use it."
        if shop.floor and shop.design.plan and self._pad_name == _PLAN:
            return still(sketch(shop.design.plan, shop.floor.palette), heading, ())
        shown = shop.made.arrangement
        return None if isinstance(shown, Flaw) else still(shown.public_scene, heading, ())

    def __repr__(self) -> str:
        return f"The editor for {full_title(self._workshop.design.game)}."
