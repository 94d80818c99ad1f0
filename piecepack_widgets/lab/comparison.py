"""Two variants on the same seeds."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property, partial
from os import PathLike
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from ..engine.game import GameLike
from .findings import Claim, Finding, accepted, typical_row
from .metrics import worth_showing
from .plan import Bots, OwnMetrics, make_plan
from .report import Page, Report, Table
from .results import Results, simulate_each
from .spreadsheet import write_csv
from .statistics import Difference, paired_difference
from .wording import estimate_text, game_name, games_text, value_text

if TYPE_CHECKING:
    from .plots import Plot


def compare(
    before: GameLike,
    after: GameLike,
    bots: Bots = None,
    games: int = 1000,
    seed: int = 0,
    workers: int = 1,
    max_rounds: int = 500,
    *,
    metrics: OwnMetrics | None = None,
    progress: bool = True,
) -> Comparison:
    """Play two variants on the same seeds, and give each difference with its interval.

    The other arguments are those of `simulate`.
    """
    plans = [make_plan(game, bots, seed, max_rounds, metrics) for game in (before, after)]
    return Comparison(*simulate_each(plans, games, workers, progress))


class Comparison(Report):
    """`before` and `after` are the results of the two variants, with matching rows."""

    def __init__(self, before: Results, after: Results) -> None:
        self.before, self.after = before, after
        self.partial = before.partial

    @cached_property
    def _differences(self) -> dict[str, Difference]:
        return {
            name: paired_difference(metric, self.after._metrics[name])
            for name, metric in self.before._metrics.items()
            if name in self.after._metrics
        }

    @property
    def summary(self) -> pd.DataFrame:
        """A row a metric: both estimates, and `after` less `before` with its 95% interval."""
        rows = [
            (name, *(r._metrics[name].estimate.value for r in (self.before, self.after)), *change)
            for name, (change, _) in self._differences.items()
        ]
        columns = ["metric", "before", "after", "difference", "low", "high", "games"]
        return pd.DataFrame(rows, columns=columns).set_index("metric")

    @property
    def frame(self) -> pd.DataFrame:
        """The rows of both variants, told apart by the column `variant`."""
        both = {"before": self.before._rows, "after": self.after._rows}
        return pd.concat(both).rename_axis(["variant", "game"]).reset_index(allow_duplicates=True)

    @cached_property
    def findings(self) -> list[Finding]:
        """The differences that the games support. Each game to watch is one of `after`."""
        return accepted(self._claims())

    def plot(self) -> Plot:
        """Who wins, and how long it takes, in both variants."""
        from .plots import overview

        before, after = self._names
        variants = {f"Before: {before}": self.before, f"After: {after}": self.after}
        return overview(variants, f"{games_text(len(self.after))} each, by {self._players}")

    def to_csv(self, path: str | PathLike[str] | None = None) -> str | None:
        """Write `frame` for a spreadsheet, or return the text if there is no path."""
        return write_csv(self.frame, path)

    @property
    def _shown(self) -> list[str]:
        return worth_showing(self.before._metrics, self.after._metrics)

    @property
    def _names(self) -> tuple[str, str]:
        return game_name(self.before.game), game_name(self.after.game)

    @property
    def _players(self) -> str:
        before, after = (r._plan.players_in_words for r in (self.before, self.after))
        return before if before == after else f"{before} before and {after} after"

    def _claims(self) -> Iterator[Claim]:
        for name in self._shown:
            yield Claim(self._differences[name].p_value, partial(self._finding, name))

    def _finding(self, name: str) -> Finding:
        old, new = self.before._metrics[name], self.after._metrics[name]
        change = self._differences[name].estimate
        goes = "rises" if change.value > 0 else "falls"
        text = (
            f"With {self._players}, \u201c{new.label}\u201d {goes} "
            f"from {value_text(old.estimate, old.kind)} to {value_text(new.estimate, new.kind)}: "
            f"{estimate_text(change, new.kind, change=True)}."
        )
        moved = np.sign(new.amounts - old.amounts) == np.sign(change.value)
        return Finding(name, text, typical_row(self.after, moved & (new.chances > 0)), self.after)

    def _page(self) -> Page:
        before, after = self._names
        lines = [
            f"{games_text(len(self.after))} each on the same seeds, by {self._players}.",
            *self.after._interruption,
            *self.before._unfinished_note("Before: "),
            *self.after._unfinished_note("After: "),
        ]
        if not self.findings:
            lines.append("No finding: no difference is larger than chance could explain.")
        found, rows = {finding.metric for finding in self.findings}, []
        for name in self._shown:
            old, new = self.before._metrics[name], self.after._metrics[name]
            change = estimate_text(self._differences[name].estimate, new.kind, change=True)
            estimates = (estimate_text(metric.estimate, metric.kind) for metric in (old, new))
            rows.append((new.label, *estimates, change, "yes" * (name in found)))
        table = Table(("Metric", "Before", "After", "Difference", "Clear"), rows)
        return Page(f"From {before} to {after}", lines, headlines(self.findings), [table])


def headlines(findings: list[Finding], most: int = 4) -> list[str]:
    """A change often moves everything at once, and the table shows that better than a list."""
    lines = list(map(repr, findings))
    if len(lines) <= most + 1:
        return lines
    return [*lines[:most], f"{len(lines) - most} more differences are clear too."]
