"""What a click, a drag or a card means in the frame on the screen."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from functools import partial
from typing import Any, Protocol

from ..engine.rules import Refusal
from ..engine.scene import Action, Card, Piece, Spot
from ..engine.state import Move
from ..render import marks
from ..shapes import Point
from ..sitting.dragging import Grip, dropped, grips
from ..sitting.frame import Frame
from ..sitting.offer import covers, label_of
from . import markup
from .board import LiveBoard
from .buttons import Choice
from .menu import Menu
from .surface import Surface, html

_BEFORE_TIPS = 0.1  # seconds; frames that follow each other faster than this need none
_LONGEST_FORESIGHT = 0.25  # seconds; in a slower game it would hold the click up


class Field(Protocol):
    frame: Frame
    board: LiveBoard

    def tell(self, notice: str, pieces: Sequence[Piece] = ()) -> None: ...


class Pointing:
    """It drops whatever answers a frame that has gone. `menu` and `toast` lie over the board."""

    def __init__(self, surface: Surface, field: Field, play: Callable[[Action], None]) -> None:
        self._surface, self._field, self._play = surface, field, play
        self._layer = field.board.layer
        self._grips: Sequence[Grip] = ()
        self._held: Grip | None = None
        self._menu_owner: Spot | Card | None = None
        self._refusals = 0
        self._frame_after: Callable[[Move], Frame | None] = lambda move: None
        self._slow: set[type] = set()
        self.menu, self.toast = Menu(surface), html("pw-toast-place")
        self._answer = surface._asked(self._answered)
        self._layer.on_msg(surface._guarded(self._heard))

    def look_ahead(self, frame_after: Callable[[Move], Frame | None]) -> None:
        self._frame_after = frame_after
        self._field.board.ask_for_presses()

    def begin(self, serial: int) -> None:
        """The field has a new frame."""
        offer, confidant = self._field.frame.offer, self._field.frame.confidant
        self._grips, self._held, self.toast.value = grips(offer), None, ""
        self._close_menu()
        self._layer.show(offer, self._grips, serial, confidant)
        self._surface._timers.start("tips", self._layer.explaining(offer, serial), _BEFORE_TIPS)

    def choice(self, action: Action, is_primary: bool = False) -> Choice:
        act = self._surface._unless_late(partial(self._play, action))
        return Choice(label_of(action), act, is_primary)

    def card_pressed(self, card: Card) -> None:
        offer = self._field.frame.offer
        if actions := offer.legal(card.attempts):
            self._choose(card, actions)
            return
        self._close_menu()
        if refused := offer.refusal(card.attempts):
            self._refuse(refused)
        else:
            self._field.tell(markup.playfield.remark(f"{card.title}.", f"{card.text} {card.note}"))

    def _heard(self, widget: Any, message: dict[str, Any], buffers: Any) -> None:
        event = message["event"]
        is_fresh = event != "size" and message["serial"] == self._surface._page.serial
        if event == "press":
            if is_fresh:
                self._pressed(self._field.frame.scene.spots[message["spot"]], message["number"])
            return
        with self._field.board.taking_over() if message.get("is_drawn") else nullcontext():
            # A drop belongs to its lift, which may itself have brought a new frame.
            if is_fresh or event == "drop":
                self._answer(event, message)

    def _pressed(self, spot: Spot, number: int) -> None:
        """A button is down for long enough to get the first picture of its move to the page."""
        frame, began = self._field.frame, time.monotonic()
        actions = frame.offer.legal(spot.attempts)
        if len(actions) != 1 or not actions[0].moves or type(frame.game) in self._slow:
            return
        with suppress(Exception):  # the click itself will meet a fault in the rules, and show it
            if after := self._frame_after(actions[0].moves[0]):
                self._field.board.prepare(after.since(frame).scenes, number)
        if time.monotonic() - began > _LONGEST_FORESIGHT:
            self._slow.add(type(frame.game))

    def _answered(self, event: str, message: dict[str, Any]) -> None:
        if event == "click":
            number = message["spot"]
            self._clicked(None if number is None else self._field.frame.scene.spots[number])
        elif event == "escape":
            if not self._menu_owner and self._field.frame.view.selected is not None:
                self._play(Action())  # which puts back whatever has been picked up
            self._close_menu()
        elif event == "lift":
            self._lifted(self._grips[message["grip"]])
        elif event == "drop" and self._held:
            grip, self._held = self._held, None
            self._dropped(grip, (message["x"], message["y"]))

    def _clicked(self, spot: Spot | None) -> None:
        frame, was_open = self._field.frame, self._menu_owner
        if spot and (actions := frame.offer.legal(spot.attempts)):
            self._choose(spot, actions)
            return
        self._close_menu()
        if was_open:
            return
        if spot and (refused := frame.offer.refusal(spot.attempts)):
            self._refuse(refused, spot)
        elif frame.is_over and isinstance(over := frame.offer.read(""), Refusal):
            self._field.tell(markup.rules.refusal(over))
        else:
            about = f"{spot.label.rstrip('.')}. " if spot and spot.label else ""
            is_early = spot and frame.offer.needs_a_first_click(spot)
            advice = "First choose what goes there." if is_early else "Nothing to do there now."
            self._field.tell(markup.playfield.remark(about + advice))

    def _lifted(self, grip: Grip) -> None:
        self._close_menu()
        if grip.pick_up:
            self._play(grip.pick_up)
        self._held = grip

    def _dropped(self, grip: Grip, point: Point) -> None:
        offer = self._field.frame.offer
        spot = offer.spot_at(point)
        if spot and (actions := dropped(offer, grip, point)):
            self._choose(spot, actions)
        elif spot and not covers(spot, (grip.piece.x, grip.piece.y)):
            if refused := None if offer.legal(spot.attempts) else offer.refusal(spot.attempts):
                self._refuse(refused, spot)
            else:
                self._field.tell(markup.playfield.remark("That piece cannot go there now."))

    def _refuse(self, refused: Refusal, spot: Spot | None = None) -> None:
        framed = [marks.frame(spot, marks.ALARM)] if spot else []
        self._field.tell(markup.rules.refusal(refused), framed)
        self.flash(refused)

    def flash(self, refused: Refusal) -> None:
        """Put a refusal's words over the board for a moment."""
        self._refusals += 1  # so that the same words appear again
        self.toast.value = markup.playfield.toast(refused.text, self._refusals)

    # The menu.

    def _choose(self, owner: Spot | Card, actions: Sequence[Action]) -> None:
        if len(actions) == 1:
            self._play(actions[0])
        elif owner is self._menu_owner:
            self._close_menu()
        else:
            self._menu_owner = owner
            self.menu.open([*map(self.choice, actions)])
            self._layer.send({})

    def _close_menu(self) -> None:
        self._menu_owner = None
        self.menu.close()
