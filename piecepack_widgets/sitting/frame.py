"""All that one viewer may see of one position. Secrets are filtered here, and nowhere else."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from ..engine.additions import description
from ..engine.chance import Die
from ..engine.clashes import ours
from ..engine.events import Event, Events
from ..engine.scene import Piece, Scene, View
from ..engine.state import State
from ..match.match import Match
from ..match.replaying import effects
from ..match.scenery import bare_table
from ..match.tree import Node
from ..match.words import headline, in_words
from .changes import Changes
from .controls import Controls
from .glimpses import glimpses
from .hint import Hint
from .offer import Offer
from .seating import is_in_mid_click

MOST_STAGES = 14  # a longer way between two frames is not animated step by step


class LogEntry(NamedTuple):
    """One move's events. The deal has no round."""

    round: int | None
    events: Sequence[Event]
    note: str


class Throw(NamedTuple):
    rolls: Sequence[tuple[Die, int]]
    move: int  # so that the same faces twice are still two throws


class Passage(NamedTuple):
    """The way from one frame to a later one. Each scene is made when it is asked for."""

    stages: int
    scenes: Iterator[Scene]


class Frame:
    """It never changes, however the match goes on.

    What is slow is worked out on first use, so that a click is answered before the rest is known.
    """

    def __init__(
        self,
        match: Match,
        node: Node,
        viewer: int | None,
        *,
        number: int = 0,
        acting: bool = False,
        selected: Hashable = None,
        autoplay: bool = True,
        state: State | None = None,
        changes: Changes | None = None,
        hint: Hint | None = None,
        controls: Controls | None = None,
    ) -> None:
        """`state` stands in for the node's own, to show the middle of its move."""
        self._node, self._state = node, state or node.state
        self._autoplay, self._changes = autoplay, changes
        outcome = self._state.outcome
        self.number, self.game, self.names = number, match.game, match.names
        self.view = View(viewer, match.names, acting and not outcome, selected)
        self.moves_played, self.events = node.depth, self.told(node.events)
        self.rolls = self._open_rolls(node)
        self.is_over, self.headline = bool(outcome), headline(self._state, match.names)
        self.seat = None if outcome else self._state.seat
        self.winners = outcome.winners if outcome else ()
        self.ending_rule = self.game.rule(outcome.rule) if outcome else None
        self.hint, self.controls = hint, controls or Controls()

    @property
    def confidant(self) -> int | None:
        """The seat whose secrets it shows. When that changes, a view forgets that seat's input."""
        return self.view.seat if self.game.has_secrets else None

    def told(self, events: Iterable[Event]) -> Events:
        """As the viewer may hear them."""
        return Events(event.told_to(self.view.seat) for event in events)

    def _open_rolls(self, node: Node) -> Sequence[tuple[Die, int]]:
        """The dice of the deal may have decided a secret."""
        return node.rolls if node.parent or not self.game.has_secrets else ()

    @cached_property
    def offer(self) -> Offer:
        return Offer(self.game, self._state, self.view, self._autoplay)

    @property
    def scene(self) -> Scene:
        return self.offer.scene

    @property
    def prompt(self) -> str:
        if (interruption := self.controls.interruption) and interruption.prompt:
            return interruption.prompt
        if self.is_over:
            return self.events[-1].text if self.events else "The game is over."
        return self.scene.prompt or "Choose a move."

    @property
    def announcement(self) -> tuple[str, str]:
        """Who won, and why. The last event may say both, and they are not said twice."""
        why = self.prompt
        names_all = all(self.names[seat] in why for seat in self.winners)
        is_told = self.winners and names_all and re.search(r"\bwins?\b", why)
        return "Game over" if is_told or why.startswith(self.headline) else self.headline, why

    @property
    def description(self) -> str:
        """The game's own words for the position."""
        return description(self.game, self._state, self.view)

    @property
    def words(self) -> str:
        """The description, under a line that says whose turn it is."""
        return in_words(self.game, self._state, self.view)

    @property
    def win_chance(self) -> float | None:
        return (
            None
            if self.is_over or self.game.has_secrets
            else ours(self.game).win_chance(self._state)
        )

    @cached_property
    def changed(self) -> list[Piece]:
        """The pieces that have changed since the viewer's last turn."""
        return (
            self._changes.at(self._node, self.scene) if self._changes and self.view.acting else []
        )

    @property
    def throw(self) -> Throw:
        """The dice that the scene names, or else those of the move or the click just made."""
        if self.scene.dice is not None:
            return Throw(self.scene.dice, 0)
        node = next(n for n in self._node.back() if n.rolls or not is_in_mid_click(n.parent))
        return Throw(self._open_rolls(node), node.depth)

    def log(self, most: int) -> list[LogEntry]:
        """The latest moves, newest first."""
        return [
            LogEntry(
                node.parent.state.round if node.parent else None, self.told(node.events), node.note
            )
            for node in islice(self._node.back(), most)
            if node.events or node.note
        ]

    def since(self, earlier: Frame | None) -> Passage:
        """The scene after each effect between two frames. Empty unless they are a few moves
        apart in one line."""
        played = self._played_since(earlier) if earlier else []
        stages = sum(max(len(node.events), 1) for node in played)
        return Passage(stages, self._scenes(played))

    def glimpses_since(self, earlier: Frame | None) -> list[int]:
        """Which of those scenes need time to be read."""
        return glimpses(self.game, self._played_since(earlier) if earlier else [], self.names)

    def _played_since(self, earlier: Frame) -> list[Node]:
        way = list(islice(self._node.back(), MOST_STAGES + 1))
        is_whole = all(frame._state is frame._node.state for frame in (self, earlier))
        return way[: way.index(earlier._node)][::-1] if is_whole and earlier._node in way else []

    def _scenes(self, played: Sequence[Node]) -> Iterator[Scene]:
        view = View(None if self.controls.is_shared else self.view.seat, self.names)
        for node in played:
            for _, state in effects(self.game, node, self.names):
                yield ours(self.game).scene(state, view)


class UndealtFrame(Frame):
    """While a real deal is being asked about. It shows nothing of the seed's, which stands in."""

    description = words = "The game is being set up."
    win_chance = None

    def __init__(self, match: Match, number: int = 0, controls: Controls | None = None) -> None:
        super().__init__(match, match.tree.root, None, number=number, controls=controls)
        self.headline, self.seat, self.events, self.rolls = "Setting up", None, Events(), ()
        self.is_over, self.ending_rule = False, None
        self.offer.scene = bare_table(match.game)

    @property
    def throw(self) -> Throw:
        return Throw((), 0)

    def log(self, most: int) -> list[LogEntry]:
        return []
