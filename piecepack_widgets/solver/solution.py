"""A solved game."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import Any

from ..engine.about import full_title
from ..engine.game import AnyGame
from ..engine.state import Move, State
from ..engine.wording import brief
from ..match.match import Match
from ..match.words import checked_names
from .graph import UNKNOWN, Graph, Way, is_same_way
from .values import Values


class Solution:
    """`chances` has each seat's chance of winning with best play. As a bot, it plays best."""

    def __init__(self, graph: Graph, values: Values, sides: Sequence[int], start: Way) -> None:
        self.game, self._graph, self._values, self._sides = graph.game, graph, values, sides
        self.chances = self._by_seat(sum(p * values.chances[n] for n, p in start.items()))
        self.__name__ = "perfect"  # what a report calls the bot

    def chances_at(self, position: Match | State) -> tuple[float, ...]:
        """Each seat's chance of winning from a state, or from where a match stands."""
        if isinstance(position, Match):
            self._check(position.game)
            position = position.state
        if not isinstance(position, State):
            raise TypeError(f"Expected a match or a state, not {brief(position)}.")
        if position.outcome:
            return tuple(
                float(seat in position.outcome.winners) for seat in range(len(self._sides))
            )
        return self._by_seat(self._values.chances[self._number_of(position)])

    def __call__(self, game: AnyGame, state: Any, rng: Random) -> Move:
        self._check(game)
        if state.outcome:
            raise ValueError("The game is over, so there is no move to choose.")
        graph, number = self._graph, self._number_of(state)
        best = graph.row(self._values.choice[number])
        for move, way in graph.ways(state, number, graph.number_of):
            if is_same_way(way, best):
                return move
        raise ValueError(
            f"No move in {brief(state)} does what the solution expects. "
            f"{graph.likeness.words or 'The state'} leaves out something that makes a difference."
        )

    def _check(self, game: AnyGame) -> None:
        if game != self.game:
            raise ValueError(f"This is the solution of {self.game!r}. Solve {game!r} to play that.")

    def _number_of(self, state: State) -> int:
        number = self._graph.number_of(state)
        if number == UNKNOWN:
            raise ValueError(
                "That position cannot arise from where the game was solved. "
                "pw.solve(match) solves from where a match stands."
            )
        return number

    def _by_seat(self, by_side: Any) -> tuple[float, ...]:
        return tuple(min(max(float(by_side[side]), 0.0), 1.0) for side in self._sides)

    def __repr__(self) -> str:
        names = checked_names(self.game, None)
        lines = [f"{full_title(self.game)}, with best play:"]
        lines += [f"  {n} wins {p:.4%} of games" for n, p in zip(names, self.chances, strict=True)]
        if not any(self.chances):
            lines.append("Nobody can win.")
        lines.append(f"Solved over {len(self._graph):,} positions.")
        return "\n".join(filter(None, [*lines, resting_on(self)]))


def resting_on(solution: Solution) -> str:
    words = solution._graph.likeness.words
    return words and f"It rests on {words}, which held in a sample of games."


def shares_at(solution: Solution, is_team: bool, state: State) -> tuple[float, ...]:
    """Each seat's chance of winning, with a draw between rivals counting half."""
    chances, sides = solution.chances_at(state), solution._sides
    if is_team:
        return chances
    lead = chances[0] - chances[sides.index(1)] if 1 in sides else 0
    return tuple((1 - lead if side else 1 + lead) / 2 for side in sides)
