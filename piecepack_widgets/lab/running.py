"""Sharing games out among workers, and keeping those that finished when a run is cut short."""

from __future__ import annotations

import traceback
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import takewhile
from pickle import PicklingError, loads
from typing import Any, NamedTuple

from ..bots.roster import bot_name
from ..engine.wording import brief
from .batch import Batch
from .clusters import surviving_dead_workers
from .plan import Plan
from .playing import playing
from .recipes import simulate_call
from .rehearsal import Rehearsal, rehearse
from .sameness import Imports, Prints, differing, fingerprints

_TASKS_PER_WORKER = 64  # enough that the workers finish together
_LARGEST_TASK = 250
_MOST_WORKERS = 1024
_REHEARSE_EVERY = 7  # errands
_OTHER_CODE = (
    "The workers have another version of {}. They know only what its file says: make the change "
    "there, and reload the module."
)
_OTHER_GAMES = (
    "The workers play the same seeds differently. They may hold older data than you do, or the "
    "order of a set may count, which is different in each process."
)
_NOT_UNPACKED = (
    "The workers could not unpickle them. A function with @cache must come from a module, and not "
    "from a notebook or a script."
)

Advance = Callable[[int], object]

_imports = Imports()
_counters: set[str] = set()  # on a worker, the names whose values play itself changes


class Job(NamedTuple):
    """`play` adds the games of some rows to what `holder` makes, and yields after each."""

    plan: Plan
    rows: Sequence[int]
    play: Callable[[Plan, Iterable[int], Any], Iterator[None]] = playing
    holder: Callable[[], Any] = Batch

    def part(self, rows: Sequence[int]) -> Job:
        """To send to a worker."""
        start = self.plan.start and self.plan.start.bare()
        return self._replace(plan=replace(self.plan, start=start), rows=rows)


class Harvest(NamedTuple):
    """The games of each job, in order. `failure` is the error that stopped the run, if any."""

    games: list[Any]
    failure: Exception | None


class Errand(NamedTuple):
    """What a worker brings back. `stale` names code that it has in another version."""

    games: Any
    trace: str = ""
    stale: str = ""
    rehearsal: Rehearsal | None = None
    mishap: str = ""  # why the job could not get there, or its games back

    def objection(self, plan: Plan) -> str:
        """In the caller: why no worker's games can be trusted, if there is a reason."""
        if self.mishap:
            return self.mishap
        if self.stale:
            return _OTHER_CODE.format(self.stale)
        return _OTHER_GAMES if self.rehearsal and self.rehearsal.differs(plan) else ""


def run(jobs: Sequence[Job], workers: int, advance: Advance) -> Harvest:
    """An interrupt or a failure leaves the jobs short.

    Jobs take turns and games are kept in order, so a short one is still a fair sample: it does
    not favour the games that end soonest.
    """
    if (
        isinstance(workers, bool)
        or not hasattr(workers, "__index__")
        or not (workers == -1 or 1 <= workers <= _MOST_WORKERS)
    ):
        raise ValueError(
            f"workers must be from 1 to {_MOST_WORKERS}, or -1 for every core, "
            f"not {brief(workers)}."
        )
    games = [job.holder() for job in jobs]
    try:
        if workers != 1 and any(job.rows for job in jobs):
            why = _why_not_send(jobs) or _run_in_parallel(jobs, games, int(workers), advance)
            if why:
                warnings.warn(f"These games are played in one process. {why}", stacklevel=2)
        _run_here(jobs, games, advance)
    except KeyboardInterrupt:
        pass
    except Exception as error:
        return Harvest(games, error)
    return Harvest(games, None)


def _run_here(jobs: Sequence[Job], games: list[Any], advance: Advance) -> None:
    left = [job._replace(rows=job.rows[len(held) :]) for job, held in zip(jobs, games, strict=True)]
    players = [job.play(job.plan, job.rows, held) for job, held in zip(left, games, strict=True)]
    for at, _ in _turns(left, 1):
        next(players[at])
        advance(1)


def is_rehearsed(errand: int, workers: int) -> bool:
    return errand < 2 * workers or not errand % _REHEARSE_EVERY


def run_errand(job: Job, prints: Prints, rehearses: bool) -> Errand:
    """In a worker. An error may not survive the journey back, so only its trace is sent."""
    games, trace, before = job.holder(), "", fingerprints(job.plan)
    try:
        for _ in job.play(job.plan, job.rows, games):
            pass
    except Exception:
        trace = traceback.format_exc()
    if job.plan.metrics and (why := _why_not_return(games)):
        return Errand(job.holder(), mishap=f"A metric's value cannot be sent back: {why}.")
    _counters.update(differing(before, fingerprints(job.plan)))
    # What a notebook defines is sent along with the games.
    stale = [n for n in differing(prints, before) - _counters if not n.startswith("__main__.")]
    if stale or trace:
        return Errand(games, "" if stale else trace, min(stale, default=""))
    # It comes afterwards, so that the caller never repeats a game that would kill its process.
    return Errand(games, rehearsal=rehearse(job.plan, job.rows) if rehearses else None)


def _run_in_parallel(jobs: Sequence[Job], games: list[Any], workers: int, advance: Advance) -> str:
    """Returns why the games must be played here after all, if they must."""
    from joblib import Parallel, delayed, effective_n_jobs
    from joblib.externals.loky import get_reusable_executor

    if _imports.have_changed():
        get_reusable_executor(reuse=True).shutdown()
    crew = effective_n_jobs(workers)
    size = sum(len(job.rows) for job in jobs) // (crew * _TASKS_PER_WORKER)
    tasks = list(_turns(jobs, min(max(size, 1), _LARGEST_TASK)))
    prints = [fingerprints(job.plan) for job in jobs]
    parallel = Parallel(workers, return_as="generator", batch_size=1)
    has_others = len(jobs) > 1 or jobs[0].play is not playing
    is_troubled = False
    # After trouble no more is sent, and what is in hand runs out. Cancelling would kill workers.
    sent = enumerate(takewhile(lambda _: not is_troubled, tasks))
    calls: Any = (
        delayed(run_errand)(jobs[at].part(rows), prints[at], is_rehearsed(number, crew))
        for number, (at, rows) in sent
    )
    with warnings.catch_warnings(), surviving_dead_workers():
        # After an interrupt joblib warns of the tasks that it cancels, as was intended.
        warnings.filterwarnings("ignore", r".*tasks (which|have been)", UserWarning)
        with closing(parallel(calls)) as errands:
            for at, _ in tasks:
                errand = _next_errand(errands, jobs[at], len(games[at]), has_others)
                games[at].extend(errand.games)
                advance(len(errand.games))
                if objection := errand.objection(jobs[at].plan):
                    advance(-sum(map(len, games)))
                    games[:] = [job.holder() for job in jobs]
                if is_troubled := bool(errand.trace or objection):
                    break
            deque(errands, maxlen=0)
    if errand.trace:
        _fail_here(jobs[at], len(games[at]), errand.trace)
    return objection


def _why_not_send(jobs: Sequence[Job]) -> str:
    from joblib.externals.loky.backend.reduction import dumps

    for plan in (job.plan for job in jobs):
        parts: dict[str, object] = {"game": plan.game}
        parts |= {f"{bot_name(bot)} bot": bot for bot in plan.bots}
        parts |= {f"metric {brief(name)}": metric for name, metric in plan.metrics.items()}
        for name, part in parts.items():
            try:
                dumps(part)
            except (PicklingError, TypeError) as error:
                return f"The {name} cannot be sent to a worker: {error}."
    return ""


def _why_not_return(games: object) -> str:
    from joblib.externals.loky.backend.reduction import dumps

    try:
        loads(dumps(games))
    except Exception as error:  # a user's value may fail in any way
        return str(error) or type(error).__name__
    return ""


def _next_errand(errands: Iterator[Errand], job: Job, done: int, has_others: bool) -> Errand:
    from joblib.externals.loky import BrokenProcessPool

    try:
        return next(errands)
    except Exception as error:
        if type(error) is BrokenProcessPool:  # a worker's death is a subclass
            return Errand(job.holder(), mishap=_NOT_UNPACKED)
        row = job.rows[done]
        where = ", in these games or in those of the other variants or bots" * has_others
        advice = ""  # simulate cannot play on in an experiment that changes a game midway
        if job.play is playing:
            advice = f" To play on from there:\n    {simulate_call(job.plan, job.rows[done:])}"
        error.add_note(
            f"The workers failed at game {row}, with seed {job.plan.seed_of(row)}, or soon after"
            f"{where}.{advice}"
        )
        raise


def _fail_here(job: Job, done: int, trace: str) -> None:
    """Playing the game again gives the error itself, which a debugger can open."""
    next(job.play(job.plan, job.rows[done : done + 1], job.holder()))
    raise RuntimeError(f"A game failed on a worker, and not when it was played again.\n{trace}")


def _turns(jobs: Sequence[Job], size: int) -> Iterator[tuple[int, Sequence[int]]]:
    for start in range(0, max((len(job.rows) for job in jobs), default=0), size):
        for at, job in enumerate(jobs):
            if rows := job.rows[start : start + size]:
                yield at, rows
