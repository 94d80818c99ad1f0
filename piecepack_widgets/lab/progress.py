"""A progress bar that leaves nothing behind, in a terminal or in a saved notebook."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from tqdm import tqdm

_FORMAT = "{percentage:3.0f}% |{bar:24}| {n:,} of {total:,} games, {remaining} to go"


class _CellOutput:
    """A file for tqdm that rewrites one output of a cell. A widget would stay in the notebook."""

    encoding = "utf-8"

    def __init__(self) -> None:
        display = sys.modules["IPython.display"].display
        self._output = display({}, raw=True, display_id=True)

    def write(self, text: str) -> None:
        if line := text.strip():
            self._output.update({"text/plain": line}, raw=True)

    def erase(self) -> None:
        self._output.update({}, raw=True)


def _in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return bool(ipython and hasattr(ipython.get_ipython(), "kernel"))


@contextmanager
def progress_bar(games: int, shown: bool) -> Iterator[Callable[[int], object]]:
    """Gives a function to call with the number of games just finished."""
    if not shown:
        yield lambda finished: None
        return
    cell: Any = _CellOutput() if _in_notebook() else None
    try:
        with tqdm(
            total=games,
            file=cell,
            disable=False if cell else None,  # None is silent unless a terminal is watching
            leave=False,
            delay=0.5,
            mininterval=0.2,
            miniters=1,
            position=0,
            bar_format=_FORMAT,
        ) as bar:
            yield bar.update
    finally:
        if cell:
            cell.erase()
