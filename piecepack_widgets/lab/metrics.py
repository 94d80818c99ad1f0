"""The metrics that docs/lab.md defines, and which of them a report shows."""

from __future__ import annotations

import math
import numbers
import sys
from collections.abc import Iterable, Mapping
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np
import pandas as pd

from ..engine.wording import name_in_words, sentence_case
from ..match.words import checked_names
from .batch import ABSENT, NOT_HELD
from .frames import with_plain_text
from .ledger import Ledger
from .sides import fair_shares
from .statistics import Estimate, Metric

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
ABOUT_SEATS = ("win_rate_seat_", "win_rate_turn_", "edge_seat_", "edge_turn_", "shared_rate")
_ABOUT_THE_LEAD = ("lead_changes", "comeback_rate")
_ENDINGS = {"shared": "Shared win", "loss": "Lost", "no_winner": "Nobody wins"}


def turn_name(turn: int) -> str:
    """Turns count from 1."""
    return f"{_ORDINALS[turn - 1]} player" if turn <= len(_ORDINALS) else f"player in turn {turn}"


def rate(label: str, hits: Any, among: Any = True, cut_off: Any = None) -> Metric:
    return Metric(label, "rate", np.asarray(hits), among, cut_off)


def mean(label: str, values: Any, among: Any = True, cut_off: Any = None) -> Metric:
    return Metric(label, "mean", np.asarray(values), among, cut_off)


def estimates_frame(rows: Iterable[tuple[object, Estimate]], index: str) -> pd.DataFrame:
    columns = [index, "estimate", "low", "high", "games"]
    frame = pd.DataFrame([(name, *row) for name, row in rows], columns=columns)
    return with_plain_text(frame.set_index(index))


def metrics_of(games: Ledger) -> dict[str, Metric]:
    finished, cut_off, players = games.finished, games.cut_off, games.plan.game.players

    def ending(label: str, hits: Any) -> Metric:
        return rate(label, hits, finished, cut_off)

    metrics = {
        "win_rate": ending("Won" if players == 1 else "Somebody wins", games.won.any(axis=1))
    }
    for place, (who, wins) in places_of(games).items():
        metrics[f"win_rate_{place}"] = ending(f"{who} wins", wins)
    for result, label in _ENDINGS.items():
        metrics[f"{result}_rate"] = ending(label, games["result"] == result)
    metrics["unfinished_rate"] = rate("Unfinished", ~finished)
    for name in ("rounds", "moves"):
        metrics[name] = mean(name_in_words(name), games[name], finished, cut_off)
    if games.plan.has_lead:
        followed = finished & games.has_rounds
        metrics["lead_changes"] = mean("Lead changes", games["lead_changes"], followed, cut_off)
        came_back, label = games["comeback"], "Winner came from behind"
        metrics["comeback_rate"] = rate(label, came_back > 0, followed & (came_back >= 0), cut_off)
    metrics["choice_rate"] = rate("Moves with a choice", games["choices"], games["looks"])
    metrics["legal_moves"] = mean("Legal moves on offer", games["legal_moves"], games["looks"])
    own = ((name, own_metric(name, column)) for name, column in games.measures.items())
    return metrics | {name: metric for name, metric in own if metric}


def places_of(games: Ledger) -> dict[str, tuple[str, Any]]:
    """Each seat and each turn, in words, with whether it won each game."""
    game = games.plan.game
    if game.players == 1:
        return {}
    names = enumerate(checked_names(game, None))
    seats = {f"seat_{seat}": (f"{name} (seat {seat})", games.won[:, seat]) for seat, name in names}
    turns = enumerate(games.won_by_turn.T, 1)
    return seats | {f"turn_{at}": (sentence_case(turn_name(at)), wins) for at, wins in turns}


def edges_of(games: Ledger) -> dict[str, Metric]:
    """Each place's win rate less the mean of all, which compares across numbers of players."""
    fair = {"seat": fair_shares(games.won), "turn": fair_shares(games.won_by_turn)}
    return {
        f"edge_{place}": Metric(
            f"{who}, over a fair share",
            "edge",
            wins - fair[place.partition("_")[0]],
            games.finished,
            games.cut_off,
        )
        for place, (who, wins) in places_of(games).items()
    }


def is_number(kind: type) -> bool:
    return issubclass(kind, numbers.Real | np.bool_ | Decimal)


def own_metric(name: str, column: Any) -> Metric | None:
    """True and False make a rate and numbers a mean. Anything else is only a column."""
    kinds = set(map(type, column)) - {type(None)} if column.dtype == object else {column.dtype.type}
    if not all(map(is_number, kinds)):
        return None
    summed = rate if kinds and kinds <= {bool, np.bool_} else mean
    if column.dtype.kind in "bi":
        return summed(name_in_words(name), column)
    values = np.asarray([*map(_in_range, column)] if column.dtype == object else column, float)
    return summed(name_in_words(name), values, ~np.isnan(values))  # None has become NaN


def _in_range(number: Any) -> Any:
    """A whole number or a fraction may be too large for a float."""
    is_huge = type(number) in (int, Fraction) and abs(number) > sys.float_info.max
    return (math.inf if number > 0 else -math.inf) if is_huge else number


def pick_up_rate(holders: Any) -> Metric:
    return rate("", (holders > NOT_HELD).sum(axis=1), (holders > ABSENT).sum(axis=1))


def seat_free(metric: Metric) -> Metric:
    """Without the seat's name, for variants that call the seat differently."""
    number, rest = metric.label.rpartition("(seat ")[2].split(")", 1)
    return replace(metric, label=f"Seat {number}{rest}")


def _is_all_one(metrics: Mapping[str, Metric]) -> bool:
    """Whether the seats only ever won together, so that one rate says it all."""
    seats = (metric for name, metric in metrics.items() if name.startswith("win_rate_seat_"))
    return all(np.array_equal(seat.values, metrics["win_rate"].values) for seat in seats)


def worth_showing(*variants: Mapping[str, Metric]) -> list[str]:
    """The metrics that all variants have, less those that repeat another or never happened."""
    names = [name for name in variants[0] if all(name in metrics for metrics in variants)]

    def never(name: str) -> bool:
        return not any(metrics[name].amounts.any() for metrics in variants)

    def same(name: str, other: str) -> bool:
        return other in names and all(
            np.array_equal(metrics[name].amounts, metrics[other].amounts) for metrics in variants
        )

    seats = [name for name in names if name.startswith("win_rate_seat_")]
    hidden = {name for name in ("shared_rate", "loss_rate") if never(name)}
    if "lead_changes" in names and not any(m["lead_changes"].chances.any() for m in variants):
        hidden.update(_ABOUT_THE_LEAD)
    if all(_is_all_one(metrics) for metrics in variants) and not never("win_rate"):
        hidden.update(name for name in names if name.startswith(ABOUT_SEATS))
        hidden.update(_ABOUT_THE_LEAD)
        seats = []
        if never("loss_rate") and not never("shared_rate"):  # it may be a draw every time
            hidden.remove("shared_rate")
    if seats:
        if never("loss_rate"):
            hidden.add("win_rate")
        if all(same(name, f"win_rate_turn_{at}") for at, name in enumerate(seats, 1)):
            hidden.update(seats, (name.replace("win_rate", "edge") for name in seats))
    if never("no_winner_rate") and not (seats and "win_rate" in hidden):
        hidden.add("no_winner_rate")
    if not seats and "no_winner_rate" in hidden:
        hidden.add("loss_rate")
    return [name for name in names if name not in hidden]


def outcome_names(*variants: Mapping[str, Metric]) -> list[str]:
    """The rates that say how games end, for a plot. Turn order says more than seats do."""
    endings = ("win_rate", *(f"{ending}_rate" for ending in (*_ENDINGS, "unfinished")))
    shown = worth_showing(*variants)
    return [
        name
        for name in variants[0]
        if (name in endings or name.startswith("win_rate_turn_"))
        and all(name in metrics for metrics in variants)
        and (
            name in shown
            or (name == "loss_rate" and any(metrics[name].amounts.any() for metrics in variants))
        )
    ]
