"""The drawer in which a game leaves the table, as a file, a picture or code, or comes to it."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from functools import partial

from ...engine.scene import View
from ...match.exporting import drawing
from ...match.match import Match
from ...match.obstacles import in_table_words
from ...match.schema import SaveError
from ...sitting import acts
from ...sitting.evening import name_for_a_file
from ...teaching.transcript import lesson_code
from .. import markup
from ..surface import BREATH, box, html, reveal
from .desk import Desk
from .upload import Upload

_SECRETS = "A saved game holds any secret cards and the dice to come. Whoever has it can read them."
_NO_SECRETS = "A picture shows only what everybody may see."
_GIVES_AWAY = "The code gives away the secrets of this game, which is not over."
_PICTURES = {"png": "Position as PNG", "svg": "Position as SVG", "gif": "Game as GIF"}


class SaveOrOpen:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._link, self._problem = desk, html(), html()
        upload = Upload(self._uploaded, self._refuse)
        upload.on_msg(desk.surface._asked(upload.hear))
        self._code = html("pw-code")
        as_lesson = desk.surface._button("Turn into a lesson", self._offer_code)
        anyway = desk.surface._button("Show it anyway", self._show_code)
        self._doubt = box([html("pw-blurb", value=_GIVES_AWAY), anyway], "pw-line")
        buttons = box([self._link, upload, as_lesson], "pw-line")
        self._progress = html("pw-blurb", value=_NO_SECRETS)
        pictures = [desk.surface._button(_PICTURES[k], partial(self._draw, k)) for k in _PICTURES]
        saving = [buttons, html("pw-blurb", value=_SECRETS), self._problem]
        drawn = [box(pictures, "pw-line"), self._progress]
        self.widget = box([*saving, *drawn, self._doubt, self._code], "pw-stack")

    def _draw(self, kind: str) -> None:
        steps = self._drawing(self._desk.match(), kind)
        if not self._desk.surface._timers.start("drawing", steps):
            deque(steps, maxlen=0)

    def _drawing(self, match: Match, kind: str) -> Iterator[float]:
        name = f"{name_for_a_file(match)}.{kind}"
        work = drawing(match.game, match.tree.node, View(None, match.names), kind)
        try:
            while self.widget.comm:
                self._progress.value = f"Drawing: {next(work):.0%}"
                yield BREATH
        except StopIteration as end:
            self._desk.surface._page.download(name, end.value)
        finally:
            self._progress.value = _NO_SECRETS

    def _offer_code(self) -> None:
        match = self._desk.match()
        if match.game.has_secrets and not (match.outcome or self._code.value):
            reveal(self._doubt, True)
        else:
            self._show_code()

    def _show_code(self) -> None:
        reveal(self._doubt, False)
        self._code.value = markup.table.code(
            lesson_code(self._desk.match()), " and edit the sentences"
        )

    def refresh(self) -> None:
        self._code.value = ""
        reveal(self._doubt, False)
        try:
            self._link.value = markup.table.download(*self._desk.download())
        except SaveError as error:
            self._link.value = markup.playfield.problem(
                f"This game cannot be saved. {in_table_words(error)}"
            )

    def _uploaded(self, name: str, content: bytes) -> None:
        try:
            match = self._desk.read(content)
        except SaveError as error:
            self._refuse(name, in_table_words(error))
        else:
            self._desk.send(acts.Open(match))

    def _refuse(self, name: str, why: str) -> None:
        self._problem.value = markup.playfield.problem(f"{name} was not opened. {why}")
