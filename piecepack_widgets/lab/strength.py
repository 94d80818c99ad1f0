"""What an ability is worth: the same games again, with it switched off."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from ..engine.clashes import ours
from ..engine.game import full_title
from ..engine.wording import brief, listing
from ..progress import progress_bar
from .findings import Claim, Finding, accepted
from .metrics import FOUND_FIRST, estimates_frame, seat_wins
from .report import Columns, Report, Sheet
from .running import Job, run
from .sample import Sample
from .statistics import Metric, paired_difference
from .wording import estimate_text, games_text, value_text

if TYPE_CHECKING:
    from .plots import Plot


def measure_strength(
    sample: Sample, abilities: Sequence[str] | None, workers: int, progress: bool
) -> Strength:
    game, known = sample.game, sample.holders
    if not (known and ours(game).supplies("without")):
        raise ValueError(f"{game.title} has no abilities to switch off.")
    chosen = [abilities] if isinstance(abilities, str) else list(dict.fromkeys(abilities or known))
    for ability in chosen:
        if ability not in known:
            raise ValueError(f"There is no ability {brief(ability)}. There are {listing(known)}.")
    # A game in which nobody picked the ability up has nothing to say about it.
    jobs = [
        Job(
            replace(sample.plan, game=ours(game).without(ability), metrics={}),
            np.flatnonzero(sample.pick_up(ability).amounts).tolist(),
        )
        for ability in chosen
    ]
    with progress_bar(sum(len(job.rows) for job in jobs), progress) as advance:
        batches = run(jobs, workers, advance)
    switched_off = {
        ability: Sample(job.plan, batch, len(job.rows))
        for ability, job, batch in zip(chosen, jobs, batches, strict=True)
    }
    return Strength(sample, switched_off)


def _holders_win(rows: pd.DataFrame, holders: Any) -> Metric:
    held = (holders == FOUND_FIRST) & (rows["result"] != "unfinished").to_numpy()[:, None]
    won = held & seat_wins(rows, holders.shape[1])
    return Metric("", "rate", won.sum(axis=1).astype(float), held.sum(axis=1).astype(float))


class Strength(Report):
    """How much more often an ability's first holders win with it working than switched off.

    Winners hold more of everything, but they do so in both runs, so that cancels. Later holders
    are left out, or an ability that every seat gets in the end would always seem worthless.
    """

    def __init__(self, sample: Sample, switched_off: dict[str, Sample]) -> None:
        self.partial = any(off.partial for off in switched_off.values())
        self._sample, self._rates = sample, {}
        self._unfinished = 0
        for ability, off in switched_off.items():
            rows = off.rows.index.to_numpy()
            holders = sample.holders[ability][rows]
            self._rates[ability] = (
                _holders_win(off.rows, off.holders.get(ability, holders)),
                _holders_win(sample.rows.iloc[rows], holders),
                rows,
            )
            self._unfinished += int(off.metrics["unfinished_rate"].amounts.sum())
        gains = {a: paired_difference(off, on) for a, (off, on, _) in self._rates.items()}
        ranked = sorted(gains, key=lambda a: -np.nan_to_num(gains[a].estimate.value, nan=-2))
        self._gains = {ability: gains[ability].estimate for ability in ranked}
        self.findings = accepted(Claim(gains[a].p_value, partial(self._finding, a)) for a in ranked)

    @property
    def summary(self) -> pd.DataFrame:
        """A row an ability, strongest first: the gain, its interval, and the holders' win rates."""
        return estimates_frame(self._gains.items(), "ability").assign(
            on=[self._rates[ability][1].estimate.value for ability in self._gains],
            off=[self._rates[ability][0].estimate.value for ability in self._gains],
        )

    def plot(self) -> Plot:
        """Each ability's gain, with its interval."""
        from .plots import gains

        clear = {finding.metric for finding in self.findings}
        return gains(self._gains, clear, self._sample.title)

    def _picture(self) -> Plot:
        return self.plot()

    def _finding(self, ability: str) -> Finding:
        (off, on, rows), gain = self._rates[ability], self._gains[ability]
        text = (
            f"With {self._sample.plan.players_in_words}, {ability} "
            f"{'helps' if gain.value > 0 else 'harms'} its first holder, who wins "
            f"{value_text(on.estimate, 'rate')} of finished games with it and "
            f"{value_text(off.estimate, 'rate')} with it switched off: "
            f"{estimate_text(gain, 'rate', change=True)}."
        )
        shows = np.zeros(len(self._sample), dtype=bool)
        shows[rows] = np.sign(on.amounts - off.amounts) == np.sign(gain.value)
        return Finding(ability, text, self._sample.typical_row(shows), self._sample)

    def _page(self) -> Sheet:
        sample = self._sample
        lines = [
            f"Of {games_text(len(sample))} by {sample.plan.players_in_words}, each in which an "
            "ability was picked up was played again with that ability switched off.",
            *sample.unfinished_note(),
        ]
        if self._unfinished:
            lines.append(f"With an ability off, {games_text(self._unfinished)} did not finish.")
        if self.partial:
            lines.append("Partial: interrupted before every game was played again.")
        if not self.findings:
            lines.append("No finding: no ability's gain is larger than chance could explain.")
        rows = [
            (
                ability,
                estimate_text(sample.pick_up(ability).estimate, "rate"),
                value_text(self._rates[ability][1].estimate, "rate"),
                value_text(self._rates[ability][0].estimate, "rate"),
                estimate_text(gain, "rate", change=True),
            )
            for ability, gain in self._gains.items()
        ]
        table = Columns(
            ("Ability", "Seats that pick it up", "First holder wins", "Switched off", "Gain"), rows
        )
        title = f"What each ability is worth in {full_title(sample.game)}"
        return Sheet(title, lines, list(map(repr, self.findings)), [table])
