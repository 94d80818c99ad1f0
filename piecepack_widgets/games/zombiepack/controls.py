"""What a click on each square tries: whole walks, made of single steps."""

from __future__ import annotations

from itertools import pairwise

from ...engine.scene import Action, Spot, Tone
from ...engine.shapes import Box
from ...parts.squares import Square, beside, seen_from
from ...render.marks import trail
from . import town
from .town import CORNERS, Start, Step, Town

Route = tuple[Square, ...]  # from the pawn's square on


def spots(state: Town, bounds: Box) -> list[Spot]:
    left, top, right, bottom = map(round, bounds)
    pawn = state.pawns[state.seat] or (0, 0)
    found = {
        (x, y): Spot(x, y, [Step(x - pawn[0], y - pawn[1])], _label(state, (x, y)))
        for x in range(left, right + 1)
        for y in range(top, bottom + 1)
    }
    if state.phase == "place":
        for corner, square in CORNERS.items():
            found[square].attempts = [Action([Start(corner)], f"Start in the {corner}")]
    elif state.phase == "walk":
        clear = _routes(state, pawn, through_zombies=False)
        for square, route in (_routes(state, pawn, through_zombies=True) | clear).items():
            spot = found[square]
            spot.label = "" if square in state.zombies else spot.label  # the action says it
            walk, spot.tone = _walk(state, route)
            # The leap stays as an attempt, so that the rules can explain it to one who types it.
            spot.attempts = [walk, *spot.attempts] if len(route) > 2 else [walk]
        found[pawn].attempts = ()  # people click a pawn to pick it up, not to end their move
    elif state.phase == "roll":
        found[pawn].attempts = [Action([town.ROLL], "Roll to move")]
    elif state.phase == "fight":
        found[pawn].attempts, found[pawn].tone = [Action([town.FIGHT], "Roll to fight")], "risk"
    return list(found.values())


def _label(state: Town, square: Square) -> str:
    on_exit = town.tile_at(square) == state.exit
    if square in state.zombies:
        return "A zombie on the exit" if on_exit else "A zombie"
    return "The exit" if on_exit else ""


def _routes(state: Town, pawn: Square, through_zombies: bool) -> dict[Square, Route]:
    """A shortest route to each square within the steps left, and one step into the unknown."""
    routes: dict[Square, Route] = {pawn: (pawn,)}
    queue = [pawn]
    for square in queue:
        if len(routes[square]) > state.steps:
            break
        for near in beside(square):
            if near not in routes and (near in state.ground or town.tiles_left(state)):
                routes[near] = (*routes[square], near)
                if near in state.ground and (through_zombies or near not in state.zombies):
                    queue.append(near)
    del routes[pawn]
    return routes


def _walk(state: Town, route: Route) -> tuple[Action, Tone]:
    """The walk as far as the first zombie, where there is a new decision to make."""
    goal, where = route[-1], seen_from(route[0], route[-1])
    stop = next((at for at, s in enumerate(route) if s in state.zombies), len(route) - 1)
    walked = route[: stop + 1]
    steps = [town.STEPS[beside(a).index(b)] for a, b in pairwise(walked)]
    tone: Tone
    if walked != route:
        label, tone = f"Head {where}, stopping to fight on the way", "quiet"
    elif goal in state.zombies:
        label, tone = f"Attack the zombie {where}", "risk"
    elif goal not in state.ground:
        label, tone = f"Explore {where}", "pick"
    else:
        label, tone = f"Walk {where}", "go"
    return Action(steps, label, preview=[trail(walked)]), tone
