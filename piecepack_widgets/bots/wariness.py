"""Trial games only suggest who wins with whom. An ending that a search meets can overrule them."""

from __future__ import annotations

from functools import cached_property
from typing import Any

from ..engine.about import declared_as_team
from ..engine.contract import winners_of
from ..engine.game import AnyGame
from ..engine.rules import Outcome
from .judge import Judge, Worth, judge_of


class Parted(Exception):
    """Seats that were taken for partners are rivals, so all that was judged must be done again."""


class WaryJudge(Judge):
    """For one search, so that what it meets does not sway the next."""

    def __init__(self, game: AnyGame) -> None:
        super().__init__(game)
        self._usual = judge_of(game)
        self._is_sure = bool(declared_as_team(game))

    @cached_property
    def is_team(self) -> bool:
        return self._usual.is_team

    @cached_property
    def _trial_endings(self) -> list[Any]:
        return self._usual._trial_endings

    def has_guessed_partners(self, seat: int) -> bool:
        return not self._is_sure and self.sides.count(self.sides[seat]) > 1

    def ending(self, outcome: Outcome) -> Worth:
        if not self._is_sure and 0 < len(won := winners_of(self._game, outcome)) < len(self._seats):
            if len(self._seats) == 2 and "is_team" not in vars(self):
                self._take_all_for_rivals()  # which spares the trial games
            elif any((seat in won) != (side in won) for seat, side in enumerate(self.sides)):
                self._take_all_for_rivals()
                raise Parted
        return super().ending(outcome)

    def _take_all_for_rivals(self) -> None:
        self.is_team, self.sides, self._is_sure = False, tuple(self._seats), True
