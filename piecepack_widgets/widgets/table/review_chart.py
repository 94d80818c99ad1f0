"""Each seat's chance of winning over a game, laid out for an SVG."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...bots.judge import judge_of
from ...coach.coach import Coach
from ...coach.report import Assessment, Judgement

_COLOURS = ("#d55e00", "#0072b2", "#009e73", "#cc79a7", "#b58900", "#7f7f7f")
_DASHES = ("none", "7 3", "2 3", "9 3 2 3", "4 4", "1 2")


class Curve(NamedTuple):
    """Points are in hundredths of the plot, from its top left."""

    name: str
    colour: str
    dashes: str
    line: str
    band: str


class Flag(NamedTuple):
    x: float
    number: int
    is_blamed: bool
    is_chosen: bool


def curves(coach: Coach, findings: Assessment) -> list[Curve]:
    is_team = judge_of(coach.game).is_team
    names = ["The team"] if is_team and coach.game.players > 1 else coach.names
    found = []
    for seat, name in enumerate(names):
        at = [(_across(coach, m.node.depth), m.figures[seat]) for m in findings.chances]
        edge = [*((x, f.high) for x, f in at), *((x, f.low) for x, f in reversed(at))]
        line, band = _points((x, figure.value) for x, figure in at), _points(edge)
        found.append(Curve(name, _COLOURS[seat % 6], _DASHES[seat % 6], line, band))
    return found


def flags(coach: Coach, listed: Sequence[Judgement], chosen: Judgement | None) -> list[Flag]:
    return [
        Flag(_across(coach, each.before.depth + 1), number, bool(each.verdict), each is chosen)
        for number, each in enumerate(listed, 1)
    ]


def _across(coach: Coach, depth: int) -> float:
    return round(100 * depth / max(len(coach.line) - 1, 1), 2)


def _points(points: Iterable[tuple[float, float]]) -> str:
    return " ".join(f"{x},{100 - y:.1f}" for x, y in points)
