"""The games of one plan as data, which reports, findings, plots and the explorer all read."""

from __future__ import annotations

import difflib
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ..engine.game import full_title
from ..engine.wording import brief, listing
from ..match.match import Match
from ..progress import progress_bar
from .metrics import firings_of, frame_of, holders_of, metrics_of, pick_up_rate
from .plan import Plan, whole_number
from .playing import LONGEST_ROUND, Batch, replaying
from .running import Job, run
from .statistics import Metric
from .wording import counted, games_text


def sample_each(plans: Sequence[Plan], games: int, workers: int, progress: bool) -> list[Sample]:
    """Samples of equal length, also after an interrupt, so that their rows pair up."""
    games = whole_number("games", games)
    with progress_bar(games * len(plans), progress) as advance:
        batches = run([Job(plan, range(games)) for plan in plans], workers, advance)
    shortest = min(len(batch.records) for batch in batches)
    for batch in batches:
        del batch.records[shortest:]
    return [Sample(plan, batch, games) for plan, batch in zip(plans, batches, strict=True)]


class Sample:
    """`rows` has a row a game, and `partial` says that there are fewer than were `asked` for."""

    def __init__(self, plan: Plan, batch: Batch, asked: int) -> None:
        self.plan, self.game, self.asked = plan, plan.game, asked
        self.partial = len(batch.records) < asked
        self.rows = frame_of(plan, batch.records)
        self.metrics = metrics_of(plan, self.rows, batch.records)
        self.firings = firings_of(plan, batch.records)
        self.holders = holders_of(plan, batch.records)
        self.footprints = batch.footprints.copy()

    def __len__(self) -> int:
        return len(self.rows)

    def typical_row(self, among: Any = None) -> int:
        """The game of median length among some games, or among all if there are none such."""
        moves = self.rows["moves"]
        if among is not None and np.any(among):
            moves = moves[np.asarray(among, dtype=bool)]
        return int(moves.sort_values(kind="stable").index[len(moves) // 2])

    def match(self, row: int) -> Match:
        """That game again, at its end."""
        *_, match = self.replaying(row)
        return match

    def replaying(self, row: int) -> Iterator[Match]:
        """That game again, yielded after each move."""
        played: Any = self.rows.loc[row]
        for match in replaying(self.plan, row, int(played["moves"])):
            yield match
        outcome = match.outcome
        ending = (outcome.result, tuple(outcome.winners)) if outcome else ("unfinished", ())
        if (*ending, len(match.history)) != (played["result"], played["winners"], played["moves"]):
            raise RuntimeError(
                f"Game {row} went differently the second time. A bot must take its chance from "
                "`rng` and leave the position as it is, and rules must take theirs from `ref`."
            )

    def metric(self, name: str) -> Metric:
        """The metric that a user named, or a ValueError that suggests one."""
        if name not in self.metrics:
            close = difflib.get_close_matches(str(name)[:60], self.metrics, 1)
            hint = f"Did you mean {close[0]!r}?" if close else f"It has {listing(self.metrics)}."
            raise ValueError(f"{full_title(self.game)} has no metric {brief(name)}. {hint}")
        return self.metrics[name]

    def pick_up(self, ability: str) -> Metric:
        return pick_up_rate(self.holders[ability])

    @property
    def title(self) -> str:
        return f"{full_title(self.game)}: {games_text(len(self))} by {self.plan.players_in_words}"

    def interruption_note(self) -> list[str]:
        """A line for a report, or none if every game was played."""
        told = f"Partial: interrupted after {len(self):,} of {games_text(self.asked)}."
        return [told] if self.partial else []

    def unfinished_note(self, subject: str = "") -> list[str]:
        """A line for a report, or none if every game finished."""
        stopped = self.rows["rounds"][self.rows["result"] == "unfinished"]
        if stopped.empty:
            return []
        limit = counted(self.plan.max_rounds, "round")
        if stopped.min() < self.plan.max_rounds:
            limit += f", or {LONGEST_ROUND:,} moves in one round"
        return [
            f"{subject}{games_text(len(stopped))} did not finish in {limit}. "
            "Win rates and lengths are of the finished games."
        ]
