"""A metric round by round. The games are played again, since a run keeps only how they ended."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from ..engine.about import full_title
from ..engine.clashes import ours
from ..engine.wording import brief, name_in_words
from ..progress import progress_bar
from .bout import Bout
from .cautions import cautions_about, lead_note
from .metrics import estimates_frame, own_metric
from .plan import Plan, whole_number
from .recipes import note_the_experiment
from .report import Columns, Report, Sheet, delivered
from .running import Job, run
from .sample import Sample
from .statistics import Metric
from .tallying import Tally, tallied
from .wording import estimate_text, games_text

if TYPE_CHECKING:
    from .canvas import Plot

_USUAL_GAMES, _MOST_ROWS = 1000, 12
_OF_THE_LEAD = {"lead": "Leader's lead in progress", "leader_wins": "Leader goes on to win"}
_OF_THE_MOVES = {
    "moves": "Moves in the round",
    "legal_moves": "Legal moves on offer",
    "choice_rate": "Moves with a choice",
}

Probe = str | Callable[[Any], object]


@dataclass(frozen=True)
class _Rounds:
    """Adds each game's readings by round, with its number of moves."""

    probe: Probe
    is_rule: bool
    is_measure: bool

    def __call__(self, plan: Plan, rows: Iterable[int], played: list[Any]) -> Iterator[None]:
        for row in rows:
            try:
                bout, tally = tallied(plan, row)
                played.append((self._readings(bout, tally), bout.played))
            except Exception as error:
                note_the_experiment(error, plan, row, "reading the metric of by_round")
                raise
            yield

    def _readings(self, bout: Bout, tally: Tally) -> dict[int, object]:
        state, readings = bout.state, {}
        while bout.is_going:
            round, counts = state.round, []
            earlier = Counter(tally.fired)
            while bout.is_going and state.round <= round:
                counts.append(len(bout.game.moves(state)) if self.probe in _OF_THE_MOVES else 0)
                bout.advance(0)
            tally.note_ending(state.outcome)
            fired = Counter(tally.fired) - earlier
            readings[round] = self._read(bout, round, fired, counts)
        if self.probe != "leader_wins":
            return readings
        # A round in which the game ends would only say that its winner has won.
        ended = state.outcome and list(readings)[:-1]
        leaders = ((round, readings[round]) for round in ended or ())
        return {at: seat in state.outcome.winners for at, seat in leaders if seat is not None}

    def _read(self, bout: Bout, round: int, fired: Counter[str], counts: list[int]) -> object:
        probe, game, state = self.probe, bout.game, bout.state.copy()
        state.round = round  # its last move has already begun the next
        if not isinstance(probe, str):
            return _reading(probe, state)
        if self.is_rule:
            return fired[probe]
        if probe in bout.plan.metrics:
            return _reading(bout.plan.metrics[probe], state)
        if probe in _OF_THE_MOVES:
            amounts = {"legal_moves": sum(counts), "choice_rate": len(counts) - counts.count(1)}
            return len(counts) if probe == "moves" else amounts[probe] / len(counts)
        if self.is_measure:
            return ours(game).measure(state).get(probe)
        scores = [game.progress(state, seat) for seat in range(game.players)]
        if probe == "progress":
            return sum(scores) / len(scores)
        *_, second, best = sorted(scores)
        return best - second if probe == "lead" else scores.index(best) if best > second else None


def _reading(metric: Callable[[Any], object], state: Any) -> object:
    try:
        return metric(state)
    except Exception as error:
        if not state.outcome:
            error.add_note(
                "by_round reads a metric after every round, and state.outcome is None until the "
                "last. Return None where the metric has no value yet."
            )
        raise


def measure_by_round(
    sample: Sample, probe: Probe | None, games: int | None, workers: int, progress: bool
) -> Timeline:
    plan = sample.plan
    labels = _OF_THE_MOVES | (_OF_THE_LEAD if plan.has_lead else {})
    if ours(plan.game).supplies("progress"):
        labels["progress"] = "Mean progress"
    if probe is None:
        probe = "lead" if plan.has_lead and not sample.is_team else list(labels)[-1]
    labels |= {name: name_in_words(name) for name in sample.games.measures}
    if sample.is_recorded:
        del labels["minutes"]  # they are known only for a whole game
    is_rule = isinstance(probe, str) and probe not in labels and probe in sample.games.firings
    if callable(probe):
        label = name_in_words(getattr(probe, "__name__", "value").replace("<lambda>", "value"))
    elif is_rule:
        label = f"Times that \u201c{probe}\u201d fires"
    elif isinstance(probe, str) and probe in labels:
        label = labels[probe]
    else:
        raise sample.no_such("round-by-round metric", probe, [*labels, *sample.games.firings])
    many = _USUAL_GAMES if games is None else whole_number("games", games)
    rows = sample.games["row"][:many].tolist()
    reader = _Rounds(probe, is_rule, probe in sample.games.measures)
    with progress_bar(len(rows), progress) as advance:
        [played], failure = run([Job(plan, rows, reader, list)], workers, advance)
    timeline = Timeline(sample, label, played, len(played) < len(rows), probe)
    return delivered(timeline, failure)


class Timeline(Report):
    """`summary` has a row a round, over the games that were still going in it."""

    def __init__(
        self, sample: Sample, label: str, played: list[Any], partial: bool, probe: Probe
    ) -> None:
        self._sample, self._label, self._games, self.partial = sample, label, len(played), partial
        lengths = zip(played, sample.games["moves"].tolist(), strict=False)
        self._strays = sum(moves != first_time for (_, moves), first_time in lengths)
        self._doubts = sample.doubts_now() if sample.is_recorded else []  # their length is fixed
        played = [readings for readings, _ in played]
        self._rounds: dict[int, Metric] = {}
        for round in sorted({round for game in played for round in game}):
            values = [game[round] for game in played if game.get(round) is not None]
            metric = own_metric(label, np.fromiter(values, dtype=object, count=len(values)))
            if metric is None:
                raise ValueError(f"{label} must be a number, True or False, not {brief(values)}.")
            if values:
                self._rounds[round] = metric
        self._kind = "mean" if any(m.kind == "mean" for m in self._rounds.values()) else "rate"
        self._shown_as = "rate" if probe == "choice_rate" else self._kind
        self._probe = probe if isinstance(probe, str) else ""

    @property
    def summary(self) -> pd.DataFrame:
        """With the interval of each mean, and the range that holds the middle 80% of the games."""
        frame = estimates_frame(((at, m.estimate) for at, m in self._rounds.items()), "round")
        ends = [
            np.nanquantile(m.values, [0.1, 0.9], method="nearest")
            if self._kind == "mean" and m.estimate.games
            else [math.nan] * 2
            for m in self._rounds.values()
        ]
        return frame.assign(p10=[low for low, _ in ends], p90=[high for _, high in ends])

    def plot(self) -> Plot:
        """The mean over time, in its bands, above the number of games that it rests on."""
        from .plots import over_time

        if not self._rounds:
            raise ValueError("There are no rounds to plot.")
        return over_time(self.summary, self._label, self._shown_as, self._title)

    @property
    def _title(self) -> str:
        plan = self._sample.plan
        games = f"{games_text(self._games)} by {plan.players_in_words}"
        return f"{full_title(plan.game)}{plan.start_in_words}, round by round: {games}"

    def _picture(self) -> Plot | None:
        return self.plot() if self._rounds else None

    def _page(self) -> Sheet:
        lines = ["A late round rests only on the games that lasted so long."]
        if not self._rounds:
            why = ", as no finished game had one leader before its last round"
            lines = [f"No round has a value{why * (self._probe == 'leader_wins')}."]
        if self.partial:
            lines.append("Partial: it was stopped before every game was played again.")
        stride = -(-len(self._rounds) // _MOST_ROWS) or 1
        key = f"The table has one round in {stride}, and summary has them all." * (stride > 1)
        rows = [
            (str(round), estimate_text(m.estimate, self._shown_as), f"{m.estimate.games:,}")
            for round, m in list(self._rounds.items())[::stride]
        ]
        table = Columns(("Round", self._label, "Games"), rows, key=key)
        strays = (
            f"{games_text(self._strays)} went differently the second time, so this is not the run "
            "that you had. The game's code has changed, or a bot does not repeat itself."
        )
        cautions = [strays] * bool(self._strays) + self._doubts + self._about_the_lead()
        cautions += cautions_about(self._sample)
        return Sheet(self._title, lines, [], [table], cautions, self._sample.caveat)

    def _about_the_lead(self) -> list[str]:
        sample = self._sample
        told = lead_note(sample) if self._probe in _OF_THE_LEAD else []
        if sample.is_team and self._probe in _OF_THE_LEAD:
            told.append("The seats win or lose together, so one seat's lead says little.")
        stopped = int((~sample.games.finished[: self._games]).sum())
        if stopped and self._probe == "leader_wins":
            why = " The rest are the quick ones, so an early lead may seem far safer than it is."
            advice = "" if sample.is_recorded else f"{why} Raise max_rounds."
            told.append(f"{games_text(stopped)} did not finish and are left out.{advice}")
        return told
