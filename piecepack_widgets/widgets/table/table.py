"""The table: a view of a sitting."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from markupsafe import escape

from ...engine.about import credit
from ...engine.clashes import ours
from ...engine.game import AnyGame
from ...engine.scene import Action
from ...match.match import Match
from ...match.poster import Still, still
from ...match.seats import HUMAN
from ...render import marks
from ...sitting import acts
from ...sitting.clock import LOCK
from ...sitting.frame import Frame
from ...sitting.offer import label_of
from ...sitting.seating import Occupant
from ...sitting.sitting import Sitting
from .. import markup
from ..buttons import ButtonRow, Choice
from ..playfield import Playfield
from ..surface import Surface, box, close_tree, html, reveal
from .asking import Asking
from .desk import Desk
from .drawers import REVIEW, Drawers
from .resuming import LastGame
from .seat_form import SeatQuestion
from .transport import Transport

_RECENT_MOVES = 14
_SLOWEST_ANIMATION = 1.5
# In seconds. The server drops messages past 1,000 a second, and a frame takes about a dozen.
_GAP_IN_A_CELL, _CATCH_UP = 0.25, 0.1
_HEAD_START = 0.033  # or the page would lay out the log and the panels before it showed the move
_FRAMES_IN_FLIGHT = 4
_KEYS = {"U": "undo", "R": "redo", "H": "hint", "P": "pause", "F": "full screen"}


class Table(Surface):
    """A live board for any game. `match` is the game on it, and moves made there show here."""

    def __init__(self, sitting: Sitting, games: Sequence[type[AnyGame]] = ()) -> None:
        """With `games`, a row of buttons switches between them."""
        assert sitting.library is not None
        super().__init__("playfield.css", "table.css", "new_game.css", "review.css")
        self._sitting, self._games = sitting, games
        self._frame: Frame | None = None
        self._is_answering = self._is_hidden = False
        self._next_draw = 0.0
        self._on_new_game: Callable[[AnyGame], object] = lambda game: None
        self._lately: deque[tuple[int, Frame]] = deque(maxlen=_FRAMES_IN_FLIGHT)
        self._shelf, self._blurb = ButtonRow(self, "pw-shelf"), html("pw-blurb")
        self._title = html("pw-title")
        self._warnings, self._seat_question = html(), box([], "pw-stack")
        self._last_game = LastGame(
            self, partial(self._act, acts.ResumeLast()), partial(self._act, acts.DismissLast())
        )
        self._log = html("pw-recent")
        self._veil = self._button("Hide my cards", self._hide_or_show_cards, "pw-key-c", tip="C")
        self._field = Playfield(self, self._play, _KEYS, self._veil)
        self._field.pointing.look_ahead(sitting.frame_after)
        self._asking = Asking(self, self._act)
        self._drawers = Drawers(
            Desk(
                self,
                self._field,
                self._act,
                self._play,
                sitting.download,
                sitting.library.open,
                sitting.recent,
                lambda: sitting.match,
            )
        )
        self._transport = Transport(
            self, self._act, self._ask_hint, self._pause_or_watch, self._drawers.note
        )
        self._lay_out()
        with LOCK:
            self._onlooker = sitting.join(self._guarded(self._changed))
            self._page.on_painted = self._tell_if_seen
            self._drawers.over.observe(lambda _: self._tell_if_seen(), "children")
            try:
                self._draw()
            except BaseException:
                self.close()
                raise

    def _lay_out(self) -> None:
        field, drawers = self._field, self._drawers
        commentary = field.commentary(self._log, self._blurb)
        shelves = box([field.panels, commentary, drawers.beside], "pw-shelves")
        field.side.children = (shelves, self._transport.widget)
        field.main.children += (self._asking.widget,)
        reveal(self._shelf.widget, self._games)
        reveal(self._title, not self._games)
        header = box([self._title, self._shelf.widget, drawers.tabs], "pw-header")
        cloth = box([field.widget, drawers.over], "pw-cloth")
        parts = [header, self._warnings, self._last_game.widget, self._seat_question, cloth]
        self._arrange(box(parts, "pw-desk"))

    @property
    def match(self) -> Match:
        return self._sitting.match

    @property
    def seats(self) -> tuple[Occupant, ...]:
        return self._sitting.seats

    def close(self) -> None:
        """Stop the bots and free the widgets. The match can go on without them."""
        with LOCK:
            if hasattr(self, "_onlooker") and not self._is_closed:
                self._sitting.leave(self._onlooker)
            super().close()

    # Acts.

    def _act(self, act: acts.Act) -> None:
        if self._frame and not self._sitting.act(act, self._frame.number):
            self._draw()

    def _play(self, action: Action) -> None:
        self._is_answering = True
        try:
            self._act(acts.Play(action))
        finally:
            self._is_answering = False

    def _ask_hint(self) -> None:
        self._act(acts.AskHint())

    def _pause_or_watch(self) -> None:
        """It goes by the frame that was on the screen, which the bots may have left behind."""
        latest = self._field.frame.controls
        seen = dict(self._lately).get(self._page.pressed_on or 0, self._field.frame)
        if not seen.controls.is_running:
            self._act(acts.Watch())
        elif seen.controls.is_due and seen.controls.game_number == latest.game_number:
            self._act(acts.Pause(seen.moves_played))
        else:
            self._act(acts.Pause())

    def _hide_or_show_cards(self) -> None:
        self._act(acts.ShowCards() if self._field.frame.controls.is_hiding else acts.HideCards())

    # Being seen.

    def _hide(self, is_hidden: bool) -> None:
        """For the widget that holds this table, when it puts the table out of sight."""
        self._is_hidden = is_hidden
        self._tell_if_seen()

    def _tell_if_seen(self) -> None:
        """The bots make no move until the page has painted the one before, in plain sight."""
        is_covered = self._is_hidden or self._drawers.over.children
        self._sitting.set_seen(self._onlooker, self._page.is_caught_up and not is_covered)

    # Frames.

    def _changed(self, by_code: bool) -> None:
        if self._is_answering and self._page.has_answered and self._answer_first():
            return
        if not (by_code and self._is_live):
            self._draw()
            return
        # No timer fires while a cell runs, so one that is still waiting means the same cell.
        is_same_cell = "catch up" in self._timers
        if not is_same_cell:
            self._timers.start("catch up", self._catching_up(), _CATCH_UP)
        if not is_same_cell or time.monotonic() >= self._next_draw:
            self._draw(is_animated=not is_same_cell)
            self._next_draw = time.monotonic() + _GAP_IN_A_CELL

    def _answer_first(self) -> bool:
        """Send one picture of the move, and the rest of its frame a moment later."""
        if not self._timers.start("rest of the frame", self._catching_up(), _HEAD_START):
            return False
        self._sitting.set_seen(self._onlooker, False)
        return self._field.answer(self._sitting.frame())

    def _catching_up(self) -> Iterator[float]:
        if self._frame is not self._sitting.frame():
            self._draw()
        yield from ()

    def _draw(self, is_animated: bool = True) -> None:
        earlier, frame = self._frame, self._sitting.frame()
        controls = frame.controls
        is_new = not earlier or earlier.controls.game_number != controls.game_number
        self._frame = frame  # first, so that a scene that raises still leaves Undo working
        if is_new:
            self._show_game(frame)
            self._on_new_game(frame.game)
        try:
            self._show_position(frame, None if is_new else earlier, is_animated)
        finally:
            self._asking.show(frame)
            self._transport.show(frame, self._page.serial)
            self._lately.append((self._page.serial, frame))
            self._tell_if_seen()
        self._log.value = markup.log(frame, _RECENT_MOVES, bool(frame.changed))
        self._veil.description = "Show my cards" if controls.is_hiding else "Hide my cards"
        self._veil.disabled = not (controls.can_hide or controls.is_hiding)
        reveal(self._veil, frame.game.has_secrets)
        self._last_game.show(controls.last_game)
        self._warnings.value = markup.table.warnings(controls.warnings)
        if not is_new:
            self._drawers.refresh()
        elif self._drawers.game_changed():
            self._page.bring_into_view()
        if controls.failure:
            self._report(controls.failure)

    def _holds_secrets(self) -> bool:
        return self.match.game.has_secrets and not self.match.outcome

    def _show_game(self, frame: Frame) -> None:
        game = frame.game
        self._title.value = markup.table.blurb(game.title, credit(game))
        self._blurb.value = escape(f"{ours(game).blurb or ''} {credit(game)}".strip())
        self._shelf.offer(
            [
                Choice(each.title, partial(self._act, acts.Switch(each)), type(game) is each)
                for each in self._games
            ]
        )
        answered, doubt = self._seat_question.children, frame.controls.doubt
        self._seat_question.children = (
            [SeatQuestion(self, frame, self._act).widget] if doubt else []
        )
        reveal(self._seat_question, doubt)
        for question in answered:
            close_tree(question)
        self._field.board.reset(self._sitting.public_frame().scene)

    def _show_position(self, frame: Frame, earlier: Frame | None, is_animated: bool) -> None:
        controls, hint, offer = frame.controls, frame.hint, frame.offer
        replies = controls.interruption.replies if controls.interruption else ()
        choices = [Choice(r.label, partial(self._act, r.act), r.is_usual) for r in replies]
        if frame.is_over:
            choices.append(Choice(REVIEW, partial(self._drawers.show, REVIEW)))
        notice = markup.rules.citation(frame.ending_rule) if frame.ending_rule else ""
        if hint:
            choices.append(Choice("Play the hint", partial(self._play, hint.action), True))
            notice = markup.playfield.remark(
                f"Hint: {label_of(hint.action)}.", hint.gain, markup.odds(offer.odds(hint.action))
            )
        elif controls.question:
            notice = markup.table.answered(controls.question.given[::-1])
        elif controls.is_thinking:
            notice = markup.playfield.remark("The search bot is thinking.")
        is_unclicked = earlier and earlier.controls.is_due
        pace = min(controls.pace, _SLOWEST_ANIMATION) if is_unclicked else 1
        self._field.show(
            frame,
            earlier=earlier,
            pace=pace if is_animated else 0,
            overlay=[marks.changed(piece) for piece in frame.changed],
            notice=notice,
            choices=choices,
            seat_choices={
                seat: Choice("Take over", partial(self._act, acts.TakeOver(seat)))
                for seat, occupant in enumerate(controls.seats)
                if occupant != HUMAN and not controls.doubt and not frame.is_over
            },
        )
        if hint:
            spots = offer.spots_beginning(hint.action.moves[0])
            self._field.board.point([*map(marks.frame, spots), *hint.action.preview])

    # Where no kernel runs.

    def _still(self) -> Still | None:
        frame = self._sitting.public_frame()
        heading = f"A picture of {frame.game.title}. Run this cell to play."
        return still(frame.scene, heading, frame.rolls)

    def __repr__(self) -> str:
        return self._sitting.public_frame().words
