"""The samples of two variants on the same seeds, and how they differ."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property, partial

import numpy as np
import pandas as pd

from .findings import Claim, Finding
from .metrics import worth_showing
from .sample import Sample
from .statistics import Difference, paired_difference
from .wording import estimate_text, value_text


class Pair:
    """The rows of `before` and `after` match. A difference is `after` less `before`."""

    def __init__(self, before: Sample, after: Sample) -> None:
        self.before, self.after = before, after

    @cached_property
    def differences(self) -> dict[str, Difference]:
        return {
            name: paired_difference(metric, self.after.metrics[name])
            for name, metric in self.before.metrics.items()
            if name in self.after.metrics
        }

    @property
    def rows(self) -> pd.DataFrame:
        """The rows of both variants, told apart by the column `variant`."""
        both = {"before": self.before.rows, "after": self.after.rows}
        return pd.concat(both).rename_axis(["variant", "game"]).reset_index(allow_duplicates=True)

    @property
    def shown_metrics(self) -> list[str]:
        return worth_showing(self.before.metrics, self.after.metrics)

    @property
    def players_in_words(self) -> str:
        before, after = (s.plan.players_in_words for s in (self.before, self.after))
        return before if before == after else f"{before} before and {after} after"

    def claims(self) -> Iterator[Claim]:
        for name in self.shown_metrics:
            yield Claim(self.differences[name].p_value, partial(self._finding, name))

    def _finding(self, name: str) -> Finding:
        old, new = self.before.metrics[name], self.after.metrics[name]
        change = self.differences[name].estimate
        goes = "rises" if change.value > 0 else "falls"
        text = (
            f"With {self.players_in_words}, \u201c{new.label}\u201d {goes} "
            f"from {value_text(old.estimate, old.kind)} to {value_text(new.estimate, new.kind)}: "
            f"{estimate_text(change, new.kind, change=True)}."
        )
        moved = np.sign(new.amounts - old.amounts) == np.sign(change.value)
        return Finding(name, text, self.after.typical_row(moved & (new.chances > 0)), self.after)
