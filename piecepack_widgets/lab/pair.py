"""Two samples, and how they differ."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, partial

import numpy as np
import pandas as pd

from ..bots.roster import bot_name, is_same_bot
from ..engine.wording import listing, sentence_case
from .cautions import cautions_about
from .claims import Claim, claims_about_places
from .metrics import seat_free, worth_showing
from .sample import Sample
from .statistics import Difference, Estimate, Metric, independent_difference, paired_difference
from .wording import estimate_text, value_text

PLACES = ("win_rate_seat_", "win_rate_turn_")
_MUDDLED = "Both the rules and the players differ, so either may be the cause of a difference."
_NAMESAKES = (
    "The bot called {} is not the same function on both sides. If it has been edited, that may be "
    "the cause of a difference."
)
_OTHER_LIMITS = (
    "One side's games were cut off at {:,} rounds and the other's at {:,}, which by itself makes "
    "the figures differ. Give both the same max_rounds."
)


class Pair:
    """A difference is `after` less `before`. If they are `is_paired`, their rows match."""

    def __init__(self, before: Sample, after: Sample) -> None:
        self.before, self.after = before, after
        self.has_other_seats = before.game.players != after.game.players
        self.has_records = before.is_recorded or after.is_recorded
        self.is_paired = (
            not self.has_records
            and before.plan.seed == after.plan.seed
            and np.array_equal(before.games["row"], after.games["row"])
        )

    @cached_property
    def metrics(self) -> tuple[dict[str, Metric], dict[str, Metric]]:
        """Those of each variant. With more seats any one wins less, so its edge is there too."""
        old, new = (
            (sample.edges if self.has_other_seats else {}) | sample.metrics
            for sample in (self.before, self.after)
        )
        for name in old.keys() & new.keys():
            if name.startswith((PLACES[0], "edge_seat_")) and old[name].label != new[name].label:
                old[name], new[name] = seat_free(old[name]), seat_free(new[name])
        return old, new

    @cached_property
    def differences(self) -> dict[str, Difference]:
        old, new = self.metrics
        difference = paired_difference if self.is_paired else independent_difference
        return {name: difference(old[name], new[name]) for name in old if name in new}

    @property
    def rows(self) -> pd.DataFrame:
        """The rows of both variants, told apart by the column `variant`."""
        both = {"before": self.before.games.frame(), "after": self.after.games.frame()}
        return pd.concat(both).rename_axis(["variant", "game"]).reset_index(allow_duplicates=True)

    @property
    def shown_metrics(self) -> list[str]:
        names = worth_showing(*self.metrics)
        return [name for name in names if not (self.has_other_seats and name.startswith(PLACES))]

    @property
    def players_in_words(self) -> str:
        before, after = (s.plan.players_in_words for s in (self.before, self.after))
        old, new = ({*map(bot_name, s.plan.bots)} for s in (self.before, self.after))
        is_same = before == after or (len(old) == 1 and old == new)  # alone, or in every seat
        return after if is_same else f"{before} before and {after} after"

    def cautions(self, before: str, after: str) -> list[str]:
        """One that is about only one variant begins with its name."""
        old, new = cautions_about(self.before), cautions_about(self.after, self.before)
        only_old = [f"{before}: {caution}" for caution in old if caution not in new]
        told = [each if each in old else f"{after}: {each}" for each in new] + only_old
        is_muddled = self._has_other_players and self.before.game != self.after.game
        if namesakes := self._namesakes:
            told.insert(0, _NAMESAKES.format(listing(namesakes)))
        if limits := self._unequal_limits:
            told.insert(0, _OTHER_LIMITS.format(*limits))
        return [_MUDDLED] * is_muddled + told

    @property
    def _namesakes(self) -> list[str]:
        """The names that stand for one bot on one side, and for another on the other."""
        old, new = self.before.plan.bots, self.after.plan.bots
        strangers = {bot_name(b) for b in new if not any(is_same_bot(b, each) for each in old)}
        return sorted(strangers.intersection(map(bot_name, old)))

    @property
    def _unequal_limits(self) -> tuple[int, ...]:
        """The two limits on rounds, if the lower one stopped a game."""
        low, high = sorted((self.before, self.after), key=lambda side: side.plan.max_rounds)
        limits = low.plan.max_rounds, high.plan.max_rounds
        is_felt = limits[0] < limits[1] and low.games.cut_off is not None
        return limits if is_felt and not self.has_records else ()

    @property
    def one_sided_metrics(self) -> list[str]:
        old, new = (side.games.measures.keys() & side.metrics for side in (self.before, self.after))
        return sorted((old ^ new) - ({"minutes"} if self.has_records else set()))

    @property
    def _has_other_players(self) -> bool:
        return self.players_in_words != self.after.plan.players_in_words

    def claims(self) -> list[Claim]:
        return [] if self._unequal_limits else list(map(self._claim, self.shown_metrics))

    def claims_about_added_places(self) -> list[Claim]:
        fewer, more = sorted((self.before, self.after), key=lambda side: side.game.players)
        is_asked = self.has_other_seats and not self._unequal_limits
        return claims_about_places(more, fewer.game.players) if is_asked else []

    def _claim(self, name: str) -> Claim:
        old, new = (metrics[name] for metrics in self.metrics)
        change, p_value = self.differences[name]

        def words() -> tuple[str, int]:
            if not self.is_paired:
                return self._contrast(old, new, change), self.after.typical_row()
            text = (
                f"With {self.players_in_words}, \u201c{new.label}\u201d "
                f"{'rises' if change.value > 0 else 'falls'} from "
                f"{value_text(old.estimate, old.kind)} to {value_text(new.estimate, new.kind)}: "
                f"{estimate_text(change, new.kind, change=True)}."
            )
            moved = np.sign(new.amounts - old.amounts) == np.sign(change.value)
            return text, self.after.typical_row(moved & (new.chances > 0))

        plans = self.before.plan, self.after.plan
        claim = Claim(name, p_value, change, new.kind, None, self.after, words, plans)
        if self._has_other_players and (not self.is_paired or self.before.game == self.after.game):
            return claim
        return claim._replace(retest=partial(_compare_again, name), baseline=self.before)

    @property
    def sides(self) -> tuple[str, str]:
        """What to call the two."""
        before, after = (s.plan.players_in_words for s in (self.before, self.after))
        if not self.has_records or before == after:
            return "Before", "After"
        return sentence_case(before), sentence_case(after)

    def _contrast(self, old: Metric, new: Metric, change: Estimate) -> str:
        before, after = (
            f"{value_text(metric.estimate, metric.kind)} ({side.lower()})"
            for metric, side in zip((old, new), self.sides, strict=True)
        )
        difference = estimate_text(change, new.kind, change=True)
        return f"\u201c{new.label}\u201d goes from {before} to {after}: {difference}."


def _compare_again(name: str, samples: Sequence[Sample], *_: object) -> Claim | None:
    pair = Pair(*samples)
    return pair._claim(name) if name in pair.differences else None
