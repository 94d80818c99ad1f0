"""Designs in the data folder. Each editor has a file of its own, so none writes over another's."""

from __future__ import annotations

import re
import secrets
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, Literal, NamedTuple

from pydantic import AwareDatetime, BaseModel

from ..engine.about import is_built_in
from ..engine.game import AnyGame, as_saved, asked_options
from ..match.schema import SaveError
from ..sitting.folder import DataFolder, data_folder, in_background, wait_for_writes
from ..sitting.recent import MOST_KEPT, file_word

_NAME = re.compile(r"design-(\d{20})-(\w*)-([0-9a-f]*)-[0-9a-f]{8}\.json")


class Design(NamedTuple):
    """`plan` takes the place of the game's own. With no `position`, play begins from the deal."""

    game: AnyGame
    plan: str | None
    position: dict[str, Any] | None = None


class _SavedDesign(BaseModel):
    version: Literal[1] = 1
    time: AwareDatetime
    options: dict[str, Any]
    plan: str | None
    position: dict[str, Any] | None


class DesignKeeper:
    """`on_written` is called after each write, when the folder may have met trouble."""

    def __init__(self, kind: type[AnyGame], cell: str, on_written: Callable[[], None]) -> None:
        self._kind, self._cell, self._on_written = kind, cell, on_written
        self._word, self._name = file_word(kind.__name__, is_built_in(kind)), ""
        if folder := data_folder():
            folder.check()

    def keep(self, design: Design) -> None:
        if not (folder := data_folder()):
            return
        now, old = datetime.now(UTC), self._name
        options = asked_options(design.game)
        saved = _SavedDesign(time=now, options=options, plan=design.plan, position=design.position)
        stem = f"{now:%Y%m%d%H%M%S%f}-{self._word}-{self._cell}-{secrets.token_hex(4)}"
        name = self._name = f"design-{stem}.json"

        def write() -> None:
            folder.write(name, saved.model_dump_json(indent=2).encode())
            others = [each[0] for each in _listed(folder) if each[0] != old]
            for outdated in filter(None, [old, *others[MOST_KEPT:]]):
                folder.remove(outdated)

        in_background(write, self._on_written)

    def earlier(self) -> Iterator[tuple[Design, datetime]]:
        """The kept designs of this class, newest first, with this cell's ahead of the rest."""
        if not (folder := data_folder()):
            return
        wait_for_writes()
        mine = (name for name in _listed(folder) if name[2] == self._word)
        for name in sorted(mine, key=lambda name: name[3] != self._cell):
            # A file that is damaged, or whose options the class no longer has, is passed over.
            with suppress(OSError, SaveError, ValueError):
                saved = _SavedDesign.model_validate_json(folder.read(name[0]))
                game = as_saved(self._kind, saved.options)
                if saved.plan is None or len(set(map(len, saved.plan.split("\n")))) == 1:
                    yield Design(game, saved.plan, saved.position), saved.time


def _listed(folder: DataFolder) -> list[re.Match[str]]:
    """Newest first."""
    return list(filter(None, map(_NAME.fullmatch, sorted(folder.names(), reverse=True))))
