"""The lab's plots."""

from __future__ import annotations

import textwrap
from collections.abc import Collection, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from ..shapes import INK
from . import charts
from .canvas import COLOURS, GREY, MARKERS, MUTED, Plot, caption, in_percent, paint, plain
from .labels import value_labels
from .sample import Sample
from .space import Setting, is_numeric
from .statistics import UNKNOWN, Estimate, Metric
from .wording import games_text, value_text

_RANKED = ((COLOURS[0], "o"), (GREY, "s"))
_FIGURE_WIDTH = 0.15  # of a rate's axis
_LETTERS_ACROSS = 80  # that the axes of a row of panels have room for
_NARROWEST_LABEL = 12  # letters; in less room it is slanted, and not wrapped
_SLANTED: dict[str, Any] = {"rotation": 40, "ha": "right", "rotation_mode": "anchor"}
_SLANTED_LETTER = 0.045  # inches of height
_FEW_GAMES = 0.02  # of those in the fullest round


def overview(variants: Mapping[str, Sample], title: str) -> Plot:
    """Outcomes and lengths, of one variant or of two."""
    samples = list(variants.values())
    if not len(samples[0]):
        raise ValueError("There are no games to plot.")
    metrics, names = charts.with_every_place(samples), charts.outcome_rows(samples)
    paired = len(samples) == 2
    plot = Plot(title, 8.6, max(3.1, 1.2 + len(names) * (0.3 + 0.16 * paired)) + 0.4 * paired)
    left, right = plot.panels(1, 2)
    styles = _RANKED[::-1] if paired else _RANKED
    outcomes, lengths = charts.outcomes(samples, names), charts.lengths(samples)
    paint(left, outcomes, styles)
    for dot in (mark for mark in outcomes.marks if mark.shape == "dot"):
        ticks = [m.x2 for m in outcomes.marks if m.shape == "box" and m.y < dot.y < m.y2]
        _write_beside(left, metrics[dot.series or 0][names[round(dot.y)]].estimate, dot.y, ticks)
    left.set_yticks(range(len(names)), [plain(metrics[0][name].label) for name in names])
    left.grid(False, axis="y")
    caption(left, "How games end", outcomes.caption.replace(". ", ".\n"))
    paint(right, lengths, styles)
    right.grid(False, axis="x")
    in_percent(right.yaxis)
    caption(right, "How long they last", lengths.caption)
    if not lengths.marks:
        right.set(xticks=[], yticks=[])
        right.text(0.5, 0.5, "No game finished", ha="center", color=INK)
    if paired:
        for (colour, marker), label in zip(styles, variants, strict=True):
            left.plot([], [], marker, color=colour, label=plain(textwrap.fill(label, 100)))
        plot.key(left, 2 if sum(map(len, variants)) < 90 else 1)
    return plot


def _write_beside(axes: Axes, rate: Estimate, y: float, ticks: Sequence[float]) -> None:
    high = max([rate.high, *(tick for tick in ticks if tick < rate.high + _FIGURE_WIDTH)])
    is_before = high > 1 - _FIGURE_WIDTH and rate.low > _FIGURE_WIDTH
    end, side, align = (rate.low, -7, "right") if is_before else (high, 7, "left")
    style: dict[str, Any] = {"ha": align, "va": "center", "size": 9, "color": MUTED}
    style["bbox"] = {"color": axes.get_facecolor(), "pad": 0}  # or the guide would strike it out
    axes.annotate(
        value_text(rate, "rate"), (end, y), (side, 0), textcoords="offset points", **style
    )


def curves(
    space: Mapping[str, list[Any]],
    samples: Mapping[Setting, Sample],
    names: Sequence[str],
    title: str,
) -> Plot:
    """A panel for each metric, and a line for each value of the second option."""
    (option, values), *second = space.items()
    lines: list[Setting] = [(value,) for value in second[0][1]] if second else [()]
    numeric = is_numeric(values)
    values = sorted(values) if numeric else values
    places = np.array(values if numeric else range(len(values)), dtype=float)
    across = min(len(names), 3)
    down = -(-len(names) // across)
    words = [] if numeric else value_labels(values)
    longest, room = max(map(len, words), default=0), int(_LETTERS_ACROSS / across / len(values))
    is_slanted = longest > room and room < _NARROWEST_LABEL
    height = 0.5 + (2.9 + _SLANTED_LETTER * longest * is_slanted) * down + 0.6 * bool(second)
    plot = Plot(title, 8.6 if across > 1 else 6.8, height)
    panels = plot.panels(down, across)
    any_sample, rates = next(iter(samples.values())), []
    line_labels = value_labels(second[0][1]) if second else []
    for axes, name in zip(panels, names, strict=False):
        having = {key: found for key, s in samples.items() if (found := s.find(name))}
        model: Metric = next(iter(having.values()), None) or any_sample.metric(name)
        for at, line in enumerate(lines):
            metrics = [having.get((value, *line)) for value in values]
            middle, whiskers = _columns([m.estimate if m else UNKNOWN for m in metrics])
            axes.errorbar(
                places,
                middle,
                whiskers,
                marker=MARKERS[at % len(MARKERS)],
                linestyle=("-", "--", ":")[at // len(COLOURS) % 3] if numeric else "none",
                color=COLOURS[at % len(COLOURS)],
                markersize=4,
                linewidth=1.5,
                elinewidth=1.1,
                capsize=2.5,
                label=plain(line_labels[at]) if line else None,
            )
        if not numeric:
            labels = [plain(t if is_slanted else textwrap.fill(t, room)) for t in words]
            axes.set_xticks(places, labels, **_SLANTED if is_slanted else {})
            axes.set_xlim(-0.5, len(values) - 0.5)
        else:
            _tick_values(axes, places, type(values[0]) is int, _LETTERS_ACROSS / across)
        if model.kind == "rate":
            rates.append(axes)
        elif model.kind == "edge":
            axes.yaxis.set_major_formatter(_points_tick)
        axes.grid(False, axis="x")
        caption(axes, model.label, option, "With 95% intervals" * (axes is panels[0]))
    _share_a_scale(rates)
    for unused in panels[len(names) :]:
        unused.set_visible(False)
    if second:
        plot.key(panels[0], min(len(lines), 7), second[0][0])
    return plot


def _tick_values(axes: Axes, values: Any, are_whole: bool, letters: float) -> None:
    """At the values themselves if their labels cannot touch, and otherwise at a few round ones."""
    labels = [np.format_float_positional(value, 10, fractional=False, trim="-") for value in values]
    width = max(map(len, labels)) + 1.5

    def are_apart(places: Any) -> bool:
        return all(np.diff(places) * letters >= width * (places[-1] - places[0]))

    if values[0] > 0 and len(values) > 2 and values[-1] > 20 * values[(len(values) - 1) // 2]:
        axes.set_xscale("log")  # or the smaller half of the values would lie in a heap
        axes.minorticks_off()
        if are_apart(np.log(values)):
            axes.set_xticks(values, labels)
        else:
            axes.xaxis.set_major_formatter(lambda value, _: f"{value:,.10g}")
    elif are_apart(values):
        axes.set_xticks(values, labels)
    else:
        most = min(max(int(letters / (width + 1)) - 1, 2), 6)
        axes.xaxis.set_major_locator(MaxNLocator(most, steps=[1, 2, 5, 10], integer=are_whole))


def gains(estimates: Mapping[str, Estimate], found: Collection[str], title: str) -> Plot:
    in_points = {
        n: Estimate(100 * e.value, 100 * e.low, 100 * e.high, e.games) for n, e in estimates.items()
    }
    plot, axes = _ranking(in_points, [int(name not in found) for name in estimates], title)
    caption(axes, x="Points added to the first holder's win rate, with 95% intervals")
    for (colour, marker), label in zip(_RANKED, ("Beyond chance", "Could be chance"), strict=True):
        axes.plot([], [], marker, color=colour, label=label)
    plot.key(axes, 2)
    return plot


def ratings(estimates: Mapping[str, Estimate], title: str) -> Plot:
    plot, axes = _ranking(estimates, [0] * len(estimates), title)
    caption(axes, x="Rating, with 95% intervals")
    return plot


def _ranking(estimates: Mapping[str, Estimate], series: list[int], title: str) -> tuple[Plot, Axes]:
    plot = Plot(title, 7.4, 1.7 + 0.25 * len(estimates))
    [axes] = plot.panels(1, 1)
    chart = charts.whiskers([[estimate] for estimate in estimates.values()], "mean")
    marks = [m if m.series is None else m._replace(series=series[round(m.y)]) for m in chart.marks]
    paint(axes, chart._replace(marks=marks), _RANKED)
    axes.set_yticks(range(len(estimates)), map(plain, estimates))
    return plot, axes


def over_time(rounds: pd.DataFrame, label: str, kind: str, title: str) -> Plot:
    """The last few games would stretch the plot, and say next to nothing, so they are left off."""
    rounds = rounds[rounds["games"] >= rounds["games"].max() * _FEW_GAMES]
    plot = Plot(title, 8.6, 4.6)
    axes, below = plot.panels(2, 1, sharex=True, height_ratios=[4, 1])
    for ends, alpha, name in (
        (("p10", "p90"), 0.13, "Middle 80% of games"),
        (("low", "high"), 0.4, "95% interval"),
    ):
        low, high = (rounds[end].astype(float) for end in ends)
        if low.notna().any():
            axes.fill_between(
                rounds.index, low, high, color=COLOURS[0], alpha=alpha, lw=0, label=name
            )
    axes.plot(rounds["estimate"], "o-", color=COLOURS[0], markersize=3, linewidth=1.5, label="Mean")
    if kind == "rate":
        in_percent(axes.yaxis)
        axes.set_ylim(-0.02, 1.02)
    below.bar(rounds.index, rounds["games"], color=GREY, alpha=0.6)
    below.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    below.grid(False, axis="x")
    caption(axes, label)
    caption(below, x="Round", y="Games")
    plot.key(axes, 3)
    return plot


def approach(
    bands: Mapping[str, tuple[float, float]],
    tried: Sequence[Sample],
    best: Sample,
    fresh: Sample | None,
    title: str,
    along: tuple[str, Sequence[float]] | None = None,
) -> Plot:
    """A panel for each target. The settings lie `along` an option, or else in the order tried."""
    plot = Plot(title, 8.6, 1.3 + 1.9 * len(bands))
    panels = plot.panels(len(bands), 1, sharex=True)
    best_at = tried.index(best)
    across, places = along or ("Settings, in the order tried", range(1, len(tried) + 1))
    are_whole = all(type(place) is int for place in places)
    for axes, (name, band) in zip(panels, bands.items(), strict=True):
        metric = best.metric(name)
        values = [sample.metric(name).estimate.value for sample in tried]
        axes.axhspan(*band, color=COLOURS[2], alpha=0.18, linewidth=0, label="Target")
        label = f"Tried, {games_text(len(best))} each"
        axes.plot(places, values, "o", color=GREY, markersize=4, label=label)
        if not along:
            axes.set_xlim(0.5, len(tried) + 1.5)
        if np.isnan(values).all():
            axes.text(0.5, 0.5, "No game gave a figure", ha="center", transform=axes.transAxes)
        axes.plot(places[best_at], values[best_at], "o", color=COLOURS[0], ms=9, label="Best")
        if fresh:
            value, whiskers = _columns([fresh.metric(name).estimate])
            label = "Best, on fresh seeds (95% interval)"
            axes.errorbar(
                places[best_at] if along else len(tried) + 1,
                value,
                whiskers,
                fmt="D",
                color=COLOURS[1],
                ms=5,
                capsize=4,
                label=label,
            )
        axes.xaxis.set_major_locator(MaxNLocator(integer=are_whole, steps=[1, 2, 5, 10]))
        axes.grid(False, axis="x")
        if metric.kind == "edge":
            axes.yaxis.set_major_formatter(_points_tick)
        caption(axes, metric.label, across * (axes is panels[-1]))
    _share_a_scale([a for a, n in zip(panels, bands, strict=True) if best.metric(n).kind == "rate"])
    plot.key(panels[0], 4)
    return plot


def _points_tick(share: float, _: object) -> str:
    return f"{100 * share:+zg} points"


def _share_a_scale(rates: Sequence[Axes]) -> None:
    """Side by side on different scales, a low rate could look the higher."""
    ends = [end for axes in rates for end in axes.get_ylim()]
    margin = 0.04 * (max(ends, default=0) - min(ends, default=0))  # for a marker at 0% or 100%
    for axes in rates:
        in_percent(axes.yaxis)
        axes.set_ylim(max(min(ends) - margin, -margin), min(max(ends) + margin, 1 + margin))


def _columns(estimates: Sequence[Estimate]) -> tuple[Any, Any]:
    """The values, and the lengths of their whiskers."""
    value, low, high, _ = np.array(estimates, dtype=float).T
    return value, np.maximum([value - low, high - value], 0)
