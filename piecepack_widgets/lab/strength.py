"""What an ability is worth: the same games again, with it switched off."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from inspect import isfunction
from itertools import takewhile
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from ..engine.about import full_title
from ..engine.clashes import ours
from ..engine.options import spelled
from ..engine.wording import brief, listing
from ..progress import progress_bar
from .cautions import cautions_about, no_finding_note, weak_bots_note
from .claims import Claim
from .findings import accepted, bullets_of
from .forks import Forks, Until
from .metrics import estimates_frame, rate
from .report import Columns, Report, Sheet, delivered
from .running import Job, run
from .sample import Sample
from .statistics import Metric, paired_difference
from .wording import estimate_text, games_text, value_text

if TYPE_CHECKING:
    from .canvas import Plot

_FIRST_CHECKS, _CHECK_EVERY = 3, 32  # games


def measure_strength(
    sample: Sample, abilities: Sequence[str] | None, workers: int, progress: bool
) -> Strength:
    game, known = sample.game, sample.games.holders
    if not (known and ours(game).supplies("without")):
        raise ValueError(f"{game.title} has no abilities to switch off.")
    asked = [abilities] if isinstance(abilities, str) else abilities or known
    chosen = list(dict.fromkeys(spelled(ability, known) for ability in asked))
    for ability in chosen:
        if ability not in known:
            raise ValueError(f"There is no ability {brief(ability)}. There are {listing(known)}.")
    # A game in which nobody picked an ability up has nothing to say about it.
    is_held = np.array([sample.pick_up(ability).values > 0 for ability in chosen])
    places = np.flatnonzero(is_held.any(axis=0))
    rows = sample.games["row"][places].tolist()
    with progress_bar(len(rows), progress) as advance:
        forks = _checked_forks(sample, dict(zip(chosen, is_held, strict=True)), workers)
        jobs = [Job(sample.plan, rows, forks.play, list)] if forks else []
        games, failure = run(jobs, workers, advance)
    played = games[0] if games else []
    by_ability = {ability: [game[at] for game in played] for at, ability in enumerate(chosen)}
    return delivered(Strength(sample, by_ability, places, len(played) < len(places)), failure)


def _checked_forks(sample: Sample, held: dict[str, Any], workers: int) -> Forks | None:
    """Share as much as sample games allow. None after an interrupt."""
    off = {ability: ours(sample.game).without(ability) for ability in held}
    numbers, fired = sample.games["row"], sample.games.firings
    first = {row for games in held.values() for row in numbers[games][:_FIRST_CHECKS].tolist()}
    told = (ability for ability in held if np.any(fired.get(ability, ())))
    checks = {
        Until.USE: (dict.fromkeys(told, Until.USE), {*first, *numbers[::_CHECK_EVERY].tolist()}),
        Until.PICK_UP: (dict.fromkeys(held, Until.PICK_UP), first),
    }
    shared = dict.fromkeys(held, Until.PICK_UP) | checks[Until.USE][0]
    for until, (tried, rows) in checks.items():
        forks = Forks({ability: off[ability] for ability in tried}, tried)
        job = Job(sample.plan, sorted(rows) if tried else [], forks.check, list)
        [found], failure = run([job], workers, lambda _: None)
        if len(found) < len(job.rows) and not failure:
            return None
        # After an error nothing is known, and the run itself will meet it and keep its games.
        for ability in tried if failure else {ability for game in found for ability in game}:
            shared[ability] = Until(until - 1)
    return Forks(off, shared)


def _measure_again(ability: str, samples: Sequence[Sample], workers: int, progress: bool) -> Claim:
    return measure_strength(samples[0], [ability], workers, progress)._claim(ability)


def _has_other_code(kind: type) -> bool:
    """Whether a subclass has methods that the `without` it inherits cannot know of."""
    heirs = takewhile(lambda each: "without" not in vars(each), kind.__mro__)
    return any(isfunction(member) for heir in heirs for member in vars(heir).values())


def _holders_win(holdings: Any) -> Metric:
    holders, winners, is_cut_off = holdings.T
    return rate("", winners, holders * (1 - is_cut_off), holders * is_cut_off > 0)


class Strength(Report):
    """How much more often an ability's first holders win with it working than switched off.

    Winners hold more of everything, but they do so in both runs, so that cancels. Later holders
    are left out, or an ability that every seat gets in the end would always seem worthless.
    """

    def __init__(
        self, sample: Sample, holdings: dict[str, list[Any]], places: Any, partial: bool
    ) -> None:
        self.partial, self._sample, self._doubts = partial, sample, sample.doubts_now()
        self._rates, self._unfinished = {}, 0
        for ability, games in holdings.items():
            held = [at for at, both in enumerate(games) if both]
            both = np.array([games[at] for at in held], dtype=np.int16).reshape(-1, 2, 3)
            self._rates[ability] = _holders_win(both[:, 1]), _holders_win(both[:, 0]), places[held]
            self._unfinished += int(both[:, 1, 2].sum())
        claims = map(self._claim, self._rates)
        ranked = sorted(claims, key=lambda claim: -np.nan_to_num(claim.estimate.value, nan=-2))
        self._gains = {claim.metric: claim.estimate for claim in ranked}
        self.findings = accepted(ranked)

    @property
    def summary(self) -> pd.DataFrame:
        """A row an ability, strongest first: the gain, its interval, and the holders' win rates."""
        return estimates_frame(self._gains.items(), "ability").assign(
            on=[self._rates[ability][1].estimate.value for ability in self._gains],
            off=[self._rates[ability][0].estimate.value for ability in self._gains],
        )

    def plot(self) -> Plot:
        """Each ability's gain, with its interval."""
        from .plots import gains

        found = {finding.metric for finding in self.findings}
        return gains(self._gains, found, self._sample.title)

    def _picture(self) -> Plot:
        return self.plot()

    def _claim(self, ability: str) -> Claim:
        sample, (off, on, places) = self._sample, self._rates[ability]
        gain, p_value = paired_difference(off, on)

        def words() -> tuple[str, int]:
            text = (
                f"With {sample.plan.players_in_words}, {ability} "
                f"{'helps' if gain.value > 0 else 'harms'} its first holder, who wins "
                f"{value_text(on.estimate, 'rate')} of finished games with it and "
                f"{value_text(off.estimate, 'rate')} with it switched off: "
                f"{estimate_text(gain, 'rate', change=True)}."
            )
            shows = np.zeros(len(sample), dtype=bool)
            shows[places] = np.sign(on.amounts - off.amounts) == np.sign(gain.value)
            return text, sample.typical_row(shows)

        retest = partial(_measure_again, ability)
        return Claim(ability, p_value, gain, "rate", None, sample, words, (sample.plan,), retest)

    def _page(self) -> Sheet:
        sample = self._sample
        lines = [
            f"Of {games_text(len(sample))} by {sample.plan.players_in_words}, each in which an "
            "ability was picked up was played again with that ability switched off, from the "
            "turn in which it is first seen to matter.",
            *sample.unfinished_note(),
        ]
        if _has_other_code(type(sample.game)):
            lines.append(
                "A house rule's own methods still run with an ability off. If one gives the "
                "ability an effect, the gain leaves that out, unless the method checks for it."
            )
        if self._unfinished:
            lines.append(f"With an ability off, {games_text(self._unfinished)} did not finish.")
        if self.partial:
            lines.append("Partial: it was stopped before every game was played again.")
        if not self.findings:
            why = "no ability's gain is larger than chance could explain"
            lines.append(no_finding_note(why, sample))
        lines += weak_bots_note(sample, bool(self.findings))
        rows = [
            (
                ability,
                estimate_text(sample.pick_up(ability).estimate, "rate"),
                value_text(self._rates[ability][1].estimate, "rate"),
                value_text(self._rates[ability][0].estimate, "rate"),
                estimate_text(gain, "rate", change=True),
            )
            for ability, gain in self._gains.items()
        ]
        heading = ("Ability", "Seats that pick it up", "First holder wins", "Switched off", "Gain")
        table = Columns(heading, rows)
        title = f"What each ability is worth in {full_title(sample.game)}"
        title += sample.plan.start_in_words
        points = bullets_of(self.findings, "strength")
        cautions = self._doubts + cautions_about(sample) + self._unused()
        return Sheet(title, lines, points, [table], cautions)

    def _unused(self) -> list[str]:
        fired, told = self._sample.games.firings, []
        uncited = [each for each in self._gains if each in fired and not fired[each].any()]
        if idle := [ability for ability in uncited if not self._gains[ability].value]:
            told.append(
                f"No event in these games cited {listing(idle, 'or')}. A gain of 0 may mean only "
                f"that an ability is never used by {self._sample.plan.players_in_words}."
            )
        if self._sample.seen.first_fallback and (rest := [a for a in uncited if a not in idle]):
            told.append(
                f"No event in these games cited {listing(rest, 'or')}. If a rule forbids an "
                "ability, its gain is only the effect of the random moves that were made instead."
            )
        return told
