"""Sample games that wander further than random play does."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from random import Random
from typing import Any, NamedTuple

from ..engine.chance import Referee, streams_of
from ..engine.game import AnyGame
from ..engine.state import Move, State

Opener = Callable[[Referee], State]


class Stride(NamedTuple):
    before: Any
    move: Move
    luck: int  # which of the referee's numbers it met
    after: Any


class Walks:
    """The same game always gives the same walks."""

    def __init__(self, game: AnyGame, start: Opener) -> None:
        self._game, self._start = game, start
        self._rng, self._ref = Random(0), Referee(0)
        self._luck = 0

    def walk(self, steps: int, tries: int = 1, keenness: int = 0) -> Iterator[Stride]:
        """It has `tries` at a move that does not end the game, and gives those that fail too.

        With `keenness` it has favourites among the moves, which take it to far corners.
        """
        rng, state, failures = self._rng, self._start(self._wound(self._new_luck())), 0
        taste: dict[Move, float] = defaultdict(lambda: rng.random() ** keenness + 1e-9)
        for _ in range(steps):
            moves = self._game.moves(state)
            if not moves or failures == tries:
                return
            weights = None if failures or not keenness else [taste[move] for move in moves]
            move, luck = rng.choices(moves, weights)[0], self._new_luck()
            step = Stride(state, move, luck, self.play(state, move, luck))
            yield step
            state, failures = (state, failures + 1) if step.after.outcome else (step.after, 0)

    def play(self, state: State, move: Move, luck: int) -> Any:
        after = state.copy()
        self._game.apply(after, move, self._wound(luck))
        return after

    def _new_luck(self) -> int:
        self._luck += 1
        return self._luck

    def _wound(self, luck: int) -> Referee:
        for stream in streams_of(self._ref):
            stream.position = luck << 20
        return self._ref
