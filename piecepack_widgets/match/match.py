"""A game being played."""

from __future__ import annotations

import copy
import operator
import secrets
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from os import PathLike
from typing import Any, Self

from ..engine.clashes import ours, require
from ..engine.events import Events
from ..engine.game import AnyGame, GameLike, as_game
from ..engine.rules import IllegalMove, Outcome, Refusal
from ..engine.scene import Scene, View
from ..engine.state import Move, State
from ..engine.wording import brief, count, written
from .applying import unharmed
from .draws import ImpossibleChance
from .legality import verdict_as_known, verdict_on
from .notation import notation_of
from .odds import Odds, odds_of
from .record import Record
from .recorder import Recorder
from .replaying import retold
from .seats import SeatRecord
from .setting_up import Underlay, as_position, set_up
from .tree import Node, Tree
from .words import checked_names, headline, in_words

LONGEST_NOTE = 10_000


class Match:
    """One game from its opening, with undo, redo and variations. It needs no widgets.

    `position` sets up a position in place of the deal. `rolls` and `draws` script the first
    dice and the first picks; the seed decides the rest.
    """

    def __init__(
        self,
        game: GameLike,
        seed: int | None = None,
        *,
        names: Sequence[str] | None = None,
        position: Mapping[str, Any] | None = None,
        rolls: Iterable[Any] = (),
        draws: Iterable[object] = (),
    ) -> None:
        self.game = as_game(game)
        require(self.game, "rule", "seat_names")
        self.seed = checked_seed(seed)
        self.names = checked_names(self.game, names)
        self._position = None if position is None else as_position(position)
        self._script = (_script("rolls", rolls), tuple(map(str, _script("draws", draws))))
        self._underlay: Underlay | None = None
        self._onward_seed: int | None = None
        self.seated: SeatRecord = None
        self.simulated_by: SeatRecord = None  # saved as the seats, until it has been at a table
        self.tree = Tree(self._opening())
        self.lock = threading.RLock()  # handlers and cells can run on different threads
        self.watchers: list[Callable[[], None]] = []  # each is called after every change

    def _opening(self) -> Node:
        if self._position is None:
            ref = Recorder(self.game, self.names, self.seed, (0, 0), *self._script)
            return _node(self.game.setup(ref), ref)
        state = self.game.setup(ref := Recorder(self.game, self.names, self.seed))
        doubt = set_up(self.game, state, self._position, self.seed)
        self._underlay = Underlay(self.game, self._position, state, ref.streams, doubt)
        return Node(state, Events())

    # The position.

    @property
    def state(self) -> Any:
        """A copy of the position; changing it does not change the match."""
        return self.tree.node.state.copy()

    @property
    def seat(self) -> int:
        """Whose decision it is."""
        return self.tree.node.state.seat

    @property
    def outcome(self) -> Outcome | None:
        outcome = self.tree.node.state.outcome
        return outcome and replace(outcome, rule=self.game.rule(outcome.rule))

    @property
    def history(self) -> tuple[Move, ...]:
        """The moves that led here."""
        return _moves_of(self.tree.node.path())

    @property
    def log(self) -> Events:
        """Everything that happened on the way here."""
        return Events(event for node in self.tree.node.path() for event in node.events)

    def describe(self, seat: int | None = None) -> str:
        """The position in words, with that seat's secrets only."""
        self._check_seat(seat)
        return in_words(self.game, self.tree.node.state, View(seat, self.names))

    def _check_seat(self, seat: int | None) -> None:
        if seat is not None and seat not in range(self.game.players):
            raise ValueError(f"seat must be from 0 to {self.game.players - 1}, not {brief(seat)}.")

    # Moves.

    def moves(self) -> list[Move]:
        return self.game.moves(self.tree.node.state)

    def why_not(self, move: Move | str) -> Refusal | None:
        """None if the move can be played now."""
        verdict = verdict_on(self.game, self.tree.node.state, move, self.names)
        return verdict if isinstance(verdict, Refusal) else None

    def odds(self, move: Move | str, seat: int | None = None) -> Odds:
        """What can follow a legal move, in words, with the chances as a seat can know them.

        By default that is the seat to move.
        """
        self._check_seat(seat)
        with self.lock:
            here = self.tree.node
            with unharmed(here.state, legal := self._legal(here, move, seat)):
                return odds_of(self.game, here.state, legal, self.names, seat=seat)

    def play(
        self, move: Move | str, *, rolls: Sequence[int] = (), draws: Sequence[object] = ()
    ) -> Events:
        """Play a move or its notation. `rolls` and `draws` fix how its chance falls.

        If this raises, the match is as it was. A new move after an undo starts a variation.
        """
        with self.lock:
            here = self.tree.node
            node = self._played(here, move, _script("rolls", rolls), _script("draws", draws))
            node.time = datetime.now(UTC)
            self.tree._go(self.tree._add(node))
        self._tell_watchers()
        return node.events

    def _played(
        self, here: Node, move: Move | str, rolls: Sequence[Any], draws: Sequence[object]
    ) -> Node:
        node = self._successor(here, legal := self._legal(here, move), rolls, draws)
        is_exact = isinstance(move, str) and move == written(legal)
        node.notation = str(move) if is_exact else notation_of(self.game, here.state, legal)
        return node

    def _legal(self, here: Node, move: Move | str, seat: int | None = None) -> Move:
        verdict = verdict_as_known(self.game, here.state, move, self.names, seat)
        if isinstance(verdict, Refusal):
            raise IllegalMove(verdict)
        return verdict

    def _successor(
        self, here: Node, move: Move, rolls: Sequence[int], draws: Sequence[object]
    ) -> Node:
        rolled, drawn = here.streams
        underlay = self._underlay
        ref = Recorder(
            self.game,
            self.names,
            seed_in_play(self),
            here.streams,
            (*rolls, *self._script[0][rolled + len(rolls) :]),
            (*draws, *self._script[1][drawn + len(draws) :]),
            underlay.spent if underlay and self._onward_seed is None else None,
        )
        try:
            with unharmed(here.state, move):
                self.game.apply(state := here.state.copy(), move, ref)
        except IndexError as error:
            if underlay and underlay.doubt:
                error.add_note(f"In the set-up position, {underlay.doubt}")
            raise
        for given, used, noun in ((rolls, ref.rolls, "roll"), (draws, ref.draws, "draw")):
            if len(given) > len(used):
                raise ImpossibleChance(
                    f"'{move}' takes {count(len(used), noun)} here, not {len(given)}."
                )
        return _node(state, ref, move, here)

    # Words that people add.

    @property
    def note(self) -> str:
        """Free text on the last move, or at the opening on the whole game. It is saved."""
        return self.tree.node.note

    @note.setter
    def note(self, text: str) -> None:
        annotate(self, self.tree.node, text)

    # Time.

    def undo(self) -> None:
        """Take back one move, if there is one. The dice will fall the same way again."""
        self.goto(max(self.tree.node.depth - 1, 0))

    def redo(self) -> None:
        """Play again the move that was taken back, if there is one."""
        self.goto(min(self.tree.node.depth + 1, len(self.tree.line) - 1))

    def goto(self, moves: int, variation: int | None = None) -> None:
        """Go to the position after that many moves, of the line in view or of a variation."""
        with self.lock:
            tree, last = self.tree, len(self.tree.branches) - 1
            if variation is not None and variation not in range(last + 1):
                raise ValueError(f"variation must be from 0 to {last}, not {brief(variation)}.")
            tip = tree.line[-1] if variation is None else tree.branches[int(variation)][-1]
            if moves not in range(tip.depth + 1):
                raise ValueError(f"moves must be from 0 to {tip.depth}, not {brief(moves)}.")
            tree._go(tip)
            tree._go(tree.line[int(moves)])
        self._tell_watchers()

    @property
    def variations(self) -> list[tuple[Move, ...]]:
        """Every line played, whole, the first line first."""
        return [_moves_of(branch[-1].path()) for branch in self.tree.branches]

    def _tell_watchers(self) -> None:
        """Outside the lock: a watcher takes its own, and the opposite order could deadlock."""
        for watcher in list(self.watchers):
            watcher()

    def save(self, path: str | PathLike[str]) -> None:
        """Write the whole match to a file that `pw.load` opens. A failure harms no older file."""
        from .files import write_whole
        from .writing import encode, saved_form  # pydantic is slow to import

        write_whole(path, encode(saved_form(record_of(self))))

    def export(self, path: str | PathLike[str], seat: int | None = None) -> None:
        """Write the position as a .png or an .svg, or the game up to it as a .gif.

        It shows no secrets, except those of `seat`.
        """
        from .exporting import write_picture  # Pillow is slow to import

        self._check_seat(seat)
        write_picture(path, self.game, self.tree.node, View(seat, self.names))

    # A copy is a match of its own, with the same dice to come. No table watches it.

    def __getstate__(self) -> dict[str, Any]:
        with self.lock:
            state = vars(self) | {"tree": copy.copy(self.tree)}
        del state["lock"], state["watchers"]
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, lock=threading.RLock(), watchers=[])

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return copy.copy(self)  # what the two share is never changed

    # Display.

    def __repr__(self) -> str:
        return self.describe()

    def _repr_png_(self) -> tuple[bytes, dict[str, Any]] | None:
        from .poster import still

        node = self.tree.node
        rolls = node.rolls if node.move is not None else ()
        return still(public_scene(self), headline(node.state, self.names), rolls)


def game_of(source: GameLike | Match) -> AnyGame:
    return source.game if isinstance(source, Match) else as_game(source)


def public_scene(match: Match) -> Scene:
    """The present position as an onlooker sees it."""
    return ours(match.game).scene(match.tree.node.state, View(None, match.names))


def foreseen(match: Match, move: Move) -> Node:
    """The position that `play` would reach, with the same chance. It does not join the tree."""
    here = match.tree.node
    return match._successor(here, match._legal(here, move), (), ())


def record_of(match: Match) -> Record:
    with match.lock:
        tree = match.tree
        return Record(
            game=match.game,
            seed=match.seed,
            names=match.names,
            seats=match.seated or match.simulated_by,
            position=match._position,
            onward_seed=match._onward_seed,
            script=match._script,
            branches=[list(branch) for branch in tree.branches],
            variation=tree.variation,
            at=tree.node.depth,
        )


def seed_in_play(match: Match) -> int:
    """That of the dice and the bots after the opening."""
    return match.seed if match._onward_seed is None else match._onward_seed


def going_on_by(seed: int | None, match: Match) -> Match:
    """Give the moves after a set-up position a seed of their own. The match's decides the deal."""
    match._onward_seed = None if match._position is None else seed
    return match


def annotate(match: Match, node: Node, text: str) -> None:
    if not isinstance(text, str) or len(text) > LONGEST_NOTE:
        raise ValueError(
            f"A note is text of at most {LONGEST_NOTE:,} characters, not {brief(text)}."
        )
    node.note = text
    match._tell_watchers()


def rename(match: Match, names: Sequence[str]) -> None:
    """Give the seats other names, in the log so far as well."""
    chosen = checked_names(match.game, names)
    if chosen == match.names:
        return
    with match.lock:
        told = [(node, retold(match.game, node, chosen)) for node in match.tree]
        for node, events in told:
            node.events = events
        match.names = chosen
    match._tell_watchers()


def checked_seed(seed: int | None) -> int:
    if seed is None:
        return secrets.randbelow(10**9)
    if not hasattr(seed, "__index__") or abs(seed) >= 2**64:
        raise ValueError(f"seed must be a whole number below 2**64, not {brief(seed)}.")
    return int(operator.index(seed))


def _node(
    state: State, ref: Recorder, move: Move | None = None, parent: Node | None = None
) -> Node:
    depth = parent.depth + 1 if parent else 0
    events, rolls, draws = Events(ref.events), tuple(ref.rolls), tuple(ref.draws)
    return Node(state, events, rolls, draws, ref.streams, move, parent, depth)


def _script(name: str, results: Iterable[Any]) -> tuple[Any, ...]:
    if isinstance(results, str) or not isinstance(results, Iterable):
        raise ValueError(f"{name} must be a list, such as [{brief(results)}].")
    return tuple(results)


def _moves_of(nodes: Iterable[Node]) -> tuple[Move, ...]:
    return tuple(node.move for node in nodes if node.move is not None)
