"""Sharing games out among workers, and keeping those that finished when a run is cut short."""

from __future__ import annotations

import traceback
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import takewhile
from typing import Any, NamedTuple

from ..engine.wording import brief
from .batch import Batch
from .plan import Plan
from .playing import playing
from .recipes import simulate_call
from .sameness import Imports, fingerprints

_TASKS_PER_WORKER = 64  # enough that the workers finish together
_LARGEST_TASK = 250
_MOST_WORKERS = 1024

Advance = Callable[[int], object]
Prints = dict[str, bytes]

_imports = Imports()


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
            _run_in_parallel(jobs, games, int(workers), advance)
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


def run_errand(job: Job, prints: Prints) -> Errand:
    """In a worker. An error may not survive the journey back, so only its trace is sent."""
    games = job.holder()
    own = fingerprints(job.plan) if prints else {}
    if stale := [name for name, digest in prints.items() if own.get(name, digest) != digest]:
        return Errand(games, stale=min(stale))
    try:
        for _ in job.play(job.plan, job.rows, games):
            pass
    except Exception:
        return Errand(games, traceback.format_exc())
    return Errand(games)


def _run_in_parallel(jobs: Sequence[Job], games: list[Any], workers: int, advance: Advance) -> None:
    """It leaves the rest to be played here, if the workers have other code."""
    from joblib import Parallel, delayed, effective_n_jobs
    from joblib.externals.loky import get_reusable_executor

    if _imports.have_changed():
        get_reusable_executor(reuse=True).shutdown()
    size = sum(len(job.rows) for job in jobs) // (effective_n_jobs(workers) * _TASKS_PER_WORKER)
    tasks = list(_turns(jobs, min(max(size, 1), _LARGEST_TASK)))
    prints = [fingerprints(job.plan) for job in jobs]
    parallel = Parallel(workers, return_as="generator", batch_size=1)
    is_troubled = False
    # After trouble no more is sent, and what is in hand runs out. Cancelling would kill workers.
    sent = takewhile(lambda _: not is_troubled, tasks)
    calls: Any = (delayed(run_errand)(jobs[at].part(rows), prints[at]) for at, rows in sent)
    with warnings.catch_warnings():
        # After an interrupt joblib warns of the tasks that it cancels, as was intended.
        warnings.filterwarnings("ignore", r".*tasks (which|have been)", UserWarning)
        with closing(parallel(calls)) as errands:
            for at, _ in tasks:
                errand = _next_errand(errands, jobs[at], len(games[at]))
                games[at].extend(errand.games)
                advance(len(errand.games))
                if is_troubled := bool(errand.trace or errand.stale):
                    break
            deque(errands, maxlen=0)
    if not is_troubled:
        return
    if errand.trace:
        _fail_here(jobs[at], len(games[at]), errand.trace)
    warnings.warn(
        f"The workers have another version of {errand.stale}, so these games are played in one "
        "process. If its file was edited, reload the module or restart the kernel.",
        stacklevel=2,
    )


def _next_errand(errands: Iterator[Errand], job: Job, done: int) -> Errand:
    try:
        return next(errands)
    except Exception as error:
        row = job.rows[done]
        error.add_note(
            f"The workers failed at game {row}, with seed {job.plan.seed_of(row)}, or soon after. "
            f"To play on from there:\n    {simulate_call(job.plan, job.rows[done:])}"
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
