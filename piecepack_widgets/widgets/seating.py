"""Who sits where at a table, and what follows from it: whose cards show, and how far undo goes."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile

from ..bots.basic import Bot
from ..bots.roster import default_bot, find_bot
from ..engine.game import AnyGame
from ..engine.scene import Piece, Scene, View
from ..engine.wording import brief, count
from ..match.match import Match
from ..match.tree import Node
from ..render import marks

HUMAN = "human"
Occupant = str | Bot
Seats = Occupant | Sequence[Occupant] | None


def checked_seats(game: AnyGame, seats: Seats) -> tuple[Occupant, ...]:
    """By default a person has the first seat, and bots have the rest."""
    if seats is None:
        return (HUMAN, *[default_bot(game)] * (game.players - 1))
    if isinstance(seats, str) or callable(seats):
        seats = [seats] * game.players
    if not isinstance(seats, Sequence) or len(seats) != game.players:
        raise ValueError(
            f"seats must list {count(game.players, 'player')} for {game!r}, not {brief(seats)}."
        )
    for occupant in seats:
        if occupant != HUMAN:
            try:
                find_bot(game, occupant)
            except ValueError as error:
                raise ValueError(f"seats: {error} A person is {HUMAN!r}.") from None
    return tuple(seats)


class Seating:
    def __init__(self, match: Match, seats: Seats) -> None:
        self.match = match
        self.seats = checked_seats(match.game, seats)
        self.people = [seat for seat, occupant in enumerate(self.seats) if occupant == HUMAN]
        self.shown_to: int | None = None  # who has last said that the screen is theirs
        self.passed_through: set[Node] = set()  # positions in the middle of one click
        self._changes: tuple[Node, set[Piece]] | None = None

    @property
    def bot_to_move(self) -> bool:
        return not self.match.outcome and self.match.seat not in self.people

    @property
    def is_curtained(self) -> bool:
        """Whether the next person must first confirm that nobody else is looking."""
        match = self.match
        return (
            match.game.has_secrets
            and len(self.people) > 1
            and not match.outcome
            and match.seat in self.people
            and match.seat != self.shown_to
        )

    @property
    def viewer(self) -> int | None:
        seat = self.match.seat
        if len(self.people) == 1:
            return self.people[0]
        if not self.match.game.has_secrets:
            return seat
        return seat if seat in self.people and seat == self.shown_to else None

    def decision(self, direction: int) -> int | None:
        """The nearest position, back (-1) or forward (1), at which a person had to decide."""
        line, at = self.match.tree.line, self.match.tree.node.depth + direction
        while 0 <= at < len(line):
            node = line[at]
            decides = node.state.seat in self.people and node not in self.passed_through
            if decides or not self.people or at == len(line) - 1:
                return at
            at += direction
        return None

    def changed_since_last_turn(self, scene: Scene) -> list[Piece]:
        """Marks for what moved between the last move of this seat's last turn and this turn."""
        line, at = self.match.tree.line, self.match.tree.node.depth
        seat, this_round = line[at].state.seat, line[at].state.round
        # The turn began where the seat's unbroken run of decisions in this round began.
        while at and (line[at - 1].state.seat, line[at - 1].state.round) == (seat, this_round):
            at -= 1
        began = line[at]
        if self._changes is None or self._changes[0] is not began:
            # Its decisions since a rival's last one, such as a fight in that turn, are no turn.
            last_round = takewhile(
                lambda n: line[n].state.round >= this_round - 1, range(at - 1, -1, -1)
            )
            at = next((n for n in last_round if line[n].state.seat != seat), at)
            earlier = (line[n] for n in range(at - 1, -1, -1) if line[n].state.seat == seat)
            last = next(earlier, line[0])
            view, draw = View(seat, self.match.names), self.match.game.scene
            fresh = set(draw(began.state, view).pieces) - set(draw(last.state, view).pieces)
            self._changes = began, {p for p in fresh if p.id is not None and p.seat != seat}
        changes = self._changes[1]
        marked = {(p.x, p.y): p for p in reversed(scene.pieces) if p in changes} if changes else {}
        return [marks.changed(piece) for piece in marked.values()]
