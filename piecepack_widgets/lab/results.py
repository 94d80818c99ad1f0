"""`simulate`, and what it returns."""

from __future__ import annotations

import difflib
from collections.abc import Iterator, Sequence
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING, Any

import pandas as pd

from ..bots.basic import Bot
from ..engine.game import GameLike
from ..engine.wording import brief, listing, sentence_case
from ..match.match import Match
from .findings import Finding, accepted, claims_about
from .metrics import (
    estimates_frame,
    firings_of,
    frame_of,
    holders_of,
    mean,
    metrics_of,
    pick_up_rate,
    rate,
    worth_showing,
)
from .plan import Bots, OwnMetrics, Plan, make_plan, whole_number
from .playing import LONGEST_ROUND, Batch, replaying
from .progress import progress_bar
from .report import Page, Report, Table
from .running import Job, run
from .spreadsheet import write_csv
from .statistics import Metric
from .wording import counted, estimate_text, game_name, games_text, interval_text, value_text

if TYPE_CHECKING:
    from .experiments import Skill, Strength
    from .plots import Plot


def simulate(
    game: GameLike,
    bots: Bots = None,
    games: int = 1000,
    seed: int = 0,
    workers: int = 1,
    max_rounds: int = 500,
    *,
    metrics: OwnMetrics | None = None,
    progress: bool = True,
) -> Results:
    """Let bots play a game many times.

    `bots` is one name or function, or one for each seat; by default greedy, if the game has one.
    The same `seed` gives the same rows with any number of `workers` (-1 is every core). A game
    that passes `max_rounds` is unfinished. `metrics` maps names to functions of a game's last
    position. An interrupt returns the games finished so far.
    """
    plan = make_plan(game, bots, seed, max_rounds, metrics)
    return simulate_each([plan], games, workers, progress)[0]


def simulate_each(plans: Sequence[Plan], games: int, workers: int, progress: bool) -> list[Results]:
    """Results of equal length, also after an interrupt, so that their rows pair up."""
    games = whole_number("games", games)
    with progress_bar(games * len(plans), progress) as advance:
        batches = run([Job(plan, range(games)) for plan in plans], workers, advance)
    shortest = min(len(batch.records) for batch in batches)
    for batch in batches:
        del batch.records[shortest:]
    return [Results(plan, batch, games) for plan, batch in zip(plans, batches, strict=True)]


class Results(Report):
    """Simulated games. `frame` has a row a game, and `partial` says that the run was cut short."""

    def __init__(self, plan: Plan, batch: Batch, asked: int) -> None:
        self.game = plan.game
        self.frame = frame_of(plan, batch.records)
        self.partial = len(batch.records) < asked
        self._plan, self._asked = plan, asked
        # Findings and plots read this copy, so that a user may sort or filter `frame` in place.
        self._rows = self.frame.copy()
        self._metrics = metrics_of(plan, self._rows, batch.records)
        self._firings = firings_of(plan, batch.records)
        self._holders = holders_of(plan, batch.records)
        self._footprints = batch.footprints.copy()

    def __len__(self) -> int:
        return len(self._rows)

    @property
    def summary(self) -> pd.DataFrame:
        """A row a metric: its estimate, its 95% interval, and the games that it rests on."""
        return estimates_frame(((n, m.estimate) for n, m in self._metrics.items()), "metric")

    @property
    def rules(self) -> pd.DataFrame:
        """How many times each rule fires in a game, and the share of games in which it does."""
        times = ((name, mean("", fired).estimate) for name, fired in self._firings.items())
        shares = ((name, rate("", fired > 0).estimate) for name, fired in self._firings.items())
        share = estimates_frame(shares, "rule").drop(columns="games")
        share.columns = ["share", "share_low", "share_high"]
        return estimates_frame(times, "rule").join(share)

    @property
    def pick_ups(self) -> pd.DataFrame:
        """For each ability, the share of seats that pick it up, in the games that have it."""
        return estimates_frame(((a, self._pick_up(a).estimate) for a in self._holders), "ability")

    @cached_property
    def findings(self) -> list[Finding]:
        """What the games show beyond reasonable doubt."""
        return accepted(claims_about(self))

    def match(self, row: int) -> Match:
        """That game again, at its end, to watch or to take over."""
        if isinstance(row, bool) or not hasattr(row, "__index__") or row not in self._rows.index:
            there = f"The games are 0 to {len(self) - 1}" if len(self) else "None was finished"
            raise ValueError(f"There is no game {brief(row)}. {there}.")
        *_, match = self._replaying(int(row))
        return match

    def skill(
        self,
        strong: str | Bot | None = None,
        weak: str | Bot = "random",
        *,
        games: int | None = None,
        workers: int = 1,
        progress: bool = True,
    ) -> Skill:
        """How much skill matters: more games, of a stronger bot against a weaker one."""
        from .experiments import measure_skill

        return measure_skill(self, strong, weak, games, workers, progress)

    def strength(
        self, abilities: Sequence[str] | None = None, *, workers: int = 1, progress: bool = True
    ) -> Strength:
        """What each ability is worth: the same games again, with that ability switched off."""
        from .experiments import measure_strength

        return measure_strength(self, abilities, workers, progress)

    def plot(self) -> Plot:
        """Who wins, and how long it takes."""
        from .plots import overview

        return overview({game_name(self.game): self}, self._title)

    def heat_map(self) -> Plot:
        """Where on the board the seat to move spends its time."""
        from .heat import heat_map

        return heat_map(self)

    def to_csv(self, path: str | PathLike[str] | None = None) -> str | None:
        """Write `frame` for a spreadsheet, or return the text if there is no path."""
        return write_csv(self.frame, path)

    def _replaying(self, row: int) -> Iterator[Match]:
        played: Any = self._rows.loc[row]
        for match in replaying(self._plan, row, int(played["moves"])):
            yield match
        outcome = match.outcome
        ending = (outcome.result, tuple(outcome.winners)) if outcome else ("unfinished", ())
        if (*ending, len(match.history)) != (played["result"], played["winners"], played["moves"]):
            raise RuntimeError(
                f"Game {row} went differently the second time. A bot must take its chance from "
                "`rng` and leave the position as it is, and rules must take theirs from `ref`."
            )

    def _metric(self, name: str) -> Metric:
        if name not in self._metrics:
            close = difflib.get_close_matches(str(name)[:60], self._metrics, 1)
            hint = f"Did you mean {close[0]!r}?" if close else f"It has {listing(self._metrics)}."
            raise ValueError(f"{game_name(self.game)} has no metric {brief(name)}. {hint}")
        return self._metrics[name]

    def _pick_up(self, ability: str) -> Metric:
        return pick_up_rate(self._holders[ability])

    @property
    def _title(self) -> str:
        return f"{game_name(self.game)}: {games_text(len(self))} by {self._plan.players_in_words}"

    @property
    def _interruption(self) -> list[str]:
        told = f"Partial: interrupted after {len(self):,} of {games_text(self._asked)}."
        return [told] if self.partial else []

    def _unfinished_note(self, subject: str = "") -> list[str]:
        stopped = self._rows["rounds"][self._rows["result"] == "unfinished"]
        if stopped.empty:
            return []
        limit = counted(self._plan.max_rounds, "round")
        if stopped.min() < self._plan.max_rounds:
            limit += f", or {LONGEST_ROUND:,} moves in one round"
        return [
            f"{subject}{games_text(len(stopped))} did not finish in {limit}. "
            "Win rates and lengths are of the finished games."
        ]

    def _page(self) -> Page:
        lines = self._interruption + self._unfinished_note()
        if not len(self):
            return Page(self._title, lines, [], [], "")
        shown = [self._metrics[name] for name in worth_showing(self._metrics)]
        rows = [
            (m.label, value_text(m.estimate, m.kind), interval_text(m.estimate, m.kind))
            for m in shown
        ]
        tables = [Table(("Metric", "Estimate", "95% interval"), rows)]
        if fired := [
            (
                sentence_case(name.replace("-", " ")),
                estimate_text(mean("", times).estimate, "mean"),
                estimate_text(rate("", times > 0).estimate, "rate"),
            )
            for name, times in self._firings.items()
            if times.any()
        ]:
            heading = ("Rule", "Times a game", "Games in which it fires")
            tables.append(Table(heading, fired, "How often each rule fires"))
        if held := [(a, estimate_text(self._pick_up(a).estimate, "rate")) for a in self._holders]:
            heading_of_held = ("Ability", "Seats that pick it up")
            tables.append(Table(heading_of_held, held, "How often each ability is picked up"))
        if not self.findings:
            lines.append("No finding: nothing stands out by more than chance could explain.")
        return Page(self._title, lines, list(map(repr, self.findings)), tables)
