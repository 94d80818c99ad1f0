"""Each seat's chance over the game, and the luck of each roll, from playouts."""

from __future__ import annotations

from collections.abc import Sequence

from ..bots.advice import Thinking
from ..bots.judge import Worth
from ..match.tree import Node, is_same_turn
from .playouts import Playouts, RunningMean
from .report import Figure, Moment, exactly

_MOST_POINTS, _MOST_IN_A_LONG_GAME = 60, 20
_MOST_PLAYOUTS, _MOST_GLANCES = 400, 24
_LEANING = 12  # playouts; with fewer, a chance leans on the progress score


class Fortunes:
    """If it `is_glancing`, a roll is judged by the progress score a round later."""

    def __init__(self, playouts: Playouts, line: Sequence[Node], is_glancing: bool) -> None:
        self._playouts, self._is_glancing = playouts, is_glancing
        self._seats = seats = range(playouts.game.players)
        self._rolls = [node for node in line[1:] if node.rolls or node.draws]
        turning = [n for n in line[1:-1] if n.rolls or n.draws or _passes_the_turn(n)]
        most = _MOST_IN_A_LONG_GAME if is_glancing else _MOST_POINTS
        spaced = turning[:: -(-len(turning) // most)] if turning else []
        self._chances = {
            node: [RunningMean(0.5) for _ in seats] for node in (line[0], *spaced, line[-1])
        }
        surprise = 0.05 if is_glancing else 0.5
        self._swings = {node: [RunningMean(surprise) for _ in seats] for node in self._rolls}
        self._luck = [RunningMean(surprise) for _ in seats]
        self._known: dict[tuple[Node, int], Worth] = {}
        self._charted = 0

    def charting(self) -> Thinking[None] | None:
        if self._charted == _MOST_PLAYOUTS * len(self._chances):
            return None
        number, at = divmod(self._charted, len(self._chances))
        self._charted += 1
        return self._chart(list(self._chances)[at], number)

    def _chart(self, node: Node, number: int) -> Thinking[None]:
        _add(self._chances[node], (yield from self._worth(node, number)))

    def _worth(self, node: Node, number: int) -> Thinking[Worth]:
        if (node, number) not in self._known:
            self._known[node, number] = yield from self._playouts.worth(node, (), number)
        return self._known[node, number]

    def weighing(self) -> Thinking[None] | None:
        most = _MOST_GLANCES if self._is_glancing else _MOST_PLAYOUTS
        return (
            self._weigh(self._luck[0].size) if self._rolls and self._luck[0].size < most else None
        )

    def _weigh(self, number: int) -> Thinking[None]:
        """Every roll against one other way that it could have fallen. The total's interval comes
        from whole passes like this, because the rolls in one pass share their later dice."""
        worth, total = self._playouts.worth, [0.0 for _ in self._seats]
        for node in self._rolls:
            assert node.parent is not None
            assert node.move is not None
            glance = node.parent if self._is_glancing else None
            playout = worth(node, (), number, glance) if glance else self._worth(node, number)
            fallen = yield from playout
            other = yield from worth(node.parent, (node.move,), number, glance)
            swing = [a - b for a, b in zip(fallen, other, strict=True)]
            _add(self._swings[node], swing)
            total = [a + b for a, b in zip(total, swing, strict=True)]
        _add(self._luck, total)

    def chances(self) -> list[Moment]:
        return [Moment(node, self._chances_at(node)) for node in self._chances]

    def _chances_at(self, node: Node) -> list[Figure]:
        judge, tallies = self._playouts.judge, self._chances[node]
        if node.state.outcome:
            return [*map(exactly, judge.ending(node.state.outcome))]
        lean = max(1 - tallies[0].size / _LEANING, 0)
        guesses = judge.guess(node.state) if lean else [0.0 for _ in tallies]
        found = []
        for tally, guess in zip(tallies, guesses, strict=True):
            value, low, high = tally.figure(0, 1) if tally.size > 1 else (100 * tally.mean, 0, 100)
            value += lean * (100 * guess - value)
            found.append(Figure(value, min(low, value), max(high, value)))
        return found

    def swings(self) -> list[Moment]:
        weighed = self._swings.items() if self.luck() else ()
        return [Moment(node, [tally.figure(-1, 1) for tally in each]) for node, each in weighed]

    def luck(self) -> list[Figure]:
        if not self._rolls:
            return [exactly(0) for _ in self._seats]
        return [tally.figure() for tally in self._luck if tally.size > 3]


def _passes_the_turn(node: Node) -> bool:
    return node.parent is not None and not is_same_turn(node.parent, node)


def _add(tallies: Sequence[RunningMean], worth: Worth) -> None:
    for tally, value in zip(tallies, worth, strict=True):
        tally.add(value)
