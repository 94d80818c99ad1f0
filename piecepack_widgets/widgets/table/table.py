"""The table: people and bots round one match."""

from __future__ import annotations

import time
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from html import escape
from os import PathLike

from ...bots.roster import move_of
from ...engine.game import AnyGame, credit
from ...engine.scene import Action
from ...engine.wording import count
from ...match.match import Match, public_scene
from ...match.tree import Node
from ...render import marks
from ...render.still import still
from .. import markup
from ..autosave import Autosave
from ..buttons import ButtonRow, Choice
from ..offer import Offer, label_of, perform
from ..playfield import Playfield
from ..seating import Occupant, Seating, Seats
from ..surface import Still, Surface, html, reveal
from .drawers import Drawers
from .transport import Transport

_RECENT_MOVES = 14
_PAUSE_AFTER_STEP, _PAUSE_AFTER_CHANCE = 0.2, 0.8
_BURST_SECONDS = 0.08  # instant bots still let a click through this often
_LEGEND = '<div class="pw-legend"><span>◆</span> changed since your last turn</div>'


class Table(Surface):
    """A live board for any game. `match` is the game on it, and moves made there show here."""

    def __init__(
        self,
        match: Match,
        seats: Seats = None,
        *,
        autosave: str | PathLike[str] | None = None,
        games: Sequence[type[AnyGame]] = (),
    ) -> None:
        """With `games`, a row of buttons switches between them."""
        seating = Seating(match, seats)
        self._autosave = None if autosave is None else Autosave(autosave, match.game)
        super().__init__("table.css")
        self._seating = seating
        self._games, self._put_aside = games, dict[type, Seating]()
        self._selected: Hashable = None
        self._shown: Node | None = None
        self._is_paused = self._is_replaying = self._is_changing = False
        self._watcher = self._guarded(self._changed_from_code)
        self._shelf, self._blurb = ButtonRow(self, "pw-line"), html("pw-blurb")
        self._field: Playfield = Playfield(self, self._act)
        self._log = html("pw-recent")
        self._field.side.children += (self._log,)
        self._transport, self._drawers = Transport(self), Drawers(self)
        self._field.focus_before = self._transport.speed
        self._field.focus_after = self._drawers.widget.children[0].children[0]
        reveal(self._shelf.widget, games)
        self._arrange(
            self._shelf.widget,
            self._blurb,
            self._transport.widget,
            self._field.widget,
            self._drawers.widget,
        )
        try:
            self._seat(seating)
        except BaseException:
            self.close()
            raise

    @property
    def match(self) -> Match:
        return self._seating.match

    @property
    def seats(self) -> tuple[Occupant, ...]:
        return self._seating.seats

    def close(self) -> None:
        """Stop the bots and free the widgets. The match can go on without them."""
        if hasattr(self, "_watcher"):
            self._stop_watching()
        super().close()

    # Changing games.

    def _sit_down(self, match: Match, seats: Seats) -> None:
        self._seat(Seating(match, seats))

    def _take_up(self, match: Match) -> None:
        """Go on with a loaded match, in the same seats if they fit it."""
        game, present = match.game, self.match.game
        fits = type(game) is type(present) and game.players == present.players
        self._sit_down(match, self.seats if fits else None)

    def _seat(self, seating: Seating) -> None:
        self._stop_watching()
        self._put_aside[type(self.match.game)] = self._seating
        self._seating, self._selected, self._shown = seating, None, None
        self.match.watchers.append(self._watcher)
        self._is_paused, self._is_replaying = False, False
        if seating.people:
            self._hold_bots_in_the_past()
        game = self.match.game
        about = escape(f"{game.blurb} {credit(game)}")
        self._blurb.value = f"<b>{escape(game.title)}</b> {about}"
        self._shelf.offer(
            [Choice(g.title, partial(self._switch, g), type(game) is g) for g in self._games]
        )
        self._field.reset(public_scene(self.match))
        self._refresh()
        self._drawers.game_changed()

    def _switch(self, game: type[AnyGame]) -> None:
        if game is not type(self.match.game):
            self._seat(self._put_aside.get(game) or Seating(Match(game), None))

    def _play_again(self) -> None:
        self._sit_down(Match(self.match.game, names=self.match.names), self.seats)

    def _stop_watching(self) -> None:
        self._stop("bots")
        if self._watcher in self.match.watchers:
            self.match.watchers.remove(self._watcher)

    # Changing the match.

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Refresh once at the end, and also if the rules raise part of the way through."""
        self._is_changing, self._selected = True, None
        try:
            yield
        finally:
            self._is_changing = False
            self._refresh()

    def _changed_from_code(self) -> None:
        if not self._is_changing:
            self._selected = None
            self._hold_bots_in_the_past()
            self._refresh()

    def _act(self, action: Action) -> None:
        start = self.match.tree.node
        with self._changing():
            played, self._selected = perform(self.match, action)
            self._field.answer(self.match, self._seating.viewer, played)
            self._seating.passed_through.update(played[:-1])
            self._seating.passed_through.difference_update([start, *played[-1:]])
            self._is_replaying = False

    def _jump(self, moves: int, variation: int | None = None) -> None:
        with self._changing():
            self.match.goto(moves, variation)
            self._hold_bots_in_the_past()

    def _jump_to_decision(self, direction: int) -> None:
        if (moves := self._seating.decision(direction)) is not None:
            self._jump(moves)

    def _hint(self) -> None:
        offer = self._field.offer
        if not offer.acting:
            return
        self._field.tell(markup.remark("The search bot is thinking."))
        action = offer.action_for(move_of("search", self.match))
        spots = [s for s in offer.targets if action in offer.legal(s.attempts)]
        self._refresh(
            markup.remark(
                f"Hint: {label_of(action)}.",
                " This is what the search bot would play." + markup.odds(offer.odds(action)),
            ),
            [Choice("Play the hint", partial(self._act, action), True)],
        )
        self._field.board.point([*map(marks.frame, spots), *action.preview])

    # Bots and replays.

    @property
    def _has_future(self) -> bool:
        return self.match.tree.node.depth < len(self.match.tree.line) - 1

    @property
    def _can_advance(self) -> bool:
        if self._is_paused or self._is_waiting:
            return False
        return self._seating.bot_to_move or (self._is_replaying and self._has_future)

    @property
    def _is_running(self) -> bool:
        """Whether the button should offer to pause."""
        has_bots = len(self._seating.people) < len(self.seats) and not self.match.outcome
        return self._can_advance or (has_bots and not self._is_paused and not self._has_future)

    @property
    def _is_waiting(self) -> bool:
        return self._autosave is not None and self._autosave.is_waiting

    def _hold_bots_in_the_past(self) -> None:
        """Someone who goes back to look at a bot's turn does not want it played again at once."""
        self._is_replaying = False
        self._is_paused = self._seating.bot_to_move and (self._has_future or self._is_paused)

    def _toggle_running(self) -> None:
        if self.match.outcome:
            self._jump(0)
        self._is_paused = self._is_running
        self._is_replaying = not self._is_paused and self._has_future
        self._refresh()

    def _step_once(self) -> None:
        if not self._is_waiting and (self._has_future or self._seating.bot_to_move):
            with self._changing():
                self._is_paused = len(self._seating.people) < len(self.seats)
                self._is_replaying = False
                self._advance()

    def _advance(self) -> None:
        if self._has_future:
            self.match.redo()
            return
        try:
            self.match.play(move_of(self.seats[self.match.seat], self.match))
        except Exception:
            self._is_paused = True  # or a faulty bot would fail again at every tick
            raise

    def _bots(self) -> Iterator[float]:
        while self._can_advance:
            deadline = time.monotonic() + (0 if self._transport.pace else _BURST_SECONDS)
            with self._changing():
                self._advance()
                while self._can_advance and time.monotonic() < deadline:
                    self._advance()
            yield self._pause()

    def _pause(self) -> float:
        node = self.match.tree.node
        seconds = _PAUSE_AFTER_CHANCE if node.rolls or node.draws else _PAUSE_AFTER_STEP
        return max(seconds * self._transport.pace, 0.04)

    # Showing it.

    def _refresh(self, notice: str = "", choices: Sequence[Choice] = ()) -> None:
        match, seating, timeline = self.match, self._seating, self.match.tree
        prompt, asked = self._interruption()
        acting = prompt is None and not match.outcome
        offer = Offer(match, seating.viewer, acting, self._selected)
        played = self._played_since_shown()
        changes = seating.changed_since_last_turn(offer.scene) if acting else []
        by_bot = bool(played) and (self._is_replaying or not self._is_by_person(played[0]))
        self._shown = timeline.node
        self._field.show(
            offer,
            played=played,
            pace=min(self._transport.pace, 1.5) if by_bot else 1,
            overlay=changes,
            prompt=prompt,
            notice=notice or markup.story(timeline.node.events),
            choices=[*choices, *asked],
        )
        recent = markup.log(timeline.line, timeline.node.depth, _RECENT_MOVES)
        self._log.value = (_LEGEND if changes else "") + recent
        self._transport.refresh()
        self._drawers.refresh()
        if self._can_advance and "bots" not in self._timers:
            self._start("bots", self._bots(), self._pause())
        if self._autosave:
            self._autosave.write(match)

    def _is_by_person(self, node: Node) -> bool:
        return node.parent is not None and node.parent.state.seat in self._seating.people

    def _played_since_shown(self) -> Sequence[Node]:
        timeline, shown = self.match.tree, self._shown
        if (
            shown is None
            or shown.depth >= timeline.node.depth
            or timeline.line[shown.depth] is not shown
        ):
            return []
        return timeline.line[
            max(shown.depth + 1, timeline.node.depth - 20) : timeline.node.depth + 1
        ]

    def _interruption(self) -> tuple[str | None, list[Choice]]:
        """The prompt and buttons for when it is not simply a person's move."""
        match, autosave = self.match, self._autosave
        name = match.names[match.seat]
        if autosave and autosave.is_waiting:
            afresh = Choice("Start afresh", partial(self._resume, None))
            kept = f"If you start afresh it is kept as {autosave.set_aside.name}."
            if not (found := autosave.found):
                return f"{autosave.path.name} cannot be opened. {autosave.trouble} {kept}", [afresh]
            moves = count(found.tree.node.depth, "move")
            resume = Choice("Resume the saved game", partial(self._resume, found), True)
            return f"There is a saved {found.game.title} game of {moves}. {kept}", [resume, afresh]
        if match.outcome:
            return None, [Choice("Play again", self._play_again, True)]
        if self._seating.is_curtained:
            self._seating.shown_to = None  # or an undo would show the last player's cards
            show = Choice(f"I am {name}: show my cards", self._lift_curtain, True)
            return f"Pass the screen to {name}. The cards are hidden until then.", [show]
        if self._seating.bot_to_move:
            bot = self.seats[match.seat]
            kind = f"the {bot} bot" if isinstance(bot, str) else "your bot"
            if self._is_paused:
                return f"Paused before {kind} moves. Press Watch or Step.", []
            return f"Watch {kind} play.", []
        return None, []

    def _lift_curtain(self) -> None:
        self._seating.shown_to = self.match.seat
        self._refresh()

    def _resume(self, found: Match | None) -> None:
        assert self._autosave is not None
        self._autosave.is_waiting = False
        if found:
            self._autosave.resumed(found)
            self._take_up(found)
        else:
            self._refresh()

    def _still(self) -> Still | None:
        heading = f"A picture of {self.match.game.title}. Run this cell to play."
        return still(public_scene(self.match), heading, self.match.tree.node.rolls)

    def __repr__(self) -> str:
        return self.match.describe()
