"""A name and an occupant for each seat."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import ipywidgets as w

from ...bots.levels import LEVELS
from ...bots.roster import bot_names, default_bot
from ...engine.game import AnyGame
from ...match.seats import HUMAN
from ...match.words import checked_names
from ...render.html import reads_as_maths
from ...sitting import acts
from ...sitting.frame import Frame
from ...sitting.seating import Occupant, distinct_names
from .. import markup
from ..surface import WHOLE_LABEL, Surface, box, html, reveal


class SeatForm:
    """It starts from the seats in a frame."""

    def __init__(self, frame: Frame) -> None:
        self._frame = frame
        self.widget = box([], "pw-form", "pw-seats")
        self.fit(frame.game)

    def fit(self, game: AnyGame) -> None:
        """Show a row for each of that game's seats."""
        self._game, usual = game, checked_names(game, None)
        for seat in range(len(self.widget.children), game.players):
            self.widget.children += (self._row(seat, usual[seat]),)
        for seat, row in enumerate(self.widget.children):
            reveal(row, seat < game.players)

    @property
    def names(self) -> tuple[str, ...]:
        """Or a ValueError that says what is wrong with them."""
        return distinct_names(self._game, self._column(0))

    @property
    def seats(self) -> list[Occupant]:
        return self._column(1)

    def _column(self, index: int) -> list[Any]:
        return [row.children[index].value for row in self.widget.children[: self._game.players]]

    def _row(self, seat: int, usual_name: str) -> Any:
        frame, seats = self._frame, self._frame.controls.seats
        occupant = seats[seat] if seat < len(seats) else default_bot(frame.game)
        kinds: list[tuple[str, Any]] = [("a person", HUMAN)]
        levels_first = sorted(bot_names(frame.game), key=lambda name: name not in LEVELS)
        kinds += [(f"the {name} bot", name) for name in levels_first]
        if callable(occupant):
            kinds.append(("your own bot", occupant))
        name = frame.names[seat] if seat < len(seats) else usual_name
        # ipywidgets typesets a control's label, whatever classes are round it.
        label = f"Seat {seat + 1}" if reads_as_maths(usual_name) else usual_name
        return box(
            [
                w.Text(name, description=label, style=WHOLE_LABEL),
                w.Dropdown(options=kinds, value=occupant, description="is", style=WHOLE_LABEL),
            ],
            "pw-seat",
        )


class SeatQuestion:
    """For a game whose seats are unknown, or cannot be restored."""

    def __init__(self, surface: Surface, frame: Frame, send: Callable[[acts.Act], None]) -> None:
        self._form, self._problem, self._send = SeatForm(frame), html(), send
        go_on = surface._button("Go on with these seats", self._answered, "mod-primary")
        question = html(value=markup.table.question(frame.controls.doubt))
        parts = [question, self._form.widget, self._problem, box([go_on], "pw-line")]
        self.widget = box(parts, "pw-stack", "pw-question")

    def _answered(self) -> None:
        try:
            names = self._form.names
        except ValueError as error:
            self._problem.value = markup.playfield.problem(str(error))
        else:
            self._send(acts.Reseat(self._form.seats, names))
