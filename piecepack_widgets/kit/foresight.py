"""Trying out the moves of a click, so that a scene's routes suit the rules."""

from __future__ import annotations

from contextlib import suppress
from functools import cache
from typing import Any, Generic, TypeVar

from ..engine.chance import ChanceIsNeeded, NoChance
from ..engine.game import Game
from ..engine.state import Move, State
from ..engine.wrapping import writes

S = TypeVar("S", bound=State)
_NO_CHANCE = NoChance(0)


@cache
def _overrides_a_rule(kind: type) -> bool:
    """Whether more than one of a game's classes has a say in its rules, as with a house rule."""
    classes, rules = {*kind.__mro__} - {Game}, ("candidates", "why_not", "apply")
    return sum(any(writes(each, name) for name in rules) for each in classes) > 1


class Foresight(Generic[S]):
    """What some moves in a row would lead to. They are played on copies of the state.

    A scene whose routes suit its game's own rules may be `trusting`. Then nothing counts as refused
    unless the game is a subclass that changes `candidates`, `why_not` or `apply`.
    """

    def __init__(self, game: Any, state: S, *, trusting: bool = False) -> None:
        kind: type = type(game)
        self._game, self._turn = game, (state.seat, state.round)
        self._after: dict[tuple[Move, ...], S | None] = {(): state}
        self.trusts = trusting and not _overrides_a_rule(kind)

    def after(self, *moves: Move) -> S | None:
        """The state after them, to be read only. None once chance falls or the turn is over."""
        if moves not in self._after:
            before, then = self.after(*moves[:-1]), None
            if before is not None:
                # A fault in the rules is met when the move is really played.
                with suppress(ChanceIsNeeded, Exception):
                    self._game.apply(tried := before.copy(), moves[-1], _NO_CHANCE)
                    is_over = tried.outcome or (tried.seat, tried.round) != self._turn
                    then = None if is_over else tried
            self._after[moves] = then
        return self._after[moves]

    def refuses(self, *moves: Move) -> bool:
        """Whether the last would be refused after the others. False if that cannot be known."""
        if self.trusts or not moves or (then := self.after(*moves[:-1])) is None:
            return False
        with suppress(Exception):
            game, move = self._game, moves[-1]
            return move not in game.candidates(then) or bool(game.why_not(then, move))
        return False
