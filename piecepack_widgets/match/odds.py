"""Odds, found by running a move once for every way that its chance can fall."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property, partial
from itertools import chain

from ..engine.game import AnyGame
from ..engine.state import Move, State
from .imagining import Runner, Story, TooManyOutcomes, Trying, falls

MOST_BRANCHES = 50_000
_MOST_WITH_SECRETS = 8000  # each branch deals as well, and costs several times as much
_SAMPLE = 2000  # runs, each with a deal and a chance of its own
_MOST_DEALS, _FEWEST_DEALS = 1000, 20
_Falls = Iterator[tuple[Story, Fraction]]


class Odds(dict[str, Fraction]):
    """What can follow a move, in words, with chances that add up to 1."""

    gamble = False  # whether the rules named these outcomes with gists
    exact = True  # False if they come from a sample of deals
    _gists_in: Mapping[str, tuple[str, ...]] = {}

    @cached_property
    def gists(self) -> dict[str, Fraction]:
        """The chance that each is among those that follow."""
        chances: dict[str, Fraction] = {}
        for text, gists in self._gists_in.items():
            for gist in dict.fromkeys(gists):
                chances[gist] = chances.get(gist, 0) + self[text]
        return chances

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
    every_fall = partial(_every_fall, game, move, seat)
    if not game.has_secrets:
        return _tallied(every_fall(trying.as_it_is, limit))
    exactly = trying.dealt_on_demand if trying.can_deal_on_demand() else trying.redealt
    for most in (min(limit, _MOST_WITH_SECRETS), limit):
        try:
            return _tallied(every_fall(exactly, most))
        except TooManyOutcomes:
            if trying.has_dealt:
                break
            if most == limit:
                raise
    odds = _estimated(trying, every_fall, limit)
    if not odds:
        raise TooManyOutcomes(f"Too few of the deals that seat {seat} can imagine allow '{move}'.")
    odds.exact = False
    return odds


def _estimated(trying: Trying, every_fall: Callable[[Runner, int], _Falls], limit: int) -> Odds:
    """From many deals with one fall each, or from a few with every fall, whichever varies less."""
    runs = {n: story for n in range(min(limit, _SAMPLE)) if (story := trying.sampled(n, n))}
    first, budget = min(runs, default=0), min(limit, _MOST_WITH_SECRETS)
    if all(trying.sampled(first, luck) == story for luck, story in runs.items()):
        with suppress(TooManyOutcomes):  # the deal never swayed the story, so one is enough
            return _tallied(every_fall(partial(trying.redealt, seed=first), limit))
    of_many = _tallied((story, Fraction(1)) for story in runs.values())
    deals: list[list[tuple[Story, Fraction]]] = []
    with suppress(TooManyOutcomes):
        for seed in range(_MOST_DEALS):
            deals.append(found := [*every_fall(partial(trying.redealt, seed=seed), budget)])
            budget -= len(found) or 1
    if len(each_deal := [_tallied(found) for found in deals if found]) < _FEWEST_DEALS:
        return of_many
    of_few = _tallied(chain.from_iterable(deals))
    between_deals = _squares(*each_deal) / len(each_deal) - _squares(of_few)
    is_closer = between_deals * len(runs) <= (1 - _squares(of_many)) * len(each_deal)
    return of_few if is_closer and of_many.keys() <= of_few.keys() else of_many


def _squares(*odds: Odds) -> float:
    return sum(float(chance) ** 2 for each in odds for chance in each.values())


def _every_fall(game: AnyGame, move: Move, seat: int, run: Runner, most: int) -> _Falls:
    for number, (branch, story) in enumerate(falls(game, seat, run)):
        if number == most:
            raise TooManyOutcomes(f"'{move}' can fall in more than {number:,} ways.")
        if branch.is_possible:
            yield story, Fraction(branch.ways, branch.out_of)


def _tallied(stories: Iterable[tuple[Story, Fraction]]) -> Odds:
    odds, gists_in = Odds(), dict[str, tuple[str, ...]]()
    for (text, gists), chance in stories:
        odds[text] = odds.get(text, 0) + chance
        gists_in[text] = gists or gists_in.get(text, ())
    whole = sum(odds.values())
    odds.update({text: chance / whole for text, chance in odds.items()})
    odds.gamble, odds._gists_in = any(gists_in.values()), gists_in
    return odds
