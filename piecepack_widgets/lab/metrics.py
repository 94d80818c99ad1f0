"""From the records of games to a row a game, and to the metrics that docs/lab.md defines."""

from __future__ import annotations

import numbers
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

import numpy as np
import pandas as pd

from ..engine.clashes import ours
from ..engine.wording import sentence_case
from ..match.words import checked_names
from .frames import with_plain_text
from .plan import COLUMNS, Plan, check_metric_name
from .playing import Playout
from .statistics import Estimate, Metric

ABSENT, NOT_HELD, HELD, FOUND_FIRST = range(4)

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_ENDINGS = {"shared": "Shared win", "loss": "Lost", "no_winner": "Nobody wins"}


def turn_name(turn: int) -> str:
    """Turns count from 1."""
    return f"{_ORDINALS[turn - 1]} player" if turn <= len(_ORDINALS) else f"player in turn {turn}"


def rate(label: str, hits: Any, among: Any = True) -> Metric:
    return _metric(label, "rate", hits, among)


def mean(label: str, values: Any, among: Any = True) -> Metric:
    return _metric(label, "mean", values, among)


def _metric(label: str, kind: Literal["rate", "mean"], values: Any, among: Any) -> Metric:
    amounts = np.asarray(values, dtype=float)
    counted = np.isfinite(amounts) & np.asarray(among, dtype=bool)
    return Metric(label, kind, np.where(counted, amounts, 0), counted.astype(float))


def frame_of(plan: Plan, records: Sequence[Playout]) -> pd.DataFrame:
    has_lead = plan.game.players > 1 and ours(plan.game).supplies("progress")
    columns: dict[str, Any] = {
        name: [getattr(record, name) for record in records]
        for name in (COLUMNS if has_lead else COLUMNS[:-2])
    }
    if has_lead:
        columns["comeback"] = pd.array(columns["comeback"], dtype="boolean")
    for name in dict.fromkeys(name for record in records for name in record.measures):
        check_metric_name(name)
        columns[name] = [record.measures.get(name) for record in records]
    return pd.DataFrame(columns, index=pd.Index([r.row for r in records], name="game", dtype=int))


def estimates_frame(rows: Iterable[tuple[str, Estimate]], index: str) -> pd.DataFrame:
    columns = [index, "estimate", "low", "high", "games"]
    frame = pd.DataFrame([(name, *row) for name, row in rows], columns=columns)
    return with_plain_text(frame.set_index(index))


def seat_wins(frame: pd.DataFrame, players: int) -> Any:
    """For each game and seat, whether that seat is among the winners."""
    won = np.zeros((len(frame), players), dtype=bool)
    for at, winners in enumerate(frame["winners"].tolist()):
        for seat in winners:
            won[at, seat] = True
    return won


def turn_wins(frame: pd.DataFrame, won: Any) -> Any:
    """`seat_wins`, with the seat that began in the first column."""
    players = won.shape[1]
    seats = (frame["first"].to_numpy(dtype=int)[:, None] + np.arange(players)) % players
    return np.take_along_axis(won, seats, axis=1)


def metrics_of(plan: Plan, frame: pd.DataFrame, records: Sequence[Playout]) -> dict[str, Metric]:
    game, result = plan.game, frame["result"].to_numpy(dtype=object)
    finished = result != "unfinished"
    won = seat_wins(frame, game.players)
    label = "Won" if game.players == 1 else "Somebody wins"
    metrics = {"win_rate": rate(label, won.any(axis=1), finished)}
    if game.players > 1:
        for seat, name in enumerate(checked_names(game, None)):
            label = f"{name} (seat {seat}) wins"
            metrics[f"win_rate_seat_{seat}"] = rate(label, won[:, seat], finished)
        for turn, wins in enumerate(turn_wins(frame, won).T, 1):
            label = f"{sentence_case(turn_name(turn))} wins"
            metrics[f"win_rate_turn_{turn}"] = rate(label, wins, finished)
    for ending, label in _ENDINGS.items():
        metrics[f"{ending}_rate"] = rate(label, result == ending, finished)
    metrics["unfinished_rate"] = rate("Unfinished", ~finished)
    metrics["rounds"] = mean("Rounds", frame["rounds"], finished)
    metrics["moves"] = mean("Moves", frame["moves"], finished)
    if "comeback" in frame:
        metrics["lead_changes"] = mean("Lead changes", frame["lead_changes"], finished)
        came_back = frame["comeback"].to_numpy(dtype=float, na_value=np.nan)
        metrics["comeback_rate"] = rate("Winner came from behind", came_back)
    looks, choices, legal = (
        np.array([getattr(record, name) for record in records], dtype=float)
        for name in ("looks", "choices", "legal_moves")
    )
    metrics["choice_rate"] = Metric("Moves with a choice", "rate", choices, looks)
    metrics["legal_moves"] = Metric("Legal moves on offer", "mean", legal, looks)
    for name in frame.columns.drop(list(COLUMNS), errors="ignore"):
        if own := _own_metric(name, [record.measures.get(name) for record in records]):
            metrics[name] = own
    return metrics


def _own_metric(name: str, values: list[Any]) -> Metric | None:
    """True and False make a rate and numbers a mean. Anything else is only a column."""
    kinds = set(map(type, values)) - {type(None)}
    if not all(issubclass(kind, numbers.Real | np.bool_) for kind in kinds):
        return None
    summed = rate if kinds and kinds <= {bool, np.bool_} else mean
    label = sentence_case(name.replace("_", " "))
    return summed(label, [np.nan if value is None else value for value in values])


def firings_of(plan: Plan, records: Sequence[Playout]) -> dict[str, Any]:
    """For each rule, how often it fired in each game."""
    known = (rule.id for rule in ours(plan.game).rules_in_force)
    fired = {name for record in records for name in record.fired}
    return {
        name: np.array([record.fired.get(name, 0) for record in records], dtype=np.int32)
        for name in dict.fromkeys([*known, *sorted(fired)])
    }


def holders_of(plan: Plan, records: Sequence[Playout]) -> dict[str, Any]:
    """For each ability, game and seat, one of ABSENT, NOT_HELD, HELD and FOUND_FIRST."""
    held: dict[str, Any] = {}
    for at, record in enumerate(records):
        for ability, seats in (record.holders or {}).items():
            if ability not in held:
                held[ability] = np.full((len(records), plan.game.players), ABSENT, dtype=np.int8)
            held[ability][at] = NOT_HELD
            finders = record.finders.get(ability, ())
            for seat in seats:
                held[ability][at, seat] = FOUND_FIRST if seat in finders else HELD
    return dict(sorted(held.items()))


def pick_up_rate(holders: Any) -> Metric:
    held, present = ((holders > level).sum(axis=1).astype(float) for level in (NOT_HELD, ABSENT))
    return Metric("", "rate", held, present)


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
    if seats:
        if never("loss_rate"):
            hidden.add("win_rate")
        if all(same(name, f"win_rate_turn_{at}") for at, name in enumerate(seats, 1)):
            hidden.update(seats)
    if never("no_winner_rate") and not (seats and "win_rate" in hidden):
        hidden.add("no_winner_rate")
    if not seats and "no_winner_rate" in hidden:
        hidden.add("loss_rate")
    return [name for name in names if name not in hidden]


def outcome_names(*variants: Mapping[str, Metric]) -> list[str]:
    """The rates that say how games end, for a plot. Turn order says more than seats do."""
    endings = ("win_rate", *(f"{ending}_rate" for ending in (*_ENDINGS, "unfinished")))
    return [
        name
        for name in variants[0]
        if (name in endings or name.startswith("win_rate_turn_"))
        and all(name in metrics for metrics in variants)
        and (
            name in worth_showing(*variants)
            or (name == "loss_rate" and any(metrics[name].amounts.any() for metrics in variants))
        )
    ]


def length_shares(frames: Sequence[pd.DataFrame], most_bins: int = 30) -> tuple[Any, list[Any]]:
    """Shared bins of whole rounds, and the share of each frame's finished games in each."""
    lengths = [f["rounds"][f["result"] != "unfinished"].to_numpy(dtype=int) for f in frames]
    together = np.concatenate(lengths)
    shortest, longest = (together.min(), together.max()) if together.size else (1, 1)
    bins = min(max(int(2 * np.sqrt(max(map(len, lengths)))), 6), most_bins)
    width = -(-(longest - shortest + 1) // bins)
    edges = np.arange(shortest, longest + width + 1, width) - 0.5
    return edges, [np.histogram(each, edges)[0] / max(len(each), 1) for each in lengths]
