"""What the check tells its caller."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import indent

from ..engine.wording import count, listing

_RULES_NAMED = 8


@dataclass(frozen=True)
class Fault:
    """One mistake. `code` raises an error for as long as the mistake is there."""

    kind: str
    text: str
    code: str
    moves: int  # played before it showed


class FaultyGame(AssertionError):
    """The game failed the check. `faults` has the shortest case of each mistake."""

    def __init__(self, title: str, faults: Sequence[Fault]) -> None:
        super().__init__(title, faults)
        self.title, self.faults = title, tuple(faults)

    def __str__(self) -> str:
        cases = (
            f"{number}. {fault.kind}. {fault.text}\n\n{indent(fault.code, '    ')}"
            for number, fault in enumerate(self.faults, 1)
        )
        heading = f"{self.title} has {count(len(self.faults), 'fault')}."
        return "\n\n".join([f"{heading} Run the code under a fault to see it.", *cases])


@dataclass(frozen=True, repr=False)
class Coverage:
    """What a check that passed has covered, and what it has not."""

    title: str
    games: int
    ended: int
    moves: int
    inspected: int
    covered: tuple[str, ...]
    uncited: tuple[str, ...]
    has_secrets: bool = False

    def __repr__(self) -> str:
        lines = [
            f"{self.title} passes the check.",
            f"Played: {count(self.moves, 'move')} in {count(self.games, 'game')}, "
            f"{self.ended} to the end, with a close look at {count(self.inspected, 'position')}.",
            f"Checked: {listing(self.covered)}.",
        ]
        if self.uncited:
            named, others = self.uncited[:_RULES_NAMED], self.uncited[_RULES_NAMED:]
            rules = [*named, f"{len(others)} more"] if others else named
            lines.append(f"Rules that these games never cited: {listing(rules)}.")
        if self.has_secrets and "secrets" not in self.covered:
            lines.append(
                "Dealing again never changed anything, so secrets are unchecked. Whatever it "
                "leaves as it is, odds and bots know."
            )
        if not self.ended:
            lines.append("No game ended, so the ending is unchecked. Try a larger moves=.")
        return "\n".join(lines)
