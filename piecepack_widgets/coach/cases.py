"""One decision under suspicion: the moves that could have been made, and how they have fared."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from random import Random
from typing import Any

from ..bots.advice import Thinking
from ..bots.keys import key_of
from ..engine.chance import Referee, streams_of
from ..engine.game import AnyGame
from ..engine.state import Move
from ..match.tree import Node
from ..sitting.runs import LONGEST_RUN, runs_of
from .playouts import Playouts, RunningMean
from .report import Figure, Judgement, Moves

_MOST_RIVALS = 16
_FRESH = 1 << 20  # playouts from this number on took no part in choosing a suspect
_GLANCE_SURPRISE = 0.05
_GLANCES_WORTH = 40  # playouts, when a suspect is chosen
_DOUBT = 24  # playouts that found no gain; a promise starts as if it had met them


def decisions_in(game: AnyGame, line: Sequence[Node]) -> Iterator[tuple[Node, Moves]]:
    """With secrets each move stands alone, since the next might rest on what it uncovered."""
    for run in ([node] for node in line[1:]) if game.has_secrets else runs_of(line[1:]):
        for at, node in enumerate(run):
            if node.parent and game.moves(node.parent.state)[1:]:
                yield node.parent, tuple(each.move for each in run[at:] if each.move is not None)
                break


class Rival:
    """Moves that could have been made instead. Each tally is of what they gain over those played.

    `screened` picks the suspects, and so flatters them. Only `fresh` is ever reported as a loss.
    """

    def __init__(self, case: Case, moves: Moves) -> None:
        self.case, self.moves = case, moves
        self.screened, self.fresh = (
            RunningMean(_GLANCE_SURPRISE if case.is_glancing else 1),
            RunningMean(),
        )

    @property
    def evidence(self) -> tuple[float, float]:
        """The gain that it seems to have, and how many playouts that is worth."""
        size: float = self.screened.size
        size = _GLANCES_WORTH * size / (size + 8) if self.case.is_glancing else size
        total = self.screened.mean * size + self.fresh.total
        size += self.fresh.size + _DOUBT
        return total / size, size

    def screen(self, playouts: int) -> Thinking[None]:
        for _ in range(playouts):
            self.screened.add((yield from self.case.gain(self.moves, self.screened.size)))

    def confirm(self, playouts: int) -> Thinking[None]:
        for _ in range(playouts):
            self.fresh.add((yield from self.case.gain(self.moves, _FRESH + self.fresh.size)))


class Case:
    """If it `is_glancing`, screening looks only a round ahead. `weight` is how much it matters."""

    def __init__(
        self, playouts: Playouts, before: Node, moves: Moves, is_glancing: bool, weight: float
    ) -> None:
        self.before, self.moves, self.is_glancing, self.weight = before, moves, is_glancing, weight
        self._playouts, self._game = playouts, playouts.game
        self._played: dict[int, float] = {}
        self._ends = {self._run(moves, is_open=False)[1]}
        self.rivals: list[Rival] = []
        self._is_complete = False

    @property
    def was_tried(self) -> bool:
        return self._is_complete or any(rival.screened.size for rival in self.rivals)

    def add_the_bots_move(self) -> list[Rival]:
        return self._add([self._playouts.choice(self._playouts.as_known(self.before, 0))])

    def add_the_rest(self) -> list[Rival]:
        legal = self._game.moves(self.before.state)
        self._is_complete = len(legal) <= _MOST_RIVALS
        return self._add(Random(self.before.depth).sample(legal, min(len(legal), _MOST_RIVALS)))

    def _add(self, firsts: Sequence[Move]) -> list[Rival]:
        added = []
        for first in firsts:
            moves, end = self._run((first,), is_open=not self._game.has_secrets)
            if end not in self._ends:
                self._ends.add(end)
                added.append(Rival(self, moves))
        self.rivals += added
        return added

    def _run(self, given: Moves, is_open: bool) -> tuple[Moves, Hashable]:
        """The moves, finished by the bot if they are open, and a key for where they lead."""
        game, ref, start = self._game, Referee(0), self.before.state
        state: Any = self._playouts.as_known(self.before, 0)
        moves = list(given)
        for at, move in enumerate(moves):
            earlier = key_of(state)
            game.apply(state, move, ref)
            self._playouts.played += 3
            if game.has_secrets or any(stream.position for stream in streams_of(ref)):
                return tuple(moves), (earlier, move)
            is_same_turn = (state.seat, state.round) == (start.seat, start.round)
            if is_open and is_same_turn and not state.outcome and at + 1 < LONGEST_RUN:
                onward = self._playouts.choice(state)
                moves += [onward] * (type(onward) is type(move))
        return tuple(moves), key_of(state)

    def gain(self, moves: Moves, number: int) -> Thinking[float]:
        if number not in self._played:
            self._played[number] = yield from self._worth(self.moves, number)
        return (yield from self._worth(moves, number)) - self._played[number]

    def _worth(self, moves: Moves, number: int) -> Thinking[float]:
        before = self.before
        glance = before if self.is_glancing and number < _FRESH else None
        worth = yield from self._playouts.worth(before, moves, number, glance, is_dealt_again=True)
        return worth[before.state.seat]

    def judgement(self) -> Judgement:
        better = (rival for rival in self.rivals if rival.fresh.mean > 0)
        if best := max(better, key=lambda rival: rival.fresh.figure().low, default=None):
            loss = best.fresh.figure(0, 1)
            return Judgement(self.before, self.moves, best.moves, loss, best.fresh.size)
        tallies = [r.fresh if r.fresh.size or self.is_glancing else r.screened for r in self.rivals]
        most = max((tally.figure(0, 1).high for tally in tallies), default=0.0)
        loss = Figure(0.0, 0.0, most if self._is_complete else 100.0)
        playouts = max((tally.size for tally in tallies), default=0)
        return Judgement(self.before, self.moves, self.moves, loss, playouts)
