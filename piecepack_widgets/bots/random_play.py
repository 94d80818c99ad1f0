"""Random moves to the end of a game, which can learn to take a win and to stop one."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from math import floor
from random import Random
from typing import Any

from ..engine.contract import winners_of
from ..engine.game import AnyGame
from ..engine.state import Move
from .basic import random_bot
from .keys import key_from
from .luck import Luck, turn_of

_FEW = 2  # threats; for more, making a set of the moves is quicker than looking through them


class _Usage:
    """How often a move has been played in the latest future, and when it has won before.

    A move may do something else each time, as when pieces stack. So `wins` has the seats that it
    won for, by the times that it had been played until then.
    """

    __slots__ = ("move", "times", "wins")

    def __init__(self, move: Move) -> None:
        self.move, self.times = move, 0
        self.wins: dict[int, set[int]] = {}


class RandomPlay:
    """While it `is_learning`, a move that has won a future is a threat in the later ones.

    Whoever can play a threat does, to win or to be there first. It is forgotten once it fails.
    """

    def __init__(
        self, game: AnyGame, rng: Random, luck: Luck, longest: int, is_late: Callable[[], bool]
    ) -> None:
        self._game, self._rng, self._luck, self._is_late = game, rng, luck, is_late
        self._longest = longest
        self._usages: dict[Hashable, _Usage] = {}
        # Hashing a move is slow, and most games hand out the same objects each time.
        self._usages_by_id: dict[int, _Usage] = {}
        self._winners: list[_Usage] = []
        self._played: list[_Usage] = []

    def play_on(self, state: Any, opening: Sequence[Move], is_learning: bool) -> int:
        """`opening` led to the position. Returns how many moves the future has, with those."""
        game, luck, longest, used = self._game, self._luck, self._longest, self._played
        apply, candidates, why_not = game.apply, game.candidates, game.why_not
        random, known = self._rng.random, self._usages_by_id.get
        threats, played = self._begin(opening) if is_learning else [], len(opening)
        look_at = played + 16  # the clock
        # Most of a search's time is spent in this loop, so the usual case makes no needless call.
        while played < longest:
            if luck.draws:
                luck.turn = turn_of(state, game.players)
            options, seat = candidates(state), state.seat
            if type(options) is not list:
                options = [*options]
            many = len(options)
            urgent = self._take_threat(state, options, threats) if threats else None
            if urgent is not None:
                move = urgent
            elif not many or why_not(state, move := options[floor(random() * many)]):
                move = random_bot(game, state, self._rng)
            apply(state, move, luck)
            played, outcome = played + 1, state.outcome
            if is_learning:
                usage = known(id(move)) or self._usage_of(move)
                if outcome or urgent is not None:
                    # The last square of a board ends the game too, but was no threat.
                    self._learn(usage, seat, outcome if many > 1 else None)
                usage.times = times = usage.times + 1
                used.append(usage)
                if times in usage.wins:
                    threats.append(usage)
            if outcome:
                break
            if played >= look_at:
                if self._is_late():
                    break
                look_at += 16
        return played

    def _begin(self, opening: Sequence[Move]) -> list[_Usage]:
        """Count a new future's moves so far. Returns the threats that stand after them."""
        used, known = self._played, self._usages_by_id.get
        for usage in used:
            usage.times = 0
        used.clear()
        for move in opening:
            used.append(usage := known(id(move)) or self._usage_of(move))
            usage.times += 1
        return [usage for usage in self._winners if usage.times in usage.wins]

    def _take_threat(self, state: Any, options: list[Move], threats: list[_Usage]) -> Move | None:
        """A legal one of the seat's own, or else of a rival's."""
        likely = threats
        if len(threats) > _FEW:
            with suppress(TypeError):  # a move may hold a list
                offered = set(options)
                likely = [usage for usage in threats if usage.move in offered]
        taken = found = None
        for usage in likely:
            try:
                move = options[options.index(usage.move)]  # an equal one may hold True for 1
            except ValueError:
                continue
            if self._game.why_not(state, move) is None:
                taken, found = usage, move
                if state.seat in usage.wins.get(usage.times, ()):
                    break
        if taken:
            threats.remove(taken)
        return found

    def _learn(self, usage: _Usage, seat: int, outcome: Any) -> None:
        wins, times = usage.wins, usage.times
        winners = winners_of(self._game, outcome) if outcome else ()
        if seat in winners and len(winners) < max(self._game.players, 2):
            if not wins:
                self._winners.append(usage)
            wins.setdefault(times, set()).add(seat)
        elif seats := wins.get(times):
            seats.discard(seat)
            if not seats:
                del wins[times]
                if not wins:
                    self._winners.remove(usage)

    def _usage_of(self, move: Move) -> _Usage:
        key: Hashable = move
        try:
            usage = self._usages.get(key)
        except TypeError:
            usage = self._usages.get(key := key_from((move,)))
        if usage is None:
            usage = self._usages[key] = self._usages_by_id[id(move)] = _Usage(move)
        return usage
