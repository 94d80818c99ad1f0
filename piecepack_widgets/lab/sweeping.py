"""One or two options across their values."""

from __future__ import annotations

import math
from itertools import product
from os import PathLike
from typing import TYPE_CHECKING, Any

import pandas as pd

from ..engine.about import full_title
from ..engine.clashes import ours
from ..engine.game import GameLike, as_game
from ..engine.wording import listing
from .cautions import cautions_about_all, first_player_note, weak_bots_note
from .frames import with_plain_text
from .labels import setting_labels
from .plan import Bots, OwnMetrics, make_plan
from .report import Columns, Report, Sheet, delivered
from .results import Results
from .sample import Sample, sample_each
from .space import Options, Setting, option_values
from .spreadsheet import write_csv
from .wording import estimate_text, games_text

if TYPE_CHECKING:
    from .canvas import Plot

_STEPS, _MOST_SETTINGS = 11, 1000
_FIRST_ONLY = "Only the first player is shown. sweep[setting] judges every seat."
_MANY_TIES = 0.5  # of the games; a win rate that counts so many would mislead by itself


def sweep(
    game: GameLike,
    options: Options,
    bots: Bots = None,
    games: int = 500,
    seed: int = 0,
    workers: int = 1,
    max_rounds: int = 500,
    *,
    metrics: OwnMetrics | None = None,
    progress: bool = True,
) -> Sweep:
    """Play every setting of one or two options, all on the same seeds.

    `options` maps names to values, as `{"health": [2, 3, 4]}`; a bare name stands for the
    option's whole range. `games` is for each setting. The rest is as in `simulate`.
    """
    game = as_game(game)
    space = option_values(game, options, _STEPS)
    if len(space) > 2:
        raise ValueError(f"A sweep takes one or two options, not {listing(space)}. Try pw.tune.")
    if (size := math.prod(map(len, space.values()))) > _MOST_SETTINGS:
        raise ValueError(f"A sweep takes at most {_MOST_SETTINGS:,} settings, not {size:,}.")
    variants, impossible = {}, {}
    for setting in product(*space.values()):
        try:
            variants[setting] = ours(game).replace(**dict(zip(space, setting, strict=True)))
        except ValueError as error:
            impossible[setting] = str(error)
    if not variants:
        raise ValueError(f"No setting can be played. {next(iter(impossible.values()))}")
    plans = [make_plan(each, bots, seed, max_rounds, metrics) for each in variants.values()]
    samples = dict(zip(variants, sample_each(plans, games, workers, progress), strict=True))
    failure = next(iter(samples.values())).failure
    return delivered(Sweep(full_title(game), space, samples, impossible), failure)


class Sweep(Report):
    """`sweep[3]`, or `sweep[3, 1]` with two options, is the results of that setting."""

    def __init__(
        self,
        name: str,
        space: dict[str, list[Any]],
        samples: dict[Setting, Sample],
        impossible: dict[Setting, str],
    ) -> None:
        self._name, self._space = name, space
        self._samples, self._impossible = samples, impossible
        self._results = {setting: Results(sample) for setting, sample in samples.items()}
        self._any = next(iter(samples.values()))
        self.partial = self._any.partial

    def __getitem__(self, setting: Any) -> Results:
        key = (setting,) if len(self._space) == 1 else setting
        if key not in self._results:
            raise KeyError(
                self._impossible.get(key, f"{setting!r} is not a setting of this sweep.")
            )
        return self._results[key]

    __iter__ = None  # or Python would iterate by trying sweep[0], sweep[1] and so on

    @property
    def summary(self) -> pd.DataFrame:
        """A row for each setting and metric, with the estimate and its 95% interval."""
        has_edges = len({sample.game.players for sample in self._samples.values()}) > 1
        rows = [
            (*setting, name, *metric.estimate)
            for setting, sample in self._samples.items()
            for name, metric in (sample.metrics | (sample.edges if has_edges else {})).items()
        ]
        columns = [*self._space, "metric", "estimate", "low", "high", "games"]
        return with_plain_text(pd.DataFrame(rows, columns=columns))

    @property
    def frame(self) -> pd.DataFrame:
        """A row a game. The columns `option_NAME` hold its setting."""
        frames = []
        for setting, sample in self._samples.items():
            frame = sample.games.frame().reset_index()
            for at, (name, value) in enumerate(zip(self._space, setting, strict=True)):
                frame.insert(at, f"option_{name}", pd.Series([value] * len(frame)))
            frames.append(frame)
        return with_plain_text(pd.concat(frames, ignore_index=True))

    def plot(self, *metrics: str) -> Plot:
        """The named metrics against the first option; by default, winning and length."""
        from .plots import curves

        title = f"{self._name}: {self._subtitle}"
        if any(sample.games.cut_off is not None for sample in self._samples.values()):
            title += ". Wins and lengths are of the finished games"
        return curves(self._space, self._samples, metrics or self._main_metrics, title)

    def to_csv(self, path: str | PathLike[str] | None = None) -> str | None:
        """Write `frame` for a spreadsheet, or return the text if there is no path."""
        return write_csv(self.frame, path)

    @property
    def _main_metrics(self) -> list[str]:
        everyone = self._samples.values()
        has_other_seats = len({sample.game.players for sample in everyone}) > 1
        first = "edge_turn_1" if has_other_seats else "win_rate_turn_1"
        stalls = any(sample.metrics["unfinished_rate"].amounts.any() for sample in everyone)
        ties = (s.metrics["shared_rate"].estimate.value for s in everyone if not s.is_team)
        return [
            "win_rate" if any(sample.is_team for sample in everyone) else first,
            *["shared_rate"] * any(share > _MANY_TIES for share in ties),
            "rounds",
            *["unfinished_rate"] * stalls,
        ]

    @property
    def _subtitle(self) -> str:
        plans = [sample.plan for sample in self._samples.values()]
        tables = [plan for plan in plans if plan.game.players > 1]  # "greedy bots" covers one too
        players = dict.fromkeys(plan.players_in_words for plan in tables or plans)
        return (
            f"{games_text(len(self._any))} a setting on the same seeds, by {listing(players, 'or')}"
        )

    def _picture(self) -> Plot | None:
        return self.plot() if len(self._any) else None

    def _page(self) -> Sheet:
        labels = [
            dict(zip(values, setting_labels(name, values), strict=True))
            for name, values in self._space.items()
        ]

        def label(setting: Setting) -> str:
            return ", ".join(each[value] for each, value in zip(labels, setting, strict=True))

        lines = [f"{self._subtitle}.", *self._any.interruption_note()]
        lines += [f"Left out {label(setting)}: {why}" for setting, why in self._impossible.items()]
        lines += weak_bots_note(self._any, False)
        names = self._main_metrics
        if "win_rate" in names and not all(each.is_team for each in self._samples.values()):
            lines.append("Where the seats are rivals, the win rate counts a win by any of them.")
        if any(name.endswith("_turn_1") for name in names):
            has_more = any(sample.game.players > 2 for sample in self._samples.values())
            lines += [_FIRST_ONLY] * has_more + first_player_note(*self._samples.values())
        if "unfinished_rate" in names:
            lines.append("Win rates and lengths are of the finished games.")
        rows = [
            (label(setting), *(estimate_text(m.estimate, m.kind) for m in map(s.metric, names)))
            for setting, s in self._samples.items()
        ]
        heading = ("Setting", *(self._any.metric(name).label for name in names))
        title = f"{self._name} as {listing(self._space)} change{'s' * (len(self._space) == 1)}"
        cautions = cautions_about_all((label(at), s) for at, s in self._samples.items())
        return Sheet(title, lines, [], [Columns(heading, rows)], cautions)
