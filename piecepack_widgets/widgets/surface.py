"""What every top-level widget needs: styles, guarded handlers, timers, a still, a clean close."""

from __future__ import annotations

import asyncio
import base64
import threading
import traceback
from collections.abc import Callable, Iterator
from functools import cache
from hashlib import blake2b
from html import escape
from importlib.resources import files
from typing import Any

import ipywidgets as w
from IPython.display import display

Still = tuple[bytes, dict[str, Any]]

# Handlers, timers and cells can each run on a thread of their own. One lock for all widgets
# cannot deadlock, however tables and matches are shared.
_LOCK = threading.RLock()
_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


@cache
def stylesheet(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def styled(widget: Any, *classes: str) -> Any:
    widget._dom_classes = (*widget._dom_classes, *classes)
    return widget


def html(*classes: str, value: str = "") -> Any:
    """An HTML widget. Whatever goes into it must be escaped."""
    return w.HTML(value, _dom_classes=classes)


def box(children: list[Any], *classes: str) -> Any:
    """A container whose layout comes from the stylesheet."""
    return w.Box(children, _dom_classes=classes)


def reveal(widget: Any, shown: object) -> None:
    widget.layout.display = None if shown else "none"


def close_tree(widget: Any) -> None:
    """`close()` alone leaves children, layouts and styles registered."""
    if isinstance(widget, Surface):
        widget.close()
    else:
        _close_parts(widget)
        widget.close()


def _close_parts(widget: Any) -> None:
    for child in getattr(widget, "children", ()):
        close_tree(child)
    for name in ("layout", "style", "_canvas_manager"):
        if isinstance(part := getattr(widget, name, None), w.Widget):
            part.close()


class Surface(w.VBox):  # type: ignore[misc]
    """Subclasses call `_arrange` with their contents. Closing closes every descendant, so hide a
    widget with `reveal` rather than take it out of the tree, or else `close_tree` it."""

    def __init__(self, *stylesheets: str) -> None:
        css = "".join(map(stylesheet, ("surface.css", *stylesheets)))
        self._styles = html("pw-unseen", value=f"<style>{css}</style>")
        self._failure = html()
        self._timers: dict[str, Iterator[float]] = {}
        self._is_closed = False
        super().__init__(_dom_classes=("pw-root",))

    def _arrange(self, *contents: Any) -> None:
        self.children = (self._styles, self._failure, *contents)

    # Handlers.

    def _guarded(self, handler: Callable[..., object]) -> Callable[..., None]:
        """An exception in a widget's callback appears nowhere, so show it here."""

        def run(*args: Any) -> None:
            with _LOCK:
                if self._is_closed:
                    return
                try:
                    handler(*args)
                except Exception as error:
                    self._report(error)

        return run

    def _report(self, error: Exception) -> None:
        self._failure.value = (
            f'<details class="pw-failure" role="alert"><summary>Something went wrong: '
            f"{escape(type(error).__name__)}: {escape(str(error))}</summary>"
            f"<pre>{escape(''.join(traceback.format_exception(error)))}</pre></details>"
        )

    def _asked(self, handler: Callable[..., object]) -> Callable[..., None]:
        """A guarded handler for something the user does, which also clears an old failure."""

        def run(*args: Any) -> None:
            self._failure.value = ""
            handler(*args)

        return self._guarded(run)

    def _button(
        self, label: str, handler: Callable[[], object], *classes: str, tip: str = ""
    ) -> Any:
        button = w.Button(description=label, tooltip=tip, _dom_classes=("pw-button", *classes))
        button.on_click(self._asked(lambda _: handler()))
        return button

    def _on_value(self, control: Any, handler: Callable[[Any], object]) -> None:
        guarded = self._asked(handler)
        control.observe(lambda change: guarded(change["new"]), "value")

    # Timers.

    @property
    def _is_live(self) -> bool:
        """Whether a kernel's event loop is running."""
        try:
            return asyncio.get_running_loop().is_running()
        except RuntimeError:
            return False

    def _start(self, name: str, steps: Iterator[float], delay: float = 0) -> bool:
        """Run a generator a step at a time; it yields the seconds until its next step.

        It replaces any timer of that name. Returns False, and runs nothing, outside a kernel.
        """
        self._stop(name)
        if not self._is_live:
            return False
        loop = asyncio.get_running_loop()
        self._timers[name] = steps

        @self._guarded
        def step() -> None:
            if self._timers.get(name) is not steps:
                return
            wait = None
            try:
                wait = next(steps, None)
            finally:
                if wait is not None:
                    loop.call_later(wait, step)
                elif self._timers.get(name) is steps:
                    del self._timers[name]

        loop.call_later(delay, step)
        return True

    def _stop(self, name: str) -> None:
        self._timers.pop(name, None)

    def close(self) -> None:
        """Stop, and free every widget inside."""
        with _LOCK:
            if not getattr(self, "_is_closed", True):
                self._is_closed = True
                self._timers.clear()
                _close_parts(self)
                super().close()

    # Where no kernel runs.

    def _still(self) -> Still | None:
        """A PNG and its display size."""
        return None

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data: dict[str, Any] = {"text/plain": repr(self)}
        if self._is_closed:
            return data, {}
        data[_WIDGET_VIEW] = super()._repr_mimebundle_(**kwargs)[_WIDGET_VIEW]
        if not (still := self._still()):
            return data, {}
        data["image/png"] = base64.b64encode(still[0]).decode()
        return data, {"image/png": still[1]}

    def _ipython_display_(self) -> None:
        data, metadata = self._repr_mimebundle_()
        display(data, metadata=metadata, raw=True)  # type: ignore[no-untyped-call]
        if "image/png" in data:
            understudy = _understudy(data["image/png"], metadata["image/png"]["width"])
            display({"text/html": understudy}, raw=True)  # type: ignore[no-untyped-call]


def _understudy(png: str, width: int) -> str:
    """A trusted notebook that is reopened shows "model not found" and not the PNG beside it.

    This shows the picture in just that case. It is all in a style, which an untrusted notebook
    drops, so the picture never appears twice.
    """
    name = "pw-still-" + blake2b(png.encode(), digest_size=6).hexdigest()
    view = ".jp-OutputArea-output.jupyter-widgets"  # a widget whose model is not found
    dead = f".jp-OutputArea:has({view}):has(.{name}):not(:has(.pw-root))"
    return (
        f'<div class="{name}"><div></div></div><style>{dead} {view}{{display:none}}'
        f"{dead} .{name}>div{{width:{width}px;max-width:100%;"
        f"content:url(data:image/png;base64,{png})}}</style>"
    )
