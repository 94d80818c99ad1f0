"""A tree search for any game."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import Any

from ..engine.chance import Referee
from ..engine.clashes import ours
from ..engine.game import AnyGame
from ..engine.options import plain
from ..engine.state import Move
from ..engine.wording import brief
from .advice import Advice, Thinking, finish
from .basic import random_bot
from .budget import Budget
from .futures import Futures
from .growth import grow
from .judge import Judge
from .race import race
from .reckoning import reckon_out
from .tree import SearchTree
from .wariness import Parted, WaryJudge

_ROLLOUTS = 400
_HEADWAY = 0.002  # the least rise in a guess that counts
_PILOTS = 4  # futures that must all meet no dice, before a game is taken to have none
_UNSAID: Any = object()
# The share of the budget that one turn may take to work out in full. Without dice the tree proves
# things more cheaply, unless the game is long and narrow.
_WIDEST_WITH_DICE, _WIDEST_WITHOUT = 0.25, 0.02


@dataclass(frozen=True)
class Search:
    """A bot that looks ahead, proves what it can, and tries the rest in imagined futures.

    One decision takes the work of `rollouts` futures (400 by default), or `seconds`, or with
    both whichever is less. Without `seconds` a seed always gives the same moves. `horizon` is
    about how many moves a future runs before the game's progress score judges it. Futures have
    their own dice and their own deal of any secrets, so the bot knows no more than its seat does.
    """

    rollouts: int | None = _UNSAID
    horizon: int | None = None
    seconds: float | None = None

    def __post_init__(self) -> None:
        seconds = plain(self.seconds)
        if seconds is not None and not (type(seconds) in (int, float) and 0 < seconds < math.inf):
            raise ValueError(f"seconds must be a number above 0, not {brief(seconds)}.")
        object.__setattr__(self, "seconds", seconds)
        if self.rollouts is _UNSAID:
            object.__setattr__(self, "rollouts", None if seconds else _ROLLOUTS)
        for name, least, is_needed in (("rollouts", 2, not seconds), ("horizon", 1, False)):
            object.__setattr__(self, name, value := plain(getattr(self, name)))
            if (type(value) is not int or value < least) and (value is not None or is_needed):
                raise ValueError(
                    f"{name} must be a whole number of at least {least}, not {brief(value)}."
                )

    def __repr__(self) -> str:
        given = (f"{name}={value}" for name, value in vars(self).items() if value is not None)
        return f"{type(self).__name__}({', '.join(given)})"

    def __call__(self, game: AnyGame, state: Any, rng: Random) -> Move:
        if isinstance(game, type) or not (hasattr(state, "copy") and hasattr(rng, "random")):
            raise TypeError(
                "A bot is called with a game, a state and a source of chance, such as "
                "bot(match.game, match.state, random.Random(0))."
            )
        return finish(think(self, game, state, rng, budget_of(self))).move


def budget_of(search: Search) -> Budget:
    return Budget(search.rollouts, search.seconds)


def think(
    search: Search, game: AnyGame, state: Any, rng: Random, budget: Budget
) -> Thinking[Advice]:
    if state.outcome:
        raise ValueError("The game is over, so there is no move to choose.")
    if len(game.moves(state)) < 2:
        return Advice(random_bot(game, state, rng), is_forced=True)
    weigh = partial(_weigh, game, state, rng, budget, search.horizon, judge := WaryJudge(game))
    try:
        advice = yield from weigh()
    except Parted:
        budget.spent = 0
        advice = yield from weigh()
    if not (advice.is_proven and judge.has_guessed_partners(state.seat)):
        return advice
    game.apply(after := state.copy(), advice.move, Referee(0))
    return replace(advice, is_trusting=not after.outcome)


def _weigh(
    game: AnyGame, state: Any, rng: Random, budget: Budget, horizon: int | None, judge: Judge
) -> Thinking[Advice]:
    choose = partial(_choose, game, state, rng, budget, horizon, judge)
    if not (judge.has_progress and judge.may_stall(state)):
        return (yield from choose(is_guessing=judge.has_progress))
    # A seat that is losing keeps a fair score by waiting, so the score counts only if it can rise.
    budget.start_again(0.5)
    advice = yield from choose(is_guessing=True)
    if advice.is_proven or advice.worth > judge.guess(state)[state.seat] + _HEADWAY:
        return advice
    budget.start_again(1)
    return (yield from choose(is_guessing=False))


def _choose(
    game: AnyGame,
    state: Any,
    rng: Random,
    budget: Budget,
    horizon: int | None,
    judge: Judge,
    is_guessing: bool,
) -> Thinking[Advice]:
    has_greedy = ours(game).supplies("greedy")
    futures = Futures(game, judge, state, rng, horizon, is_guessing, budget.is_late)
    tree = SearchTree(game, judge, futures, state)
    pilot = tree.simulate(0)
    budget.spent += 1
    if game.has_secrets:
        raced = yield from race(tree, futures, budget, pilot, has_greedy)
        return replace(raced, is_naive=game.players > 1 and not (has_greedy or raced.is_proven))
    for other in range(1, min(len(tree.root.moves), _PILOTS)):
        if not futures.luck.draws:
            tree.simulate(other)
    reckon = partial(reckon_out, game, judge, state, tree.root.moves, budget)
    if futures.luck.draws:
        # A greedy bot's futures say more than a progress score does a turn or two ahead.
        may_guess = is_guessing and not has_greedy
        is_patient = not (is_guessing or has_greedy)  # as only random futures would be left
        advice = yield from reckon(0.5, _WIDEST_WITH_DICE, may_guess, is_patient)
        return advice or (yield from race(tree, futures, budget, pilot, has_greedy))
    if advice := (yield from reckon(0.5, _WIDEST_WITHOUT)):
        return advice
    advice = yield from grow(tree, budget, judge)
    if advice.is_proven and advice.worth == 1 and tree.root.distance > 1:
        return (yield from reckon(1, 1)) or advice  # which finds the soonest win first
    return replace(advice, is_guessed=is_guessing and not advice.is_proven)
