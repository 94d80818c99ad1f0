"""What a click tries in Shamble-Con."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache

from ...engine.scene import Action, Piece, Spot, Tone, View
from ...engine.shapes import INK, Art, arrow
from ...engine.state import Move
from . import art
from .hall import CARD_TYPES, Hall, within_one_move
from .layout import stages, strips
from .rules import ShambleConRules
from .state import END_ACTIONS, END_TURN, Convention, attempt, go, knock, lay, raise_zombie, stand
from .words import space_label


def active_pawn(state: Convention, view: View) -> int:
    """The pawn that was clicked while it can act, and otherwise one that can."""
    lying, pawns = state.lying[state.seat], state.pawns[state.seat]

    def merit(at: int) -> tuple[bool, ...]:
        able = not lying[at] or state.room[pawns[at]] > 0
        return state.actions[at] > 0, able, at + 1 == view.selected, not lying[at]

    return max(range(len(pawns)), key=merit) + 1


def buttons(game: ShambleConRules, state: Convention) -> list[Action]:
    if state.stand_ups:
        return [
            Action([END_TURN], "End my turn"),
            Action((), "Let a bot choose my stand-ups", autoplay=True),
        ]
    return [
        attempt_action(game.hall, state.pawns[state.seat][0]),
        Action([END_ACTIONS], "End my actions"),
        Action((), "Let a bot finish my turn", autoplay=True),
    ]


def attempt_action(hall: Hall, area: int) -> Action:
    return Action([attempt(hall.names[area])], f"Attempt {hall.titles[area]}")


def space_spots(game: ShambleConRules, state: Convention, view: View, pawn: int) -> list[Spot]:
    hall = game.hall
    walks = _walks(game, state, pawn) if view.acting and not state.stand_ups else {}
    spots = []
    for space, rectangles in enumerate(_rectangles(hall)):
        attempts: Sequence[Action] = ()
        tone: Tone = "go"
        if view.acting and state.stand_ups:
            attempts, tone = _raising(hall, space), "pick"
        elif view.acting:
            attempts, tone = _aimed_at(game, state, pawn, space, walks)
        label = space_label(game, state, space)
        spots += [Spot(x, y, attempts, label, w, h, tone) for x, y, w, h in rectangles]
    return spots


def pawn_spots(
    game: ShambleConRules, state: Convention, pawn: int, drawn: Sequence[Piece]
) -> list[Spot]:
    """The active pawn has none while it stands, so that a click on it reaches its space."""
    spots, home = [], game.homes[state.seat]
    way_home = _walks(game, state, pawn).get(home, ())
    # Pawns that are home cover the start, so a click on one must also be able to join them.
    joining = [_walk(game.hall, pawn, way_home)] if len(way_home) > 1 else []
    for number, piece in enumerate(drawn, 1):
        if state.lying[state.seat][number - 1]:
            action = Action([stand(number)], f"Pawn {number}: stand up", select=number)
        elif number != pawn and state.actions[number - 1]:
            action = Action((), f"Select pawn {number}", select=number)
        else:
            continue
        width, height = 0.62 * piece.size, 0.9 * piece.size
        attempts = [action, *joining] if state.pawns[state.seat][number - 1] == home else [action]
        spots.append(Spot(piece.x, piece.y, attempts, f"Pawn {number}", width, height, "pick"))
    return spots


@lru_cache(maxsize=16)
def _rectangles(hall: Hall) -> list[list[tuple[float, float, int, int]]]:
    return [strips(cells) for cells in hall.cells]


@lru_cache(maxsize=2**14)
def _raising(hall: Hall, space: int) -> tuple[Action]:
    label = f"Stand a zombie up at {hall.titles[space]}"
    return (Action([raise_zombie(hall.names[space])], label),)


def _walks(game: ShambleConRules, state: Convention, pawn: int) -> dict[int, tuple[int, ...]]:
    """The shortest way, from the pawn's own space, to wherever its actions can take it."""
    here, discs = state.pawns[state.seat][pawn - 1], state.discs[state.seat]
    walks: dict[int, tuple[int, ...]] = {here: (here,)}
    frontier = [here]
    for space in frontier:
        if len(walks[space]) <= state.actions[pawn - 1]:
            for there in within_one_move(game.hall, discs, space):
                if there not in walks and game.why_not_enter(state, there) is None:
                    walks[there] = (*walks[space], there)
                    frontier.append(there)
    return walks


def _aimed_at(
    game: ShambleConRules,
    state: Convention,
    pawn: int,
    space: int,
    walks: Mapping[int, tuple[int, ...]],
) -> tuple[Sequence[Action], Tone]:
    """The attempt whose refusal would help most comes first."""
    hall, here = game.hall, state.pawns[state.seat][pawn - 1]
    if space != here and space not in hall.neighbours[here]:
        refused = _out_of_reach(hall, pawn, space)
        return [_walk(hall, pawn, walks[space]), *refused[1:]] if space in walks else refused, "go"
    name, title, stage = hall.names[space], hall.titles[space], stages(hall)[space]
    victim = max(game.standing_zombies(state, space) - 1, 0)
    x, y, size = stage.zombie(victim, True, any(space in own for own in state.pawns))
    hit = Action(
        [knock(pawn, name)],
        f"Pawn {pawn}: knock a zombie down at {title}",
        select=pawn,
        preview=[Piece(art.burst(), x, y, size=size * 1.1)],
    )
    ghost = Piece(art.disc(game.start_numbers[state.seat]), stage.x, stage.y, opacity=0.7)
    label = f"Pawn {pawn}: lay a disc at {title}"
    others = [Action([lay(pawn, name)], label, select=pawn, preview=[ghost])]
    if space == here and stage.kind in CARD_TYPES:
        others.append(attempt_action(hall, space))
    attempts = [hit, *others] if space == here else [_walk(hall, pawn, (here, space)), hit, *others]
    sure = (action.moves[0] for action in attempts if action is not hit)
    return attempts, "go" if any(game.why_not(state, move) is None for move in sure) else "risk"


@lru_cache(maxsize=2**14)
def _out_of_reach(hall: Hall, pawn: int, space: int) -> list[Action]:
    """These will be refused. They are here so that a click, or typed notation, is explained."""
    deeds = ((go, "move to"), (knock, "knock a zombie down at"), (lay, "lay a disc at"))
    name, title = hall.names[space], hall.titles[space]
    return [Action([make(pawn, name)], f"Pawn {pawn}: {deed} {title}") for make, deed in deeds]


@lru_cache(maxsize=1024)
def _walk(hall: Hall, pawn: int, way: tuple[int, ...]) -> Action:
    moves: list[Move] = [go(pawn, hall.names[space]) for space in way[1:]]
    label = f"Pawn {pawn}: move to {hall.titles[way[-1]]}"
    if len(moves) > 1:
        label += f" ({len(moves)} actions)"
    return Action(moves, label, select=pawn, preview=_trail(hall, way))


@lru_cache(maxsize=1024)
def _trail(hall: Hall, way: tuple[int, ...]) -> tuple[Piece]:
    places = stages(hall)
    points = [(places[space].x, places[space].y) for space in way]
    return (Piece(Art(arrow(points, INK + "c0", 0.09)), 0, 0),)
