"""The review of one line of a match. It is worked out a slice at a time, and sharpens."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from math import inf
from time import perf_counter
from typing import TYPE_CHECKING

from ..bots.advice import Thinking
from ..bots.basic import Bot, random_bot, usual_bot
from ..bots.judge import judge_of
from ..bots.roster import bot_name, find_bot
from ..engine.game import AnyGame
from ..engine.options import plain
from ..engine.wording import brief, count
from ..match.forks import fork
from ..match.imagining import TooManyOutcomes
from ..match.match import Match, checked_seed
from ..match.seats import HUMAN
from .careful import Careful
from .cases import Case, decisions_in
from .exact import own_valuer, review_by_solution, review_exactly
from .fortunes import Fortunes
from .playouts import Playouts
from .report import Assessment, Judgement
from .sizing import may_be_small
from .suspects import Chore, Suspects

if TYPE_CHECKING:
    from ..solver.solution import Solution

_SLICE = 0.015  # seconds
_LONG_GAME, _TOO_LONG_TO_SCREEN = 300, 140  # moves
# The moves to play out, and the seconds after which a slow machine stops short of that.
_SHORT_BUDGET, _LONG_BUDGET = (750_000, 23.0), (3_000_000, 95.0)
_FIRST_RESULTS = 15_000  # moves; the solver waits for these, since it may find the game too large
_SOLVING = 15.0  # seconds, on top of those for playouts
_WORTH_LISTING = 1, 3  # points: a loss that is exact, and one that is estimated
_A_BOTS_SEAT = 0.3  # how much its decisions matter, beside a person's


class Coach:
    """With a `bot` it uses playouts even where the game could be solved, unless that bot is the
    game's solution. `seconds` replaces the usual amount of work."""

    def __init__(
        self,
        match: Match,
        bot: str | Bot | None = None,
        seconds: float | None = None,
        seed: int = 0,
    ) -> None:
        if not isinstance(match, Match):
            raise TypeError(f"Expected a match, such as table.match, not {brief(match)}.")
        self._seconds = seconds = plain(seconds)
        if seconds is not None and not (type(seconds) in (int, float) and 0 < seconds < inf):
            raise ValueError(f"seconds must be a number above 0, not {brief(seconds)}.")
        with match.lock:
            self.game, self.names, self.line = match.game, match.names, match.tree.node.path()
            self.match = fork(match, self.line[-1])
        people = [seat for seat, who in enumerate(match.seated or ()) if who == HUMAN]
        self.people = people or list(range(self.game.players))
        self._may_solve = bot is None
        chosen = playout_bot(self.game) if bot is None else find_bot(self.game, bot)
        self._solution = _as_solution(chosen)
        if self._solution and self._solution.game != self.game:
            raise ValueError(f"That is the solution of {self._solution.game!r}, not {self.game!r}.")
        self._playouts = Playouts(self.game, chosen, checked_seed(seed))
        self._findings: Callable[[], Assessment] = lambda: Assessment("", (), (), (), ())
        self._spent = 0.0  # seconds
        self._allowance = self._limits = (inf, inf)  # moves and seconds: each time, and in all
        self._has_more = True
        self._is_cut_short = False
        self._failure: Exception | None = None
        self._thinking = self._reviewing()

    def findings(self) -> Assessment:
        return self._findings()

    @property
    def share_done(self) -> float:
        moves, seconds = self._limits
        return min(max(self._playouts.work / moves, self._spent / seconds), 1)

    @property
    def is_done(self) -> bool:
        return not self._has_more or self.share_done == 1

    @property
    def can_go_on(self) -> bool:
        return self._has_more and self.is_done

    def go_on(self) -> None:
        """Allow as much work again as was allowed at first."""
        moves, seconds = self._allowance
        self._limits = self._playouts.work + moves, self._spent + seconds

    def think(self) -> bool:
        """Work for a moment. Returns whether there is more to do."""
        if self._failure:
            raise self._failure
        if self.is_done:
            return False
        began, self._has_more, self._is_cut_short = perf_counter(), False, True  # if interrupted
        try:
            # It stops at the very move that uses up its work, so that a seed repeats its figures.
            end = began + _SLICE
            self._has_more = any(
                self.share_done == 1 or perf_counter() > end for _ in self._thinking
            )
        except Exception as error:
            self._failure = error
            raise
        self._spent += perf_counter() - began
        self._is_cut_short = False
        return not self.is_done

    def costliest(self, findings: Assessment, most: int) -> list[Judgement]:
        """The people's worst decisions, in the order played. The blamed come before the doubted."""
        own = (j for j in findings.judgements if j.seat in self.people)
        lossy = (j for j in own if j.loss.value >= _WORTH_LISTING[j.playouts > 0])
        worst = sorted(lossy, key=lambda j: (bool(j.verdict), j.loss.low + j.loss.value / 4))
        return sorted(worst[-most:], key=lambda judgement: judgement.before.depth)

    def _reviewing(self) -> Thinking[None]:
        if self._solution:
            yield from self._settle(review_by_solution(self._solution, self.line))
            return
        if self._may_solve and (valuer := own_valuer(self.game, self.line[0].state)):
            with suppress(TooManyOutcomes):
                yield from self._settle(review_exactly(self.game, self.line, valuer))
                return
        yield from self._estimating()

    def _settle(self, review: Thinking[Assessment]) -> Thinking[None]:
        findings = yield from review
        self._findings = lambda: findings

    def _estimating(self) -> Thinking[None]:
        playouts, cases = self._playouts, list[Case]()
        yield from playouts.worth(self.line[0], (), 0)
        is_long = playouts.played > _LONG_GAME
        has_many = max(playouts.played, len(self.line)) > _TOO_LONG_TO_SCREEN
        is_glancing = has_many and playouts.judge.has_progress
        budget, seconds = _LONG_BUDGET if is_long else _SHORT_BUDGET
        fortunes = Fortunes(playouts, self.line, is_glancing)
        self._findings = lambda: Assessment(
            self._method(cases, is_glancing),
            [case.judgement() for case in cases],
            fortunes.chances(),
            fortunes.swings(),
            fortunes.luck(),
        )
        for before, moves in decisions_in(self.game, self.line):
            weight = 1 if before.state.seat in self.people else _A_BOTS_SEAT
            cases.append(Case(playouts, before, moves, is_glancing, weight))
            yield
        suspects = Suspects(cases)
        self._limits = self._allowance = (
            (inf, self._seconds) if self._seconds else (budget, seconds)
        )
        shares: dict[Callable[[], Chore | None], float] = {
            fortunes.charting: 0.25 if is_glancing else 0.15,
            fortunes.weighing: 0.05 if is_glancing else 0.15,
            suspects.screening: 0.2 if is_glancing else 0.35,
            suspects.confirming: 0.5 if is_glancing else 0.35,
        }
        used = dict.fromkeys(shares, 0)
        while True:
            if self._may_solve and playouts.work > _FIRST_RESULTS and (yield from self._solving()):
                return
            due = sorted(shares, key=lambda each: used[each] / shares[each])
            # The chart can lean on the progress score meanwhile, but the list has nothing to show.
            first = [] if suspects.has_seen_the_bots_moves else [suspects.screening]
            jobs = ((each, each()) for each in [*first, *due])
            source, job = next((pair for pair in jobs if pair[1]), (None, None))
            if not (source and job):
                break
            work = playouts.work
            yield from job
            used[source] += playouts.work - work
        if self._may_solve:
            yield from self._solving()

    def _solving(self) -> Thinking[bool]:
        self._may_solve, game = False, self.game
        if game.has_secrets or (game.players > 2 and not judge_of(game).is_team):
            return False
        if not (yield from may_be_small(game, self.line[0].state)):
            return False
        from ..solver.solving import solve_if_small  # SciPy is slow to import

        # The playouts must not be left with no time by a game that turns out too large.
        began, (moves, seconds) = self._spent, self._limits
        self._limits, allowed = (inf, inf), self._seconds / 2 if self._seconds else _SOLVING
        solving = solve_if_small(game, self.line[0].state)
        try:
            while self._spent < began + allowed:
                yield next(solving)
        except StopIteration as end:
            if solution := end.value:
                yield from self._settle(review_by_solution(solution, self.line))
                return True
        self._limits = moves, seconds + (0 if self._seconds else self._spent - began)
        return False

    def _method(self, cases: Sequence[Case], is_glancing: bool) -> str:
        bot, cut_off = self._playouts.bot, self._playouts.cut_off
        told = [f"These are estimates, from games that the {bot_name(bot)} bot played on."]
        if isinstance(bot, Careful):
            told.append("It sees a win or a loss one move ahead, and otherwise plays at random.")
        if bot is random_bot or isinstance(bot, Careful):
            told.append("So it misses much, and may blame a move that is right for a good player.")
        if is_glancing:
            told.append("Luck is judged by the progress score a round later, so it is rough.")
        if self.is_done and (untried := sum(not case.was_tried for case in cases)):
            told.append(f"Time ran out before {untried} of the {len(cases)} decisions were tried.")
        if cut_off:
            told.append(f"{count(cut_off, 'game')} did not end, so the result was guessed.")
        if self._is_cut_short:
            told.append("The review was interrupted.")
        return " ".join(told)


def playout_bot(game: AnyGame) -> Bot:
    """With secrets, what a rival could reply is not known."""
    bot = usual_bot(game)
    return Careful() if bot is random_bot and not game.has_secrets else bot


def _as_solution(bot: Bot) -> Solution | None:
    if not hasattr(bot, "chances_at"):
        return None  # and the solver need not be imported to see that
    from ..solver.solution import Solution

    return bot if isinstance(bot, Solution) else None
