"""A search's answer."""

from __future__ import annotations

from collections.abc import Generator
from dataclasses import dataclass
from typing import TypeVar

from ..engine.state import Move

T = TypeVar("T")
# Work that pauses often, so that whoever runs it can do other things between.
Thinking = Generator[None, None, T]


@dataclass(frozen=True)
class Advice:
    """`worth` is the seat's chance of winning after `move`, with a draw counting as a share.

    `gain` is how much less `rival`, the next best move, is worth. `error` is the standard error
    of that, if it comes from a sample.
    """

    move: Move
    rival: Move | None = None
    worth: float = 0
    gain: float = 0
    error: float = 0
    is_forced: bool = False
    is_proven: bool = False  # that `worth` can be had, and that no move gives more
    is_trusting: bool = False  # whether that proof takes some seats for partners, on a guess
    is_guessed: bool = False  # whether the progress score stood in for playing to the end
    is_naive: bool = False  # whether rivals were taken to answer at random


def finish(thinking: Thinking[T]) -> T:
    while True:
        try:
            next(thinking)
        except StopIteration as done:
            answer: T = done.value
            return answer
