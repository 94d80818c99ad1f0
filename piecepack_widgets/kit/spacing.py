"""Scaling points to a scene, so that a few close ones do not make every piece tiny."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from ..shapes import Point

_WORTH_BENDING = 1.25  # the least gain in size for which a board gives up its true shape
_PUSHES = 80
_ENOUGH = 0.99  # of a gap; scaling up makes good the rest


def scaled(points: Sequence[Point], gap: float) -> list[Point]:
    """In their true proportions, with that gap between the closest two."""
    return _in_units(points, min(_gaps(points), default=gap) / gap)


def _in_units(points: Sequence[Point], unit: float) -> list[Point]:
    return [(round(x / unit, 4), round(y / unit, 4)) for x, y in points]


def spread(points: Sequence[Point], gap: float, room: Point) -> list[Point]:
    """As `scaled`, but if they would then overflow the room, crowded points are eased apart."""
    if not (gaps := _gaps(points)):
        return scaled(points, gap)
    spans = (max(axis) - min(axis) for axis in zip(*points, strict=True))
    fitting = max(span / side for span, side in zip(spans, room, strict=True)) * gap
    usual = sorted(gaps)[len(gaps) * 3 // 4]  # any more would crumple an evenly spaced track
    if (wanted := min(fitting, usual)) < min(gaps) * _WORTH_BENDING:
        return _in_units(points, min(gaps) / gap)
    eased = [complex(*point) / wanted for point in points]
    for _ in range(_PUSHES):
        if not (pushes := [*_pushes(eased)]):
            break
        for at, push in pushes:  # all at once, so that a symmetric board stays so
            eased[at] += push
    return scaled([(point.real, point.imag) for point in eased], gap)


def _gaps(points: Sequence[Point]) -> list[float]:
    """From each point to its nearest."""
    if len(points) < 2:
        return []
    return [min(math.dist(one, other) for other in points if other != one) for one in points]


def _pushes(points: Sequence[complex]) -> Iterator[tuple[int, complex]]:
    """For each of two points that are less than one unit apart."""
    from_left = sorted(enumerate(points), key=lambda each: each[1].real)
    for rank, (at, point) in enumerate(from_left, 1):
        for other_at, other in from_left[rank:]:
            if (away := point - other).real <= -1:
                break
            if 0 < abs(away) < _ENOUGH:
                push = (away / abs(away) - away) / 2
                yield at, push
                yield other_at, -push
