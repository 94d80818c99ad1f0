"""Findings: what a sample supports, in plain words."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from ..bots.basic import Bot
from ..match.match import Match
from .claims import Claim, claims_about
from .ladder import Ladder, climb
from .pair import Pair
from .recipes import watch_call
from .report import Bullet
from .sample import Sample
from .statistics import supported

_WINS = ("win_rate", "edge_")


@dataclass(frozen=True, repr=False)
class Finding:
    """A sentence that the games support. `match()` opens game `row`, which shows it."""

    metric: str
    text: str
    row: int
    _claim: Claim = field(compare=False)

    def match(self) -> Match:
        return self._claim.sample.match(self.row)

    def ladder(
        self,
        bots: Sequence[str | Bot] | None = None,
        *,
        games: int | None = None,
        workers: int = 1,
        progress: bool = True,
    ) -> Ladder:
        """Whether it holds for a better player: the same question, for each bot in turn."""
        return climb(self._claim, self.text, bots, games, workers, progress)

    def _point(self, name: str) -> Bullet:
        if not self._claim.sample.can_show(self.row):
            return Bullet(self.text)
        call = watch_call(self._claim.sample.plan, self.row)
        variable = name.partition(".")[0]
        return Bullet(self.text, call or f"pw.play({name}.match())  # if you named it {variable}")

    def __repr__(self) -> str:
        return str(self._point("finding"))


def accepted(claims: Iterable[Claim]) -> list[Finding]:
    """The claims of one report are judged together, so that it rarely holds any false one."""
    claims = [claim for claim in claims if not claim.sample.is_picked]
    verdicts = supported([claim.p_value for claim in claims])
    held = (claim for claim, holds in zip(claims, verdicts, strict=True) if holds)
    return [Finding(claim.metric, *claim.words(), claim.kept()) for claim in held if claim.words]


def findings_of_variant(variant: Sample, pair: Pair | None) -> list[Finding]:
    """What has changed, and then what holds in the variant. In each, who wins comes first."""
    found = accepted([*(pair.claims() if pair else ()), *claims_about(variant)])
    found.sort(key=lambda each: (not _is_change(each), not each.metric.startswith(_WINS)))
    return [
        replace(each, text=f"In the variant: {each.text}")
        if pair and not _is_change(each)
        else each
        for each in found
    ]


def _is_change(finding: Finding) -> bool:
    return finding._claim.usual is None


def bullets_of(findings: Sequence[Finding], report: str) -> list[Bullet]:
    """`report` is what a user would call the variable that holds the findings."""
    return [finding._point(f"{report}.findings[{at}]") for at, finding in enumerate(findings)]
