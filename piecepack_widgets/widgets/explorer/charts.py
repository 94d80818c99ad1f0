"""The explorer's plots, as HTML and SVG: quick enough to redraw live, and in the page's theme."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...lab.metrics import length_shares, outcome_names, worth_showing
from ...lab.pair import Pair
from ...lab.sample import Sample
from ...lab.statistics import UNKNOWN, Estimate
from ...lab.wording import counted, interval_text, value_text
from ...render.html import macros

_MOST_TICKS = 7
_USUAL_ENDINGS = 3  # besides each player's win; a solo game has no shared one
_BAR_FILL = 0.86  # of a bin's width; the rest parts it from its neighbours


class MetricCell(NamedTuple):
    value: str
    interval: str


class Whisker(NamedTuple):
    """Places are shares of the way along a scale. Too few games give no `ends`."""

    series: int
    middle: float
    ends: tuple[float, float] | None


class MetricRow(NamedTuple):
    name: str
    label: str
    is_rate: bool
    whiskers: list[Whisker]
    cells: list[MetricCell]


class LengthBar(NamedTuple):
    """`left` and `width` are shares of the chart's width, and `height` of the tallest bar."""

    series: int
    left: float
    width: float
    height: float
    rounds: str
    share_of_games: float


def charts(variant: Sample, pair: Pair | None) -> tuple[str, str]:
    """How games end and how long they last; and the other metrics."""
    everyone = [pair.before, variant] if pair else [variant]
    # A variant with more seats has rows that the game as given lacks.
    metrics = [variant.metrics | sample.metrics for sample in everyone]
    outcomes = outcome_names(*metrics)
    # A rare ending gets its row only once it has happened, so room is kept for it.
    players = max(sample.game.players for sample in everyone)
    room = players + _USUAL_ENDINGS - (players == 1)
    others = [
        name
        for name in worth_showing(*metrics)
        if name not in (*outcomes, "rounds") and not name.startswith("win_rate_seat_")
    ]
    given = everyone[0].game
    is_as_written = repr(given).endswith("()")
    names = ["As written" if is_as_written else "As given", "Variant"][: len(everyone)]
    notes = variant.unfinished_note("Variant: " if pair else "")
    if pair:
        notes = pair.before.unfinished_note(f"{names[0]}: ") + notes
    edges, shares = length_shares([sample.rows for sample in everyone])

    def rows(chosen: Sequence[str]) -> list[MetricRow]:
        return [_row(name, everyone, pair) for name in chosen]

    markup = macros("piecepack_widgets.widgets.explorer", "charts")
    lengths = markup.lengths(_bars(edges, shares), length_ticks(edges[0], edges[-1]))
    main = markup.main(names, rows(outcomes), room, notes, rows(["rounds"]), lengths)
    return main, markup.details(names, rows(others))


def _row(name: str, everyone: Sequence[Sample], pair: Pair | None) -> MetricRow:
    model = everyone[-1].metrics[name]
    estimates = [s.metrics[name].estimate if name in s.metrics else UNKNOWN for s in everyone]
    cells = [_cell(estimate, model.kind) for estimate in estimates]
    if pair:
        difference = pair.differences.get(name)
        cells.append(_cell(difference.estimate if difference else UNKNOWN, model.kind, change=True))
    whiskers = _whiskers(estimates, model.kind)
    return MetricRow(name, model.label, model.kind == "rate", whiskers, cells)


def _cell(estimate: Estimate, kind: str, change: bool = False) -> MetricCell:
    interval = interval_text(estimate, kind, change=change) if estimate.games else ""
    return MetricCell(value_text(estimate, kind, change=change), interval)


def _whiskers(estimates: Sequence[Estimate], kind: str) -> list[Whisker]:
    """A rate's scale runs to 100%. A mean's starts at 0, so a small change looks small."""
    known = [end for estimate in estimates for end in estimate[:3] if math.isfinite(end)]
    least = min([0, *known])
    most = 1 if kind == "rate" else max([0, *known]) * 1.1

    def place(value: float) -> float:
        return (value - least) / (most - least or 1)

    return [
        Whisker(at, place(value), (place(low), place(high)) if math.isfinite(low) else None)
        for at, (value, low, high, games) in enumerate(estimates)
        if games
    ]


def length_ticks(start: float, end: float) -> list[tuple[int, float]]:
    """Round numbers for an axis, each with its share of the way along."""
    steps = (digit * 10**power for power in range(8) for digit in (1, 2, 5))
    step = next(step for step in steps if (end - start) / step <= _MOST_TICKS)
    ticks = range(math.ceil(start / step) * step, math.ceil(end), step)
    return [(tick, (tick - start) / (end - start)) for tick in ticks]


def _bars(edges: Sequence[float], shares: Sequence[Sequence[float]]) -> list[LengthBar]:
    """A bar for each series in each bin, or none at all if no game has finished."""
    if not (tallest := np.max(shares)):
        return []
    bin_width, bars = 1 / (len(edges) - 1), []
    width = _BAR_FILL * bin_width / len(shares)
    for at, series in enumerate(shares):
        for place, share in enumerate(series):
            first, last = int(edges[place] + 0.5), int(edges[place + 1] - 0.5)
            rounds = counted(first, "round") if first == last else f"{first} to {last} rounds"
            left = (place + (1 - _BAR_FILL) / 2) * bin_width + at * width
            bars.append(LengthBar(at, left, width, share / tallest, rounds, share))
    return bars
