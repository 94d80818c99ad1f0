"""The review of a game whose positions have known values."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from operator import sub
from typing import TYPE_CHECKING, Any

from ..bots.advice import Thinking
from ..bots.judge import Worth, judge_of
from ..bots.outcomes import outcomes
from ..engine.clashes import ours
from ..engine.game import AnyGame
from ..engine.state import Move, State, copier
from ..match.tree import Node
from .report import Assessment, Judgement, Moment, exactly

if TYPE_CHECKING:
    from ..solver.solution import Solution

Valuer = Callable[[Any], Worth]
_EXACT = "These figures are exact, with best play from each position on."
_ROUNDS = "The number of the round is taken to make no difference, as in a sample of games."


def own_valuer(game: AnyGame, opening: State) -> Valuer | None:
    """For a game that knows its own chances. Those of the seat to move say too little of rivals."""
    if game.has_secrets or ours(game).win_chance(opening) is None or not judge_of(game).is_team:
        return None

    def worth(state: Any) -> Worth:
        if state.outcome:
            return judge_of(game).ending(state.outcome)
        return [game.win_chance(state) or 0.0] * game.players

    return worth


def review_by_solution(solution: Solution, line: Sequence[Node]) -> Thinking[Assessment]:
    from ..solver.solution import resting_on, shares_at

    game = solution.game
    valuer = partial(shares_at, solution, judge_of(game).is_team)
    proviso = _ROUNDS if "ignore=['round']," in resting_on(solution) else resting_on(solution)
    return review_exactly(game, line, valuer, proviso)


def review_exactly(
    game: AnyGame, line: Sequence[Node], worth: Valuer, proviso: str = ""
) -> Thinking[Assessment]:
    judgements, swings, luck = [], [], [0.0] * game.players
    for node in line[1:]:
        before, played = node.parent, node.move
        assert before is not None
        assert played is not None
        seat, legal = before.state.seat, game.moves(before.state)
        expected = {move: _expected(game, before.state, move, worth) for move in legal}
        if legal[1:]:
            best = max(legal, key=lambda move: expected[move][seat])
            loss = exactly(expected[best][seat] - expected[played][seat])
            judgements.append(Judgement(before, (played,), (best if loss.value else played,), loss))
        if node.rolls or node.draws:
            swing = list(map(sub, worth(node.state), expected[played]))
            swings.append(Moment(node, [*map(exactly, swing)]))
            luck = [total + each for total, each in zip(luck, swing, strict=True)]
        yield
    chances = [Moment(node, [*map(exactly, worth(node.state))]) for node in line]
    method = f"{_EXACT} {proviso}".strip()
    return Assessment(method, judgements, chances, swings, [*map(exactly, luck)])


def _expected(game: AnyGame, state: State, move: Move, worth: Valuer) -> Worth:
    falls = [(chance, worth(after)) for chance, after in outcomes(game, copier(state), move)]
    return [sum(chance * each[seat] for chance, each in falls) for seat in range(game.players)]
