"""Single figures from games already played: a rate among some of them, and their minutes."""

from __future__ import annotations

import ast
import math
import numbers
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from ..engine.about import full_title
from ..engine.wording import brief, listing
from .cautions import cautions_about
from .gaps import tested
from .metrics import mean, rate
from .report import Report, Sheet
from .sample import Sample
from .statistics import Metric
from .wording import estimate_text, figure, games_text

Condition = str | pd.Series | Callable[[pd.DataFrame], Any]

_NUMBERS = ("boolean", "integer", "floating", "mixed-integer-float")
_TOO_SHORT = "{:,} of the games did not finish and are left out, so this is too short."


class Answer(Report):
    """One figure: `estimate`, its interval from `low` to `high`, and the `games` behind it."""

    def __init__(
        self,
        sample: Sample,
        metric: Metric,
        title: str,
        lines: list[str],
        cautions: Sequence[str] = (),
    ) -> None:
        self.estimate, self.low, self.high, self.games = metric.estimate
        self._sample, self._title, self._lines = sample, title, lines
        self._cautions = cautions

    def _page(self) -> Sheet:
        cautions = [*self._cautions, *cautions_about(self._sample)]
        return Sheet(self._title, self._lines, [], [], cautions, self._sample.caveat)


def rate_among(
    sample: Sample, frame: pd.DataFrame, event: Condition, among: Condition | None
) -> Answer:
    is_chosen = True if among is None else _condition(sample, frame, among).amounts > 0
    happens = _condition(sample, frame, event, is_chosen)
    metric = rate("", happens.amounts, happens.chances * is_chosen, sample.games.cut_off)
    games = metric.estimate.games
    where = f" in which {_in_words(among)}" if among is not None else ""
    if games:
        told = f"{estimate_text(metric.estimate, 'rate')} of the {games_text(games)}{where}."
        if metric.cut_off is not None and metric.chances[metric.cut_off].any():
            told += " An unfinished game counts as it stood when it was stopped."
    else:
        told = f"There is no game{where} to count it in."
    title = f"How often {_in_words(event)}, in {sample.title}"
    lines = [told, *_spellings(sample, event, among)] if not metric.amounts.any() else [told]
    lines += _earlier_firings(sample, event, among)
    is_open = (happens.chances == 0) & is_chosen
    if unread := int((is_open & sample.games.finished).sum()):
        lines.append(f"It leaves out {games_text(unread)} in which that cannot be told.")
    is_about_them = isinstance(event, str) and "unfinished" in event
    return Answer(sample, metric, title, lines, [] if is_about_them else _cut_off(sample, metric))


def _spellings(sample: Sample, *conditions: Condition | None) -> list[str]:
    """A test that never holds may have a word misspelt."""
    return [
        f"In these games, {name} is {listing(map(repr, sorted(set(sample.games[name]))), 'or')}."
        for name in ("result", "ending")
        if any(isinstance(each, str) and name in each for each in conditions)
    ]


def _earlier_firings(sample: Sample, *conditions: Condition | None) -> list[str]:
    names = {each.strip().removeprefix("not ") for each in conditions if isinstance(each, str)}
    if sample.plan.start and names & sample.games.firings.keys():
        return ["A rule counts only if it fires after the position."]
    return []


def _cut_off(sample: Sample, metric: Metric) -> list[str]:
    if metric.cut_off is None:
        return []
    low, high = (metric.with_the_rest(is_high).estimate for is_high in (False, True))
    advice = "" if sample.is_recorded else " Raise max_rounds."
    return [
        f"{games_text(int(metric.cut_off.sum()))} did not finish. Had they gone on, this could be "
        f"anything from {figure(low.value, 'rate', low)} to {figure(high.value, 'rate', high)}."
        + advice
    ]


def _in_words(condition: Condition) -> str:
    return f"\u201c{condition}\u201d holds" if isinstance(condition, str) else "the condition holds"


def _condition(
    sample: Sample, frame: pd.DataFrame, condition: Condition, among: Any = True
) -> Metric:
    """Whether it holds in each game that can tell."""
    if isinstance(condition, str):
        name = condition.strip().removeprefix("not ")
        if named := _named(sample, name):
            if name == condition.strip():
                return named
            return replace(named, values=named.chances - named.amounts)
    values: Any = condition(frame) if callable(condition) else condition
    if isinstance(condition, str):
        if re.search(r"\bwinners\b(?!\.)", condition):  # pandas would take its tuples apart
            raise ValueError(
                'Text cannot test winners. Use a rate such as "win_rate_seat_0", or a function '
                "such as lambda frame: frame.winners == (0,)."
            )
        _check_comparisons(frame, condition)
        try:
            values = tested(frame, condition, sample.games.measures, among)
        except (NameError, SyntaxError) as error:
            words = set(re.findall(r"[\w-]+", condition)) - set(frame)
            if word := min((word for word in words if _named(sample, word)), default=""):
                raise ValueError(
                    f"{word!r} is a rate or a rule, which stands alone and not in a test. "
                    f"To count it in some of the games, use rate({word!r}, among=...)."
                ) from error
            known = [*sample.metrics, *sample.games.firings, *frame]
            raise sample.no_such("rate, rule or column", condition, known) from error
    if not isinstance(values, pd.Series) and np.shape(values) == (len(frame),):
        values = pd.Series(values, frame.index)
    if not isinstance(values, pd.Series) or values.convert_dtypes().dtype != "boolean":
        raise ValueError(
            "A condition is true or false for each game: the name of a rate or a rule, or a test "
            f'of the frame, such as "rounds > 10". {brief(condition)} is not.'
        )
    if not (values.index.is_unique and values.index.isin(frame.index).all()):
        raise ValueError("A condition must have the rows of these results' own frame.")
    truths = values.convert_dtypes().reindex(frame.index)
    return rate("", truths.to_numpy(dtype=bool, na_value=False), truths.notna().to_numpy())


def _check_comparisons(frame: pd.DataFrame, test: str) -> None:
    """To pandas, a number and a text are simply never equal."""
    try:
        nodes = ast.walk(ast.parse(test.strip()))
    except SyntaxError:
        return  # pandas allows more than Python does
    for node in (each for each in nodes if isinstance(each, ast.Compare)):
        for one, other in pairwise([node.left, *node.comparators]):
            for name, given in ((one, other), (other, one)):
                if isinstance(name, ast.Name) and name.id in frame:
                    if isinstance(given, ast.Constant) and given.value is None:
                        raise ValueError(
                            f'Nothing compares with None. Use "{name.id}.isna()" or '
                            f'"{name.id}.notna()".'
                        )
                    _check_values(name.id, frame[name.id], getattr(given, "elts", [given]))


def _check_values(name: str, column: pd.Series, given: list[ast.expr]) -> None:
    held, kind = column.dropna()[:1].tolist(), infer_dtype(column, skipna=True)
    unlike = str if kind in _NUMBERS else numbers.Real if kind == "string" else ()
    for value in (each.value for each in given if isinstance(each, ast.Constant)):
        if held and isinstance(value, unlike):
            raise ValueError(
                f"{name} holds values such as {brief(held[0])}, so it cannot be compared with "
                f"{brief(value)}."
            )


def _named(sample: Sample, name: str) -> Metric | None:
    metric = sample.metrics.get(name)
    if metric and metric.kind == "rate":
        return metric
    return rate("", sample.games.firings[name] > 0) if name in sample.games.firings else None


def minutes_of(sample: Sample, seconds_a_move: float, seconds_a_round: float) -> Answer:
    paces = {"move": seconds_a_move, "round": seconds_a_round}
    for unit, pace in paces.items():
        if not isinstance(pace, numbers.Real) or not 0 <= pace < math.inf:
            raise ValueError(f"seconds_a_{unit} must be a number of seconds, not {brief(pace)}.")
    if not any(paces.values()):
        raise ValueError("State a pace, such as seconds_a_move=8 or seconds_a_round=45.")
    games = sample.games
    minutes = sum(float(pace) / 60 * games[f"{unit}s"] for unit, pace in paces.items())
    metric = mean("", minutes, games.finished)
    pace_in_words = " and ".join(f"{float(s):g} seconds a {unit}" for unit, s in paces.items() if s)
    lines = [f"None of the {games_text(len(sample))} finished."]
    if games.finished.any():
        short, long = np.quantile(metric.values[games.finished], [0.1, 0.9])
        digits = 0 if short >= 3 and long - short >= 2 else 1
        lines = [
            f"{estimate_text(metric.estimate, 'mean')} minutes on average, in "
            f"{games_text(metric.estimate.games)} by {sample.plan.players_in_words}.",
            f"Eight in ten took from {short:.{digits}f} to {long:.{digits}f} minutes."
            if long > short
            else f"At least eight in ten took {short:.1f} minutes.",
        ]
    lines.append("The interval takes the pace as exact. Time a real table to check it.")
    if sample.plan.start and sample.plan.start.moves:
        lines.append("It counts from the deal, and so includes the moves before the position.")
    title = f"{full_title(sample.game)}{sample.plan.start_in_words}, at {pace_in_words}"
    stopped = (~games.finished).sum()
    return Answer(sample, metric, title, lines, [_TOO_SHORT.format(stopped)] if stopped else [])


def minutes_at_the_table(sample: Sample) -> Answer:
    metric = sample.metric("minutes")
    lines = ["No finished game has a person's times in it."]
    if games := metric.estimate.games:
        pace = 60 * metric.amounts.sum() / (sample.games["moves"] * metric.chances).sum()
        lines = [
            f"{estimate_text(metric.estimate, 'mean')} minutes on average, in {games_text(games)}.",
            f"That is {pace:.1f} seconds a move.",
        ]
    return Answer(sample, metric, f"How long it took, in {sample.title}", lines)
