"""A position that games begin from, in place of the deal."""

from __future__ import annotations

import copy
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from ..engine.chance import Referee, Stream
from ..engine.clashes import ours
from ..engine.events import heard_by
from ..engine.game import AnyGame
from ..engine.rules import IllegalMove
from ..engine.secrets import as_seen, declared_secrets
from ..engine.snapshot import is_same_position
from ..match.match import Match, record_of
from .backdating import Backdating, BackdatingByPlace
from .origins import origins_of


class Start:
    """Where a match stood when this was made, after `moves` moves."""

    is_one_position = True

    def __init__(self, match: Match) -> None:
        self._match = match = copy.copy(match)
        if match.outcome:
            raise ValueError(
                "This game is over, so there is nothing to play. Go back first, with "
                "match.undo() or match.goto(moves), or pass match.game to play from the deal."
            )
        self.state, self.moves = match.state, len(match.history)
        self._position = record_of(match).position
        self.is_set_up = self._position is not None
        self.mover = match.names[match.seat]
        self.first, before = match.tree.root.state.first, match.tree.node.parent
        is_same_round = before is not None and before.state.round == self.state.round
        self.is_in_mid_round = is_same_round or (
            self.is_set_up and not self.moves and self.state.seat != self.first
        )

    def differs_from(self, other: Start) -> bool:
        return self.moves != other.moves or not is_same_position(self.state, other.state)

    def parting_from(self, other: Start) -> str:
        """Its first move that the other's match did not make, if there is one."""
        moves = zip(self._match.history, other._match.history, strict=False)
        return next((str(own) for own, theirs in moves if own != theirs), "")

    def dealt(self, game: AnyGame, seed: int) -> Any:
        """The position, with whatever the seat to move cannot know dealt again."""
        state = self.state.copy()
        if game.has_secrets:
            ours(game).redeal(state, state.seat, Referee(Stream(seed, "secrets").getrandbits(32)))
        return state

    def under(self, game: AnyGame) -> Start:
        """The same moves and chance so far, by another variant's rules."""
        try:
            return type(self)(self.match_so_far(game))
        except ValueError as error:
            reason = str(error).splitlines()[0]
            raise ValueError(f"The match so far does not fit these options. {reason}") from error

    def match_so_far(self, game: AnyGame) -> Match:
        return self._retold(game, None)

    def match_at(self, game: AnyGame, seed: int) -> Match:
        """A match that leads here, in which the secrets that the seed deals were always so."""
        story, fitting = heard_by(self.state.seat, self._match.log), []
        for match in self._matches_leading_to(game, self.dealt(game, seed)):
            if heard_by(match.seat, match.log) == story:
                return match
            fitting.append(match)
        if not fitting:
            raise ValueError("No deal leads to those secrets by the moves already played.")
        return fitting[0]

    def _matches_leading_to(self, game: AnyGame, dealt: Any) -> Iterator[Match]:
        for changes in self._backdatings(game, dealt):
            with suppress(ValueError):
                if _looks_the_same(game, (match := self._retold(game, changes)).state, dealt):
                    yield match

    def _backdatings(self, game: AnyGame, dealt: Any) -> Iterator[Backdating]:
        end = self._match.tree.node
        yield Backdating(game, end, dealt)
        if declared_secrets(game) and not self.is_set_up:  # a position's secrets were not drawn
            yield BackdatingByPlace(game, end, dealt, origins_of(game, end))

    def _retold(self, game: AnyGame, changes: Backdating | None) -> Match:
        old, position = self._match, self._position
        if changes and position is not None:
            position = position | changes.entries()
        path = old.tree.node.path()
        (rolls, draws), *later = (changes.chance(n) if changes else n.chance for n in path)
        names = old.names if game.players == old.game.players else None
        match = Match(game, old.seed, names=names, position=position, rolls=rolls, draws=draws)
        for node, played, (rolls, draws) in zip(path[1:], old.history, later, strict=True):
            move = changes.move(node, match) if changes else played
            try:
                match.play(move, rolls=rolls, draws=draws)
            except IllegalMove as error:
                raise ValueError(
                    f"Its move {len(match.history) + 1}, \u201c{move}\u201d, would be refused: "
                    f"{error.refusal.text}"
                ) from error
        return match

    def bare(self) -> Start:
        """For a worker, which needs the position and not the way to it."""
        twin = copy.copy(self)
        del twin._match
        return twin


def _looks_the_same(game: AnyGame, one: Any, other: Any) -> bool:
    seats = range(game.players) if declared_secrets(game) else ()
    return all(is_same_position(as_seen(game, one, s), as_seen(game, other, s)) for s in seats)


class OverAnyDeal(Start):
    """A set-up position that leaves something to the deal, which each game makes afresh."""

    is_one_position = False

    def dealt(self, game: AnyGame, seed: int) -> Any:
        return self.match_at(game, seed).state

    def match_at(self, game: AnyGame, seed: int) -> Match:
        return Match(game, Stream(seed, "deal").getrandbits(32), position=self._position)
