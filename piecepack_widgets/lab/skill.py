"""How much skill matters: more games, of a stronger bot against a weaker one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..bots.basic import Bot
from ..bots.roster import bot_name, find_bot
from ..engine.about import full_title
from ..engine.clashes import ours
from .cautions import cautions_about_all, no_finding_note
from .claims import Claim
from .findings import accepted, bullets_of
from .metrics import rate
from .report import Columns, Sheet
from .sample import Sample, sample_each
from .seating import play_fairly, undeclared_note
from .statistics import Metric, paired_difference
from .wording import estimate_text, games_text, value_text


def measure_skill(
    sample: Sample,
    strong: str | Bot | None,
    weak: str | Bot,
    games: int | None,
    workers: int,
    progress: bool,
) -> Contest:
    game, plan = sample.game, sample.plan
    if strong is None:
        strong = "greedy" if ours(game).supplies("greedy") else "search"
    better, worse = find_bot(game, strong), find_bot(game, weak)
    many = sample.asked if games is None else games
    mixed = replace(plan, bots=(better, *[worse] * (game.players - 1)), rotate=True)
    samples, _ = play_fairly(
        game,
        lambda: sample_each([mixed], many, workers, progress),
        lambda: sample_each([plan.with_bot(better), plan.with_bot(worse)], many, workers, progress),
        sample.parts_the_seats,
    )
    samples[0].seen.doubts.update(sample.doubts_now())
    return Contest(samples, bot_name(better), bot_name(worse))


class Contest:
    """The win rates of a seat with the `strong` bot and with the `weak`, and the `gap`.

    There is one sample if the bots share a table, and otherwise one for each. `sample` is the one
    in which the strong bot plays.
    """

    def __init__(self, samples: Sequence[Sample], strong: str, weak: str) -> None:
        self.sample = samples[0]
        self._samples, self._names = samples, (strong, weak)
        if len(samples) == 2:
            self.strong, self.weak = (sample.metrics["win_rate"] for sample in samples)
        else:
            self.strong, self.weak = self._at_one_table()
        self.gap, p_value = paired_difference(self.weak, self.strong)
        claim = Claim("gap", p_value, self.gap, "rate", None, self.sample, self._words)
        self.findings = accepted([claim])

    def _at_one_table(self) -> tuple[Metric, Metric]:
        players, games = self.sample.game.players, self.sample.games
        strong = games.won[np.arange(len(games)), games["row"] % players]
        weak = (games.won.sum(axis=1) - strong) / (players - 1)
        finished, cut_off = games.finished, games.cut_off
        return rate("", strong, finished, cut_off), rate("", weak, finished, cut_off)

    def _words(self) -> tuple[str, int]:
        strong, weak = self._names
        ahead = self.gap.value > 0
        text = (
            f"{'Skill matters' if ahead else 'The bot meant to be stronger is weaker'}: "
            f"the {strong} bot wins {value_text(self.strong.estimate, 'rate')} of finished games "
            f"and the {weak} bot {value_text(self.weak.estimate, 'rate')}, "
            f"a gap of {estimate_text(self.gap, 'rate', change=True)}."
        )
        shows = np.sign(self.strong.amounts - self.weak.amounts) == (1 if ahead else -1)
        return text, self.sample.typical_row(shows)

    def page(self) -> Sheet:
        strong, weak = self._names
        games = games_text(len(self.sample))
        if len(self._samples) == 2:
            lines = [f"{games} for each bot, on the same seeds."]
            lines += undeclared_note(self.sample.game, True)
            for name, sample in zip(self._names, self._samples, strict=True):
                lines += sample.unfinished_note(f"With the {name} bot, ")
        else:
            lines = [f"{games}. One {strong} bot takes each seat in turn; the rest are {weak}."]
            lines += self.sample.unfinished_note()
        lines += self.sample.interruption_note()
        if not self.findings:
            why = "the gap is no larger than chance could explain"
            lines.append(no_finding_note(why, *self._samples))
        rows = [
            (f"The {strong} bot", estimate_text(self.strong.estimate, "rate")),
            (f"The {weak} bot", estimate_text(self.weak.estimate, "rate")),
            ("Gap", estimate_text(self.gap, "rate", change=True)),
        ]
        title = f"How much skill matters in {full_title(self.sample.game)}"
        title += self.sample.plan.start_in_words
        points = bullets_of(self.findings, "skill")
        cautions = cautions_about_all((each.plan.players_in_words, each) for each in self._samples)
        return Sheet(title, lines, points, [Columns(("", "Wins"), rows)], cautions)
