"""What might be said of some games, before it is known whether they support it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from ..engine.wording import listing, sentence_case
from .ledger import Ledger
from .metrics import places_of, rate
from .plan import Plan
from .sample import Sample
from .sides import Sides, sides_in, wins_are_often_shared
from .statistics import Estimate, Metric, share_test
from .wording import counted, estimate_text

# The shares past which something is worth a designer's attention.
_OFTEN_UNFINISHED, _OFTEN_UNWON, _FEW_COMEBACKS = 0.01, 0.05, 0.1


class Claim(NamedTuple):
    """That `estimate` is not `usual`, which for a difference is None.

    `words` gives the sentence, and the row of `sample` that shows it. `retest` makes the same
    claim about other games of `plans`, given the samples, the workers and whether to show progress.
    """

    metric: str
    p_value: float
    estimate: Estimate
    kind: str
    usual: float | None
    sample: Sample
    words: Callable[[], tuple[str, int]] | None
    plans: tuple[Plan, ...] = ()
    retest: Callable[[Sequence[Sample], int, bool], Claim | None] | None = None
    baseline: Sample | None = None  # what `sample` is set against

    def kept(self) -> Claim:
        """Without its words, which would stop a report from being pickled."""
        return self._replace(words=None)


class _Question(NamedTuple):
    """Whether a rate is above a share (side 1), below it (-1) or either (0)."""

    name: str
    metric: Callable[[Sample], Metric]
    share: float
    side: int
    words: Callable[[str, bool], str]  # from the estimate, and whether it is above
    also: Callable[[Sample], Metric] | None = None  # of which the same must hold

    def ask(self, sample: Sample, where: str = "") -> Claim:
        metric, plan = self.metric(sample), sample.plan
        is_above = metric.estimate.value > self.share

        def words() -> tuple[str, int]:
            said = self.words(estimate_text(metric.estimate, "rate"), is_above)
            shows = metric.amounts if is_above else metric.chances - metric.amounts
            return f"With {plan.players_in_words}{where}, {said}.", sample.typical_row(shows)

        p_value = share_test(metric, self.share, self.side)
        if self.also:
            p_value = max(p_value, share_test(self.also(sample), self.share, self.side))
        claim = Claim(self.name, p_value, metric.estimate, "rate", self.share, sample, words)
        return claim._replace(plans=(plan,), retest=partial(_ask_again, self.name))


def _ask_again(name: str, samples: Sequence[Sample], *_: object) -> Claim | None:
    return next((q.ask(samples[0]) for q in _questions(samples[0]) if q.name == name), None)


def claims_about(sample: Sample) -> list[Claim]:
    """Most games cannot be tied, and each further claim makes the others harder to show."""
    can_tie = _tied(sample).amounts.any()
    return [each.ask(sample) for each in _questions(sample) if can_tie or each.metric is not _tied]


def _questions(sample: Sample) -> Iterator[_Question]:
    plan = sample.plan

    def about(name: str, share: float, side: int, words: Callable[[str, bool], str]) -> _Question:
        return _Question(name, lambda games: games.metrics[name], share, side, words)

    def stalls(share: str, _: bool) -> str:
        if sample.seen.first_rut:
            return f"{share} of games are stopped unfinished"
        return f"{share} of games are still unfinished after {counted(plan.max_rounds, 'round')}"

    def is_hard(share: str, above: bool) -> str:
        more = "won more often than not" if above else "lost more often than won"
        who = "it wins" if sample.game.players == 1 else "they win"
        return f"the game is {more}: {who} {share} of finished games"

    def goes_unwon(share: str, _: bool) -> str:
        return f"nobody wins {share} of finished games"

    def is_tied(share: str, _: bool) -> str:
        return f"all the players share the win in {share} of finished games"

    def runs_away(share: str, _: bool) -> str:
        return f"the half-time leader is seldom caught: only {share} of wins come from behind"

    if not sample.is_recorded:  # people stop for reasons of their own
        yield about("unfinished_rate", _OFTEN_UNFINISHED, 1, stalls)
    if sample.is_team:
        yield about("win_rate", 0.5, 0, is_hard)
        return
    yield _Question("win_rate", _unwon, _OFTEN_UNWON, 1, goes_unwon)
    yield _Question("shared_rate", _tied, _OFTEN_UNWON, 1, is_tied)
    if plan.has_lead and not (plan.start or sample.has_allies):
        yield about("comeback_rate", _FEW_COMEBACKS, -1, runs_away)._replace(also=_leader_caught)
    if not why_no_fair_shares(sample):
        yield from _fairness(sample)


def why_no_fair_shares(sample: Sample) -> str:
    """Why a seat's wins would say nothing about the seat, if that is so."""
    if sample.plan.start:
        return "the games began from a position"
    return "" if sample.plan.evenly_matched else "they had different players"


def _unwon(sample: Sample) -> Metric:
    somebody = sample.metrics["win_rate"]
    return replace(somebody, values=~somebody.values)


def _tied(sample: Sample) -> Metric:
    return replace(sample.metrics["win_rate"], values=sample.games.won.all(axis=1))


def _leader_caught(sample: Sample) -> Metric:
    """Few comebacks do not show a runaway if nobody led, or if the leader often ends level."""
    caught = sample.games["leader_caught"]
    return replace(sample.metrics["comeback_rate"], values=caught > 0, among=caught >= 0)


def claims_about_places(sample: Sample, beyond: int) -> list[Claim]:
    """Whether the turns and seats that a table for fewer would not have get a fair share."""
    names = {f"win_rate_seat_{at}" for at in range(beyond, sample.game.players)}
    names |= {f"win_rate_turn_{at + 1}" for at in range(beyond, sample.game.players)}
    where = f" at a table for {sample.game.players}"
    asked = (question for question in _questions(sample) if question.name in names)
    return [question.ask(sample, where) for question in asked]


def _fairness(sample: Sample) -> Iterator[_Question]:
    """Each turn and seat that could be favoured, or each side if some are partners."""
    games = sample.games
    sides = {"turn": sides_in(games.won_by_turn)}
    if len(set(games["first"].tolist())) > 1:
        sides["seat"] = sides_in(games.won)
    for by, partners in sides.items():
        rivals = partners or tuple((at,) for at in range(sample.game.players))
        for side in rivals if rivals[2:] else rivals[:1]:  # of two, the second mirrors the first
            yield _fair_share(sample, by, side, rivals)


def _fair_share(sample: Sample, by: str, side: tuple[int, ...], sides: Sides) -> _Question:
    places, labels = [f"{by}_{at + (by == 'turn')}" for at in side], places_of(sample.games)
    names = [labels[place][0] for place in places]
    who = listing(f"the {name.lower()}" if by == "turn" else sentence_case(name) for name in names)
    has_partners, fair = len(sides) < sample.game.players, 1 / len(sides)

    def sides_won(games: Ledger) -> Any:
        return (games.won_by_turn if by == "turn" else games.won)[:, [each[0] for each in sides]]

    # Where teams change, the few who can win alone are no guide.
    counts_each_winner = wins_are_often_shared(sides_won(sample.games))

    def wins(sample: Sample) -> Metric:
        winners = (won := sides_won(sample.games)).sum(axis=1)
        among = winners * (winners < len(sides)) if counts_each_winner else winners == 1
        return rate("", won[:, sides.index(side)], among, sample.games.cut_off)

    def is_unfair(share: str, _: bool) -> str:
        if counts_each_winner:
            verb = "make" if side[1:] else "makes"
            whole = "winning sides" if has_partners else "winners"
            return f"{who} {verb} up {share} of all the {whole}, where {fair:.0%} is fair"
        some = "the games that one side won" if has_partners else "the games with one winner"
        among = "games" if wins(sample).chances.all() else some
        return f"{who} {'win' if side[1:] else 'wins'} {share} of {among}, where {fair:.0%} is fair"

    return _Question(f"win_rate_{places[0]}", wins, fair, 0, is_unfair)
