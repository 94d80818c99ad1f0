"""A slider for a number box. The box holds the value, as a slider can only show its own stops."""

from __future__ import annotations

import math
from typing import Any

import ipywidgets as w

from .surface import WHOLE_LABEL, box

_ROOM_ROUND_DIGITS = 26  # pixels, for the padding and the arrows


def with_slider(number: Any, low: float, high: float, is_whole: bool) -> Any:
    """A row in which the slider takes over the box's label. Each follows the other."""
    places = 0 if is_whole else 2 - math.floor(math.log10(high - low or 1) + 0.5)
    step = 1 if is_whole else 10.0**-places  # about a hundred round steps
    slider = (w.IntSlider if is_whole else w.FloatSlider)(
        min=low,
        max=high,
        step=step,
        readout=False,
        description=number.description,
        style=WHOLE_LABEL,
    )
    number.tooltip, number.description = number.description, ""
    widest = max(len(f"{end:.{max(places, 0)}f}") for end in (low, high))

    def in_range() -> float:
        return float(min(max(number.value, low), high))

    def agree() -> bool:
        """A browser moves a slider to its nearest stop by itself, and reports that as a change."""
        return bool(abs(slider.value - in_range()) < 0.51 * step)

    def follow_the_box(_: object = None) -> None:
        digits = min(max(widest, len(f"{number.value:.15g}")), 10)
        number.layout.width = f"calc({digits}ch + {_ROOM_ROUND_DIGITS}px)"
        if not agree():
            slider.value = round(in_range()) if is_whole else in_range()

    def follow_the_slider(_: object) -> None:
        if not agree():
            number.value = float(f"{slider.value:.12g}") if not is_whole else slider.value

    follow_the_box()
    number.observe(follow_the_box, "value")
    slider.observe(follow_the_slider, "value")
    return box([slider, number], "pw-ranged")
