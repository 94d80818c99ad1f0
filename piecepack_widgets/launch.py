"""The functions that join the four games to packages that know none of them.

Each imports what it needs when it is called, so that loading a file does not import widgets.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from os import PathLike
from typing import TYPE_CHECKING, Literal, cast

from .engine.clashes import ours
from .engine.game import AnyGame, GameLike, as_game
from .engine.wording import brief
from .games import NAMES, built_in
from .match.match import Match, game_of
from .match.seats import HUMAN

if TYPE_CHECKING:
    from .bots.basic import Bot
    from .lab.gathering import Paths
    from .lab.plan import OwnMetrics
    from .lab.playtesting import Playtests
    from .lesson import Lesson
    from .sitting.library import Library
    from .sitting.seating import Seats
    from .teaching.book import Rulebook
    from .teaching.lesson import CheckedLesson
    from .widgets.editor.editor import Editor
    from .widgets.explorer.explorer import Explorer
    from .widgets.stepper.stepper import Shelf, Stepper
    from .widgets.table.recent import RecentGames
    from .widgets.table.review import Review
    from .widgets.table.table import Table


def play(
    game: GameLike | Match | None = None,
    seats: Seats = None,
    seed: int | None = None,
    *,
    names: Sequence[str] | None = None,
    autosave: str | PathLike[str] | None = None,
    chance: Literal["roll", "ask"] = "roll",
) -> Table:
    """A live table for a game, or for a match to go on at. With neither, it offers a choice.

    `seats` gives each seat "human", a bot's name or a bot. By default a match has the seats that
    it had before, and a new game has a person in the first. Every game in which a person moves is
    kept: see `recent`. `autosave` names a file of your own that follows the game too.

    With `chance="ask"` it referees a real table: it asks what the dice and tiles showed, and by
    default people have all the seats.
    """
    from .sitting.sitting import Sitting
    from .widgets.table.table import Table

    if chance not in ("roll", "ask"):
        raise ValueError(f"chance must be 'roll' or 'ask', not {brief(chance)}.")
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
    if (is_real := chance == "ask") and seats is None and match.seated is None:
        seats = HUMAN
    sitting = Sitting(match, seats, library, autosave=autosave, last=last, is_real=is_real)
    return Table(sitting, games)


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


def playtests(paths: Paths, game: GameLike | Sequence[GameLike] | None = None) -> Playtests:
    """The saved games in a folder or a list of files, as results like those of `simulate`.

    Games of your own need their classes as `game`. A file that cannot be read is only listed.
    """
    from .lab.gathering import gather
    from .lab.playtesting import Playtests

    return Playtests(*gather(paths, game, built_in))


def edit(game: GameLike | Match) -> Editor:
    """Paint a game's floor plan and arrange a position. `.game` and `.match` are what is made."""
    from .widgets.editor.editor import Editor

    title = game_of(game).title
    return Editor(_library(f"edit {title}"), game)


def explore(
    game: GameLike | Match,
    bots: str | Bot | None = None,
    games: int = 1000,
    seed: int = 0,
    *,
    max_rounds: int = 500,
    metrics: OwnMetrics | None = None,
) -> Explorer:
    """Controls for a game's options, with plots of what they change.

    The arguments are as in `simulate`, but one bot takes every seat.
    """
    from .widgets.explorer.explorer import Explorer

    library = _library(f"explore {game_of(game).title}")
    return Explorer(library, game, bots, games, seed, max_rounds, metrics=metrics)


def learn(
    game: GameLike | Lesson | Literal["piecepack"] | None = None, chapter: int | str | None = None
) -> Stepper:
    """Step through a game's lesson, or a `Lesson` of your own. With neither, it offers a choice.

    A game with no lesson gets one made from sample games, and a house rule one of what it changes.
    "piecepack" is a tour of the pieces. `chapter` is where to begin: a title, or a number from 1.
    By default the lesson opens where it was left.
    """
    from .teaching.lesson import CheckedLesson
    from .teaching.progress import keep_choice, last_choice
    from .teaching.tour import tour
    from .widgets.stepper.stepper import Stepper

    if isinstance(lesson := tour() if game == "piecepack" else game, CheckedLesson):
        return Stepper(lesson, chapter, _library(f"learn {lesson.title}"))
    if game is None:
        games = _choice(game)
        first = (built_in(last_choice()) if chapter is None else None) or games[0]
        return Stepper(
            _whole_lesson(first()),
            chapter,
            _library("learn "),
            shelf={each.title: partial(_whole_lesson, each()) for each in games},
            label=first.title,
            on_chosen=lambda lesson: keep_choice(type(lesson.game).__name__),
        )
    return _stepper_for(as_game(cast(GameLike, game)), chapter)


def _stepper_for(game: AnyGame, chapter: int | str | None) -> Stepper:
    from .lesson import Lesson
    from .teaching.autolesson import chapters_of_changes
    from .teaching.contrast import parent_of
    from .widgets.stepper.stepper import Stepper

    parent = parent_of(game)
    if not parent or not (chapters := chapters_of_changes(game, parent)):
        lesson = _whole_lesson(game)
        note = f"This lesson teaches {lesson.game!r}. pw.rulebook has the rules of {game!r}."
        library = _library(f"learn {lesson.title}")
        return Stepper(lesson, chapter, library, note=note if lesson.game != game else "")
    changes = Lesson(game, *chapters)
    whole = f"{parent.title} as written" if ours(game).lesson() else "The whole game"
    shelf: Shelf = {"What differs": lambda: changes, whole: partial(_whole_lesson, game)}
    # A chapter belongs to the whole lesson, unless it names the one about the changes.
    label = "What differs" if chapter in (None, chapters[0].title) else whole
    library = _library(f"learn {changes.title}")
    return Stepper(shelf[label](), chapter, library, shelf=shelf, label=label)


def _whole_lesson(game: AnyGame) -> CheckedLesson:
    from .lesson import Lesson
    from .teaching.autolesson import chapters_for
    from .teaching.lesson import lesson_of

    return lesson_of(game) or Lesson(game, *chapters_for(game))


def review(
    match: Match, bot: str | Bot | None = None, *, seconds: float | None = None, seed: int = 0
) -> Review:
    """What each decision of a match cost, and how much of the result was luck.

    It is exact if the game can be solved in a few seconds, or if `bot` is its solution. Otherwise
    `bot` plays on from each position: by default, the game's greedy bot.
    """
    from .coach.coach import Coach
    from .widgets.table.review import Review

    return Review(Coach(match, bot, seconds, seed), _library("review"))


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
