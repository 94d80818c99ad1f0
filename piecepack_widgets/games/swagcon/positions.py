"""Set-up positions, and the invariants that every position keeps."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from piecepack_widgets.kit import Position, count, listing

from .board import CROWD_BOOTHS, TITLE, lie_name
from .effects import full_bag, steps_for
from .state import PHASES, Convention, SwagGame


def arrange(game: SwagGame, state: Convention, position: Mapping[str, Any]) -> None:
    """Every entry is optional, and nothing depends on the seed.

        {"pawns": ["c4", "H"], "crowds": ["d3 e3"], "hands": ["key mask"], "roll": [2, 3, 4]}

    These are lists with an entry a seat, and may stop short or hold None:

    - `pawns`: a square ("c4"), a booth ("H") or "title", which is the default.
    - `crowds`: two places ("d3 e3", "H d5"), or one room that holds both halves.
    - `hands`, `used`: the kinds held face up and face down, such as "coffee yo-yo", or "all".
    - `crowd_chits`: how many, or the booths that they came from ("U X").

    The others:

    - `booths`: what some booths hold, as {"H": "rocket", "A": "crowd"}. The other kinds fill
      the other booths in order, and crowd chits come last. So as standard A holds the Coffee,
      T the Pizza, and U to X the crowd chits.
    - `stock`: the chits on the board, as {"coffee": 1, "others": 0}. By default, all not held.
    - `roll`: the faces already rolled, the pawn's first.
    - `phase`: "roll", "pawn", "crowd" or "end". With a `roll`, the default is "pawn".
    - `seat`, `first` and `round`: by default 0, 0 and 1.
    """
    seated = dict.fromkeys(("pawns", "crowds", "hands", "used", "crowd_chits"))
    turn = {"seat": 0, "first": 0, "round": 1, "phase": "pawn" if position.get("roll") else "roll"}
    given = Position(game, position, **seated, booths={}, stock={}, roll=[], **turn)
    given.set_turn(state)
    state.pawns = [game.hall.place(place or TITLE) for place in given.each_seat("pawns")]
    for seat, names in enumerate(given.words("crowds")):
        halves = [game.hall.place(place) for place in names or [TITLE]]
        if len(halves) > 2:
            raise ValueError(f'A crowd is written like "c4 d4" or "H", not {" ".join(names)!r}.')
        state.crowds[seat] = game.hall.lie(halves[0], halves[-1])
    _lay_out_booths(game, state, given["booths"])
    for name in ("hands", "used"):
        for seat, kinds in enumerate(given.words(name)):
            for kind in game.opening_stock if kinds == ["all"] else kinds:
                state.give(seat, _kind(game, kind), name == "hands")
    for seat, entry in enumerate(given.each_seat("crowd_chits")):
        if type(entry) is int and entry not in range(CROWD_BOOTHS + 1):
            raise ValueError(f"A player has 0 to {CROWD_BOOTHS} crowd chits, not {entry}.")
        booths = state.crowd_booths[:entry] if type(entry) is int else given.split(entry)
        state.crowd_chits[seat] = tuple(booths)
    _fill_booths(game, state, given["stock"])
    _start_phase(game, state, given["roll"], given["phase"])


def _kind(game: SwagGame, name: object) -> str:
    if (key := str(name).lower()) not in game.opening_stock:
        raise ValueError(f"There is no swag {name!r:.60}. There is {listing(game.opening_stock)}.")
    return key


def _lay_out_booths(game: SwagGame, state: Convention, chosen: Mapping[str, Any]) -> None:
    contents = [*game.opening_stock, *["crowd"] * CROWD_BOOTHS]
    layout = {}
    for booth, name in chosen.items():
        if booth not in game.hall.booths:
            raise ValueError(f"The hall has no booth {booth!r:.60}.")
        layout[booth] = "crowd" if name == "crowd" else _kind(game, name)
        if layout[booth] not in contents:
            raise ValueError(f"Too many booths hold {name!r:.60}.")
        contents.remove(layout[booth])
    free = [booth for booth in game.hall.booths if booth not in layout]
    placed = sorted([*layout.items(), *zip(free, contents, strict=False)])
    state.booths = {booth: held for booth, held in placed if held != "crowd"}
    state.crowd_booths = tuple(booth for booth, held in placed if held == "crowd")


def _fill_booths(game: SwagGame, state: Convention, chosen: Mapping[str, Any]) -> None:
    if any(type(chits) is not int for chits in chosen.values()):
        raise ValueError(f"stock gives a whole number for each kind, not {chosen!r:.60}.")
    for kind, chits in game.opening_stock.items():
        left = max(chits - sum(kind in hand for hand in state.hands), 0)
        state.stock[kind] = min(left, chosen.get("others", left))
    state.stock |= {_kind(game, kind): n for kind, n in chosen.items() if kind != "others"}


def _start_phase(game: SwagGame, state: Convention, roll: list[Any], phase: str) -> None:
    if phase not in PHASES:
        raise ValueError(f"phase is {listing(map(repr, PHASES), 'or')}, not {phase!r:.60}.")
    if bool(roll) == (phase == "roll"):
        raise ValueError(f"The {phase} phase {'comes before a' if roll else 'needs a'} roll.")
    dice = (*game.pawn_dice, *game.crowd_dice)
    if roll and (
        len(roll) != len(dice)
        or not all(type(face) is int and 0 < face <= n for face, n in zip(roll, dice, strict=True))
    ):
        raise ValueError(f"roll gives a face for dice of {listing(dice)} sides, not {roll!r:.60}.")
    state.phase, split = phase, len(game.pawn_dice)
    state.pawn_faces, state.crowd_faces = tuple(roll[:split]), tuple(roll[split:])
    state.pawn_steps = steps_for(game, state, "pawn", sum(roll[:split])) if phase == "pawn" else 0
    crowd_moves = state.crowd_faces and phase != "end"
    state.crowd_steps = steps_for(game, state, "crowd", sum(roll[split:])) if crowd_moves else 0


def faults(game: SwagGame, state: Convention) -> Iterator[str]:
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
    if min(state.pawn_steps, state.crowd_steps) < 0:
        yield "A piece has taken more steps than it had."
    over = not any(state.stock.values()) or full_bag(game, state) is not None
    if over and not state.ending:
        yield "With no swag left, or a full bag, the game has already ended."
