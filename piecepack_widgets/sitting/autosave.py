"""A file of the user's choice that follows a table's game, and never writes over another."""

from __future__ import annotations

import os
import shutil
from itertools import count
from pathlib import Path

from ..match.files import write_whole
from ..match.kinship import includes
from ..match.parsing import parse
from ..match.reading import read_file
from ..match.schema import SavedGame, SaveError
from . import recent
from .folder import DataFolder


class Autosave:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path).expanduser().resolve()
        if self.path.is_dir() or not self.path.parent.is_dir():
            raise ValueError(f"autosave must name a file in a folder that exists, not {path}.")
        self.diversion = ""  # the note to show once the game has had to move to another file
        self._expected: bytes | None = None

    @property
    def backup(self) -> Path:
        """Where the game before this one is kept."""
        return self.path.with_stem(f"{self.path.stem}.previous")

    def claim(self) -> bytes | None:
        """Read the file. From now on it is ours to replace, unless somebody else changes it."""
        self._expected = _content(self.path)
        return self._expected

    def write(
        self, saved: SavedGame, data: bytes, is_same_game: bool, folder: DataFolder | None
    ) -> None:
        """`is_same_game` says that this game is the one that was last written."""
        there = _content(self.path)
        is_ours = there == self._expected
        if there is not None and not (is_ours and is_same_game) and not _is_within(there, saved):
            if is_ours:
                self._set_aside(there, folder)
            else:
                self._divert()
        write_whole(self.path, data)
        self._expected = data

    def _divert(self) -> None:
        taken, self.path = self.path, _unused(self.path)
        self.diversion = (
            f"Another table or kernel has written to {taken.name}, and its game stays there. "
            f"This game is now saved as {self.path.name}."
        )

    def _set_aside(self, there: bytes, folder: DataFolder | None) -> None:
        older = _content(self.backup)
        if older not in (None, there) and not _archived(older, folder):
            self.backup.rename(_unused(self.backup))
        shutil.copy2(self.path, self.backup)
        _archived(there, folder)


def _content(path: Path) -> bytes | None:
    try:
        return read_file(path)
    except FileNotFoundError:
        return None


def _is_within(data: bytes, whole: SavedGame) -> bool:
    try:
        return includes(whole, parse(data))
    except SaveError:
        return False


def _archived(data: bytes | None, folder: DataFolder | None) -> bool:
    """Put a file among the recent games. False if it is no game, or is not safely there."""
    if not (data and folder):
        return False
    try:
        saved = parse(data)
    except SaveError:
        return False
    if not recent.holds(folder, saved):
        recent.keep(folder, saved, data)
    return not folder.trouble


def _unused(path: Path) -> Path:
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(each for each in numbered if not os.path.lexists(each))
