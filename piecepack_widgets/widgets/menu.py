"""The several things that one click could mean: as a menu, and in a sentence."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from ..engine.scene import Action
from ..engine.wording import listing
from ..sitting.offer import label_of
from . import markup
from .buttons import MOST_BUTTONS, ButtonPool, Choice
from .surface import Surface, box, html, reveal

_SHORTEST_RUN = 3
_MOST_NAMED = 4


def _runs(labels: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
    """Labels in a row that differ only in their last word share an opening. The rest have none."""
    for opening, alike in groupby(labels, lambda label: label.rstrip().rpartition(" ")[0]):
        if len(run := [*alike]) >= _SHORTEST_RUN and opening:
            yield opening, [label.removeprefix(opening).strip() for label in run]
        else:
            yield from (("", [label]) for label in run)


def any_of(actions: Sequence[Action]) -> str:
    named = _runs([*map(label_of, actions[:_MOST_NAMED])])
    parts = [f"{opening} {listing(endings, 'or')}".lstrip() for opening, endings in named]
    unnamed = len(actions) - _MOST_NAMED
    return ", or ".join(parts + [f"{unnamed} more"] * (unnamed > 0))


class Menu:
    """Its buttons and headings are used again, each time that it opens."""

    def __init__(self, surface: Surface) -> None:
        self._pool = ButtonPool(surface)
        self._headings: list[Any] = []
        self.widget = box([], "pw-menu")

    def open(self, choices: Sequence[Choice]) -> None:
        choices = choices[:MOST_BUTTONS]
        runs = [*_runs([choice.label for choice in choices])]
        headings = sum(bool(opening) for opening, _ in runs)
        self._headings += [html("pw-opening") for _ in range(len(self._headings), headings)]
        spare_buttons = iter(self._pool.assign(choices))
        spare_headings, shown = iter(self._headings), []
        for opening, endings in runs:
            if opening:
                shown.append(heading := next(spare_headings))
                heading.value = markup.playfield.menu_heading(opening)
            for ending, button in zip(endings, spare_buttons, strict=False):
                shown.append(button)
                with button.hold_sync():
                    button.description = ending
                    button.tooltip = opening and f"{opening} {ending}"
                    button._dom_classes = ("pw-button", *["pw-ending"] * bool(opening))
        self.widget._dom_classes = ("pw-menu", *["pw-with-runs"] * bool(headings))
        self.widget.children = (*shown, *spare_buttons, *spare_headings)
        for at, child in enumerate(self.widget.children):
            reveal(child, at < len(shown))
        reveal(self.widget, True)

    def close(self) -> None:
        self._pool.assign(())
        reveal(self.widget, False)
