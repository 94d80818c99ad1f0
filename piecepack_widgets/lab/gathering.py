"""Finding the saved games in a folder, and saying why any file is left out."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ..engine.about import is_built_in
from ..engine.game import AnyGame, GameLike, as_game
from ..engine.wording import brief
from ..match.kinship import identity, includes
from ..match.match import Match
from ..match.obstacles import in_table_words
from ..match.parsing import parse
from ..match.reading import BuiltIn, class_of, read_file, replay
from ..match.schema import SavedGame, SaveError

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]


class Filed(NamedTuple):
    path: str
    saved: SavedGame
    match: Match


class _Unplayable(SaveError):
    """A sound file of a known game, which today's rules cannot replay."""


def gather(
    paths: Paths, own: GameLike | Sequence[GameLike] | None, built_in: BuiltIn
) -> tuple[list[Filed], dict[str, str], int]:
    """The games, each once; why any file is left out; and how many of those the rules refuse."""
    given = own if isinstance(own, Sequence) else [] if own is None else [own]
    kinds = [each if isinstance(each, type) else type(as_game(each)) for each in given]
    known = {kind.__name__: kind for kind in kinds if not is_built_in(kind)}
    found, skipped, refused = list[Filed](), dict[str, str](), 0
    for path in dict.fromkeys(map(str, _files(paths))):
        try:
            found.append(_opened(path, known, built_in))
        except (SaveError, OSError) as error:
            skipped[path] = str(error) if isinstance(error, SaveError) else in_table_words(error)
            refused += isinstance(error, _Unplayable)
    skipped |= _copies(found)
    kept = [each for each in found if each.path not in skipped]
    return kept, dict(sorted(skipped.items())), refused


def _files(paths: Paths) -> Iterator[Path]:
    if isinstance(paths, str | os.PathLike):
        if not os.path.lexists(os.path.expanduser(paths)):
            raise FileNotFoundError(f"There is no folder or file {brief(os.fspath(paths), 200)}.")
        paths = [paths]
    if not isinstance(paths, Iterable):
        raise TypeError(f"Expected a folder, or a list of files, not {brief(paths)}.")
    for each in paths:
        if not isinstance(each, str | os.PathLike):
            raise TypeError(f"Expected the path of a saved game, not a {type(each).__name__}.")
        if (path := Path(each).expanduser()).is_dir():
            yield from sorted(file for file in path.iterdir() if not file.name.startswith("."))
        else:
            yield path


def _opened(path: str, known: dict[str, type[AnyGame]], built_in: BuiltIn) -> Filed:
    if os.path.isdir(path):
        raise SaveError("It is a folder. To read it too, pass a list of folders.")
    if os.path.exists(path) and not os.path.isfile(path):
        raise SaveError("It is not an ordinary file.")
    saved = parse(read_file(path))
    if not (saved.built_in or saved.game in known):
        raise SaveError(
            f"It is a game of {brief(saved.game)}, with rules of its own. "
            "Pass that game's class: pw.playtests(folder, game=...)."
        )
    kind = class_of(saved, None if saved.built_in else known[saved.game], built_in)
    try:
        match = replay(saved, kind)
    except SaveError as error:
        raise _Unplayable(str(error)) from error
    if not match.tree.root.children:
        raise SaveError("No move has been made in it.")
    return Filed(path, saved, match)


def _copies(found: Sequence[Filed]) -> dict[str, str]:
    """A game that was saved twice counts once. The fuller file stays, with the notes of both."""
    kin, copies = defaultdict[str, list[Filed]](list), {}
    for each in sorted(found, key=lambda f: (-len(f.saved.model_dump_json()), len(f.path))):
        earlier = kin[identity(each.saved)]
        if whole := next((other for other in earlier if _is_same_game(other, each)), None):
            copies[each.path] = f"It is the same game as {Path(whole.path).name}."
            _copy_notes(each.match, whole.match)
        else:
            earlier.append(each)
    return copies


def _is_same_game(whole: Filed, part: Filed) -> bool:
    """The time of the first move settles it. An older file has none, so its moves must agree."""
    is_timed = part.saved.variations[0].moves[0].time is not None
    return whole.match.game == part.match.game and (is_timed or includes(whole.saved, part.saved))


def _copy_notes(source: Match, target: Match) -> None:
    """A note on a move that the target lacks goes on the last move that both have."""
    twins = {source.tree.root: target.tree.root}
    for node in source.tree:
        if node.parent:
            twins[node] = twins[node.parent].child_like(node) or twins[node.parent]
        if node.note not in (twin := twins[node]).note:
            twin.note = f"{twin.note}\n{node.note}".strip()
