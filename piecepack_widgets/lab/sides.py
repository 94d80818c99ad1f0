"""Seats that are partners, told from who won together. A game has no other way to say so."""

from __future__ import annotations

from typing import Any

Sides = tuple[tuple[int, ...], ...]

_FEWEST_WINS = 3  # rivals too may share a win or two, and have no other in a short run
_OFTEN = 0.25


def wins_are_often_shared(won: Any) -> bool:
    """By some of the seats, as in teams that change from game to game."""
    winners = _parted(won).sum(axis=1)
    return bool((winners > 1).sum() >= max(_OFTEN * len(winners), _FEWEST_WINS))


def _parted(won: Any) -> Any:
    return won[won.any(axis=1) & ~won.all(axis=1)]


def sides_in(won: Any) -> Sides:
    """From a row a game and a column a seat. There are none if every seat plays for itself."""
    parted = _parted(won)
    by_fate: dict[bytes, list[int]] = {}
    for seat, wins in enumerate(parted.T):
        by_fate.setdefault(wins.tobytes(), []).append(seat)
    sides = tuple(map(tuple, by_fate.values()))
    has_partners = any(side[1:] and parted[:, side[0]].sum() >= _FEWEST_WINS for side in sides)
    return sides if has_partners else ()


def fair_shares(won: Any) -> Any:
    """For each game, the share of the seats that won. Partners count once."""
    sides = sides_in(won)
    return (won[:, [side[0] for side in sides]] if sides else won).mean(axis=1)
