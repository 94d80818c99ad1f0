"""Moves that were played, as the code of a lesson."""

from __future__ import annotations

from collections.abc import Sequence
from pprint import pformat

from ..engine.about import game_code
from ..engine.wording import brief
from ..match.match import Match, record_of
from ..match.replaying import retold
from ..match.tree import Node, chance_of
from ..match.words import checked_names
from ..sitting.runs import runs_of

_WIDTH = 88


class Code(str):
    """It shows as it is, without quotes round it."""

    def __repr__(self) -> str:
        return str(self)


def lesson_code(match: Match, first: int = 1, last: int | None = None) -> Code:
    """Python for a `pw.Lesson` that shows a match's moves, from number `first` to `last`.

    By default it runs to the present position. A move's note becomes its step's text.
    """
    if not isinstance(match, Match):
        raise TypeError(f"Expected a match, such as table.match, not {brief(match)}.")
    path = match.tree.node.path()
    last = len(path) - 1 if last is None else last
    if last not in range(len(path)):
        raise ValueError(f"last must be from 0 to {len(path) - 1}, not {brief(last)}.")
    if first not in range(1, max(last, 1) + 1):
        raise ValueError(f"first must be from 1 to last, which is {last}, not {brief(first)}.")
    before, position = path[:first], record_of(match).position
    opening = {"position": position, "after": _notation(before[1:])} | _chance(before)
    steps = [_show(before[-1].note or "This is where we begin.", opening)]
    for nodes in runs_of(path[first : last + 1]):
        steps.append(_show(_text(match, nodes), {"moves": _notation(nodes)} | _chance(nodes)))
    lines = [f"{game_code(match.game)},", *steps, f"seed={match.seed},"]
    body = "\n".join(f"    {line}" for step in lines for line in step.split("\n"))
    return Code(f"lesson = pw.Lesson(\n{body}\n)\npw.learn(lesson)")


def _text(match: Match, nodes: Sequence[Node]) -> str:
    """A lesson has the game's usual names for the seats."""
    if nodes[-1].note.strip():
        return nodes[-1].note
    names = checked_names(match.game, None)
    told = [event.text for node in nodes for event in retold(match.game, node, names)[:2]]
    return " ".join(told) or f"Play {', '.join(_notation(nodes))}."


def _notation(nodes: Sequence[Node]) -> list[str]:
    return [node.notation for node in nodes]


def _chance(nodes: Sequence[Node]) -> dict[str, object]:
    rolls, draws = chance_of(nodes)
    return {"rolls": rolls, "draws": draws}


def _show(text: str, given: dict[str, object]) -> str:
    arguments = {name: value for name, value in given.items() if value not in (None, [])}
    line = f"pw.Show({', '.join([repr(text), *(f'{n}={v!r}' for n, v in arguments.items())])}),"
    if len(line) <= _WIDTH:
        return line
    parts = [_wrapped("", text), *(_wrapped(f"{name}=", v) for name, v in arguments.items())]
    return "\n".join(["pw.Show(", *parts, "),"])


def _wrapped(lead: str, value: object) -> str:
    lines = pformat(value, width=_WIDTH - len(lead), compact=True, sort_dicts=False).split("\n")
    return f"    {lead}" + f"\n    {' ' * len(lead)}".join(lines) + ","
