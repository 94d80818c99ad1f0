"""A Monte Carlo bot for any game."""

from __future__ import annotations

import math
from dataclasses import dataclass
from random import Random
from statistics import fmean
from typing import Any

from ..engine.chance import Referee, Stream, streams_of
from ..engine.clashes import ours
from ..engine.game import AnyGame
from ..engine.options import plain
from ..engine.state import Move
from ..engine.wording import brief
from .basic import greedy_bot, random_bot

_HORIZON = 12
_HORIZON_WITHOUT_PROGRESS = 100  # only an ending says anything then
_FIRST_LOOK = 4  # the fewest futures for each move before any is dropped
_ROLLOUTS_PER_MOVE = 12  # with more moves than this allows, a random few are tried
_FADING = 0.7  # the weight of each round's score against the one before, as luck builds up
_EVIDENCE = 0.9  # standard errors by which a move must beat the greedy one
_SHARED_WIN, _DRAW = 0.9, 0.2


@dataclass(frozen=True)
class Search:
    """A bot that tries each move in imagined futures, and plays the one that does best.

    `rollouts` is the most futures that one decision plays out. `horizon` is about how many
    moves each looks ahead before the game's progress score judges it. Futures have their own
    dice and their own deal of any secrets, so the bot knows no more than its seat does.
    """

    rollouts: int = 400
    horizon: int | None = None

    def __post_init__(self) -> None:
        for name, least in (("rollouts", 2), ("horizon", 1)):
            object.__setattr__(self, name, value := plain(getattr(self, name)))
            if (type(value) is not int or value < least) and (name, value) != ("horizon", None):
                raise ValueError(
                    f"{name} must be a whole number of at least {least}, not {brief(value)}."
                )

    def __call__(self, game: AnyGame, state: Any, rng: Random) -> Move:
        moves = game.moves(state)
        if len(moves) < 2:
            return random_bot(game, state, rng)
        futures = _Futures(game, state, rng.getrandbits(32), self.horizon)
        usual = futures.policy(game, state, rng)
        rivals = [move for move in moves if move != usual]
        rng.shuffle(rivals)
        del rivals[max(1, self.rollouts // _ROLLOUTS_PER_MOVE) :]
        gains = self._race(futures, usual, rivals)
        if not gains:
            return usual
        best = max(gains, key=lambda move: fmean(gains[move]))
        needed = _EVIDENCE if ours(game).supplies("greedy") else 0
        return best if fmean(gains[best]) > needed * _error(gains[best]) else usual

    def _race(self, futures: _Futures, usual: Move, rivals: list[Move]) -> dict[Move, list[float]]:
        """What each move gains over the usual one, future by future. The worst drop out."""
        gains: dict[Move, list[float]] = {move: [] for move in rivals}
        left, future = self.rollouts, 0
        next_cut = max(left // (4 * (len(rivals) + 1)), _FIRST_LOOK)
        while gains and left > len(gains):
            baseline = futures.value(usual, future)
            for move, gained in gains.items():
                gained.append(futures.value(move, future) - baseline)
            left -= len(gains) + 1
            future += 1
            if future == next_cut:
                next_cut *= 2
                hope = {move: fmean(gained) + _error(gained) for move, gained in gains.items()}
                ranked = sorted(gains, key=hope.__getitem__, reverse=True)
                kept = ranked[: math.ceil(len(ranked) / 2)]
                if future > _FIRST_LOOK:
                    kept = [move for move in kept if hope[move] > 0]
                gains = {move: gains[move] for move in kept}
        return gains


def _error(values: list[float]) -> float:
    """The standard error of the mean. One value is no evidence, so it is its own error."""
    mean, size = fmean(values), len(values)
    if size == 1:
        return abs(mean)
    return math.sqrt(sum((value - mean) ** 2 for value in values) / (size * (size - 1)))


class _AlignedReferee(Referee):
    """Each turn has its own dice, so that one extra roll does not change all that follow."""

    def start_turn(self, round: int, seat: int) -> None:
        streams_of(self)[0].position = (round << 40) + (seat << 32)


class _Futures:
    """Numbered futures of one position. Every move meets the same luck in the same future."""

    def __init__(self, game: AnyGame, state: Any, seed: int, horizon: int | None) -> None:
        self.game, self.start, self.seed = game, state, seed << 24
        self.policy = greedy_bot if ours(game).supplies("greedy") else random_bot
        self.scored = ours(game).supplies("progress")
        self.horizon = horizon or (_HORIZON if self.scored else _HORIZON_WITHOUT_PROGRESS)
        self.last_round: float = math.inf

    def value(self, move: Move, future: int) -> float:
        """From 0 to 1, how the game goes for the seat to move.

        The first call turns the horizon into a round. All are judged at the end of that round,
        or a move that ends a turn early would seem to get further than the others.
        """
        game, policy, state = self.game, self.policy, self.start.copy()
        ref, rng = _AlignedReferee(self.seed + future), Stream(self.seed + future, "rollout")
        if game.has_secrets:
            ours(game).redeal(state, state.seat, ref)
        pilot = self.last_round == math.inf
        turn = (state.round, state.seat)
        game.apply(state, move, ref)
        played, value, weight = 1, 0.0, 1.0
        while not state.outcome and played < 2 * self.horizon:
            if pilot and played == self.horizon:
                self.last_round = state.round
            if state.round > self.last_round:
                break
            if turn != (state.round, state.seat):
                if self.scored and state.round != turn[0]:
                    value += weight * (1 - _FADING) * self._judge(state)
                    weight *= _FADING
                turn = (state.round, state.seat)
                ref.start_turn(*turn)
            game.apply(state, policy(game, state, rng), ref)
            played += 1
        return value + weight * self._judge(state)

    def _judge(self, state: Any) -> float:
        game, seat = self.game, self.start.seat
        if outcome := state.outcome:
            if seat in outcome.winners:
                return 1 if outcome.result == "win" else _SHARED_WIN
            return _DRAW if outcome.result == "no_winner" else 0
        if not self.scored:
            return _DRAW
        scores = [game.progress(state, each) for each in range(game.players)]
        own = scores.pop(seat)
        # A rival's progress counts for less than one's own: the rival may be a partner.
        return _SHARED_WIN * ((2 * own + 1 - max(scores)) / 3 if scores else own)
