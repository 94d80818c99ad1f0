"""Rules, and the things that cite them: refusals and outcomes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from .wording import brief, fill, sentence_case

Result = Literal["win", "shared", "loss", "no_winner"]


@dataclass(frozen=True)
class Rule:
    """One paragraph of a rulebook.

    `text` may name the game's options and attributes in braces, so that its numbers follow them.
    `ruling` is true when the rule is not the designer's, and `why` then gives the reason.
    `only_if` names the attribute that brings the rule into force, as "treehouse" or
    "not treehouse".
    """

    id: str
    text: str
    _: KW_ONLY
    ruling: bool = False
    why: str = ""
    section: str = ""
    only_if: str = ""

    @property
    def title(self) -> str:
        return sentence_case(self.id.replace("-", " "))

    def refuse(self, template: str, /, **facts: object) -> Refusal:
        """What `why_not` returns for a move that this rule forbids."""
        return Refusal(self, template, facts)

    def __str__(self) -> str:
        return f"{self.title} ({'our ruling' if self.ruling else 'rule'}): {self.text}"

    __repr__ = __str__


class Refusal:
    """Why a move may not be played. Bots discard thousands, so the text is made on demand."""

    __slots__ = ("_facts", "_names", "_template", "rule")

    def __init__(
        self, rule: Rule, template: str, facts: Mapping[str, object], names: Sequence[str] = ()
    ) -> None:
        self.rule = rule
        self._template = template
        self._facts = facts
        self._names = names

    @property
    def text(self) -> str:
        return fill(self._template, self._facts, self._names)

    def worded(self, rule: Rule, names: Sequence[str]) -> Refusal:
        """This refusal, with the rule as one game words it and with the players' names."""
        return Refusal(rule, self._template, self._facts, names)

    def __repr__(self) -> str:
        return f"{self.text}\n{self.rule}"


def as_refusal(said: object) -> Refusal | None:
    """What `why_not` returned. A house rule may give the text alone."""
    if isinstance(said, Refusal):
        return said
    if not said:
        return None
    if isinstance(said, str):
        return LEGAL_MOVES.refuse("{why}", why=said)
    raise TypeError(not_a_refusal(said))


def not_a_refusal(said: object) -> str:
    return f"why_not gave {brief(said)}. It must give None, or rule.refuse('Why not.')."


@dataclass(frozen=True)
class Outcome:
    """How a game ended."""

    result: Result
    winners: tuple[int, ...]
    rule: Rule


class IllegalMove(ValueError):
    """A move that the rules refuse. `refusal` has the reason and the rule."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal


LEGAL_MOVES = Rule(
    "legal-moves",
    "Only a move that the game offers in this position can be played.",
    ruling=True,
    why="The rules list what a player may do, and nothing else is allowed.",
)
