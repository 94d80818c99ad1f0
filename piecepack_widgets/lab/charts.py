"""The charts that the notebook, the explorer and its still picture share, as plain marks.

Each of the three has a painter, which knows only dots, lines and boxes.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from .metrics import outcome_names
from .sample import Sample
from .statistics import UNKNOWN, Estimate, Metric
from .wording import counted

_MOST_TICKS, _MOST_BINS = 7, 30
_BAR_FILL = 0.86  # of a bin's width; the rest parts it from its neighbours
_APART = 0.42  # of a row's height, between two series


class Mark(NamedTuple):
    """From one corner to the other; a dot's are the same. A guide has no series."""

    shape: Literal["dot", "line", "box"]
    series: int | None
    x: float
    y: float
    x2: float
    y2: float
    tip: str = ""


class Chart(NamedTuple):
    marks: list[Mark]
    across: tuple[float, float]
    up: tuple[float, float]  # the foot, then the top
    ticks: list[tuple[float, str]]
    caption: str = ""

    def in_unit_square(self) -> Chart:
        """With 0 at the left and at the top."""
        (left, right), (foot, top) = self.across, self.up

        def x(value: float) -> float:
            return (value - left) / (right - left)

        def y(value: float) -> float:
            return (value - top) / (foot - top)

        marks = [m._replace(x=x(m.x), y=y(m.y), x2=x(m.x2), y2=y(m.y2)) for m in self.marks]
        return Chart(marks, (0, 1), (1, 0), [(x(at), t) for at, t in self.ticks], self.caption)


def whiskers(rows: Sequence[Sequence[Estimate]], kind: str) -> Chart:
    """A row for each list, with an estimate of each series, all on one scale.

    A rate's runs to 100%. Any other takes in 0, so that a small change looks small.
    """
    known = [end for row in rows for each in row for end in each[:3] if math.isfinite(end)]
    least, most = (0, 1) if kind == "rate" else (min([0, *known]) * 1.1, max([0, *known]) * 1.1)
    guide, foot = 0.5 if kind == "rate" else 0, len(rows) - 0.5
    marks = [Mark("line", None, guide, -0.5, guide, foot)] * bool(guide or least)
    for at, row in enumerate(rows):
        for series, (value, low, high, _) in enumerate(row):
            y = _height(at, series, len(row))
            if math.isfinite(low):
                marks.append(Mark("line", series, low, y, high, y))
            if math.isfinite(value):
                marks.append(Mark("dot", series, value, y, value, y))
    ticks = [(share, f"{share:.0%}") for share in (0, 0.5, 1) if kind == "rate"]
    return Chart(marks, (least, most if most > least else 1), (foot, -0.5), ticks)


def _height(row: int, series: int, out_of: int) -> float:
    return row + (series - (out_of - 1) / 2) * _APART


def with_every_place(samples: Sequence[Sample]) -> list[dict[str, Metric]]:
    """Each one's metrics, with any that it lacks from the fullest table, to choose the rows by."""
    fullest = max(samples[::-1], key=lambda sample: sample.game.players).metrics
    return [fullest | samples[-1].metrics | sample.metrics for sample in samples]


def outcome_rows(samples: Sequence[Sample]) -> list[str]:
    """A lone player has no place in the order, so it needs the row of all wins."""
    names = outcome_names(*with_every_place(samples))
    is_missing = "win_rate" not in names and any(each.game.players == 1 for each in samples)
    return ["win_rate"] * is_missing + names


def outcomes(samples: Sequence[Sample], names: Sequence[str]) -> Chart:
    """How games end. With other numbers of players, a tick marks each one's fair share."""
    rows = [[s.metrics[n].estimate if n in s.metrics else UNKNOWN for s in samples] for n in names]
    caption = "Share of games, with 95% intervals"
    if any(sample.games.cut_off is not None for sample in samples):
        caption = "Share of finished games, with 95% intervals. Unfinished is a share of all"
    chart = whiskers(rows, "rate")._replace(caption=caption)
    if len({sample.game.players for sample in samples}) == 1:
        return chart
    for series, sample in enumerate(samples):
        x = sample.fair_share
        for at, name in enumerate(names):
            if name.startswith("win_rate_turn_") and name in sample.metrics and math.isfinite(x):
                y = _height(at, series, len(samples))
                chart.marks.append(Mark("box", series, x - 0.004, y - 0.2, x + 0.004, y + 0.2))
    return chart._replace(caption=f"{chart.caption}. A tick is a fair share")


def lengths(samples: Sequence[Sample]) -> Chart:
    """The share of each sample's finished games in bins of whole rounds. No marks if none ended."""
    rounds = [sample.games["rounds"][sample.games.finished].astype(int) for sample in samples]
    together, caption = np.concatenate(rounds), "Finished games by their number of rounds"
    if not together.size:
        return Chart([], (0, 1), (0, 1), [], caption)
    shortest, longest = int(together.min()), int(together.max())
    bins = min(max(int(2 * math.sqrt(max(map(len, rounds)))), 6), _MOST_BINS)
    width = -(-(longest - shortest + 1) // bins)
    edges = np.arange(shortest, longest + width + 1, width) - 0.5
    bar, marks = _BAR_FILL * width / len(samples), []
    for series, each in enumerate(rounds):
        shares = np.histogram(each, edges)[0] / max(len(each), 1)
        for edge, share in zip(edges.tolist(), shares.tolist(), strict=False):
            first, left = int(edge + 0.5), edge + (1 - _BAR_FILL) / 2 * width + series * bar
            span = (
                counted(first, "round") if width == 1 else f"{first} to {first + width - 1} rounds"
            )
            tip = f"{span}: {share:.1%} of finished games"
            marks.append(Mark("box", series, left, share, left + bar, 0, tip))
    start, end = float(edges[0]), float(edges[-1])
    tallest = max(mark.y for mark in marks)
    marks.append(Mark("line", None, start, 0, end, 0))
    return Chart(marks, (start, end), (0, tallest * 1.05), _round_ticks(start, end), caption)


def _round_ticks(start: float, end: float) -> list[tuple[float, str]]:
    steps = (digit * 10**power for power in range(8) for digit in (1, 2, 5))
    step = next(step for step in steps if (end - start) / step <= _MOST_TICKS)
    return [(at, str(at)) for at in range(math.ceil(start / step) * step, math.ceil(end), step)]
