"""Who sits where at a table, and what follows from it: whose cards show, and how far undo goes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from weakref import WeakSet

from ..bots.basic import Bot
from ..bots.roster import bot_name, bot_names, default_bot, find_bot, seat_record
from ..engine.clashes import ours
from ..engine.game import AnyGame
from ..engine.secrets import as_seen, declared_secrets, seen_by_owner
from ..engine.snapshot import snapshot
from ..engine.state import Move
from ..engine.wording import brief, count, listing
from ..match.match import Match
from ..match.replaying import effects
from ..match.seats import HUMAN, OwnBot
from ..match.tree import Node
from ..match.words import checked_names

Occupant = str | Bot
Seats = Occupant | Sequence[Occupant] | None
# The bots that the user gave to a table, by the game's class name, the seat and the bot's name.
OwnBots = Mapping[tuple[str, int, str], Bot]

_in_mid_click: WeakSet[Node] = WeakSet()  # positions that one click passed through


def checked_seats(game: AnyGame, seats: Seats) -> tuple[Occupant, ...]:
    """By default a person has the first seat, and bots have the rest."""
    if seats is None:
        return tuple(one_person(game, 0))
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


def one_person(game: AnyGame, seat: int, bot: Occupant | None = None) -> list[Occupant]:
    """A person in that seat, and bots in the rest."""
    return [HUMAN if at == seat else bot or default_bot(game) for at in range(game.players)]


def distinct_names(game: AnyGame, names: Sequence[str]) -> tuple[str, ...]:
    chosen = checked_names(game, names)
    folded = [name.casefold() for name in chosen]
    for name in chosen:
        if folded.count(name.casefold()) > 1:
            raise ValueError(f"Two seats are called {name}. Give each a name of its own.")
    return chosen


class Seating:
    """Without `seats`, a match has those that it remembers.

    If it cannot have them, `doubt` says why, and `seats` are only a proposal.
    """

    def __init__(self, match: Match, seats: Seats, own_bots: OwnBots) -> None:
        self.match, self.doubt = match, ""
        self.seats = checked_seats(match.game, seats)
        if seats is None and match.seated is not None:
            self._restore(match.seated, own_bots)
        self.people = [seat for seat, occupant in enumerate(self.seats) if occupant == HUMAN]
        self.shown_to: int | None = None  # who has said that the screen is theirs
        self.is_hiding = False
        self.is_shared = False  # whether the people have said that they all watch the screen
        if not self.doubt:
            self.record()

    def record(self) -> None:
        """A match remembers one set of seats, however many tables it is on."""
        self.match.seated = tuple(map(seat_record, self.seats))

    def _restore(self, record: Sequence[str | OwnBot], own_bots: OwnBots) -> None:
        game = self.match.game
        if not record:
            # With one seat no bot can move too soon and no card can show, so there is no need.
            if game.players > 1:
                self.doubt = "This saved game does not say who plays each seat."
            return
        seats, missing = list[Occupant](), []
        for seat, was in enumerate(record):
            found: Occupant | None
            if isinstance(was, OwnBot):
                found = was.function or own_bots.get((type(game).__name__, seat, was.name))
            else:
                found = was if was in (HUMAN, *bot_names(game)) else None
            if found is None:
                name = was.name if isinstance(was, OwnBot) else was
                missing.append(f"{brief(name)} for {self.match.names[seat]}")
            seats.append(default_bot(game) if found is None else found)
        self.seats = tuple(seats)
        if missing:
            self.doubt = f"This game was played with a bot that is not here: {listing(missing)}."

    @property
    def own_bots(self) -> OwnBots:
        game = type(self.match.game).__name__
        return {
            (game, at, bot_name(bot)): bot for at, bot in enumerate(self.seats) if callable(bot)
        }

    @property
    def has_bots(self) -> bool:
        return len(self.people) < len(self.seats)

    @property
    def bot_to_move(self) -> bool:
        state = self.match.tree.node.state
        return not state.outcome and state.seat not in self.people

    @property
    def has_person_moved(self) -> bool:
        """Whether any move in the tree was made from a seat that is, or may be, a person's."""
        played_from = (node.state.seat for node in self.match.tree if node.children)
        return any(self.doubt or seat in self.people for seat in played_from)

    # Secrets.

    @property
    def is_curtained(self) -> bool:
        """Whether the next person must first confirm that nobody else is looking."""
        state = self.match.tree.node.state
        return not state.outcome and state.seat in self.people and self.viewer != state.seat

    @property
    def viewer(self) -> int | None:
        """The seat whose secrets the screen may show."""
        seat = self.match.seat
        if self.doubt or self.is_hiding:
            return None
        if len(self.people) == 1:
            return self.people[0]
        if not self.match.game.has_secrets:
            return seat
        is_shared = self.is_shared and seat in self.people and self.can_share
        return seat if seat == self.shown_to or is_shared else None

    @property
    def can_share(self) -> bool:
        """Whether the seat to move knows no more than anybody, as in a game of memory.

        Only the people can say that they will share, for a move may itself be a secret.
        """
        game, node, seat = self.match.game, self.match.tree.node, self.match.seat
        if not declared_secrets(game) or seen_by_owner(game) or ours(game).supplies("redeal"):
            return False
        events = (event for each in node.back() for event in each.events)
        if any(text != event.text for event in events for text in event.private):
            return False
        stages = [state for _, state in effects(game, node, self.match.names)] or [node.state]
        return all(
            snapshot(as_seen(game, stage, seat)) == snapshot(as_seen(game, stage, None))
            for stage in stages
        )

    @property
    def can_hide(self) -> bool:
        return self.match.game.has_secrets and self.viewer is not None

    def show_cards(self) -> None:
        self.is_hiding = False
        if self.is_curtained:
            self.shown_to = self.match.seat

    def hurried(self, played: Sequence[Node]) -> list[int]:
        """The seats whose only move may be made for them after those moves.

        Nobody moves behind the curtain, and a person who has just been dealt or told a secret
        must have time to read it before the screen is passed on.
        """
        if not self.match.game.has_secrets or len(self.people) == 1:
            return self.people
        viewer, events = self.viewer, (event for node in played for event in node.events)
        is_told = any(event.told_to(viewer).text != event.text for event in events)
        return [] if viewer is None or is_told or any(node.draws for node in played) else [viewer]

    def move_in_view(self, node: Node) -> Move | None:
        """A move's notation may name a secret, such as a sealed bid."""
        is_own = node.parent and node.parent.state.seat == self.viewer
        return node.move if is_own or not self.match.game.has_secrets else None

    def draw_curtain(self) -> None:
        """Once the turn has passed, so may the screen. An undo must not show the cards again."""
        if self.shown_to != self.match.seat:
            self.shown_to = None

    # Undo and redo.

    def decision(self, direction: int) -> int | None:
        """The nearest position, back (-1) or forward (1), at which a person had to decide."""
        line, at = self.match.tree.line, self.match.tree.node.depth + direction
        while 0 <= at < len(line):
            decides = line[at].state.seat in self.people and line[at] not in _in_mid_click
            if decides or not self.people or at == len(line) - 1:
                return at
            at += direction
        return None


def note_click(start: Node | None, played: Sequence[Node]) -> None:
    """One undo takes back one click, however many moves it made."""
    _in_mid_click.update(played[:-1])
    _in_mid_click.difference_update([*played[-1:], *filter(None, [start])])


def is_in_mid_click(node: Node | None) -> bool:
    return node in _in_mid_click
