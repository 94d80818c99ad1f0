"""Working a position out in full, roll by roll and turn by turn, as far as a budget allows."""

from __future__ import annotations

from collections import deque
from collections.abc import Hashable
from math import inf
from typing import Any

from ..engine.contract import check_seat
from ..engine.game import AnyGame
from ..engine.state import Move, copier
from ..match.imagining import TooManyOutcomes
from .advice import Advice, Thinking
from .budget import MOVES_A_ROLLOUT, Budget
from .judge import Judge
from .keys import size_of
from .outcomes import outcomes
from .valuing import SAME, Falls, Valuer, Ways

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
    is_patient: bool = False,
) -> Thinking[Advice | None]:
    """For a game without secrets. Returns None if it settles nothing. It uses up no rollouts.

    It stops once `share` of the budget is used, or at a turn that takes `widest` of it, or before
    one that looks too wide. If it `is_patient`, the small first turn is no guide to that.
    """
    spent = budget.spent
    advice = yield from _Reckoning(game, judge, state, moves, budget).advice(
        share, widest, may_guess, is_patient
    )
    budget.spent = spent
    return advice


class _Reckoning:
    """Positions are numbered as they are found, from 0."""

    def __init__(
        self, game: AnyGame, judge: Judge, state: Any, moves: list[Move], budget: Budget
    ) -> None:
        self._game, self._judge, self._moves, self._seat = game, judge, moves, state.seat
        self._budget = budget
        self._key_of = judge.keying(state)
        key = self._key_of(state)
        self._cost = max(size_of(key) / _SMALL, 1) ** 2 / MOVES_A_ROLLOUT
        self._numbers: dict[Hashable, int] = {key: 0}
        self._states = [state]
        self._ways: Ways = {}
        self._valuer = Valuer(game.players, judge, self._states, self._ways, budget)
        self._edge = deque([0])  # those that begin the next turn
        self._wanted = {0}  # those that are opened, or are waiting to be
        self._has_ending = False

    def advice(
        self, share: float, widest: float, may_guess: bool, is_patient: bool
    ) -> Thinking[Advice | None]:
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
            before, is_patient = 0 if is_patient else took, False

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
                            check_seat(game, after)
                            states.append(after)
                            self._has_ending |= bool(after.outcome)
                            yield
                except TooManyOutcomes:
                    return False
            if ways:
                self._ways[number] = ways
            # Nothing beats a sure win, and past one a turn may have no end, as when a pot can grow.
            if not (number and any(self._wins(state.seat, way) for way in ways)):
                for found in (found for way in ways for _, found in way):
                    if found not in self._wanted and not (after := states[found]).outcome:
                        self._wanted.add(found)
                        is_same_turn = (after.round, after.seat) == (state.round, state.seat)
                        (waiting if is_same_turn else self._edge).append(found)
        return True

    def _wins(self, seat: int, way: Falls) -> bool:
        endings = (self._states[after].outcome for _, after in way)
        return all(each and self._judge.ending(each)[seat] == 1 for each in endings)

    def _proof(self, is_closed: bool) -> Thinking[Advice | None]:
        """A move is proven if, at its worst, it is no worse than the others at their best."""
        if is_closed:
            exact = yield from self._valuer.estimates()
            return self._best(exact, is_proven=self._valuer.is_settled)
        if not (self._has_ending and self._ways):
            return None
        sides = self._judge.sides
        is_ally = [side == sides[self._seat] for side in sides]
        worst = [float(not each) for each in is_ally]
        # Among three sides or more, another seat may go on because it hopes to share the win.
        best = [float(each or len(set(sides)) > 2) for each in is_ally]
        least = yield from self._valuer.bounds(worst)
        if max(least) > 1 - SAME:
            return self._best(least, is_proven=True, others=[1.0] * len(least))
        if max(least) < SAME:
            return None
        most = yield from self._valuer.bounds(best)
        at = least.index(max(least))
        if any(worth > least[at] + SAME for other, worth in enumerate(most) if other != at):
            return None
        return self._best(least, is_proven=most[at] < least[at] + 0.005, others=most)

    def _guess(self) -> Thinking[Advice | None]:
        """By the progress score, unless that sees no difference between the moves."""
        worths = yield from self._valuer.estimates(self._judge.guess)
        return self._best(worths, is_guessed=True) if max(worths) - min(worths) > SAME else None

    def _best(
        self, worths: list[float], others: list[float] | None = None, **basis: bool
    ) -> Advice:
        at = worths.index(max(worths))
        rest = [-inf if other == at else worth for other, worth in enumerate(others or worths)]
        rival = rest.index(max(rest))
        gain = max(worths[at] - rest[rival], 0)
        return Advice(self._moves[at], self._moves[rival], worths[at], gain, **basis)
