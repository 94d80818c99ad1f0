"""One game of a plan, being played. Every move that the lab makes is made here."""

from __future__ import annotations

import copy
from math import inf
from typing import Any

from ..bots.basic import greedy_bot, random_bot
from ..bots.roster import bot_name, bot_stream, own_view
from ..engine.chance import Referee, streams_of
from ..engine.game import AnyGame
from ..engine.lawful import is_legal, wish_of
from ..engine.state import Move
from ..engine.wording import brief
from .plan import Plan

LONGEST_ROUND = 10_000  # moves; past this a game is taken to be stuck, and is unfinished


class Bout:
    """`played` counts from the deal, and `moves` lists those since the plan's start.

    `fallbacks` says what the greedy bot chose, each time that the rules refused it.
    """

    def __init__(self, plan: Plan, row: int, ref: Referee | None = None) -> None:
        self.plan, self.row, self.game = plan, row, plan.game
        self.seed = seed = plan.seed_of(row)
        self.ref = ref or Referee(seed)
        start = plan.start
        self.state: Any = start.dealt(self.game, seed) if start else self.game.setup(self.ref)
        self.played = start.moves if start else 0
        self.moves: list[Move] = []
        self.fallbacks: list[str] = []
        self.bots = plan.bots_of(row)
        self._streams = [bot_stream(seed, seat) for seat in range(len(self.bots))]
        self._wish = wish_of(self.game) if greedy_bot in self.bots else None
        self._round, self._stuck_at = self.state.round, self.played + LONGEST_ROUND

    @property
    def is_going(self) -> bool:
        state = self.state
        is_stopped = state.round > self.plan.last_round or self.played >= self._stuck_at
        return not (state.outcome or is_stopped)

    def advance(self, until: float = inf) -> None:
        """Play at least one move. Stop at a new round, at the end, or when `until` are played."""
        state, apply, choose, ref = self.state, self.game.apply, self.choose, self.ref
        round, until = state.round, min(until, self._stuck_at)
        while True:
            self.moves.append(move := choose())
            apply(state, move, ref)
            self.played += 1
            if self.played >= until or state.round != round or state.outcome:
                break
        if state.round > self._round:
            self._round, self._stuck_at = state.round, self.played + LONGEST_ROUND

    def choose(self) -> Move:
        """The move of the bot whose turn it is. It is always legal."""
        game, state = self.game, self.state
        if not 0 <= (seat := state.seat) < len(self.bots):
            raise ValueError(f"The rules gave the turn to seat {brief(seat)}, and there is none.")
        bot, stream = self.bots[seat], self._streams[seat]
        view = own_view(game, state, stream, self.played, bot is not random_bot)
        if bot is random_bot:
            return bot(game, state, stream)
        move = (
            self._wish(view, stream)
            if bot is greedy_bot and self._wish
            else bot(game, view, stream)
        )
        if is_legal(game, state, move):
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
        return refusal.text if refusal else "It is not among game.moves(state)."

    def fork(self, game: AnyGame) -> Bout:
        """The same game so far and the same dice to come, to go on by other rules."""
        twin = copy.copy(self)
        twin.game, twin.state, twin.ref = game, self.state.copy(), Referee(self.seed)
        twin.moves, twin.fallbacks, twin._wish = [], [], self._wish and wish_of(game)
        for own, other in zip(streams_of(twin.ref), streams_of(self.ref), strict=True):
            own.position = other.position
        return twin
