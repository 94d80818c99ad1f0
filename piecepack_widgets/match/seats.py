"""Who played each seat, as a match remembers it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

HUMAN = "human"


@dataclass(frozen=True)
class OwnBot:
    """A user's bot. Only its name is saved or pickled, so no file can make code run."""

    name: str
    function: Callable[..., Any] | None = field(default=None, compare=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return OwnBot, (self.name,)


# A name is HUMAN or one of our bots. None is a match that has never been at a table, and an
# empty tuple is one from a file that does not say.
SeatRecord = tuple[str | OwnBot, ...] | None
