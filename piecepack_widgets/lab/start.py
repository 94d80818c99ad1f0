"""A position that games begin from, in place of the deal."""

from __future__ import annotations

import copy
from collections.abc import Iterator, Mapping
from typing import Any

from ..engine.about import declarations
from ..engine.chance import Referee, Stream
from ..engine.clashes import ours
from ..engine.game import AnyGame
from ..engine.rules import IllegalMove
from ..engine.secrets import hidden_items, secret_fields, slots_in
from ..engine.shaping import as_json
from ..engine.snapshot import is_same_position
from ..kit.arranging import Arranger
from ..match.match import Match, record_of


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
        return self._retold(game, {}, self._position)

    def match_at(self, game: AnyGame, seed: int) -> Match:
        """A match that leads here, in which the secrets that the seed deals were always so."""
        dealt, position = self.dealt(game, seed), self._position
        swaps = dict(_swaps(vars(self.state), vars(dealt)))
        if position is not None and swaps:  # no draw made its secrets, so it must name them
            opening = self._opening_with(game, dealt, swaps) if self.moves else dealt
            position = position | _secrets_written(game, opening)
        return self._retold(game, swaps, position)

    def _opening_with(self, game: AnyGame, dealt: Any, swaps: Mapping[str, str]) -> Any:
        named = {str(item): item for _, _, item in hidden_items(game, dealt)}
        opening = self._match.tree.root.state.copy()
        for field in secret_fields(game):
            for holder, key, _, item in slots_in(vars(opening), field, None):
                holder[key] = named.get(swaps.get(str(item), str(item)), item)
        return opening

    def _retold(
        self, game: AnyGame, swaps: Mapping[str, str], position: Mapping[str, Any] | None
    ) -> Match:
        old = self._match
        (rolls, draws), *later = (
            (node.chance[0], [swaps.get(draw, draw) for draw in node.chance[1]])
            for node in old.tree.node.path()
        )
        names = old.names if game.players == old.game.players else None
        match = Match(game, old.seed, names=names, position=position, rolls=rolls, draws=draws)
        for move, (rolls, draws) in zip(old.history, later, strict=True):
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


class OverAnyDeal(Start):
    """A set-up position that leaves something to the deal, which each game makes afresh."""

    is_one_position = False

    def dealt(self, game: AnyGame, seed: int) -> Any:
        return self.match_at(game, seed).state

    def match_at(self, game: AnyGame, seed: int) -> Match:
        return Match(game, Stream(seed, "deal").getrandbits(32), position=self._position)


def _secrets_written(game: AnyGame, state: Any) -> dict[str, Any]:
    """Entries of a position that put the secrets where they are, if the game has a way to."""
    if not (fields := secret_fields(game)):
        return {}
    if arrangers := declarations(game, Arranger):
        return dict(arrangers[-1].position(game, state))
    if ours(game).supplies("arrange"):
        return {}
    return {field: as_json(getattr(state, field), str) for field in fields}


def _swaps(old: Any, new: Any) -> Iterator[tuple[str, str]]:
    """Each item that differs between two values of one shape, by the names that draws give them."""
    if isinstance(old, dict) and isinstance(new, dict):
        yield from _swaps([*old], [*new])
        yield from _swaps([*old.values()], [*new.values()])
    elif isinstance(old, list | tuple) and isinstance(new, list | tuple) and old != new:
        yield str(old), str(new)
        for pair in zip(old, new, strict=False):
            yield from _swaps(*pair)
    elif str(old) != str(new):
        yield str(old), str(new)
