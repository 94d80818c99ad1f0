"""Tests in text, of games in which a metric has no value."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import pandas as pd

_TOKEN = re.compile(r"""'[^']*'|"[^"]*"|\.\w+|(?:`([^`]*)`|(\w+))([\s)]*\.(?:is|not|fill)n\w+)?""")
_STAND_INS = 20
_EXTREMES = [-1e15, 1e15]  # for a metric with no value at all; old pandas warns of infinity


def tested(frame: pd.DataFrame, test: str, metrics: Iterable[str], among: Any) -> Any:
    """Its truth in each game. It has none where a missing metric leaves it open.

    Then it has none in any game that lacks that metric. To keep those that "a or b" settles by a
    alone would be to keep only the ones where it holds.
    """
    gappy = [name for name in metrics if frame[name].isna().any()]
    # With these types a test of a missing number is missing too, and not false.
    frame = frame.assign(**{name: frame[name].convert_dtypes() for name in gappy})
    truths = frame.eval(test, engine="python")
    if not isinstance(truths, pd.Series) or truths.convert_dtypes().dtype != "boolean":
        return truths
    truths, lacking = truths.convert_dtypes(), pd.Series(False, frame.index)
    tokens = _TOKEN.findall(test)
    asked_about = {quoted or bare for quoted, bare, asks in tokens if asks}
    for name in {quoted or bare for quoted, bare, _ in tokens}.intersection(gappy):
        gaps, is_open = frame[name].isna(), truths.isna()
        if name not in asked_about:
            is_open |= _turns_on(frame, test, name, truths)
        if (gaps & is_open & among).any():
            lacking |= gaps
    return truths.mask(lacking)


def _turns_on(frame: pd.DataFrame, test: str, name: str, truths: pd.Series) -> pd.Series:
    """Where some value would change the answer, which pandas gives even for missing text."""
    column, changes = frame[name].astype(object), pd.Series(False, frame.index)
    with suppress(TypeError, ValueError):  # such as lists, which cannot be counted
        seen = sorted(column.value_counts().index, key=lambda value: _is_new_to(test, value))
        for value in seen[:_STAND_INS] or _EXTREMES:
            filled = frame.assign(**{name: column.mask(column.isna(), value).convert_dtypes()})
            changes |= (truths != filled.eval(test, engine="python")).fillna(False).astype(bool)
    return changes


def _is_new_to(test: str, value: object) -> bool:
    written = f"{value:g}" if isinstance(value, float) else str(value)
    return not re.search(rf"(?<!\w){re.escape(written)}(?!\w)", test)
