"""Reasons not to take a run's figures at face value, which a report shows before them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from inspect import isfunction

import numpy as np

from ..bots.roster import BOTS
from ..bots.search import Search
from ..engine.about import added_rules, is_built_in
from ..engine.clashes import ours
from ..engine.game import Game
from ..engine.wording import brief, fill, listing
from ..match.match import Match
from .bout import LONGEST_ROUND
from .metrics import is_number
from .plan import Plan
from .recorded import UNRECORDED, Recorded, companies
from .sample import Sample
from .statistics import ENOUGH_GAMES
from .wording import counted, games_text

_WEAK = ("random", "easy")
_TRY_SEARCH = 'Try bots="search", which finds new moves by itself, or a bot of your own.'
_TRY_RANDOM = 'The search may see no gain in it. Try bots="random", which plays anything.'
_UNPLAYED = (
    "The {many?moves|move} {names} {many?were|was} on offer but never played, so these games say "
    "nothing about {many?them|it}."
)
_UNFIRED = (
    "The new {many?rules|rule} {names} never fired: no event cited {many?them|it}, and no refusal "
    "that was seen. Unless {many?they act|it acts} in silence, these games are no test."
)
_PICKED = "These games were picked by number, so they need not be typical. They make no findings."
_OF_SINGLE_SEATS = (
    "Seats often win together here, as partners or in a tie. The lead and comebacks are those of "
    "single seats, and say nothing of how any teams stand."
)
_NO_ROUNDS = (
    "Where every game ends in round 1, the lead is not followed. kit.pass_turn counts rounds."
)
_UP_THE_SEATS = "The \u201csecond player\u201d is the seat after the first, whichever moves second."
_SHARED_COUNT = "A player's wins include those that are shared."
_FIRST_MOVES_ON = (
    "`first` changes during play, and the \u201cfirst player\u201d is the seat that had it at the "
    "opening. For the one that has it last, as after an auction, use the metric "
    "lambda s: s.outcome and s.first in s.outcome.winners."
)
_NO_DIFFERENCE = (
    "Every game had the same length and ending in both variants, so the change may never have "
    "come into play."
)
_ONLY_METRICS = (
    "The change shows in {}, but every game had the same length and ending in both variants, so "
    "the bots may not have reacted to it."
)


def cautions_about(sample: Sample, baseline: Sample | None = None) -> list[str]:
    """`baseline` is the variant that this one is set against."""
    return list(_by_topic(sample, baseline).values())


def cautions_about_all(labelled: Iterable[tuple[str, Sample]]) -> list[str]:
    """Each topic once, in the words of the first sample that has it."""
    samples = [(label, _by_topic(sample, None)) for label, sample in labelled]
    told = []
    for topic in dict.fromkeys(topic for _, found in samples for topic in found):
        (first, text), *rest = ((label, found[topic]) for label, found in samples if topic in found)
        if all(found.get(topic) == text for _, found in samples):
            told.append(text)
            continue
        others = listing(label for label, _ in rest) if len(rest) < 4 else f"{len(rest)} others"
        told.append(f"With {first}: {text}" + f" The like holds with {others}." * bool(rest))
    return told


def _by_topic(sample: Sample, baseline: Sample | None) -> dict[str, str]:
    """A topic leaves out the counts, which differ from one sample to the next."""
    if not len(sample):
        return {}
    found = {text: text for text in [*[_PICKED] * sample.is_picked, *sorted(sample.seen.doubts)]}
    if isinstance(sample.plan, Recorded):
        return found | dict(_about_the_records(sample.plan.matches)) | dict(_metrics(sample))
    found |= dict(_mishaps(sample))
    return found | dict(_metrics(sample)) | {text: text for text in _untested(sample, baseline)}


def _about_the_records(matches: Sequence[Match]) -> Iterator[tuple[str, str]]:
    def some(games: int) -> str:
        return f"{games:,} of the {len(matches):,} games" if games < len(matches) else "every game"

    kinds = companies(matches)
    if games := kinds["bots"]:
        yield "bots", f"Bots alone played {some(games)}. A game of bots is no playtest."
    if games := kinds["people and bots"]:
        yield "mixed", f"Bots had some of the seats in {some(games)}."
    if games := kinds[UNRECORDED]:
        yield UNRECORDED, f"For {some(games)}, the file does not say whether people or bots played."
    if games := sum(len(match.tree.branches) > 1 for match in matches):
        yield "undone", f"Moves were taken back in {some(games)}. Only one line of each counts."
    if len(matches) < ENOUGH_GAMES:
        yield "few", "So few games can show only a large effect. Go by the intervals."


def lead_note(*samples: Sample) -> list[str]:
    led = [each for each in samples if each.plan.has_lead and each.games.finished.any()]
    if any(not each.games.has_rounds for each in led):
        return [_NO_ROUNDS]
    return [_OF_SINGLE_SEATS] * any(each.has_allies for each in led)


def turn_order_note(*samples: Sample) -> list[str]:
    """A game of the user's may go round the table in any way."""
    rivals = [each for each in samples if not (each.is_team or is_built_in(type(each.game)))]
    has_third = any(each.game.players > 2 for each in rivals)
    return first_player_note(*rivals) + [_UP_THE_SEATS] * has_third


def shared_wins_note(*samples: Sample) -> list[str]:
    """Or the seats' rates would seem to add up to too much."""
    rates = (each.metrics.get("shared_rate") for each in samples if not each.is_team)
    return [_SHARED_COUNT] * any(rate is not None and rate.amounts.any() for rate in rates)


def first_player_note(*samples: Sample) -> list[str]:
    return [_FIRST_MOVES_ON] * any(each.seen.first_moves_on for each in samples)


def weak_bots_note(sample: Sample, has_findings: bool) -> list[str]:
    bots = sample.plan.bots
    ladder = " A finding's ladder() method tries some." if has_findings else ""
    if weak := [name for name in _WEAK if BOTS[name] in bots]:
        return [f"The {weak[0]} bot plays badly, so this may not hold for better players.{ladder}"]
    if has_findings and BOTS["greedy"] in bots:
        return [f"Greedy bots use rules of thumb, so this may not hold for better players.{ladder}"]
    return []


def no_finding_note(why: str, *samples: Sample) -> str:
    if any(sample.is_picked for sample in samples):
        return "No finding is looked for."
    if any(sample.games.cut_off is not None for sample in samples):
        return "No finding: chance, or the games that did not finish, could explain what is seen."
    return f"No finding: {why}."


def _mishaps(sample: Sample) -> Iterator[tuple[str, str]]:
    fallbacks = sample.games["fallbacks"]
    if games := int(np.count_nonzero(fallbacks)):
        yield (
            "fallbacks",
            f"The greedy bot chose an illegal move {counted(int(fallbacks.sum()), 'time')}, in "
            f"{games:,} of {games_text(len(sample))}, and played a legal one at random instead. "
            f"The first was {sample.seen.first_fallback} A bot that knows the rule may do better: "
            'try bots="search".',
        )
    if fault := sample.seen.first_fault:
        yield (
            "faults",
            f"A game reached a position that its `faults` method calls impossible. {fault} "
            "pw.check_game shows how. If the rules mean to allow it, override `faults`.",
        )
    if rut := sample.seen.first_rut:
        yield (
            "rut",
            f"A game was stopped after {LONGEST_ROUND:,} moves in one round, so a higher "
            f"max_rounds will not finish it. {rut} Either the rules go round in a circle, or "
            "they do not count rounds, as kit.pass_turn does.",
        )


def _metrics(sample: Sample) -> Iterator[tuple[str, str]]:
    for name, column in sample.games.measures.items():
        if name not in sample.metrics:
            if any(map(is_number, set(map(type, column)))):
                odd = next(v for v in column if v is not None and not is_number(type(v)))
                yield (
                    f"mixed {name}",
                    f"The metric {brief(name)} has no estimate, because it is a number in some "
                    f"games and {brief(odd)} in another. Return None to leave a game out.",
                )
        elif games := int(np.isinf(sample.metrics[name].values).sum()):
            yield (
                f"infinite {name}",
                f"The metric {brief(name)} is infinite in {games_text(games)}, so it has no "
                "finite mean. Return None to leave a game out.",
            )


def _untested(sample: Sample, baseline: Sample | None) -> Iterator[str]:
    is_same = bool(
        baseline and _is_another(baseline.plan, sample.plan) and _end_alike(baseline, sample)
    )
    moves = _unplayed(sample, baseline if is_same else None)
    rules = [
        rule
        for rule in _new_rules(sample, baseline, is_same)
        if rule not in sample.seen.refusing and not sample.games.firings[rule].any()
        if is_same or not _is_silent(type(sample.game), rule)
    ]
    told = []
    if moves:
        told.append(fill(_UNPLAYED, {"names": listing(moves), "many": moves[1:]}))
    if rules:
        told.append(fill(_UNFIRED, {"names": listing(map(repr, rules)), "many": rules[1:]}))
    if baseline and is_same and not (told or sample.failure):  # the change may be what failed
        moved = listing(map(repr, _metrics_that_differ(baseline, sample)))
        told.append(_ONLY_METRICS.format(moved) if moved else _NO_DIFFERENCE)
    if told:
        is_searching = all(isinstance(bot, Search) for bot in sample.plan.bots)
        yield " ".join([*told, _TRY_RANDOM if is_searching else _TRY_SEARCH])


def _metrics_that_differ(one: Sample, other: Sample) -> list[str]:
    shared = (name for name in one.games.measures if name in one.metrics and name in other.metrics)
    return [
        n for n in shared if not np.array_equal(one.metrics[n].amounts, other.metrics[n].amounts)
    ]


def _unplayed(sample: Sample, baseline: Sample | None) -> list[str]:
    """A user's own moves, and any that the baseline never had."""
    seen = sample.seen
    old = baseline.seen.offered | baseline.seen.played if baseline else seen.offered
    unplayed = seen.offered - seen.played
    return sorted(name for name, is_users in unplayed if is_users or (name, is_users) not in old)


def _new_rules(sample: Sample, baseline: Sample | None, is_same: bool) -> list[str]:
    """One that an option brings in may only describe, so it counts only if nothing changed."""
    added = [rule.id for rule in added_rules(sample.game)]
    if not baseline:
        return added
    written = {rule.id for rule in baseline.game.rules}
    old = {rule.id for rule in ours(baseline.game).rules_in_force}
    new = (rule.id for rule in ours(sample.game).rules_in_force if rule.id not in old)
    return [rule for rule in new if is_same or rule in added or rule not in written]


def _is_silent(kind: type, rule: str) -> bool:
    """Whether its house rule only changes steps that have no way to cite it."""
    for each in kind.__mro__[::-1]:  # the class that lists it may leave the code to an heir
        if issubclass(each, Game) and any(known.id == rule for known in each.rules):
            methods = [m for name, m in vars(each).items() if isfunction(m) and name != "setup"]
            if any(hasattr(method, "cited_rule") for method in methods):
                return False
            if steps := [getattr(method, "changed_step", None) for method in methods]:
                return all(step and step.is_silent for step in steps)
    return False


def _is_another(one: Plan, other: Plan) -> bool:
    is_elsewhere = bool(one.start and other.start and one.start.differs_from(other.start))
    return is_elsewhere or one.game != other.game


def _end_alike(one: Sample, other: Sample) -> bool:
    names = ("moves", "rounds", "result", "winners")
    return all(np.array_equal(one.games[name], other.games[name]) for name in names)
