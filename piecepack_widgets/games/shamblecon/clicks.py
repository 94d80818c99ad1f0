"""What a click tries in Shamble-Con."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from piecepack_widgets import Action, Piece, Spot, View
from piecepack_widgets.kit import reach

from . import art
from .board import CARD_TYPES, Venue, within_one_move
from .legality import why_not_enter
from .pieces import standing_zombies
from .state import (
    END_ACTIONS,
    END_TURN,
    Convention,
    ShambleGame,
    attempt,
    go,
    knock,
    lay,
    raise_zombie,
    stand,
)
from .words import space_label

_Walks = dict[str, tuple[str, ...]]


def active_pawn(state: Convention, view: View) -> int:
    """The pawn that was clicked while it can act, and otherwise one that can."""
    lying, pawns = state.lying[state.seat], state.pawns[state.seat]

    def merit(at: int) -> tuple[bool, ...]:
        able = not lying[at] or pawns[at] in state.room
        return state.actions[at] > 0, able, at + 1 == view.selected, not lying[at]

    return max(range(len(pawns)), key=merit) + 1


def buttons(game: ShambleGame, state: Convention) -> list[Action]:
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


def attempt_action(hall: Venue, area: str) -> Action:
    return Action([attempt(area)], f"Attempt {hall.titles[area]}")


def spots(
    game: ShambleGame, state: Convention, view: View, pawn: int, drawn: Sequence[Piece]
) -> list[Spot]:
    """`drawn` are the pawns that can be chosen."""
    hall, found = game.hall, []
    walks = _walks(game, state, pawn) if view.acting and not state.stand_ups else {}
    for space in hall.worth_a_spot([*state.pawns[state.seat], *walks, *state.fallen]):
        attempts: Sequence[Action] = ()
        tone: Literal["go", "risk", "pick"] = "go"
        if view.acting and state.stand_ups:
            attempts, tone = _raising(hall, space), "pick"
        elif view.acting:
            attempts, tone = _aimed_at(game, state, pawn, space, walks)
        found += hall.spots(space, attempts, space_label(game, state, space), tone)
    return found + _pawn_spots(game, state, pawn, drawn, walks)


def _pawn_spots(
    game: ShambleGame, state: Convention, pawn: int, drawn: Sequence[Piece], walks: _Walks
) -> list[Spot]:
    """The active pawn has none while it stands, so that a click on it reaches its space."""
    spots, home = [], game.homes[state.seat]
    way_home = walks.get(home, ())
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


@lru_cache(maxsize=2**14)
def _raising(hall: Venue, space: str) -> tuple[Action]:
    label = f"Stand a zombie up at {hall.titles[space]}"
    return (Action([raise_zombie(space)], label),)


def _walks(game: ShambleGame, state: Convention, pawn: int) -> _Walks:
    """The shortest way, from the pawn's own space, to wherever its actions can take it."""

    def onward(space: str) -> list[str]:
        near = within_one_move(game.hall, state.discs[state.seat], space)
        return [there for there in near if why_not_enter(game, state, there) is None]

    found = reach([state.pawns[state.seat][pawn - 1]], onward, within=state.actions[pawn - 1])
    return {space: tuple(found.route(space)) for space in found}


def _aimed_at(
    game: ShambleGame, state: Convention, pawn: int, space: str, walks: _Walks
) -> tuple[Sequence[Action], Literal["go", "risk"]]:
    """The attempt whose refusal would help most comes first."""
    hall, here = game.hall, state.pawns[state.seat][pawn - 1]
    if space != here and space not in hall.beside[here]:
        refused = _out_of_reach(hall, pawn, space)
        return [_walk(hall, pawn, walks[space]), *refused[1:]] if space in walks else refused, "go"
    title, victim = hall.titles[space], max(standing_zombies(game, state, space) - 1, 0)
    x, y, size = art.zombie_slot(hall, space, victim, True, any(space in p for p in state.pawns))
    label, burst = f"Pawn {pawn}: knock a zombie down at {title}", Piece(art.BURST, x, y, size=size)
    hit = Action([knock(pawn, space)], label, select=pawn, preview=[burst])
    ghost = Piece(art.disc(game.start_numbers[state.seat]), *hall.centre(space), opacity=0.7)
    label = f"Pawn {pawn}: lay a disc at {title}"
    others = [Action([lay(pawn, space)], label, select=pawn, preview=[ghost])]
    if space == here and hall.kinds[space] in CARD_TYPES:
        others.append(attempt_action(hall, space))
    attempts = [hit, *others] if space == here else [_walk(hall, pawn, (here, space)), hit, *others]
    sure = (action.moves[0] for action in attempts if action is not hit)
    return attempts, "go" if any(game.why_not(state, move) is None for move in sure) else "risk"


@lru_cache(maxsize=2**14)
def _out_of_reach(hall: Venue, pawn: int, space: str) -> list[Action]:
    """These will be refused. They are here so that a click, or typed notation, is explained."""
    deeds = ((go, "move to"), (knock, "knock a zombie down at"), (lay, "lay a disc at"))
    title = hall.titles[space]
    return [Action([make(pawn, space)], f"Pawn {pawn}: {deed} {title}") for make, deed in deeds]


@lru_cache(maxsize=1024)
def _walk(hall: Venue, pawn: int, way: tuple[str, ...]) -> Action:
    moves = [go(pawn, space) for space in way[1:]]
    label = f"Pawn {pawn}: move to {hall.titles[way[-1]]}"
    if len(moves) > 1:
        label += f" ({len(moves)} actions)"
    return Action(moves, label, select=pawn, preview=hall.trail(way))
