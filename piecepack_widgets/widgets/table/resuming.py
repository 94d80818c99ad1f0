"""The ways back to a game: the list of recent ones, and the offer of the last."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from markupsafe import escape

from ...match.match import Match
from ...match.obstacles import in_table_words
from ...match.schema import SaveError
from ...sitting.folder import SETTING, data_folder
from ...sitting.library import Resumable
from ...sitting.recent import MOST_KEPT
from ...sitting.summary import Summary
from .. import markup
from ..surface import Surface, box, html, reveal


def about_keeping(games: int) -> str:
    if not data_folder():
        return f"No games are kept, because {SETTING} is off."
    if not games:
        return "No games yet. A game is kept here as soon as a person moves in it."
    return f"The latest {MOST_KEPT} games in which a person has moved are kept, newest first."


def _why_not_resumed(resume: Callable[[], object]) -> str:
    try:
        resume()
    except (SaveError, OSError) as error:
        why = in_table_words(error)
        problem: str = markup.playfield.problem(f"That game cannot be resumed. {why}")
        return problem
    return ""


class RecentList:
    def __init__(
        self, surface: Surface, games: Sequence[Resumable], on_open: Callable[[Match], None]
    ) -> None:
        self._on_open, self._problem = on_open, html()
        rows = []
        for game in games:
            resume = surface._button("Resume", partial(self._resume, game), tip=str(game.summary))
            resume.disabled = game.is_in_view  # any other obstacle may have gone by the click
            remark = "It is on this table." if game.is_in_view else game.obstacle
            line = markup.table.game_line(game.summary, remark)
            rows.append(box([resume, html("pw-grow", value=line)], "pw-game"))
        about = html("pw-blurb", value=escape(about_keeping(len(games))))
        self.widget = box([about, self._problem, box(rows, "pw-games")], "pw-stack")

    def refresh(self) -> None:
        """The list stays as it is while it is open, so that no row moves under the pointer."""

    def _resume(self, game: Resumable) -> None:
        self._problem.value = ""
        if problem := _why_not_resumed(lambda: self._on_open(game.open())):
            self._problem.value = problem


class LastGame:
    """It stays through the next game's moves, or the board would jump at the first."""

    def __init__(
        self, surface: Surface, on_resume: Callable[[], object], on_dismiss: Callable[[], object]
    ) -> None:
        self._on_resume = on_resume
        self._shown: Summary | None = None
        self._line, self._problem = html("pw-grow"), html()
        resume = surface._button("Resume your last game", self._resume, "mod-primary")
        dismiss = surface._button("Hide", on_dismiss, tip="It stays in Recent games")
        offer = box([resume, self._line, dismiss], "pw-game", "pw-last-game")
        self.widget = box([offer, self._problem], "pw-stack")
        reveal(self.widget, False)

    def show(self, summary: Summary | None) -> None:
        if summary is not self._shown:
            self._shown, self._problem.value = summary, ""
            self._line.value = markup.table.game_line(summary) if summary else ""
            reveal(self.widget, summary)

    def _resume(self) -> None:
        self._problem.value = _why_not_resumed(self._on_resume)
