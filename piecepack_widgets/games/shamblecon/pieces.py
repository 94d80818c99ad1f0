"""Pawns, zombies and discs: where they are, and the room that they take."""

from .state import Convention, ShambleGame


def standing_zombies(game: ShambleGame, state: Convention, space: str) -> int:
    return game.hall.zombies[space] - state.fallen.get(space, 0)


def pawns_at(state: Convention, space: str) -> list[tuple[int, int]]:
    """The seat and the number of each pawn that stands in a space."""
    return [
        (seat, at + 1)
        for seat, pawns in enumerate(state.pawns)
        for at, place in enumerate(pawns)
        if place == space and not state.lying[seat][at]
    ]


def disc_owner(state: Convention, space: str) -> int | None:
    for seat, discs in enumerate(state.discs):
        if space in discs:
            return seat
    return None


def return_point(game: ShambleGame, state: Convention, seat: int) -> str:
    return state.done[seat][-1] if state.done[seat] else game.homes[seat]


def has_won(game: ShambleGame, state: Convention, seat: int) -> bool:
    return state.pawns[seat].count(game.homes[seat]) > game.objectives


def is_attempted(state: Convention, seat: int, card: str) -> bool:
    """Whether a seat is waiting at that objective."""
    return state.wait[seat] > 0 and card == state.pawns[seat][0]


def discs_left(game: ShambleGame, state: Convention, seat: int) -> int:
    return game.discs - len(state.discs[seat])


def can_rise(state: Convention) -> bool:
    """Whether any lying zombie has room to stand."""
    return not state.room.keys().isdisjoint(state.fallen)


def add(counts: dict[str, int], space: str, change: int) -> None:
    if total := counts.get(space, 0) + change:
        counts[space] = total
    else:
        del counts[space]


def fell_zombie(state: Convention, space: str) -> None:
    """Lay down one of the zombies that stand in a space."""
    add(state.fallen, space, 1)
    add(state.room, space, 1)


def set_lying(state: Convention, seat: int, pawn: int, lying: bool) -> None:
    if state.lying[seat][pawn - 1] != lying:
        state.lying[seat][pawn - 1] = lying
        add(state.room, state.pawns[seat][pawn - 1], 1 if lying else -1)


def count_room(game: ShambleGame, state: Convention) -> dict[str, int]:
    """The room in each space that is not just full, counted afresh."""
    room = {start: game.hall.limits[start] for start in game.hall.starts.values()}
    for space, fallen in state.fallen.items():
        add(room, space, fallen)
    for discs, pawns, lying in zip(state.discs, state.pawns, state.lying, strict=True):
        for space in discs:
            add(room, space, 1)
        for space in (space for space, is_down in zip(pawns, lying, strict=True) if not is_down):
            add(room, space, -1)
    return room
