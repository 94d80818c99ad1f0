"""Two variants on the same seeds, or playtests beside bots."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING, Any

import pandas as pd

from ..engine.game import GameLike
from ..engine.wording import listing
from ..match.match import Match
from .cautions import lead_note, no_finding_note, shared_wins_note, turn_order_note, weak_bots_note
from .findings import Finding, accepted, bullets_of
from .frames import with_plain_text
from .labels import titles_of
from .pair import Pair
from .plan import Bots, OwnMetrics, make_plan
from .playtesting import Playtests
from .report import Bullet, Columns, Report, Sheet, delivered
from .results import Results
from .sample import sample_each
from .spreadsheet import write_csv
from .statistics import ENOUGH_GAMES
from .wording import estimate_text, games_text

if TYPE_CHECKING:
    from .canvas import Plot

_BEYOND_CHANCE = (
    "\u201cBeyond chance\u201d means that luck is unlikely to explain a difference, allowing for "
    "how many are tested. It does not mean that the difference is large."
)
_MOST_HEADLINES = 4
_ONLY_SHARES = f"With under {ENOUGH_GAMES} games on a side, only shares of games are tested."


def compare(
    before: GameLike | Match | Results,
    after: GameLike | Match | Results | None = None,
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

    Either may be results instead, such as playtests. With no `after`, they are compared with
    bots that play the same variant. The other arguments are as for `simulate`.
    """
    if after is None and not isinstance(before, Results):
        raise TypeError("compare needs two variants, or playtests to set beside bots.")
    sides = [_of_one_variant(before, after), _of_one_variant(after, before)]
    if after is None:
        sides[1] = sides[0]._sample.plan.game
    unplayed = [side for side in sides if not isinstance(side, Results)]
    plans = [make_plan(game, bots, seed, max_rounds, metrics) for game in unplayed]
    if after is None:
        plans = [replace(plans[0], start=sides[0]._sample.plan.start)]
    played = iter(sample_each(plans, games, workers, progress) if plans else ())
    pair = Pair(*(side._sample if isinstance(side, Results) else next(played) for side in sides))
    failure = pair.after.failure if isinstance(sides[0], Results) else pair.before.failure
    # Two sets of results may well be from before and after an edit.
    old = [side._sample for side in sides if plans and isinstance(side, Results)]
    doubts = [doubt for sample in old for doubt in sample.doubts_now()]
    return delivered(Comparison(pair, *sides, doubts=doubts), failure if plans else None)


def _of_one_variant(side: Any, other: Any) -> Any:
    """Among playtests of several variants, the other side says which is meant."""
    if not isinstance(side, Playtests) or len(side.variants) < 2 or other is None:
        return side
    if isinstance(other, Playtests) and len(other.variants) != 1:
        return side
    return side.of(other.game if isinstance(other, Match | Results) else other)


class Comparison(Report):
    """`before` and `after` are the results of the two sides."""

    def __init__(
        self, pair: Pair, before: object = None, after: object = None, *, doubts: Sequence[str] = ()
    ) -> None:
        self.before = before if isinstance(before, Results) else Results(pair.before)
        self.after = after if isinstance(after, Results) else Results(pair.after)
        self.partial = pair.before.partial or pair.after.partial
        self._pair, self._doubts = pair, doubts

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
        """The differences that the games support. Each game to watch is one of `after`.

        A place that only one side has is judged against a fair share, in that side's games.
        """
        return accepted(self._pair.claims() + self._pair.claims_about_added_places())

    def plot(self) -> Plot:
        """Who wins, and how long it takes, in both variants."""
        from .plots import overview

        pair, (before, after) = self._pair, self._names
        old, new = pair.sides
        variants = {f"{old}: {before}": pair.before, f"{new}: {after}": pair.after}
        return overview(variants, self._extent(" each"))

    def to_csv(self, path: str | PathLike[str] | None = None) -> str | None:
        """Write `frame` for a spreadsheet, or return the text if there is no path."""
        return write_csv(self.frame, path)

    @property
    def _names(self) -> list[str]:
        plans = [self._pair.before.plan, self._pair.after.plan]
        titles = titles_of([plan.game for plan in plans])
        names = [title + plan.start_in_words for title, plan in zip(titles, plans, strict=True)]
        one, other = (plan.start for plan in plans)
        if names[0] != names[1] or not (one and other and one.differs_from(other)):
            return names
        moves = one.parting_from(other), other.parting_from(one)
        marks = [f"with \u201c{move}\u201d" for move in moves if move]
        return [f"{names[0]} ({mark})" for mark in marks or ("the first", "the second")]

    def _extent(self, if_paired: str) -> str:
        pair = self._pair
        if pair.is_paired:
            return f"{games_text(len(pair.after))}{if_paired}, by {pair.players_in_words}"
        sides = pair.before, pair.after
        return ", and ".join(f"{games_text(len(s))} by {s.plan.players_in_words}" for s in sides)

    def _page(self) -> Sheet:
        pair, (before, after), sides = self._pair, self._names, self._pair.sides
        lines = [
            f"{self._extent(' each on the same seeds')}.",
            *(pair.after.interruption_note() or pair.before.interruption_note()),
            *pair.before.unfinished_note(f"{sides[0]}: "),
            *pair.after.unfinished_note(f"{sides[1]}: "),
            *dict.fromkeys(pair.before.secrets_note() + pair.after.secrets_note()),
        ]
        is_few = not pair.is_paired and min(len(pair.before), len(pair.after)) < ENOUGH_GAMES
        lines += [_ONLY_SHARES] * is_few
        if not self.findings:
            why = f"no {'tested ' * is_few}difference is larger than chance could explain"
            lines.append(no_finding_note(why, pair.before, pair.after))
        if pair.has_other_seats:
            lines.append("With other numbers of players, each place is set against a fair share.")
        if lone := pair.one_sided_metrics:
            lines.append(f"Left out, as only one side has it: {listing(map(repr, lone))}.")
        lines += turn_order_note(pair.before, pair.after) + lead_note(pair.before, pair.after)
        lines += shared_wins_note(pair.before, pair.after)
        lines += weak_bots_note(pair.after, bool(self.findings))
        found, rows = {finding.metric for finding in self.findings}, []
        for name in pair.shown_metrics:
            old, new = (metrics[name] for metrics in pair.metrics)
            change = estimate_text(pair.differences[name].estimate, new.kind, change=True)
            estimates = (estimate_text(metric.estimate, metric.kind) for metric in (old, new))
            rows.append((new.label, *estimates, change, "yes" * (name in found)))
        heading = ("Metric", *sides, "Difference", "Beyond chance")
        table = Columns(heading, rows, key=_BEYOND_CHANCE)
        points, cautions = _headlines(self.findings), [*self._doubts, *pair.cautions(*sides)]
        title = f"From {before} to {after}"
        if before == after and pair.has_records:
            title = f"{before}: {sides[0].lower()} beside {sides[1].lower()}"
        return Sheet(title, lines, points, [table], cautions)


def _headlines(findings: list[Finding]) -> list[Bullet]:
    """A change often moves everything at once, and the table shows that better than a list."""
    points = bullets_of(findings, "comparison")
    if len(points) <= _MOST_HEADLINES + 1:
        return points
    return [
        *points[:_MOST_HEADLINES],
        Bullet(f"{len(points) - _MOST_HEADLINES} more differences are beyond chance."),
    ]
