"""One step being studied, with no widget: watched, played by hand, or solved."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from ..engine.scene import Action
from ..engine.snapshot import is_same_position
from ..engine.steps import YourTurn
from ..match.forks import rehearsal, with_new_dice
from ..match.match import Match
from ..match.seats import HUMAN
from ..sitting.acts import Play
from ..sitting.frame import Frame
from ..sitting.seating import Occupant, one_person
from ..sitting.sitting import Sitting
from .attempt import Attempt
from .luck import Fall, falls_in
from .replay import Page
from .showing import Showing


class Study:
    """`attempt` is the try at a task. While there is none, `showing` is what is being watched.

    Between the moves of a step to watch, the board can be played, on that line or off it.
    """

    def __init__(self, page: Page, on_solved: Callable[[], None]) -> None:
        self.page, self._on_solved = page, on_solved
        self.task = page.step if isinstance(page.step, YourTurn) else None
        self.reset()

    def reset(self) -> None:
        self.attempt = Attempt(self.page) if self.task else None
        self.is_hinting = False
        self._show(Showing(self.page))

    def _show(self, showing: Showing) -> None:
        self.showing, self.is_by_hand = showing, False
        self._sitting: Sitting | None = None
        self._before_click: list[tuple[Showing, int]] = []

    def frame(self) -> Frame:
        if self.attempt:
            return self.attempt.frame()
        if self._is_playable and not self._sitting:
            self._sitting = Sitting(rehearsal(self.showing.match, self.showing.node), HUMAN)
        return self._sitting.frame() if self._sitting else self.watched_frame()

    def watched_frame(self) -> Frame:
        """With the line's own positions, so that the way to a later one can be animated."""
        showing = self.showing
        return Frame(showing.match, showing.node, self.page.seat, state=showing.state)

    @property
    def _is_playable(self) -> bool:
        """Once the line is over, a rival's turn would put that rival's cards on the screen."""
        showing, state = self.showing, self.showing.state
        if self.task or state.outcome or not showing.is_between_moves:
            return False
        return not showing.is_finished or state.seat == self.page.seat

    # Watching.

    def go(self, effects: int) -> None:
        self.showing.go(effects)
        self._show(self.showing)

    def finish(self) -> None:
        self._show(self.showing.finish())

    def branch(self, fall: Fall, result: int | str) -> None:
        self._show(self.showing.what_if(fall, result))

    def leave_branch(self) -> None:
        self._show(Showing(self.page).finish())

    def give_up(self) -> None:
        """Go to the start of the solution, which earns no tick."""
        self.attempt = None
        self._show(Showing(self.page))

    # Playing.

    def play(self, action: Action, frame_number: int) -> None:
        if attempt := self.attempt:
            attempt.play(action, frame_number)
            if attempt.is_solved:
                self._on_solved()
                self.attempt = None
                self._show(Showing(self.page, attempt.match).finish())
        elif sitting := self._sitting:
            before, rest = sitting.match.tree.node, self.showing.to_come
            # One click may walk into a booth and collect, where the step is only about the walk.
            if rest and list(action.moves[: len(rest)]) == list(rest):
                action = replace(action, moves=rest)
            try:
                sitting.act(Play(action), frame_number)
            finally:
                if sitting.match.tree.node is not before:
                    self._follow(sitting.match)

    def _follow(self, match: Match) -> None:
        node = match.tree.node
        self._before_click.append((self.showing, self.showing.at))
        self.showing, self.is_by_hand = Showing(self.page, match).finish(), True
        on_the_way = (
            each for each in self.page.played[:-1] if is_same_position(each.state, node.state)
        )
        if not self.showing.is_as_written and (joint := next(on_the_way, None)):
            self.showing = Showing(self.page)
            self.showing.go_to(joint)
        if not self._is_playable:
            self._sitting = None

    @property
    def can_take_back(self) -> bool:
        return bool(self.attempt.played if self.attempt else self._before_click)

    def take_back(self) -> None:
        if self.attempt:
            self.attempt.take_back()
        elif self._before_click:
            self.showing, at = self._before_click.pop()
            self.showing.go(at)
            self._sitting, self.is_by_hand = None, bool(self._before_click)

    @property
    def earns_praise(self) -> bool:
        """Whether the line in view met the solution's luck, and used every rule that it uses."""
        lines = self.showing.played, self.page.played
        mine, taught = ({e.rule.id for node in line for e in node.events} for line in lines)
        luck, taught_luck = ([fall.result for fall in falls_in(line)] for line in lines)
        return taught <= mine and luck == taught_luck

    # A real game, with bots in the other seats.

    def game_from_here(self) -> tuple[Match, list[Occupant]]:
        source = self.attempt.match if self.attempt else self.showing.match
        node = source.tree.node if self.attempt else self.showing.node
        return seated(with_new_dice(source, node), self.page.seat)


def seated(match: Match, learner: int) -> tuple[Match, list[Occupant]]:
    return match, one_person(match.game, learner)
