"""Writing a file whole or not at all."""

from __future__ import annotations

import errno
import os
import secrets
import shutil
import time
from contextlib import suppress
from pathlib import Path

_DRAFTS = ".saving-" + "[0-9a-f]" * 16
_ABANDONED_AFTER = 60  # seconds; a younger draft may be another kernel's, still being written


def write_whole(path: str | os.PathLike[str], data: bytes) -> None:
    """Write a file, making its folder if need be. A failure leaves the older file as it was."""
    try:
        target = Path(os.path.realpath(os.path.expanduser(path)))
        _replace(target, data)
    except OSError as error:
        # Name the file that was asked for, not the draft beside it.
        raise OSError(error.errno, error.strerror or str(error), os.fspath(path)) from None
    _clear_drafts(target.parent)


def _clear_drafts(folder: Path) -> None:
    """A kernel that is killed in the middle of a write leaves its draft behind."""
    for draft in folder.glob(_DRAFTS):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > _ABANDONED_AFTER:
                draft.unlink()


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
