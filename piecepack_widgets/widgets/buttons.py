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


class ButtonPool:
    """A slot keeps its button, so the keyboard's focus stays put from move to move."""

    def __init__(self, surface: Surface) -> None:
        self._surface = surface
        self._choices: Sequence[Choice] = ()
        self._buttons: list[w.Button] = []

    def assign(self, choices: Sequence[Choice]) -> tuple[w.Button, ...]:
        """A button that acts for each choice, and then the spare ones, which do nothing."""
        self._choices = choices
        for slot in range(len(self._buttons), len(choices)):
            self._buttons.append(self._surface._button("", partial(self._pressed, slot)))
        return tuple(self._buttons)

    def _pressed(self, slot: int) -> None:
        if slot < len(self._choices) and (act := self._choices[slot].act):
            act()


class ButtonRow:
    def __init__(self, surface: Surface, *classes: str) -> None:
        self._pool, self.widget = ButtonPool(surface), box([], *classes)

    def offer(self, choices: Sequence[Choice]) -> None:
        if len(buttons := self._pool.assign(choices)) > len(self.widget.children):
            self.widget.children = buttons
        for slot, button in enumerate(buttons):
            if slot < len(choices):
                with button.hold_sync():
                    button.description = choices[slot].label
                    button.disabled = choices[slot].act is None
                    button.button_style = "primary" if choices[slot].primary else ""
            reveal(button, slot < len(choices))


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
