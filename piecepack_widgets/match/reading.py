"""Loading: every saved move is played again, and must be legal and fall as it was recorded."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress

from ..engine.about import is_built_in
from ..engine.form_words import in_form_words
from ..engine.game import AnyGame, Game, GameLike, as_saved
from ..engine.options import Option
from ..engine.rules import IllegalMove
from ..engine.shaping import without_annotations
from ..engine.wording import brief, count, quoted
from .limits import MOST_BYTES
from .match import Match, going_on_by
from .migrations import upgraded
from .schema import Chance, SavedGame, SavedMove, SaveError, Variation, move_label
from .seats import OwnBot
from .tree import Node, Tree

# The package's own class of that name, if there is one. It is handed down from the top floor.
BuiltIn = Callable[[str], type[AnyGame] | None]


def read_file(path: str | os.PathLike[str]) -> bytes:
    """No more than it takes to see that a file is too large."""
    with open(os.path.expanduser(path), "rb") as file:
        return file.read(MOST_BYTES + 1)


def replay(saved: SavedGame, kind: type[AnyGame]) -> Match:
    """The match in a saved game of that class."""
    saved = upgraded(saved, kind)
    _check_rules_version(saved, kind)
    with _blame("The saved options are not allowed", kind.declared):
        game = as_saved(kind, saved.options)
    try:
        return _played_again(saved, game)
    except SaveError:
        if saved.position:  # a move may print an entry of it, which now has another class
            with suppress(SaveError), without_annotations():
                return _played_again(saved, game)
        raise


def _played_again(saved: SavedGame, game: AnyGame) -> Match:
    match = _opening(saved, game)
    for number, variation in enumerate(saved.variations):
        node = _fork(variation, match.tree) if number else _first(variation, match.tree)
        for move in variation.moves:
            node = _replay(match, node, move, number)
    _go_to_current(saved, match)
    return match


@contextmanager
def _blame(cause: str, declared: Mapping[str, Option] | None = None) -> Iterator[None]:
    """Whatever the file's values make the rules raise, the caller gets a SaveError."""
    try:
        yield
    except IllegalMove as error:
        refusal = error.refusal
        raise SaveError(f"{cause}: it is illegal. {refusal.text} {refusal.rule}") from None
    except ValueError as error:
        words = str(error) if declared is None else in_form_words(str(error), declared)
        raise SaveError(f"{cause}: {error}").told_as(f"{cause}: {words}") from None
    except Exception as error:
        failure = SaveError(f"{cause}: the rules raised {brief(error, 200)}.")
        raise failure.told_as(f"{cause}: the game's rules fail on it.") from error


def class_of(saved: SavedGame, game: GameLike | None, built_in: BuiltIn) -> type[AnyGame]:
    """The class that the file was played with: the one given, or else one of the package's."""
    name = brief(saved.game)
    if game is not None:
        kind = game if isinstance(game, type) else type(game)
        if not issubclass(kind, Game):
            raise TypeError(f"Expected a game or a game's class, not {brief(game)}.")
        if kind.__name__ != saved.game:
            raise SaveError(f"The file holds a game of {name}, not of {kind.__name__!r}.")
        if saved.built_in != is_built_in(kind):
            held, given = (
                ("the built-in", "your own") if saved.built_in else ("a custom", "the built-in")
            )
            raise SaveError(f"The file holds {held} {name}, not {given} class of that name.")
        return kind
    if not saved.built_in:
        raise SaveError(
            f"The file holds a game of {name} with rules of its own. "
            "Pass that game's class: pw.load(path, game=...)."
        ).told_as(
            f"It is a game of {quoted(saved.game)}, with rules of its own. "
            "Open it at a table of that game."
        )
    if found := built_in(saved.game):
        return found
    raise SaveError(f"This version of piecepack-widgets has no built-in game {name}.")


def _check_rules_version(saved: SavedGame, kind: type[AnyGame]) -> None:
    if saved.rules_version != kind.rules_version:
        age = "newer" if saved.rules_version > kind.rules_version else "older"
        raise SaveError(
            f"The file was played by {age} rules of {brief(saved.game)}: version "
            f"{brief(saved.rules_version)}, where these are version {kind.rules_version}."
        )


def _opening(saved: SavedGame, game: AnyGame) -> Match:
    with _blame("The opening cannot be set up", game.declared):
        match = Match(
            game,
            saved.seed,
            names=saved.names,
            position=saved.position,
            rolls=saved.deal.rolls,
            draws=saved.deal.draws,
        )
        _check_recorded(saved.deal, match.tree.root)
    going_on_by(saved.onward_seed, match)
    match._script = (tuple(saved.script.rolls), tuple(saved.script.draws))
    match.tree.root.note = saved.note
    if len(saved.seats) not in (0, game.players):
        raise SaveError(
            f"The file lists {count(len(saved.seats), 'seat')} for {count(game.players, 'player')}."
        )
    match.seated = tuple(s if isinstance(s, str) else OwnBot(s.custom) for s in saved.seats)
    return match


def _first(variation: Variation, tree: Tree) -> Node:
    if variation.leaves is not None or variation.after:
        raise SaveError("Variation 0 starts at the opening, so it cannot leave another.")
    return tree.root


def _fork(variation: Variation, tree: Tree) -> Node:
    number = len(tree.branches)
    if variation.leaves is None or variation.leaves >= number:
        raise SaveError(f"Variation {number} must name an earlier variation that it 'leaves'.")
    if not variation.moves:
        raise SaveError(f"Variation {number} has no moves.")
    line = tree.branches[variation.leaves]
    if not line[0].depth <= variation.after < line[-1].depth:
        raise SaveError(
            f"Variation {number} cannot leave variation {variation.leaves} after move "
            f"{brief(variation.after)}: no fork of that variation is there."
        )
    return line[variation.after - line[0].depth]


def _replay(match: Match, here: Node, saved: SavedMove, variation: int) -> Node:
    with _blame(f"{move_label(variation, here.depth + 1)}, {brief(saved.move)}, cannot be played"):
        node = match._played(here, saved.move, saved.rolls, saved.draws)
        _check_recorded(saved, node)
        if here.child_like(node):
            raise ValueError("an earlier variation already has it.")
    node.time, node.note = saved.time, saved.note
    return match.tree._add(node)


def _check_recorded(saved: Chance | SavedMove, node: Node) -> None:
    """The seed would quietly make up for a missing result, and change the game."""
    for noun, recorded, used in (
        ("roll", len(saved.rolls), len(node.rolls)),
        ("draw", len(saved.draws), len(node.draws)),
    ):
        if recorded != used:
            raise ValueError(f"it takes {count(used, noun)}, and the file records {recorded}.")


def _go_to_current(saved: SavedGame, match: Match) -> None:
    variation, after = saved.current.variation, saved.current.after
    try:
        match.goto(after, variation)
    except ValueError:
        raise SaveError(
            f"The current position, after move {brief(after)} of variation {brief(variation)}, "
            "is not in the file."
        ) from None
