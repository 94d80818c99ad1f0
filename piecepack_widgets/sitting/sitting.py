"""A game in progress. Views draw its frames and send it acts, and it outlives any of them."""

from __future__ import annotations

import time
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from os import PathLike

from ..bots.search import Search
from ..engine.scene import Action
from ..engine.state import Move
from ..match.forks import with_new_dice
from ..match.match import Match, annotate, foreseen, rename
from ..match.seats import HUMAN
from ..match.tree import Node, is_same_turn
from . import acts
from .autosave import Autosave
from .changes import Changes
from .clock import LOCK, Timers, running_loop
from .controls import Controls, Halt, Interruption
from .dealer import Dealer
from .enquiry import Enquiry
from .evening import Evening
from .folder import wait_for_writes
from .frame import Frame, UndealtFrame
from .hint import Hint, hint_from
from .interruptions import interruption_at
from .library import Library, Resumable
from .offer import perform, play_forced
from .playback import Playback
from .seating import Occupant, Seating, Seats, checked_seats, distinct_names, note_click
from .thought import Thought

_BURST_SECONDS = 0.08  # instant bots still let a click through this often
_BREATH = 0.001  # seconds between slices of thought, in which the kernel reads its messages


@dataclass(eq=False)
class Onlooker:
    """A view's place at a sitting. `on_change` is told whether code, and no act, was the cause."""

    on_change: Callable[[bool], None]
    is_seen: bool = True


class Sitting:
    """It owns the match, the seats, the bots' turns and the keeping.

    Without a `library` it is practice: nothing is kept, whoever is to move sees their cards
    unasked, and no bot will finish a turn. `last` is a game to offer back. With `is_real`,
    it asks what the dice and tiles showed.
    """

    def __init__(
        self,
        match: Match,
        seats: Seats = None,
        library: Library | None = None,
        *,
        autosave: str | PathLike[str] | None = None,
        last: Resumable | None = None,
        is_real: bool = False,
    ) -> None:
        self.library, self._dealer = library, Dealer(is_real)
        self._autosave = None if autosave is None else Autosave(autosave)
        self._evening = Evening(match, seats, library, self._autosave, last, self._written)
        self._onlookers: list[Onlooker] = []
        self._timers = Timers(self._bot_failed)
        self._number = self._game_number = 0
        self._pace = 1.0
        self._frame: Frame | None = None
        self._selected: Hashable = None
        self._hint: Hint | None = None
        self._halt: Halt | None = None
        self._failure: Exception | None = None
        self._is_changing = self._is_unkept = self._is_closed = False
        with LOCK:
            self._follow(self._evening.seating)
            self._dealer.begin(self.match)
            self._publish(wait=True)

    @property
    def match(self) -> Match:
        return self._seating.match

    @property
    def seats(self) -> tuple[Occupant, ...]:
        return self._seating.seats

    def way_back(self) -> Resumable | None:
        """The game to offer once this sitting is over."""
        return self._evening.way_back()

    def recent(self) -> list[Resumable]:
        return self._evening.recent()

    def download(self) -> tuple[str, bytes]:
        """A saved game, and a name for it. It holds every seat's secrets."""
        return self._evening.download()

    def close(self) -> None:
        """Stop the bots and the keeping. The match can go on without them."""
        with LOCK:
            if not self._is_closed:
                self._is_closed = True
                self._timers.clear()
                self.match.watchers.remove(self._match_changed)
                if self._autosave:
                    wait_for_writes()

    # Views.

    def join(self, on_change: Callable[[bool], None]) -> Onlooker:
        self._onlookers.append(onlooker := Onlooker(on_change))
        self._wind_clock()
        return onlooker

    def set_seen(self, onlooker: Onlooker, is_seen: bool) -> None:
        """The bots play only while somebody can see some view."""
        onlooker.is_seen = is_seen
        self._wind_clock()

    def leave(self, onlooker: Onlooker) -> None:
        """The last view to be closed ends the sitting. One that is only unseen does not."""
        self._onlookers.remove(onlooker)
        if not self._onlookers:
            self.close()

    def frame(self) -> Frame:
        """What the screen that the people share may show now."""
        with LOCK, self.match.lock:
            if self._frame is None and self._dealer.is_dealing:
                controls = self._controls(self._interruption())
                self._frame = UndealtFrame(self.match, self._number, controls)
            elif self._frame is None:
                interruption = self._interruption()
                self._frame = Frame(
                    self.match,
                    self._node,
                    self._seating.viewer,
                    number=self._number,
                    acting=interruption is None,
                    selected=self._selected,
                    autoplay=bool(self.library) and not self._dealer.is_real,
                    changes=self._changes,
                    hint=self._hint,
                    controls=self._controls(interruption),
                )
            return self._frame

    def public_frame(self) -> Frame:
        """With nobody's secrets, for what is saved in a notebook."""
        if self._dealer.is_dealing:
            return UndealtFrame(self.match)
        return Frame(self.match, self.match.tree.node, None)

    def frame_after(self, move: Move) -> Frame | None:
        """What the same viewer would see after a move, which is not played.

        None where somebody would first be asked how the dice fell.
        """
        with LOCK, self.match.lock:
            if self._dealer.is_real or not (view := self.frame().view).acting:
                return None
            return Frame(self.match, foreseen(self.match, move), view.seat)

    # Acts.

    def act(self, act: acts.Act, frame_number: int) -> bool:
        """Returns False, and changes nothing, if the act answers a frame that has gone.

        What the rules raise comes through, and the views are shown whatever was done before it.
        """
        with LOCK:
            # A cell on another thread may have moved, and be waiting for the lock to say so.
            is_gone = frame_number != self._number or self.match.tree.node is not self._node
            if self._is_closed or (is_gone and isinstance(act, acts.FrameAct)):
                return False
            frame = self.frame()
            with self._changing():
                self._hint = self._halt = self._failure = None
                self._timers.stop("errand")
                self._do(act, frame)
            return True

    def _do(self, act: acts.Act, frame: Frame) -> None:
        evening, playback, enquiry = self._evening, self._playback, self._dealer.enquiry
        match act:
            case acts.Tell(result) if enquiry:
                enquiry.answer(result)
                if not enquiry.question:
                    self._conclude(enquiry)
            case acts.LeaveToChance() if enquiry:
                self._conclude(enquiry)
            case acts.Undo() if self._dealer_can_undo:
                self._dealer.undo(self.match)
            case acts.Annotate(match, node, text):
                annotate(match, node, text)
            case acts.Play(action) if frame.view.acting:
                self._play(action)
            case acts.AskHint() if frame.view.acting:
                thought = Thought(Search(), self.match)
                self._once(thought.go_on, lambda: self._give_hint(thought, frame))
            case acts.ShowCards() if not self._is_waiting:
                self._seating.show_cards()
            case acts.HideCards() if self._seating.can_hide:
                self._seating.is_hiding, self._seating.is_shared = True, False
            case acts.ShareScreen() if not self._is_waiting:
                self._seating.is_shared = True
            case acts.Undo() | acts.Redo():
                moves = self._seating.decision(-1 if isinstance(act, acts.Undo) else 1)
                if moves is not None:
                    self._jump(moves, None)
            case acts.Jump(moves, variation):
                self._jump(moves, variation)
            case acts.Pause(moves):
                playback.pause(moves)
            case acts.Watch() if not self._is_waiting:
                playback.watch()
            case acts.StepOnce() if not self._is_waiting:
                playback.is_paused |= self._seating.has_bots and playback.can_step
                self._once(playback.is_ready, self._step_once)
            case acts.SetPace(pace):
                self._pace = pace
            case acts.Reseat(seats, names):
                seats = checked_seats(self.match.game, seats)
                rename(self.match, distinct_names(self.match.game, names))
                evening.reseat(seats)
            case acts.TakeOver(seat) if not self._is_unsettled:
                evening.reseat([HUMAN if at == seat else who for at, who in enumerate(self.seats)])
            case acts.Open(match, seats):
                evening.take_up(match, seats)
            case acts.Switch(game) if game is not type(self.match.game):
                evening.switch(game, HUMAN if self._dealer.is_real else None)
            case acts.PlayAgain():
                evening.take_up(Match(self.match.game, names=self.match.names), self.seats)
            case acts.PlayPositionAgain():
                evening.take_up(with_new_dice(self.match, self.match.tree.root), self.seats)
            case acts.ResumeLast() if evening.last:
                evening.take_up(evening.last.open())
            case acts.DismissLast():
                evening.last = None
            case acts.ResumeAutosave() if evening.autosave_question:
                evening.resume_autosave()
            case acts.StartAfresh():
                evening.start_afresh()
                self._is_unkept = True

    def _once(self, is_ready: Callable[[], object], then: Callable[[], None]) -> None:
        """Do something once a search has its answer, unless an act or a move comes first."""

        def errand() -> Iterator[float]:
            while not is_ready():
                yield _BREATH
            self._timers.stop("errand")
            with self._changing():
                then()

        if is_ready() or not self._timers.start("errand", errand(), _BREATH):
            then()

    def _give_hint(self, thought: Thought, frame: Frame) -> None:
        self._hint = hint_from(thought.finish(), frame.offer)

    def _step_once(self) -> None:
        self._playback.step_once()
        self._follow_up()

    def _play(self, action: Action) -> None:
        self._play_with(action, self._play_or_ask)
        if self._dealer.enquiry:
            self._dealer.enquiry.select, self._selected = self._selected, None

    def _play_with(self, action: Action, play: Callable[[Move], object]) -> None:
        start, self._playback.is_replaying = self._node, False
        self._seating.record()
        try:
            played, halt = perform(self.match, action, play)
        finally:
            self._evening.is_played |= self.match.tree.node is not start
        played += self._play_forced(played) if played and not self._dealer.enquiry else []
        goes_on = is_same_turn(start, self.match.tree.node)
        self._selected, self._halt = (action.select, halt) if goes_on else (None, None)
        note_click(start, played)

    def _play_forced(self, played: Sequence[Node]) -> list[Node]:
        """A lesson leaves every move to the learner."""
        return play_forced(self.match, self._seating.hurried(played)) if self.library else []

    def _follow_up(self) -> None:
        """A bot's move can leave a person with no choice, too."""
        start = self.match.tree.node
        if start is not self._node and not (self.match.tree.has_future or self._dealer.enquiry):
            note_click(None, [start, *self._play_forced([start])])

    def _jump(self, moves: int, variation: int | None) -> None:
        tree = self.match.tree
        if variation is None or variation in range(len(tree.branches)):
            tip = tree.line[-1] if variation is None else tree.branches[variation][-1]
            self.match.goto(min(moves, tip.depth), variation)
            self._playback.hold_in_the_past()

    # Real dice and tiles.

    def _play_or_ask(self, move: Move) -> None:
        self._dealer.play_or_ask(self.match, move)

    def _conclude(self, enquiry: Enquiry) -> None:
        self._dealer.enquiry = None
        if enquiry.move is not None:
            action = Action([enquiry.move], select=enquiry.select)
            self._play_with(action, partial(self.match.play, **enquiry.chance))
        else:
            self._evening.take_up(self._dealer.deal(enquiry), self.seats)
            self._evening.is_played = enquiry.has_answers  # a deal can take minutes to enter

    @property
    def _dealer_can_undo(self) -> bool:
        return not self._is_unsettled and self._dealer.can_undo(self._seating)

    # Changes.

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Publish once at the end, and also if the rules raise part of the way through."""
        self._is_changing = True
        try:
            yield
        finally:
            self._is_changing = False
            if self._evening.seating is not self._seating:
                match, was_paused = self.match, self._playback.is_paused
                match.watchers.remove(self._match_changed)
                self._follow(self._evening.seating)
                self._playback.is_paused |= was_paused and self.match is match
                if self.match is not match:
                    self._dealer.begin(self.match)
            self._publish(wait=not running_loop())  # a script has no click to hold up

    def _follow(self, seating: Seating) -> None:
        self._seating, self._playback = seating, Playback(seating, self._play_or_ask)
        self._changes = Changes(seating.match)
        self._game_number += 1
        self._selected, self._is_unkept = None, True
        self._timers.clear()
        seating.match.watchers.append(self._match_changed)

    def _match_changed(self) -> None:
        with LOCK:
            self._selected = self._hint = self._halt = None
            self._is_unkept = True
            self._timers.stop("errand")
            if self._is_changing or self._is_closed:
                self._seating.draw_curtain()
                return
            self._evening.is_played |= self.match.tree.node.parent is self._node
            self._playback.hold_in_the_past()
            self._publish(wait=True, by_code=True)  # the cell's next line may read the autosave

    def _publish(self, wait: bool, by_code: bool = False) -> None:
        """The views come first, so that nothing stands between a click and its answer."""
        self._seating.draw_curtain()
        self._dealer.keep_up(self.match)
        if not self.library:
            self._seating.shown_to = self.match.seat
        self._number, self._node, self._frame = self._number + 1, self.match.tree.node, None
        warnings = self._evening.warnings
        self._tell_views(by_code)
        self._wind_clock()
        if self._is_unkept:
            self._is_unkept = False
            self._evening.keep(wait)
            if warnings != self._evening.warnings:
                self._written()

    def _tell_views(self, by_code: bool) -> None:
        for onlooker in list(self._onlookers):
            onlooker.on_change(by_code)

    def _written(self) -> None:
        """A new warning is no new decision, so the frame keeps its number."""
        with LOCK:
            if self._frame and self._frame.controls.warnings != self._evening.warnings:
                self._frame = None
                self._tell_views(False)

    # The bots.

    @property
    def _is_unsettled(self) -> bool:
        """Whether it is still asking which game to play, or who plays it."""
        return bool(self._evening.autosave_question or self._seating.doubt)

    @property
    def _is_waiting(self) -> bool:
        """Whether a question must be answered before anybody moves."""
        return self._is_unsettled or bool(self._dealer.enquiry)

    @property
    def _is_due(self) -> bool:
        return self._playback.is_due and not self._is_waiting

    @property
    def _may_tick(self) -> bool:
        return not self._is_closed and self._is_due and any(o.is_seen for o in self._onlookers)

    def tick(self) -> bool:
        """Make the next move that nobody clicks, if one is due and somebody can see it."""
        with LOCK:
            if not self._may_tick:
                return False
            deadline = time.monotonic() + (0 if self._pace else _BURST_SECONDS)
            with self._changing():
                self._playback.advance()
                while self._is_due and time.monotonic() < deadline and self._playback.is_ready():
                    self._playback.advance()
                self._follow_up()
            return True

    def _wind_clock(self) -> None:
        if self._is_due and not self._is_closed and "bots" not in self._timers:
            self._timers.start("bots", self._ticking(), self._playback.rest(self._pace))

    def _ticking(self) -> Iterator[float]:
        while self._may_tick:
            is_ready = self._playback.is_ready()
            yield self._playback.rest(self._pace) if is_ready and self.tick() else _BREATH

    def _bot_failed(self, error: Exception) -> None:
        with self._changing():
            self._failure = error

    # What a frame says about the table.

    def _interruption(self) -> Interruption | None:
        question = self._dealer.enquiry.question if self._dealer.enquiry else None
        return self._evening.autosave_question or interruption_at(
            self._seating, self._node.state, question, self._playback.is_paused
        )

    def _controls(self, interruption: Interruption | None) -> Controls:
        tree, seating, playback = self.match.tree, self._seating, self._playback
        last, is_free = self._evening.last, not self._is_waiting
        enquiry = None if self._is_unsettled else self._dealer.enquiry
        is_watchable = playback.can_step or seating.has_bots or bool(self._node.state.outcome)
        return Controls(
            game_number=self._game_number,
            seats=seating.seats,
            doubt=seating.doubt,
            interruption=interruption,
            question=enquiry.question if enquiry else None,
            length=len(tree.line) - 1,
            variation=tree.variation,
            forks=[(b[0].depth, seating.move_in_view(b[0])) for b in tree.branches[1:]],
            can_hide=seating.can_hide,
            is_hiding=seating.is_hiding,
            is_shared=seating.is_shared and seating.shown_to is None,
            can_undo=self._dealer_can_undo or seating.decision(-1) is not None,
            can_step=is_free and playback.can_step,
            can_watch=is_free and is_watchable,
            is_running=is_free and playback.is_running,
            is_due=self._is_due,
            is_thinking="errand" in self._timers,
            pace=self._pace,
            last_game=last.summary if last else None,
            warnings=self._evening.warnings,
            halt=self._halt,
            failure=self._failure,
        )
