"""SwagCon in words, for labels and for playing without the picture."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from ...engine.wording import count, listing
from ...parts.floorplan import cell_name
from .ending import score
from .hall import TITLE, lie_name, place_name
from .rules import SwagConRules
from .state import MARKS, Convention


def contents(game: SwagConRules, state: Convention, room: str, names: Sequence[str]) -> str:
    if key := state.booths.get(room):
        kind, chits = game.swag[key], state.stock[key]
        if not chits:
            return f"{kind.name}, sold out."
        life = "reusable" if kind.reusable else "single use"
        return f"{kind.name}, {chits} left ({life}). {kind.text}"
    if room in state.crowd_booths:
        waiting = [name for seat, name in enumerate(names) if room not in state.crowd_chits[seat]]
        return f"crowd chits for {listing(waiting)}." if waiting else "no crowd chits left."
    return "" if room == TITLE else "vacant."


def prize(game: SwagConRules, state: Convention, booth: str) -> str:
    kind = state.booths.get(booth)
    return f"the {game.swag[kind].name}" if kind else "a crowd chit"


def visitors(state: Convention, names: Sequence[str]) -> dict[str, list[str]]:
    """The pieces in each place that has any."""
    found: dict[str, list[str]] = defaultdict(list)
    for name, place, lie in zip(names, state.pawns, state.crowds, strict=True):
        found[place].append(f"{name}'s pawn")
        for half in dict.fromkeys(lie):
            found[half].append(f"{name}'s crowd")
    return found


def describe(game: SwagConRules, state: Convention, names: Sequence[str]) -> str:
    lines = [] if state.outcome else [_turn(game, state)]
    lines += [_player(game, state, seat, names[seat]) for seat in range(game.players)]
    hall = game.hall
    lines.append(f"Booths, with {count(sum(state.stock.values()), 'swag chit')} left:")
    distances = hall.distances[state.pawns[state.seat]]
    for booth in hall.booths:
        first, *_, last = hall.rooms[booth] * 2
        where = f"{cell_name(first)}-{cell_name(last)}, {count(distances[booth], 'step')} away"
        lines.append(f"  {booth} ({where}): {contents(game, state, booth, names)}")
    return "\n".join(lines)


def _turn(game: SwagConRules, state: Convention) -> str:
    parts = ["This is the last round."] if state.ending else []
    if state.phase == "roll":
        parts.append("The last roll is to be repeated." if state.repeat else "No roll yet.")
    elif state.phase == "set":
        parts.append(f"The next {game.die_to_set(state).name} die is to be set.")
    elif state.pawn_faces:
        crowd = f"crowd {listing(state.crowd_faces)}" if state.crowd_faces else "no crowd die"
        parts.append(f"Dice: pawn {listing(state.pawn_faces)}, {crowd}.")
    if state.phase == "pawn":
        parts.append(f"The pawn has {count(state.pawn_steps, 'step')} left.")
    elif state.phase == "crowd":
        parts.append(f"The crowd has {count(state.crowd_steps, 'step')} left.")
    elif state.phase == "end":
        parts.append("Both pieces have moved.")
    if state.inside:
        parts.append("It is passing through another piece.")
    if state.on_offer:
        parts.append(f"A chit can be collected in booth {state.on_offer}.")
    if state.played:
        parts.append(f"Used in this turn: {listing(game.swag[k].name for k in state.played)}.")
    return " ".join(parts)


def _player(game: SwagConRules, state: Convention, seat: int, name: str) -> str:
    if name.lower() != MARKS[seat]:
        name += f" ({MARKS[seat]})"
    bag = listing(
        game.swag[kind].name + ("" if face_up else " (used)")
        for kind, face_up in state.hands[seat].items()
    )
    chits = len(state.crowd_chits[seat])
    needed = f"{chits} of " if game.crowd_chits else ""
    return (
        f"{name}: pawn at {place_name(state.pawns[seat])}, "
        f"crowd at {lie_name(state.crowds[seat])}, "
        f"{needed}{count(game.crowd_chits or chits, 'crowd chit')}, "
        f"{score(game, state, seat)} swag{': ' if bag else ''}{bag}."
    )
