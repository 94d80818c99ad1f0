"""What the kernel knows of the page that shows a widget. `page.js` is the other end.

Each drawing has a serial number. The page says which it has painted, and which was on the screen
when a button was pressed. A page that is closed, or that hides the widget, says nothing.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from anywidget import AnyWidget
from traitlets import Int

from .assets import packaged_text


class Browser(AnyWidget):
    _esm = packaged_text("page.js")
    serial = Int(0).tag(sync=True)

    def __init__(self) -> None:
        super().__init__(_dom_classes=("pw-page",))
        self.on_painted: Callable[[], None] = lambda: None
        self.has_answered = False
        self.is_expected = False  # a script may never show the widget, and must not wait for it
        self.pressed_on: int | None = None  # until the button's own message has been handled
        self._painted = -1
        self._is_wanted = False

    @property
    def is_caught_up(self) -> bool:
        return not self.is_expected or self._painted == self.serial

    @property
    def is_press_late(self) -> bool:
        return self.pressed_on not in (None, self.serial)

    def hear(self, widget: Any, message: dict[str, Any], buffers: Any) -> None:
        self.has_answered = self.is_expected = True
        if self._is_wanted:
            self.bring_into_view()
        if message["event"] == "press":
            self.pressed_on = message["serial"]
        self._painted = max(self._painted, message["serial"])
        self.on_painted()

    def touched(self) -> None:
        """Somebody who clicks can see the widget, even in a front end that cannot answer."""
        if self.is_expected and not self.has_answered:
            self.is_expected = False
            self.on_painted()

    def bring_into_view(self) -> None:
        """With the focus. A widget that is not on the page yet does it when it gets there."""
        self._is_wanted = not self.has_answered
        self.send({})

    def download(self, name: str, contents: bytes) -> None:
        """Hand a file to the page in which a button was just pressed."""
        self.send({"file": name}, [contents])
