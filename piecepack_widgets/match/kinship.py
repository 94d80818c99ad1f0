"""Whether two saved games are the same game, and whether one holds all of the other."""

from __future__ import annotations

from hashlib import blake2b

from .schema import SavedGame, SavedMove, Variation

_OPENING = {"game", "built_in", "rules_version", "seed", "position", "script", "deal"}


def identity(saved: SavedGame) -> str:
    """It stays the same as a game goes on. The first move's time tells plays of one seed apart."""
    opening = saved.variations[0].moves[:1]
    first = [(*_facts(move), move.time and move.time.timestamp()) for move in opening]
    text = f"{saved.model_dump_json(include=_OPENING)}{first}"
    return blake2b(text.encode(), digest_size=6).hexdigest()


def includes(whole: SavedGame, part: SavedGame) -> bool:
    """Whether `whole` has every move and note of `part`, so that nothing goes if `part` does."""
    return (
        identity(whole) == identity(part)
        # A file from an earlier release lacks the options that have been added since.
        and all(whole.options.get(name) == value for name, value in part.options.items())
        and part.note in ("", whole.note)
        and len(part.variations) <= len(whole.variations)
        and all(map(_extends, whole.variations, part.variations))
    )


def _extends(whole: Variation, part: Variation) -> bool:
    return (
        (whole.leaves, whole.after) == (part.leaves, part.after)
        and len(part.moves) <= len(whole.moves)
        and all(
            _facts(ours) == _facts(theirs) and theirs.note in ("", ours.note)
            for ours, theirs in zip(whole.moves, part.moves, strict=False)
        )
    )


def _facts(move: SavedMove) -> tuple[object, ...]:
    return move.move, move.rolls, move.draws
