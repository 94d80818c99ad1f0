"""Figures and counts in words."""

from __future__ import annotations

import math

from .statistics import Estimate

CAVEAT = "Ranges are 95% intervals. Bots are not people, who may play it quite differently."
CAVEAT_ABOUT_PEOPLE = (
    "Ranges are 95% intervals, as if each game had other players, picked at random."
)
_SHARES = ("rate", "edge")
_SMALLEST, _LARGEST = 1e-7, 1e15  # beyond these, a number has an exponent


def figure(value: float, kind: str, like: Estimate | None = None, *, change: bool = False) -> str:
    """A number with no more digits than its interval deserves. A rate changes by points."""
    if not math.isfinite(value):
        return "n/a" if math.isnan(value) else "infinite"
    scale, sign = 100 if kind in _SHARES else 1, "+" * (change or kind in ("edge", "rating"))
    value *= scale
    width = (like.high - like.low) * scale if like else math.nan
    if value and not _SMALLEST < abs(value) < _LARGEST and not _SMALLEST < width < _LARGEST:
        text = f"{value:{sign}.3g}"
    elif _SMALLEST < width < _LARGEST:
        fewest = 1 if kind == "mean" and like and abs(like.value) < 100 else 0
        text = f"{value:{sign}z,.{max(math.ceil(math.log10(3 / width)), fewest)}f}"
    else:
        digits = max(1 - math.floor(math.log10(abs(value) or 1)), 2)
        text = f"{value:{sign}z,.{digits}f}".rstrip("0").rstrip(".")
    if not text.strip("+0."):
        text = text.removeprefix("+")
    return text + "%" * (kind == "rate" and not change)


def value_text(estimate: Estimate, kind: str, *, change: bool = False) -> str:
    text = figure(estimate.value, kind, estimate, change=change)
    if (kind == "edge" or (change and kind == "rate")) and estimate.games:
        return f"{text} point{'s' * (text.lstrip('+-') != '1')}"
    return text


def interval_text(estimate: Estimate, kind: str, *, change: bool = False) -> str:
    if not estimate.games:
        return "no game gave one"
    if math.isnan(estimate.low):
        is_infinite = not math.isfinite(estimate.value)
        return "some are infinite" if is_infinite else "too few games"
    return " to ".join(figure(end, kind, estimate, change=change) for end in estimate[1:3])


def estimate_text(estimate: Estimate, kind: str, *, change: bool = False) -> str:
    if not estimate.games:
        return "n/a"
    interval = interval_text(estimate, kind, change=change)
    return f"{value_text(estimate, kind, change=change)} ({interval})"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def games_text(games: int) -> str:
    return counted(games, "game")
