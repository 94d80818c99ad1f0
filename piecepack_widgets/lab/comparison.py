"""Two variants on the same seeds."""

from __future__ import annotations

from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING

import pandas as pd

from ..engine.game import GameLike
from ..match.match import Match
from .cautions import no_finding_note, weak_bots_note
from .findings import Finding, accepted, points_of
from .frames import with_plain_text
from .labels import titles_of
from .pair import Pair
from .plan import Bots, OwnMetrics, make_plan
from .report import Columns, Point, Report, Sheet, delivered
from .results import Results
from .sample import sample_each
from .spreadsheet import write_csv
from .wording import estimate_text, games_text

if TYPE_CHECKING:
    from .canvas import Plot

_BEYOND_CHANCE = (
    "\u201cBeyond chance\u201d means that luck is unlikely to explain a difference, allowing for "
    "how many are tested. It does not mean that the difference is large."
)


def compare(
    before: GameLike | Match,
    after: GameLike | Match,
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
    pair = Pair(*sample_each(plans, games, workers, progress))
    return delivered(Comparison(pair), pair.after.failure)


class Comparison(Report):
    """`before` and `after` are the results of the two variants, with matching rows."""

    def __init__(self, pair: Pair) -> None:
        self.before, self.after = Results(pair.before), Results(pair.after)
        self.partial = pair.before.partial
        self._pair = pair

    @property
    def summary(self) -> pd.DataFrame:
        """A row a metric: both estimates, and `after` less `before` with its 95% interval."""
        pair = self._pair
        rows = [
            (name, *(metrics[name].estimate.value for metrics in pair.metrics), *change)
            for name, (change, _) in pair.differences.items()
        ]
        columns = ["metric", "before", "after", "difference", "low", "high", "games"]
        return with_plain_text(pd.DataFrame(rows, columns=columns).set_index("metric"))

    @property
    def frame(self) -> pd.DataFrame:
        """The rows of both variants, told apart by the column `variant`."""
        return with_plain_text(self._pair.rows)

    @cached_property
    def findings(self) -> list[Finding]:
        """The differences that the games support. Each game to watch is one of `after`."""
        return accepted(self._pair.claims())

    def plot(self) -> Plot:
        """Who wins, and how long it takes, in both variants."""
        from .plots import overview

        pair, (before, after) = self._pair, self._names
        variants = {f"Before: {before}": pair.before, f"After: {after}": pair.after}
        return overview(variants, f"{games_text(len(pair.after))} each, by {pair.players_in_words}")

    def to_csv(self, path: str | PathLike[str] | None = None) -> str | None:
        """Write `frame` for a spreadsheet, or return the text if there is no path."""
        return write_csv(self.frame, path)

    @property
    def _names(self) -> list[str]:
        plans = [self._pair.before.plan, self._pair.after.plan]
        titles = titles_of([plan.game for plan in plans])
        return [title + plan.start_in_words for title, plan in zip(titles, plans, strict=True)]

    def _page(self) -> Sheet:
        pair, (before, after) = self._pair, self._names
        lines = [
            f"{games_text(len(pair.after))} each on the same seeds, by {pair.players_in_words}.",
            *pair.after.interruption_note(),
            *pair.before.unfinished_note("Before: "),
            *pair.after.unfinished_note("After: "),
        ]
        if not self.findings:
            why = "no difference is larger than chance could explain"
            lines.append(no_finding_note(why, pair.before, pair.after))
        if pair.has_other_seats:
            lines.append("With other numbers of players, each place is set against a fair share.")
        lines += weak_bots_note(pair.after, bool(self.findings))
        found, rows = {finding.metric for finding in self.findings}, []
        for name in pair.shown_metrics:
            old, new = (metrics[name] for metrics in pair.metrics)
            change = estimate_text(pair.differences[name].estimate, new.kind, change=True)
            estimates = (estimate_text(metric.estimate, metric.kind) for metric in (old, new))
            rows.append((new.label, *estimates, change, "yes" * (name in found)))
        heading = ("Metric", "Before", "After", "Difference", "Beyond chance")
        table = Columns(heading, rows, key=_BEYOND_CHANCE)
        points, cautions = _headlines(self.findings), pair.cautions("Before", "After")
        return Sheet(f"From {before} to {after}", lines, points, [table], cautions)


def _headlines(findings: list[Finding], most: int = 4) -> list[Point]:
    """A change often moves everything at once, and the table shows that better than a list."""
    points = points_of(findings, "comparison")
    if len(points) <= most + 1:
        return points
    return [*points[:most], Point(f"{len(points) - most} more differences are beyond chance.")]
