"""Seating unequal bots: together at one table if they are rivals, and apart if they are a team."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ..engine.about import declared_as_team
from ..engine.game import AnyGame
from .sample import Sample

UNDECLARED = (
    "The seats won or lost together in every game, so each bot played as a whole team. A game "
    "can say that it is one with cooperative = True."
)


def play_fairly(
    game: AnyGame,
    as_rivals: Callable[[], Sequence[Sample]],
    as_teams: Callable[[], Sequence[Sample]],
    has_rivals: bool = False,
) -> tuple[Sequence[Sample], bool]:
    """The samples, and whether they are of teams.

    A game that does not say is played by rivals first. If the seats never fare differently, a
    shared table can show no difference between bots.
    """
    declared = declared_as_team(game)
    if declared:
        return as_teams(), True
    samples = as_rivals()
    is_decided = any(set(s.games["result"]) & {"shared", "loss", "win"} for s in samples)
    is_parted = has_rivals or any(sample.parts_the_seats for sample in samples)
    if declared is None and is_decided and not (is_parted or samples[0].partial):
        return as_teams(), True
    return samples, False


def undeclared_note(game: AnyGame, is_team: bool) -> list[str]:
    return [UNDECLARED] if is_team and declared_as_team(game) is None else []
