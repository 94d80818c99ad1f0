"""What matters in a position, for a game that would be too large to solve without saying so."""

from collections.abc import Callable
from typing import Any


class SolverKey:
    """The `key=` that `pw.solve` uses by default. Assign it to any name in the game's class.

    A subclass that changes how the game is played does not inherit it.
    """

    def __init__(self, key: Callable[[Any], object]) -> None:
        self.key = key
