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
    with _bar(games, _FORMAT, shown) as bar:
        yield bar.update


@contextmanager
def progress_line(shown: bool) -> Iterator[Callable[[str], None]]:
    """Gives a function to call with words, for work whose size is not known."""
    with _bar(None, "{desc} ({elapsed})", shown) as bar:

        def tell(words: str) -> None:
            bar.set_description_str(words, refresh=False)
            bar.update()

        yield tell


@contextmanager
def _bar(total: int | None, layout: str, shown: bool) -> Iterator[Any]:
    cell: Any = _CellOutput() if shown and _in_notebook() else None
    try:
        with tqdm(
            total=total,
            file=cell,
            disable=(False if cell else None) if shown else True,  # None asks for a terminal
            leave=False,
            delay=0.5,
            mininterval=0.2,
            miniters=1,
            position=0,
            bar_format=layout,
        ) as bar:
            yield bar
    finally:
        if cell:
            cell.erase()
