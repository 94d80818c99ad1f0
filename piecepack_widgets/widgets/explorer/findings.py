"""The explorer's findings, each with a button that opens a game which shows it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from itertools import zip_longest

from markupsafe import escape

from ...lab.findings import Finding
from ..surface import Surface, box, html, reveal

_AT_FIRST = 3  # more would push the other figures out of sight


class FindingList:
    """`watch` is given the row of a game."""

    def __init__(self, surface: Surface, watch: Callable[[int], object]) -> None:
        self._surface, self._watch = surface, watch
        self.findings: Sequence[Finding] = ()
        self._note, self._rows = html("pw-aside"), box([], "pw-stack")
        self._more = surface._button("", lambda: self._list(len(self.findings)), "pw-more")
        self.widget = box([self._rows, self._note, self._more], "pw-stack", "pw-findings")

    def show(self, findings: Sequence[Finding], note: str) -> None:
        self.findings, self._note.value = findings, escape(note)
        self._note._dom_classes = ("pw-aside", *["pw-alone"] * (not findings))
        self._list(_AT_FIRST)

    def _list(self, most: int) -> None:
        listed, left = self.findings[:most], len(self.findings[most:])
        for at in range(len(self._rows.children), len(listed)):
            button = self._surface._button("Watch", partial(self._watch_at, at))
            self._rows.children += (box([html("pw-grow"), button], "pw-finding"),)
        for row, finding in zip_longest(self._rows.children, listed):
            row.children[0].value = escape(finding.text) if finding else ""
            reveal(row, finding)
        self._more.description = f"Show {left} more"
        reveal(self._more, left)

    def _watch_at(self, at: int) -> None:
        if at < len(self.findings):
            self._watch(self.findings[at].row)
