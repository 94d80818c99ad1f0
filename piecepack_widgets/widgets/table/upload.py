"""A button that opens a saved game. `upload.js` is the other end.

A message of over 10 MiB closes the kernel's connection with no error, so a file comes in parts.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from anywidget import AnyWidget
from traitlets import Int

from ...match.limits import MOST_BYTES
from ..assets import packaged_text


class Upload(AnyWidget):
    _esm = packaged_text("upload.js")
    most_bytes = Int(MOST_BYTES).tag(sync=True)

    def __init__(
        self, on_file: Callable[[str, bytes], None], on_refusal: Callable[[str, str], None]
    ) -> None:
        """Each is given the file's name, and then its content or what is wrong with it."""
        super().__init__(_dom_classes=("pw-upload",))
        self._on_file, self._on_refusal = on_file, on_refusal
        self._received = bytearray()

    def hear(self, widget: Any, message: dict[str, Any], buffers: list[memoryview]) -> None:
        if "refusal" in message:
            self._on_refusal(message["name"], message["refusal"])
            return
        self._received[message["start"] :] = b"".join(buffers)
        if len(self._received) == message["size"]:
            content, self._received = bytes(self._received), bytearray()
            self._on_file(message["name"], content)
