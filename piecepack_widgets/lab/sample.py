"""The games of one plan as data, which reports, findings, plots and the explorer all read."""

from __future__ import annotations

import difflib
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from ..engine.about import declared_as_team, full_title, is_built_in
from ..engine.snapshot import is_same_position
from ..engine.wording import brief, listing
from ..match.match import Match
from ..progress import progress_bar
from .batch import Batch, Seen
from .bout import LONGEST_ROUND, Bout
from .ledger import Ledger
from .metrics import edges_of, metrics_of, pick_up_rate
from .plan import Games, Plan, rows_of
from .recorded import Recorded
from .replaying import no_such_deal, replaying
from .room import check_room
from .running import Job, run
from .sides import fair_shares, sides_in, wins_are_often_shared
from .statistics import Metric
from .tallying import tallied
from .wording import CAVEAT, CAVEAT_ABOUT_PEOPLE, counted, games_text

_GAMES_RETRIED, _SECONDS_RETRYING = 32, 0.5
_ROWS_TRIED = 30
_OUTDATED = (
    "The earlier games do not go the same way now, so the rules or a bot have changed since. "
    "Whatever is played now is by the new code."
)


def sample_each(plans: Sequence[Plan], games: Games, workers: int, progress: bool) -> list[Sample]:
    """Samples of equal length, also when the run is cut short, so that their rows pair up."""
    rows = rows_of(games)
    check_room(plans, len(rows))
    with progress_bar(len(rows) * len(plans), progress) as advance:
        batches, failure = run([Job(plan, rows) for plan in plans], workers, advance)
    shortest = min(map(len, batches))
    pairs = zip(plans, batches, strict=True)
    is_picked = not isinstance(rows, range)
    return [Sample(plan, batch, len(rows), shortest, failure, is_picked) for plan, batch in pairs]


def _played(plan: Plan, row: int) -> Bout:
    bout, _ = tallied(plan, row)
    while bout.is_going:
        bout.advance()
    return bout


class Sample:
    """The first `size` games of a batch. `partial` says that more were `asked` for."""

    def __init__(
        self,
        plan: Plan,
        batch: Batch,
        asked: int,
        size: int,
        failure: Exception | None = None,
        is_picked: bool = False,
    ) -> None:
        self.is_picked = is_picked
        self.plan, self.game, self.asked, self.failure = plan, plan.game, asked, failure
        self.games = Ledger(plan, batch, size)
        self.partial = len(self.games) < asked
        self.seen = Seen()
        self.seen.add(batch.seen)  # the explorer goes on adding to its batch

    def __len__(self) -> int:
        return len(self.games)

    @property
    def is_recorded(self) -> bool:
        return isinstance(self.plan, Recorded)

    @property
    def caveat(self) -> str:
        return CAVEAT_ABOUT_PEOPLE if self.is_recorded else CAVEAT

    @cached_property
    def metrics(self) -> dict[str, Metric]:
        metrics = metrics_of(self.games)
        if self.is_recorded:  # a game that was given up says nothing of how long one takes
            minutes = metrics["minutes"]
            metrics["minutes"] = replace(minutes, among=minutes.among & self.games.finished)
        return metrics

    @cached_property
    def edges(self) -> dict[str, Metric]:
        return edges_of(self.games)

    @cached_property
    def fair_share(self) -> float:
        """Of the finished games, for one player to win. A shared win counts for each winner."""
        won = fair_shares(self.games.won_by_turn)[self.games.finished]
        return float(won.mean()) if won.size else np.nan

    @property
    def parts_the_seats(self) -> bool:
        """Whether in some game one seat won and another did not."""
        return bool((self.games.won.any(axis=1) & ~self.games.won.all(axis=1)).any())

    @property
    def is_team(self) -> bool:
        if (declared := declared_as_team(self.game)) is not None:
            return declared
        return not self.parts_the_seats and bool((self.games["result"] == "loss").any())

    @cached_property
    def has_allies(self) -> bool:
        """Whether some seats win together, for good or by turns, against the others."""
        return bool(sides_in(self.games.won)) or wins_are_often_shared(self.games.won)

    def typical_row(self, among: Any = None) -> int:
        """The game of median length among some games, or among all if there are none such."""
        places = np.flatnonzero(among) if np.any(among) else np.arange(len(self))
        by_length = places[np.argsort(self.games["moves"][places], kind="stable")]
        rows, middle = self.games["row"][by_length], len(places) // 2
        nearest_first = np.argsort(abs(np.arange(len(rows)) - middle), kind="stable")
        tried = rows[nearest_first[:_ROWS_TRIED]].tolist()
        return int(next(filter(self.can_show, tried), rows[middle]))

    @property
    def _is_redealt(self) -> bool:
        return bool(self.plan.start and self.game.has_secrets)

    def can_show(self, row: int) -> bool:
        """Whether some match leads to that game's first position."""
        try:
            return not self._is_redealt or next(self.replaying(row)) is not None
        except ValueError:
            return False

    def match(self, row: int) -> Match:
        """That game again, at its end."""
        *_, match = self.replaying(row)
        return match

    def replaying(self, row: int) -> Iterator[Match]:
        """That game again, yielded after each move."""
        at = np.flatnonzero(self.games["row"].astype(int) == row)[0]
        played = tuple(self.games[name][at] for name in ("result", "winners", "moves"))
        for match in replaying(self.plan, row, int(played[-1])):
            yield match
        outcome = match.outcome
        ending = (outcome.result, tuple(outcome.winners)) if outcome else ("unfinished", ())
        if (*ending, len(match.history)) != played:
            if self._is_redealt:
                raise no_such_deal(row)
            raise RuntimeError(
                f"Game {row} went differently the second time. If the code has changed since, run "
                "the games again. Otherwise, a bot must take its chance from `rng` and leave the "
                "position as it is, and rules must take theirs from `ref`."
            )

    def doubts_now(self) -> list[str]:
        """A caution if its first games end differently now, as when the rules have been edited."""
        is_ours = is_built_in(type(self.game)) and not self.plan.has_own_bot
        deadline = time.monotonic() + _SECONDS_RETRYING
        for at in range(min(len(self), 1 if is_ours else _GAMES_RETRIED)):
            if self._goes_otherwise(at):
                return [_OUTDATED]
            if time.monotonic() > deadline:
                break
        return []

    def _goes_otherwise(self, at: int) -> bool:
        row = int(self.games["row"][at])
        try:
            bout = _played(self.plan, row)
            if self.is_recorded:
                return not is_same_position(bout.state, self.match(row).state)
            winners = tuple(bout.state.outcome.winners) if bout.state.outcome else ()
            is_new = (bout.played, winners) != (self.games["moves"][at], self.games["winners"][at])
            # A bot that goes by the clock never repeats a game, and that shows nothing.
            return is_new and _played(self.plan, row).moves == bout.moves
        except Exception:
            return True

    def find(self, name: str) -> Metric | None:
        return self.metrics.get(name) or self.edges.get(name)

    def metric(self, name: str) -> Metric:
        """The metric that a user named, or a ValueError that suggests one."""
        if found := self.find(name):
            return found
        if name in self.games.measures:
            raise ValueError(f"The metric {brief(name)} is not always a number, so it has no mean.")
        raise self.no_such("metric", name, list(self.metrics))

    def no_such(self, what: str, name: object, known: list[str]) -> ValueError:
        close = difflib.get_close_matches(str(name)[:60], known, 1)
        hint = f"Did you mean {close[0]!r}?" if close else f"It has {listing(known)}."
        return ValueError(f"{full_title(self.game)} has no {what} {brief(name)}. {hint}")

    def pick_up(self, ability: str) -> Metric:
        return pick_up_rate(self.games.holders[ability])

    @property
    def title(self) -> str:
        where = f"{full_title(self.game)}{self.plan.start_in_words}"
        return f"{where}: {games_text(len(self))} by {self.plan.players_in_words}"

    def interruption_note(self) -> list[str]:
        """A line for a report, or none if every game was played."""
        cause = "stopped by an error" if self.failure else "interrupted"
        told = f"Partial: {cause} after {len(self):,} of {games_text(self.asked)}."
        return [told] if self.partial else []

    def secrets_note(self) -> list[str]:
        """A line for a report, or none unless the games began from a position with secrets."""
        if not (self.plan.start and self.plan.start.is_one_position and self.game.has_secrets):
            return []
        name = self.plan.start.mover
        return [
            f"The position is taken as {name}, who is to move, knows it. Other secrets are dealt "
            "afresh in each game, even a choice that has been sealed."
        ]

    def unfinished_note(self, subject: str = "") -> list[str]:
        """A line for a report, or none if every game finished."""
        if self.games.cut_off is None:
            return []
        stopped = self.games["rounds"][self.games.cut_off]
        if self.is_recorded:
            return [
                f"{subject}{games_text(len(stopped))} stopped before the end. Win rates and "
                "lengths are of the finished games."
            ]
        limit = counted(self.plan.max_rounds, "round")
        if int(stopped.min()) < self.plan.last_round:
            limit += f", or {LONGEST_ROUND:,} moves in one round"
        return [
            f"{subject}{games_text(len(stopped))} did not finish in {limit}. Win rates and "
            "lengths are of the finished games, and a finding must hold with the others too."
        ]
