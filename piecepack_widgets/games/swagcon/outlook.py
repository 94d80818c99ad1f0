"""What the greedy bot wants in a position, and how far away it is."""

from __future__ import annotations

from .ending import qualifies, score
from .hall import Lie
from .movement import blocked_squares
from .navigation import FAR, crowd_map, lies_in, pawn_map
from .rules import SwagConRules
from .state import Convention

# What a kind is worth beyond its point, roughly in steps saved. Other kinds are worth 1.
WORTH = {
    "rocket": 6,
    "clock": 6,
    "glove": 5,
    "magnet": 5,
    "coffee": 4,
    "bullhorn": 4,
    "wrench": 4,
    "mask": 4,
    "compass": 3,
    "battery": 3,
    "pizza": 2,
    "sneaker": 2,
    "wand": 2,
}


class Outlook:
    """The view of the seat to move. `swag` and `chits` are the booths that its pieces head for."""

    def __init__(self, game: SwagConRules, state: Convention) -> None:
        self.game, self.state, self.hall = game, state, game.hall
        self.seat = seat = state.seat
        self.pawn, self.crowd, self.hand = state.pawns[seat], state.crowds[seat], state.hands[seat]
        self.chits = chits_wanted(game, state, seat)

    @property
    def swag(self) -> tuple[str, ...]:
        hand, stock = self.hand, self.state.stock
        booths = self.state.booths.items()
        wanted = tuple([booth for booth, kind in booths if stock[kind] and kind not in hand])
        return () if len(wanted) == 1 and self._holds_back() else wanted

    def _holds_back(self) -> bool:
        """Taking the last chit before the crowd is done would throw away a likely win."""
        game, state = self.game, self.state
        if not self.chits or sum(state.stock.values()) > 1 or self.crowd_distance() == FAR:
            return False
        mine = score(game, state, self.seat) + 1
        rivals = (seat for seat in range(game.players) if qualifies(game, state, seat))
        return all(score(game, state, seat) <= mine for seat in rivals)

    def value(self, booth: str) -> int:
        """Scarce swag comes first: the rest may still be there later."""
        kind = self.state.booths[booth]
        return WORTH.get(kind, 1) - 2 * self.state.stock[kind]

    def in_pawns_way(self) -> frozenset[str]:
        return blocked_squares(self.hall, self.state, pawn=self.seat)

    def in_crowds_way(self) -> frozenset[str]:
        return blocked_squares(self.hall, self.state, crowd=self.seat)

    def pawn_map(self) -> dict[str, int]:
        return pawn_map(self.hall, self.swag, self.in_pawns_way())

    def crowd_map(self) -> dict[Lie, int]:
        return crowd_map(self.hall, lies_in(self.hall, self.chits), self.in_crowds_way())

    def pawn_distance(self) -> int:
        """Steps to the next swag. A pawn that was put in the booth must go out and in again."""
        return self.pawn_map().get(self.pawn, FAR) or 2

    def crowd_distance(self) -> int:
        return self.crowd_map().get(self.crowd, FAR) or 2


def chits_wanted(game: SwagConRules, state: Convention, seat: int) -> tuple[str, ...]:
    held = state.crowd_chits[seat]
    if len(held) >= game.crowd_chits:
        return ()
    return tuple([booth for booth in state.crowd_booths if booth not in held])
