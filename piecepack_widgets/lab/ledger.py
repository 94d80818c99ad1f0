"""The finished work of a batch, read a column at a time."""

from __future__ import annotations

from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from ..engine.clashes import ours
from .batch import Batch
from .plan import COLUMNS, Plan, check_metric_name
from .recorded import Recorded


class Ledger:
    """`ledger["moves"]` has an entry a game. Its type may be small enough to overflow."""

    def __init__(self, plan: Plan, batch: Batch, games: int) -> None:
        self.plan, self._columns = plan, batch.columns(games)
        self.finished = self["result"] != "unfinished"
        self.cut_off = None if self.finished.all() else ~self.finished
        self.measures, self.holders = self._group("own"), dict(sorted(self._group("held").items()))
        for name in self.measures:
            check_metric_name(name)

    def __len__(self) -> int:
        return len(self.finished)

    def __getitem__(self, name: str) -> Any:
        return self._columns["game", name]

    @property
    def has_rounds(self) -> bool:
        """Whether any game got past its first round, as the lead is read between rounds."""
        return bool((self["rounds"] > 1).any())

    def _group(self, wanted: str) -> dict[str, Any]:
        return {name: column for (group, name), column in self._columns.items() if group == wanted}

    @cached_property
    def firings(self) -> dict[str, Any]:
        """For each rule, how often it fired in each game."""
        fired, never = self._group("fired"), np.zeros(len(self), dtype=np.int8)
        known = (rule.id for rule in ours(self.plan.game).rules_in_force)
        return {name: fired.get(name, never) for name in [*known, *sorted(fired)]}

    @cached_property
    def won(self) -> Any:
        """For each game and seat, whether that seat is among the winners."""
        codes, endings = pd.factorize(self["winners"])
        seats = range(self.plan.game.players)
        table = np.array([[seat in winners for seat in seats] for winners in endings], dtype=bool)
        return table.reshape(-1, len(seats))[codes]

    @cached_property
    def won_by_turn(self) -> Any:
        """`won`, with the seat that began in the first column."""
        turned = self.won.copy()
        for first in np.unique(self["first"]).tolist():
            games = self["first"] == first
            turned[games] = np.roll(self.won[games], -first, axis=1)
        return turned

    def frame(self) -> pd.DataFrame:
        """A row a game. Each call makes a new one."""
        rows = self["row"].astype(np.int64)
        columns = {"seed": self._seeds(rows)}
        columns |= {
            name: _widened(self[name]) for name in COLUMNS[1 : None if self.plan.has_lead else -2]
        }
        if self.plan.has_lead:
            columns["comeback"] = pd.arrays.BooleanArray(self["comeback"] > 0, self["comeback"] < 0)
        columns |= {name: _widened(column) for name, column in self.measures.items()}
        return pd.DataFrame(columns, index=pd.Index(rows, name="game"), copy=False)

    def _seeds(self, rows: Any) -> Any:
        if isinstance(self.plan, Recorded):
            return list(map(self.plan.seed_of, rows))
        seeds = (rows.astype(np.uint64) + np.uint64(self.plan.seed_of(0))) % np.uint64(2**63)
        return seeds.astype(np.int64)


def _widened(column: Any) -> Any:
    if column.dtype == object:
        # pandas works out the type of a list, but may fail on a number too large for a float.
        is_huge = any(type(each) is int and each.bit_length() > 1023 for each in column)
        return column if is_huge else column.tolist()
    return column.astype(np.int64 if column.dtype.kind == "i" else column.dtype)
