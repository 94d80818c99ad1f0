"""Moves as people type them."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from ..engine.clashes import ours
from ..engine.game import AnyGame
from ..engine.likeness import is_alike
from ..engine.rules import LEGAL_MOVES, Refusal
from ..engine.scene import View
from ..engine.state import Move, State
from ..engine.wording import brief, listing, squash, written
from .naming import in_any_order, names_of

_LONGEST = 200
_MOVES_QUOTED = 6
# Inside a tuple, NumPy writes 3 as `np.int64(3)`.
_NUMPY_NUMBER = re.compile(r"\bnp\.(?:u?int|float)\d+\(([^()]*)\)")


@lru_cache(maxsize=2**15)
def _likely_notation(move: Move) -> str:
    """It may be that of an equal move, which holds True for 1."""
    return written(move)


def notation_of(game: AnyGame, state: State, move: Move) -> str:
    """What reads back as a legal move, even if another is written as it is."""
    text = written(move)
    twins = _written_as(text, game.moves(state))
    named = zip(twins, names_of(twins), strict=True) if twins[1:] else ()
    return next((name for twin, name in named if is_alike(twin, move)), text)


def _written_as(text: str, moves: Iterable[Move]) -> list[Move]:
    return [move for move in moves if _likely_notation(move) == text == written(move)]


def _legal_first(game: AnyGame, state: State, moves: list[Move]) -> list[Move]:
    return sorted(moves, key=lambda move: bool(game.why_not(state, move))) if moves[1:] else moves


def read_move(game: AnyGame, state: State, text: str, names: Sequence[str]) -> Move | Refusal:
    """The move that `text` names, legal or not, whatever its case and spacing.

    The label of a click that makes one move will do as well.
    """
    candidates = list(game.candidates(state))
    if twins := _written_as(text, candidates):
        return _legal_first(game, state, twins)[0]
    candidates = _legal_first(game, state, candidates)
    known = {str(move): move for move in candidates}
    known |= zip(names_of(candidates), candidates, strict=True)
    if text in known:
        return known[text]
    view = View(state.seat, tuple(names), acting=True)
    actions = [*ours(game).scene(state, view).actions()] if len(text) <= _LONGEST else []
    known = {str(move): move for each in actions for move in each.moves} | known
    # Spaces are dropped only as a last resort: "1 12" and "11 2" may be different moves.
    for form in (_words, squash, in_any_order):
        wanted = form(text)
        same = list(dict.fromkeys(move for name, move in known.items() if form(name) == wanted))
        if len(same) == 1:
            return same[0]
    labelled = {(*a.moves,) for a in actions if a.label and _words(a.label) == _words(text)}
    if [*map(len, labelled)] == [1]:
        return labelled.pop()[0]
    return LEGAL_MOVES.refuse(
        "{typed} is not a move here. {help}",
        typed=brief(text),
        help=_suggestion(text[:_LONGEST], names_of(game.moves(state))),
    )


def _words(text: str) -> str:
    return " ".join(_NUMPY_NUMBER.sub(r"\1", text).casefold().split())


def _suggestion(text: str, legal: list[str]) -> str:
    by_key = {squash(notation): notation for notation in legal}
    wanted = squash(text)
    holding = [key for key in by_key if wanted and wanted in key]
    close = holding if len(holding) == 1 else difflib.get_close_matches(wanted, by_key, 1)
    if close:
        return f"Did you mean {by_key[close[0]]!r}?"
    quoted = [repr(notation) for notation in legal[:_MOVES_QUOTED]]
    if len(legal) > _MOVES_QUOTED:
        quoted.append(f"{len(legal) - _MOVES_QUOTED} more")
    return f"You can play {listing(quoted, 'or')}."
