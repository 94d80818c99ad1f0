"""`pw.solve`: find every position, refuse what is too large or unsound, and work out the rest."""

from __future__ import annotations

import gc
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, NoReturn

from ..bots.advice import Thinking
from ..bots.outcomes import openings
from ..engine.chance import Referee
from ..engine.game import AnyGame, GameLike
from ..engine.state import State
from ..engine.wording import listing
from ..match.imagining import TooManyOutcomes
from ..match.match import Match, game_of
from ..progress import progress_line
from . import size
from .graph import Graph, Way, gathered
from .likeness import Likeness, ignorable
from .slices import fills_more_than
from .solution import Solution
from .soundness import check_key
from .values import Values
from .walks import Walks

_FIRST_COUNT = 5000  # positions found; a game with fewer is solved sooner than it is sized up
_SMALLER = 40  # how many times smaller than the limit a game must be, to be solved unasked
_STUBBORN = 30  # tries at a move that does not end the game
_SEARCH = "pw.Search() can play it without solving it."


def solve(
    game: GameLike | Match,
    *,
    ignore: str | Iterable[str] = (),
    key: Callable[[Any], object] | None = None,
    progress: bool = True,
) -> Solution:
    """Exact chances with best play, for one seat, a team or two rivals, with no secrets.

    `ignore` lists fields of the state that make no difference. `key` is instead a function of the
    state that returns all that does. A match is solved from where it stands.
    """
    position = game.state if isinstance(game, Match) else None
    rules = game_of(game)
    if rules.has_secrets:
        raise ValueError(f"{rules.title} has secrets, so it cannot be solved. {_SEARCH}")
    with progress_line(progress) as tell, _collecting_seldom():
        return _Solving(rules, position, ignore, key, tell).solution()


def solve_if_small(game: AnyGame, position: State) -> Thinking[Solution | None]:
    """For a caller that has another way, and can spare only a few seconds.

    Most games count rounds without reading them, so it tries first without that field.
    """
    for ignore in (["round"], []):
        with suppress(ValueError):  # the round makes a difference, or the game cannot be solved
            return (yield from _Solving(game, position, ignore, None, lambda _: None).if_small())
    return None


@contextmanager
def _collecting_seldom() -> Iterator[None]:
    """The garbage collector would go over the growing graph again and again, and find nothing."""
    usual = gc.get_threshold()
    gc.set_threshold(200_000, *usual[1:])
    try:
        yield
    finally:
        gc.set_threshold(*usual)


class _Solving:
    def __init__(
        self,
        game: AnyGame,
        position: State | None,
        ignore: str | Iterable[str],
        key: object,
        tell: Callable[[str], None],
    ) -> None:
        self._game, self._position, self._tell = game, position, tell
        self._walks = Walks(game, (lambda ref: position.copy()) if position else game.setup)
        self._opening = position or game.setup(Referee(0))
        self._graph = Graph(game, Likeness(game, self._opening, ignore, key))
        self._limit = size.most_positions(self._opening)

    def solution(self) -> Solution:
        try:
            start = self._find_all()
            self._check_key()
        except TooManyOutcomes as error:
            advice = "Deal or roll for a thing only when it is needed."
            raise ValueError(f"{self._game.title} cannot be solved. {error} {advice}") from None
        return self._solved(start)

    def if_small(self) -> Thinking[Solution | None]:
        assert self._position is not None
        graph, limit = self._graph, self._limit // _SMALLER
        start = {graph.add(self._position): 1.0}
        while graph.waiting:
            graph.open_next()
            if len(graph) > limit or len(graph.targets) > 8 * limit:
                return None
            yield
        self._check_key()
        return self._solved(start)

    def _solved(self, start: Way) -> Solution:
        graph = self._graph
        sides = self._sides(graph.endings)
        wins = {
            number: (0 in winners, any(sides[seat] for seat in winners))
            for winners, number in graph.endings.items()
        }
        total = f"of {len(graph):,} positions"
        values = Values(graph, sides, wins, lambda done: self._tell(f"Solved {done:,} {total}"))
        return Solution(graph, values, sides, start)

    def _find_all(self) -> Way:
        graph, next_count, depth = self._graph, _FIRST_COUNT, 800
        falls = [(1.0, self._position)] if self._position else openings(self._game)
        start = gathered(falls, graph.add)
        while graph.waiting:
            graph.open_next()
            found = len(graph.seats)
            if found > self._limit or len(graph.targets) > size.MOST_OUTCOMES_IN_ALL:
                self._refuse_as_too_large()
            if found > next_count:
                self._size_up(depth, is_first=next_count == _FIRST_COUNT)
                next_count, depth = next_count * 8, 2000
            if not graph.opened % 256:
                self._tell(f"Found {found:,} positions, with {len(graph.waiting):,} to look at")
        return start

    def _size_up(self, depth: int, is_first: bool) -> None:
        graph, walks = self._graph, self._walks
        self._tell("Sizing the game up")
        steps = [step for _ in range(20) for step in walks.walk(60)]
        self._limit = min(self._limit, *(size.most_positions(step.after) for step in steps[::7]))
        ends = [step.after.outcome.winners for step in steps if step.after.outcome]
        self._sides([*graph.endings, *ends])
        is_endless = is_first and self._grows_for_ever("round")
        key = partial(size.but_for, "round", graph) if is_endless else graph.likeness
        depths = (depth // 64, depth // 16, depth // 4, depth) if is_first else (depth,)
        if any(size.is_far_past(self._limit, key, walks, each) for each in depths):
            self._refuse_as_too_large()
        # Where random play soon ends, as by resigning, these walks still get into the game.
        if is_first and size.is_far_past(self._limit, key, walks, depth // 4, _STUBBORN):
            self._refuse_as_too_large()
        if is_endless:
            raise ValueError(
                f"{self._game.title} has no end of positions, because play can come back to one "
                "with only its round changed. If no rule reads the round, add it to ignore=, as in "
                f"ignore={sorted(graph.likeness.ignored | {'round'})}."
            )
        if is_first:
            self._check_counters()
            self._check_key()
            if fills_more_than(self._limit, graph, walks, self._limit / size.MOST_POSITIONS):
                self._refuse_as_too_large()

    def _grows_for_ever(self, field: str) -> bool:
        return size.grows_for_ever(field, self._graph, self._walks, self._limit)

    def _check_counters(self) -> None:
        for name in size.counters(self._opening):
            if name != "round" and self._grows_for_ever(name):
                raise ValueError(
                    f"{self._game.title} has no end of positions, because {name} can go on "
                    "changing for ever. Add it to ignore= if no rule reads it, or give a key= that "
                    "stops counting it where more makes no difference."
                )

    def _check_key(self) -> None:
        """With nothing left out, a small sample still shows rules that break the contract."""
        graph = self._graph
        self._tell("Testing on sample games")
        work = min(20_000 + len(graph.targets) // 8, 150_000) if graph.likeness.words else 1000
        check_key(graph, self._walks, work)

    def _sides(self, endings: Iterable[tuple[int, ...]]) -> list[int]:
        """Seats that always win together are one side. Seat 0 is on side 0."""
        endings = list(endings)
        fates = [[seat in winners for winners in endings] for seat in range(self._game.players)]
        if len({tuple(fate) for fate in fates}) > 2:
            raise ValueError(
                f"{self._game.title} has more than two rivals, and then there is no one best play: "
                f"a seat that cannot win may choose who does. {_SEARCH}"
            )
        return [int(fate != fates[0]) for fate in fates]

    def _refuse_as_too_large(self) -> NoReturn:
        likeness = self._graph.likeness
        left = [name for name in ignorable(self._opening) if name not in likeness.ignored]
        advice = (
            f"Try smaller options, or say what makes no difference with key=, or with ignore= and "
            f"any of {listing(left)}."
        )
        if likeness.withheld:
            advice = (
                f"It changes its parent's rules, so it does not inherit the parent's key. If that "
                f"still holds, pass it as key=. It is called {likeness.withheld}."
            )
        raise ValueError(
            f"{self._game.title} is too large to solve. The limit is {self._limit:,} positions of "
            f"its size, and {size.MOST_OUTCOMES_IN_ALL:,} outcomes of moves. {advice} {_SEARCH}"
        )
