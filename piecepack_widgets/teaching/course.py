"""A lesson being taken, with no widget: the place in it, and the step in view."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from ..engine.steps import YourTurn
from ..match.match import Match
from ..sitting.frame import Frame
from ..sitting.seating import Occupant
from .lesson import CheckedLesson
from .progress import Bookmark, Progress
from .replay import Page
from .study import Study, seated


class Course:
    """It opens where the learner left off, unless `chapter` asks for another than that one."""

    def __init__(
        self, lesson: CheckedLesson, chapter: int | str | None, on_written: Callable[[], None]
    ) -> None:
        wanted = None if chapter is None else lesson._chapter_index(chapter)
        self.lesson, self.progress = lesson, Progress(lesson, on_written)
        self.bookmarks = [
            (c, s) for c, pages in enumerate(lesson._pages) for s in range(len(pages))
        ]
        self.tasks = [at for at in self.bookmarks if isinstance(self._page_at(at).step, YourTurn)]
        place = self.progress.place
        self._show(place if wanted in (None, place[0]) else (wanted or 0, 0))

    def _page_at(self, bookmark: Bookmark) -> Page:
        return self.lesson._pages[bookmark[0]][bookmark[1]]

    def opening(self) -> Frame:
        """The lesson's first position, which gives the board its shape."""
        page = self._page_at((0, 0))
        return Frame(page.match, page.end, None)

    def neighbour(self, direction: int) -> Bookmark | None:
        at = self.bookmarks.index(self.here) + direction
        return self.bookmarks[at] if at in range(len(self.bookmarks)) else None

    def open(self, bookmark: Bookmark) -> None:
        self._show(bookmark)
        self.progress.move_to(bookmark)

    def start_over(self) -> None:
        self._show((0, 0))
        self.progress.clear()

    def _show(self, bookmark: Bookmark) -> None:
        self.here = bookmark
        self.study = Study(self._page_at(bookmark), partial(self.progress.solve, bookmark))

    def new_game(self) -> tuple[Match, list[Occupant]]:
        return seated(Match(self.lesson.game), 0)


def study_alone(lesson: CheckedLesson, page: Page) -> Study:
    """A step outside the stepper. Solving it earns the same tick."""
    places = enumerate(lesson._pages)
    here = next((c, s) for c, pages in places for s, p in enumerate(pages) if p.step is page.step)
    return Study(page, lambda: Progress(lesson, lambda: None).tick(here))
