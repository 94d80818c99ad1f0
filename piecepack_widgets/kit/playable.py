"""What the kit asks of a game."""

from collections.abc import Iterable
from typing import Any, Protocol

from ..engine.rules import Refusal
from ..engine.state import Move


class Playable(Protocol):
    """Any game is one. Extend it to give a type to `game` in files that its class imports."""

    players: int

    def __hash__(self) -> int: ...

    def candidates(self, state: Any) -> Iterable[Move]: ...

    def why_not(self, state: Any, move: Move) -> Refusal | None: ...

    def moves(self, state: Any) -> list[Move]: ...
