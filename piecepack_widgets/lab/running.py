"""Sharing games out among workers, and stopping cleanly on an interrupt."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from typing import Any, NamedTuple

from ..engine.wording import brief
from .plan import Plan
from .playing import Batch, play_batch, playing

_TASKS_PER_WORKER = 64  # enough that the workers finish together
_LARGEST_TASK = 250
_MOST_WORKERS = 1024


class Job(NamedTuple):
    plan: Plan
    rows: Sequence[int]


def run(jobs: Sequence[Job], workers: int, advance: Callable[[int], object]) -> list[Batch]:
    """A batch for each job, in the order of its rows. An interrupt leaves the batches short.

    Jobs take turns and games are kept in order, so a short batch is still a fair sample: it does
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
    batches = [Batch() for _ in jobs]
    try:
        if workers == 1:
            _run_here(jobs, batches, advance)
        else:
            _run_in_parallel(jobs, batches, int(workers), advance)
    except KeyboardInterrupt:
        pass
    return batches


def _run_here(jobs: Sequence[Job], batches: list[Batch], advance: Callable[[int], object]) -> None:
    players = [playing(*job, batch) for job, batch in zip(jobs, batches, strict=True)]
    for at, _ in _turns(jobs, 1):
        next(players[at])
        advance(1)


def _run_in_parallel(
    jobs: Sequence[Job], batches: list[Batch], workers: int, advance: Callable[[int], object]
) -> None:
    from joblib import Parallel, delayed, effective_n_jobs

    games = sum(len(job.rows) for job in jobs)
    size = games // (effective_n_jobs(workers) * _TASKS_PER_WORKER)
    tasks = list(_turns(jobs, min(max(size, 1), _LARGEST_TASK)))
    parallel = Parallel(workers, return_as="generator", batch_size=1)
    calls: Any = (delayed(play_batch)(jobs[at].plan, rows) for at, rows in tasks)
    with warnings.catch_warnings():
        # After an interrupt joblib warns of the tasks that it cancels, as was intended.
        warnings.filterwarnings("ignore", r".*tasks (which|have been)", UserWarning)
        with closing(parallel(calls)) as finished:
            for batch, (at, rows) in zip(finished, tasks, strict=True):
                batches[at].extend(batch)
                advance(len(rows))


def _turns(jobs: Sequence[Job], size: int) -> Iterator[tuple[int, Sequence[int]]]:
    for start in range(0, max((len(job.rows) for job in jobs), default=0), size):
        for at, job in enumerate(jobs):
            if rows := job.rows[start : start + size]:
                yield at, rows
