"""Rows as CSV that a spreadsheet can open safely."""

from __future__ import annotations

import csv
import io
import math
import numbers
from os import PathLike
from pathlib import Path

import pandas as pd


def write_csv(frame: pd.DataFrame, path: str | PathLike[str] | None) -> str | None:
    """Write the rows to a file, or return them if there is no path."""
    table = frame.reset_index() if frame.index.name else frame
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_cell, table.columns))
    writer.writerows(map(_cell, row) for row in table.itertuples(index=False, name=None))
    if path is None:
        return text.getvalue()
    Path(path).write_text(text.getvalue(), encoding="utf-8", newline="")
    return None


def _cell(value: object) -> object:
    """A spreadsheet runs text that starts like a formula, unless an apostrophe comes first."""
    if value is None or value is pd.NA or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, numbers.Real):
        return value
    text = " ".join(map(str, value)) if isinstance(value, tuple) else str(value)
    risky = text.startswith(("\t", "\r", "\n")) or text.lstrip().startswith(tuple("=+-@"))
    return f"'{text}" if risky else text
