"""How the lab's answers are shown: the same content as plain text and as HTML."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from ..render.html import macros
from .wording import CAVEAT

if TYPE_CHECKING:
    from .canvas import Plot

R = TypeVar("R", bound="Report")


class Columns(NamedTuple):
    """The first column names the row. A folded table is closed at first, and not in the text."""

    heading: Sequence[str]
    rows: Sequence[Sequence[str]]
    folded_as: str = ""
    key: str = ""  # what its words mean
    is_prose: bool = False  # its cells are sentences, not figures


class Bullet(NamedTuple):
    text: str
    call: str = ""  # the Python that shows it

    def __str__(self) -> str:
        return f"{self.text} To watch it: {self.call}" if self.call else self.text


class Sheet(NamedTuple):
    title: str
    lines: Sequence[str]
    points: Sequence[Bullet]
    tables: Sequence[Columns]
    cautions: Sequence[str] = ()
    footer: str = CAVEAT


class Report:
    """Something that displays as a page."""

    def _page(self) -> Sheet:
        raise NotImplementedError

    def _picture(self) -> Plot | None:
        return None

    @property
    def cautions(self) -> list[str]:
        """Reasons not to take the figures at face value."""
        return list(self._page().cautions)

    def __repr__(self) -> str:
        page = self._page()
        head = [page.title, *(f"CAUTION: {each}" for each in page.cautions), *page.lines]
        parts = ["\n".join(head), "\n".join(f"- {point}" for point in page.points)]
        parts += [
            _text_table(table) for table in page.tables if table.is_prose or not table.folded_as
        ]
        return "\n\n".join(filter(None, [*parts, page.footer]))

    def _repr_html_(self) -> str:
        return str(macros("piecepack_widgets.lab", "report").report(self._page(), self._picture()))


def delivered(report: R, failure: Exception | None) -> R:
    """The report, or the error that cut its run short, which then carries it."""
    if failure is None:
        return report
    vars(failure)["results"] = report
    failure.add_note(
        "The games that finished are kept as this error's .results. In a notebook: "
        "import sys; kept = sys.last_value.results"
    )
    raise failure


def _text_table(table: Columns) -> str:
    if table.is_prose:
        return "\n".join([f"{table.heading[1]}:", *(": ".join(row) for row in table.rows)])
    rows = [table.heading, *table.rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = (
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip()
        for row in rows
    )
    return "\n".join(filter(None, [*lines, table.key]))
