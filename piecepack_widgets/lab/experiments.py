"""Questions that need more games: how much skill matters, and what an ability is worth."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from ..bots.basic import Bot
from ..bots.roster import bot_name, find_bot
from ..engine.wording import brief, listing
from .findings import Claim, Finding, accepted, typical_row
from .metrics import FOUND_FIRST, estimates_frame, rate, seat_wins
from .progress import progress_bar
from .report import Page, Report, Table
from .results import Results, simulate_each
from .running import Job, run
from .statistics import Metric, paired_difference
from .wording import estimate_text, game_name, games_text, value_text

if TYPE_CHECKING:
    from .plots import Plot


def measure_skill(
    results: Results,
    strong: str | Bot | None,
    weak: str | Bot,
    games: int | None,
    workers: int,
    progress: bool,
) -> Skill:
    game, plan = results.game, results._plan
    if strong is None:
        strong = "greedy" if game.supplies("greedy") else "search"
    better, worse = find_bot(game, strong), find_bot(game, weak)
    endings = set(results._rows["result"])
    if game.players == 1 or ("shared" in endings and "win" not in endings):
        plans = [replace(plan, bots=(bot,) * game.players) for bot in (better, worse)]
    else:
        plans = [replace(plan, bots=(better, *[worse] * (game.players - 1)), rotate=True)]
    runs = simulate_each(plans, results._asked if games is None else games, workers, progress)
    return Skill(runs, bot_name(better), bot_name(worse))


class Skill(Report):
    """`summary` has the win rate of a seat with the strong bot and with the weak, and the gap.

    `results` holds the strong bot's games.
    """

    def __init__(self, runs: Sequence[Results], strong: str, weak: str) -> None:
        self.results, self.partial = runs[0], runs[0].partial
        self._runs, self._names = runs, (strong, weak)
        if len(runs) == 2:
            self._strong, self._weak = (results._metrics["win_rate"] for results in runs)
        else:
            self._strong, self._weak = self._at_one_table()
        self._gap, p_value = paired_difference(self._weak, self._strong)
        self.findings = accepted([Claim(p_value, self._finding)])

    def _at_one_table(self) -> tuple[Metric, Metric]:
        players, rows = self.results.game.players, self.results._rows
        won = seat_wins(rows, players)
        finished = (rows["result"] != "unfinished").to_numpy()
        strong = won[np.arange(len(rows)), rows.index.to_numpy() % players]
        weak = (won.sum(axis=1) - strong) / (players - 1)
        return rate("", strong, finished), rate("", weak, finished)

    @property
    def summary(self) -> pd.DataFrame:
        rows = {"strong": self._strong.estimate, "weak": self._weak.estimate, "gap": self._gap}
        return estimates_frame(rows.items(), "win_rate")

    def _finding(self) -> Finding:
        strong, weak = self._names
        ahead = self._gap.value > 0
        text = (
            f"{'Skill matters' if ahead else 'The bot meant to be stronger is weaker'}: "
            f"the {strong} bot wins {value_text(self._strong.estimate, 'rate')} of finished games "
            f"and the {weak} bot {value_text(self._weak.estimate, 'rate')}, "
            f"a gap of {estimate_text(self._gap, 'rate', change=True)}."
        )
        shows = np.sign(self._strong.amounts - self._weak.amounts) == (1 if ahead else -1)
        return Finding("gap", text, typical_row(self.results, shows), self.results)

    def _page(self) -> Page:
        strong, weak = self._names
        games = games_text(len(self.results))
        if len(self._runs) == 2:
            lines = [f"{games} for each bot, on the same seeds."]
            for name, results in zip(self._names, self._runs, strict=True):
                lines += results._unfinished_note(f"With the {name} bot, ")
        else:
            lines = [f"{games}. One {strong} bot takes each seat in turn; the rest are {weak}."]
            lines += self.results._unfinished_note()
        lines += self.results._interruption
        if not self.findings:
            lines.append("No finding: the gap is no larger than chance could explain.")
        rows = [
            (f"The {strong} bot", estimate_text(self._strong.estimate, "rate")),
            (f"The {weak} bot", estimate_text(self._weak.estimate, "rate")),
            ("Gap", estimate_text(self._gap, "rate", change=True)),
        ]
        title = f"How much skill matters in {game_name(self.results.game)}"
        return Page(title, lines, list(map(repr, self.findings)), [Table(("", "Wins"), rows)])


def measure_strength(
    results: Results, abilities: Sequence[str] | None, workers: int, progress: bool
) -> Strength:
    game, known = results.game, results._holders
    if not (known and game.supplies("without")):
        raise ValueError(f"{game.title} has no abilities to switch off.")
    chosen = [abilities] if isinstance(abilities, str) else list(dict.fromkeys(abilities or known))
    for ability in chosen:
        if ability not in known:
            raise ValueError(f"There is no ability {brief(ability)}. There are {listing(known)}.")
    # A game in which nobody picked the ability up has nothing to say about it.
    jobs = [
        Job(
            replace(results._plan, game=game.without(ability), metrics={}),
            np.flatnonzero(results._pick_up(ability).amounts).tolist(),
        )
        for ability in chosen
    ]
    with progress_bar(sum(len(job.rows) for job in jobs), progress) as advance:
        batches = run(jobs, workers, advance)
    switched_off = {
        ability: Results(job.plan, batch, len(job.rows))
        for ability, job, batch in zip(chosen, jobs, batches, strict=True)
    }
    return Strength(results, switched_off)


def _holders_win(rows: pd.DataFrame, holders: Any) -> Metric:
    held = (holders == FOUND_FIRST) & (rows["result"] != "unfinished").to_numpy()[:, None]
    won = held & seat_wins(rows, holders.shape[1])
    return Metric("", "rate", won.sum(axis=1).astype(float), held.sum(axis=1).astype(float))


class Strength(Report):
    """How much more often an ability's first holders win with it working than switched off.

    Winners hold more of everything, but they do so in both runs, so that cancels. Later holders
    are left out, or an ability that every seat gets in the end would always seem worthless.
    """

    def __init__(self, results: Results, switched_off: dict[str, Results]) -> None:
        self.partial = any(off.partial for off in switched_off.values())
        self._results, self._rates = results, {}
        self._unfinished = 0
        for ability, off in switched_off.items():
            rows = off._rows.index.to_numpy()
            holders = results._holders[ability][rows]
            self._rates[ability] = (
                _holders_win(off._rows, off._holders.get(ability, holders)),
                _holders_win(results._rows.iloc[rows], holders),
                rows,
            )
            self._unfinished += int(off._metrics["unfinished_rate"].amounts.sum())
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
        return gains(self._gains, clear, self._results._title)

    def _picture(self) -> Plot:
        return self.plot()

    def _finding(self, ability: str) -> Finding:
        (off, on, rows), gain = self._rates[ability], self._gains[ability]
        text = (
            f"With {self._results._plan.players_in_words}, {ability} "
            f"{'helps' if gain.value > 0 else 'harms'} its first holder, who wins "
            f"{value_text(on.estimate, 'rate')} of finished games with it and "
            f"{value_text(off.estimate, 'rate')} with it switched off: "
            f"{estimate_text(gain, 'rate', change=True)}."
        )
        shows = np.zeros(len(self._results), dtype=bool)
        shows[rows] = np.sign(on.amounts - off.amounts) == np.sign(gain.value)
        return Finding(ability, text, typical_row(self._results, shows), self._results)

    def _page(self) -> Page:
        results = self._results
        lines = [
            f"Of {games_text(len(results))} by {results._plan.players_in_words}, each in which an "
            "ability was picked up was played again with that ability switched off.",
            *results._unfinished_note(),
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
                estimate_text(results._pick_up(ability).estimate, "rate"),
                value_text(self._rates[ability][1].estimate, "rate"),
                value_text(self._rates[ability][0].estimate, "rate"),
                estimate_text(gain, "rate", change=True),
            )
            for ability, gain in self._gains.items()
        ]
        table = Table(
            ("Ability", "Seats that pick it up", "First holder wins", "Switched off", "Gain"), rows
        )
        title = f"What each ability is worth in {game_name(results.game)}"
        return Page(title, lines, list(map(repr, self.findings)), [table])
