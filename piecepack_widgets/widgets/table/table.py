"""The table: a view of a sitting."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from ...engine.clashes import ours
from ...engine.game import AnyGame, credit
from ...engine.scene import Action
from ...match.match import Match
from ...render import marks
from ...render.still import still
from ...sitting import acts
from ...sitting.clock import LOCK
from ...sitting.frame import Frame
from ...sitting.offer import label_of
from ...sitting.seating import Occupant
from ...sitting.sitting import Sitting
from .. import markup
from ..buttons import ButtonRow, Choice
from ..playfield import Playfield
from ..presence import Presence
from ..surface import Still, Surface, box, close_tree, html, reveal
from .drawers import Desk, Drawers
from .resuming import LastGame
from .seat_form import SeatQuestion
from .transport import Transport

_RECENT_MOVES = 14
_SLOWEST_ANIMATION = 1.5
# In seconds. The server drops messages past 1,000 a second, and a frame takes about a dozen.
_GAP_IN_A_CELL, _CATCH_UP = 0.25, 0.1


class Table(Surface):
    """A live board for any game. `match` is the game on it, and moves made there show here."""

    def __init__(self, sitting: Sitting, games: Sequence[type[AnyGame]] = ()) -> None:
        """With `games`, a row of buttons switches between them."""
        assert sitting.library is not None
        super().__init__("table.css", "new_game.css")
        self._sitting, self._games = sitting, games
        self._frame: Frame | None = None
        self._is_answering = self._is_hidden = False
        self._next_draw = 0.0
        self._presence = Presence(self, self._tell_if_seen)
        self._shelf, self._blurb = ButtonRow(self, "pw-line"), html("pw-blurb")
        self._notes, self._question = html(), box([], "pw-stack")
        self._last_game = LastGame(
            self, partial(self._act, acts.ResumeLast()), partial(self._act, acts.DismissLast())
        )
        self._field = Playfield(self, self._play)
        self._log = html("pw-recent")
        self._field.side.children += (self._log,)
        self._transport = Transport(self, self._act, self._ask_hint)
        self._drawers = Drawers(
            Desk(
                self,
                self._field,
                self._act,
                self._play,
                sitting.download,
                sitting.library.open,
                sitting.recent,
            )
        )
        self._field.focus_before = self._transport.speed
        self._field.focus_after = self._drawers.widget.children[0].children[0]
        reveal(self._shelf.widget, games)
        self._arrange(
            *(self._presence.widget, self._notes, self._last_game.widget),
            *(self._shelf.widget, self._blurb, self._question),
            *(self._transport.widget, self._field.widget, self._drawers.widget),
        )
        with LOCK:
            self._onlooker = sitting.join(self._guarded(self._changed))
            try:
                self._draw()
            except BaseException:
                self.close()
                raise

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
        if self._field.frame.view.acting:
            self._field.tell(markup.playfield.remark("The search bot is thinking."))
            self._act(acts.AskHint())

    # Being seen.

    def _hide(self, is_hidden: bool) -> None:
        """For the widget that holds this table, when it puts the table out of sight."""
        self._is_hidden = is_hidden
        self._tell_if_seen()

    def _tell_if_seen(self) -> None:
        self._sitting.set_seen(self._onlooker, self._presence.is_seen and not self._is_hidden)

    def _touched(self) -> None:
        self._presence.touched()

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        self._presence.displayed()
        return super()._repr_mimebundle_(**kwargs)

    # Frames.

    def _changed(self, by_code: bool) -> None:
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
        elif self._is_answering:
            self._field.answer(frame)
        self._show_position(frame, None if is_new else earlier, is_animated)
        self._log.value = markup.log(frame, _RECENT_MOVES, bool(frame.changed))
        self._transport.show(frame)
        self._last_game.show(controls.last_game)
        self._notes.value = markup.table.notes(controls.notes)
        if not is_new:
            self._drawers.refresh()
        elif self._drawers.game_changed():
            self._last_game.bring_into_view()  # the page is still scrolled down to the drawer
        if controls.failure:
            self._report(controls.failure)
        if controls.is_due:
            self._presence.check()

    def _show_game(self, frame: Frame) -> None:
        game = frame.game
        self._blurb.value = markup.table.blurb(game.title, f"{ours(game).blurb} {credit(game)}")
        self._shelf.offer(
            [
                Choice(each.title, partial(self._act, acts.Switch(each)), type(game) is each)
                for each in self._games
            ]
        )
        answered, doubt = self._question.children, frame.controls.doubt
        self._question.children = [SeatQuestion(self, frame, self._act).widget] if doubt else []
        reveal(self._question, doubt)
        for question in answered:
            close_tree(question)
        self._field.reset(self._sitting.public_frame().scene)

    def _show_position(self, frame: Frame, earlier: Frame | None, is_animated: bool) -> None:
        controls, hint, offer = frame.controls, frame.hint, frame.offer
        replies = controls.interruption.replies if controls.interruption else ()
        choices = [Choice(r.label, partial(self._act, r.act), r.is_usual) for r in replies]
        notice = markup.rules.story(frame.events)
        if hint:
            choices.append(Choice("Play the hint", partial(self._play, hint), True))
            notice = markup.playfield.remark(
                f"Hint: {label_of(hint)}.",
                "This is what the search bot would play.",
                markup.odds(offer.odds(hint)),
            )
        is_unclicked = earlier and earlier.controls.is_due
        pace = min(controls.pace, _SLOWEST_ANIMATION) if is_unclicked else 1
        self._field.show(
            frame,
            earlier=earlier,
            pace=pace if is_animated else 0,
            overlay=[marks.changed(piece) for piece in frame.changed],
            notice=notice,
            choices=choices,
        )
        if hint:
            spots = [spot for spot in offer.targets if hint in offer.legal(spot.attempts)]
            self._field.board.point([*map(marks.frame, spots), *hint.preview])

    # Where no kernel runs.

    def _still(self) -> Still | None:
        frame = self._sitting.public_frame()
        heading = f"A picture of {frame.game.title}. Run this cell to play."
        return still(frame.scene, heading, frame.rolls)

    def __repr__(self) -> str:
        return self._sitting.public_frame().words
