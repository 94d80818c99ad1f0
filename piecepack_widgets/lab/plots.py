"""The lab's plots. They use no pyplot and change no Matplotlib setting."""

from __future__ import annotations

import io
import textwrap
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure
from matplotlib.font_manager import FontEntry, fontManager
from matplotlib.text import Text
from matplotlib.ticker import MaxNLocator

from ..engine.wording import brief
from ..render.fonts import runs, text_width
from ..shapes import INK
from .metrics import length_shares, outcome_names
from .sample import Sample
from .space import Setting, is_numeric
from .statistics import UNKNOWN, Estimate, Metric
from .wording import games_text, value_text

_BACKGROUND, _GRID, _MUTED, _GREY = "#fffdf8", "#e9e3d5", "#5f584d", "#8d877c"
# Told apart by colour-blind readers, and by their markers in greyscale.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#b98300", "#3d3833")
_MARKERS = "osD^vP"
_CSS_DPI, _DENSITY = 96, 1.5
_TITLE_POINTS = 11.5


def plain(text: object) -> str:
    """Matplotlib would read a user's dollar signs as mathematics."""
    return str(text).replace("$", r"\$")


@cache
def _family(file: str, is_bold: bool) -> str:
    """A name for a font's file. Under its own name, Matplotlib would miss a font that is newer
    than its saved list, and would warn of one that has no bold."""
    name, weight = f"piecepack {Path(file).stem}", "bold" if is_bold else "normal"
    fontManager.ttflist.append(FontEntry(file, name=name, weight=weight, size="scalable"))
    return name


def _lines(title: str, inches: float) -> list[str]:
    """Fewer letters fit if they are wide ones, as in Chinese."""
    letters = int(inches * 10)
    while letters > 1 and any(
        text_width(line, bold=True) * _TITLE_POINTS > inches * 72 * 0.97
        for line in textwrap.wrap(title, letters)
    ):
        letters -= 1
    return textwrap.wrap(title, letters)


class Plot(Figure):
    """A Matplotlib figure that shows itself in a notebook, on its own background in any theme."""

    def __init__(self, title: str, width: float, height: float) -> None:
        lines = _lines(title, width)
        size = (width, height + 0.2 * (len(lines) - 1))
        super().__init__(size, facecolor=_BACKGROUND, layout="constrained")
        self.description = title
        self.display_width = round(width * _CSS_DPI)
        heading = plain("\n".join(lines))
        self.suptitle(heading, x=0.012, ha="left", size=_TITLE_POINTS, weight="bold", color=INK)

    def panels(self, rows: int, columns: int, **options: Any) -> list[Axes]:
        panels = list(self.subplots(rows, columns, squeeze=False, **options).flat)
        for axes in panels:
            axes.set_facecolor(_BACKGROUND)
            axes.spines[["top", "right", "left"]].set_visible(False)
            axes.spines["bottom"].set_color(_GREY)
            axes.tick_params(length=0, labelsize=9.5, labelcolor=INK, pad=7)
            axes.grid(color=_GRID)
            axes.set_axisbelow(True)
        return panels

    def key(self, axes: Axes, columns: int, title: str | None = None) -> None:
        handles, labels = axes.get_legend_handles_labels()
        legend = self.legend(
            handles,
            labels,
            loc="outside lower center",
            ncols=columns,
            title=title,
            frameon=False,
            fontsize=9.5,
            labelcolor=INK,
        )
        legend.get_title().set_color(INK)

    def draw(self, renderer: RendererBase) -> None:
        """Letters that the usual font lacks come from the machine's other fonts."""
        for text in self.findobj(Text):
            families, is_bold = text.get_fontfamily(), text.get_fontweight() == "bold"
            needed = [_family(file, is_bold) for _, file in runs(text.get_text(), is_bold) if file]
            if not set(needed) <= set(families):
                text.set_fontfamily(list(dict.fromkeys([*families, *needed])))
        super().draw(renderer)

    def png(self) -> bytes:
        file = io.BytesIO()
        self.savefig(file, format="png", dpi=_CSS_DPI * _DENSITY, facecolor=_BACKGROUND)
        return file.getvalue()

    def __repr__(self) -> str:
        return f"<Plot: {self.description}>"

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        data = {"image/png": self.png(), "text/plain": repr(self)}
        return data, {"image/png": {"width": self.display_width}}


def caption(axes: Axes, title: str = "", x: str = "", y: str = "") -> None:
    axes.set_title(plain(title), loc="left", size=10.5, color=INK)
    axes.set_xlabel(plain(x), size=9.5, color=_MUTED)
    axes.set_ylabel(plain(y), size=9.5, color=_MUTED)


def _columns(estimates: Sequence[Estimate]) -> tuple[Any, Any]:
    """The values, and the lengths of their whiskers."""
    value, low, high, _ = np.array(estimates, dtype=float).T
    return value, np.maximum([value - low, high - value], 0)


def percent_tick(share: float, _: object) -> str:
    return f"{100 * share:zg}%"


def _percent(axis: Any) -> None:
    axis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    axis.set_major_formatter(percent_tick)


def overview(variants: Mapping[str, Sample], title: str) -> Plot:
    """Outcomes and lengths, of one variant or of two."""
    everyone = list(variants.values())
    if not len(everyone[0]):
        raise ValueError("There are no games to plot.")
    names = outcome_names(*(sample.metrics for sample in everyone))
    paired = len(everyone) == 2
    plot = Plot(title, 8.6, max(3.1, 1.2 + len(names) * (0.3 + 0.16 * paired)) + 0.4 * paired)
    outcomes, lengths = plot.panels(1, 2)
    edges, shares = length_shares([sample.rows for sample in everyone])
    for at, (label, sample) in enumerate(variants.items()):
        colour = _GREY if paired and not at else _COLOURS[0]
        estimates = [sample.metrics[name].estimate for name in names]
        values, whiskers = _columns(estimates)
        places = np.arange(len(names)) + (at - 0.5) * 0.4 * paired
        outcomes.errorbar(
            values,
            places,
            xerr=whiskers,
            fmt="so"[at or not paired],
            color=colour,
            markersize=5.5,
            linewidth=2,
            clip_on=False,
            label=plain(textwrap.shorten(label, 100)),
        )
        for place, estimate in zip(places, estimates, strict=True):
            outcomes.annotate(
                value_text(estimate, "rate"),
                (estimate.high if estimate.games else 0, place),
                xytext=(7, 0),
                textcoords="offset points",
                va="center",
                size=9,
                color=_MUTED,
            )
        lengths.stairs(shares[at], edges, fill=True, color=colour, alpha=0.28)
        lengths.stairs(shares[at], edges, color=colour, linewidth=1.6)
    labels = [plain(everyone[0].metrics[name].label) for name in names]
    outcomes.set_yticks(range(len(names)), labels)
    outcomes.set_ylim(len(names) - 0.4, -0.6)
    outcomes.set_xlim(0, min(max(outcomes.get_xlim()[1] * 1.15, 0.1), 1))
    outcomes.grid(False, axis="y")
    _percent(outcomes.xaxis)
    caption(outcomes, "How games end", "Share of games, with 95% intervals")
    lengths.grid(False, axis="x")
    lengths.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    _percent(lengths.yaxis)
    caption(lengths, "How long finished games last", "Rounds")
    if not np.any(shares):
        lengths.set(xticks=[], yticks=[])
        lengths.text(0.5, 0.5, "No game finished", ha="center", transform=lengths.transAxes, c=INK)
    if paired:
        plot.key(outcomes, 2 if sum(map(len, variants)) < 90 else 1)
    return plot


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
    height = 0.5 + 2.9 * down + 0.6 * bool(second)
    plot = Plot(title, 8.6 if across > 1 else 6.8, height)
    panels = plot.panels(down, across)
    any_sample = next(iter(samples.values()))
    for axes, name in zip(panels, names, strict=False):
        having = {key: s.metrics[name] for key, s in samples.items() if name in s.metrics}
        model: Metric = next(iter(having.values()), None) or any_sample.metric(name)
        for at, line in enumerate(lines):
            metrics = [having.get((value, *line)) for value in values]
            middle, whiskers = _columns([m.estimate if m else UNKNOWN for m in metrics])
            axes.errorbar(
                places,
                middle,
                whiskers,
                marker=_MARKERS[at % len(_MARKERS)],
                linestyle=("-", "--", ":")[at // len(_COLOURS) % 3] if numeric else "none",
                color=_COLOURS[at % len(_COLOURS)],
                markersize=4,
                linewidth=1.5,
                elinewidth=1.1,
                capsize=2.5,
                label=plain(brief(line[0], 24)) if line else None,
            )
        if not numeric:
            axes.set_xticks(places, [plain(brief(value, 18)) for value in values])
            axes.set_xlim(-0.5, len(values) - 0.5)
            axes.tick_params("x", labelrotation=30 * (len(values) > 3))
        elif len(values) <= 12 / across + 3:
            axes.set_xticks(places)
        else:
            axes.xaxis.set_major_locator(MaxNLocator(6, integer=type(values[0]) is int))
        if model.kind == "rate":
            _percent(axes.yaxis)
            low, high = axes.get_ylim()
            axes.set_ylim(max(low, -0.02), min(high, 1.02))
        axes.grid(False, axis="x")
        caption(axes, model.label, option, "With 95% intervals" * (axes is panels[0]))
    for unused in panels[len(names) :]:
        unused.set_visible(False)
    if second:
        plot.key(panels[0], min(len(lines), 7), second[0][0])
    return plot


def gains(estimates: Mapping[str, Estimate], clear: Collection[str], title: str) -> Plot:
    plot = Plot(title, 7.4, 1.7 + 0.25 * len(estimates))
    [axes] = plot.panels(1, 1)
    values, whiskers = _columns(list(estimates.values()))
    is_clear = np.array([name in clear for name in estimates])
    for chosen, colour, marker, label in (
        (is_clear, _COLOURS[0], "o", "Clear"),
        (~is_clear, _GREY, "s", "Could be chance"),
    ):
        if chosen.any():
            axes.errorbar(
                100 * values[chosen],
                np.flatnonzero(chosen),
                xerr=100 * whiskers[:, chosen],
                fmt=marker,
                color=colour,
                markersize=5.5,
                linewidth=2,
                label=label,
            )
    axes.axvline(0, color=INK, linewidth=0.9, zorder=1)
    axes.set_yticks(range(len(estimates)), map(plain, estimates))
    axes.set_ylim(len(estimates) - 0.4, -0.6)
    caption(axes, x="Points added to the first holder's win rate, with 95% intervals")
    plot.key(axes, 2)
    return plot


def approach(
    bands: Mapping[str, tuple[float, float]],
    tried: Sequence[Sample],
    best: Sample,
    fresh: Sample | None,
    title: str,
) -> Plot:
    """A panel for each target, with the settings in the order tried."""
    plot = Plot(title, 8.6, 1.3 + 1.9 * len(bands))
    panels = plot.panels(len(bands), 1, sharex=True)
    best_at = tried.index(best)
    for axes, (name, band) in zip(panels, bands.items(), strict=True):
        metric = best.metrics[name]
        values = [sample.metrics[name].estimate.value for sample in tried]
        axes.axhspan(*band, color=_COLOURS[2], alpha=0.18, linewidth=0, label="Target")
        label = f"Tried, {games_text(len(best))} each"
        axes.plot(range(1, len(tried) + 1), values, "o", color=_GREY, markersize=4, label=label)
        axes.plot(best_at + 1, values[best_at], "o", color=_COLOURS[0], markersize=7, label="Best")
        if fresh:
            value, whiskers = _columns([fresh.metrics[name].estimate])
            label = "Best, on fresh seeds (95% interval)"
            axes.errorbar(
                len(tried) + 1,
                value,
                whiskers,
                fmt="D",
                color=_COLOURS[1],
                ms=5,
                capsize=4,
                label=label,
            )
        if metric.kind == "rate":
            _percent(axes.yaxis)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
        axes.grid(False, axis="x")
        caption(axes, metric.label, "Settings, in the order tried" * (axes is panels[-1]))
    plot.key(panels[0], 4)
    return plot
