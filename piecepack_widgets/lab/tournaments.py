"""Several bots, each against each, on shared seeds."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pandas as pd

from ..bots.basic import Bot
from ..bots.roster import bot_name
from ..engine.about import full_title
from ..engine.game import GameLike
from ..engine.wording import brief
from ..match.match import Match
from .cautions import cautions_about_all
from .frames import with_plain_text
from .metrics import estimates_frame, rate
from .plan import Plan, make_plan, whole_number
from .ratings import Scores, ratings_of, widened
from .report import Columns, Report, Sheet, delivered
from .sample import Sample, sample_each
from .seating import play_fairly, undeclared_note
from .sides import Sides, sides_in
from .statistics import Estimate, Metric, Numbers, paired_difference
from .wording import counted, estimate_text, games_text

if TYPE_CHECKING:
    from .canvas import Plot

_MOST_BOTS = 20
_OFTEN_SHARED = 0.2


def tournament(
    game: GameLike | Match,
    bots: Mapping[str, str | Bot] | Sequence[str | Bot],
    games: int = 200,
    seed: int = 0,
    workers: int = 1,
    max_rounds: int = 500,
    *,
    progress: bool = True,
) -> Tournament:
    """Rate several bots, given as a dict of names to bots, or as a list.

    Each pair plays the same `games` seeds. Rivals play each seed twice, the second time in each
    other's seats, and partners are one bot. In a solo or cooperative game each bot plays each seed
    by itself.
    """
    entrants, games = _named(bots), whole_number("games", games)
    alone = [make_plan(game, bot, seed, max_rounds, None) for bot in entrants.values()]
    seating = _alternate(alone[0].game.players)

    def as_rivals() -> list[Sample]:
        pairs = (pair[::way] for pair in combinations(alone, 2) for way in (1, -1))
        return sample_each([seating.plan(*pair) for pair in pairs], games, workers, progress)

    samples, is_team = play_fairly(
        alone[0].game, as_rivals, lambda: sample_each(alone, games, workers, progress)
    )
    if not (is_team or samples[0].partial) and seating.parts(sides := _sides(samples)):
        seating = _by_sides(sides)
        samples = as_rivals()
    return delivered(Tournament(list(entrants), samples, is_team, seating), samples[0].failure)


def _named(bots: Mapping[str, str | Bot] | Sequence[str | Bot]) -> dict[str, str | Bot]:
    is_several = isinstance(bots, Mapping | list | tuple) and 2 <= len(bots) <= _MOST_BOTS
    if not is_several:
        raise ValueError(
            f"bots must be from 2 to {_MOST_BOTS} bots, such as "
            f'{{"Bold": bold, "Usual": "greedy"}}, not {brief(bots)}.'
        )
    if isinstance(bots, Mapping):
        named = {str(name): bot for name, bot in bots.items()}
    else:
        named = {bot if isinstance(bot, str) else bot_name(bot): bot for bot in bots}
    if len(named) < len(bots):
        raise ValueError("Two of these bots have the same name. Name them in a dict.")
    for name, bot in named.items():
        if not (isinstance(bot, str) or callable(bot)):
            raise ValueError(f"{brief(name)} must be a bot's name or a function, not {brief(bot)}.")
    return named


class _Seating(NamedTuple):
    """Which seats the first of two bots takes. With `rotate`, both move on a seat in each game."""

    is_first: tuple[bool, ...]
    rotate: bool

    def plan(self, one: Plan, other: Plan) -> Plan:
        bots = tuple((one if is_first else other).bots[0] for is_first in self.is_first)
        return replace(one, bots=bots, rotate=self.rotate)

    def parts(self, sides: Sides) -> bool:
        """Whether partners would ever be different bots, whose wins would then cancel."""
        turned = self.is_first[-1:] + self.is_first[:-1] if self.rotate else self.is_first
        ways = (self.is_first, turned)
        return any(len({way[seat] for seat in side}) > 1 for way in ways for side in sides)

    def share_of_first_bot(self, sample: Sample) -> Numbers:
        """Winners split a game. So do all the seats, if nobody won or it did not finish."""
        games, players = sample.games, len(self.is_first)
        shifts = games["row"].astype(int)[:, None] * self.rotate
        is_first = np.array(self.is_first)[(np.arange(players) - shifts) % players]
        won = games.won | ~games.won.any(axis=1, keepdims=True)
        shares: Numbers = (won & is_first).sum(axis=1) / won.sum(axis=1)
        return shares


def _sides(samples: Sequence[Sample]) -> Sides:
    return sides_in(np.concatenate([sample.games.won for sample in samples]))


def _alternate(players: int) -> _Seating:
    return _Seating(tuple(seat % 2 == 0 for seat in range(players)), players > 2)


def _by_sides(sides: Sides) -> _Seating:
    firsts = {seat for side in sides[::2] for seat in side}
    return _Seating(tuple(seat in firsts for seat in range(sum(map(len, sides)))), False)


def _won_by_both(samples: Sequence[Sample], shares: Sequence[Numbers]) -> float:
    """The share of the games that the bots won together, against some other seat."""
    won, share = np.concatenate([each.games.won for each in samples]), np.concatenate(shares)
    both = won.any(axis=1) & ~won.all(axis=1) & (share > 0) & (share < 1)
    return float(both.sum() / max(len(both), 1))


def _score(shares: Numbers) -> Estimate:
    """The mean of scores that may be halves, with an interval that is never a single point."""
    lead = paired_difference(rate("", 1 - shares), rate("", shares)).estimate
    return Estimate((1 + lead.value) / 2, (1 + lead.low) / 2, (1 + lead.high) / 2, lead.games)


class Tournament(Report):
    """`summary` has each bot's rating, the best first, and `head_to_head` the scores."""

    def __init__(
        self, names: list[str], samples: Sequence[Sample], is_team: bool, seating: _Seating
    ) -> None:
        self.partial = samples[0].partial
        self._names, self._samples, self._is_team = names, samples, is_team
        self._shared = 0.0
        pairs = list(combinations(range(len(names)), 2))
        if is_team:
            shares = [np.where(s.games.finished, s.games.won.any(axis=1), 0.5) for s in samples]
            runs = pairs
        else:
            shares = list(map(seating.share_of_first_bot, samples))
            self._shared = _won_by_both(samples, shares)
            runs = [(2 * at, 2 * at + 1) for at in range(len(pairs))]

        def scores_if(rest: float | None) -> Scores:
            """`rest` is what the first of a pair takes from each game that did not finish."""
            found = {}
            for pair, (one, other) in zip(pairs, runs, strict=True):
                own, theirs = shares[one], shares[other]
                if rest is not None:
                    own = np.where(samples[one].games.finished, own, rest)
                    theirs = np.where(samples[other].games.finished, theirs, 1 - rest)
                found[pair] = (1 + own - theirs) / 2
            return found

        scores, worst, best = scores_if(None), scores_if(0), scores_if(1)
        ratings = dict(zip(names, ratings_of(scores, worst, best, len(names)), strict=True))
        self._ratings = dict(sorted(ratings.items(), key=lambda item: -item[1].value))
        self._scores: dict[tuple[str, str], Estimate] = {}
        for a, b in pairs:
            ways = [each[a, b] for each in (scores, worst, best)]
            self._scores[names[a], names[b]] = widened(*map(_score, ways))
            self._scores[names[b], names[a]] = widened(*(_score(1 - each) for each in ways))

    @property
    def summary(self) -> pd.DataFrame:
        return estimates_frame(self._ratings.items(), "bot")

    @property
    def head_to_head(self) -> pd.DataFrame:
        """The score of each row's bot against each column's. Equals score a half."""
        names = list(self._ratings)
        rows = [[np.nan if a == b else self._scores[a, b].value for b in names] for a in names]
        return with_plain_text(pd.DataFrame(rows, pd.Index(names, name="bot"), names))

    @property
    def pairs(self) -> pd.DataFrame:
        """The same scores with their intervals, a row for each bot and rival."""
        rows = [(*pair, *score) for pair, score in self._scores.items()]
        frame = pd.DataFrame(rows, columns=["bot", "rival", "estimate", "low", "high", "games"])
        return with_plain_text(frame.set_index(["bot", "rival"]).sort_index())

    def plot(self) -> Plot:
        """Each bot's rating, with its interval."""
        from .plots import ratings

        note = f". Intervals allow for the {games_text(self._stopped)} that did not finish"
        return ratings(self._ratings, self._title + note * bool(self._stopped))

    @property
    def _stopped(self) -> int:
        return sum(int((~sample.games.finished).sum()) for sample in self._samples)

    @property
    def _title(self) -> str:
        plan = self._samples[0].plan
        return f"A tournament of {full_title(plan.game)}{plan.start_in_words}"

    def _win_rate(self, name: str) -> Metric:
        return self._samples[self._names.index(name)].metrics["win_rate"]

    def _page(self) -> Sheet:
        any_sample, names = self._samples[0], list(self._ratings)
        if self._is_team:
            how = (
                f"Each bot played the same {games_text(len(any_sample))}. It scores against "
                "another by winning where that one did not, and half where they did alike."
            )
        else:
            how = (
                f"Each pair played {counted(len(any_sample), 'seed')} twice, the second time in "
                "each other's seats. A score is a share of the wins, and a draw is split."
            )
        lines = [how, *undeclared_note(any_sample.game, self._is_team)]
        lines += any_sample.interruption_note() + any_sample.secrets_note()
        cautions = cautions_about_all((each.plan.players_in_words, each) for each in self._samples)
        if self._shared >= _OFTEN_SHARED:
            cautions.append(
                f"In {self._shared:.0%} of the games, both bots were among the winners. If they "
                "were on one team and did not just tie, that hides how far apart they are."
            )
        if self._stopped:
            cautions.append(
                f"{games_text(self._stopped)} did not finish. Each counts as half a win, and the "
                "intervals are widened for the worst and best ends. Raise max_rounds."
            )
        rows = [
            [name, estimate_text(rating, "rating")]
            + [estimate_text(self._win_rate(name).estimate, "rate") for _ in range(self._is_team)]
            for name, rating in self._ratings.items()
        ]
        key = "The mean rating is 0, and a bot that is 200 ahead of another scores 76% against it."
        wins = "Wins, of finished games" if self._stopped else "Wins"
        standings = Columns(("Bot", "Rating", *[wins] * self._is_team), rows, key=key)
        scores = [
            [a, *("" if a == b else estimate_text(self._scores[a, b], "rate") for b in names)]
            for a in names
        ]
        head_to_head = Columns(("Score against", *names), scores)
        return Sheet(self._title, lines, [], [standings, head_to_head], cautions)
