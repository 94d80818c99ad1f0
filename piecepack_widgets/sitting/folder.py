"""The user's data folder, and the one thread that writes, so that no click waits for a disk."""

from __future__ import annotations

import asyncio
import os
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from functools import cache
from pathlib import Path

from platformdirs import user_data_path

from ..match.files import write_whole
from ..match.reading import read_file
from .clock import running_loop

SETTING = "PIECEPACK_WIDGETS_DATA"
_PATIENCE = 5  # seconds; a drive that has hung must not hang the notebook


class DataFolder:
    """Files by name. What the disk refuses is held in memory, and tried again with each write."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._held: dict[str, bytes] = {}
        self._refusal = ""

    @property
    def trouble(self) -> str:
        """The warning to show while nothing can be kept."""
        return self._refusal and (
            f"Games, lessons and designs cannot be kept in {self.path} ({self._refusal}), so they "
            "last only as long as this kernel. Download a game to keep it, or name another folder "
            f"in the environment variable {SETTING}."
        )

    def check(self) -> None:
        """Look for trouble before there is anything to lose."""
        nearest = next(filter(os.path.lexists, (self.path, *self.path.parents)), self.path)
        if not os.path.isdir(nearest):
            self._refusal = f"{nearest.name} is not a folder"
        elif not os.access(nearest, os.W_OK | os.X_OK):
            self._refusal = "permission denied"
        elif not self._held:
            self._refusal = ""

    def names(self) -> set[str]:
        found = set(self._held)
        with suppress(OSError):
            found.update(os.listdir(self.path))
        return found

    def read(self, name: str) -> bytes:
        return self._held.get(name) or read_file(self.path / name)

    def write(self, name: str, data: bytes) -> None:
        self._held[name] = data
        try:
            for each in reversed(list(self._held)):
                write_whole(self.path / each, self._held[each])
                del self._held[each]
        except OSError as error:
            self._refusal = error.strerror or str(error)
        else:
            self._refusal = ""

    def remove(self, name: str) -> None:
        """A file stays on the disk while whatever replaces it is only in memory."""
        if not self._held.pop(name, None) and not self._held:
            with suppress(OSError):
                (self.path / name).unlink()


_folder_at = cache(DataFolder)


def data_folder() -> DataFolder | None:
    """None if keeping is turned off. The setting is read each time, so that `%env` works."""
    setting = os.environ.get(SETTING, "").strip()
    if setting.casefold() == "off":
        return None
    usual = user_data_path("piecepack-widgets", appauthor=False)
    return _folder_at(Path(os.path.abspath(os.path.expanduser(setting or usual))))


class _Writer:
    """It runs its jobs in order, and finishes them before Python exits."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "piecepack-widgets")
        self._latest: list[Future[None]] = []

    def submit(self, job: Callable[[], None]) -> Future[None]:
        self._latest = [future := self._thread.submit(job)]
        return future

    def wait(self) -> None:
        wait(self._latest, _PATIENCE)


_writer = cache(_Writer)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_writer.cache_clear)  # a child does not get the thread


def in_background(job: Callable[[], None], then: Callable[[], None]) -> Future[None]:
    """The job must touch no widget. In a kernel, `then` is called afterwards, and it may."""
    future = _writer().submit(job)
    if running_loop():
        asyncio.wrap_future(future).add_done_callback(lambda _: then())
    return future


def wait_for_writes() -> None:
    _writer().wait()
