"""Imagined futures of one position, played on by the game's usual bot."""

from __future__ import annotations

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Callable, Hashable, Sequence
from itertools import accumulate
from math import inf, sqrt
from random import Random
from typing import Any, TypeVar

from ..engine.chance import Die, Referee
from ..engine.game import AnyGame
from .basic import random_bot, usual_bot
from .judge import Judge, Worth

T = TypeVar("T")
_HORIZON = 12  # moves
_LONGEST_GUESS = 150  # moves, in case a turn never ends
_LONGEST = 1000  # moves, when only an ending says anything
_FADING = 0.7  # the weight of each round's guess against the one before, as luck builds up
_IMPATIENCE = 2e-5  # what each move costs every seat, so that the sooner ending is the better
_STRIDES = [(sqrt(5) - 1) / 2, *(sqrt(n) % 1 for n in (2, 3, 7, 11, 13, 19, 23, 29, 31, 41, 43))]


class SlottedDice(Referee, ABC):
    """Each roll has a slot, by its turn and its die, so that an extra roll shifts no later one."""

    turn = 0

    @abstractmethod
    def _next(self, kind: Hashable) -> float:
        """A number from 0 up to 1, for the next slot of this kind."""

    def roll(self, die: Die) -> int:
        return die.faces[int(self._next((self.turn, die.name, die.suit)) * len(die.faces))]

    def pick(self, items: Sequence[T], weights: Sequence[int] | None = None) -> T:
        if weights is None:
            return items[int(self._next(None) * len(items))]
        totals = list(accumulate(weights))
        return items[bisect_right(totals, int(self._next(None) * totals[-1]))]


class Luck(SlottedDice):
    """The dice of numbered futures, which are the same whichever move is being tried.

    From one future to the next, a slot steps evenly round the faces: a few futures then cover
    them far better than random rolls would.
    """

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._slots: dict[Hashable, tuple[float, float]] = {}
        self._drawn: dict[Hashable, int] = {}
        self._future = self.turn = self.draws = 0

    def begin(self, future: int) -> None:
        self._future = future
        self._drawn.clear()

    def _next(self, kind: Hashable) -> float:
        self.draws += 1
        nth = self._drawn[kind] = self._drawn.get(kind, 0) + 1
        slot = self._slots.get((kind, nth))
        if slot is None:
            known = len(self._slots)
            stride = _STRIDES[known] if known < len(_STRIDES) else self._rng.random()
            slot = self._slots[kind, nth] = self._rng.random(), stride
        return (slot[0] + self._future * slot[1]) % 1


def turn_of(state: Any, players: int) -> int:
    """A number that grows with each turn."""
    turn: int = state.round * players + (state.seat - state.first) % players
    return turn


class Futures:
    """Plays futures on from a position.

    All are judged at the same turn, or a move that ends a turn early would seem to get further.
    Unless it `is_guessing` by the progress score, they run to the end of the game.
    """

    def __init__(
        self,
        game: AnyGame,
        judge: Judge,
        start: Any,
        rng: Random,
        horizon: int | None,
        is_guessing: bool,
        is_late: Callable[[], bool],
    ) -> None:
        self._is_late = is_late
        self._game, self._judge, self._bot = game, judge, usual_bot(game)
        self._seed = rng.getrandbits(32) << 24
        self.luck, self.rng = Luck(Random(self._seed - 1)), Random(self._seed)
        self.is_guessing = is_guessing
        self._horizon = horizon or _HORIZON
        self._longest = 2 * horizon if horizon and not judge.has_progress else _LONGEST
        # What a move prepares shows only in the seat's next turn, however many play in between.
        self._next_turn = 0 if horizon else turn_of(start, game.players) + game.players
        self._last_turn = inf
        self._most_guessed = 4 * horizon if horizon else _LONGEST_GUESS
        self.moves = 0  # in the latest future

    def begin(self, future: int) -> None:
        self.luck.begin(future)
        self.rng.seed(self._seed + future)

    def play_on(self, state: Any, played: int) -> Worth:
        """From a position that is `played` moves into a future. It changes the position."""
        worth = self._to_horizon(state, played) if self.is_guessing else self._to_end(state, played)
        return after(worth, self.moves)

    def _to_end(self, state: Any, played: int) -> Worth:
        game, bot, rng, luck = self._game, self._bot, self.rng, self.luck
        apply, players, longest = game.apply, game.players, self._longest
        candidates, why_not, random = game.candidates, game.why_not, rng.random
        is_random = bot is random_bot
        while not state.outcome and played < longest:
            if luck.draws:
                luck.turn = turn_of(state, players)
            # Most of a search's time is spent here, so the random bot's first try is made inline.
            options = [*candidates(state)] if is_random else None
            move = options[int(random() * len(options))] if options else None
            if move is None or why_not(state, move) is not None:
                move = bot(game, state, rng)
            apply(state, move, luck)
            played += 1
            if not played % 16 and self._is_late():
                break
        self.moves = played
        if state.outcome:
            return self._judge.ending(state.outcome)
        return self._judge.guess(state)

    def _to_horizon(self, state: Any, played: int) -> Worth:
        game, judge, luck, horizon = self._game, self._judge, self.luck, self._horizon
        guesses: list[Worth] = []
        players = game.players
        while not state.outcome and played < self._most_guessed:
            turn = turn_of(state, players)
            if self._last_turn == inf and played >= horizon:
                self._last_turn = max(turn, self._next_turn)  # the first to get here sets it
            if turn > self._last_turn or self._is_late():
                break
            if turn != luck.turn:
                if state.round != luck.turn // players:
                    guesses.append(judge.guess(state))
                luck.turn = turn
            game.apply(state, self._bot(game, state, self.rng), luck)
            played += 1
        self.moves = played
        worth = judge.ending(state.outcome) if state.outcome else judge.guess(state)
        for guess in reversed(guesses):
            worth = [_FADING * w + (1 - _FADING) * g for w, g in zip(worth, guess, strict=True)]
        return worth


def after(worth: Worth, moves: int) -> Worth:
    """What it is worth if it takes that many moves."""
    delay = _IMPATIENCE * moves
    return [each - delay for each in worth]
