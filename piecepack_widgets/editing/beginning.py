"""The position that the editor begins with when it is given a match."""

from __future__ import annotations

from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from ..engine.game import AnyGame
from ..engine.snapshot import fields_of, is_same_position
from ..engine.state import State
from ..engine.wording import count, listing
from ..kit.arranging import Arranger
from ..match.match import Match, record_of
from .arrangement import Data, arranger_of, shortest
from .controls import BY_FIELDS
from .fields import is_added_to, unwritten_fields
from .painting import floor_of

_MOST_MOVES_BACK = 20


class Beginning(NamedTuple):
    """`position` is None for the game's deal. The `warnings` say how it differs from the match."""

    position: Data | None = None
    warnings: tuple[str, ...] = ()


def beginning_of(match: Match) -> Beginning:
    return _in_play(match) if match.history else _at_the_opening(match)


def _in_play(match: Match) -> Beginning:
    """A position may have no words for the middle of a move, such as a pawn passing another."""
    game, failure = match.game, None
    position: Data | None
    _arranger_for(game, match.state)
    for back, node in enumerate(islice(match.tree.node.back(), _MOST_MOVES_BACK + 1)):
        try:
            position = _written(game, node.state)
        except ValueError as error:
            failure = failure or error
            if node.parent:
                continue
            position = record_of(match).position
        lost = unwritten_fields(game, node.state) if is_added_to(game, node.state) else []
        earlier = (
            f"The editor begins {count(back, 'move')} earlier, as the game cannot set up the "
            f"position where the match stands. ({failure})",
        )
        return Beginning(position, earlier * bool(back) + _cannot_keep(lost))
    assert failure
    raise failure


def _at_the_opening(match: Match) -> Beginning:
    """The editor's own deal must not take the place of the match's."""
    game, position, lost = match.game, record_of(match).position, list[str]()
    has_own_tools = arranger_of(game) is not BY_FIELDS or floor_of(game)
    if has_own_tools and position is None:  # a position would hinder painting its plan
        return Beginning()
    with suppress(ValueError):
        if not is_same_position(Match(game, 0, position=position).state, match.state):
            position = shortest(game, {**(position or {}), **_written(game, match.state)})
    with suppress(ValueError):  # the editor then says why the position is impossible
        shown = fields_of(Match(game, 0, position=position).state)
        lost = [name for name, held in fields_of(match.state).items() if shown.get(name) != held]
    return Beginning(position, _cannot_keep(lost))


def _arranger_for(game: AnyGame, state: State) -> Arranger:
    """It raises ValueError, with advice, where going back a move or two would not help."""
    arranger = arranger_of(game)
    if not arranger or state.outcome:
        why = "This game is over" if state.outcome else f"{game.title} has no kit.Arranger"
        raise ValueError(f"{why}, so its position cannot be edited. Pass match.game instead.")
    if arranger is BY_FIELDS and (lost := unwritten_fields(game, state)):
        raise ValueError(
            f"This position cannot be edited, as its {listing(lost)} cannot be written down. A "
            "position holds numbers and text, in the shapes that the opening has. Pass match.game "
            "instead, or give the game `arrange` and a kit.Arranger."
        )
    return arranger


def _written(game: AnyGame, state: State) -> Data:
    """As near to a state as the game's positions can say."""
    return shortest(game, dict(_arranger_for(game, state).position(game, state)))


def _cannot_keep(lost: list[str]) -> tuple[str, ...]:
    told = f"The editor cannot keep {listing(lost)}, which it has put back as in a new game."
    return (told,) * bool(lost)
