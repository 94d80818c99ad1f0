"""What happened in a move, as the referee was told it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from .chance import Die
from .rules import Rule


@dataclass(frozen=True, slots=True)
class Event:
    """One thing that happened, with the dice that were rolled for it. `text` holds no secret."""

    text: str
    rule: Rule
    rolls: tuple[tuple[Die, int], ...] = ()
    private: tuple[str, ...] = ()  # the text for each seat, if it tells a secret

    def told_to(self, seat: int | None) -> Event:
        if seat is None or not self.private:
            return self
        return Event(self.private[seat], self.rule, self.rolls)

    def __repr__(self) -> str:
        return f"{self.text} [{'our ruling' if self.rule.ruling else 'rule'}: {self.rule.title}]"


class Events(tuple[Event, ...]):
    """Events in order. They print a line each."""

    def __repr__(self) -> str:
        return "\n".join(map(repr, self))

    def __getitem__(self, at: Any) -> Any:
        found = super().__getitem__(at)
        return Events(found) if isinstance(at, slice) else found


def heard_by(seat: int | None, events: Iterable[Event]) -> list[str]:
    return [event.told_to(seat).text for event in events]
