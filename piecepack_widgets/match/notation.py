"""Moves as people type them."""

from __future__ import annotations

import difflib
from collections.abc import Sequence
from functools import lru_cache

from ..engine.clashes import ours
from ..engine.game import AnyGame
from ..engine.rules import LEGAL_MOVES, Refusal
from ..engine.scene import View
from ..engine.state import Move, State
from ..engine.wording import brief, listing, squash

_LONGEST = 200
_MOVES_QUOTED = 6


@lru_cache(maxsize=2**15)
def _likely_notation(move: Move) -> str:
    """It may be that of an equal move, which holds True for 1."""
    return str(move)


def read_move(game: AnyGame, state: State, text: str, names: Sequence[str]) -> Move | Refusal:
    """The move that `text` names, legal or not, whatever its case and spacing."""
    candidates = list(game.candidates(state))
    for written in (_likely_notation, str):
        for move in candidates:
            if written(move) == text == str(move):
                return move
    if len(text) <= _LONGEST:
        scene = ours(game).scene(state, View(state.seat, tuple(names), acting=True))
        known = [*candidates, *(move for action in scene.actions() for move in action.moves)]
        # Spaces are dropped only as a last resort: "1 12" and "11 2" may be different moves.
        for form in (_words, squash):
            wanted = form(text)
            same = list(dict.fromkeys(m for m in known if form(str(m)) == wanted))
            if len(same) == 1:
                return same[0]
    return LEGAL_MOVES.refuse(
        "{typed} is not a move here. {help}",
        typed=brief(text),
        help=_suggestion(text[:_LONGEST], [str(move) for move in game.moves(state)]),
    )


def _words(text: str) -> str:
    return " ".join(text.casefold().split())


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
