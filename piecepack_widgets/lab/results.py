"""`simulate` and its results. `Skill` is here too, since each of the two leads to the other."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING

import pandas as pd

from ..bots.basic import Bot
from ..engine.about import full_title
from ..engine.game import GameLike
from ..engine.wording import brief, sentence_case
from ..match.match import Match
from .cautions import (
    cautions_about,
    lead_note,
    no_finding_note,
    shared_wins_note,
    turn_order_note,
    weak_bots_note,
)
from .claims import claims_about, why_no_fair_shares
from .findings import Finding, accepted, bullets_of
from .frames import with_plain_text
from .metrics import estimates_frame, mean, rate, worth_showing
from .plan import Bots, Games, OwnMetrics, make_plan
from .questions import Answer, Condition, minutes_of, rate_among
from .report import Columns, Report, Sheet, delivered
from .sample import Sample, sample_each
from .skill import Contest, measure_skill
from .spreadsheet import write_csv
from .strength import Strength, measure_strength
from .timeline import Probe, Timeline, measure_by_round
from .wording import estimate_text, interval_text, value_text

if TYPE_CHECKING:
    from .canvas import Plot


def simulate(
    game: GameLike | Match,
    bots: Bots = None,
    games: Games = 1000,
    seed: int = 0,
    workers: int = 1,
    max_rounds: int = 500,
    *,
    metrics: OwnMetrics | None = None,
    progress: bool = True,
) -> Results:
    """Let bots play a game many times, from the deal or from where a match stands.

    `bots` is one name or function, or one for each seat; by default greedy, if the game has one.
    The same `seed` gives the same rows with any number of `workers` (-1 is every core). A game
    that passes `max_rounds` is unfinished. `metrics` maps names to functions of a game's last
    position. An interrupt returns the games finished so far.
    """
    plan = make_plan(game, bots, seed, max_rounds, metrics)
    [sample] = sample_each([plan], games, workers, progress)
    return delivered(Results(sample), sample.failure)


class Results(Report):
    """Simulated games. `frame` has a row a game, and `partial` says that the run was cut short."""

    def __init__(self, sample: Sample) -> None:
        self.game, self.partial = sample.game, sample.partial
        self._sample = sample

    @cached_property
    def frame(self) -> pd.DataFrame:
        """It is the user's own, to sort or filter in place."""
        return with_plain_text(self._fresh_frame())

    def _fresh_frame(self) -> pd.DataFrame:
        return self._sample.games.frame()

    def __len__(self) -> int:
        return len(self._sample)

    @property
    def summary(self) -> pd.DataFrame:
        """A row a metric: its estimate, its 95% interval, and the games that it rests on."""
        return estimates_frame(((n, m.estimate) for n, m in self._sample.metrics.items()), "metric")

    @property
    def rules(self) -> pd.DataFrame:
        """How many times each rule fires in a game, and the share of games in which it does."""
        firings = self._sample.games.firings
        times = ((name, mean("", fired).estimate) for name, fired in firings.items())
        shares = ((name, rate("", fired > 0).estimate) for name, fired in firings.items())
        share = estimates_frame(shares, "rule").drop(columns="games")
        share.columns = ["share", "share_low", "share_high"]
        return estimates_frame(times, "rule").join(share)

    @property
    def pick_ups(self) -> pd.DataFrame:
        """For each ability, the share of seats that pick it up, in the games that have it."""
        held = ((name, self._sample.pick_up(name)) for name in self._sample.games.holders)
        return estimates_frame(((name, metric.estimate) for name, metric in held), "ability")

    @cached_property
    def findings(self) -> list[Finding]:
        """What the games show beyond reasonable doubt."""
        return accepted(claims_about(self._sample))

    def match(self, row: int) -> Match:
        """That game again, at its end, to watch or to take over."""
        rows = pd.Index(self._sample.games["row"].astype(int))
        if isinstance(row, bool) or not hasattr(row, "__index__") or row not in rows:
            there = f"The games are {rows.min()} to {rows.max()}" if len(self) else "None finished"
            if self._sample.is_picked:
                there = f"The games are {brief(rows.tolist())}"
            raise ValueError(f"There is no game {brief(row)}. {there}.")
        return self._sample.match(int(row))

    def rate(self, event: Condition, among: Condition | None = None) -> Answer:
        """How often something happens, among all the games or some.

        Each is the name of a rate or of a rule, perhaps after "not", or a test of `frame`: text
        such as "rounds > 10", a column of True and False, or a function that returns one.
        """
        return rate_among(self._sample, self._fresh_frame(), event, among)

    def minutes(self, seconds_a_move: float = 0, seconds_a_round: float = 0) -> Answer:
        """How long a game takes at a stated pace."""
        return minutes_of(self._sample, seconds_a_move, seconds_a_round)

    def by_round(
        self,
        metric: Probe | None = None,
        *,
        games: int | None = None,
        workers: int = 1,
        progress: bool = True,
    ) -> Timeline:
        """A metric, a rule or a function of the position, at the end of each round."""
        return measure_by_round(self._sample, metric, games, workers, progress)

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
        contest = measure_skill(self._simulated, strong, weak, games, workers, progress)
        return delivered(Skill(contest), contest.sample.failure)

    def strength(
        self, abilities: Sequence[str] | None = None, *, workers: int = 1, progress: bool = True
    ) -> Strength:
        """What each ability is worth: the same games again, with that ability switched off."""
        return measure_strength(self._simulated, abilities, workers, progress)

    @property
    def _simulated(self) -> Sample:
        if self._sample.is_recorded:
            raise ValueError("That takes games that bots can play again. Use pw.simulate(game).")
        return self._sample

    def plot(self) -> Plot:
        """Who wins, and how long it takes."""
        from .plots import overview

        return overview({full_title(self.game): self._sample}, self._sample.title)

    def heat_map(self) -> Plot:
        """Where on the board the seat to move spends its time."""
        from .heat import heat_map

        return heat_map(self._sample)

    def to_csv(self, path: str | PathLike[str] | None = None) -> str | None:
        """Write `frame` for a spreadsheet, or return the text if there is no path."""
        return write_csv(self.frame, path)

    def _page(self) -> Sheet:
        sample = self._sample
        lines = sample.interruption_note() + sample.unfinished_note() + sample.secrets_note()
        if not len(self):
            return Sheet(sample.title, lines, [], [], footer="")
        shown = [sample.metrics[name] for name in worth_showing(sample.metrics)]
        rows = [
            (m.label, value_text(m.estimate, m.kind), interval_text(m.estimate, m.kind))
            for m in shown
        ]
        tables = [Columns(("Metric", "Estimate", "95% interval"), rows)]
        if fired := [
            (
                sentence_case(name.replace("-", " ")),
                estimate_text(mean("", times).estimate, "mean"),
                estimate_text(rate("", times > 0).estimate, "rate"),
            )
            for name, times in sample.games.firings.items()
            if times.any()
        ]:
            heading = ("Rule", "Times a game", "Games in which it fires")
            tables.append(Columns(heading, fired, "How often each rule fires"))
        abilities = sample.games.holders
        if held := [(a, estimate_text(sample.pick_up(a).estimate, "rate")) for a in abilities]:
            heading_of_held = ("Ability", "Seats that pick it up")
            tables.append(Columns(heading_of_held, held, "How often each ability is picked up"))
        untested = not sample.is_team and why_no_fair_shares(sample)
        if not self.findings:
            what = "nothing that was tested" if untested else "nothing"
            why = f"{what} stands out by more than chance could explain"
            lines.append(no_finding_note(why, sample))
        if untested:
            lines.append(f"The seats are not judged against a fair share, as {untested}.")
        lines += turn_order_note(sample) + shared_wins_note(sample) + lead_note(sample)
        lines += weak_bots_note(sample, bool(self.findings))
        points = bullets_of(self.findings, "results")
        return Sheet(sample.title, lines, points, tables, cautions_about(sample))


class Skill(Report):
    """`summary` has the win rate of a seat with the strong bot and with the weak, and the gap.

    `results` holds the strong bot's games.
    """

    def __init__(self, contest: Contest) -> None:
        self.results, self.partial = Results(contest.sample), contest.sample.partial
        self.findings = contest.findings
        self._contest = contest

    @property
    def summary(self) -> pd.DataFrame:
        contest = self._contest
        rows = {
            "strong": contest.strong.estimate,
            "weak": contest.weak.estimate,
            "gap": contest.gap,
        }
        return estimates_frame(rows.items(), "win_rate")

    def _page(self) -> Sheet:
        return self._contest.page()
