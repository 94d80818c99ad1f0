"""The games that come and go at one table: which is on it, and the way back to the others."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress

from ..bots.basic import Bot
from ..engine.game import AnyGame
from ..engine.wording import file_stem
from ..match.kinship import identity, includes
from ..match.match import Match, record_of
from ..match.obstacles import in_table_words
from ..match.parsing import parse
from ..match.schema import SavedGame, SaveError
from ..match.writing import encode, saved_form
from .acts import ResumeAutosave, StartAfresh
from .autosave import Autosave
from .controls import Interruption, Reply
from .folder import wait_for_writes
from .keeper import Keeper
from .library import Library, Resumable
from .seating import Seating, Seats
from .summary import summary_of_match


class Evening:
    """Whatever leaves the table is kept, and `last` offers it back.

    Without a library it is only practice, and nothing is kept.
    """

    def __init__(
        self,
        match: Match,
        seats: Seats,
        library: Library | None,
        autosave: Autosave | None,
        last: Resumable | None,
        on_written: Callable[[], None],
    ) -> None:
        was_at_a_table = match.seated is not None
        self.seating = Seating(match, seats, {})
        # A match that a cell has scripted is made again by that cell, and would flood the list.
        self.is_played = was_at_a_table and self.seating.has_person_moved
        self.autosave_question: Interruption | None = None  # what to do about the autosave file
        self._found: Match | None = None
        self._library, self._autosave = library, autosave
        self._keeper = library and Keeper(library.cell, autosave, on_written)
        self._own_bots: dict[tuple[str, int, str], Bot] = dict(self.seating.own_bots)
        self._put_aside: dict[type, Match] = {}
        if library:
            library.meet(match.game)
            self._look_at_autosave()
        self.last = None if last and self._is_in_view(last) else last

    @property
    def match(self) -> Match:
        return self.seating.match

    @property
    def warnings(self) -> tuple[str, ...]:
        return self._keeper.warnings if self._keeper else ()

    def keep(self, wait: bool) -> None:
        if self._keeper:
            self._keeper.keep(
                self.match,
                to_recent=self.is_played,
                to_autosave=not self.autosave_question,
                wait=wait,
            )

    def way_back(self) -> Resumable | None:
        """What to offer once this game has left the table."""
        return _resumable(self.match) if self.is_played else self.last

    def recent(self) -> list[Resumable]:
        return [
            game._replace(is_in_view=self._is_in_view(game))
            for game in (self._library.recent() if self._library else ())
        ]

    # Changing games.

    def reseat(self, seats: Seats) -> None:
        old, new = self.seating, Seating(self.match, seats, self._own_bots)
        # The one person who is left may not be the one who has the screen.
        is_another = new.viewer in old.people and new.viewer != old.viewer and not old.doubt
        new.is_hiding = new.can_hide and is_another
        self._sit_down(new)

    def take_up(self, match: Match, seats: Seats = None) -> None:
        if match is self.match:
            self.reseat(seats)
            return
        seating = Seating(match, seats, self._own_bots)  # first, as it may refuse the seats
        self.is_played = self.is_played or self.seating.has_person_moved
        has_moves, earlier = bool(match.tree.root.children), self.last
        self._put_aside[type(self.match.game)] = self.match
        self.last = self.way_back()
        if has_moves and self.last is earlier:
            self.last = None  # it has been answered, by this game or by a choice of another
        if self._keeper and self._library:
            self._keeper.end_game(self.match if self.is_played else None)
            self._library.meet(match.game)
        self._sit_down(seating)
        self.is_played = has_moves and (bool(seating.doubt) or seating.has_person_moved)

    def switch(self, game: type[AnyGame], seats_if_new: Seats) -> None:
        earlier = self._put_aside.get(game)
        self.take_up(earlier or Match(game), None if earlier else seats_if_new)

    def _sit_down(self, seating: Seating) -> None:
        self.start_afresh()
        self.seating = seating
        self._own_bots |= seating.own_bots

    # A file that was already there. It is not written until the user has chosen.

    def _look_at_autosave(self) -> None:
        autosave, self.autosave_question, self._found = self._autosave, None, None
        if not (autosave and self._library):
            return
        wait_for_writes()
        afresh = Reply("Start afresh", StartAfresh(), is_usual=False)
        kept = f"If you start afresh it is kept as {autosave.backup.name}."
        try:
            data = autosave.claim()
            if data is None or self._goes_on_from(data):
                return
            self._found = self._library.open(data)
        except (SaveError, OSError) as error:
            trouble = f"{autosave.path.name} cannot be opened. {in_table_words(error)} {kept}"
            self.autosave_question = Interruption(trouble, [afresh])
            return
        found = summary_of_match(self._found)
        self.autosave_question = Interruption(
            f"There is a saved {found.title} game of {found.extent}. {kept}",
            [Reply("Resume the saved game", ResumeAutosave()), afresh],
        )

    def _goes_on_from(self, data: bytes) -> bool:
        is_begun = bool(self.match.tree.root.children)
        return is_begun and includes(_saved(self.match), parse(data))

    def _is_in_view(self, game: Resumable) -> bool:
        """Whether it is on the table, or is the one that the table is asking about."""
        for match in filter(None, (self.match, self._found)):
            if game.summary.lengths == summary_of_match(match).lengths:
                with suppress(SaveError):
                    if game.match is match or game.identity == identity(_saved(match)):
                        return True
        return False

    def resume_autosave(self) -> None:
        self._look_at_autosave()  # another table may have moved since the question was asked
        if found := self._found:
            self.autosave_question = self._found = None
            self.take_up(found)

    def start_afresh(self) -> None:
        if not (self.autosave_question and self._autosave):
            return
        with suppress(OSError):  # the first write meets it too, and reports it
            self._autosave.claim()
        if found := self._found:
            self.last = _resumable(found)
        self.autosave_question = self._found = None

    def download(self) -> tuple[str, bytes]:
        """A file's name and content. While the table asks about a saved game, it is that one."""
        match = self._found if self._found and not self.is_played else self.match
        return f"{name_for_a_file(match)}.json", encode(_saved(match))


def name_for_a_file(match: Match) -> str:
    return f"{file_stem(match.game.title)}-move-{match.tree.node.depth}"


def _saved(match: Match) -> SavedGame:
    return saved_form(record_of(match))


def _resumable(match: Match) -> Resumable:
    return Resumable(summary_of_match(match), lambda: match, match=match)
