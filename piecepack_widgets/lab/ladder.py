"""A finding, tested again with bots from weak to strong."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from ..bots.basic import Bot
from ..bots.roster import bot_name, bot_names, find_bot
from ..engine.wording import brief
from .cautions import cautions_about_all
from .claims import Claim
from .metrics import estimates_frame
from .plan import whole_number
from .report import Columns, Report, Sheet, delivered
from .sample import sample_each
from .statistics import ALPHA
from .wording import estimate_text, figure

_RUNGS = ("random", "greedy", "normal")
_USUAL_GAMES = 300
_MEANINGS = {
    "holds": "Holds: that bot's games show it again.",
    "reverses": "Reverses: that bot's games show the opposite.",
    "fades": "Fades: that bot's games do not show it, and rule out anything as large.",
    "unsure": "Unsure: it takes more games to tell.",
}


def climb(
    found: Claim,
    text: str,
    bots: Sequence[str | Bot] | None,
    games: int | None,
    workers: int,
    progress: bool,
) -> Ladder:
    if not found.retest:
        raise ValueError("This finding is about the bots themselves, so it has no ladder.")
    if bots is None:
        bots = [bot for bot in _RUNGS if all(bot in bot_names(plan.game) for plan in found.plans)]
    chosen = [bots] if isinstance(bots, str) or callable(bots) else bots
    if not isinstance(chosen, Sequence) or not chosen:
        raise ValueError(f"bots must be a list of bots, the weakest first, not {brief(bots)}.")
    games = min(found.sample.asked, _USUAL_GAMES) if games is None else whole_number("games", games)
    # A finding was picked out on its own seeds, where luck may have helped it.
    plans = [replace(plan, seed=plan.seed + 1) for plan in found.plans]
    ladder = [[plan.with_bot(find_bot(plan.game, bot)) for plan in plans] for bot in chosen]
    rungs = []
    doubts = found.sample.doubts_now() or (found.baseline.doubts_now() if found.baseline else [])
    for rung in ladder:
        samples = sample_each(rung, games, workers, progress)
        name = bot_name(rung[0].bots[0])
        if len(samples[0]) and (claim := found.retest(samples, workers, progress)):
            rungs.append((name, claim.kept()))
        elif len(samples[0]):
            doubts.append(
                f"The {name} bot has no row: its games end so differently that the question does "
                "not arise. So the finding is not shown to hold for it."
            )
        if samples[0].partial:
            break
    return delivered(Ladder(found, text, rungs, samples[0].partial, doubts), samples[0].failure)


def _verdict(found: Claim, again: Claim) -> str:
    usual = found.usual or 0
    sign = 1 if found.estimate.value > usual else -1
    size = min(sign * (end - usual) for end in found.estimate[1:3])
    least, most = sorted(sign * (end - usual) for end in again.estimate[1:3])
    if least > 0:
        return "holds" if again.p_value <= ALPHA else "unsure"
    if again.sample.games.cut_off is not None and again.p_value > ALPHA:
        return "unsure"
    return "reverses" if most < 0 else "fades" if most < size else "unsure"


class Ladder(Report):
    """`summary` has a row a bot: the finding's figure with that bot, and a `verdict`."""

    def __init__(
        self,
        found: Claim,
        text: str,
        rungs: list[tuple[str, Claim]],
        partial: bool,
        doubts: list[str],
    ) -> None:
        self._found, self._text, self._rungs, self.partial = found, text, rungs, partial
        self._doubts = doubts

    @property
    def summary(self) -> pd.DataFrame:
        frame = estimates_frame(((bot, claim.estimate) for bot, claim in self._rungs), "bot")
        return frame.assign(verdict=[_verdict(self._found, claim) for _, claim in self._rungs])

    def _page(self) -> Sheet:
        found, is_change = self._found, self._found.usual is None
        rows = [
            (
                f"The {bot} bot",
                f"{len(claim.sample):,}",
                estimate_text(claim.estimate, claim.kind, change=is_change),
                _verdict(found, claim),
            )
            for bot, claim in self._rungs
        ]
        lines = [self._text, "Each bot played that again, in every seat, on fresh seeds."]
        for bot, claim in self._rungs:
            lines += claim.sample.unfinished_note(f"With the {bot} bot, ")
        if self.partial:
            lines.append("Partial: it was stopped before every bot had played all its games.")
        what = "Change" if found.usual is None else f"Share, against {figure(found.usual, 'rate')}"
        key = " ".join(_MEANINGS[verdict] for verdict in dict.fromkeys(row[-1] for row in rows))
        unsure = (claim for _, claim in self._rungs if _verdict(found, claim) == "unsure")
        if any(claim.sample.games.cut_off is not None for claim in unsure):
            key += " Where games were cut off, raise max_rounds first."
        table = Columns(("Bot", "Games", what, "Verdict"), rows, key=key)
        cautions = cautions_about_all((f"the {bot} bot", on.sample) for bot, on in self._rungs)
        cautions = self._doubts + cautions
        return Sheet("Does it hold for a better player?", lines, [], [table], cautions)
