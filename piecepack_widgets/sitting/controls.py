"""The part of a frame that is about the table, and not about the position."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..engine.rules import Refusal
from ..engine.state import Move
from .acts import Act
from .enquiry import Question
from .seating import Occupant
from .summary import Summary


class Reply(NamedTuple):
    label: str
    act: Act
    is_usual: bool = True


class Interruption(NamedTuple):
    """Why no person is to move just now. With no `prompt`, the position's own stands."""

    prompt: str | None
    replies: Sequence[Reply] = ()


class Halt(NamedTuple):
    """The move of a click that the rules refused, after they had allowed its first ones."""

    move: Move
    refusal: Refusal


class Controls(NamedTuple):
    game_number: int = 0  # it goes up when another match, or other seats, come to the table
    seats: tuple[Occupant, ...] = ()
    doubt: str = ""  # why the seats must be confirmed before play goes on
    interruption: Interruption | None = None
    question: Question | None = None  # about real dice or tiles
    length: int = 0  # of the line in view
    variation: int = 0
    forks: Sequence[tuple[int, Move | None]] = ()  # the first move of each later variation
    can_hide: bool = False  # somebody's secrets are on show
    is_hiding: bool = False
    is_shared: bool = False  # all the people are watching
    can_undo: bool = False
    can_step: bool = False
    can_watch: bool = False
    is_running: bool = False  # the bots play when their turn comes
    is_due: bool = False  # a bot, or the replay, is about to move
    is_thinking: bool = False  # about a hint, or a single step
    pace: float = 1
    last_game: Summary | None = None
    warnings: tuple[str, ...] = ()
    halt: Halt | None = None  # of the last click
    failure: Exception | None = None  # what a bot raised
