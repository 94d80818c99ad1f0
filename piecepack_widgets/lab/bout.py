"""One game of a plan, being played. Every move that the lab makes is chosen here."""

from __future__ import annotations

import copy
from math import inf
from typing import Any

from ..bots.basic import greedy_bot, random_bot
from ..bots.roster import STRETCH, bot_name, bot_stream, own_view
from ..engine.chance import Referee, streams_of
from ..engine.contract import no_such_seat
from ..engine.game import AnyGame
from ..engine.lawful import checker, wish_of
from ..engine.state import Move
from ..engine.wording import brief
from .plan import Plan

LONGEST_ROUND = 10_000  # moves; past this a game is taken to be stuck, and is unfinished


class Bout:
    """`played` counts from the deal, and `moves` lists those since the plan's start.

    `fallbacks` says what the greedy bot chose, each time that the rules refused it.
    """

    def __init__(self, plan: Plan, row: int, ref: Referee | None = None, state: Any = None) -> None:
        self.plan, self.row, self.game = plan, row, plan.game
        self.seed = seed = plan.seed_of(row)
        self.ref = ref or Referee(seed)
        start = plan.start
        if state is None:
            state = start.dealt(self.game, seed) if start else self.game.setup(self.ref)
        self.state: Any = state
        self.played = start.moves if start else 0
        self.moves: list[Move] = []
        self.fallbacks: list[str] = []
        self.bots = plan.bots_of(row)
        self._seats = {seat: (bot, bot_stream(seed, seat)) for seat, bot in enumerate(self.bots)}
        self._wish, self._is_legal = wish_of(self.game), checker(self.game)
        self._has_secrets = self.game.has_secrets
        self._last_round = plan.last_round
        self._round, self._round_began = self.state.round, self.played
        self._stuck_at = self.played + LONGEST_ROUND

    @property
    def rounds(self) -> int:
        """A round that the game's last move only began was not played."""
        is_new = self.moves and self._round_began == self.played
        last: int = self.state.round - bool(is_new and self.state.outcome)
        return min(last, self._last_round)

    @property
    def is_going(self) -> bool:
        state = self.state
        is_stopped = state.round > self._last_round or self.played >= self._stuck_at
        return not (state.outcome or is_stopped)

    @property
    def is_stuck(self) -> bool:
        return self.played >= self._stuck_at and not self.state.outcome

    def advance(self, until: float = inf, by_rounds: bool = True) -> None:
        """Play at least one move. Stop at the end, when `until` are played, or at a new round."""
        state, apply, choose, ref = self.state, self.game.apply, self.choose, self.ref
        round = state.round
        while True:
            self.moves.append(move := choose())
            apply(state, move, ref)
            self.played = played = self.played + 1
            if state.round != round:
                if (round := state.round) > self._round:
                    self._round, self._round_began = round, played
                    self._stuck_at = played + LONGEST_ROUND
                if by_rounds or round > self._last_round:
                    return
            if played >= until or state.outcome or played >= self._stuck_at:
                return

    def choose(self) -> Move:
        """The move of the bot whose turn it is. It is always legal."""
        game, state = self.game, self.state
        try:
            bot, stream = self._seats[state.seat]
        except KeyError:
            raise ValueError(no_such_seat(state.seat)) from None
        if self._has_secrets:
            view = own_view(game, state, stream, self.played, bot is not random_bot)
        else:
            view, stream.position = state, self.played << STRETCH
        if bot is random_bot:
            return bot(game, state, stream)
        move = self._wish(view, stream) if bot is greedy_bot else bot(game, view, stream)
        if self._is_legal(state, move):
            return move
        if bot is not greedy_bot:
            raise ValueError(
                f"The {bot_name(bot)} bot chose {brief(move)}, which is illegal. {self._why(move)}"
            )
        self.fallbacks.append(f"\u201c{move}\u201d. {self._why(move)}")
        return random_bot(game, state, stream)

    def _why(self, move: Move) -> str:
        game, state = self.game, self.state
        refusal = move in game.candidates(state) and game.why_not(state, move)
        if not refusal:
            return "It must be one of game.moves(state), as it is."
        return getattr(refusal, "text", str(refusal))  # a house rule may give the text alone

    def fork(self, game: AnyGame) -> Bout:
        """The same game so far and the same dice to come, to go on by other rules."""
        twin = copy.copy(self)
        twin.game, twin.state, twin.ref = game, self.state.copy(), Referee(self.seed)
        twin.moves, twin.fallbacks = [], []
        twin._wish, twin._is_legal = wish_of(game), checker(game)
        for own, other in zip(streams_of(twin.ref), streams_of(self.ref), strict=True):
            own.position = other.position
        return twin
