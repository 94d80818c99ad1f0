"""Moves being watched: an effect at a time, and with other dice."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..engine.chance import Die
from ..engine.events import Event
from ..engine.rules import Refusal
from ..engine.state import Move, State
from ..engine.steps import Show
from ..match.forks import Rehearsal, fork
from ..match.match import Match
from ..match.replaying import effects
from ..match.tree import Node
from . import pointers
from .pointers import Marks
from .replay import Page


class Effect(NamedTuple):
    event: Event
    state: State
    node: Node


class Luck(NamedTuple):
    """A roll or a draw that was made. `place` counts those of its kind from the step's start."""

    die: Die | None
    place: int
    result: int | str
    options: Sequence[int | str]


class Showing:
    """A line of moves from a step's start. `at` counts the effects that have been seen.

    The line is the step's own, unless `match` has come to the end of another.
    """

    def __init__(
        self, page: Page, match: Match | None = None, intended: Sequence[Move] | None = None
    ) -> None:
        self.page, self.match = page, match or page.match
        self.played = self.match.tree.node.path()[page.start.depth + 1 :]
        self.effects = [
            Effect(event, state, node)
            for node in self.played
            for event, state in effects(page.game, node, self.match.names)
        ]
        self.at = 0
        self.is_finished = not self.played
        self.is_branch = intended is not None
        self.intended = intended or [node.move for node in self.played if node.move]

    def finish(self) -> None:
        self.at, self.is_finished = len(self.effects), True

    def go(self, effects: int) -> None:
        self.at = min(max(effects, 0), len(self.effects))
        self.is_finished = self.at == len(self.effects) and (effects > 0 or not self.played)

    @property
    def node(self) -> Node:
        """The position once the move in view is over."""
        if self.is_finished:
            return self.match.tree.node
        return self.effects[self.at - 1].node if self.at else self.page.start

    @property
    def is_at_the_end(self) -> bool:
        """Whether the move in view ends the game."""
        return bool(self.node.state.outcome)

    @property
    def state(self) -> State:
        return (
            self.effects[self.at - 1].state if self.at and not self.is_finished else self.node.state
        )

    @property
    def events(self) -> list[Event]:
        dealt = self.page.start.events if self.page.is_deal else ()
        return [*dealt, *(effect.event for effect in self.effects[: self.at])]

    @property
    def rolls(self) -> list[tuple[Die, int]]:
        if self.is_finished:
            nodes = self.played or [self.page.start] * self.page.is_deal
            return [roll for node in nodes for roll in node.rolls]
        return [roll for event in self.events for roll in event.rolls]

    @property
    def refusal(self) -> Refusal | None:
        """The step's refused move, or on another branch the move that is no longer possible."""
        if not self.is_finished:
            return None
        if not self.is_branch:
            return self.page.refusal
        rest = self.intended[len(self.played) :]
        return self.match.why_not(rest[0]) if rest and not self.match.outcome else None

    def marks(self) -> Marks:
        """What is about to be clicked, what one effect changed, or what the whole step did."""
        page = self.page
        states = [page.start.state, *(effect.state for effect in self.effects[: self.at])]
        own = None if self.is_branch else page.marks
        if not (self.at or self.is_finished):
            spots = pointers.spots_for(page.scene(page.start.state, True), self.intended)
            return own or Marks((), [pointers.framed(spot) for spot in spots])
        if not self.is_finished:
            return pointers.changes([page.scene(state) for state in states[-2:]])
        found = pointers.changes([page.scene(state) for state in [*states, self.state]])
        if own and isinstance(page.step, Show):
            found = Marks(own.arrows or found.arrows, own.frames or found.frames)
        if page.refused and not self.is_branch:
            spots = pointers.spots_for(page.scene(self.state, True), [page.refused])
            crosses = [mark for spot in spots for mark in pointers.crossed(spot)]
            found = Marks(found.arrows, [*found.frames, *crosses])
        return found

    def chances(self) -> list[Luck]:
        """The rolls and draws that could have fallen another way, in order."""
        found: list[Luck] = []
        rolled = drawn = 0
        for node in self.played:
            for draw in node.draws:
                found.append(Luck(None, drawn, draw.result, [*map(str, draw.options)]))
                drawn += 1
            for die, face in node.rolls:
                found.append(Luck(die, rolled, face, die.faces))
                rolled += 1
        found = [c._replace(options=list(dict.fromkeys(c.options))) for c in found]
        return [chance for chance in found if len(chance.options) > 1]

    def what_if(self, chance: Luck, result: int | str) -> Showing:
        """The same moves, for as long as they are legal, with one result changed."""
        rolls = [face for node in self.played for face in node.chance[0]]
        draws = [name for node in self.played for name in node.chance[1]]
        if chance.die:
            rolls[chance.place] = int(result)
        else:
            draws[chance.place] = str(result)
        match = fork(self.match, self.page.start, rolls, draws, kind=Rehearsal)
        for move in self.intended:
            if match.why_not(move):
                break
            match.play(move)
        branch = Showing(self.page, match, self.intended)
        branch.finish()
        return branch
