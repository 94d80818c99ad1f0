"""What every top-level widget needs: styles, guarded handlers, timers, a still, a clean close."""

from __future__ import annotations

import base64
import traceback
from collections.abc import Callable
from hashlib import blake2b
from typing import Any

import ipywidgets as w
from IPython.display import display

from ..match.poster import Still
from ..render.html import macros
from ..sitting.clock import LOCK, Timers, running_loop
from .assets import packaged_text
from .page import Browser

BREATH = 0.002  # seconds between slices of a widget's work, in which a click is heard
WHOLE_LABEL = {"description_width": "initial"}  # a style that does not cut a control's label short
_markup = macros(__package__, "surface")
_SPOILER = "click for the details, which may give a secret away."
_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def styled(widget: Any, *classes: str) -> Any:
    widget._dom_classes = (*widget._dom_classes, *classes)
    return widget


def html(*classes: str, value: str = "") -> Any:
    """An HTML widget. Whatever goes into it comes from a template, or is escaped."""
    return w.HTML(value, _dom_classes=classes)


def box(children: list[Any], *classes: str) -> Any:
    """A container whose layout comes from the stylesheet."""
    return w.Box(children, _dom_classes=classes)


def reveal(widget: Any, shown: object) -> None:
    widget.layout.display = None if shown else "none"


def mark_open(tab: Any, is_open: bool) -> None:
    tab._dom_classes = ("pw-button", "pw-tab", *["pw-open"] * is_open)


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
        css = "".join(map(packaged_text, ("surface.css", *stylesheets)))
        self._styles = html("pw-unseen", value=_markup.styles(css))
        self._failure = html()
        self._timers = Timers(self._report)
        self._is_closed = False
        self._page = Browser()
        self._page.on_msg(self._guarded(self._page.hear))
        # The last two keep MathJax from typesetting what lies between two dollar signs.
        super().__init__(_dom_classes=("pw-root", "tex2jax_ignore", "mathjax_ignore"))

    def _arrange(self, *contents: Any) -> None:
        self.children = (self._styles, self._page, self._failure, *contents)

    # Handlers.

    def _guarded(self, handler: Callable[..., object]) -> Callable[..., None]:
        """An exception in a widget's callback appears nowhere, so show it here."""

        def run(*args: Any) -> None:
            with LOCK:
                if self._is_closed:
                    return
                try:
                    handler(*args)
                except Exception as error:
                    self._report(error)

        return run

    def _report(self, error: Exception) -> None:
        trace = "".join(traceback.format_exception(error))
        message = _SPOILER if self._holds_secrets() else str(error)
        self._failure.value = _markup.failure(type(error).__name__, message, trace)

    def _holds_secrets(self) -> bool:
        return False

    def _asked(self, handler: Callable[..., object]) -> Callable[..., None]:
        """A guarded handler for something the user does, which also clears an old failure."""

        def run(*args: Any) -> None:
            self._failure.value = ""
            self._page.touched()
            try:
                handler(*args)
            finally:
                self._page.pressed_on = None

        return self._guarded(run)

    def _unless_late(self, act: Callable[[], object]) -> Callable[[], object]:
        """For a button whose meaning changes with the frame: a late press must not get the next."""
        return lambda: self._page.is_press_late or act()

    def _button(
        self, label: str, handler: Callable[[], object], *classes: str, tip: str = ""
    ) -> Any:
        button = w.Button(description=label, tooltip=tip, _dom_classes=("pw-button", *classes))
        button.on_click(self._asked(lambda _: handler()))
        return button

    def _on_value(self, control: Any, handler: Callable[[Any], object]) -> None:
        guarded = self._asked(handler)
        control.observe(lambda change: guarded(change["new"]), "value")

    @property
    def _is_live(self) -> bool:
        """Whether a kernel's event loop is running."""
        return running_loop() is not None

    def close(self) -> None:
        """Stop, and free every widget inside."""
        with LOCK:
            if not getattr(self, "_is_closed", True):
                self._is_closed = True
                self._timers.clear()
                _close_parts(self)
                super().close()

    def __del__(self) -> None:
        """Only a closed widget is ever collected, so there is nothing to do.

        ipywidgets would close it again, on whichever thread the collector happens to run. If that
        is the autosave's, it waits for the lock while the lock's holder waits for the autosave.
        """

    # Where no kernel runs.

    def _still(self) -> Still | None:
        """A PNG and its display size."""
        return None

    def _stand_in(self, still: Still | None) -> tuple[dict[str, Any], dict[str, Any]]:
        """What a notebook keeps in the widget's place, and its metadata."""
        if not still:
            return {}, {}
        return {"image/png": base64.b64encode(still[0]).decode()}, {"image/png": still[1]}

    def _bundle(self, still: Still | None) -> tuple[dict[str, Any], dict[str, Any]]:
        self._page.is_expected = True
        data: dict[str, Any] = {"text/plain": repr(self)}
        if self._is_closed:
            return data, {}
        data[_WIDGET_VIEW] = super()._repr_mimebundle_()[_WIDGET_VIEW]
        stand_in, metadata = self._stand_in(still)
        return data | stand_in, metadata

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return self._bundle(None if self._is_closed else self._still())

    def _ipython_display_(self) -> None:
        still = None if self._is_closed else self._still()
        data, metadata = self._bundle(still)
        display(data, metadata=metadata, raw=True)  # type: ignore[no-untyped-call]
        if still:
            name = "pw-still-" + blake2b(still[0], digest_size=6).hexdigest()
            png = base64.b64encode(still[0]).decode()
            understudy = str(_markup.understudy(name, png, still[1]["width"]))
            display({"text/html": understudy}, raw=True)  # type: ignore[no-untyped-call]
