"""The counters and choices of a position. A row keeps its widgets, and so the keyboard's focus."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import ipywidgets as w
from markupsafe import escape

from ...kit.arranging import Dial
from ..buttons import Picker
from ..surface import Surface, box, html, reveal

OnTurn = Callable[[Dial, Any], None]


class Dials:
    def __init__(self, surface: Surface, on_turn: OnTurn) -> None:
        self._surface, self._on_turn = surface, on_turn
        self._rows: list[_Row] = []
        self.widget = box([], "pw-dials")

    def show(self, dials: Sequence[Dial], names: Sequence[str]) -> None:
        if missing := max(len(dials) - len(self._rows), 0):
            self._rows += (_Row(self._surface, self._on_turn) for _ in range(missing))
            self.widget.children = [row.widget for row in self._rows]
        seat = None
        for row, dial in zip(self._rows, dials, strict=False):
            is_first = dial.seat is not None and dial.seat != seat and len(names) > 1
            row.show(dial, names[dial.seat or 0] * is_first)
            seat = dial.seat
        for at, row in enumerate(self._rows):
            reveal(row.widget, at < len(dials))


class _Row:
    def __init__(self, surface: Surface, on_turn: OnTurn) -> None:
        self._on_turn = on_turn
        self._dial: Dial | None = None
        self._values: list[Any] = []
        self._heading, self._label = html("pw-dial-heading"), html("pw-dial-label")
        self._list = Picker(surface, "", lambda at: self._turned(self._values[at]))
        self._number = w.FloatText(step=1)  # an IntText would show 2.5 and report 2
        surface._on_value(self._number, self._typed)
        self.widget = box([self._heading, self._label, self._list.widget, self._number], "pw-dial")

    def show(self, dial: Dial, heading: str) -> None:
        self._dial = dial
        self._heading.value, self._label.value = escape(heading), escape(dial.label)
        choices = dial.choices
        labels = dict(choices) if isinstance(choices, Mapping) else {c: _word(c) for c in choices}
        reveal(self._list.widget, labels)
        reveal(self._number, not labels)
        if labels:
            labels.setdefault(dial.value, _word(dial.value))
            self._values = list(labels)
            self._list.fill(list(labels.values()), self._values.index(dial.value))
        else:
            self._number.value = dial.value

    def _typed(self, number: float) -> None:
        self._turned(number if number % 1 else int(number))

    def _turned(self, value: Any) -> None:
        if self._dial and value != self._dial.value:
            self._on_turn(self._dial, value)


def _word(value: object) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)
