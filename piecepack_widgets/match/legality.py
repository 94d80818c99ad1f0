"""Judging a move, or its notation, in any position."""

from __future__ import annotations

from collections.abc import Sequence

from ..engine.chance import Referee
from ..engine.clashes import ours
from ..engine.game import AnyGame
from ..engine.likeness import is_alike
from ..engine.rules import LEGAL_MOVES, Refusal, as_refusal
from ..engine.state import Move, State
from ..engine.wording import brief
from .notation import read_move

_DEALS = 200


def verdict_on(
    game: AnyGame, state: State, move: Move | str, names: Sequence[str]
) -> Move | Refusal:
    """The game's own copy of a legal move, or the refusal with its numbers and names filled in."""
    if not isinstance(move, Move | str):
        raise TypeError(f"Expected a move or its notation, not {brief(move)}.")
    if state.outcome:
        verdict: Move | Refusal = state.outcome.rule.refuse("The game is over.")
    else:
        verdict = read_move(game, state, move, names) if isinstance(move, str) else move
    if isinstance(verdict, Move):
        verdict = _verdict(game, state, verdict)
    if isinstance(verdict, Refusal):
        return verdict.worded(game.rule(verdict.rule), names)
    return verdict


def verdict_as_known(
    game: AnyGame, state: State, move: Move | str, names: Sequence[str], seat: int | None
) -> Move | Refusal:
    """To refuse a rival's move for a reason that the seat cannot see would give the reason away."""
    verdict = verdict_on(game, state, move, names)
    if isinstance(verdict, Move) or seat in (None, state.seat) or not game.has_secrets:
        return verdict
    refusals = []
    for seed in range(_DEALS):
        ours(game).redeal(twin := state.copy(), seat, Referee(seed))
        if isinstance(verdict := verdict_on(game, twin, move, names), Move):
            return verdict
        refusals.append(verdict)
    if len({*map(repr, refusals)}) == 1:
        return refusals[0]
    unknown = LEGAL_MOVES.refuse("No deal that {seat:name} can imagine allows that.", seat=seat)
    return unknown.worded(LEGAL_MOVES, names)


def _verdict(game: AnyGame, state: State, move: Move) -> Move | Refusal:
    # The game's own copy is played: the caller's may hold 1.0 for 1.
    if equals := [each for each in game.candidates(state) if each == move]:
        candidate = next((each for each in equals if is_alike(each, move)), equals[0])
        return as_refusal(game.why_not(state, candidate)) or candidate
    try:
        explained = game.why_not(state, move)
    except (LookupError, TypeError, ValueError, AttributeError):
        explained = None  # another game's move, or one with fields that make no sense here
    return as_refusal(explained) or LEGAL_MOVES.refuse("That is not a move in this position.")
