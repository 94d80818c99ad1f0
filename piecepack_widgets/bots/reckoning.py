"""Working a position out in full, roll by roll and turn by turn, as far as a budget allows."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Hashable
from math import dist, inf
from typing import Any

from ..engine.game import AnyGame
from ..engine.state import Move, copier
from ..match.imagining import TooManyOutcomes
from .advice import Advice, Thinking
from .budget import MOVES_A_ROLLOUT, Budget
from .judge import Judge, Worth
from .keys import size_of
from .outcomes import outcomes

Falls = list[tuple[float, int]]  # a move's outcomes: a chance, and a position's number

_IMPATIENCE = 1e-11  # what each move costs: enough to break a tie, and too little to alter a choice
_SLIP = 1e-8  # the chance that a rival blunders, so that a lost game is played out while one can
_SAME = 1e-6  # worths that differ by less count as equal
_SMALL = 24  # values in a position; a larger one is charged more for each move


def reckon_out(
    game: AnyGame,
    judge: Judge,
    state: Any,
    moves: list[Move],
    budget: Budget,
    share: float,
    widest: float,
    may_guess: bool = False,
) -> Thinking[Advice | None]:
    """For a game without secrets. Returns None if it settles nothing. It uses up no rollouts.

    It stops once `share` of the budget is used, or at a turn that takes `widest` of it.
    """
    spent = budget.spent
    advice = yield from _Reckoning(game, judge, state, moves, budget).advice(
        share, widest, may_guess
    )
    budget.spent = spent
    return advice


class _Reckoning:
    """Positions are numbered as they are found, from 0."""

    def __init__(
        self, game: AnyGame, judge: Judge, state: Any, moves: list[Move], budget: Budget
    ) -> None:
        self._game, self._judge, self._moves, self._seat = game, judge, moves, state.seat
        self._budget, self._is_settled = budget, True
        self._key_of = judge.keying(state)
        key = self._key_of(state)
        self._cost = max(size_of(key) / _SMALL, 1) ** 2 / MOVES_A_ROLLOUT
        self._numbers: dict[Hashable, int] = {key: 0}
        self._states = [state]
        self._ways: dict[int, list[Falls]] = {}  # of each position that has been opened
        self._edge = deque([0])  # those that begin the next turn
        self._has_ending = False

    def advice(self, share: float, widest: float, may_guess: bool) -> Thinking[Advice | None]:
        budget, guessed, judged, before = self._budget, None, 0, 0.0
        while True:
            began = budget.used
            is_whole = yield from self._open_turn(min(share, began + widest))
            took = budget.used - began
            # At the rate that turns grow, the next may not fit.
            room = min(share - budget.used, widest)
            is_last = not is_whole or (before and took * took / before > room)
            is_closed = is_whole and not self._edge
            if is_last or is_closed or len(self._states) > 2 * judged:
                judged = len(self._states)
                if proven := (yield from self._proof(is_closed)):
                    return proven
                if is_whole and may_guess:
                    guessed = yield from self._guess()
            if is_last:
                return guessed
            before = took

    def _open_turn(self, limit: float) -> Thinking[bool]:
        budget = self._budget
        game, states, numbers = self._game, self._states, self._numbers
        waiting, self._edge = self._edge, deque()
        while waiting:
            state = states[number := waiting.popleft()]
            ways, copy = [], copier(state)
            for move in game.moves(state) if number else self._moves:
                ways.append(way := Falls())
                try:
                    for chance, after in outcomes(game, copy, move):
                        budget.spent += self._cost
                        if budget.used > limit:
                            return False
                        found = numbers.setdefault(self._key_of(after), len(states))
                        way.append((chance, found))
                        if found == len(states):
                            states.append(after)
                            if after.outcome:
                                self._has_ending = True
                            elif (after.round, after.seat) == (state.round, state.seat):
                                waiting.append(found)
                            else:
                                self._edge.append(found)
                            yield
                except TooManyOutcomes:
                    return False
            if ways:
                self._ways[number] = ways
        return True

    def _proof(self, is_closed: bool) -> Thinking[Advice | None]:
        """A move is proven if, at its worst, it is no worse than the others at their best."""
        players, seat = self._game.players, self._seat
        if is_closed:
            exact = yield from self._worths(lambda state: [0.0] * players, [0.0] * players)
            return self._best(exact, is_proven=self._is_settled)
        if not (self._has_ending and self._ways):
            return None
        is_ally = [self._judge.is_team or each == seat for each in range(players)]
        worst, best = [float(not each) for each in is_ally], [float(each) for each in is_ally]
        least = yield from self._worths(lambda state: worst, worst)
        if max(least) > 1 - _SAME:
            return self._best(least, is_proven=True, others=[1.0] * len(least))
        if max(least) < _SAME:
            return None
        most = yield from self._worths(lambda state: best, best)
        at = least.index(max(least))
        if any(worth > least[at] + _SAME for other, worth in enumerate(most) if other != at):
            return None
        return self._best(least, is_proven=most[at] < least[at] + 0.005, others=most)

    def _guess(self) -> Thinking[Advice | None]:
        """By the progress score, unless that sees no difference between the moves."""
        worths = yield from self._worths(self._judge.guess, [0.0] * self._game.players)
        return self._best(worths, is_guessed=True) if max(worths) - min(worths) > _SAME else None

    def _best(
        self, worths: list[float], others: list[float] | None = None, **basis: bool
    ) -> Advice:
        at = worths.index(max(worths))
        rest = [-inf if other == at else worth for other, worth in enumerate(others or worths)]
        rival = rest.index(max(rest))
        gain = max(worths[at] - rest[rival], 0)
        return Advice(self._moves[at], self._moves[rival], worths[at], gain, **basis)

    def _worths(
        self, at_the_edge: Callable[[Any], Worth], at_first: Worth
    ) -> Thinking[list[float]]:
        """What each first move is worth. A circle of positions starts from `at_first`."""
        states, ways, ending = self._states, self._ways, self._judge.ending
        worths = [
            at_first if n in ways else ending(s.outcome) if s.outcome else at_the_edge(s)
            for n, s in enumerate(states)
        ]
        order, has_circle = self._last_first()
        self._is_settled = False
        while not self._is_settled:
            earlier = worths[:]
            for number in order:
                worths[number] = self._worth_of(number, worths)
                yield
            self._is_settled = not has_circle or all(
                dist(earlier[number], worths[number]) < _SAME / 10 for number in order
            )
            self._budget.spent += has_circle * len(order) / MOVES_A_ROLLOUT
            if self._budget.used >= 1:
                break
        return [sum(p * worths[n][self._seat] for p, n in way) for way in ways[0]]

    def _worth_of(self, number: int, worths: list[Worth]) -> Worth:
        def expected(way: Falls, seat: int) -> float:
            return sum([chance * worths[after][seat] for chance, after in way])

        ways, mover, own = self._ways[number], self._states[number].seat, self._seat
        best = max(ways, key=lambda way: expected(way, mover))
        if mover != own and not self._judge.is_team:
            # A rival with nothing to gain is taken to do its worst.
            equals = (way for way in ways if expected(way, mover) > expected(best, mover) - _SAME)
            best = min(equals, key=lambda way: expected(way, own))
        worth = [expected(best, seat) - _IMPATIENCE for seat in range(self._game.players)]
        if mover != own:
            worth[own] += _SLIP * (max(expected(way, own) for way in ways) - worth[own])
        return worth

    def _last_first(self) -> tuple[list[int], bool]:
        """The opened positions, each after those that it leads to, and whether any circle."""
        ways, order, has_circle = self._ways, [], False
        is_done: dict[int, bool] = {}
        stack = [0] if ways else []
        while stack:
            number = stack[-1]
            if number in is_done:
                stack.pop()
                if not is_done[number]:
                    is_done[number] = True
                    order.append(number)
                continue
            is_done[number] = False
            for way in ways[number]:
                for _, after in way:
                    if after in is_done:
                        has_circle |= not is_done[after]
                    elif after in ways:
                        stack.append(after)
        return order, has_circle
