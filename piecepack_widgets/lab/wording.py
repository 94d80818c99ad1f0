"""Figures, games and settings in words."""

from __future__ import annotations

import math
from collections.abc import Iterable

from ..engine.wording import brief
from .statistics import Estimate


def figure(value: float, kind: str, like: Estimate | None = None, *, change: bool = False) -> str:
    """A number with no more digits than its interval deserves. A rate changes by points."""
    if math.isnan(value):
        return "n/a"
    scale = 100 if kind == "rate" else 1
    width = (like.high - like.low) * scale if like else math.nan
    if not width > 1e-9:
        text = f"{value * scale:{'+' * change}z,.2f}".rstrip("0").rstrip(".")
    else:
        fewest = 1 if kind == "mean" and like and abs(like.value) < 100 else 0
        digits = min(max(math.ceil(math.log10(3 / width)), fewest), 4)
        text = f"{value * scale:{'+' * change}z,.{digits}f}"
    if not text.strip("+0."):
        text = text.removeprefix("+")
    return text + "%" * (kind == "rate" and not change)


def value_text(estimate: Estimate, kind: str, *, change: bool = False) -> str:
    text = figure(estimate.value, kind, estimate, change=change)
    if change and kind == "rate" and estimate.games:
        return f"{text} point{'s' * (text.lstrip('+-') != '1')}"
    return text


def interval_text(estimate: Estimate, kind: str, *, change: bool = False) -> str:
    if math.isnan(estimate.low):
        return "too few games"
    return " to ".join(figure(end, kind, estimate, change=change) for end in estimate[1:3])


def estimate_text(estimate: Estimate, kind: str, *, change: bool = False) -> str:
    if not estimate.games:
        return "n/a"
    interval = interval_text(estimate, kind, change=change)
    return f"{value_text(estimate, kind, change=change)} ({interval})"


def settings_text(settings: Iterable[tuple[str, object]]) -> str:
    return ", ".join(f"{name}={brief(value, 30)}" for name, value in settings)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def games_text(games: int) -> str:
    return counted(games, "game")
