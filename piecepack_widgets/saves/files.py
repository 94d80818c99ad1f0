"""Saved games on disk."""

from __future__ import annotations

import errno
import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from ..engine.game import GameLike
from ..engine.match import Match
from .limits import MOST_BYTES
from .reading import loads
from .writing import dumps


def load(path: str | os.PathLike[str], game: GameLike | None = None) -> Match:
    """Open a saved game. Raises SaveError if it is not one, and OSError if it cannot be read.

    A game of your own needs its class, or any instance of it, as `game`. The options always come
    from the file.
    """
    with open(os.path.expanduser(path), "rb") as file:
        return loads(file.read(MOST_BYTES + 1), game)


def save(match: Match, path: str | os.PathLike[str]) -> None:
    """Write a saved game whole or not at all, making its folder if need be."""
    data = dumps(match).encode()
    try:
        _replace(Path(os.path.realpath(os.path.expanduser(path))), data)
    except OSError as error:
        # Name the file that was asked for, not the draft beside it.
        raise OSError(error.errno, error.strerror or str(error), os.fspath(path)) from None


def _replace(target: Path, data: bytes) -> None:
    # A rename would go through where a plain write must not.
    exists = os.path.lexists(target)
    if exists and not target.is_file():
        raise OSError(errno.EISDIR if target.is_dir() else errno.EINVAL, "Not an ordinary file")
    if exists and not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, "The file is read-only")
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".saving-{secrets.token_hex(8)}")
    try:
        with open(draft, "xb") as file:
            if exists:
                with suppress(OSError):  # some drives have no permissions to set
                    shutil.copymode(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    finally:
        draft.unlink(missing_ok=True)
