"""The explorer where no kernel runs: its controls, and its plots of a small seeded run."""

from __future__ import annotations

import math
import time
from dataclasses import replace

import numpy as np
from PIL import Image

from ...bots.roster import BOTS, default_bot
from ...engine.form_words import label_of_option
from ...engine.game import AnyGame
from ...engine.scene import Piece
from ...lab.metrics import length_shares, outcome_names
from ...lab.plan import Plan
from ...lab.playing import Batch, playing
from ...lab.report import CAVEAT
from ...lab.sample import Sample
from ...lab.wording import estimate_text, games_text
from ...render.camera import Camera
from ...render.still import paint, png
from ...shapes import INK, PAPER, Art, circle, line, rect, rgba, text
from ..surface import Still
from .charts import length_ticks

# Counting moves gives the same picture on any machine. The clock is for games with slow moves.
_MOST_GAMES, _MOST_MOVES, _MOST_SECONDS = 100, 5000, 0.5
_MOST_CONTROLS = 10

# In CSS pixels.
_WIDTH, _PAD, _TOP, _ROW, _BARS = 800, 14, 58, 30, 84
_CONTROLS_END, _PLOTS, _TRACK, _TRACK_WIDTH, _RIGHT = 210, 250, 400, 230, _WIDTH - _PAD
_TYPE, _SMALL_TYPE = 13, 11.5
_DENSITY, _OVERSAMPLING = 1.5, 2
_MUTED, _FAINT, _BLUE = "#5f584d", "#e9e3d5", "#0072b2"


def explorer_still(sample: Sample) -> Still:
    art, height = drawing(sample)
    size = (round(_WIDTH * _DENSITY) * _OVERSAMPLING, round(height * _DENSITY) * _OVERSAMPLING)
    image = Image.new("RGB", size, rgba(PAPER)[:3])
    paint(image, [Piece(art, 0, 0)], Camera(_DENSITY * _OVERSAMPLING, 0, 0))
    return png(image.reduce(_OVERSAMPLING)), {"width": _WIDTH}


def preview_sample(plan: Plan, games: int) -> Sample:
    """The plan's first few games. A bot that may think for long gives way to the usual one."""
    if plan.bots[0] != BOTS["random"]:
        plan = replace(plan, bots=(BOTS[default_bot(plan.game)],) * plan.game.players)
    plan, batch = replace(plan, metrics={}), Batch()
    deadline = time.thread_time() + _MOST_SECONDS
    for moves, _ in enumerate(playing(plan, range(min(games, _MOST_GAMES)), batch, pause=1)):
        if moves >= _MOST_MOVES or time.thread_time() > deadline:
            break
    return Sample(plan, batch, len(batch.records))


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
        parts.append(_words(label_of_option(name), _PAD, y, _CONTROLS_END - 36))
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
    for share in (0, 0.5, 1):
        parts.append(text(f"{share:.0%}", _TRACK + share * _TRACK_WIDTH, y, _SMALL_TYPE, _MUTED))
    for name in outcome_names(sample.metrics):
        y += _ROW
        metric = sample.metrics[name]
        parts.append(_words(metric.label, _PLOTS, y, _TRACK - 10))
        parts.append(rect(_TRACK + _TRACK_WIDTH / 2, y, _TRACK_WIDTH, 22, _FAINT))
        if metric.estimate.games:
            value, low, high = (_TRACK + share * _TRACK_WIDTH for share in metric.estimate[:3])
            if math.isfinite(low):
                parts.append(rect((low + high) / 2, y, high - low, 2.5, _BLUE))
            parts.append(circle(value, y, 4, _BLUE))
        parts.append(_words(estimate_text(metric.estimate, "rate"), _TRACK + _TRACK_WIDTH + 12, y))
    y += _ROW + 8
    parts.append(_words("How long they last", _PLOTS, y, bold=True))
    edges, [shares] = length_shares([sample.rows])
    if not (tallest := np.max(shares)):
        return Art(*parts, _words("No game has finished.", _TRACK, y)), y
    rounds = estimate_text(sample.metrics["rounds"].estimate, "mean")
    parts.append(_words(f"Rounds, on average: {rounds}", _TRACK, y))
    y += 18 + _BARS
    span = _RIGHT - _PLOTS
    bar = span / len(shares)
    for place in np.flatnonzero(shares):
        height = shares[place] / tallest * _BARS
        parts.append(rect(_PLOTS + (place + 0.5) * bar, y - height / 2, 0.86 * bar, height, _BLUE))
    parts.append(rect(_PLOTS + span / 2, y, span, 1, _MUTED))
    for tick, across in length_ticks(edges[0], edges[-1]):
        parts.append(text(tick, _PLOTS + across * span, y + 12, _SMALL_TYPE, _MUTED))
    y += 28
    axis = "Finished games by their number of rounds"
    return Art(*parts, text(axis, _PLOTS + span / 2, y, _SMALL_TYPE, _MUTED)), y
