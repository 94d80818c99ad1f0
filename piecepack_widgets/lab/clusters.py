"""Hearing from a Dask cluster that it has given some games up."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import Any


@contextmanager
def reporting_lost_games() -> Iterator[None]:
    """joblib's Dask backend calls nobody back about a task that killed its workers.

    The run would then wait for ever, so this passes the error on.
    """
    from joblib.parallel import get_active_backend

    backend, _ = get_active_backend()
    if type(backend).__name__ != "DaskDistributedBackend":
        yield
        return
    submit = backend.submit

    def reporting(task: object, callback: Callable[[object], object]) -> Future[Any]:
        future: Future[Any] = submit(task, callback)
        future.add_done_callback(lambda done: (error := done.exception()) and callback(error))
        return future

    backend.submit = reporting
    try:
        yield
    finally:
        backend.submit = submit
