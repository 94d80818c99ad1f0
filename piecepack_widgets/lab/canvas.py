"""A Matplotlib figure in the lab's style. It uses no pyplot, and changes no setting."""

from __future__ import annotations

import io
import textwrap
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure
from matplotlib.font_manager import FontEntry, fontManager
from matplotlib.text import Text
from matplotlib.ticker import MaxNLocator

from ..render.fonts import runs, text_width
from ..shapes import INK
from .charts import Chart

_BACKGROUND, _GRID, MUTED, GREY = "#fffdf8", "#e9e3d5", "#5f584d", "#8d877c"
# Told apart by colour-blind readers, and by their markers in greyscale.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#b98300", "#3d3833")
MARKERS = "osD^vP"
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
            axes.spines["bottom"].set_color(GREY)
            axes.tick_params(length=0, labelsize=9.5, labelcolor=INK, pad=7)
            axes.ticklabel_format(useOffset=False)  # or 2000.08 would read 0.08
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
    axes.set_xlabel(plain(x), size=9.5, color=MUTED)
    axes.set_ylabel(plain(y), size=9.5, color=MUTED)


def percent_tick(share: float, _: object) -> str:
    return f"{100 * share:zg}%"


def in_percent(axis: Any) -> None:
    axis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    axis.set_major_formatter(percent_tick)


def paint(axes: Axes, chart: Chart, styles: Sequence[tuple[str, str]]) -> None:
    """`styles` has each series' colour and marker."""
    for shape, series, x, y, x2, y2, _ in chart.marks:
        colour, marker = (GREY, "") if series is None else styles[series]
        if shape == "box":
            axes.fill([x, x2, x2, x], [y, y, y2, y2], color=colour, linewidth=0)
        elif shape == "dot":
            axes.plot(x, y, marker, color=colour, markersize=5.5, clip_on=False)
        else:
            axes.plot([x, x2], [y, y2], color=colour, linewidth=0.9 if series is None else 2)
    axes.set(xlim=chart.across, ylim=chart.up)
    if chart.ticks:
        axes.set_xticks([at for at, _ in chart.ticks], [words for _, words in chart.ticks])
