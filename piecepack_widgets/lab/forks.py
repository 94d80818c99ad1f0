"""A game played again with each ability switched off, sharing the moves before it is picked up."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from math import inf
from typing import Any, NamedTuple

from ..engine.clashes import ours
from ..engine.game import AnyGame
from .audit import is_same_position
from .batch import Holders
from .bout import Bout
from .plan import Plan
from .playing import with_finders
from .recipes import note_the_game


class Holding(NamedTuple):
    """How an ability's first holders did in one game."""

    holders: int
    winners: int
    is_cut_off: bool


@dataclass(frozen=True)
class Forks:
    """`off` has each ability's game. Those in `from_the_deal` can share no moves."""

    off: Mapping[str, AnyGame]
    from_the_deal: frozenset[str] = frozenset()

    def __call__(self, plan: Plan, rows: Iterable[int], played: list[Any]) -> Iterator[None]:
        """For each game and ability, its holdings with it on and off. None if nobody had it."""
        one_of_each: dict[Any, Any] = {}
        for row in rows:
            try:
                both = self._play(plan, row)
            except Exception as error:
                note_the_game(error, plan, row, None)
                raise
            played.append(tuple(map(one_of_each.setdefault, both, both)))
            yield

    def _play(self, plan: Plan, row: int) -> list[tuple[Holding, Holding] | None]:
        bout = Bout(plan, row)
        turns, finders = _last_turns(bout, self.off)
        final = ours(plan.game).holders(bout.state)
        found: list[tuple[Holding, Holding] | None] = []
        for ability, game in self.off.items():
            if not final.get(ability):
                found.append(None)
                continue
            is_shared = ability not in self.from_the_deal
            off = turns[ability].fork(game) if is_shared else Bout(replace(plan, game=game), row)
            on = _holding(bout, final[ability], finders.get(ability))
            found.append((on, _play_out(off, ability, final[ability])))
        return found

    def probed(self, plan: Plan, rows: Iterable[int]) -> Forks:
        """Some games tell which abilities make a difference even before anyone has them."""
        early: set[str] = set()
        for row in rows:
            with suppress(Exception):  # the run itself meets a game's error, and keeps its work
                for ability, turn in _last_turns(Bout(plan, row), self.off)[0].items():
                    off = Bout(replace(plan, game=self.off[ability]), row)
                    while off.is_going and off.played < turn.played:
                        off.advance(turn.played)
                    if not is_same_position(off.state, turn.state):
                        early.add(ability)
        return replace(self, from_the_deal=frozenset(early))


def _last_turns(bout: Bout, abilities: Iterable[str]) -> tuple[dict[str, Bout], Holders]:
    """Play a game out. Returns the start of the turn that took each ability, and its finders."""
    game, state, unheld = bout.game, bout.state, set(abilities)
    turns: dict[str, Bout] = {}
    finders: Holders = {}
    round, turn = -inf, bout.fork(game)
    while True:
        holders = ours(game).holders(state)
        taken = {ability for ability in unheld if holders.get(ability)}
        turns |= dict.fromkeys(taken, turn)
        unheld -= taken
        if not bout.is_going:
            return turns, finders
        if state.round > round:
            round, finders = state.round, with_finders(finders, holders)
        turn, now = bout.fork(game) if unheld else turn, (state.seat, state.round)
        while bout.is_going and (state.seat, state.round) == now:
            bout.advance(0 if unheld else inf)


def _play_out(bout: Bout, ability: str, if_unlisted: tuple[int, ...]) -> Holding:
    holders, state = ours(bout.game).holders, bout.state
    finders = None
    while bout.is_going:
        bout.advance()
        finders = finders or holders(state).get(ability)
    return _holding(bout, holders(state).get(ability, if_unlisted), finders)


def _holding(bout: Bout, holders: Iterable[int], finders: Iterable[int] | None) -> Holding:
    first = set(holders).intersection(finders or holders)
    outcome = bout.state.outcome
    return Holding(
        len(first), len(first.intersection(outcome.winners if outcome else ())), not outcome
    )
