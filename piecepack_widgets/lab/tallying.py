"""A game of a plan, with a count of the rules that fire in it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import TypeVar

from ..bots.basic import Bot
from ..engine.chance import Die, Referee
from ..engine.remarks import remarks_for
from ..engine.rules import Outcome, Rule
from ..engine.wrapping import is_wrapped
from ..match.match import Match
from ..match.recorder import Recorder
from ..match.tree import chance_of
from .bout import Bout
from .plan import Plan
from .recorded import Recorded

T = TypeVar("T")


class Tally(Referee):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.fired: defaultdict[str, int] = defaultdict(int)

    def say(self, rule: Rule, template: str, /, gist: str = "", **facts: object) -> None:
        self.fired[rule.id] += 1

    def note_ending(self, outcome: Outcome | None) -> None:
        """A rule that ends a game has fired, even if no event says so."""
        if outcome:
            self.fired[outcome.rule.id] = self.fired[outcome.rule.id] or 1


class _FullTally(Tally):
    """It counts a house rule's remarks too, which most games need not stop to ask for."""

    def say(self, rule: Rule, template: str, /, gist: str = "", **facts: object) -> None:
        for each in (rule, *(remark.rule for remark in remarks_for(self))):
            self.fired[each.id] += 1


def tally_for(plan: Plan, row: int) -> Tally:
    return (_FullTally if is_wrapped(type(plan.game).apply) else Tally)(plan.seed_of(row))


def tallied(plan: Plan, row: int) -> tuple[Bout, Tally]:
    if isinstance(plan, Recorded):
        return Rerun(plan, row, script := _Script(plan.matches[row])), script
    return Bout(plan, row, tally := tally_for(plan, row)), tally


class _Script(_FullTally):
    """After the deal, chance falls as it did in a match."""

    def __init__(self, match: Match) -> None:
        super().__init__(0)
        root, *later = match.tree.node.path()
        rolls, draws = chance_of(later)
        self._recorder = Recorder(match.game, match.names, 0, rolls=rolls, draws=draws)
        for event in root.events:
            self.fired[event.rule.id] += 1

    def roll(self, die: Die) -> int:
        return self._recorder.roll(die)

    def pick(self, items: Sequence[T], weights: Sequence[float] | None = None) -> T:
        return self._recorder.pick(items, weights)


class Rerun(Bout):
    """A match's own moves, made again."""

    def __init__(self, plan: Recorded, row: int, ref: Referee) -> None:
        self.match = match = plan.matches[row]
        self._history = match.history
        super().__init__(plan, row, ref, match.tree.root.state.copy())

    @property
    def is_going(self) -> bool:
        return self.played < len(self._history)

    def advance(self, until: float = 0, by_rounds: bool = True) -> None:
        super().advance(0)

    def _chooser(self, seat: int) -> Bot:
        return lambda game, state, rng: self._history[self.played]
