"""A few games played for comparison. They show a change that no look at the code would, such as
one in a file that the rules read."""

from __future__ import annotations

import time
from collections.abc import Iterable, Iterator, Sequence
from hashlib import blake2b
from itertools import islice, takewhile
from numbers import Real
from typing import NamedTuple

from ..bots.basic import usual_bot
from ..bots.search import Search
from ..engine.about import is_built_in
from ..engine.clashes import ours
from .bout import Bout
from .plan import Plan
from .recorded import Recorded

_SECONDS = 0.03
_ENDED = "ended"


class Rehearsal(NamedTuple):
    """How some rows began, with the plan's own bots or with the game's usual one."""

    rows: Sequence[int]
    by_own_bots: bool
    marks: int
    digest: bytes

    def differs(self, plan: Plan) -> bool:
        """Whether they go otherwise here and now. Games that never repeat show nothing."""
        now = self._again(plan)
        return now != self.digest and now == self._again(plan) == self._again(plan)

    def _again(self, plan: Plan) -> bytes:
        return _digest(islice(_marks(plan, self.rows, self.by_own_bots), self.marks))


def rehearse(plan: Plan, rows: Sequence[int]) -> Rehearsal | None:
    """As much as fits in a moment. None if the game and the bots are ours."""
    is_users = plan.has_own_bot or not is_built_in(type(plan.game))
    if isinstance(plan, Recorded) or not is_users:
        return None
    # A bot that goes by the clock may repeat a few moves by luck, but hardly a whole game.
    is_timed = any(isinstance(bot, Search) and bot.seconds for bot in plan.bots)
    marks = [] if is_timed else _for_a_moment(_marks(plan, rows, True))
    while marks and not marks[-1].startswith(_ENDED):
        marks.pop()
    by_own_bots = bool(marks)
    marks = marks or _for_a_moment(_marks(plan, rows, False))
    return Rehearsal(rows, by_own_bots, len(marks), _digest(marks))


def _for_a_moment(marks: Iterator[str]) -> list[str]:
    deadline = time.monotonic() + _SECONDS
    return list(takewhile(lambda _: time.monotonic() < deadline, marks))


def _marks(plan: Plan, rows: Sequence[int], by_own_bots: bool) -> Iterator[str]:
    """A line for each move and each ending, which is the same in every process."""
    plan = plan if by_own_bots else plan.with_bot(usual_bot(plan.game))
    try:
        for row in rows:
            bout = Bout(plan, row)
            state = bout.state
            while bout.is_going:
                bout.advance(0)
                move = bout.moves[-1]
                yield _line([type(move).__name__, *vars(move).values(), state.seat, state.round])
            # The plan's metrics are left out, as one may well note a time or a process.
            figures = ours(plan.game).measure(state).values()
            yield _line([_ENDED, *sorted(state.outcome.winners if state.outcome else ()), *figures])
    except Exception as error:  # the run itself will meet it, and report it
        yield type(error).__name__


def _line(values: Iterable[object]) -> str:
    """Other values may print with an address, or in the order of a set."""
    plain = (value for value in values if isinstance(value, str | Real))
    return " ".join(f"{value:.9g}" if isinstance(value, float) else str(value) for value in plain)


def _digest(marks: Iterable[str]) -> bytes:
    return blake2b("\n".join(marks).encode(errors="replace"), digest_size=8).digest()
