"""The explorer where no kernel runs: its controls, and its plots of a small seeded run."""

from __future__ import annotations

import time
from dataclasses import replace

from PIL import Image

from ...bots.roster import BOTS, default_bot
from ...engine.game import AnyGame
from ...engine.scene import Piece
from ...engine.wording import name_in_words
from ...lab import charts
from ...lab.batch import Batch
from ...lab.metrics import outcome_names
from ...lab.plan import Plan
from ...lab.playing import playing
from ...lab.sample import Sample
from ...lab.wording import CAVEAT, estimate_text, games_text
from ...match.poster import Still
from ...render.camera import Camera
from ...render.still import paint, png
from ...shapes import INK, PAPER, Art, circle, line, rect, rgba, text

# Counting moves gives the same picture on any machine. The clock is for games with slow moves.
_MOST_GAMES, _MOST_MOVES, _MOST_SECONDS = 100, 5000, 0.5
_MOST_CONTROLS = 10

# In CSS pixels.
_WIDTH, _PAD, _TOP, _ROW, _BARS = 800, 14, 58, 30, 84
_CONTROLS_END, _PLOTS, _TRACK, _TRACK_WIDTH, _RIGHT = 210, 250, 400, 230, _WIDTH - _PAD
_TYPE, _SMALL_TYPE = 13, 11.5
_DENSITY, _OVERSAMPLING = 1.5, 2
_MUTED, _FAINT, _GUIDE, _BLUE = "#5f584d", "#e9e3d5", "#b5ae9f", "#0072b2"


def explorer_still(sample: Sample) -> Still:
    art, height = drawing(sample)
    size = (round(_WIDTH * _DENSITY) * _OVERSAMPLING, round(height * _DENSITY) * _OVERSAMPLING)
    image = Image.new("RGB", size, rgba(PAPER)[:3])
    paint(image, [Piece(art, 0, 0)], Camera(_DENSITY * _OVERSAMPLING, 0, 0))
    return png(image.reduce(_OVERSAMPLING)), {"width": _WIDTH}


def preview_sample(plan: Plan, games: int) -> Sample:
    """The plan's first few games. A bot that may think for long gives way to the usual one."""
    if plan.bots[0] != BOTS["random"]:
        plan = plan.with_bot(BOTS[default_bot(plan.game)])
    plan, batch = replace(plan, metrics={}), Batch()
    deadline = time.thread_time() + _MOST_SECONDS
    for moves, _ in enumerate(playing(plan, range(min(games, _MOST_GAMES)), batch, pause=1)):
        if moves >= _MOST_MOVES or time.thread_time() > deadline:
            break
    return Sample(plan, batch, len(batch), len(batch))


def drawing(sample: Sample) -> tuple[Art, float]:
    """The picture and its height."""
    controls, controls_end = _controls(sample.game)
    if len(sample):
        plots, plots_end = _plots(sample)
    else:
        plots, plots_end = _words("These games are too long for a preview.", _PLOTS, _TOP), _TOP
    foot = max(controls_end, plots_end) + _ROW
    title = f"{sample.game.title}: a still of the explorer. Run this cell to change the options."
    heading = text(title, _PAD, 22, 15, bold=True, align="left", width=_RIGHT - _PAD)
    caveat = text(CAVEAT, _PLOTS, foot, _SMALL_TYPE, _MUTED, align="left")
    return Art(heading, controls, plots, caveat), foot + 20


def _words(words: str, x: float, y: float, end: float = _RIGHT, *, bold: bool = False) -> Art:
    return text(words, x, y, _TYPE, INK, bold=bold, align="left", width=end - x)


def _controls(game: AnyGame) -> tuple[Art, float]:
    parts, y = [_words("Options", _PAD, _TOP, bold=True)], float(_TOP)
    simple = [(name, v) for name, v in game.options.items() if isinstance(v, int | float)]
    for name, value in simple[:_MOST_CONTROLS]:
        y += _ROW
        shown = ("on" if value else "off") if isinstance(value, bool) else f"{value:g}"
        parts.append(_words(name_in_words(name), _PAD, y, _CONTROLS_END - 36))
        parts.append(text(shown, _CONTROLS_END, y, _TYPE, align="right", width=32))
        low, high = game.declared[name].low, game.declared[name].high
        if low is not None and high is not None and low < high:
            y += 17
            knob = _PAD + 6 + (_CONTROLS_END - _PAD - 12) * (value - low) / (high - low)
            parts.append(line([(_PAD, y), (_CONTROLS_END, y)], _FAINT, 4))
            parts.append(circle(knob, y, 6, PAPER, _MUTED, 1.5))
    if hidden := len(game.options) - len(simple[:_MOST_CONTROLS]):
        y += _ROW
        parts.append(text(f"and {hidden} more", _PAD, y, _TYPE, _MUTED, align="left"))
    return Art(*parts), y


def _plots(sample: Sample) -> tuple[Art, float]:
    plan, y = sample.plan, _TOP + _ROW
    source = f"A preview from only {games_text(len(sample))}, by {plan.players_in_words}."
    parts = [_words(source, _PLOTS, _TOP), _words("How games end", _PLOTS, y, bold=True)]
    names = outcome_names(sample.metrics)
    outcomes, top = charts.outcomes([sample], names), y + _ROW / 2
    parts.append(_ticks(outcomes, _TRACK, _TRACK_WIDTH, y))
    for metric in map(sample.metrics.__getitem__, names):
        y += _ROW
        parts.append(_words(metric.label, _PLOTS, y, _TRACK - 10))
        parts.append(rect(_TRACK + _TRACK_WIDTH / 2, y, _TRACK_WIDTH, 22, _FAINT))
        parts.append(_words(estimate_text(metric.estimate, "rate"), _TRACK + _TRACK_WIDTH + 12, y))
    parts.append(_painted(outcomes, _TRACK, top, _TRACK_WIDTH, _ROW * len(names)))
    y += _ROW + 8
    parts.append(_words("How long they last", _PLOTS, y, bold=True))
    lengths, span = charts.lengths([sample]), _RIGHT - _PLOTS
    if not lengths.marks:
        return Art(*parts, _words("No game has finished.", _TRACK, y)), y
    rounds = estimate_text(sample.metrics["rounds"].estimate, "mean")
    parts.append(_words(f"Rounds, on average: {rounds}", _TRACK, y))
    parts.append(_painted(lengths, _PLOTS, y + 18, span, _BARS))
    parts.append(_ticks(lengths, _PLOTS, span, y + 30 + _BARS))
    y += 46 + _BARS
    return Art(*parts, text(lengths.caption, _PLOTS + span / 2, y, _SMALL_TYPE, _MUTED)), y


def _painted(chart: charts.Chart, left: float, top: float, width: float, height: float) -> Art:
    parts = []
    for mark in chart.in_unit_square().marks:
        x, x2 = left + mark.x * width, left + mark.x2 * width
        y, y2 = top + mark.y * height, top + mark.y2 * height
        colour, weight = (_GUIDE, 1) if mark.series is None else (_BLUE, 2.5)
        if mark.shape == "dot":
            parts.append(circle(x, y, 4, colour))
        elif mark.shape == "line" and (x, y) != (x2, y2):
            parts.append(line([(x, y), (x2, y2)], colour, weight))
        elif y2 > y:
            parts.append(rect((x + x2) / 2, (y + y2) / 2, x2 - x, y2 - y, colour))
    return Art(*parts)


def _ticks(chart: charts.Chart, left: float, width: float, y: float) -> Art:
    ticks = chart.in_unit_square().ticks
    return Art(*(text(words, left + at * width, y, _SMALL_TYPE, _MUTED) for at, words in ticks))
