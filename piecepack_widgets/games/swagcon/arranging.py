"""How a SwagCon position is arranged by hand."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from piecepack_widgets import Piece
from piecepack_widgets.kit import Arranger, Dial, Handle, Square, Stamp

from . import art
from .legality import in_crowds_way
from .state import PHASES, Convention, SwagGame, lie_words

_Entries = dict[Any, Any]


def _position(game: SwagGame, state: Convention) -> _Entries:
    roll = [*state.pawn_faces, *state.crowd_faces]
    is_rolled = state.phase in PHASES[1:] and len(roll) == len(game.pawn_dice + game.crowd_dice)
    return {
        "pawns": state.pawns,
        "crowds": list(map(lie_words, state.crowds)),
        "hands": [_held(hand, True) for hand in state.hands],
        "used": [_held(hand, False) for hand in state.hands],
        "crowd_chits": list(map(" ".join, state.crowd_chits)),
        "booths": _layout(state),
        "stock": state.stock,
        "roll": roll if is_rolled else [],
        "phase": state.phase if is_rolled else "roll",
        "seat": state.seat,
        "first": state.first,
        "round": state.round,
    }


def _held(hand: dict[str, bool], is_face_up: bool) -> str:
    return " ".join(kind for kind in hand if hand[kind] == is_face_up)


def _layout(state: Convention) -> dict[str, str]:
    return state.booths | dict.fromkeys(state.crowd_booths, "crowd")


def _controls(game: SwagGame, state: Convention) -> Iterator[Handle | Stamp | Dial]:
    for booth, held in _layout(state).items():
        x, y, width, height = game.hall.areas(booth)[0]
        wares = art.people(art.CROWD_BOOTH) if held == "crowd" else art.chit(game.swag[held])
        piece = Piece(wares, x, y, size=min(width, height) * 0.8)
        yield Handle(piece, partial(_swap_booths, game, state, booth))
    for seat in range(game.players):
        yield Handle(("crowd", seat), partial(_move_crowd, game, state, seat))
        yield Handle(("pawn", seat), partial(_move_pawn, game, seat))
    yield Stamp("Turn a crowd", "Click the half that stays still.", partial(_pivot, game, state))
    about = "Click a booth to remove a chit. An empty one is filled again."
    yield Stamp("Empty a booth", about, partial(_take_stock, game, state))
    about = "Click a booth to give its chit. More clicks use it up, and put it back."
    for seat in range(game.players):
        yield Stamp("Give to {name}", about, partial(_give, game, state, seat), seat)
    roll = _position(game, state)["roll"]
    dice = [die for of in game.dice.values() for die in of]
    for at, die in enumerate(dice):
        faces = {0: "not rolled"} | {face: str(face) for face in die.faces}
        change = partial(_set_die, roll or [1] * len(dice), at)
        yield Dial(f"{die.name.capitalize()} die", roll[at] if roll else 0, faces, change)


def _place(game: SwagGame, cell: Square) -> str:
    if cell not in game.hall.place_at:
        raise ValueError("That is not an aisle, a booth or the title area.")
    return game.hall.place_at[cell]


def _booth(game: SwagGame, state: Convention, cell: Square) -> str:
    if (booth := game.hall.place_at.get(cell, "")) not in _layout(state):
        raise ValueError("Click a booth that has swag or crowd chits.")
    return booth


def _move_pawn(game: SwagGame, seat: int, cell: Square) -> _Entries:
    return {("pawns", seat): _place(game, cell)}


def _room_beside(game: SwagGame, state: Convention, seat: int, place: str) -> list[str]:
    """Where the other half of a seat's crowd could lie."""
    taken = in_crowds_way(game.hall, state, seat)
    return [near for near in game.hall.beside[place] if near not in taken]


def _move_crowd(game: SwagGame, state: Convention, seat: int, cell: Square) -> _Entries:
    """One half goes there, and the other beside it: east, south, or wherever there is room."""
    hall, place = game.hall, _place(game, cell)
    if place in hall.rooms:
        return {("crowds", seat): place}
    free = _room_beside(game, state, seat, place)
    if not free:
        raise ValueError("A crowd needs two spaces.")
    other = min(free, key=lambda near: (near in hall.rooms, hall.order[near] < hall.order[place]))
    return {("crowds", seat): f"{place} {other}"}


def _pivot(game: SwagGame, state: Convention, cell: Square) -> _Entries:
    hall, place = game.hall, _place(game, cell)
    for seat, lie in enumerate(state.crowds):
        if place in lie and place in hall.squares:
            other = lie[lie[0] == place]
            free = _room_beside(game, state, seat, place)
            return {("crowds", seat): f"{place} {free[(free.index(other) + 1) % len(free)]}"}
    raise ValueError("Click a half of a crowd that is in an aisle.")


def _swap_booths(game: SwagGame, state: Convention, booth: str, cell: Square) -> _Entries:
    if (other := _place(game, cell)) not in game.hall.booths:
        raise ValueError("A booth's chits go only to another booth.")
    swap = {booth: other, other: booth}
    return {
        "booths": {swap.get(at, at): held for at, held in _layout(state).items()},
        "crowd_chits": [" ".join(swap.get(at, at) for at in own) for own in state.crowd_chits],
    }


def _take_stock(game: SwagGame, state: Convention, cell: Square) -> _Entries:
    if not (kind := state.booths.get(_booth(game, state, cell))):
        raise ValueError("A crowd chit leaves its booth only when it is given to its owner.")
    most = game.opening_stock[kind] - sum(kind in hand for hand in state.hands)
    return {("stock", kind): (state.stock[kind] - 1) % (most + 1)}


def _give(game: SwagGame, state: Convention, seat: int, cell: Square) -> _Entries:
    if not (key := state.booths.get(booth := _booth(game, state, cell))):
        return {("crowd_chits", seat): " ".join(sorted({*state.crowd_chits[seat]} ^ {booth}))}
    kind, hand, stock = game.swag[key], dict(state.hands[seat]), state.stock[key]
    if key not in hand:
        if not stock:
            raise ValueError(f"The {kind.name} is sold out.")
        hand[key], stock = True, stock - 1
    elif hand[key] and kind.phases and not kind.reusable:
        hand[key] = False
    else:
        del hand[key]
        stock += 1
    held = {("hands", seat): _held(hand, True), ("used", seat): _held(hand, False)}
    return {**held, ("stock", key): stock}


def _set_die(roll: list[int], at: int, face: int) -> _Entries:
    faces = [*roll[:at], face, *roll[at + 1 :]]
    return {"roll": faces, "phase": "pawn"} if face else {"roll": [], "phase": "roll"}


ARRANGER: Arranger = Arranger(_position, _controls)
