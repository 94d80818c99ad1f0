"""What a player may do, and why not."""

from collections.abc import Iterable

from piecepack_widgets import Move, Refusal
from piecepack_widgets.kit import Phases

from . import rulebook as book
from .board import tiles_left
from .state import (
    FIGHT,
    LOSE_SUN,
    ROLL,
    SPEND_ARMS,
    STARTS,
    STEPS,
    STOP,
    Fight,
    LoseSun,
    Roll,
    SpendArms,
    Start,
    Step,
    Stop,
    Town,
    ZombieGame,
)

_PHASES = Phases(
    place=(book.START_TILE.refuse("First choose a square on the start tile."), Start),
    roll=(book.ROLL.refuse("Roll for your steps first."), Roll),
    walk=(book.ROLL.refuse("You have rolled, and there is no fight. Take your steps."), Step, Stop),
    fight=(book.FIGHT.refuse("A zombie is on your square. Roll to fight it first."), Fight),
    missed=(
        book.MISS.refuse("You missed. First spend arms or lose a sun coin."),
        SpendArms,
        LoseSun,
    ),
)
_OFFERED: dict[str, tuple[Move, ...]] = {
    "place": STARTS,
    "roll": (ROLL,),
    "walk": (*STEPS, STOP),
    "fight": (FIGHT,),
    "missed": (SPEND_ARMS, LOSE_SUN),
}


def candidates(game: ZombieGame, state: Town) -> Iterable[Move]:
    return _OFFERED[state.phase]


def why_not(game: ZombieGame, state: Town, move: Move) -> Refusal | None:
    if refusal := _PHASES.why_not(state, move):
        return refusal
    if isinstance(move, Step):
        return _why_not_step(state, move)
    if isinstance(move, Stop) and game.exact_movement:
        return book.EXACT.refuse("You still have {n:step} to take.", n=state.steps)
    return None


def _why_not_step(state: Town, step: Step) -> Refusal | None:
    length = abs(step.dx) + abs(step.dy)
    if length == 1 and tiles_left(state):
        return None
    x, y = pawn = state.pawn
    square = (x + step.dx, y + step.dy)
    if square not in state.ground and not tiles_left(state):
        return book.WALLS.refuse("No tile is left to lay there.")
    if length == 1:
        return None
    away = state.ground.distances(pawn).get(square, length)
    if abs(step.dx) == abs(step.dy) == 1:
        return book.STEP.refuse("You cannot step diagonally.")
    if away > state.steps:
        return book.ROLL.refuse(
            "That is {away:step} away, and you have {n}.", away=away, n=state.steps
        )
    if square not in state.ground:
        return book.LAYING.refuse("No tile is there yet. Step off an edge to lay one.")
    return book.SQUARES.refuse("Go one square at a time.")
