"""Whether the games of a run will fit in memory."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from ..engine.clashes import ours
from .plan import Plan

# Bytes, at the peak of a run and its report.
_EACH_GAME, _EACH_RULE, _EACH_SEAT, _EACH_METRIC = 220, 2, 12, 40
_TRIFLE = 2**26
_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def check_room(plans: Sequence[Plan], games: int) -> None:
    each = sum(
        _EACH_GAME
        + _EACH_RULE * len(ours(plan.game).rules_in_force)
        + _EACH_SEAT * plan.game.players
        + _EACH_METRIC * len(plan.metrics)
        for plan in plans
    )
    if each * games > _TRIFLE and each * games > (free := free_memory()):
        raise ValueError(
            f"{games * len(plans):,} games need about {each * games / 1e9:.2f} GB of memory, and "
            f"{free / 1e9:.2f} GB is free. Use at most games={free // each:,}."
        )


def free_memory() -> int:
    """A container, such as Binder's, has less than its machine."""
    import psutil

    free, used = psutil.virtual_memory().available, psutil.Process().memory_info().rss
    for path in _CONTAINER_LIMITS:
        with suppress(OSError, ValueError):
            free = min(free, int(Path(path).read_text()) - used)
    return max(int(free), 0)
