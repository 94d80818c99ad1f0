"""Timers on the kernel's event loop, and the lock that they share with handlers."""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Callable, Iterator

# Handlers, timers and cells can each run on a thread of their own. One lock for all sittings and
# widgets cannot deadlock, however tables and matches are shared.
LOCK = threading.RLock()


def running_loop() -> asyncio.AbstractEventLoop | None:
    """The kernel's event loop. A script has none."""
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None


class Timers:
    """Named generators, each run a step at a time. A step yields the seconds until the next."""

    def __init__(self, on_error: Callable[[Exception], None]) -> None:
        self._on_error = on_error
        self._running: dict[str, Iterator[float]] = {}

    def start(self, name: str, steps: Iterator[float], delay: float = 0) -> bool:
        """Replace any timer of that name. Returns False, and runs nothing, outside a kernel."""
        self.stop(name)
        if not (loop := running_loop()):
            return False
        self._running[name] = steps

        def step() -> None:
            with LOCK:
                if self._running.get(name) is not steps:
                    return
                try:
                    loop.call_later(next(steps), step)
                except Exception as error:
                    if self._running.get(name) is steps:
                        self.stop(name)
                    if not isinstance(error, StopIteration):
                        self._on_error(error)

        loop.call_later(delay, step)
        return True

    def stop(self, name: str) -> None:
        self._running.pop(name, None)

    def clear(self) -> None:
        self._running.clear()

    def __contains__(self, name: str) -> bool:
        return name in self._running

    def __len__(self) -> int:
        return len(self._running)
