"""Whether any page is showing a widget.

ipywidgets' own count of views never hears of a page that is closed or reloaded, so the page is
asked, and must answer.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from anywidget import AnyWidget

from .surface import Surface, packaged_text

_PATIENCE = 2.0  # seconds


class _Beacon(AnyWidget):
    _esm = packaged_text("presence.js")


class Presence:
    """A widget counts as seen until a page has been expected: a script may never show it."""

    def __init__(self, surface: Surface, on_change: Callable[[], None]) -> None:
        self.is_seen = True
        self._surface, self._on_change = surface, on_change
        self._is_expected = self._has_ever_answered = self._has_answered = False
        self.widget = _Beacon(_dom_classes=("pw-beacon",))
        self.widget.on_msg(surface._guarded(self._heard))

    def displayed(self) -> None:
        self._is_expected = True

    def touched(self) -> None:
        """Somebody who clicks can see it, even in a front end that cannot answer."""
        self._is_expected = self._has_ever_answered
        self._has_answered = True
        self._set(True)

    def check(self) -> None:
        """Ask, unless a question is already out."""
        if self._is_expected and "presence" not in self._surface._timers:
            self._has_answered = False
            if self._surface._timers.start("presence", self._judging(), _PATIENCE):
                self.widget.send({})

    def _judging(self) -> Iterator[float]:
        yield 0.1  # if a cell has kept the kernel busy, the answer is still in the queue
        self._set(self._has_answered)

    def _heard(self, widget: Any, message: dict[str, bool], buffers: Any) -> None:
        self._is_expected = self._has_ever_answered = True
        self._has_answered = bool(message.get("seen"))
        self._set(self._has_answered)
        if not self.is_seen:
            self.widget.send({})  # another page may still show it

    def _set(self, is_seen: bool) -> None:
        if is_seen != self.is_seen:
            self.is_seen = is_seen
            self._on_change()
