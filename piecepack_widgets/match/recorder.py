"""The referee of a match: it can follow a script, and it writes everything down."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar, cast

from ..engine.chance import Die, Referee, streams_of
from ..engine.discretion import facts_for
from ..engine.events import Event
from ..engine.game import Game
from ..engine.remarks import remarks_for
from ..engine.rules import Rule
from ..engine.wording import fill
from .draws import Draw, scripted_face

T = TypeVar("T")


class Recorder(Referee):
    """Scripted results come first and the seeded streams after.

    A scripted result still uses up its place in the stream, so a stream's position is always
    the number of rolls or draws so far. `spent` gives those that came before the record began.
    """

    def __init__(
        self,
        game: Game[Any],
        names: Sequence[str],
        seed: int,
        streams: tuple[int, int] = (0, 0),
        rolls: Iterable[int] = (),
        draws: Iterable[object] = (),
        spent: Callable[[int], int] | None = None,
    ) -> None:
        super().__init__(seed)
        dice, deal = streams_of(self)
        dice.position, deal.position = streams
        self._spent, self._skipped = spent, [0, 0]
        self._game, self._names = game, names
        self.on_event: Callable[[Event], None] | None = None
        self._scripted_rolls, self._scripted_draws = deque(rolls), deque(draws)
        self._narrated = 0
        self.rolls: list[tuple[Die, int]] = []
        self.draws: list[Draw] = []
        self.events: list[Event] = []

    @property
    def streams(self) -> tuple[int, int]:
        dice, deal = streams_of(self)
        return dice.position - self._skipped[0], deal.position - self._skipped[1]

    def _skip_the_spent(self, stream: int) -> None:
        """Only once a stream has a say, because finding out takes many deals."""
        if self._spent and not self._skipped[stream]:
            self._skipped[stream] = self._spent(stream)
            streams_of(self)[stream].position += self._skipped[stream]

    def roll(self, die: Die) -> int:
        if not self._scripted_rolls:
            self._skip_the_spent(0)
        face = super().roll(die)
        if self._scripted_rolls:
            face = scripted_face(die, self._scripted_rolls.popleft())
        self.rolls.append((die, face))
        return face

    def pick(self, items: Sequence[T], weights: Sequence[float] | None = None) -> T:
        if not isinstance(items, Sequence):
            raise TypeError(
                f"pick needs a list or tuple, not a {type(items).__name__}: "
                "a set's order changes from run to run."
            )
        if not self._scripted_draws:
            self._skip_the_spent(1)
        draw = Draw(items, weights, super().pick(range(len(items)), weights))
        if self._scripted_draws:
            draw = draw.scripted(self._scripted_draws.popleft())
        self.draws.append(draw)
        return cast(T, draw.item)

    def say(self, rule: Rule, template: str, /, gist: str = "", **facts: object) -> None:
        rolls = tuple(self.rolls[self._narrated :])
        self._narrated = len(self.rolls)
        game, names = self._game, self._names
        public = facts_for(game, facts, None)
        told = range(game.players if public is not facts else 0)
        private = tuple(fill(template, facts_for(game, facts, seat), names) for seat in told)
        events = [
            Event(fill(each.template, each.facts, names), game.rule(each.rule))
            for each in remarks_for(self)
        ]
        events.append(Event(fill(template, public, names), game.rule(rule), rolls, private))
        for event in events:
            self.events.append(event)
            if self.on_event:
                self.on_event(event)
