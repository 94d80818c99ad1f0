"""Buttons, cards and lists that change with every move, and reuse their widgets."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import ipywidgets as w

from .surface import WHOLE_LABEL, Surface, box, reveal, styled

MOST_BUTTONS = 250


class Choice(NamedTuple):
    label: str
    act: Callable[[], object] | None  # without one, the button is greyed out
    primary: bool = False


class ButtonRow:
    """A slot keeps its button, so the keyboard's focus stays put from move to move."""

    def __init__(self, surface: Surface, *classes: str) -> None:
        self._surface = surface
        self._choices: Sequence[Choice] = ()
        self.widget = box([], *classes)

    def offer(self, choices: Sequence[Choice]) -> None:
        self._choices = choices
        buttons = self.widget.children
        if len(buttons) < len(choices):
            slots = range(len(buttons), len(choices))
            more = (self._surface._button("", partial(self._pressed, slot)) for slot in slots)
            self.widget.children = buttons = (*buttons, *more)
        for slot, button in enumerate(buttons):
            if slot < len(choices):
                with button.hold_sync():
                    button.description = choices[slot].label
                    button.disabled = choices[slot].act is None
                    button.button_style = "primary" if choices[slot].primary else ""
            reveal(button, slot < len(choices))

    def _pressed(self, slot: int) -> None:
        if slot < len(self._choices) and (act := self._choices[slot].act):
            act()


class Picker:
    """A drop-down list that calls back only when a person changes it."""

    def __init__(self, surface: Surface, label: str, on_pick: Callable[[int], object]) -> None:
        self.widget = w.Dropdown(description=label, style=WHOLE_LABEL)
        styled(self.widget, "pw-picker")
        self._is_filling = False
        picked = surface._asked(on_pick)
        self.widget.observe(lambda change: self._is_filling or picked(change["new"]), "index")

    def fill(self, labels: Sequence[str], chosen: int = 0) -> None:
        self._is_filling = True
        try:
            self.widget.options = [(label, at) for at, label in enumerate(labels)]
            self.widget.index = chosen if labels else None
        finally:
            self._is_filling = False
