"""A game of a run again, as a match that can be watched."""

from __future__ import annotations

import copy
from collections.abc import Iterator

from ..bots.roster import seat_record
from ..match.match import Match
from ..match.recorder import Recorder
from .bout import Bout
from .plan import Plan
from .recorded import Recorded


def replaying(plan: Plan, row: int, moves: int) -> Iterator[Match]:
    """The match is yielded as it grows."""
    if isinstance(plan, Recorded):
        yield copy.copy(plan.matches[row])
        return
    if plan.start:
        yield from _from_a_position(plan, row, moves)
        return
    bout = Bout(plan, row)
    yield (match := _by_bots(Match(plan.game, bout.seed), bout))
    while bout.played < moves and bout.is_going:
        bout.advance(0)
        match.play(bout.moves[-1])
        yield match


def _by_bots(match: Match, bout: Bout) -> Match:
    """So that its file is never taken for a person's game."""
    match.simulated_by = tuple(map(seat_record, bout.bots))
    return match


def _from_a_position(plan: Plan, row: int, moves: int) -> Iterator[Match]:
    """The match keeps the seed of its beginning, so it is told how the chance falls."""
    assert plan.start
    bout = Bout(plan, row, ref := Recorder(plan.game, (), plan.seed_of(row)))
    try:
        yield (match := _by_bots(plan.start.match_at(plan.game, bout.seed), bout))
        while bout.played < moves and bout.is_going:
            ref.rolls, ref.draws = [], []
            bout.advance(0)
            rolls, draws = [face for _, face in ref.rolls], [draw.result for draw in ref.draws]
            match.play(bout.moves[-1], rolls=rolls, draws=draws)
            yield match
    except ValueError as error:
        if plan.game.has_secrets:
            raise no_such_deal(row) from error
        raise


def no_such_deal(row: int) -> ValueError:
    return ValueError(
        f"Game {row} cannot be shown as a match. Its secrets were dealt afresh, and no "
        "deal was found that leads to them by the moves already played."
    )
