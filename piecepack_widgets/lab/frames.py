"""Data frames whose text stays text in a notebook."""

from __future__ import annotations

from collections.abc import Iterator

import pandas as pd

from ..render.html import reads_as_maths


class _TextFrame(pd.DataFrame):
    @property
    def _constructor(self) -> type[_TextFrame]:
        return _TextFrame

    def _repr_html_(self) -> str | None:
        with pd.option_context("display.html.use_mathjax", False):
            shown: str | None = super()._repr_html_()  # type: ignore[misc]
        return shown


def with_plain_text(frame: pd.DataFrame) -> pd.DataFrame:
    """The same frame, unless Jupyter would typeset some of its text as mathematics."""
    return _TextFrame(frame) if any(map(reads_as_maths, _texts(frame))) else frame


def _texts(frame: pd.DataFrame) -> Iterator[str]:
    yield from (label for label in (*frame.columns, *frame.index) if isinstance(label, str))
    for _, column in frame.select_dtypes(exclude=["number", "bool"]).items():
        yield from set(map(str, column.tolist()))
