"""A position that can be played: the turn line, board, buttons, hand and panels.

The table and the lesson stepper are both built round one. It draws a frame, and reports the
action chosen.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from itertools import islice
from typing import Any, Literal

from ..engine.chance import Die
from ..engine.scene import Action, Panel, Piece, Row, Scene
from ..match.odds import percent
from ..render import marks
from ..sitting.frame import MOST_STAGES, Frame
from ..sitting.glimpses import GLIMPSE_SECONDS
from ..sitting.offer import Offer, label_of
from . import markup
from .board import LiveBoard
from .buttons import MOST_BUTTONS, ButtonRow, Choice
from .holdings import Hand, Panels
from .pointing import Pointing
from .surface import Surface, box, html, reveal

_STAGE_SECONDS = 0.2
_LONGEST_SECONDS = 1.1
_BUTTONS_BESIDE_ODDS = 6  # more would push the odds out of the tray


class Playfield:
    """Its owner fills `side` with the `panels`, a `commentary` and controls of its own.

    `keys` are the owner's, each with what it does, and its `tool` is a button for the footer.
    """

    frame: Frame  # the one on the screen

    def __init__(
        self,
        surface: Surface,
        on_action: Callable[[Action], None],
        keys: Mapping[str, str],
        tool: Any,
    ) -> None:
        self._surface = surface
        self.icons = markup.Icons()
        self.board = LiveBoard(surface)
        self.pointing = Pointing(surface, self, on_action)
        self._turn, self._dice = html("pw-grow"), html("pw-dice")
        self._words, self._odds, self._tray_odds = html("pw-boardless"), html(), html()
        self.notice = html("pw-notice")
        self._buttons = ButtonRow(surface, "pw-actions")
        self._hand = Hand(surface, self.icons, self.pointing.card_pressed)
        self._panels = Panels(surface, self.icons)
        self.panels = self._panels.widget
        line = box([self._buttons.widget, self._tray_odds], "pw-action-line")
        self.tray = box([line, self._hand.widget], "pw-tray")
        status = box([self._turn, self._dice], "pw-status")
        over = (self.pointing.toast, self.pointing.menu.widget)
        middle = box([self.board.widget, self._words, *over], "pw-middle")
        self.main = box([status, middle, self.tray], "pw-main")
        self.side = box([], "pw-side")
        listed = html("pw-key-list", value=markup.playfield.keys(keys))
        tools = html("pw-view-tools", value=markup.playfield.view_tools())
        footer = box([listed, tool, tools], "pw-footer")
        hover = html("pw-hover-place", value=markup.playfield.hover())
        self.widget = box([self.icons.widget, self.main, self.side, footer, hover], "pw-play")

    @property
    def offer(self) -> Offer:
        return self.frame.offer

    def commentary(self, *below: Any) -> Any:
        """A box that scrolls, with the notice and the odds above these widgets."""
        return box([self.notice, self._odds, *below], "pw-told")

    def answer(self, frame: Frame) -> bool:
        """Show at once that a click has counted, before the rest of its frame is worked out."""
        return self.board.answer(frame.since(self.frame).scenes)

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
        seat_choices: Mapping[int, Choice] | None = None,
        emphasis: Literal["all", "spots", "none"] = "all",
    ) -> None:
        """Draw a frame, by way of the moves since an `earlier` one. The board is sent first.

        `pace` stretches the animation, `scene` is the frame's own with more drawn in it, `notice`
        is HTML, `choices` are buttons to add, and `seat_choices` go on the seats' panels.
        `emphasis` says whether legal spots are lit, and whether an obvious button stands out too.
        """
        stages, scenes = frame.since(earlier)
        glimpses = frame.glimpses_since(earlier) if pace and stages <= MOST_STAGES else []
        targets = () if emphasis == "none" else frame.offer.targets
        lit = marks.highlights(targets, frame.scene.pieces)
        self.frame, serial = frame, self._surface._page.serial + 1
        try:
            self.pointing.begin(serial)
            self.board.show(
                scene or frame.scene,
                lit,
                overlay,
                islice(scenes, stages - 1) if 0 < stages <= MOST_STAGES else (),
                pace * min(_STAGE_SECONDS, _LONGEST_SECONDS / min(stages or 1, MOST_STAGES)),
                dict.fromkeys(glimpses, pace * GLIMPSE_SECONDS),
            )
            self._show_status(prompt, rolls)
            self._show_choices(choices, emphasis == "all")
            if halt := frame.controls.halt:
                self.pointing.flash(halt.refusal)
            self.notice.value = notice or (markup.rules.halt(halt) if halt else "")
            self._show_panels(seat_choices or {})
            self.icons.send()
        finally:  # last, so that a page which has this number has all the rest
            self._surface._page.serial = serial

    def tell(self, notice: str, pieces: Sequence[Piece] = ()) -> None:
        """Put HTML beside the board, and pieces over it, until the next move."""
        self.board.point(pieces)
        self.notice.value = notice

    def _show_status(self, prompt: str | None, rolls: Sequence[tuple[Die, int]] | None) -> None:
        frame, scene = self.frame, self.frame.scene
        seats = frame.winners if frame.is_over else (frame.seat,)
        arts = (next((p.icon for p in scene.panels if p.seat == seat), None) for seat in seats)
        heading, told = frame.announcement if frame.is_over else (frame.headline, frame.prompt)
        self._turn.value = markup.playfield.status(
            heading, told if prompt is None else prompt, map(self.icons.use, arts), frame.is_over
        )
        throw = frame.throw
        is_own = rolls is None or scene.dice is not None
        self._dice.value = markup.dice(
            throw.rolls if is_own else rolls or (), self.icons, throw.move
        )
        has_board = scene.pieces or scene.spots or scene.bounds
        reveal(self.board.widget, has_board)
        self._words.value = "" if has_board else markup.playfield.words(frame.description)

    def _show_choices(self, extra: Sequence[Choice], may_lead: bool) -> None:
        offer, unless_late = self.offer, self._surface._unless_late
        buttons = offer.buttons[:MOST_BUTTONS]
        # A button stands out when it is the obvious next step.
        lone = len(buttons) == 1 and (len(offer.moves) == 1 or not offer.targets)
        lone &= may_lead and not extra
        added = (choice._replace(act=choice.act and unless_late(choice.act)) for choice in extra)
        self._buttons.offer([*added, *(self.pointing.choice(action, lone) for action in buttons)])
        self._hand.show(offer)
        risks = (a for s in offer.targets if s.tone == "risk" for a in offer.legal(s.attempts))
        gamble = next((a for a in [*buttons[:4], *risks][:8] if offer.odds(a)), None)
        odds = markup.odds(offer.odds(gamble), label_of(gamble)) if gamble else ""
        has_room = len(buttons) + len(extra) <= (1 if offer.scene.hand else _BUTTONS_BESIDE_ODDS)
        self._odds.value, self._tray_odds.value = ("", odds) if has_room else (odds, "")

    def _show_panels(self, choices: Mapping[int, Choice]) -> None:
        frame, panels = self.frame, list(self.frame.scene.panels)
        listed = {panel.seat for panel in panels}
        # A panel for a bot's button alone would look as if the people had no seats.
        unlisted = [seat for seat in range(frame.game.players) if choices and seat not in listed]
        panels += [Panel(frame.names[seat], seat=seat) for seat in unlisted]
        if (chance := frame.win_chance) is not None:
            shown = f"{chance:.1%}" if 0.001 < chance < 0.999 else percent(round(chance, 12))
            panels.append(Panel("Exact chance of winning", [Row("From here", shown)]))
        self._panels.show(panels, frame.seat if frame.game.players > 1 else None, choices)
