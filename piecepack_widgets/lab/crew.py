"""Games played in the background, for a caller that must stay free to answer its controls."""

from __future__ import annotations

import os
import time
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future
from typing import Any

from .batch import Batch
from .plan import Plan
from .playing import playing
from .rehearsal import Rehearsal, rehearse
from .room import free_memory
from .running import Errand, Job, is_rehearsed, run_errand
from .sameness import Imports, Prints, defined_again, differing, fingerprints
from .sample import Sample

# In seconds.
_SLICE, _HEAD_START, _ERRAND, _WORTH_A_CREW, _SLOW_GAME, _IDLE = 0.03, 0.4, 0.15, 1.5, 0.4, 60
_WORKER_BYTES = 150e6
_REDEFINED = (
    "{} has been defined again, and this explorer still plays the old one. Run its cell again."
)
_MIXED = (
    "The first games go differently now than when this run began, so it may mix two versions of "
    "the rules. Change an option and change it back, to begin again."
)


class GrowingSample:
    """The games of one plan so far, in order, wherever they were played."""

    def __init__(self, plan: Plan, games: int) -> None:
        self.plan, self.games = plan, games
        self._prints: Prints = {}
        self._rehearsal: Rehearsal | None = None
        self._clear()

    def _clear(self) -> None:
        self._batch = Batch()
        self.errands: deque[Future[tuple[Errand, float]]] = deque()
        self.sent = 0  # the first row that no worker has
        self.can_be_sent = True
        self._seconds = 0.0
        self._moves: Any = None
        self._failure: Exception | None = None
        self._errands_sent = 0

    def resume(self) -> bool:
        """Games that were played by other code are dropped. Returns whether they were."""
        is_outdated = bool(differing(self._prints, fingerprints(self.plan)))
        is_outdated = is_outdated or self._plays_otherwise()
        if is_outdated:
            self._clear()
        if not len(self):
            self._rehearsal = rehearse(self.plan, range(self.games))
        self._prints = fingerprints(self.plan)
        for name in defined_again(self.plan):
            self._batch.seen.doubts.add(_REDEFINED.format(name))
        return is_outdated

    def rest(self) -> None:
        """Other cells can run while games are played, so the code may have changed under them."""
        if self._plays_otherwise():
            self._batch.seen.doubts.add(_MIXED)
        self._prints = fingerprints(self.plan)  # or a bot's own counter would look like an edit

    def _plays_otherwise(self) -> bool:
        return bool(self._rehearsal and self._rehearsal.differs(self.plan))

    def __len__(self) -> int:
        return len(self._batch)

    @property
    def seconds_a_game(self) -> float:
        return self._seconds / (len(self) or 0.1)

    def sample(self, games: int) -> Sample:
        return Sample(self.plan, self._batch, self.games, games, self._failure)

    def play_a_move(self) -> None:
        began = time.perf_counter()
        moves = self._moves or playing(self.plan, range(len(self), self.games), self._batch, 1)
        self._moves = None  # so that after an error, a later try meets it again
        try:
            next(moves)
        except Exception as error:
            self._failure = error
            raise
        self._moves, self._failure = moves, None
        self._seconds += time.perf_counter() - began

    def send(self, workers: Any, crew: int) -> None:
        first = _promised(self)
        size = int(_ERRAND / max(self.seconds_a_game, 1e-4)) or 1
        self.sent, self._moves = min(first + size, self.games), None
        job = Job(self.plan, ()).part(range(first, self.sent))
        rehearses = is_rehearsed(self._errands_sent, crew)
        self._errands_sent += 1
        self.errands.append(workers.submit(_timed_errand, job, self._prints, rehearses))

    def collect(self) -> None:
        """Whatever went wrong on a worker, the games go on here, where an error can be shown."""
        while self.errands and self.errands[0].done():
            future = self.errands.popleft()
            errand, seconds = (None, 0.0) if future.exception() else future.result()
            if objection := errand and errand.objection(self.plan):
                self._clear()
            elif errand:
                self._batch.extend(errand.games)
                self._seconds += seconds
            if not errand or errand.trace or objection:
                self.can_be_sent = False
                self.errands.clear()


class Crew:
    """A worker for each core. They start when a run proves long, and leave when idle."""

    def __init__(self) -> None:
        self._workers: Any = None
        self._size = 0
        self._roll_call: Future[None] | None = None
        self._imports = Imports()
        self._worked = 0.0

    def work(self, runs: Sequence[GrowingSample]) -> None:
        """Bring the runs on together, and return within a moment."""
        for run in runs:
            run.collect()
        if self._is_ready(runs):
            while sum(len(run.errands) for run in runs) < 2 * self._size:
                run = min(runs, key=_promised)
                if _promised(run) == run.games:
                    break
                run.send(self._workers, self._size)
            return
        began = time.monotonic()
        while time.monotonic() < began + _SLICE:
            run = min(runs, key=len)
            if run.errands or len(run) == run.games:
                break
            run.play_a_move()
        self._worked += time.monotonic() - began

    def _is_ready(self, runs: Sequence[GrowingSample]) -> bool:
        """The first games are played here, since a worker may take a second to start."""
        if not all(run.can_be_sent for run in runs):
            return False
        if self._roll_call is None:
            left = sum((run.games - len(run)) * run.seconds_a_game for run in runs)
            if self._worked > _HEAD_START and left > _WORTH_A_CREW:
                self._call(runs)
            return False
        return self._roll_call.done() and not self._roll_call.exception()

    def _call(self, runs: Sequence[GrowingSample]) -> None:
        from joblib import cpu_count
        from joblib.externals.loky import BrokenProcessPool, ProcessPoolExecutor

        if self._imports.have_changed():
            self.dismiss()
        if not self._workers:
            self._size = min(cpu_count(), int(free_memory() // _WORKER_BYTES))
            if self._size < 2:
                runs[0].can_be_sent = False
                return
            self._workers = ProcessPoolExecutor(self._size, timeout=_IDLE, initializer=_give_way)
        try:
            self._roll_call = self._workers.submit(_answer)
        except BrokenProcessPool:
            self.dismiss()

    def pause(self, runs: Sequence[GrowingSample]) -> None:
        """Drop the games in hand. Workers are kept, unless those games would hold them up."""
        is_slow = any(run.errands and run.seconds_a_game > _SLOW_GAME for run in runs)
        for run in runs:
            run.collect()
            run.errands.clear()
        self._roll_call, self._worked = None, 0
        if is_slow:
            self.dismiss()

    def dismiss(self) -> None:
        if self._workers:
            self._workers.shutdown(wait=False, kill_workers=True)
        self._workers = self._roll_call = None


def _promised(run: GrowingSample) -> int:
    return run.sent if run.errands else len(run)


def _give_way() -> None:
    """The kernel and the browser come first."""
    if hasattr(os, "nice"):
        os.nice(5)


def _answer() -> None:
    """A worker that can run this has imported the lab."""


def _timed_errand(job: Job, prints: Prints, rehearses: bool) -> tuple[Errand, float]:
    began = time.perf_counter()
    return run_errand(job, prints, rehearses), time.perf_counter() - began
