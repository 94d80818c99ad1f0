"""What positions are worth with best play, once it is known where their moves lead."""

from __future__ import annotations

from collections.abc import Callable
from math import dist
from typing import Any

from .advice import Thinking
from .budget import MOVES_A_ROLLOUT, Budget
from .judge import Judge, Worth

Falls = list[tuple[float, int]]  # a move's outcomes: a chance, and a position's number
Ways = dict[int, list[Falls]]  # the moves of each position that has been opened

SAME = 1e-6  # worths that differ by less count as equal
_IMPATIENCE = 1e-11  # what each move costs: enough to break a tie, and too little to alter a choice
_SLIP = 1e-8  # the chance that a rival blunders, so that a lost game is played out while one can
_TEDIUM = 1e-7  # what endless play costs, so that an ending that is as good is chosen before it
_RECOUNTS = 4


class Valuer:
    """For the seat to move in position 0. It reads `states` and `ways` as they grow."""

    def __init__(
        self, players: int, judge: Judge, states: list[Any], ways: Ways, budget: Budget
    ) -> None:
        self._judge, self._states, self._ways, self._budget = judge, states, ways, budget
        self._seats, self._own = range(players), states[0].seat
        self._has_circle = False
        self.is_settled = True  # false if the budget ran out in a circle of positions

    def bounds(self, unknown: Worth) -> Thinking[list[float]]:
        """Each first move's worth, if unopened positions and endless play are worth that."""
        worths = self._start(lambda state: unknown, unknown)
        yield from self._settle(worths, self._ways)
        return self._of_first_moves(worths)

    def estimates(self, guess: Callable[[Any], Worth] | None = None) -> Thinking[list[float]]:
        """Each first move's worth. Endless play is a draw between rivals, and no win for a team."""
        is_team, players = self._judge.is_team, len(self._seats)
        endless = [(0 if is_team else self._judge.fair_share) - _TEDIUM] * players
        start = self._start(guess or (lambda state: endless), endless)
        yield from self._settle(worths := start[:], self._ways)
        has_dice = any(way[1:] for ways in self._ways.values() for way in ways)
        # A seat that can wait keeps a worth that a gamble had only while the sum was unfinished.
        # Playing out the chosen moves shows that up.
        is_doubtful = self._has_circle and has_dice and not (is_team or guess)
        for _ in range(_RECOUNTS if is_doubtful else 0):
            chosen = {n: [self._best_way(n, ways, worths)] for n, ways in self._ways.items()}
            yield from self._settle(played := start[:], chosen)
            if not self.is_settled or max(map(dist, played, worths)) < 100 * SAME:
                break
            # From a little below, the sum only rises, and waiting lags behind getting on.
            worths = [
                [each - 10 * SAME for each in worth] if number in self._ways else worth
                for number, worth in enumerate(played)
            ]
            yield from self._settle(worths, self._ways)
        return self._of_first_moves(worths)

    def _start(self, unopened: Callable[[Any], Worth], opened: Worth) -> list[Worth]:
        def as_it_stands(state: Any) -> Worth:
            return self._judge.ending(state.outcome) if state.outcome else unopened(state)

        return [opened if n in self._ways else as_it_stands(s) for n, s in enumerate(self._states)]

    def _of_first_moves(self, worths: list[Worth]) -> list[float]:
        return [_expected(way, worths, self._own) for way in self._ways[0]]

    def _settle(self, worths: list[Worth], allowed: Ways) -> Thinking[None]:
        order, self._has_circle = _last_first(self._ways)
        self.is_settled = False
        while not self.is_settled:
            earlier = worths[:]
            for number in order:
                worths[number] = self._worth_of(number, allowed[number], worths)
                yield
            self.is_settled = not self._has_circle or all(
                dist(earlier[number], worths[number]) < SAME / 10 for number in order
            )
            self._budget.spent += self._has_circle * len(order) / MOVES_A_ROLLOUT
            if self._budget.used >= 1:
                break

    def _best_way(self, number: int, ways: list[Falls], worths: list[Worth]) -> Falls:
        mover = self._states[number].seat
        return max(ways, key=lambda way: _expected(way, worths, mover))

    def _worth_of(self, number: int, ways: list[Falls], worths: list[Worth]) -> Worth:
        mover, own = self._states[number].seat, self._own
        best = self._best_way(number, ways, worths)
        if mover != own and (sides := self._judge.sides)[mover] != sides[own]:
            # A rival with nothing to gain is taken to do its worst.
            enough = _expected(best, worths, mover) - SAME
            equals = (way for way in ways if _expected(way, worths, mover) > enough)
            worst = min(equals, key=lambda way: _expected(way, worths, own))
            # One who fares alike either way is a partner for now, and will not draw things out.
            shares = [
                _expected(way, worths, seat) for way in (best, worst) for seat in (own, mover)
            ]
            if len(set(sides)) == 2 or max(shares) - min(shares) > SAME:
                best = worst
        worth = [_expected(best, worths, seat) - _IMPATIENCE for seat in self._seats]
        # In a circle, waiting for a blunder would always seem a little better than getting on.
        if mover != own and (not self._has_circle or worth[own] < SAME):
            worth[own] += _SLIP * (max(_expected(way, worths, own) for way in ways) - worth[own])
        return worth


def _expected(way: Falls, worths: list[Worth], seat: int) -> float:
    return sum([chance * worths[after][seat] for chance, after in way])


def _last_first(ways: Ways) -> tuple[list[int], bool]:
    """The opened positions, each after those that it leads to, and whether any circle."""
    order, has_circle = [], False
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
