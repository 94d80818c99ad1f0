"""One game of a plan, being played. Every move that the lab makes is chosen here."""

from __future__ import annotations

import copy
from collections.abc import Iterable
from math import inf
from typing import Any, NoReturn

from ..bots.basic import Bot
from ..bots.roster import STRETCH, bot_stream
from ..engine.chance import Referee, Stream, streams_of
from ..engine.clashes import ours
from ..engine.contract import no_such_seat
from ..engine.game import AnyGame
from ..engine.state import Move
from ..shapes import Point
from .choosing import Fallback, kept_to_the_rules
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
        self.fallbacks: list[Fallback] = []
        self.bots = plan.bots_of(row)
        self._seats = self._seated([bot_stream(seed, seat) for seat in range(self.game.players)])
        self._last_round = plan.last_round
        self._round, self._round_began = self.state.round, self.played
        self._stuck_at = self.played + LONGEST_ROUND
        self.footprints: list[Point | None] = []
        self._print_at = -1

    def take_footprints(self, after: int, every: int) -> None:
        """Note where the seat to move is, after that many more moves and then at even intervals."""
        self._print_at, self._stride = self.played + after, every
        self._footprint = ours(self.game).footprint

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
        game, state, ref, seats, played = self.game, self.state, self.ref, self._seats, self.played
        apply, round = game.apply, state.round
        stop = until if until < self._stuck_at else self._stuck_at
        while True:
            if played == self._print_at:
                self._print_at += self._stride
                self.footprints.append(self._footprint(state))
            chooser, stream = seats.get(state.seat) or _no_such_seat(state.seat)
            stream.position = played << STRETCH
            self.moves.append(move := chooser(game, state, stream))
            apply(state, move, ref)
            self.played = played = played + 1
            if state.round != round:
                if (round := state.round) > self._round:
                    self._round, self._round_began = round, played
                    self._stuck_at = stop = played + LONGEST_ROUND
                    stop = until if until < stop else stop
                if by_rounds or round > self._last_round:
                    return
            if played >= stop or state.outcome:
                return

    def choose(self) -> Move:
        """The move that `advance` would play next. It is always legal."""
        chooser, stream = self._seats.get(self.state.seat) or _no_such_seat(self.state.seat)
        stream.position = self.played << STRETCH
        return chooser(self.game, self.state, stream)

    def _chooser(self, seat: int) -> Bot:
        return kept_to_the_rules(self.bots[seat], self.game, self.fallbacks)

    def _seated(self, streams: Iterable[Stream]) -> dict[int, tuple[Bot, Stream]]:
        return {seat: (self._chooser(seat), stream) for seat, stream in enumerate(streams)}

    def fork(self, game: AnyGame) -> Bout:
        """The same game so far and the same dice to come, to go on by other rules.

        The two share one list of `fallbacks`.
        """
        twin = copy.copy(self)
        twin.game, twin.state, twin.ref = game, self.state.copy(), Referee(self.seed)
        twin.moves = []
        if game is not self.game:
            twin._seats = twin._seated(stream for _, stream in self._seats.values())
        for own, other in zip(streams_of(twin.ref), streams_of(self.ref), strict=True):
            own.position = other.position
        return twin


def _no_such_seat(seat: object) -> NoReturn:
    raise ValueError(no_such_seat(seat))
