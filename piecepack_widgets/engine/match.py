"""A game being played."""

from __future__ import annotations

import json
import operator
import secrets
import threading
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from typing import Any

from ..view.scene import Scene, View
from .game import AnyGame, GameLike, as_game
from .notation import read_move
from .odds import Odds, odds_of
from .recorder import ImpossibleChance, Recorder
from .rules import LEGAL_MOVES, Event, Events, IllegalMove, Outcome, Refusal
from .state import Move, State
from .timeline import Node, Timeline
from .wording import brief, count, listing

LONGEST_NAME = 40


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
        rolls: Iterable[int] = (),
        draws: Iterable[object] = (),
    ) -> None:
        self.game = as_game(game)
        self.seed = checked_seed(seed)
        self.names = checked_names(self.game, names)
        self._position = None if position is None else _as_data(position)
        self._script = (_script("rolls", rolls), tuple(map(str, _script("draws", draws))))
        self._timeline = Timeline(self._opening())
        self._lock = threading.RLock()  # handlers and cells can run on different threads
        self._watchers: list[Callable[[], None]] = []

    def _opening(self) -> Node:
        if self._position is None:
            ref = Recorder(self.game, self.names, self.seed, (0, 0), *self._script)
            return _node(self.game.setup(ref), ref)
        state = self.game.setup(Recorder(self.game, self.names, self.seed))
        try:
            self.game.arrange(state, _as_data(self._position))
            faults = list(self.game.faults(state))
            if state.seat not in range(self.game.players):
                faults.append(f"There is no seat {brief(state.seat)}.")
            if not (faults or state.outcome or self.game.moves(state)):
                faults.append("Nobody can move in it.")
        except (ValueError, TypeError, LookupError, AttributeError) as error:
            raise ValueError(f"This position cannot be set up: {error}") from error
        if faults:
            raise ValueError(f"This position is impossible: {' '.join(faults)}")
        return Node(state, Events(), (), (), (0, 0))

    # The position.

    @property
    def state(self) -> Any:
        """A copy of the position; changing it does not change the match."""
        return self._timeline.node.state.copy()

    @property
    def seat(self) -> int:
        """Whose decision it is."""
        return self._timeline.node.state.seat

    @property
    def outcome(self) -> Outcome | None:
        outcome = self._timeline.node.state.outcome
        return outcome and replace(outcome, rule=self.game.rule(outcome.rule))

    @property
    def history(self) -> tuple[Move, ...]:
        """The moves that led here."""
        return _moves_of(self._timeline.line[: self._timeline.at + 1])

    @property
    def log(self) -> Events:
        """Everything that happened on the way here."""
        line = self._timeline.line[: self._timeline.at + 1]
        return Events(event for node in line for event in node.events)

    def describe(self, seat: int | None = None) -> str:
        """The position in words, with that seat's secrets only."""
        if seat is not None and seat not in range(self.game.players):
            raise ValueError(f"seat must be from 0 to {self.game.players - 1}, not {brief(seat)}.")
        return in_words(self.game, self._timeline.node.state, View(seat, self.names))

    # Moves.

    def moves(self) -> list[Move]:
        return self.game.moves(self._timeline.node.state)

    def why_not(self, move: Move | str) -> Refusal | None:
        """None if the move can be played now."""
        verdict = self._judge(move)
        return verdict if isinstance(verdict, Refusal) else None

    def odds(self, move: Move | str) -> Odds:
        """What can follow a legal move, in words, with exact chances."""
        with self._lock:
            return odds_of(self.game, self._timeline.node.state, self._legal(move), self.names)

    def play(
        self, move: Move | str, *, rolls: Sequence[int] = (), draws: Sequence[object] = ()
    ) -> Events:
        """Play a move or its notation. `rolls` and `draws` fix how its chance falls.

        If this raises, the match is as it was. A new move after an undo starts a variation.
        """
        with self._lock:
            node = self._successor(
                self._legal(move), _script("rolls", rolls), _script("draws", draws)
            )
            self._timeline.advance(node)
        self._tell_watchers()
        return node.events

    def _judge(self, move: Move | str) -> Move | Refusal:
        game, state = self.game, self._timeline.node.state
        if not isinstance(move, Move | str):
            raise TypeError(f"Expected a move or its notation, not {brief(move)}.")
        if state.outcome:
            verdict: Move | Refusal = state.outcome.rule.refuse("The game is over.")
        else:
            verdict = read_move(game, state, move, self.names) if isinstance(move, str) else move
        if isinstance(verdict, Move):
            verdict = _verdict(game, state, verdict)
        if isinstance(verdict, Refusal):
            return verdict._worded(game.rule(verdict.rule), self.names)
        return verdict

    def _legal(self, move: Move | str) -> Move:
        verdict = self._judge(move)
        if isinstance(verdict, Refusal):
            raise IllegalMove(verdict)
        return verdict

    def _successor(self, move: Move, rolls: Sequence[int], draws: Sequence[object]) -> Node:
        here = self._timeline.node
        rolled, drawn = here.streams
        ref = Recorder(
            self.game,
            self.names,
            self.seed,
            here.streams,
            (*rolls, *self._script[0][rolled + len(rolls) :]),
            (*draws, *self._script[1][drawn + len(draws) :]),
        )
        state = here.state.copy()
        self.game.apply(state, move, ref)
        for given, used, noun in ((rolls, ref.rolls, "roll"), (draws, ref.draws, "draw")):
            if len(given) > len(used):
                raise ImpossibleChance(
                    f"'{move}' takes {count(len(used), noun)} here, not {len(given)}."
                )
        return _node(state, ref, move, here)

    def _effects(self, node: Node) -> list[tuple[Event, State]]:
        """Each event of a move with the position just after it, found by replaying the move."""
        if node.parent is None or node.move is None or len(node.events) < 2:
            return [(event, node.state) for event in node.events]
        state = node.parent.state.copy()
        effects: list[tuple[Event, State]] = []
        ref = Recorder(
            self.game,
            self.names,
            self.seed,
            node.parent.streams,
            *node.chance,
            on_event=lambda event: effects.append((event, state.copy())),
        )
        self.game.apply(state, node.move, ref)
        return [*effects[:-1], (node.events[-1], node.state)]

    # Time.

    def undo(self) -> None:
        """Take back one move, if there is one. The dice will fall the same way again."""
        self.goto(max(self._timeline.at - 1, 0))

    def redo(self) -> None:
        """Play again the move that was taken back, if there is one."""
        self.goto(min(self._timeline.at + 1, len(self._timeline.line) - 1))

    def goto(self, moves: int, variation: int | None = None) -> None:
        """Go to the position after that many moves, of the line in view or of a variation."""
        with self._lock:
            timeline = self._timeline
            if variation is not None and variation not in range(len(timeline.tips)):
                raise ValueError(
                    f"variation must be from 0 to {len(timeline.tips) - 1}, not {brief(variation)}."
                )
            tip = timeline.line[-1] if variation is None else timeline.tips[int(variation)]
            if moves not in range(tip.depth + 1):
                raise ValueError(f"moves must be from 0 to {tip.depth}, not {brief(moves)}.")
            timeline.go(tip)
            timeline.at = int(moves)
        self._tell_watchers()

    @property
    def variations(self) -> list[tuple[Move, ...]]:
        """Every line played, whole, the first line first."""
        lines = []
        for tip in self._timeline.tips:
            nodes = [tip]
            while nodes[-1].parent:
                nodes.append(nodes[-1].parent)
            lines.append(_moves_of(reversed(nodes)))
        return lines

    def _tell_watchers(self) -> None:
        """Outside the lock: a watcher takes its own, and the opposite order could deadlock."""
        for watcher in list(self._watchers):
            watcher()

    def save(self, path: str | PathLike[str]) -> None:
        """Write the whole match to a file that `pw.load` opens. A failure harms no older file."""
        from ..saves import save

        save(self, path)

    # Display.

    def _scene(self, seat: int | None = None) -> Scene:
        return self.game.scene(self._timeline.node.state, View(seat, self.names))

    def __repr__(self) -> str:
        return self.describe()

    def _repr_png_(self) -> tuple[bytes, dict[str, Any]] | None:
        from ..view.still import still

        node = self._timeline.node
        rolls = node.rolls if node.move else ()
        return still(self._scene(), headline(node.state, self.names), rolls)


def headline(state: State, names: Sequence[str]) -> str:
    """Whose decision it is, or how the game ended."""
    if not state.outcome:
        return f"{names[state.seat]} to play"
    winners = listing(names[seat] for seat in state.outcome.winners)
    return {
        "win": f"{winners} wins",
        "shared": f"{winners} share the win",
        "loss": "The game is lost",
        "no_winner": "Nobody wins",
    }[state.outcome.result]


def in_words(game: AnyGame, state: State, view: View) -> str:
    heading = f"{game.title}, round {state.round}. {headline(state, view.names)}."
    return f"{heading}\n{game.describe(state, view)}".rstrip()


def checked_seed(seed: int | None) -> int:
    if seed is None:
        return secrets.randbelow(10**9)
    if not hasattr(seed, "__index__") or abs(seed) >= 2**64:
        raise ValueError(f"seed must be a whole number below 2**64, not {brief(seed)}.")
    return int(operator.index(seed))


def checked_names(game: AnyGame, names: Sequence[str] | None) -> tuple[str, ...]:
    """A name for each seat. A blank one falls back on the game's own."""
    unnamed = range(len(game.seat_names), game.players)
    usual = [*game.seat_names, *(f"Player {seat + 1}" for seat in unnamed)]
    if names is None:
        names = [""] * game.players
    if (
        isinstance(names, str)
        or not isinstance(names, Collection)
        or len(names) != game.players
        or not all(isinstance(name, str) for name in names)
    ):
        raise ValueError(
            f"names must be a list of {count(game.players, 'name')}, not {brief(names)}."
        )
    chosen = tuple(" ".join(name.split()) or usual[seat] for seat, name in enumerate(names))
    for name in chosen:
        if len(name) > LONGEST_NAME:
            raise ValueError(f"A name has at most {LONGEST_NAME} characters: {brief(name)}.")
        if any(ord(letter) < 32 or 0xD800 <= ord(letter) < 0xE000 for letter in name):
            raise ValueError(f"A name cannot hold control characters: {brief(name)}.")
    return chosen


def _verdict(game: AnyGame, state: State, move: Move) -> Move | Refusal:
    for candidate in game.candidates(state):
        if candidate == move:  # the game's own copy is played: the caller's may hold 1.0 for 1
            return game.why_not(state, candidate) or candidate
    try:
        explained = game.why_not(state, move)
    except (LookupError, TypeError, ValueError, AttributeError):
        explained = None  # another game's move, or one with fields that make no sense here
    return explained or LEGAL_MOVES.refuse("That is not a move in this position.")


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


def _as_data(position: Mapping[str, Any]) -> dict[str, Any]:
    """A private copy, in the form that a saved game will bring back."""
    try:
        data: dict[str, Any] = json.loads(json.dumps(dict(position), allow_nan=False))
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"A position is a dict of numbers, text, lists and dicts ({error})."
        ) from None
    return data
