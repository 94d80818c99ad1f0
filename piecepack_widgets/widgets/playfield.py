"""A position that can be played: the turn line, board, buttons, hand and panels.

The table and the lesson stepper are both built round one. It draws a frame, and reports the
action chosen.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any

from ..engine.chance import Die
from ..engine.rules import Refusal
from ..engine.scene import Action, Card, Panel, Piece, Row, Scene, Spot
from ..match.odds import percent
from ..render import marks
from ..shapes import Point
from ..sitting.frame import MOST_STAGES, Frame
from ..sitting.offer import Offer, label_of
from . import markup
from .board import Board
from .buttons import ButtonRow, CardRow, Choice
from .surface import Surface, box, html, reveal

_MOST_BUTTONS = 40
_STAGE_SECONDS = 0.2
_LONGEST_SECONDS = 1.1


class Playfield:
    frame: Frame  # the one on the screen

    def __init__(self, surface: Surface, on_action: Callable[[Action], None]) -> None:
        self._on_action = on_action
        self._pointed: Spot | None = None
        self._menu_spot: Spot | None = None
        self._resting_notice = self._prompt = self._just_pressed = ""
        self._refusals = 0
        self.icons = markup.Icons()
        self.board = Board(surface, self._clicked, self._pointed_at, self._leave_board)
        self._turn, self._dice = html("pw-grow"), html("pw-dice")
        self._banner, self._words = html("pw-banner-place"), html()
        self._odds, self.notice, self._panels = html(), html("pw-notice"), html("pw-panels")
        self._menu = ButtonRow(surface, "pw-menu")
        self._buttons = ButtonRow(surface, "pw-line", "pw-actions")
        self._hand = CardRow(surface)
        self.focus_before: Any = None  # where Shift+Tab goes from the board
        self.focus_after: Any = None  # and Tab, if the playfield has no button
        reveal(self._menu.widget, False)
        self.board.widget.children += (self._banner, self._menu.widget)
        under_board = [self._words, self._odds, self.notice, self._hand.widget]
        self._main = box([self.board.widget, self._buttons.widget, *under_board], "pw-main")
        self.side = box([self._panels], "pw-side")
        self.widget = box(
            [
                self.icons.widget,
                box([self._turn, self._dice], "pw-status"),
                box([self._main, self.side], "pw-columns"),
            ],
            "pw-stack",
        )

    @property
    def offer(self) -> Offer:
        return self.frame.offer

    def make_room(self, beside: Sequence[Any], under: Sequence[Any]) -> None:
        """Put widgets above the panels and below the board. `beside` may take the notice."""
        self._main.children = (*(w for w in self._main.children if w not in beside), *under)
        self.side.children = (box(list(beside), "pw-stack"), *self.side.children)

    def reset(self, scene: Scene, height: int = 55) -> None:
        """Fit another game's board into about `height` percent of the window."""
        self.board.reset(scene)
        shape = self.board.aspect
        with self._main.layout.hold_sync():
            # The wheel does not scroll the page over a canvas, so it stays shorter than a window.
            self._main.layout.max_width = f"max({height * shape:.0f}vh, {360 * shape:.0f}px)"
            self._main.layout.flex = f"1000 1 {380 if shape < 1.4 else 660}px"

    def answer(self, frame: Frame) -> None:
        """Show at once that a click has counted, before the rest of its frame is worked out."""
        self.board.answer(frame.since(self.frame).scenes)

    def show(
        self,
        frame: Frame,
        *,
        earlier: Frame | None = None,
        pace: float = 1,
        scene: Scene | None = None,
        overlay: Sequence[Piece] = (),
        prompt: str | None = None,
        notice: str = "",
        rolls: Sequence[tuple[Die, int]] | None = None,
        choices: Sequence[Choice] = (),
    ) -> None:
        """Draw a frame, by way of the moves since an `earlier` one. The board is sent first.

        `pace` stretches the animation, `scene` is the frame's own with more drawn in it, `notice`
        is HTML, and `choices` are buttons to add.
        """
        self.frame, self._pointed = frame, None
        stages, scenes = frame.since(earlier)
        self.board.show(
            scene or frame.scene,
            [marks.highlight(spot) for spot in frame.offer.targets if spot.tone != "quiet"],
            overlay,
            islice(scenes, stages - 1) if 0 < stages <= MOST_STAGES else (),
            pace * min(_STAGE_SECONDS, _LONGEST_SECONDS / min(stages or 1, MOST_STAGES)),
        )
        self._close_menu()
        self._show_status(prompt, rolls)
        self._show_choices(choices)
        self.notice.value = self._resting_notice = notice
        self._show_panels()
        self.icons.send()

    def tell(self, notice: str, pieces: Sequence[Piece] = ()) -> None:
        """Put HTML under the board, and pieces over it, until the next move."""
        self.board.point(pieces)
        self.notice.value = self._resting_notice = notice

    def _show_status(self, prompt: str | None, rolls: Sequence[tuple[Die, int]] | None) -> None:
        frame, scene = self.frame, self.frame.scene
        seats = frame.winners[:1] if frame.is_over else (frame.seat,)
        icon = self.icons.use(next((p.icon for p in scene.panels if p.seat in seats), None))
        self._prompt = frame.prompt if prompt is None else prompt
        is_said_twice = frame.is_over and frame.prompt.startswith(frame.headline)
        heading = "Game over" if is_said_twice else frame.headline
        self._turn.value = markup.playfield.status(heading, self._prompt, icon)
        self._banner.value = markup.playfield.banner(frame.headline, icon) if frame.is_over else ""
        throw = frame.throw
        self._dice.value = markup.dice(
            throw.rolls if rolls is None else rolls, self.icons, throw.move
        )
        has_board = scene.pieces or scene.spots
        self._words.value = "" if has_board else markup.playfield.words(frame.description)

    def _show_choices(self, extra: Sequence[Choice]) -> None:
        offer = self.offer
        buttons = offer.buttons[:_MOST_BUTTONS]
        # A button stands out when it is the obvious next step.
        lone = len(buttons) == 1 and (len(offer.moves) == 1 or not offer.targets) and not extra
        row = [*extra, *(Choice(label_of(a), partial(self._pressed, a), lone) for a in buttons)]
        # The second click of a double click on "Roll" must not land on "Stop".
        pressed, self._just_pressed = self._just_pressed, ""
        if pressed and buttons and not lone and row[0].label != pressed:
            row.insert(0, Choice(pressed, None))
        self._buttons.offer(row)
        self._hand.deal([self._card(card) for card in offer.scene.hand])
        risks = (a for s in offer.targets if s.tone == "risk" for a in offer.legal(s.attempts))
        gamble = next((a for a in [*buttons[:4], *risks][:8] if offer.odds(a)), None)
        self._odds.value = markup.odds(offer.odds(gamble), label_of(gamble)) if gamble else ""

    def _pressed(self, action: Action) -> None:
        self._just_pressed = label_of(action) if action == self.offer.buttons[0] else ""
        self._on_action(action)

    def _choice(self, action: Action) -> Choice:
        return Choice(label_of(action), partial(self._on_action, action))

    def _card(self, card: Card) -> tuple[str, list[Choice]]:
        actions = self.offer.legal(card.attempts)
        refused = None if actions or card.note else self.offer.refusal(card.attempts)
        face = markup.playfield.card(
            card, refused.text if refused else card.note, self.icons.use(card.art)
        )
        return face, [self._choice(action) for action in actions]

    def _show_panels(self) -> None:
        frame, panels = self.frame, list(self.frame.scene.panels)
        if (chance := frame.win_chance) is not None:
            shown = f"{chance:.1%}" if 0.001 < chance < 0.999 else percent(round(chance, 12))
            panels.append(Panel("Exact chance of winning", [Row("From here", shown)]))
        to_play = frame.seat if frame.game.players > 1 else None
        self._panels.value = markup.playfield.panels(panels, self.icons.use, to_play)

    # The pointer.

    def _clicked(self, point: Point) -> None:
        offer, spot = self.offer, self.offer.spot_at(point)
        actions = offer.legal(spot.attempts) if spot else []
        if len(actions) == 1:
            self._on_action(actions[0])
            return
        was_open = self._menu_spot
        self._close_menu()
        if spot and actions:
            if spot is not was_open:
                self._open_menu(spot, actions)
        elif spot and (refused := offer.refusal(spot.attempts)):
            self.tell(markup.rules.refusal(refused), [marks.frame(spot, marks.ALARM)])
            self._refusals += 1  # so that the same words appear again
            self._banner.value = markup.playfield.toast(refused.text, self._refusals)
        elif self.frame.is_over and isinstance(over := offer.read(""), Refusal):
            self.tell(markup.rules.refusal(over))
        elif not was_open:
            about = f"{spot.label.rstrip('.')}. " if spot and spot.label else ""
            self.tell(markup.playfield.remark(f"{about}Nothing to do there now.", self._prompt))

    def _open_menu(self, spot: Spot, actions: Sequence[Action]) -> None:
        self._menu_spot = spot
        self._menu.offer([self._choice(action) for action in actions[:_MOST_BUTTONS]])
        left, top = self.board.to_shares(spot.x - spot.width / 2, spot.y - spot.height / 2)
        right, bottom = self.board.to_shares(spot.x + spot.width / 2, spot.y + spot.height / 2)
        layout = self._menu.widget.layout
        with layout.hold_sync():  # it opens toward the middle, so that it stays on the board
            rightward, downward = left + right < 1, top + bottom < 1
            layout.left = f"{right:.1%}" if rightward else None
            layout.right = None if rightward else f"{1 - left:.1%}"
            layout.top = f"{top:.1%}" if downward else None
            layout.bottom = None if downward else f"{1 - bottom:.1%}"
            layout.display = None
        self._describe(spot)

    def _close_menu(self) -> None:
        self._menu_spot = None
        reveal(self._menu.widget, False)
        self._menu.offer(())

    def _pointed_at(self, point: Point | None) -> None:
        """Every mouse move comes here, so it returns at once unless the spot has changed."""
        spot = self.offer.spot_at(point) if point else None
        if spot is not self._pointed and not self._menu_spot:
            self._pointed = spot
            self._describe(spot)

    def _describe(self, spot: Spot | None) -> None:
        offer = self.offer
        actions = offer.legal(spot.attempts) if spot else []
        if spot and actions:
            preview = actions[0].preview if len(actions) == 1 else ()
            self.board.point([marks.frame(spot), *preview])
            gamble = next(filter(None, map(offer.odds, actions[:4])), None)
            about = f"· {spot.label}" if spot.label else ""
            title = ", or ".join(map(label_of, actions[:4]))
            self.notice.value = markup.playfield.remark(title, about, markup.odds(gamble))
        else:
            self.board.point(())
            labelled = spot and spot.label
            self.notice.value = (
                markup.playfield.remark(labelled) if labelled else self._resting_notice
            )

    def _leave_board(self, backward: bool) -> None:
        self._close_menu()
        onward = next(_usable_buttons(self.widget), self.focus_after)
        (self.focus_before if backward else onward).focus()


def _usable_buttons(widget: Any) -> Iterator[Any]:
    if widget.layout.display != "none":
        if "pw-button" in widget._dom_classes and not widget.disabled:
            yield widget
        for child in getattr(widget, "children", ()):
            yield from _usable_buttons(child)
