"""What a view can ask of a sitting."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import dataclass_transform

from ..engine.game import AnyGame
from ..engine.scene import Action
from ..match.match import Match
from ..match.tree import Node
from .seating import Seats


@dataclass_transform(frozen_default=True)
class Act:
    """It means the same whatever is on the screen."""

    def __init_subclass__(cls) -> None:
        dataclass(cls, frozen=True)


class FrameAct(Act):
    """It answers one frame, and is dropped if that frame has gone."""


class Play(FrameAct):
    action: Action


class AskHint(FrameAct):
    pass


class ShowCards(FrameAct):
    """The person to move says that nobody else is looking."""


class ShareScreen(FrameAct):
    """The people say that they need not be asked while none sees more than the others."""


class Undo(FrameAct):
    """Back to a person's last decision."""


class Redo(FrameAct):
    pass


class Tell(FrameAct):
    """What a real die showed, or what was really drawn."""

    result: int | str


class LeaveToChance(FrameAct):
    """The seed decides what has not been told."""


class PlayAgain(FrameAct):
    pass


class PlayPositionAgain(FrameAct):
    pass


class ResumeLast(FrameAct):
    """Take up the game that the frame offers back."""


class DismissLast(FrameAct):
    pass


class ResumeAutosave(FrameAct):
    pass


class StartAfresh(FrameAct):
    """Turn down the game in the autosave file."""


class Jump(Act):
    """To a move of the line in view, or of a variation. Too far is its end."""

    moves: int
    variation: int | None = None


class Pause(Act):
    """`moves` is the move on the screen, which the bots may have left behind by now."""

    moves: int | None = None


class Watch(Act):
    """Let the bots play, or the game replay."""


class StepOnce(Act):
    pass


class Annotate(Act):
    match: Match
    node: Node
    text: str


class SetPace(Act):
    """How much to stretch the bots' pauses. At 0 they play as fast as they can think."""

    pace: float


class HideCards(Act):
    """Show only what everybody may see, until the cards are asked for again."""


class TakeOver(Act):
    """A person takes a bot's seat."""

    seat: int


class Reseat(Act):
    seats: Seats
    names: Sequence[str]


class Open(Act):
    """Go on with another match. Without `seats`, it has the ones that it remembers."""

    match: Match
    seats: Seats = None


class Switch(Act):
    """To the game of that kind that was last on this table, or to a new one."""

    game: type[AnyGame]
