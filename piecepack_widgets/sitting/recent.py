"""The latest games, a file each in the data folder.

No file is ever rewritten. Each save gets a new name, and an older file goes only when a newer one
holds all that it did. So any number of kernels can share the folder without a lock.
"""

from __future__ import annotations

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from ..match.kinship import identity, includes
from ..match.parsing import parse
from ..match.schema import SavedGame, SaveError
from .folder import DataFolder

MOST_KEPT = 50
_TIME = "%Y%m%d-%H%M%S-%f"
_NAME = re.compile(r"(\d{8}-\d{6}-\d{6})-(\w*)-([0-9a-f]{12})-([0-9a-f]*)-(open|over)\.json")


class Kept(NamedTuple):
    """What a file's name says, which is enough to choose one without reading it."""

    time: datetime
    game: str
    identity: str
    cell: str
    is_over: bool

    @property
    def name(self) -> str:
        status = "over" if self.is_over else "open"
        return f"{self.time:{_TIME}}-{self.game}-{self.identity}-{self.cell}-{status}.json"


def file_word(class_name: str, is_built_in: bool) -> str:
    """A user's class may have the name of one of ours."""
    word = re.sub(r"\W", "", class_name, flags=re.ASCII)[:40]
    return word if is_built_in else f"own_{word}"


def listed(folder: DataFolder) -> list[Kept]:
    """Newest first. Any other file in the folder is not ours, and is left alone."""
    found = []
    for name in filter(None, map(_NAME.fullmatch, folder.names())):
        with suppress(ValueError):
            time = datetime.strptime(name[1], _TIME).replace(tzinfo=UTC)
            found.append(Kept(time, name[2], name[3], name[4], name[5] == "over"))
    return sorted(found, reverse=True)


def read(folder: DataFolder, kept: Kept) -> SavedGame:
    """A game that has gone on since it was listed is found under its new name."""
    try:
        return parse(folder.read(kept.name))
    except FileNotFoundError:
        for later in listed(folder):
            if later.identity == kept.identity:
                return parse(folder.read(later.name))
        raise SaveError(f"It is no longer among the latest {MOST_KEPT} games.") from None


def keep(
    folder: DataFolder,
    saved: SavedGame,
    data: bytes,
    *,
    cell: str = "",
    is_over: bool = False,
    replaces: Kept | None = None,
) -> Kept | None:
    """Add a game as the newest. Returns None if a file here has all of it and more already."""
    others, same = listed(folder), identity(saved)
    outdated = [replaces] if replaces else []
    for other in others:
        if other.identity == same and other != replaces and (kin := _readable(folder, other)):
            if includes(saved, kin):
                outdated.append(other)
            elif includes(kin, saved):
                return None
    # A clock that was put back must not make the newest game the first to go.
    time = max([datetime.now(UTC), *(k.time + timedelta(microseconds=1) for k in others[:1])])
    kept = Kept(time, file_word(saved.game, saved.built_in), same, cell, is_over)
    folder.write(kept.name, data)
    rest = [other for other in others if other not in outdated]
    for old in [*outdated, *rest[MOST_KEPT - 1 :]]:
        folder.remove(old.name)
    return kept


def holds(folder: DataFolder, saved: SavedGame) -> bool:
    same = identity(saved)
    kin = (_readable(folder, kept) for kept in listed(folder) if kept.identity == same)
    return any(each and includes(each, saved) for each in kin)


def _readable(folder: DataFolder, kept: Kept) -> SavedGame | None:
    try:
        return parse(folder.read(kept.name))
    except (OSError, SaveError):
        return None
