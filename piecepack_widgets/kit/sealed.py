"""Choices that are made at the same time."""

from __future__ import annotations

from collections.abc import Container
from typing import Any

from ..engine.secrets import Among, Hidden
from ..engine.state import State
from ..engine.wording import brief
from .playable import Playable
from .turns import ALL_OUT, check_absences, pass_turn, seats_in


class Sealed(Hidden):
    """Choices that the seats make one by one in secret, and show together.

    `field` is a list in the state with None for each seat. `among` is what a seat could have
    chosen: a list, or a function of the game, the state and that seat.
    """

    def __init__(self, field: str, among: Among) -> None:
        super().__init__(among=among, **{field: "owner"})  # type: ignore[arg-type]
        self.field = field

    def choose(
        self,
        game: Playable,
        state: State,
        choice: object,
        out: Container[int] = (),
        missed: list[int] | None = None,
    ) -> list[Any] | None:
        """Seal the choice of the seat to move, and pass the turn.

        After the last seat's it returns them all, and the field is empty again. A seat that is
        `out`, or has a turn to miss, has None. `missed` is counted down then.
        """
        if choice is None or isinstance(choice, list | dict | set):
            raise ValueError(f"A sealed choice is one value, such as a tuple, and not {choice!r}.")
        choices = getattr(state, self.field)
        if len(choices) != game.players or all(each is not None for each in choices):
            raise ValueError(
                f"state.{self.field} must begin as [None] * players, and is {brief(choices)}."
            )
        out = seats_in(out)
        if state.seat in (away := _away(game, out, missed)):
            raise ValueError(
                f"Seat {state.seat} is to choose, but is out or must miss a turn. After a reveal, "
                "call begin(game, state, out, missed). In a position, give a seat that is in."
            )
        choices[state.seat] = choice
        pass_turn(game, state, away)
        if any(each is None and seat not in away for seat, each in enumerate(choices)):
            return None
        _count_down(missed, out)
        setattr(state, self.field, [None] * game.players)
        return list(choices)

    def begin(
        self,
        game: Playable,
        state: State,
        out: Container[int] = (),
        missed: list[int] | None = None,
    ) -> None:
        """Give the first choice to the first seat that is in, counting from `state.first`.

        A round that every seat would miss goes by.
        """
        out, players = seats_in(out), game.players
        if len(_away(game, out, None)) == players:
            raise ValueError(ALL_OUT)
        while len(away := _away(game, out, missed)) == players:
            _count_down(missed, out)
            state.round += 1
        order = ((state.first + at) % players for at in range(players))
        state.seat = next(seat for seat in order if seat not in away)


def _away(game: Playable, out: Container[int], missed: list[int] | None) -> list[int]:
    check_absences(game, out, missed)
    missing = [] if missed is None else [seat for seat, turns in enumerate(missed) if turns > 0]
    return [seat for seat in range(game.players) if seat in out or seat in missing]


def _count_down(missed: list[int] | None, out: Container[int]) -> None:
    if missed is not None:
        missed[:] = [turns - (turns > 0 and seat not in out) for seat, turns in enumerate(missed)]
