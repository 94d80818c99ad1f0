"""Moves being watched: an effect at a time, and with other dice."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..engine.chance import Die
from ..engine.events import Event
from ..engine.rules import LEGAL_MOVES, Refusal
from ..engine.snapshot import is_same_position
from ..engine.state import Move, State
from ..engine.steps import Show
from ..engine.wording import sentence_case
from ..match.forks import fork
from ..match.match import Match
from ..match.replaying import effects
from ..match.tree import Node
from . import pointers
from .luck import Fall, KnownFalls, Repeater, falls_in
from .pointers import Marks
from .replay import Page


class Effect(NamedTuple):
    event: Event
    state: State
    node: Node


class OtherLuck(NamedTuple):
    """What other luck was asked of, and every result that has been seen along the way."""

    moves: Sequence[Move]
    known: KnownFalls


class Showing:
    """A line of moves from a step's start. `at` counts the effects that have been seen.

    The line is the step's own, unless `match` has come to the end of another.
    """

    def __init__(self, page: Page, match: Match | None = None, branch: OtherLuck | None = None):
        self.page, self.match, self.branch = page, match or page.match, branch
        self.end = self.match.tree.node
        self.played = self.end.path()[page.start.depth + 1 :]
        self.effects = [effect for node in self.played for effect in self._effects_of(node)]
        self.at = 0
        self.is_finished = not self.played
        self.intended = (
            branch.moves if branch else [n.move for n in self.played if n.move is not None]
        )
        self.is_as_written = not branch and is_same_position(self.end.state, page.end.state)

    def _effects_of(self, node: Node) -> list[Effect]:
        """A move that the rules do not narrate is still something to step through."""
        told = effects(self.page.game, node, self.match.names)
        told = told or [(Event(f"{sentence_case(str(node.move))}.", LEGAL_MOVES), node.state)]
        return [Effect(event.told_to(self.page.seat), state, node) for event, state in told]

    def finish(self) -> Showing:
        self.at, self.is_finished = len(self.effects), True
        return self

    def go(self, effects: int) -> None:
        self.at = min(max(effects, 0), len(self.effects))
        self.is_finished = self.at == len(self.effects) and (effects > 0 or not self.played)

    def go_to(self, node: Node) -> None:
        self.go(sum(effect.node.depth <= node.depth for effect in self.effects))

    @property
    def node(self) -> Node:
        """The position once the move in view is over."""
        return self.effects[self.at - 1].node if self.at else self.end.path()[self.page.start.depth]

    @property
    def is_between_moves(self) -> bool:
        return self.is_finished or self.effects[self.at].node is not self.node

    @property
    def to_come(self) -> Sequence[Move]:
        return self.intended[self.node.depth - self.page.start.depth :]

    @property
    def state(self) -> State:
        return self.node.state if self.is_between_moves else self.effects[self.at - 1].state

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
        if self.is_as_written:
            return self.page.refusal
        rest = self.to_come
        return self.match.why_not(rest[0]) if rest and not self.end.state.outcome else None

    def marks(self) -> Marks:
        """What is about to be clicked, what one effect changed, or what the whole step did."""
        page = self.page
        states = [page.start.state, *(effect.state for effect in self.effects[: self.at])]
        own = page.marks if self.is_as_written else None
        if not self.is_finished:
            found = own or Marks()
            if self.at:
                found = pointers.changes([page.scene(state) for state in states[-2:]])
            if self.is_between_moves and not found.frames:
                spots = pointers.spots_for(page.scene(self.state, True), self.to_come)
                found = Marks(found.arrows, [*map(pointers.framed, spots)])
            return found
        found = pointers.changes([page.scene(state) for state in [*states, self.state]])
        if own and isinstance(page.step, Show):
            found = Marks(own.arrows or found.arrows, own.frames or found.frames)
        if page.refused is not None and self.is_as_written:
            spots = pointers.spots_for(page.scene(self.state, True), [page.refused])
            crosses = [mark for spot in spots for mark in pointers.crossed(spot)]
            found = Marks(found.arrows, [*found.frames, *crosses])
        return found

    def chances(self) -> list[Fall]:
        """The rolls and draws that could have fallen another way, in order."""
        return [fall for fall in falls_in(self.played) if len(fall.options) > 1]

    def what_if(self, fall: Fall, result: int | str) -> Showing:
        """The same moves, for as long as they are legal, with one result changed."""
        known = dict(self.branch.known if self.branch else {})
        known |= {each.slot: each.result for each in falls_in(self.played)} | {fall.slot: result}
        match = fork(self.match, self.end.path()[self.page.start.depth])
        ref = Repeater(match.seed, known)
        for move in self.intended:
            if match.why_not(move):
                break
            ref.rolls, ref.draws = [], []
            match.game.apply(match.state, move, ref)
            match.play(move, rolls=ref.rolls, draws=ref.draws)
        return Showing(self.page, match, OtherLuck(self.intended, known)).finish()
