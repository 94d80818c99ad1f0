"""How the lab's answers are shown: the same content as plain text and as HTML."""

from __future__ import annotations

import base64
from collections.abc import Sequence
from html import escape
from typing import TYPE_CHECKING, NamedTuple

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
