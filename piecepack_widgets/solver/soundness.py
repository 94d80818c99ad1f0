"""Testing, on sample games, that positions which count as one really play alike."""

from __future__ import annotations

from itertools import count
from typing import NoReturn

from ..engine.wording import brief, listing
from .graph import UNKNOWN, Graph, is_same_way
from .walks import Stride, Walks

_LENGTHS = (60, 60, 300, 60, 300, 5000)  # of walks, in turn; the long ones find a limit on rounds
_IN_FULL_EVERY = 5  # steps


def check_key(graph: Graph, walks: Walks, work: int) -> None:
    """`work` is about how many moves to apply. Positions that are not yet opened are passed over.

    Each step must go where the graph says that it can, and some positions have all their moves
    set beside the graph's.
    """
    for walk in count():
        length = _LENGTHS[walk % len(_LENGTHS)]
        work -= 1
        for at, step in enumerate(walks.walk(length, 60 if length > 1000 else 4, walk % 5), walk):
            work -= 2
            number = graph.number_of(step.before)
            if number == UNKNOWN or number >= graph.opened:
                continue
            rows, reached = graph.rows_of(number), graph.number_of(step.after)
            if reached != number and not any(reached in row for row in rows):
                _refuse(graph, step)
            if at % (_IN_FULL_EVERY if length < 1000 else 100) == 0:
                ways = [way for _, way in graph.ways(step.before, number, graph.number_of)]
                work -= sum(map(len, ways))
                for some, others in ((ways, rows), (rows, ways)):
                    if not all(any(is_same_way(one, other) for other in others) for one in some):
                        _refuse(graph, step)
        if work < 0 and (walk >= len(_LENGTHS) or not graph.likeness.words):
            return


def _refuse(graph: Graph, step: Stride) -> NoReturn:
    likeness, values = graph.likeness, vars(step.before)
    if not likeness.words:
        raise ValueError(
            f"In {graph.game.title}, '{step.move}' did different things from the same position. "
            "All chance must come from ref, and all that changes must be in the state. "
            "pw.check_game shows where it does not."
        )
    shown = sorted(likeness.ignored) or [name for name in values if name != "outcome"]
    facts = listing(f"{name}={brief(values[name])}" for name in shown)
    raise ValueError(
        f"{likeness.words} leaves out something that makes a difference in {graph.game.title}. "
        f"In a sample game, a position with {facts} did not play like another that counts as the "
        "same."
    )
