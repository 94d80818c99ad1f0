"""Every position of a game, and where each move leads."""

from __future__ import annotations

from array import array
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any

from ..bots.outcomes import outcomes
from ..engine.contract import BrokenContract, check_outcome, no_such_seat
from ..engine.game import AnyGame
from ..engine.state import Move, State, copier
from ..engine.wording import brief
from .likeness import Likeness

Way = dict[int, float]  # the chance of each position, by its number
UNKNOWN = -1
_CLOSE = 1e-9


class Graph:
    """Positions are numbered as they are found, and opened in that order.

    A position has a row for each different way that a move can go: those from `first_row[n]` up
    to `first_row[n + 1]`. A row has its stretch of `targets` and `chances` in the same manner.
    All the endings with the same winners are one position, which has no rows.
    """

    def __init__(self, game: AnyGame, likeness: Likeness) -> None:
        self.game, self.likeness = game, likeness
        self.endings: dict[tuple[int, ...], int] = {}
        self.seats = array("h")
        self.first_row, self.first_entry = array("i", [0]), array("i", [0])
        self.targets, self.chances = array("i"), array("d")
        self.waiting: deque[Any] = deque()
        self._quick, self._seats = likeness.quick, range(game.players)
        self._numbers: dict[Hashable, int] = {}
        self._parts: dict[Hashable, Hashable] = {}  # keys share their equal parts, to save memory

    def __len__(self) -> int:
        return len(self.seats)

    @property
    def opened(self) -> int:
        return len(self.first_row) - 1

    def number_of(self, state: State) -> int:
        if state.outcome:
            return self.endings.get(tuple(sorted(state.outcome.winners)), UNKNOWN)
        return self._numbers.get(self.likeness(state), UNKNOWN)

    def add(self, state: State) -> int:
        """The number of a position, which may be new."""
        if not state.outcome:
            try:
                return self._numbers[self._quick(state)]
            except (KeyError, TypeError):
                pass
        new = len(self.seats)
        if state.outcome:
            check_outcome(self.game, state.outcome)
            number = self.endings.setdefault(tuple(sorted(state.outcome.winners)), new)
        else:
            key: Any = self.likeness(state)
            number = self._numbers.get(key, new)
            if number == new:
                if state.seat not in self._seats:
                    raise BrokenContract(no_such_seat(state.seat))
                shared = tuple(map(self._parts.setdefault, key, key)) if type(key) is tuple else key
                self._numbers[shared] = new
        if number == new:
            self.seats.append(state.seat)
            self.waiting.append(state)
        return number

    def open_next(self) -> None:
        state, number = self.waiting.popleft(), self.opened
        ways: list[Way] = []
        for _, way in self.ways(state, number, self.add):
            if way not in ways:
                ways.append(way)
                self.targets.extend(way)
                self.chances.extend(way.values())
                self.first_entry.append(len(self.targets))
        if not ways and not state.outcome:
            raise ValueError(
                f"{self.game.title} has not ended, but seat {state.seat} has no legal move in "
                f"{brief(state)}."
            )
        self.first_row.append(len(self.first_entry) - 1)

    def ways(
        self, state: State, own: int, number_of: Callable[[State], int]
    ) -> Iterator[tuple[Move, Way]]:
        """An outcome that changes nothing is left out, since the move can just be made again."""
        game, copy = self.game, copier(state)
        for move in game.moves(state):
            way = gathered(outcomes(game, copy, move), number_of)
            if own in way and len(way) > 1:
                del way[own]
                rest = sum(way.values())
                way = {number: chance / rest for number, chance in way.items()}
            yield move, way

    def row(self, row: int) -> Way:
        stretch = slice(self.first_entry[row], self.first_entry[row + 1])
        return dict(zip(self.targets[stretch], self.chances[stretch], strict=True))

    def rows_of(self, number: int) -> list[Way]:
        return [self.row(row) for row in range(self.first_row[number], self.first_row[number + 1])]


def gathered(falls: Iterable[tuple[float, State]], number_of: Callable[[State], int]) -> Way:
    way: Way = {}
    for chance, after in falls:
        number = number_of(after)
        way[number] = way[number] + chance if number in way else chance
    return way


def is_same_way(one: Way, other: Way) -> bool:
    return all(abs(one.get(n, 0) - other.get(n, 0)) < _CLOSE for n in one.keys() | other.keys())
