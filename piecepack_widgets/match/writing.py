"""From a match's record to the bytes of a saved game."""

from __future__ import annotations

from collections.abc import Sequence
from numbers import Real
from typing import Any
from weakref import WeakKeyDictionary

from pydantic_core import PydanticSerializationError

from ..engine.about import is_built_in
from ..engine.clashes import require
from ..engine.game import asked_options
from ..engine.wording import written
from . import limits
from .record import Record
from .schema import (
    FORMAT,
    VERSION,
    Chance,
    Current,
    CustomSeat,
    SavedGame,
    SavedMove,
    SaveError,
    Variation,
)
from .seats import OwnBot
from .tree import Node

# A game is written again after every move, so each move is converted only once.
_converted: WeakKeyDictionary[Node, SavedMove] = WeakKeyDictionary()


def saved_form(record: Record) -> SavedGame:
    require(record.game, "rules_version")
    kind, root = type(record.game), record.branches[0][0]
    rolls, draws = record.script
    dealt = _saved_move(root)
    return SavedGame(
        format=FORMAT,
        version=VERSION,
        game=kind.__name__,
        built_in=is_built_in(kind),
        rules_version=kind.rules_version,
        # As asked for: what the game works out for itself must still follow `game.replace`.
        options=asked_options(record.game),
        names=list(record.names),
        seats=[
            CustomSeat(custom=seat.name) if isinstance(seat, OwnBot) else seat
            for seat in record.seats or ()
        ],
        seed=record.seed,
        position=record.position,
        onward_seed=record.onward_seed,
        script=Chance(rolls=[*map(_scripted_roll, rolls)], draws=list(draws)),
        deal=Chance(rolls=dealt.rolls, draws=dealt.draws),
        note=root.note,
        current=Current(variation=record.variation, after=record.at),
        variations=[_variation(branch) for branch in record.branches],
    )


def encode(saved: SavedGame) -> bytes:
    """UTF-8 JSON. It raises SaveError rather than give a file that would not load."""
    limits.check_settings(saved.options, saved.position)
    limits.check_moves(sum(len(variation.moves) for variation in saved.variations))
    try:
        data = saved.model_dump_json(indent=2, exclude_defaults=True).encode() + b"\n"
    except PydanticSerializationError as error:
        raise SaveError(f"The game holds text that cannot be written as UTF-8. {error}").told_as(
            "A name or a note holds a character that cannot be written."
        ) from None
    limits.check_size(len(data))
    limits.check_values(data)
    return data


def _scripted_roll(face: Any) -> int | str:
    is_whole = issubclass(type(face), Real) and not face % 1
    return int(face) if is_whole else written(face)


def _variation(branch: Sequence[Node]) -> Variation:
    if joint := branch[0].parent:
        moves = [_saved_move(node) for node in branch]
        return Variation(leaves=joint.variation, after=joint.depth, moves=moves)
    return Variation(moves=[_saved_move(node) for node in branch[1:]])


def _saved_move(node: Node) -> SavedMove:
    saved = _converted.get(node)
    if saved is None or saved.note != node.note:
        rolls, draws = node.chance
        saved = _converted[node] = SavedMove(
            move=node.notation,
            rolls=rolls,
            draws=draws,
            time=node.time,
            note=node.note,
        )
    return saved
