"""The functions that join the four games to packages that know none of them.

Each imports what it needs when it is called, so that loading a file does not import widgets.
"""

from __future__ import annotations

from collections.abc import Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal

from .engine.game import AnyGame, GameLike, as_game
from .games import NAMES, built_in
from .match.match import Match

if TYPE_CHECKING:
    from .sitting.library import Library
    from .sitting.seating import Seats
    from .teaching.book import Rulebook
    from .teaching.lesson import Lesson
    from .widgets.explorer.explorer import Explorer
    from .widgets.stepper.stepper import Stepper
    from .widgets.table.recent import RecentGames
    from .widgets.table.table import Table


def play(
    game: GameLike | Match | None = None,
    seats: Seats = None,
    seed: int | None = None,
    *,
    names: Sequence[str] | None = None,
    autosave: str | PathLike[str] | None = None,
) -> Table:
    """A live table for a game, or for a match to go on at. With neither, it offers a choice.

    `seats` gives each seat "human", a bot's name or a bot. By default a match has the seats that
    it had before, and a new game has a person in the first. Every game in which a person moves is
    kept: see `recent`. `autosave` names a file of your own that follows the game too.
    """
    from .sitting.sitting import Sitting
    from .widgets.table.table import Table

    games = _choice(game)
    if not isinstance(game, Match):
        match = Match(games[0] if game is None else game, seed, names=names)
    elif seed is None and names is None:
        match = game
    else:
        raise ValueError("A match already has its seed and names.")
    library = _library(f"play {type(match.game).__name__ if game else ''}")
    library.meet(match.game)
    last = library.last_game(or_any_of=match.game)
    return Table(Sitting(match, seats, library, autosave=autosave, last=last), games)


def recent() -> RecentGames:
    """The matches that people have played here lately, newest first, with their seats.

    A notebook shows them as a list to resume. `pw.play(pw.recent()[0])` goes on with the last.
    """
    from .widgets.table.recent import RecentGames

    return RecentGames(_library("recent"))


def load(path: str | PathLike[str], game: GameLike | None = None) -> Match:
    """Open a saved game. Raises SaveError if it is not one, and OSError if it cannot be read.

    A game of your own needs its class, or any instance of it, as `game`. The options always come
    from the file.
    """
    from .match.parsing import parse
    from .match.reading import class_of, read_file, replay

    saved = parse(read_file(path))
    return replay(saved, class_of(saved, game, built_in))


def explore(game: GameLike | Match, **settings: Any) -> Explorer:
    """Controls for a game's options, with plots of what they change."""
    from .widgets.explorer.explorer import (
        Explorer,  # it brings in the lab, which a player does not need
    )

    title = (game.game if isinstance(game, Match) else as_game(game)).title
    return Explorer(_library(f"explore {title}"), game, **settings)


def learn(
    game: GameLike | Lesson | Literal["piecepack"] | None = None, chapter: int | str | None = None
) -> Stepper:
    """Step through a game's lesson, or a `Lesson` of your own. With neither, it offers a choice.

    "piecepack" is a tour of the pieces. `chapter` is where to begin: a title, or a number from 1.
    By default the lesson opens where it was left.
    """
    from .teaching.lesson import Lesson, lesson_of
    from .teaching.progress import last_choice
    from .teaching.tour import tour
    from .widgets.stepper.stepper import Stepper

    if game == "piecepack":
        game = tour()
    if isinstance(game, Lesson):
        return Stepper(game, chapter, _library(f"learn {game.title}"))
    games = _choice(game)
    if game is None:
        chosen = built_in(last_choice()) if chapter is None else None
        game = chosen or games[0]
    wanted = as_game(game)
    if not (lesson := lesson_of(wanted)):
        raise ValueError(
            f"{wanted.title} has no lesson. Write one with pw.Lesson and pass that, "
            "or read its rules with pw.rulebook."
        )
    note = f"This lesson teaches {lesson.game!r}. pw.rulebook has the rules of {wanted!r}."
    library = _library(f"learn {'' if games else lesson.title}")
    return Stepper(
        lesson, chapter, library, games=games, note=note if lesson.game != wanted else ""
    )


def rulebook(game: GameLike) -> Rulebook:
    """The illustrated rules, with this game's numbers in them. It is a page, not a widget."""
    from .teaching.book import Rulebook

    return Rulebook(as_game(game))


def _library(purpose: str) -> Library:
    from .sitting.library import Library
    from .widgets.cell import running_cell

    return Library(built_in, running_cell(purpose))


def _choice(game: object) -> list[type[AnyGame]]:
    """The games to offer: all of them, unless one was asked for."""
    return [each for name in NAMES if game is None and (each := built_in(name))]
