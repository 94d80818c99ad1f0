"""Keeping a sitting's games on disk, in the background."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from ..match.match import Match, record_of
from ..match.obstacles import in_table_words
from ..match.record import Record
from ..match.schema import SaveError
from ..match.writing import encode, saved_form
from . import recent
from .autosave import Autosave
from .folder import DataFolder, data_folder, in_background

# Seconds. Python runs one thread at a time, and a click's first picture must be sent first.
_GIVE_WAY = 0.04


class _Job(NamedTuple):
    record: Record
    folder: DataFolder | None
    to_recent: bool
    autosave: Autosave | None


@dataclass
class _Trail:
    """One game's way to the disk. Moves that come faster than writes replace `latest`."""

    latest: _Job | None = None
    written: _Job | None = None
    kept: recent.Kept | None = None
    is_autosaved: bool = False


class Keeper:
    """`on_written` is called after each write, when `warnings` may have changed."""

    def __init__(
        self, cell: str, autosave: Autosave | None, on_written: Callable[[], None]
    ) -> None:
        self._cell, self._autosave, self._on_written = cell, autosave, on_written
        self._trail = _Trail()
        self._game_trouble = self._autosave_trouble = ""
        if folder := data_folder():
            folder.check()

    @property
    def warnings(self) -> tuple[str, ...]:
        """What the user must know about where the game is, or is not, being kept."""
        folder, autosave = data_folder(), self._autosave
        warnings = (
            self._game_trouble,
            folder.trouble if folder else "",
            self._autosave_trouble,
            autosave.diversion if autosave else "",
        )
        return tuple(filter(None, warnings))

    def end_game(self, played: Match | None) -> None:
        """It is kept once more, as newer games may have pushed it out since its last move."""
        if played and (folder := data_folder()):
            job = _Job(record_of(played), folder, True, None)
            in_background(partial(self._write, self._trail, job), self._on_written)
        self._trail, self._game_trouble = _Trail(), ""

    def keep(self, match: Match, *, to_recent: bool, to_autosave: bool, wait: bool) -> None:
        """With `wait`, the autosave file is up to date when this returns."""
        folder, autosave = data_folder(), self._autosave if to_autosave else None
        if (to_recent or match.tree.root.children) and (autosave or (folder and to_recent)):
            self._trail.latest = _Job(record_of(match), folder, to_recent, autosave)
            write = partial(self._write_latest, self._trail, not wait)
            written = in_background(write, self._on_written)
            if wait and autosave:
                written.result()

    def _write_latest(self, trail: _Trail, gives_way: bool) -> None:
        if gives_way and trail.latest is not trail.written:
            time.sleep(_GIVE_WAY)
        if (job := trail.latest) and job is not trail.written:
            trail.written = job
            self._write(trail, job)

    def _write(self, trail: _Trail, job: _Job) -> None:
        try:
            self._write_files(trail, job)
        except Exception as error:  # on this thread, nobody else would ever see it
            why = in_table_words(error) if isinstance(error, SaveError) else error
            self._game_trouble = f"This game cannot be kept. {why}"
        else:
            self._game_trouble = ""

    def _write_files(self, trail: _Trail, job: _Job) -> None:
        record, folder = job.record, job.folder
        saved = saved_form(record)
        data = encode(saved)
        if job.autosave:
            try:
                job.autosave.write(saved, data, trail.is_autosaved, folder)
            except OSError as error:
                self._autosave_trouble = f"The game cannot be autosaved. {error.strerror or error}"
            else:
                trail.is_autosaved, self._autosave_trouble = True, ""
        if folder and job.to_recent:
            is_over = bool(record.branches[record.variation][-1].state.outcome)
            kept = recent.keep(
                folder, saved, data, cell=self._cell, is_over=is_over, replaces=trail.kept
            )
            trail.kept = kept or trail.kept
