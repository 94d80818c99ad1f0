"""Keeping a run on a Dask cluster, and hearing when the cluster has given some games up."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import Any


@contextmanager
def surviving_dead_workers() -> Iterator[None]:
    """Mend two habits of joblib's Dask backend, if that is the one in use."""
    from joblib.parallel import get_active_backend

    backend, _ = get_active_backend()
    if type(backend).__name__ != "DaskDistributedBackend":
        yield
        return
    submit, threads = backend.submit, backend.effective_n_jobs

    def reporting(task: object, callback: Callable[[object], object]) -> Future[Any]:
        """It calls nobody back about a task that killed its workers, and would wait for ever."""
        future: Future[Any] = submit(task, callback)
        future.add_done_callback(lambda done: (error := done.exception()) and callback(error))
        return future

    def at_least_two(n_jobs: int) -> int:
        """With one worker left it would play in the caller, which the same game might kill."""
        return max(int(threads(n_jobs)), 2)

    backend.submit, backend.effective_n_jobs = reporting, at_least_two
    try:
        yield
    finally:
        backend.submit, backend.effective_n_jobs = submit, threads
