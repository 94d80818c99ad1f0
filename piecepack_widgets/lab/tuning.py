"""A search for options that reach a target, checked on seeds that it never saw."""

from __future__ import annotations

import math
import numbers
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import pandas as pd

from ..engine.about import full_title
from ..engine.clashes import ours
from ..engine.game import AnyGame, GameLike, as_game
from ..engine.wording import brief, count, listing
from ..match.match import checked_seed
from ..progress import progress_bar
from .cautions import cautions_about, weak_bots_note
from .frames import with_plain_text
from .labels import setting_labels
from .metrics import ABOUT_SEATS
from .plan import MOST_GAMES, Bots, OwnMetrics, make_plan, whole_number
from .proposing import Misses, Unfit, distance_of, search
from .report import Columns, Report, Sheet, delivered
from .results import Results
from .room import check_room
from .running import Job, run
from .sample import Sample, sample_each
from .space import Options, is_numeric, option_values
from .statistics import UNKNOWN, Estimate, Metric
from .wording import counted, estimate_text, figure, games_text, value_text

if TYPE_CHECKING:
    from .canvas import Plot

Target = Mapping[str, float | tuple[float, float]]
Verdict = Literal["reached", "missed", "unsure"]

_STEPS = 101
_NEAR_RATE, _NEAR_MEAN = 0.05, 0.1  # what "about" means: five points, or a tenth
_LEADERS = 3
_LONGER, _FRESH_GAMES = 4, 8  # times as many games as a trial has
_IN_THE_END = _LEADERS * _LONGER + _FRESH_GAMES


class Candidate(NamedTuple):
    settings: dict[str, Any]
    sample: Sample
    distance: float


def tune(
    game: GameLike,
    options: Options,
    target: Target,
    bots: Bots = None,
    games: int = 300,
    seed: int = 0,
    workers: int = 1,
    max_rounds: int = 500,
    *,
    trials: int = 40,
    metrics: OwnMetrics | None = None,
    progress: bool = True,
) -> Tuning:
    """Look for options that reach a target, such as `{"win_rate": 0.5, "rounds": 15}`.

    `options` is as in `sweep`, with any number of names. A target is a range `(low, high)`, or a
    number: within five points for a rate, within a tenth otherwise. Up to `trials` settings play
    `games` games each, and the leaders play more. The best then plays eight times `games` on
    fresh seeds, and only those decide the verdict. The rest is as in `simulate`.
    """
    game = as_game(game)
    space = option_values(game, options, _STEPS)
    _check_target(target)
    games = whole_number("games", games, MOST_GAMES // _FRESH_GAMES)
    trials = min(whole_number("trials", trials), math.prod(map(len, space.values())))
    tried: list[Candidate] = []
    failures: list[Exception | None] = [None]
    check_room([make_plan(game, None, seed, max_rounds, metrics)], games * (trials + _IN_THE_END))

    with progress_bar(trials * games, progress) as advance:

        def attempt(settings: dict[str, Any]) -> Misses:
            plan = make_plan(_variant(game, settings), bots, seed, max_rounds, metrics)
            [batch], failures[0] = run([Job(plan, range(games))], workers, advance)
            sample = Sample(plan, batch, games, len(batch), failures[0])
            if not tried:
                delivered(Results(sample), sample.failure)
            if sample.partial:
                raise KeyboardInterrupt
            for name in target if "players" in settings else ():
                if name.startswith(ABOUT_SEATS) and not sample.find(name):
                    raise Unfit(sample.no_such("metric", name, list(sample.metrics)))
            misses = _misses(sample, target)
            tried.append(Candidate(settings, sample, distance_of(misses)))
            return misses

        try:
            unfit = search(space, game.options, trials, checked_seed(seed), attempt)
            interrupted = False
        except KeyboardInterrupt:
            if not tried:
                raise
            interrupted, unfit = True, []

    best = min(tried, key=lambda trial: trial.distance)
    if interrupted:
        return delivered(Tuning(game, space, target, tried, unfit, best, None), failures[0])
    # The best of many trials was partly lucky, so the leaders play on before one is chosen.
    leaders = sorted(tried, key=lambda trial: trial.distance)[:_LEADERS]
    longer = sample_each([t.sample.plan for t in leaders], games * _LONGER, workers, progress)
    if longer[0].partial:
        return delivered(Tuning(game, space, target, tried, unfit, best, None), longer[0].failure)
    winner = min(longer, key=lambda sample: distance_of(_misses(sample, target)))
    fresh = replace(winner.plan, seed=winner.plan.seed + 1)
    [confirmation] = sample_each([fresh], games * _FRESH_GAMES, workers, progress)
    best = leaders[longer.index(winner)]
    tuning = Tuning(
        game, space, target, tried, unfit, best, confirmation if len(confirmation) else None
    )
    return delivered(tuning, confirmation.failure)


def _variant(game: AnyGame, settings: dict[str, Any]) -> AnyGame:
    try:
        return ours(game).replace(**settings)
    except ValueError as error:
        raise Unfit(error) from error


def _check_target(target: Target) -> None:
    if not isinstance(target, Mapping) or not target:
        raise ValueError(f'target must be a dict such as {{"win_rate": 0.5}}, not {brief(target)}.')
    for name, aim in target.items():
        is_range = isinstance(aim, tuple | list)
        ends: Any = aim if is_range else (aim,)
        numeric = all(isinstance(end, numbers.Real) and math.isfinite(end) for end in ends)
        if not numeric or (is_range and not (len(ends) == 2 and ends[0] < ends[1])):
            raise ValueError(
                f"The target for {name} must be a number or a range (low, high), not {brief(aim)}."
            )


def _band(name: str, metric: Metric, aim: float | tuple[float, float]) -> tuple[float, float]:
    is_rate = metric.kind == "rate"
    low, high = aim if isinstance(aim, tuple | list) else (aim, aim)
    if is_rate and not 0 <= low <= high <= 1:
        raise ValueError(f"{name} is a share, so its target is from 0 to 1, not {brief(aim)}.")
    if low < high:
        return low, high
    if is_rate:
        return max(low - _NEAR_RATE, 0), min(high + _NEAR_RATE, 1)
    slack = _NEAR_RATE if metric.kind == "edge" else _NEAR_MEAN * (abs(low) or 1)
    return low - slack, high + slack


def _misses(sample: Sample, target: Target) -> Misses:
    """Unfinished games are a miss too, or a setting whose long games never end would look short."""
    misses = []
    if "unfinished_rate" not in target:
        misses.append(sample.metrics["unfinished_rate"].estimate.value / _NEAR_RATE)
    for name, aim in target.items():
        metric = sample.metric(name)
        low, high = _band(name, metric, aim)
        misses.append((2 * metric.estimate.value - low - high) / (high - low))
    return misses


def _whatever_the_rest(metric: Metric) -> tuple[float, float]:
    """The interval, widened for any way that the games that were cut off could have ended."""
    least, most = (metric.with_the_rest(is_high).estimate for is_high in (False, True))
    could_grow = metric.kind == "mean" and metric.cut_off is not None
    return least.low, math.inf if could_grow else most.high


class Tuning(Report):
    """`game` is the best setting found, and `results` its games on fresh seeds.

    `verdict` is "reached" if every interval from those games lies inside its target, "missed" if
    one lies outside, and otherwise "unsure". After an interrupt there may be no `results`.
    """

    def __init__(
        self,
        start: AnyGame,
        space: dict[str, list[Any]],
        target: Target,
        tried: list[Candidate],
        unfit: list[dict[str, Any]],
        best: Candidate,
        fresh: Sample | None,
    ) -> None:
        self.game, self.options = best.sample.game, best.settings
        self.results = None if fresh is None else Results(fresh)
        self.partial = fresh is None or fresh.partial
        self._start, self._tried, self._best, self._fresh = start, tried, best, fresh
        self._space, self._unfit = space, unfit
        self._bands = {n: _band(n, best.sample.metric(n), aim) for n, aim in target.items()}

    @property
    def verdict(self) -> Verdict:
        verdicts = {self._verdict_on(name) for name in self._bands}
        return "missed" if "missed" in verdicts else "unsure" if "unsure" in verdicts else "reached"

    @property
    def trials(self) -> pd.DataFrame:
        """A row for each setting tried, nearest to the target first."""
        rows = [
            (
                *trial.settings.values(),
                *(trial.sample.metric(name).estimate.value for name in self._bands),
                trial.distance,
            )
            for trial in self._tried
        ]
        frame = pd.DataFrame(rows, columns=[*self.options, *self._bands, "distance"])
        order = sorted(range(len(rows)), key=lambda at: self._tried[at].distance)
        return with_plain_text(frame.rename_axis("trial").iloc[order])

    def plot(self) -> Plot:
        """Every setting tried against the target, and the best one on fresh seeds."""
        from .plots import approach

        best = self._best.sample
        title = (
            f"{best.game.title} with {best.plan.players_in_words}: "
            f"the best setting is {self._best_in_words}"
        )
        tried = [trial.sample for trial in self._tried]
        if any(each.games.cut_off is not None for each in [*tried, self._fresh or best]):
            title += ". Games that were cut off are not plotted, but count against a setting"
        (name, values), *others = self._space.items()
        if others or not is_numeric(values):
            return approach(self._bands, tried, best, self._fresh, title)
        along = name, [trial.settings[name] for trial in self._tried]
        return approach(self._bands, tried, best, self._fresh, title, along)

    @property
    def _best_in_words(self) -> str:
        return ", ".join(
            setting_labels(name, values)[values.index(self.options[name])]
            for name, values in self._space.items()
        )

    def _fresh_estimate(self, name: str) -> Estimate:
        return self._fresh.metric(name).estimate if self._fresh else UNKNOWN

    def _verdict_on(self, name: str) -> Verdict:
        if self._fresh is None:
            return "unsure"
        (low, high), (least, most) = self._bands[name], _whatever_the_rest(self._fresh.metric(name))
        if low <= least and most <= high:
            return "reached"
        return "missed" if most < low or high < least else "unsure"

    @property
    def _cut_off_caution(self) -> list[str]:
        fresh = self._fresh
        doubtful = (name for name in self._bands if self._verdict_on(name) == "unsure")
        if not (fresh and any(fresh.metric(name).cut_off is not None for name in doubtful)):
            return []
        share = fresh.metrics["unfinished_rate"].estimate
        return [
            f"{value_text(share, 'rate')} of the games were cut off, and they could have ended "
            "either way. Raise max_rounds, so that they finish."
        ]

    def _gaps(self) -> list[str]:
        """The target may lie between the best value and the next ones that could be tried."""
        told: list[str] = []
        missed: list[str] = []
        for name, values in self._space.items() if self.verdict != "reached" else ():
            if not (is_numeric(values) and values[1:]):
                continue
            ordered = sorted(values)
            at = ordered.index(self.options[name])
            near = ordered[max(at - 1, 0) : at + 2]
            if untried := [f"{name}={value}" for value in near if self._is_untried(name, value)]:
                missed += untried
            elif near[-1] - near[0] >= len(near) or float in map(type, near):
                nearby = " near the best" * (len(near) < len(values))
                only = listing(near, "or")
                told.append(f"{name} was only {only}{nearby}. List the values between too.")
        left = math.prod(map(len, self._space.values())) - len(self._tried) - len(self._unfit)
        if missed:
            told.append(f"The search ended before it tried {listing(missed)}. Raise trials.")
        elif self.verdict == "missed" and left:
            told.append(f"It left {counted(left, 'setting')} untried. Raise trials to try more.")
        return told

    def _unjudged(self) -> list[str]:
        blank = sum(
            not all(trial.sample.metric(name).estimate.games for name in self._bands)
            for trial in self._tried
        )
        reasons = {
            "could not be played, or lacked a seat that the target names": len(self._unfit),
            "gave the target no value in any game, and could not be judged": blank,
        }
        return [f"{counted(n, 'setting')} {why}." for why, n in reasons.items() if n]

    def _is_untried(self, name: str, value: object) -> bool:
        """Whether the best setting could have been played with that one change, and was not."""
        settings = {**self._best.settings, name: value}
        try:
            _variant(self._start, settings)
        except Unfit:
            return False
        return settings not in (*self._unfit, *(trial.settings for trial in self._tried))

    def _page(self) -> Sheet:
        searched = self._best.sample
        lines = [
            f"Best of {count(len(self._tried), 'setting')}, each tried on "
            f"{games_text(len(searched))} by {searched.plan.players_in_words}: "
            f"{self._best_in_words}."
        ]
        if self._fresh is None:
            lines.append("Partial: stopped before it was checked on fresh seeds.")
        else:
            told = {
                "reached": "It reaches the target",
                "missed": "It misses the target",
                "unsure": "It is shown neither to reach the target nor to miss it",
            }[self.verdict]
            lines.append(f"{told} in {games_text(len(self._fresh))} on fresh seeds.")
            lines += self._fresh.interruption_note() + self._fresh.unfinished_note()
        lines += self._gaps() + self._unjudged() + weak_bots_note(searched, False)
        rows = []
        for name, band in self._bands.items():
            metric = searched.metric(name)
            rows.append(
                (
                    metric.label,
                    " to ".join(figure(end, metric.kind) for end in band),
                    value_text(metric.estimate, metric.kind),
                    estimate_text(self._fresh_estimate(name), metric.kind),
                    self._verdict_on(name),
                )
            )
        table = Columns(("Metric", "Target", "In the search", "On fresh seeds", "Verdict"), rows)
        cautions = self._cut_off_caution + cautions_about(self._fresh or searched)
        return Sheet(f"Tuning {full_title(self._start)}", lines, [], [table], cautions)
