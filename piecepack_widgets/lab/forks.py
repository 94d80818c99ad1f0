"""A game played again with each ability switched off, sharing the moves before it matters.

An ability is taken to matter from the turn in which the rule of its name first fires. If it has
no such rule, or sample games show that it acts in silence, it matters from the turn in which it is
first picked up. If they show a difference even before that, nothing is shared.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import IntEnum
from math import inf
from typing import Any, NamedTuple

from ..engine.clashes import ours
from ..engine.game import AnyGame
from ..engine.snapshot import is_same_position
from .batch import Holders
from .bout import Bout
from .plan import Plan
from .playing import with_finders
from .recipes import note_the_experiment
from .tallying import tally_for


class Until(IntEnum):
    """How far the games with and without an ability are the same."""

    DEAL = 0
    PICK_UP = 1
    USE = 2


class Holding(NamedTuple):
    """How an ability's first holders did in one game."""

    holders: int
    winners: int
    is_cut_off: bool


class _Turn(NamedTuple):
    """A game as it stood when a turn began."""

    bout: Bout
    finders: Holders


class _Original:
    """A game played to its end, with the turns at which each ability could begin to matter."""

    def __init__(self, plan: Plan, row: int, abilities: Collection[str]) -> None:
        self._plan, self._row = plan, row
        bout = Bout(plan, row, tally := tally_for(plan, row))
        game, state = bout.game, bout.state
        self._turns: dict[tuple[str, Until], _Turn] = {}
        finders: Holders = {}
        round, turn = -inf, _Turn(bout.fork(game), finders)
        while True:
            self.holders = ours(game).holders(state)
            for ability in abilities:
                if self.holders.get(ability):
                    self._turns.setdefault((ability, Until.PICK_UP), turn)
                    if tally.fired.get(ability):
                        self._turns.setdefault((ability, Until.USE), turn)
            if bout.is_going and state.round > round:
                round, finders = state.round, with_finders(finders, self.holders)
            turn, now = _Turn(bout.fork(game), finders), (state.seat, state.round)
            if not bout.is_going:
                break
            while bout.is_going and (state.seat, state.round) == now:
                bout.advance(0)
        self.end = turn

    def turn(self, ability: str, until: Until) -> _Turn:
        return self._turns.get((ability, until), self.end)

    def switched(self, ability: str, game: AnyGame, until: Until) -> _Turn:
        """The same game as far as that, ready to go on by other rules."""
        if until is Until.DEAL:
            return _Turn(Bout(replace(self._plan, game=game), self._row), {})
        bout, finders = self.turn(ability, until)
        return _Turn(bout.fork(game), finders)


@dataclass(frozen=True)
class Forks:
    """`off` has each ability's game, and `shared` how much of the original that may share."""

    off: Mapping[str, AnyGame]
    shared: Mapping[str, Until]

    def play(self, plan: Plan, rows: Iterable[int], played: list[Any]) -> Iterator[None]:
        """Adds each game's holdings, with each ability on and off. None if nobody had it."""
        one_of_each: dict[Any, Any] = {}
        for row in rows:
            try:
                original = _Original(plan, row, self.off)
                both = [self._on_and_off(original, ability) for ability in self.off]
            except Exception as error:
                note_the_experiment(error, plan, row, "switching an ability off")
                raise
            played.append(tuple(map(one_of_each.setdefault, both, both)))
            yield

    def _on_and_off(self, original: _Original, ability: str) -> tuple[Holding, Holding] | None:
        if not (held := original.holders.get(ability)):
            return None
        on = _holding(original.end.bout, held, original.end.finders.get(ability))
        bout, known = original.switched(ability, self.off[ability], self.shared[ability])
        holders, finders = ours(bout.game).holders, known.get(ability)
        while bout.is_going:
            bout.advance()
            finders = finders or holders(bout.state).get(ability)
        return on, _holding(bout, holders(bout.state).get(ability, held), finders)

    def check(self, plan: Plan, rows: Iterable[int], found: list[Any]) -> Iterator[None]:
        """Adds the abilities that change each game in the last stretch that they would share."""
        for row in rows:
            original = _Original(plan, row, self.off)
            found.append([ability for ability in self.off if self._differs(original, ability)])
            yield

    def _differs(self, original: _Original, ability: str) -> bool:
        until = self.shared[ability]
        if until is Until.DEAL or not original.holders.get(ability):
            return False
        goal = original.turn(ability, until).bout
        bout = original.switched(ability, self.off[ability], Until(until - 1)).bout
        # An ability may add a decision to a turn, so turns are matched and not numbers of moves.
        turn = goal.is_going and (goal.state.seat, goal.state.round)
        while bout.is_going and (bout.state.seat, bout.state.round) != turn:
            bout.advance(0)
        while bout.is_going and bout.played < goal.played:  # a seat may have two turns in a round
            if is_same_position(bout.state, goal.state):
                break
            bout.advance(0)
        return not is_same_position(bout.state, goal.state)


def _holding(bout: Bout, holders: Iterable[int], finders: Iterable[int] | None) -> Holding:
    first, outcome = set(holders).intersection(finders or holders), bout.state.outcome
    winners = first.intersection(outcome.winners if outcome else ())
    return Holding(len(first), len(winners), not outcome)
