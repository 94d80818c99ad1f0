"""Rows as CSV that a spreadsheet can open safely."""

from __future__ import annotations

import csv
import errno
import io
import math
import numbers
import os
import re
from os import PathLike
from pathlib import Path

import pandas as pd

from ..match.files import write_whole

# An open stream may lead to an ordinary file, and replacing that file would cut the stream off.
_OPEN_STREAM = re.compile(r"/dev/std(out|err)|(/dev|/proc/.+)/fd/\d+")
# The folder takes no new file, or the file is mounted on its own, as in a container.
_CANNOT_REPLACE = (errno.EACCES, errno.EPERM, errno.EROFS, errno.EBUSY)


def write_csv(frame: pd.DataFrame, path: str | PathLike[str] | None) -> str | None:
    """Write the rows to a file, or return them if there is no path.

    A failure leaves an older file whole. What cannot be replaced, like a pipe, is written in place.
    """
    if path is None:
        return csv_text(frame)
    _write(Path(os.path.expanduser(path)), csv_text(frame).encode())
    return None


def _write(path: Path, data: bytes) -> None:
    if _OPEN_STREAM.fullmatch(os.path.abspath(path)) or (path.exists() and not path.is_file()):
        path.write_bytes(data)
        return
    try:
        write_whole(path, data)
    except OSError as error:
        if error.errno not in _CANNOT_REPLACE or not path.is_file():
            raise
        path.write_bytes(data)


def csv_text(frame: pd.DataFrame) -> str:
    table = frame.reset_index() if frame.index.name else frame
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_cell, table.columns))
    writer.writerows(map(_cell, row) for row in table.itertuples(index=False, name=None))
    return text.getvalue()


def _cell(value: object) -> object:
    """A spreadsheet runs text that starts like a formula, unless an apostrophe comes first."""
    if value is None or value is pd.NA or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, numbers.Real):
        return value
    text = " ".join(map(str, value)) if isinstance(value, tuple) else str(value)
    risky = text.startswith(("\t", "\r", "\n")) or text.lstrip().startswith(tuple("=+-@"))
    return f"'{text}" if risky else text
