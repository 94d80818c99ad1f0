"""Keeping a file up to date with a table's match."""

from __future__ import annotations

import shutil
from os import PathLike
from pathlib import Path
from weakref import WeakValueDictionary

from ..engine.game import AnyGame
from ..games import built_in
from ..match.match import Match
from ..match.parsing import parse
from ..match.reading import class_of, read_file, replay
from ..match.schema import SaveError
from ..match.tree import Node

# After Run All the old table lives on unseen, and its bots must not write over the new one.
_WRITERS: WeakValueDictionary[Path, Autosave] = WeakValueDictionary()


def opened_at_table(game: AnyGame, data: bytes) -> Match:
    """A table opens any of the package's games, and the user's own game if that is on it."""
    saved = parse(data)
    try:
        return replay(saved, class_of(saved, None, built_in))
    except SaveError:
        if type(game).__module__.startswith("piecepack_widgets."):
            raise
    return replay(saved, class_of(saved, game, built_in))


class Autosave:
    """A file that is already there is not touched until the user has chosen what to do."""

    def __init__(self, path: str | PathLike[str], game: AnyGame) -> None:
        self.path = Path(path).expanduser().resolve()
        if self.path.is_dir() or not self.path.parent.is_dir():
            raise ValueError(f"autosave must name a file in a folder that exists, not {path}.")
        _WRITERS[self.path] = self
        self.is_waiting = self.path.exists()
        self.found: Match | None = None
        self.trouble = ""
        self._written: tuple[Match, Node] | None = None
        if self.is_waiting:
            try:
                self.found = opened_at_table(game, read_file(self.path))
            except (SaveError, OSError) as error:
                self.trouble = str(error)

    def resumed(self, match: Match) -> None:
        self.is_waiting, self._written = False, (match, match.tree.node)

    def write(self, match: Match) -> None:
        now = (match, match.tree.node)
        if self.is_waiting or now == self._written or _WRITERS.get(self.path) is not self:
            return
        is_another_game = self._written is None or self._written[0] is not match
        if is_another_game and len(match.tree.line) == 1:
            return  # nothing has been played, so there is nothing to keep yet
        if is_another_game and self.path.exists():
            shutil.copy2(self.path, self.set_aside)
        match.save(self.path)
        self._written = now

    @property
    def set_aside(self) -> Path:
        """Where the game before this one is kept."""
        return self.path.with_name(f"{self.path.stem}.previous{self.path.suffix}")
