"""Moves that say where they are clicked: at their `place`, after their `start` if they have one."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from ..engine.scene import Action, Piece, Scene, Spot, Tone, View
from ..render.marks import GOLD
from ..shapes import ellipse, rect
from .areas import Area
from .piles import shows_a_count

# The rectangles of a place, and none for what is no place on the board.
AreasOf = Callable[[Any], Sequence[Area]]


class Picked(NamedTuple):
    """The first click of two."""

    start: Any


def add_moves(
    scene: Scene, actions: Iterable[tuple[Action, bool]], view: View, areas_of: AreasOf
) -> None:
    """Make each action of one move clickable. It comes with whether it is legal."""
    at: dict[Any, list[tuple[Action, bool]]] = defaultdict(list)
    starting: dict[Any, list[tuple[Action, bool]]] = defaultdict(list)
    # In a scene with clicks of its own, a shortcut would turn those into menus.
    has_room = not any(spot.attempts for spot in scene.spots)
    for action, is_legal in actions:
        move = action.moves[0]
        place, start = getattr(move, "place", None), getattr(move, "start", None)
        if not areas_of(place):
            scene.buttons = [*scene.buttons, action if action.label else move]
            if has_room and areas_of(start):  # the piece leaves the board
                at[start].append((action, is_legal))
        elif areas_of(start):
            starting[start].append((action, is_legal))
        else:
            at[place].append((action, is_legal))
    movable = [start for start, tries in starting.items() if _has_legal(tries)]
    picked = view.selected.start if isinstance(view.selected, Picked) else None
    has_single_clicks = any(map(_has_legal, at.values()))
    second_clicks: list[tuple[Action, bool]] = []
    if picked in movable:
        _show_picked(scene, areas_of(picked))
        at = defaultdict(list, {picked: [(Action((), "Put it back"), True)]})
        second_clicks = starting[picked]
    elif len(movable) == 1 and has_room and not has_single_clicks:  # it needs no first click
        second_clicks = [(action, True) for action, is_legal in starting[movable[0]] if is_legal]
    for action, is_legal in second_clicks:
        at[getattr(action.moves[0], "place", None)].append((action, is_legal))
    # Once a piece is picked, a click where it can go is that move, even onto another piece.
    spoken_for = [p for p, tries in at.items() if picked in movable and _has_legal(tries)]
    for start, tries in starting.items():
        if start not in movable:
            at[start].append((tries[0][0], False))
        elif start not in spoken_for:
            first_click = Action((), f"Choose the piece on {start}", select=Picked(start))
            at[start].append((first_click, True))
    scene.complete |= bool(starting)  # or the moves behind a first click would get buttons
    _merge(scene, at, areas_of, quiet=movable if picked in movable else ())


def _has_legal(tries: Iterable[tuple[Action, bool]]) -> bool:
    return any(is_legal for _, is_legal in tries)


def _show_picked(scene: Scene, areas: Sequence[Area]) -> None:
    for x, y, width, height in areas:
        is_round = any(spot.is_round and (spot.x, spot.y) == (x, y) for spot in scene.spots)
        shape = ellipse if is_round else partial(rect, radius=0.12)
        ring = shape(0, 0, width - 0.1, height - 0.1, "", GOLD, 0.07)
        scene.pieces = sorted([*scene.pieces, Piece(ring, x, y)], key=shows_a_count)
    scene.spots = [replace(spot, attempts=()) for spot in scene.spots]
    scene.prompt = "Click where it goes, or click it again to put it back."


def _merge(
    scene: Scene, at: dict[Any, list[tuple[Action, bool]]], areas_of: AreasOf, quiet: Sequence[Any]
) -> None:
    if not at:
        return
    scene.spots = spots = list(scene.spots)
    found = {(s.x, s.y, s.width, s.height): number for number, s in enumerate(spots)}
    for place, tries in at.items():
        actions, legal = [a for a, _ in tries], [a for a, is_legal in tries if is_legal]
        tone: Tone = "quiet" if place in quiet else "pick"
        if moves := [action.moves[0] for action in legal if action.moves]:
            tone = "risk" if any(getattr(m, "tone", "") == "risk" for m in moves) else "go"
        for area in areas_of(place):
            if area not in found:
                found[area] = len(spots)
                spots.append(Spot(area.x, area.y, (), "", area.width, area.height))
            spot = spots[found[area]]
            is_lit = spot.tone != "quiet" and spot.attempts and tone != "risk"
            tone = spot.tone if is_lit or not legal else tone
            spots[found[area]] = replace(spot, attempts=[*spot.attempts, *actions], tone=tone)
