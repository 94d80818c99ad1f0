"""Findings: what a sample supports, in plain words."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..engine.wording import sentence_case
from ..match.match import Match
from ..match.words import checked_names
from .metrics import rate, seat_wins, turn_name, turn_wins
from .sample import Sample
from .statistics import Metric, chance_of_at_least, chance_of_straying, supported
from .wording import counted, estimate_text

# The shares past which something is worth a designer's attention.
_OFTEN_UNFINISHED, _OFTEN_UNWON, _FEW_COMEBACKS = 0.01, 0.05, 0.1


@dataclass(frozen=True, repr=False)
class Finding:
    """A sentence that the games support. `match()` opens game `row`, which shows it."""

    metric: str
    text: str
    row: int
    _sample: Sample

    def match(self) -> Match:
        return self._sample.match(self.row)

    def __repr__(self) -> str:
        return f"{self.text} Watch game {self.row}."


class Claim(NamedTuple):
    """What might be said. It is worded only if it is supported."""

    p_value: float
    finding: Callable[[], Finding]


def accepted(claims: Iterable[Claim]) -> list[Finding]:
    """The claims of one report are judged together, so that it rarely holds any false one."""
    claims = list(claims)
    verdicts = supported([claim.p_value for claim in claims])
    return [claim.finding() for claim, holds in zip(claims, verdicts, strict=True) if holds]


def claims_about(sample: Sample) -> Iterator[Claim]:
    plan, metrics = sample.plan, sample.metrics
    players = plan.game.players

    def claim(
        name: str, metric: Metric, share: float, side: int, words: Callable[[str, bool], str]
    ) -> Claim:
        """That a rate is above a share (side 1), below it (-1) or either (0)."""
        hits, trials = int(metric.amounts.sum()), int(metric.chances.sum())
        above = hits > share * trials
        if side > 0:
            p_value = chance_of_at_least(hits, trials, share)
        elif side < 0:
            p_value = chance_of_at_least(trials - hits, trials, 1 - share)
        else:
            p_value = chance_of_straying(hits, trials, share)

        def finding() -> Finding:
            said = words(estimate_text(metric.estimate, "rate"), above)
            row = sample.typical_row(metric.amounts if above else metric.chances - metric.amounts)
            return Finding(name, f"With {plan.players_in_words}, {said}.", row, sample)

        return Claim(p_value, finding)

    def stalls(share: str, _: bool) -> str:
        return f"{share} of games are still unfinished after {counted(plan.max_rounds, 'round')}"

    def is_hard(share: str, above: bool) -> str:
        more = "won more often than not" if above else "lost more often than won"
        return f"the game is {more}: it wins {share} of finished games"

    def goes_unwon(share: str, _: bool) -> str:
        return f"nobody wins {share} of finished games"

    def runs_away(share: str, _: bool) -> str:
        return f"the half-time leader is seldom caught: only {share} of wins come from behind"

    yield claim("unfinished_rate", metrics["unfinished_rate"], _OFTEN_UNFINISHED, 1, stalls)
    somebody = metrics["win_rate"]
    if players == 1:
        yield claim("win_rate", somebody, 0.5, 0, is_hard)
        return
    yield claim(
        "win_rate", rate("", 1 - somebody.amounts, somebody.chances), _OFTEN_UNWON, 1, goes_unwon
    )
    if "comeback_rate" in metrics:
        yield claim("comeback_rate", metrics["comeback_rate"], _FEW_COMEBACKS, -1, runs_away)
    if not plan.evenly_matched:
        return  # a seat's wins would say nothing about the seat
    alone = (sample.rows["result"] == "win").to_numpy()
    games = "games" if alone.all() else "the games with one winner"
    for name, who, wins in _places(sample):

        def is_unfair(share: str, _: bool, who: str = who) -> str:
            return f"{who} wins {share} of {games}, where {1 / players:.0%} is fair"

        yield claim(name, rate("", wins, alone), 1 / players, 0, is_unfair)


def _places(sample: Sample) -> Iterator[tuple[str, str, Any]]:
    """Each turn and seat that could be favoured. Of two, the second only mirrors the first."""
    game, frame = sample.game, sample.rows
    won = seat_wins(frame, game.players)
    places = range(game.players if game.players > 2 else 1)
    by_turn = turn_wins(frame, won)
    for at in places:
        yield f"win_rate_turn_{at + 1}", f"the {turn_name(at + 1)}", by_turn[:, at]
    if frame["first"].nunique() > 1:
        names = checked_names(game, None)
        for seat in places:
            yield (
                f"win_rate_seat_{seat}",
                f"{sentence_case(names[seat])} (seat {seat})",
                won[:, seat],
            )
