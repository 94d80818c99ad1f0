"""Playing with no mouse and no sight of the board."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

import ipywidgets as w
from markupsafe import escape

from ..engine.rules import Refusal
from ..engine.scene import Action
from ..sitting.offer import label_of
from . import markup
from .buttons import MOST_BUTTONS, ButtonRow
from .playfield import Playfield
from .surface import WHOLE_LABEL, Surface, box, html, styled


class InWords:
    """The position as text, a box for typing a move, and a button for each."""

    def __init__(self, surface: Surface, field: Playfield, act: Callable[[Action], None]) -> None:
        self._surface, self._field, self._act = surface, field, act
        self._words, self._overflow, self._problem = html(), html(), html()
        self._moves = ButtonRow(surface, "pw-line", "pw-moves")
        self._typed = w.Text(
            description="Type a move",
            continuous_update=False,
            style=WHOLE_LABEL,
        )
        self._is_entered = False
        self._confidant: int | None = None
        self._typed.on_msg(surface._asked(self._entered))
        surface._on_value(self._typed, lambda _: self._play_typed())
        parts = [styled(self._typed, "pw-typed"), self._problem, self._words, self._moves.widget]
        parts.append(self._overflow)
        self.widget = box(parts, "pw-stack", "pw-in-words")

    def refresh(self) -> None:
        offer, self._problem.value = self._field.frame.offer, ""
        if self._confidant != self._field.frame.confidant:
            self._confidant, self._typed.value = self._field.frame.confidant, ""
        self._words.value = markup.playfield.words(self._field.frame.words)
        self._typed.placeholder = f"such as: {offer.moves[0]}" if offer.moves else ""
        shown = sorted(offer.everything, key=lambda action: len(action.moves))[:MOST_BUTTONS]
        choice = self._field.pointing.choice
        self._moves.offer([choice(action)._replace(label=_named(action)) for action in shown])
        typeable = ", ".join(map(str, offer.moves)) if len(offer.everything) > len(shown) else ""
        self._overflow.value = typeable and escape(f"You can type any of these: {typeable}")

    def _entered(self, control: Any, message: dict[str, str], buffers: Any) -> None:
        """Enter comes just ahead of the text, and no text follows if it has not changed."""

        def give_up_waiting() -> Iterator[float]:
            yield 0.5
            self._play_typed()

        self._is_entered = message.get("event") == "submit"
        self._surface._timers.start("typing", give_up_waiting())

    def _play_typed(self) -> None:
        is_entered, self._is_entered = self._is_entered, False
        if not (is_entered and self._typed.value):
            return  # leaving the box sends its text too
        verdict = self._field.frame.offer.read(self._typed.value)
        if verdict is None:
            self._problem.value = markup.playfield.problem("It is not your turn to move.")
        elif isinstance(verdict, Refusal):
            self._problem.value = markup.rules.refusal(verdict)
        else:
            self._typed.value = ""
            self._act(Action([verdict]))


def _named(action: Action) -> str:
    """With its notation, so that the buttons teach what can be typed."""
    label = label_of(action)
    if len(action.moves) == 1 and str(action.moves[0]).casefold() not in label.casefold():
        return f"{label} ({action.moves[0]})"
    return label
