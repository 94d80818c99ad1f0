"""A lesson being taken, with no widget: the step in view, and the try at its task."""

from __future__ import annotations

from collections.abc import Callable

from ..bots.roster import default_bot
from ..engine.scene import Action
from ..engine.steps import YourTurn
from ..match.forks import fork
from ..match.match import Match, checked_seed
from ..match.seats import HUMAN
from ..sitting.frame import Frame
from .attempt import Attempt
from .lesson import Lesson
from .progress import Bookmark, Progress
from .replay import Page
from .showing import Luck, Showing


class Course:
    """It opens where the learner left off, unless `chapter` asks for another than that one.

    `attempt` is the try at a task. While there is none, `showing` is what is being watched.
    """

    def __init__(
        self, lesson: Lesson, chapter: int | str | None, on_written: Callable[[], None]
    ) -> None:
        wanted = None if chapter is None else lesson._chapter_index(chapter)
        self.lesson, self.progress = lesson, Progress(lesson, on_written)
        self.bookmarks = [
            (c, s) for c, pages in enumerate(lesson._pages) for s in range(len(pages))
        ]
        self.tasks = [at for at in self.bookmarks if isinstance(self._page_at(at).step, YourTurn)]
        place = self.progress.place
        self._show(place if wanted in (None, place[0]) else (wanted or 0, 0))

    @property
    def page(self) -> Page:
        return self._page_at(self.here)

    def _page_at(self, bookmark: Bookmark) -> Page:
        return self.lesson._pages[bookmark[0]][bookmark[1]]

    def frame(self) -> Frame:
        if self.attempt:
            return self.attempt.frame()
        showing = self.showing
        return Frame(showing.match, showing.node, self.page.start.state.seat, state=showing.state)

    def opening(self) -> Frame:
        """The lesson's first position, which gives the board its shape."""
        page = self._page_at((0, 0))
        return Frame(page.match, page.end, None)

    # Moving through the lesson.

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
        self.here, self.is_hinting = bookmark, False
        self.showing = Showing(self.page)
        self.attempt = Attempt(self.page) if bookmark in self.tasks else None

    # Watching.

    def branch(self, chance: Luck, result: int | str) -> None:
        self.showing = self.showing.what_if(chance, result)

    def leave_branch(self) -> None:
        self.showing = Showing(self.page)
        self.showing.finish()

    # Solving.

    def play(self, action: Action, frame_number: int) -> None:
        if attempt := self.attempt:
            attempt.play(action, frame_number)
            if attempt.is_solved:
                self.progress.solve(self.here)
                self.attempt, self.showing = None, Showing(self.page, attempt.match)
                self.showing.finish()

    def give_up(self) -> None:
        """Go to the start of the solution, which earns no tick."""
        self.attempt, self.showing = None, Showing(self.page)

    # A real game, with bots in the other seats.

    def new_game(self) -> tuple[Match, list[str]]:
        return _seated(Match(self.lesson.game), 0)

    def game_from_here(self) -> tuple[Match, list[str]]:
        source = self.attempt.match if self.attempt else self.showing.match
        node = source.tree.node if self.attempt else self.showing.node
        try:  # with new dice, unless the position itself came from the lesson's seed
            match = fork(source, node, seed=checked_seed(None))
        except ValueError:
            match = fork(source, node)
        if match.tree.node.state != node.state:
            match = fork(source, node)
        return _seated(match, self.page.start.state.seat)


def _seated(match: Match, learner: int) -> tuple[Match, list[str]]:
    bot = default_bot(match.game)
    return match, [HUMAN if seat == learner else bot for seat in range(match.game.players)]
