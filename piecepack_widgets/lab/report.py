"""How the lab's answers are shown: the same content as plain text and as HTML."""

from __future__ import annotations

import base64
import csv
import io
import math
import numbers
from collections.abc import Iterable, Sequence
from html import escape
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import pandas as pd

from ..engine.game import AnyGame
from ..engine.wording import brief
from .statistics import Estimate

if TYPE_CHECKING:
    from .plots import Plot

CAVEAT = "Ranges are 95% intervals. Bots are not people, who may play it quite differently."


class Table(NamedTuple):
    """The first column names the row. A folded table is closed at first, and not in the text."""

    heading: Sequence[str]
    rows: Sequence[Sequence[str]]
    folded_as: str = ""


class Page(NamedTuple):
    title: str
    lines: Sequence[str]
    points: Sequence[str]
    tables: Sequence[Table]
    footer: str = CAVEAT


class Report:
    """Something that displays as a page."""

    def _page(self) -> Page:
        raise NotImplementedError

    def _picture(self) -> Plot | None:
        return None

    def __repr__(self) -> str:
        page = self._page()
        parts = ["\n".join([page.title, *page.lines]), "\n".join(f"- {p}" for p in page.points)]
        parts += [_text_table(table) for table in page.tables if not table.folded_as]
        return "\n\n".join(filter(None, [*parts, page.footer]))

    def _repr_html_(self) -> str:
        page = self._page()
        parts = [f"<h4>{escape(page.title)}</h4>", *(f"<p>{escape(p)}</p>" for p in page.lines)]
        if page.points:
            parts.append(f"<ul>{''.join(f'<li>{escape(p)}</li>' for p in page.points)}</ul>")
        if plot := self._picture():
            parts.append(image_html(plot.png(), plot.description, plot.display_width))
        parts += map(_html_table, page.tables)
        parts.append(f"<p><small>{escape(page.footer)}</small></p>")
        # The classes keep MathJax from reading a user's dollar signs as formulas.
        return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def image_html(png: bytes, description: str, width: int) -> str:
    source = f"data:image/png;base64,{base64.b64encode(png).decode()}"
    return f'<img src="{source}" alt="{escape(description)}" width="{width}">'


def _text_table(table: Table) -> str:
    rows = [table.heading, *table.rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip()
        for row in rows
    )


def _html_table(table: Table) -> str:
    """It sets no colour, so it takes the notebook's theme."""

    def line(cells: Sequence[str], tag: str) -> str:
        name, *rest = map(escape, cells)
        others = "".join(f"<{tag}>{cell}</{tag}>" for cell in rest)
        return f'<tr><{tag} style="text-align:left">{name}</{tag}>{others}</tr>'

    body = "".join(line(row, "td") for row in table.rows)
    html = f"<table><thead>{line(table.heading, 'th')}</thead><tbody>{body}</tbody></table>"
    if table.folded_as:
        return f"<details><summary>{escape(table.folded_as)}</summary>{html}</details>"
    return html


def figure(value: float, kind: str, like: Estimate | None = None, *, change: bool = False) -> str:
    """A number with no more digits than its interval deserves. A rate changes by points."""
    if math.isnan(value):
        return "n/a"
    scale = 100 if kind == "rate" else 1
    width = (like.high - like.low) * scale if like else math.nan
    if not width > 1e-9:
        text = f"{value * scale:{'+' * change}z,.2f}".rstrip("0").rstrip(".")
    else:
        fewest = 1 if kind == "mean" and like and abs(like.value) < 100 else 0
        digits = min(max(math.ceil(math.log10(3 / width)), fewest), 4)
        text = f"{value * scale:{'+' * change}z,.{digits}f}"
    if not text.strip("+0."):
        text = text.removeprefix("+")
    return text + "%" * (kind == "rate" and not change)


def value_text(estimate: Estimate, kind: str, *, change: bool = False) -> str:
    text = figure(estimate.value, kind, estimate, change=change)
    if change and kind == "rate" and estimate.games:
        return f"{text} point{'s' * (text.lstrip('+-') != '1')}"
    return text


def interval_text(estimate: Estimate, kind: str, *, change: bool = False) -> str:
    if math.isnan(estimate.low):
        return "too few games"
    return " to ".join(figure(end, kind, estimate, change=change) for end in estimate[1:3])


def estimate_text(estimate: Estimate, kind: str, *, change: bool = False) -> str:
    if not estimate.games:
        return "n/a"
    interval = interval_text(estimate, kind, change=change)
    return f"{value_text(estimate, kind, change=change)} ({interval})"


def estimates_frame(rows: Iterable[tuple[str, Estimate]], index: str) -> pd.DataFrame:
    columns = [index, "estimate", "low", "high", "games"]
    return pd.DataFrame([(name, *row) for name, row in rows], columns=columns).set_index(index)


def game_name(game: AnyGame) -> str:
    """The title, with any options that are not as written."""
    changes = repr(game).partition("(")[2][:-1]
    return f"{game.title} ({changes})" if changes else game.title


def settings_text(settings: Iterable[tuple[str, object]]) -> str:
    return ", ".join(f"{name}={brief(value, 30)}" for name, value in settings)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def games_text(games: int) -> str:
    return counted(games, "game")


def write_csv(frame: pd.DataFrame, path: str | PathLike[str] | None) -> str | None:
    """Write the rows to a file, or return them if there is no path."""
    table = frame.reset_index() if frame.index.name else frame
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_cell, table.columns))
    writer.writerows(map(_cell, row) for row in table.itertuples(index=False, name=None))
    if path is None:
        return text.getvalue()
    Path(path).write_text(text.getvalue(), encoding="utf-8", newline="")
    return None


def _cell(value: object) -> object:
    """A spreadsheet runs text that starts like a formula, unless an apostrophe comes first."""
    if value is None or value is pd.NA or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, numbers.Real):
        return value
    text = " ".join(map(str, value)) if isinstance(value, tuple) else str(value)
    risky = text.startswith(("\t", "\r", "\n")) or text.lstrip().startswith(tuple("=+-@"))
    return f"'{text}" if risky else text
