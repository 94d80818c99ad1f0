"""Imagined futures of one position, played on by the game's usual bot."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import inf
from random import Random
from typing import Any

from ..engine.game import AnyGame
from ..engine.state import Move
from .basic import random_bot, usual_bot
from .judge import Judge, Worth
from .luck import Luck, turn_of
from .random_play import RandomPlay

_HORIZON = 12  # moves
_LONGEST_GUESS = 150  # moves, in case a turn never ends
_LONGEST = 1000  # moves, when only an ending says anything
_FADING = 0.7  # the weight of each round's guess against the one before, as luck builds up
_IMPATIENCE = 2e-5  # what each move costs every seat, so that the sooner ending is the better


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
        self.is_late = is_late
        self._game, self._judge, self._bot = game, judge, usual_bot(game)
        self._seed = rng.getrandbits(32) << 24
        self.luck, self.rng = Luck(Random(self._seed - 1)), Random(self._seed)
        self.is_guessing = is_guessing
        self.are_learning = False
        self._horizon = horizon or _HORIZON
        self._longest = 2 * horizon if horizon and not judge.has_progress else _LONGEST
        # What a move prepares shows only in the seat's next turn, however many play in between.
        self._next_turn = 0 if horizon else turn_of(start, game.players) + game.players
        self._last_turn = inf
        self._most_guessed = 4 * horizon if horizon else _LONGEST_GUESS
        self._random_play = RandomPlay(game, self.rng, self.luck, self._longest, is_late)
        self.moves = 0  # in the latest future

    def begin(self, future: int) -> None:
        self.luck.begin(future)
        self.rng.seed(self._seed + future)

    def start_learning(self) -> None:
        """For a game with no dice and no secrets. Only random futures can."""
        self.are_learning = self._bot is random_bot and not self.is_guessing

    def play_on(self, state: Any, opening: Sequence[Move]) -> Worth:
        """From the position that a future's `opening` has led to. It changes the position."""
        if self.is_guessing:
            worth = self._to_horizon(state, len(opening))
        else:
            if self._bot is random_bot:
                self.moves = self._random_play.play_on(state, opening, self.are_learning)
            else:
                self._to_end(state, len(opening))
            worth = self._judge.ending(state.outcome) if state.outcome else self._judge.guess(state)
        return after(worth, self.moves)

    def _to_end(self, state: Any, played: int) -> None:
        game, luck = self._game, self.luck
        while not state.outcome and played < self._longest:
            luck.turn = turn_of(state, game.players)
            game.apply(state, self._bot(game, state, self.rng), luck)
            played += 1
            if not played % 16 and self.is_late():
                break
        self.moves = played

    def _to_horizon(self, state: Any, played: int) -> Worth:
        game, judge, luck, horizon = self._game, self._judge, self.luck, self._horizon
        guesses: list[Worth] = []
        players = game.players
        while not state.outcome and played < self._most_guessed:
            turn = turn_of(state, players)
            if self._last_turn == inf and played >= horizon:
                self._last_turn = max(turn, self._next_turn)  # the first to get here sets it
            if turn > self._last_turn or self.is_late():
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
