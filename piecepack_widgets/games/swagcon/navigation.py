"""How the greedy bot finds its way: maps of distances, shared by every step of a move."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache

from .hall import Hall, K, Lie, spread

FAR = 10**6


@lru_cache(maxsize=64)
def pawn_map(hall: Hall, goals: tuple[str, ...], blocked: frozenset[str]) -> dict[str, int]:
    """A pawn's steps to the nearest goal, from each place that has a way there."""
    return spread(goals, hall.beside, blocked)


@lru_cache(maxsize=32)
def crowd_map(hall: Hall, goals: tuple[Lie, ...], blocked: frozenset[str]) -> dict[Lie, int]:
    """The same for a crowd."""
    shut = [lie for square in blocked for lie in _lies_over(hall, square)]
    return spread(goals, hall.crowd_steps, shut)


@lru_cache(maxsize=32)
def open_crowd_map(hall: Hall, booths: tuple[str, ...]) -> dict[Lie, int]:
    """A crowd's steps to the nearest of these booths in an empty hall."""
    return spread(lies_in(hall, booths), hall.crowd_steps)


@lru_cache(maxsize=256)
def lies_in(hall: Hall, booths: tuple[str, ...]) -> tuple[Lie, ...]:
    return tuple(lie for booth in booths for lie in hall.lies_in(booth))


@lru_cache(maxsize=4096)
def _lies_over(hall: Hall, square: str) -> tuple[Lie, ...]:
    return tuple(hall.lie(square, near) for near in hall.beside[square])


def clear_step(
    distances: Mapping[K, int],
    steps: Mapping[K, tuple[K, ...]],
    here: K,
    shut: Callable[[K], object],
) -> K | None:
    """The first step of a way that is as short as in an empty hall, if one is plain to see.

    Usually there is one, and finding it is far quicker than mapping the hall round every piece.
    """
    first = None
    for left in reversed(range(distances[here])):
        for there in steps[here]:
            if distances[there] == left and not shut(there):
                here, first = there, first or there
                break
        else:
            return None
    return first


def shuts_a_door(hall: Hall, places: Iterable[str], blocked: frozenset[str]) -> bool:
    """Whether a piece on these places would leave some room with no free way in."""
    squares = [place for place in places if place in hall.squares]
    taken = blocked.union(squares)
    return any(
        near in hall.rooms and taken.issuperset(hall.beside[near])
        for square in squares
        for near in hall.beside[square]
    )


def shelter(hall: Hall, within_reach: dict[str, int], goals: tuple[str, ...]) -> str | None:
    """The room to wait in while the way is shut: near a goal, and out of everyone's way."""

    def remoteness(room: str) -> tuple[int, int]:
        return min((hall.distances[goal][room] for goal in goals), default=0), within_reach[room]

    return min((room for room in hall.rooms if room in within_reach), key=remoteness, default=None)
