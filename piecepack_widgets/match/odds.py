"""Exact odds, found by running a move once for every way its chance can fall."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any, TypeVar

from ..engine.chance import Die, Referee
from ..engine.game import Game
from ..engine.rules import Rule
from ..engine.state import Move, State
from ..engine.wording import fill

T = TypeVar("T")
MOST_BRANCHES = 50_000
_MOST_CHANCES_IN_A_MOVE = 64


class TooManyOutcomes(ValueError):
    """The move can fall in more ways than can be listed."""


class Odds(dict[str, Fraction]):
    """What can follow a move, in words, with exact chances that add up to 1."""

    gamble = False  # whether the rules named these outcomes with gists

    def __repr__(self) -> str:
        return "\n".join(f"{percent(p):>5} {f'({p})':<8} {text}" for text, p in self.items())


def percent(chance: float | Fraction) -> str:
    """A rounded percentage that never passes off a near thing as a sure one."""
    if 0 < chance < 0.005:
        return "<1%"
    if 0.995 <= chance < 1:
        return ">99%"
    return f"{float(chance):.0%}"


class _Branch(Referee):
    """Follows a path of choices, takes the first option beyond it, and notes each fork."""

    def __init__(self, path: list[int]) -> None:
        self.path = path
        self.widths: list[int] = []
        self.ways, self.out_of = 1, 1
        self.said: list[tuple[str, str, dict[str, object]]] = []

    def roll(self, die: Die) -> int:
        return self.pick(die.faces)

    def pick(self, items: Sequence[T], weights: Sequence[int] | None = None) -> T:
        depth = len(self.widths)
        if depth == _MOST_CHANCES_IN_A_MOVE:
            raise TooManyOutcomes("This move can go on rolling, so its odds cannot be listed.")
        if depth == len(self.path):
            self.path.append(0)
        if weights is None:
            self.widths.append(len(items))
            self.out_of *= len(items)
            return items[self.path[depth]]
        possible = [at for at, weight in enumerate(weights) if weight]
        chosen = possible[self.path[depth]]
        self.widths.append(len(possible))
        self.ways *= weights[chosen]
        self.out_of *= sum(weights)
        return items[chosen]

    def say(self, rule: Rule, template: str, /, gist: str = "", **facts: object) -> None:
        self.said.append((gist, template, facts))


def _branches(game: Game[Any], state: State, move: Move) -> Iterator[_Branch]:
    path: list[int] = []
    while True:
        branch = _Branch(path)
        game.apply(state.copy(), move, branch)
        yield branch
        while path and path[-1] + 1 == branch.widths[len(path) - 1]:
            path.pop()
        if not path:
            return
        path[-1] += 1


def odds_of(
    game: Game[Any], state: State, move: Move, names: Sequence[str], limit: int = MOST_BRANCHES
) -> Odds:
    """The odds of a legal move, grouped by gist where the rules give one and by story if not."""
    odds = Odds()
    for number, branch in enumerate(_branches(game, state, move)):
        if number == limit:
            raise TooManyOutcomes(f"'{move}' can fall in more than {limit:,} ways.")
        gists = [fill(gist, facts, names) for gist, _, facts in branch.said if gist]
        odds.gamble |= bool(gists)
        story = ", ".join(gists) or " ".join(
            fill(template, facts, names) for _, template, facts in branch.said
        )
        story = story or "Nothing happens."
        odds[story] = odds.get(story, Fraction(0)) + Fraction(branch.ways, branch.out_of)
    return odds
