"""Loading: every saved move is played again, and must be legal and fall as it was recorded."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from ..engine.game import AnyGame, Game, GameLike
from ..engine.match import Match
from ..engine.rules import IllegalMove
from ..engine.timeline import Node, Timeline
from ..engine.wording import brief, count
from ..games import built_in
from .parsing import parse
from .schema import Chance, SavedGame, SavedMove, SaveError, Variation, move_label


def loads(data: bytes | str, game: GameLike | None = None) -> Match:
    """The match in the text of a saved game. `game` is as for `load`."""
    saved = parse(data)
    kind = _class_of(saved, game)
    with _blame("The saved options are not allowed"):
        rules = kind(**saved.options)
    match = _opening(saved, rules)
    root = match._timeline.node
    lines: list[list[Node]] = []  # the positions that each variation was the first to reach
    for number, variation in enumerate(saved.variations):
        start = _fork(variation, lines) if number else _first(variation, root)
        line = [] if number else [root]
        for move in variation.moves:
            line.append(_replay(match, line[-1] if line else start, move, number))
        lines.append(line)
    match._timeline = _timeline(saved, root, [line[-1] for line in lines])
    return match


@contextmanager
def _blame(cause: str) -> Iterator[None]:
    """Whatever the file's values make the rules raise, the caller gets a SaveError."""
    try:
        yield
    except IllegalMove as error:
        refusal = error.refusal
        raise SaveError(f"{cause}: it is illegal. {refusal.text} {refusal.rule}") from None
    except ValueError as error:
        raise SaveError(f"{cause}: {error}") from None
    except Exception as error:
        raise SaveError(f"{cause}: the rules raised {brief(error, 200)}.") from error


def _class_of(saved: SavedGame, game: GameLike | None) -> type[AnyGame]:
    name = brief(saved.game)
    if game is not None:
        kind = game if isinstance(game, type) else type(game)
        if not issubclass(kind, Game):
            raise TypeError(f"Expected a game or a game's class, not {brief(game)}.")
        if kind.__name__ != saved.game:
            raise SaveError(f"The file holds a game of {name}, not of {kind.__name__!r}.")
        if saved.built_in != (built_in(saved.game) is kind):
            held, given = (
                ("the built-in", "your own") if saved.built_in else ("a custom", "the built-in")
            )
            raise SaveError(f"The file holds {held} {name}, not {given} class of that name.")
    elif not saved.built_in:
        raise SaveError(
            f"The file holds a game of {name} with rules of its own. "
            "Pass that game's class: pw.load(path, game=...)."
        )
    elif found := built_in(saved.game):
        kind = found
    else:
        raise SaveError(f"This version of piecepack-widgets has no built-in game {name}.")
    if saved.rules_version != kind.rules_version:
        age = "newer" if saved.rules_version > kind.rules_version else "older"
        raise SaveError(
            f"The file was played by {age} rules of {name}: version "
            f"{brief(saved.rules_version)}, where these are version {kind.rules_version}."
        )
    return kind


def _opening(saved: SavedGame, game: AnyGame) -> Match:
    with _blame("The opening cannot be set up"):
        match = Match(
            game,
            saved.seed,
            names=saved.names,
            position=saved.position,
            rolls=saved.deal.rolls,
            draws=saved.deal.draws,
        )
        _check_recorded(saved.deal, match._timeline.node)
    match._script = (tuple(saved.script.rolls), tuple(saved.script.draws))
    return match


def _first(variation: Variation, root: Node) -> Node:
    if variation.leaves is not None or variation.after:
        raise SaveError("Variation 0 starts at the opening, so it cannot leave another.")
    return root


def _fork(variation: Variation, lines: list[list[Node]]) -> Node:
    number = len(lines)
    if variation.leaves is None or variation.leaves >= number:
        raise SaveError(f"Variation {number} must name an earlier variation that it 'leaves'.")
    if not variation.moves:
        raise SaveError(f"Variation {number} has no moves.")
    line = lines[variation.leaves]
    if not line[0].depth <= variation.after < line[-1].depth:
        raise SaveError(
            f"Variation {number} cannot leave variation {variation.leaves} after move "
            f"{brief(variation.after)}: no fork of that variation is there."
        )
    return line[variation.after - line[0].depth]


def _replay(match: Match, here: Node, saved: SavedMove, variation: int) -> Node:
    # A timeline of one position: bringing each variation into view would cost its whole length.
    match._timeline = Timeline(here)
    with _blame(f"{move_label(variation, here.depth + 1)}, {brief(saved.move)}, cannot be played"):
        node = match._successor(match._legal(saved.move), saved.rolls, saved.draws)
        _check_recorded(saved, node)
        if here.child_like(node):
            raise ValueError("an earlier variation already has it.")
    here.children.append(node)
    return node


def _check_recorded(saved: Chance, node: Node) -> None:
    """The seed would quietly make up for a missing result, and change the game."""
    for noun, recorded, used in (
        ("roll", len(saved.rolls), len(node.rolls)),
        ("draw", len(saved.draws), len(node.draws)),
    ):
        if recorded != used:
            raise ValueError(f"it takes {count(used, noun)}, and the file records {recorded}.")


def _timeline(saved: SavedGame, root: Node, tips: list[Node]) -> Timeline:
    variation, after = saved.current.variation, saved.current.after
    if variation >= len(tips) or after > tips[variation].depth:
        raise SaveError(
            f"The current position, after move {brief(after)} of variation {brief(variation)}, "
            "is not in the file."
        )
    timeline = Timeline(root)
    timeline.tips = tips
    timeline.go(tips[variation])
    timeline.at = after
    return timeline
