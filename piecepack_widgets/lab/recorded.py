"""Games that were played at a table, as the lab measures them."""

from __future__ import annotations

import copy
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from itertools import pairwise

from ..engine.snapshot import is_same_position
from ..engine.wording import listing
from ..match.match import Match, record_of
from ..match.seats import HUMAN, OwnBot
from .plan import USUAL_MAX_ROUNDS, Plan
from .start import OverAnyDeal, Start

LONGEST_PAUSE = timedelta(minutes=20)
UNRECORDED = "unknown"


@dataclass(frozen=True)
class Recorded(Plan):
    """Its games are already played: row n is `matches[n]`, up to its present move."""

    matches: tuple[Match, ...] = ()

    def seed_of(self, row: int) -> int:
        return self.matches[row].seed

    @cached_property
    def last_round(self) -> int:
        return sys.maxsize

    @property
    def evenly_matched(self) -> bool:
        return all(len(set(seats_of(match))) == 1 for match in self.matches)

    @property
    def players_in_words(self) -> str:
        seats = {seat for match in self.matches for seat in seats_of(match)}
        kinds = ["people"] * (HUMAN in seats) + ["bots"] * bool(seats - {HUMAN, UNRECORDED})
        return listing(kinds + ["unrecorded players"] * (UNRECORDED in seats))


def recorded(matches: Sequence[Match]) -> Recorded:
    """The matches are of one game, and from the deal or from one set-up position."""
    first, start = copy.copy(matches[0]), None
    if record_of(first).position is not None:
        first.goto(0)
        is_one = all(is_same_position(first.state, each.tree.root.state) for each in matches)
        start = Start(first) if is_one else OverAnyDeal(first)
    return Recorded(first.game, (), 0, USUAL_MAX_ROUNDS, {}, start=start, matches=tuple(matches))


def at_its_end(match: Match) -> Match:
    """A copy at the end of the line in view, unless only another line is finished."""
    match = copy.copy(match)
    tips = [match.tree.line[-1], *(branch[-1] for branch in match.tree.branches)]
    tip = next((tip for tip in tips if tip.state.outcome), tips[0])
    match.goto(tip.depth, tip.variation)
    return match


def seats_of(match: Match) -> tuple[str, ...]:
    """For each seat, "human", a bot's name or "unknown"."""
    seated = record_of(match).seats or [UNRECORDED] * match.game.players
    return tuple(f"{seat.name} bot" if isinstance(seat, OwnBot) else seat for seat in seated)


def company_of(match: Match) -> str:
    seats = set(seats_of(match))
    if seats == {UNRECORDED}:
        return UNRECORDED
    return "people" if seats == {HUMAN} else "people and bots" if HUMAN in seats else "bots"


def companies(matches: Sequence[Match]) -> Counter[str]:
    return Counter(map(company_of, matches))


def minutes_taken(match: Match) -> float | None:
    """From the first move to the last, less any breaks. The clock says nothing of bots alone."""
    path = match.tree.node.path()[1:]
    times = [node.time for node in path if node.time]
    if len(times) < max(len(path), 2) or company_of(match) == "bots":
        return None
    gaps = (later - earlier for earlier, later in pairwise(times))
    played = sum((gap for gap in gaps if timedelta() < gap <= LONGEST_PAUSE), timedelta())
    return played / timedelta(minutes=1)
