"""The explorer's figures and charts as HTML: quick to redraw, and in the page's theme."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ...lab import charts as drawn
from ...lab.cautions import cautions_about, first_player_note
from ...lab.metrics import worth_showing
from ...lab.pair import PLACES, Pair
from ...lab.sample import Sample
from ...lab.statistics import UNKNOWN, Estimate, Metric
from ...lab.wording import interval_text, value_text
from ...render.html import macros

_USUAL_ENDINGS = 3  # besides each player's win; a solo game has no shared one


class MetricCell(NamedTuple):
    value: str
    interval: str
    note: str = ""


class MetricRow(NamedTuple):
    name: str
    label: str
    chart: drawn.Chart
    cells: list[MetricCell]


def charts(variant: Sample, pair: Pair | None) -> tuple[str, str]:
    """How games end and how long they last; and the other metrics."""
    everyone = [pair.before, variant] if pair else [variant]
    metrics = drawn.with_every_place(everyone)
    outcomes = drawn.outcome_rows(everyone)
    # A rare ending gets its row only once it has happened, so room is kept for it.
    players = max(sample.game.players for sample in everyone)
    room = players + _USUAL_ENDINGS - (players == 1)
    others = [
        name
        for name in worth_showing(*metrics)
        if name not in (*outcomes, "rounds")
        and not name.startswith(PLACES[0])
        and name in variant.metrics
    ]
    is_as_written = repr(everyone[0].game).endswith("()")
    names = ["As written" if is_as_written else "As given", "Variant"][: len(everyone)]
    notes = variant.unfinished_note("Variant: " if pair else "")
    if pair:
        notes = pair.before.unfinished_note(f"{names[0]}: ") + notes
    cautions = pair.cautions(*names) if pair else cautions_about(variant)
    cautions += [] if variant.is_team else first_player_note(*everyone)

    def rows(chosen: Sequence[str]) -> list[MetricRow]:
        return [_row(name, metrics[-1][name], everyone, pair) for name in chosen]

    markup = macros("piecepack_widgets.widgets.explorer", "charts")
    lengths = drawn.lengths(everyone).in_unit_square()
    main = markup.main(names, rows(outcomes), room, notes, rows(["rounds"]), lengths)
    has_ticks = pair and pair.has_other_seats and variant.game.players > 1
    return markup.preface(cautions, has_ticks) + main, markup.details(names, rows(others))


def _row(name: str, model: Metric, everyone: Sequence[Sample], pair: Pair | None) -> MetricRow:
    estimates = [s.metrics[name].estimate if name in s.metrics else UNKNOWN for s in everyone]
    cells = [_cell(estimate, model.kind) for estimate in estimates]
    if pair:
        is_a_place = pair.has_other_seats and name.startswith(PLACES)
        difference = pair.differences.get(name.replace("win_rate", "edge") if is_a_place else name)
        cells.append(_cell(difference.estimate if difference else UNKNOWN, model.kind, change=True))
        if is_a_place:
            fair = [f"{sample.fair_share:.0%} is fair" for sample in everyone]
            noted = zip(cells, [*fair, "against fair share"], strict=True)
            cells = [cell._replace(note=note) if cell.interval else cell for cell, note in noted]
    is_rate = model.kind == "rate"
    chart = drawn.outcomes(everyone, [name]) if is_rate else drawn.whiskers([estimates], model.kind)
    return MetricRow(name, model.label, chart.in_unit_square(), cells)


def _cell(estimate: Estimate, kind: str, change: bool = False) -> MetricCell:
    interval = interval_text(estimate, kind, change=change) if estimate.games else ""
    return MetricCell(value_text(estimate, kind, change=change), interval)
