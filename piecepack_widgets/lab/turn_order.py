"""Who began a game, and whether the others followed in the order of their seats."""

from __future__ import annotations

from typing import Any

OUT_OF_ORDER = (
    "The seats do not take their first turns in the order of their numbers. Here \u201cthe second "
    "player\u201d is the seat after the first player's, who need not be the second to move."
)
_LONGEST_OPENING = 200  # moves, as a game may never count its rounds


class FirstRound:
    """Show it each position for as long as it `is_going`.

    A game may settle `first` in this round, as by an auction. A later change is a start marker
    that passes on.
    """

    def __init__(self, opening: Any) -> None:
        self.first, self.is_going = opening.first, True
        self._round, self._seats, self._moves = opening.round, {opening.seat: None}, 0

    def see(self, state: Any) -> None:
        self._moves += 1
        if state.round != self._round or state.outcome or self._moves > _LONGEST_OPENING:
            self.is_going = False
            return
        if state.first != self.first:
            self.first, self._seats = state.first, {}
        self._seats[state.seat] = None

    def is_in_order(self, players: int) -> bool:
        leader, *others = self._seats
        places = [(seat - leader) % players for seat in others]
        return places == sorted(places)
