"""A game in a line, for choosing one to resume."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

from ..engine.form_words import title_in_form_words
from ..engine.game import AnyGame, as_saved
from ..engine.wording import count, listing
from ..match.match import Match
from ..match.schema import SavedGame
from ..match.seats import HUMAN

_UNITS = (("day", 86_400), ("hour", 3600), ("minute", 60))


class Summary(NamedTuple):
    title: str
    players: str
    lengths: Sequence[int]  # of each variation, wherever in it the game was left
    is_over: bool = False
    time: datetime | None = None

    @property
    def extent(self) -> str:
        parts = [count(max(self.lengths), "move")] if self.lengths else []
        if self.lengths[1:]:
            parts.append(count(len(self.lengths) - 1, "variation"))
        return ", ".join(parts + ["finished"] * self.is_over)

    @property
    def age(self) -> str:
        """Not a time of day, as the kernel may be in another time zone than its user."""
        if self.time is None:
            return ""
        seconds = int((datetime.now(UTC) - self.time).total_seconds())
        spans = (f"{count(seconds // size, unit)} ago" for unit, size in _UNITS if seconds >= size)
        return next(spans, "just now")

    @property
    def details(self) -> list[str]:
        return list(filter(None, (self.players, self.extent, self.age)))

    def __str__(self) -> str:
        return " · ".join([self.title, *self.details])


def summary_of_match(match: Match) -> Summary:
    lengths = [branch[-1].depth for branch in match.tree.branches]
    is_over = bool(match.tree.line[-1].state.outcome)
    return Summary(
        title_in_form_words(match.game), _players(match.names, match.seated), lengths, is_over
    )


def summary_of_saved(saved: SavedGame, kind: type[AnyGame] | None) -> Summary:
    title = saved.game
    if kind:
        with suppress(ValueError, TypeError):  # opening the game will say what is wrong
            title = title_in_form_words(as_saved(kind, saved.options))
    lengths = [variation.after + len(variation.moves) for variation in saved.variations]
    return Summary(title, _players(saved.names, saved.seats), lengths)


def _players(names: Sequence[str], seats: Sequence[object] | None) -> str:
    bots = {seat for seat, occupant in enumerate(seats or ()) if occupant != HUMAN}
    people = [name for seat, name in enumerate(names) if seat not in bots]
    return listing(people + [count(len(bots), "bot")] * bool(bots))
