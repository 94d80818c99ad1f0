"""The explorer's floor plan: the editor's pad, tied to the form, with the run's heat map."""

from __future__ import annotations

from collections.abc import Mapping

from ...editing.keeping import Design
from ...editing.painting import Flaw, flaw_of, floor_of
from ...editing.workshop import Workshop
from ...engine.game import AnyGame
from ...kit.squares import LARGEST_SIDE
from ...shapes import Point
from .. import markup
from ..designs import EarlierDesigns, UndoRedo
from ..option_form import OptionForm
from ..plan_pad import PlanPad
from ..surface import Surface, box, html, reveal


class FloorPlan:
    """The form holds the plan. A stroke is written into it, and what is typed there is drawn."""

    def __init__(self, surface: Surface, game: AnyGame, cell: str, form: OptionForm) -> None:
        self._warnings, self._key = html(), html("pw-aside", "pw-grow")
        self._workshop = shop = Workshop(game, None, cell, surface._guarded(self._show_warning))
        assert shop.floor
        self._text = form.controls[shop.floor.option]
        self._flaw: Flaw | None = None
        self._footprints: Mapping[Point, int] = {}
        self._is_writing = self._is_shown = False
        self.pad = PlanPad(surface, shop, self._write)
        self._history = UndoRedo(surface, shop, self._write)
        self.pad.footer.children += self._history.buttons
        plans = [(design, time) for design, time in shop.earlier() if design.plan != self.plan]
        self.earlier = EarlierDesigns(surface, plans, lambda design: self.take(design.plan))
        tools = html("pw-view-tools", value=markup.playfield.view_tools())
        last = box([self._key, tools], "pw-line", "pw-small-buttons")
        self.widget = box([self._warnings, self.pad.widget, last], "pw-stack", "pw-floor-plan")

    @property
    def plan(self) -> str | None:
        return self._workshop.design.plan

    def take(self, plan: str | None) -> None:
        self._workshop.change(self._workshop.design._replace(plan=plan))
        self._write()

    def _write(self) -> None:
        self._is_writing = True
        try:
            if self.plan != self._text.value.strip():
                self._text.value = self.plan
        finally:
            self._is_writing = False
        self._history.show()

    def follow(self, outcome: AnyGame | ValueError) -> None:
        """The form has changed, and makes this game or none."""
        shop = self._workshop
        if isinstance(outcome, ValueError):
            self._flaw, rows = flaw_of(outcome, shop.design.game), self._text.value.split()
            if len(set(map(len, rows))) == 1 and max(len(rows), len(rows[0])) <= LARGEST_SIDE:
                shop.change(Design(shop.design.game, "\n".join(rows)))
        else:
            if not self._is_writing and (floor := floor_of(outcome)) and floor.plan != self.plan:
                shop.change(Design(shop.design.game, floor.plan))
            self._flaw = None
        self.show_heat({})
        self._history.show()

    def reveal(self, is_shown: bool) -> None:
        self._is_shown = is_shown
        reveal(self.widget, is_shown)
        self.show_heat(self._footprints)

    def show_heat(self, footprints: Mapping[Point, int]) -> None:
        self._footprints = footprints
        if self._is_shown:  # or it would slow the sliders for nothing
            self.pad.show(self._flaw, footprints)
        self._key.value = "A larger disc has more moves made from it." * bool(footprints)

    def _show_warning(self) -> None:
        self._warnings.value = markup.keeping_warning()
