"""The form that starts another game."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial

import ipywidgets as w

from ...engine.form_words import in_form_words
from ...match.match import Match
from ...sitting import acts
from ...sitting.frame import Frame
from .. import markup
from ..option_form import OptionForm
from ..surface import WHOLE_LABEL, Surface, box, html, styled
from .seat_form import SeatForm
from .variant_row import VariantRow


class NewGame:
    """What most evenings need comes first, and the long list of options last."""

    def __init__(self, surface: Surface, frame: Frame, send: Callable[[acts.Act], None]) -> None:
        self._send, self._players_now = send, frame.game.players
        self._options = OptionForm(surface, frame.game, self._options_changed, apart=["players"])
        self._variants = VariantRow(surface, frame.game, self._options.begin_with)
        self._seats, self._problem = SeatForm(frame), html()
        self._seed = w.Text(description="Seed", placeholder="any", style=WHOLE_LABEL)
        self._start = surface._button(
            "Start new game", partial(self._try, self._opening), "mod-primary"
        )
        self._reseat = surface._button(
            "Use these seats in this game", partial(self._try, self._reseating)
        )
        buttons = box([self._start, self._reseat, styled(self._seed, "pw-seed")], "pw-line")
        self.widget = box(
            [
                self._variants.widget,
                *self._options.apart,
                self._seats.widget,
                box([buttons, box([self._problem], "pw-objection")], "pw-stack", "pw-start"),
                self._options.widget,
            ],
            "pw-stack",
            "pw-new-game",
        )

    def refresh(self) -> None:
        """Moves change nothing here."""

    def _options_changed(self) -> None:
        try:
            game = self._options.game()
        except ValueError as error:
            self._problem.value, self._start.disabled = markup.playfield.problem(str(error)), True
            self._variants.show(None)
            return
        self._problem.value, self._start.disabled = "", False
        self._reseat.disabled = game.players != self._players_now
        self._variants.show(game)
        self._seats.fit(game)

    def _try(self, make_act: Callable[[], acts.Act]) -> None:
        try:
            act = make_act()
        except ValueError as error:
            self._problem.value = markup.playfield.problem(str(error))
        else:
            self._send(act)

    def _opening(self) -> acts.Act:
        seed = self._seed.value.strip()
        if not re.fullmatch(r"-?[0-9]{1,18}|", seed):
            raise ValueError("Seed must be a whole number of at most 18 digits, or left empty.")
        game, names = self._options.game(), self._seats.names
        try:
            match = Match(game, int(seed) if seed else None, names=names)
        except ValueError as error:  # a game may find only in setting up that its options clash
            raise ValueError(in_form_words(str(error), game.declared)) from error
        return acts.Open(match, self._seats.seats)

    def _reseating(self) -> acts.Act:
        return acts.Reseat(self._seats.seats, self._seats.names)
