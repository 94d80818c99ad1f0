"""Every position that a move can lead to, with its chance.

`match.imagining` makes the same walk with exact fractions and narration. This one is for speed.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from ..engine.chance import Die, Referee
from ..engine.game import AnyGame
from ..engine.state import Move, State
from ..match.imagining import TooManyOutcomes

T = TypeVar("T")
MOST_OUTCOMES = 50_000
_NEGLIGIBLE = 1e-18  # a die that may roll on for ever is followed until it is this unlikely


class _Abandoned(BaseException):
    """It is no Exception, so that a rule's own `except` lets it through."""


class _Forks(Referee):
    """Follows a path of choices, and takes the first option at each fork beyond it."""

    def __init__(self) -> None:
        self.path: list[int] = []
        self.widths: list[int] = []
        self.depth, self.chance = 0, 1.0

    def roll(self, die: Die) -> int:
        depth, faces = self.depth, die.faces
        if depth == len(self.path) or self.chance < _NEGLIGIBLE:
            return self.pick(faces)
        self.depth = depth + 1
        self.chance /= len(faces)
        return faces[self.path[depth]]

    def pick(self, items: Sequence[T], weights: Sequence[float] | None = None) -> T:
        depth, path = self.depth, self.path
        self.depth = depth + 1
        if depth == len(path):
            path.append(0)
            self.widths.append(len(items))
        at = path[depth]
        self.chance *= 1 / len(items) if weights is None else weights[at] / sum(weights)
        if self.chance < _NEGLIGIBLE:
            raise _Abandoned
        return items[at]


def outcomes(game: AnyGame, copy: Callable[[], State], move: Move) -> Iterator[tuple[float, State]]:
    """`copy` makes the position before the move. The same one may follow several times."""
    return _every_way(game, copy, move)


def openings(game: AnyGame) -> Iterator[tuple[float, State]]:
    return _every_way(game, None, None)


def _every_way(game: AnyGame, copy: Any, move: Move | None) -> Iterator[tuple[float, State]]:
    """With no move, the ways of the set-up."""
    ref, apply = _Forks(), game.apply
    path, widths = ref.path, ref.widths
    for _ in range(MOST_OUTCOMES):
        try:
            if move is None:
                after = game.setup(ref)
            else:
                apply(after := copy(), move, ref)
        except _Abandoned:
            pass
        else:
            yield ref.chance, after
        while path and path[-1] + 1 == widths[-1]:
            del path[-1], widths[-1]
        if not path:
            return
        path[-1] += 1
        ref.depth, ref.chance = 0, 1.0
    what = "The set-up" if move is None else f"The move '{move}'"
    raise TooManyOutcomes(f"{what} can fall in more than {MOST_OUTCOMES:,} ways.")
