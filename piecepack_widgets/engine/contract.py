"""Breaches of a game's contract that would make a figure wrong without a word."""

from __future__ import annotations

from collections.abc import Sequence
from typing import get_args

from .about import declared_as_team
from .game import AnyGame
from .rules import Outcome, Result
from .state import State
from .wording import brief, listing

_RESULTS = get_args(Result)


class BrokenContract(ValueError):
    """A bot or a rule has done something that would make the figures wrong."""


def no_such_seat(seat: object) -> str:
    return f"The rules gave the turn to seat {brief(seat)}. There is none."


def check_seat(game: AnyGame, state: State) -> None:
    """For a bot, to which -1 is as good as the last seat."""
    if state.seat not in range(-game.players, game.players) and not state.outcome:
        raise BrokenContract(no_such_seat(state.seat))


def winners_of(game: AnyGame, outcome: Outcome) -> Sequence[int]:
    """For a bot, which meets endings before anything has checked them."""
    if not hasattr(getattr(outcome, "winners", None), "__len__"):
        check_outcome(game, outcome)
    return outcome.winners


def check_outcome(game: AnyGame, outcome: Outcome) -> str | None:
    """Raises what is surely wrong, and returns what may be."""
    if not isinstance(outcome, Outcome):
        raise BrokenContract(f"state.outcome must be a pw.Outcome, not {brief(outcome)}.")
    result, winners = outcome.result, outcome.winners
    if not hasattr(winners, "__len__") or not set(winners) <= set(range(game.players)):
        advice = f"Winners are a tuple of seats, from 0 to {game.players - 1}."
        raise BrokenContract(f"{_told(outcome)} {advice}")
    if result not in _RESULTS:
        return f"{_told(outcome)} The lab counts only {listing(map(repr, _RESULTS))}."
    if result == "shared" and not len(winners):
        return f"{_told(outcome)} Nobody wins those games, and their result should be 'no_winner'."
    if bool(len(winners)) != (result in ("win", "shared")):
        advice = "Only 'win' and 'shared' have winners, and both must."
        raise BrokenContract(f"{_told(outcome)} {advice}")
    if result == "win" and len(winners) > 1 and not declared_as_team(game):
        return (
            "The rules gave the result 'win' to several seats at once. That is 'shared'. The lab "
            "takes a 'win' to have one winner, so its findings about fair shares may be wrong."
        )
    return None


def _told(outcome: Outcome) -> str:
    result, winners = brief(outcome.result), brief(outcome.winners)
    return f"The rules ended a game with the result {result} and the winners {winners}."
