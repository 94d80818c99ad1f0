"""What a click on each square tries: whole walks, made of single steps."""

from collections.abc import Iterable
from itertools import pairwise

from piecepack_widgets import Action, Move, Spot
from piecepack_widgets.kit import Foresight, Square, bearing, beside, count, ways

from .board import tile_at, tiles_left
from .state import (
    CORNERS,
    FIGHT,
    LOSE_SUN,
    ROLL,
    SPEND_ARMS,
    STEPS,
    STOP,
    Start,
    Step,
    Town,
    ZombieGame,
)

_Route = tuple[Square, ...]
_ROLL, _FIGHT = Action([ROLL], "Roll to move"), Action([FIGHT], "Roll to fight")


def buttons(state: Town) -> list[Action]:
    spend = Action([SPEND_ARMS], f"Spend {count(state.shortfall, 'arms coin')} and win")
    is_last = state.health[state.seat] == 1
    loss = "Lose your last sun coin and die" if is_last else "Lose a sun coin and fight on"
    return [_ROLL, Action([STOP], "Stop here"), _FIGHT, spend, Action([LOSE_SUN], loss)]


def spots(game: ZombieGame, state: Town, squares: Iterable[Square]) -> list[Spot]:
    pawn = state.pawns[state.seat] or (0, 0)
    found = {
        (x, y): Spot(x, y, [Step(x - pawn[0], y - pawn[1])], _label(state, (x, y)))
        for x, y in squares
    }
    if state.phase == "place":
        for corner, square in CORNERS.items():
            found[square].attempts = [Action([Start(corner)], f"Start in the {corner}")]
    elif state.phase == "walk":
        sight = Foresight(game, state, trusting=True)
        clear, fighting = (_routes(state, sight, through) for through in (False, True))
        for square, route in (fighting | clear).items():
            _offer_walk(state, found[square], route)
        found[pawn].attempts = ()  # people click a pawn to pick it up, not to end their move
    elif state.phase == "roll":
        found[pawn].attempts = [_ROLL]
    elif state.phase == "fight":
        found[pawn].attempts, found[pawn].tone = [_FIGHT], "risk"
    return list(found.values())


def added_label(state: Town, move: Move) -> str:
    """A house rule's move, with its squares given from the pawn: no square shows its numbers."""
    pawn, words = state.pawns[state.seat], str(move)
    for field, told in (("start", "from {} to"), ("place", "{}")):
        square = getattr(move, field, None)
        if pawn and type(square) is tuple and [*map(type, square)] == [int, int]:
            way = "here" if square == pawn else bearing(square, pawn)
            words = words.replace(str(square), told.format(way), 1)
    return "" if words == str(move) else words[:1].upper() + words[1:]


def _label(state: Town, square: Square) -> str:
    on_exit = tile_at(square) == state.exit
    if square in state.zombies:
        return "A zombie on the exit" if on_exit else "A zombie"
    return "The exit" if on_exit else ""


def _routes(state: Town, sight: Foresight[Town], through_zombies: bool) -> dict[Square, _Route]:
    """The squares within the steps left, with one step into the unknown."""

    def onward(square: Square) -> Iterable[Square]:
        if square not in state.ground or (square in state.zombies and not through_zombies):
            return ()
        return [there for there in beside(square) if tiles_left(state) or there in state.ground]

    def is_shut(route: _Route) -> bool:
        return sight.refuses(*_steps_along(_walked(state, route)))

    return ways(state.pawn, onward, state.steps, is_shut)


def _walked(state: Town, route: _Route) -> _Route:
    """As far as the first zombie, where there is a new decision to make."""
    return next((route[: at + 1] for at, s in enumerate(route) if s in state.zombies), route)


def _steps_along(route: _Route) -> list[Step]:
    return [STEPS[beside(here).index(there)] for here, there in pairwise(route)]


def _offer_walk(state: Town, spot: Spot, route: _Route) -> None:
    goal, where, walked = route[-1], bearing(route[-1], route[0]), _walked(state, route)
    if walked != route:
        label, spot.tone = f"Head {where}, stopping to fight on the way", "quiet"
    elif goal in state.zombies:
        label, spot.tone = f"Attack the zombie {where}", "risk"
    elif goal not in state.ground:
        label, spot.tone = f"Explore {where}", "pick"
    else:
        label = f"Walk {where}"
    walk = Action(_steps_along(walked), label, preview=state.ground.trail(walked), piece=state.seat)
    spot.label = "" if goal in state.zombies else spot.label  # the action says it
    # The leap stays as an attempt, so that the rules can explain it to one who types it.
    spot.attempts = [walk, *spot.attempts] if len(route) > 2 else [walk]
