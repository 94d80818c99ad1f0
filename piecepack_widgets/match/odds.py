"""Odds, found by running a move once for every way that its chance can fall."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial

from ..engine.game import AnyGame
from ..engine.state import Move, State
from .imagining import Runner, Story, TooManyOutcomes, Trying, falls

MOST_BRANCHES = 50_000
_MOST_WITH_SECRETS = 8000  # each branch deals as well, and costs several times as much
_SAMPLE = 2000  # runs, each with a deal and a chance of its own


class Odds(dict[str, Fraction]):
    """What can follow a move, in words, with chances that add up to 1."""

    gamble = False  # whether the rules named these outcomes with gists
    exact = True  # False if they come from a sample of deals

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

    def counted(run: Runner, most: int) -> Odds:
        return _tallied(_every_fall(game, move, seat, run, most))

    if not game.has_secrets:
        return counted(trying.as_it_is, limit)
    exactly = trying.dealt_on_demand if trying.can_deal_on_demand() else trying.redealt
    for most in (min(limit, _MOST_WITH_SECRETS), limit):
        try:
            return counted(exactly, most)
        except TooManyOutcomes:
            if trying.has_dealt:
                break
            if most == limit:
                raise
    runs = {n: story for n in range(min(limit, _SAMPLE)) if (story := trying.sampled(n, n))}
    odds, first = _tallied((story, Fraction(1)) for story in runs.values()), min(runs, default=0)
    # Where the deal never swayed the story, one deal's chance can be counted in full.
    if runs and all(trying.sampled(first, n) == story for n, story in runs.items()):
        with suppress(TooManyOutcomes):
            odds = counted(partial(trying.redealt, seed=first), limit)
    odds.exact = False
    return odds


def _every_fall(
    game: AnyGame, move: Move, seat: int, run: Runner, most: int
) -> Iterator[tuple[Story, Fraction]]:
    for number, (branch, story) in enumerate(falls(game, seat, run)):
        if number == most:
            raise TooManyOutcomes(f"'{move}' can fall in more than {number:,} ways.")
        if branch.is_possible:
            yield story, Fraction(branch.ways, branch.out_of)


def _tallied(stories: Iterable[tuple[Story, Fraction]]) -> Odds:
    odds = Odds()
    for (text, is_gist), chance in stories:
        odds[text] = odds.get(text, 0) + chance
        odds.gamble |= is_gist
    whole = sum(odds.values())
    odds.update({text: chance / whole for text, chance in odds.items()})
    return odds
