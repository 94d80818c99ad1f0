"""The cards in the hand and the panels beside the board. A slot keeps its widgets, so that a
button is never replaced between its press and its release."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from ..engine.scene import Card, Panel
from ..sitting.offer import Offer
from . import markup
from .buttons import ButtonRow, Choice
from .menu import any_of
from .surface import Surface, box, html, reveal

_MOST_IN_FULL, _MOST_NAMED = 4, 13  # cards; beyond these, they shrink to fit


class _Slots:
    """Boxes that each hold some HTML, and perhaps a button."""

    def __init__(self, surface: Surface, css_class: str) -> None:
        self._surface = surface
        self._slots: list[tuple[Any, Any, ButtonRow]] = []
        self.widget = box([], css_class)

    def _fill(self, contents: Sequence[tuple[str, Choice | None, Sequence[str]]]) -> None:
        while len(self._slots) < len(contents):
            face, button = html(), ButtonRow(self._surface, "pw-corner")
            self._slots.append((box([face, button.widget]), face, button))
        self.widget.children = [frame for frame, _, _ in self._slots]
        for at, (frame, face, button) in enumerate(self._slots):
            # A slot that is out of use must not keep a secret card for the next person.
            face.value, choice, classes = contents[at] if at < len(contents) else ("", None, ())
            frame._dom_classes = tuple(classes)
            button.offer([choice] if choice else ())
            reveal(frame, at < len(contents))


class Hand(_Slots):
    def __init__(self, surface: Surface, icons: markup.Icons, press: Callable[[Card], None]):
        super().__init__(surface, "pw-hand")
        self._icons, self._press = icons, press

    def show(self, offer: Offer) -> None:
        cards = offer.scene.hand
        size = "full" if len(cards) <= _MOST_IN_FULL else "named"
        size = "least" if len(cards) > _MOST_NAMED else size
        self._fill([self._card(offer, card, f"pw-{size}") for card in cards])

    def _card(self, offer: Offer, card: Card, size: str) -> tuple[str, Choice, list[str]]:
        actions = offer.legal(card.attempts)
        refused = None if actions or card.note else offer.refusal(card.attempts)
        does = any_of(actions)
        note = refused.text if refused else card.note
        face = markup.playfield.card(card, note, does, self._icons.use(card.art))
        press = self._surface._unless_late(partial(self._press, card))
        label = does if len(actions) == 1 else card.title
        marks = ["pw-usable"] * bool(actions) + ["pw-picked"] * offer.is_picked(card.attempts)
        return face, Choice(label, press), ["pw-card", size, *marks]


class Panels(_Slots):
    def __init__(self, surface: Surface, icons: markup.Icons) -> None:
        super().__init__(surface, "pw-panels")
        self._icons = icons

    def show(self, panels: Sequence[Panel], to_play: int | None, at: Mapping[int, Choice]) -> None:
        """`at` has a button for some seats. It goes on the first panel of each."""
        unplaced, contents = dict(at), []
        for panel in panels:
            choice = None if panel.seat is None else unplaced.pop(panel.seat, None)
            is_to_play = panel.seat is not None and panel.seat == to_play
            classes = ["pw-panel", *["pw-to-play"] * is_to_play, *["pw-with-button"] * bool(choice)]
            contents.append((markup.playfield.panel(panel, self._icons.use), choice, classes))
        self._fill(contents)
