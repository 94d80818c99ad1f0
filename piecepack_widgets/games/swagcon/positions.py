"""Positions that are set up, and what every position must satisfy."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from ...engine.wording import brief, count, listing
from ...parts.position import with_defaults
from . import ending
from .components import CROWD_BOOTHS, Components
from .hall import TITLE, lie_name
from .state import PHASES, Convention


def arrange(game: Components, state: Convention, position: Mapping[str, Any]) -> None:
    given = with_defaults(
        position,
        pawns=[],
        crowds=[],
        hands=[],
        used=[],
        crowd_chits=[],
        booths={},
        stock={},
        seat=0,
        first=0,
        round=1,
        roll=[],
        phase="pawn" if position.get("roll") else "roll",
    )

    def by_seat(name: str, blank: object) -> list[Any]:
        if len(given[name]) > game.players:
            raise ValueError(f"{name} has an entry a seat, so at most {game.players}.")
        padded = [*given[name], *[None] * (game.players - len(given[name]))]
        return [entry or blank for entry in padded]

    state.seat, state.first, state.round = given["seat"], given["first"], given["round"]
    state.pawns = [_place(game, place) for place in by_seat("pawns", TITLE)]
    for seat, entry in enumerate(by_seat("crowds", TITLE)):
        halves = [_place(game, place) for place in _words(entry)]
        if len(halves) not in (1, 2):
            raise ValueError(f'A crowd is written like "c4 d4" or "H", not {brief(entry)}.')
        state.crowds[seat] = game.hall.lie(halves[0], halves[-1])
    _lay_out_booths(game, state, given["booths"])
    for name in ("hands", "used"):
        for seat, entry in enumerate(by_seat(name, "")):
            for kind in game.opening_stock if entry == "all" else _words(entry):
                state.give(seat, _kind(game, kind), name == "hands")
    for seat, entry in enumerate(by_seat("crowd_chits", 0)):
        if type(entry) is not int:
            state.crowd_chits[seat] = tuple(_words(entry))
        elif entry in range(CROWD_BOOTHS + 1):
            state.crowd_chits[seat] = state.crowd_booths[:entry]
        else:
            raise ValueError(f"A player has 0 to {CROWD_BOOTHS} crowd chits, not {entry}.")
    _fill_booths(game, state, given["stock"])
    _start_phase(game, state, given["roll"], given["phase"])


def _words(entry: object) -> list[str]:
    if isinstance(entry, str):
        return entry.replace(",", " ").split()
    if isinstance(entry, list) and all(isinstance(word, str) for word in entry):
        return entry
    raise ValueError(f"Expected names, as text or in a list, not {brief(entry)}.")


def _place(game: Components, name: object) -> str:
    if isinstance(name, str):
        for spelling in (name, name.lower(), name.upper()):
            if spelling in game.hall.beside:
                return spelling
    raise ValueError(
        f"The hall has no place {brief(name)}. Name an aisle square, such as "
        f"{next(iter(game.hall.squares))!r}, a booth's letter or {TITLE!r}."
    )


def _kind(game: Components, name: object) -> str:
    if (key := str(name).lower()) not in game.opening_stock:
        raise ValueError(f"There is no swag {brief(name)}. There is {listing(game.opening_stock)}.")
    return key


def _lay_out_booths(game: Components, state: Convention, chosen: Mapping[str, Any]) -> None:
    contents = [*game.opening_stock, *["crowd"] * CROWD_BOOTHS]
    layout = {}
    for booth, name in chosen.items():
        if booth not in game.hall.booths:
            raise ValueError(f"The hall has no booth {brief(booth)}.")
        layout[booth] = "crowd" if name == "crowd" else _kind(game, name)
        if layout[booth] not in contents:
            raise ValueError(f"Too many booths hold {brief(name)}.")
        contents.remove(layout[booth])
    free = [booth for booth in game.hall.booths if booth not in layout]
    placed = sorted([*layout.items(), *zip(free, contents, strict=False)])
    state.booths = {booth: held for booth, held in placed if held != "crowd"}
    state.crowd_booths = tuple(booth for booth, held in placed if held == "crowd")


def _fill_booths(game: Components, state: Convention, chosen: Mapping[str, Any]) -> None:
    if any(type(chits) is not int for chits in chosen.values()):
        raise ValueError(f"stock gives a whole number for each kind, not {brief(chosen)}.")
    for kind, chits in game.opening_stock.items():
        left = max(chits - sum(kind in hand for hand in state.hands), 0)
        state.stock[kind] = min(left, chosen.get("others", left))
    state.stock |= {_kind(game, kind): n for kind, n in chosen.items() if kind != "others"}


def _start_phase(game: Components, state: Convention, roll: list[Any], phase: str) -> None:
    if phase not in PHASES:
        raise ValueError(f"phase is {listing(map(repr, PHASES), 'or')}, not {brief(phase)}.")
    if bool(roll) == (phase == "roll"):
        raise ValueError(f"The {phase} phase {'comes before a' if roll else 'needs a'} roll.")
    dice = (*game.pawn_dice, *game.crowd_dice)
    if roll and (
        len(roll) != len(dice)
        or not all(type(face) is int and 0 < face <= n for face, n in zip(roll, dice, strict=True))
    ):
        raise ValueError(f"roll gives a face for dice of {listing(dice)} sides, not {brief(roll)}.")
    state.phase, split = phase, len(game.pawn_dice)
    state.pawn_faces, state.crowd_faces = tuple(roll[:split]), tuple(roll[split:])
    state.pawn_steps = sum(state.pawn_faces) if phase == "pawn" else 0
    state.crowd_steps = sum(state.crowd_faces) if phase != "end" else 0


def faults(game: Components, state: Convention) -> Iterator[str]:
    hall = game.hall
    for lie in state.crowds:
        if not hall.fits(lie):
            yield f"A crowd covers two adjacent spaces, so it cannot lie on {lie_name(lie)}."
    places = Counter([*state.pawns, *(half for lie in state.crowds for half in set(lie))])
    if state.inside:
        places[state.pawns[state.seat]] -= 1
    for place, pieces in places.items():
        if pieces > 1 and place in hall.squares:
            yield f"{pieces} pieces are on {place}."
    for kind, chits in game.opening_stock.items():
        found = state.stock[kind] + sum(kind in hand for hand in state.hands)
        if state.stock[kind] < 0:
            yield f"A booth cannot hold {state.stock[kind]} of the {game.swag[kind].name}."
        elif found > chits:
            yield f"This game has {count(chits, game.swag[kind].name + ' chit')}, not {found}."
    for hand in state.hands:
        for kind, face_up in hand.items():
            if not face_up and (game.swag[kind].reusable or not game.swag[kind].phases):
                yield f"The {game.swag[kind].name} is never turned face down."
    for booths in state.crowd_chits:
        if len(set(booths) & set(state.crowd_booths)) < len(booths):
            yield f"Crowd chits come one each from booths {listing(state.crowd_booths)}."
    if state.first not in range(game.players) or state.round < 1:
        yield "The first player must be a seat, and rounds count from 1."
    if min(state.pawn_steps, state.crowd_steps) < 0:
        yield "A piece has taken more steps than it had."
    over = not any(state.stock.values()) or ending.full_bag(game, state) is not None
    if over and not state.ending:
        yield "With no swag left, or a full bag, the game has already ended."
