"""`pw.review`: a review on its own, with a table for trying a decision again."""

from __future__ import annotations

import copy
from typing import TYPE_CHECKING, Any

from ...coach import telling
from ...coach.coach import Coach
from ...coach.report import Assessment, in_notation
from ...match.tree import Node
from ...progress import progress_line
from ...sitting.clock import LOCK
from ...sitting.library import Library
from ...sitting.seating import one_person
from ..surface import Surface, box, html, reveal
from .review_panel import ReviewPanel
from .side_table import SideTable

if TYPE_CHECKING:
    import pandas as pd

_FIGURE = ["estimate", "low", "high"]
_SPOILER = "This game is not over, and its review gives secrets away."


class Review(Surface):
    """It sharpens while it is on the screen. Its tables wait for it to finish."""

    def __init__(self, coach: Coach, library: Library) -> None:
        super().__init__("playfield.css", "table.css", "review.css")
        self._coach = coach
        library.meet(coach.game)
        self._side = SideTable(self, library, "Back to the review", self._come_back, self._leave)
        self._panel = ReviewPanel(self, coach, self._try_again, is_seen=self._is_seen)
        self._desk = box([self._panel.widget], "pw-desk")
        self._is_covered = coach.game.has_secrets and not coach.line[-1].state.outcome
        show = self._button("Show it anyway", self._uncover)
        self._cover = box([html(value=_SPOILER), show], "pw-line")
        reveal(self._cover, self._is_covered)
        reveal(self._desk, not self._is_covered)
        self._arrange(self._cover, self._desk, self._side.widget)

    def _uncover(self) -> None:
        self._is_covered = False
        reveal(self._cover, False)
        reveal(self._desk, True)

    def _is_seen(self) -> bool:
        """Whether the page has answered since this was last asked. A cleared output never does."""
        is_caught_up = self._page.is_caught_up
        self._page.serial += is_caught_up
        return is_caught_up

    @property
    def frame(self) -> pd.DataFrame:
        """A row a decision, by the number of its first move. Losses are in points."""
        rows = [
            (
                each.before.depth + 1,
                each.seat,
                in_notation(each.moves),
                in_notation(each.best),
                *each.loss,
                each.verdict,
                each.playouts,
            )
            for each in self._finished().judgements
        ]
        columns = ["number", "seat", "move", "best", "loss", "low", "high", "verdict", "playouts"]
        return _table(rows, columns).set_index("number")

    @property
    def chances(self) -> pd.DataFrame:
        """Each seat's chance of winning after some of the moves, in points."""
        moments = self._finished().chances
        rows = [(m.node.depth, seat, *each) for m in moments for seat, each in enumerate(m.figures)]
        return _table(rows, ["number", "seat", *_FIGURE])

    @property
    def luck(self) -> pd.DataFrame:
        """What each roll or draw gave each seat, in points."""
        moments = self._finished().swings
        rows = [(m.node.depth, seat, *each) for m in moments for seat, each in enumerate(m.figures)]
        return _table(rows, ["number", "seat", *_FIGURE])

    @property
    def method(self) -> str:
        """Whether it is exact, or which bot played the playouts."""
        return self._finished().method

    def _finished(self) -> Assessment:
        coach = self._coach
        with LOCK, progress_line(not coach.is_done) as tell:
            while coach.think():
                tell(f"Reviewing: {coach.share_done:.0%}")
            if not self._is_closed:
                self._panel.refresh()
            return coach.findings()

    def _try_again(self, node: Node) -> None:
        """In a copy, with the dice that really came. A person has that seat, and bots the rest."""
        match, seat = copy.copy(self._coach.match), node.state.seat
        match.goto(node.depth)
        seats = one_person(match.game, seat)
        self._side.open(match, seats, f"Move {node.depth + 1} again.")

    def _leave(self) -> None:
        reveal(self._desk, False)

    def _come_back(self) -> None:
        self._side.hide()
        reveal(self._desk, True)

    def __repr__(self) -> str:
        """A notebook must not wait for the end before it shows the widget."""
        if self._is_covered:
            return f"{_SPOILER} Its frame has the decisions."
        if self._is_live and not self._coach.is_done:
            return f"A review of {self._coach.game.title}. Run this cell to see it."
        self._finished()
        return telling.in_text(self._coach)


def _table(rows: Any, columns: list[str]) -> pd.DataFrame:
    import pandas as pd  # a player who only looks need not wait for it

    return pd.DataFrame(rows, columns=columns)
