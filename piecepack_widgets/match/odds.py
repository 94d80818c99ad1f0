"""Odds, found by running a move once for every way that its chance can fall."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial

from ..engine.game import AnyGame
from ..engine.state import Move, State
from .imagining import Runner, TooManyOutcomes, Trying, falls

MOST_BRANCHES = 50_000
_MOST_WITH_SECRETS = 8000  # each branch deals as well, and costs several times as much
_MOST_DEALS, _FEWEST_DEALS = 1000, 20


class Odds(dict[str, Fraction]):
    """What can follow a move, in words, with chances that add up to 1."""

    gamble = False  # whether the rules named these outcomes with gists
    exact = True  # False if they come from sampled deals that did not all give the same odds

    def __repr__(self) -> str:
        if not self.exact:
            return "\n".join(f"about {percent(p):>4} {text}" for text, p in self.items())
        return "\n".join(f"{percent(p):>5} {f'({p})':<8} {text}" for text, p in self.items())


def percent(chance: float | Fraction) -> str:
    """A rounded percentage that never passes off a near thing as a sure one."""
    if 0 < chance <= 0.005:
        return "<1%"
    if 0.995 <= chance < 1:
        return ">99%"
    return f"{float(chance):.0%}"


def odds_of(
    game: AnyGame,
    state: State,
    move: Move,
    names: Sequence[str],
    limit: int = MOST_BRANCHES,
    seat: int | None = None,
) -> Odds:
    """The odds of a legal move, as a seat can know them; by default, the seat to move.

    They are grouped by gist where the rules give one, and by story if not.
    """
    seat = state.seat if seat is None else seat
    trying = Trying(game, state, move, seat, names)
    tally = partial(_Tally, game, move, seat)
    if not game.has_secrets:
        return tally(limit).add(trying.as_it_is).odds()
    budget = min(limit, _MOST_WITH_SECRETS)
    with suppress(TooManyOutcomes):
        exactly = trying.dealt_on_demand if trying.can_deal_on_demand() else trying.redealt
        return tally(budget).add(exactly).odds()
    sample = tally(limit)
    for deal in range(_MOST_DEALS):
        sample.add(partial(trying.redealt, seed=deal))
        if sample.branches > budget and deal >= _FEWEST_DEALS:
            break
    odds = sample.odds()
    odds.exact = not sample.varies
    return odds


class _Tally:
    """Each run that is added counts as much as any other."""

    def __init__(self, game: AnyGame, move: Move, seat: int, limit: int) -> None:
        self._game, self._move, self._seat, self._limit = game, move, seat, limit
        self._runs: list[dict[str, Fraction]] = []
        self._is_gamble = False
        self.branches = 0

    @property
    def varies(self) -> bool:
        possible = [run for run in self._runs if run]
        return any(run != possible[0] for run in possible)

    def add(self, run: Runner) -> _Tally:
        found: dict[str, Fraction] = {}
        self._runs.append(found)
        for story, chance in self._stories(run):
            found[story] = found.get(story, 0) + chance
        return self

    def _stories(self, run: Runner) -> Iterator[tuple[str, Fraction]]:
        for number, (branch, (story, is_gist)) in enumerate(falls(self._game, self._seat, run)):
            if number == self._limit:
                raise TooManyOutcomes(f"'{self._move}' can fall in more than {number:,} ways.")
            self.branches += 1
            if branch.is_possible:
                self._is_gamble |= is_gist
                yield story, Fraction(branch.ways, branch.out_of)

    def odds(self) -> Odds:
        odds, whole = Odds(), sum(chance for run in self._runs for chance in run.values())
        for run in self._runs:
            for story, chance in run.items():
                odds[story] = odds.get(story, 0) + chance / whole
        odds.gamble = self._is_gamble
        return odds
