"""A slider for a box with a number in it. The box holds the value, as a slider has only stops."""

from __future__ import annotations

import math
from contextlib import suppress
from typing import Any

import ipywidgets as w

from .surface import WHOLE_LABEL, box

_PADDING = 16  # pixels
_MOST_DIGITS = 10  # that the box is widened for


def number_text(value: float | None) -> str:
    return "" if value is None else str(value).removesuffix(".0")


def with_slider(typed: Any, low: float, high: float, is_whole: bool) -> Any:
    """A row in which the slider takes over the box's label. Each follows the other.

    The slider counts whole stops, as a browser would round a fraction and report that as a change.
    """
    places = 0 if is_whole else 2 - math.floor(math.log10(high - low or 1) + 0.5)
    step: float = 10**-places  # about a hundred round steps
    first, last = math.floor(round(low / step, 6)), math.ceil(round(high / step, 6))
    slider = w.IntSlider(
        min=first, max=last, readout=False, description=typed.description, style=WHOLE_LABEL
    )
    typed.tooltip, typed.description = typed.description, ""
    widest = max(len(f"{end:.{max(places, 0)}f}") for end in (low, high))

    def typed_stop() -> int | None:
        with suppress(ValueError, OverflowError):
            return min(max(round(float(typed.value) / step), first), last)
        return None

    def follow_the_box(_: object = None) -> None:
        digits = min(max(widest, len(typed.value), 2), _MOST_DIGITS)
        typed.layout.width = f"calc({digits}ch + {_PADDING}px)"
        if (stop := typed_stop()) is not None:
            slider.value = stop

    def follow_the_slider(_: object) -> None:
        if slider.value != typed_stop():
            typed.value = number_text(min(max(round(slider.value * step, places), low), high))

    follow_the_box()
    typed.observe(follow_the_box, "value")
    slider.observe(follow_the_slider, "value")
    return box([slider, typed], "pw-ranged")
