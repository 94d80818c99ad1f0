"""How the lab's answers are shown: the same content as plain text and as HTML."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from ..render.html import macros

if TYPE_CHECKING:
    from .plots import Plot

CAVEAT = "Ranges are 95% intervals. Bots are not people, who may play it quite differently."


class Columns(NamedTuple):
    """The first column names the row. A folded table is closed at first, and not in the text."""

    heading: Sequence[str]
    rows: Sequence[Sequence[str]]
    folded_as: str = ""


class Sheet(NamedTuple):
    title: str
    lines: Sequence[str]
    points: Sequence[str]
    tables: Sequence[Columns]
    footer: str = CAVEAT


class Report:
    """Something that displays as a page."""

    def _page(self) -> Sheet:
        raise NotImplementedError

    def _picture(self) -> Plot | None:
        return None

    def __repr__(self) -> str:
        page = self._page()
        parts = ["\n".join([page.title, *page.lines]), "\n".join(f"- {p}" for p in page.points)]
        parts += [_text_table(table) for table in page.tables if not table.folded_as]
        return "\n\n".join(filter(None, [*parts, page.footer]))

    def _repr_html_(self) -> str:
        return str(macros("piecepack_widgets.lab", "report").report(self._page(), self._picture()))


def _text_table(table: Columns) -> str:
    rows = [table.heading, *table.rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip()
        for row in rows
    )
