"""The explorer's plots, as HTML and SVG: quick enough to redraw live, and in the page's theme."""

from __future__ import annotations

import math
from collections.abc import Sequence
from html import escape

import numpy as np

from ...lab.metrics import length_shares, outcome_names, worth_showing
from ...lab.pair import Pair
from ...lab.sample import Sample
from ...lab.statistics import UNKNOWN, Estimate
from ...lab.wording import counted, interval_text, value_text

_BARS_HEIGHT, _MOST_TICKS = 84, 7
_PERCENT_SCALE = "<div><span>0%</span><span>50%</span><span>100%</span></div>"


def charts(variant: Sample, pair: Pair | None) -> tuple[str, str]:
    """How games end and how long they last; and the other metrics."""
    everyone = [pair.before, variant] if pair else [variant]
    # A variant with more seats has rows that the game as given lacks.
    metrics = [variant.metrics | sample.metrics for sample in everyone]
    outcomes = outcome_names(*metrics)
    others = [
        name
        for name in worth_showing(*metrics)
        if name not in (*outcomes, "rounds") and not name.startswith("win_rate_seat_")
    ]
    given = everyone[0].game
    is_as_written = repr(given).endswith("()")
    names = ["As written" if is_as_written else "As given", "Variant"][: len(everyone)]
    heads = "".join(
        f'<th scope="col" class="pw-series-{at}"><i></i>{name}</th>'
        for at, name in enumerate(names)
    )
    heads += '<th scope="col">Change</th>' * bool(pair)

    def table(title: str, chosen: Sequence[str], scale: str = "") -> str:
        rows = "".join(_row(name, everyone, pair) for name in chosen)
        return (
            f'<table><tr><th scope="col">{title}</th><td class="pw-scale">{scale}</td>{heads}</tr>'
            f"{rows}</table>"
        )

    notes = variant.unfinished_note("Variant: " if pair else "")
    if pair:
        notes = pair.before.unfinished_note(f"{names[0]}: ") + notes
    main = [
        table("How games end", outcomes, _PERCENT_SCALE),
        *(f'<div class="pw-aside">{escape(note)}</div>' for note in notes),
        table("How long they last", ["rounds"]),
        _lengths(everyone),
    ]
    return "".join(main), table("What they are like", others)


def _row(name: str, everyone: Sequence[Sample], pair: Pair | None) -> str:
    model = everyone[-1].metrics[name]
    estimates = [r.metrics[name].estimate if name in r.metrics else UNKNOWN for r in everyone]
    cells = "".join(_cell(estimate, model.kind) for estimate in estimates)
    if pair:
        difference = pair.differences.get(name)
        cells += _cell(difference.estimate if difference else UNKNOWN, model.kind, change=True)
    return (
        f'<tr data-metric="{escape(name)}"><th scope="row">{escape(model.label)}</th>'
        f"<td>{_whiskers(estimates, model.kind)}</td>{cells}</tr>"
    )


def _cell(estimate: Estimate, kind: str, change: bool = False) -> str:
    interval = interval_text(estimate, kind, change=change) if estimate.games else ""
    return f"<td>{value_text(estimate, kind, change=change)}<small>{interval}</small></td>"


def _whiskers(estimates: Sequence[Estimate], kind: str) -> str:
    """A rate's scale runs to 100%. A mean's starts at 0, so a small change looks small."""
    known = [end for estimate in estimates for end in estimate[:3] if math.isfinite(end)]
    least = min([0, *known])
    most = 1 if kind == "rate" else max([0, *known]) * 1.1

    def x(value: float) -> str:
        return f"{100 * (value - least) / (most - least or 1):.1f}%"

    marks = ['<rect class="pw-track" y="1" width="100%" height="26" rx="3"/>']
    if kind == "rate":
        marks.append('<line class="pw-rule" x1="50%" x2="50%" y1="1" y2="27"/>')
    for at, (value, low, high, games) in enumerate(estimates):
        if not games:
            continue
        y = 14 if len(estimates) == 1 else 8 + 12 * at
        line = f'<line x1="{x(low)}" x2="{x(high)}" y1="{y}" y2="{y}"/>' * math.isfinite(low)
        dot = f'<circle cx="{x(value)}" cy="{y}" r="3.5"/>'
        marks.append(f'<g class="pw-series-{at}">{line}{dot}</g>')
    return f'<svg height="28" aria-hidden="true">{"".join(marks)}</svg>'


def length_ticks(start: float, end: float) -> list[tuple[int, float]]:
    """Round numbers for an axis, each with its share of the way along."""
    steps = (digit * 10**power for power in range(8) for digit in (1, 2, 5))
    step = next(step for step in steps if (end - start) / step <= _MOST_TICKS)
    ticks = range(math.ceil(start / step) * step, math.ceil(end), step)
    return [(tick, (tick - start) / (end - start)) for tick in ticks]


def _lengths(everyone: Sequence[Sample]) -> str:
    edges, shares = length_shares([sample.rows for sample in everyone])
    if not (tallest := np.max(shares)):
        return '<div class="pw-aside">No game has finished.</div>'
    width, marks = 100 / (len(edges) - 1), []
    bar = 0.86 * width / len(shares)
    for at, series in enumerate(shares):
        for place, share in enumerate(series):
            height = share / tallest * (_BARS_HEIGHT - 4)
            first, last = int(edges[place] + 0.5), int(edges[place + 1] - 0.5)
            rounds = counted(first, "round") if first == last else f"{first} to {last} rounds"
            marks.append(
                f'<rect class="pw-bar pw-series-{at}" x="{(place + 0.07) * width + at * bar:.2f}%" '
                f'y="{_BARS_HEIGHT - height:.1f}" width="{bar:.2f}%" height="{height:.1f}">'
                f"<title>{rounds}: {share:.1%} of finished games</title></rect>"
            )
    for tick, across in length_ticks(edges[0], edges[-1]):
        marks.append(f'<text x="{across:.1%}" y="{_BARS_HEIGHT + 14}">{tick}</text>')
    title = "Finished games by their number of rounds"
    return (
        f'<svg class="pw-lengths" height="{_BARS_HEIGHT + 32}" role="img" '
        f'aria-label="{title}">{"".join(marks)}'
        f'<line class="pw-rule" x2="100%" y1="{_BARS_HEIGHT}" y2="{_BARS_HEIGHT}"/>'
        f'<text x="50%" y="{_BARS_HEIGHT + 29}">{title}</text></svg>'
    )
