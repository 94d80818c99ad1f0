"""Asking what real dice and tiles showed, one at a time."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from ..engine.chance import Die, Lot
from ..engine.events import Event
from ..engine.state import Move
from ..engine.wording import brief, fill, quoted, written
from ..match.applying import unharmed
from ..match.match import Match, record_of
from ..match.naming import faces_of
from ..match.recorder import Recorder

T = TypeVar("T")
Shown = int | str  # a die's face, or the name of what was drawn


class Question(NamedTuple):
    prompt: str
    answers: dict[Shown, str]  # each with its label
    events: Sequence[Event]  # what has happened in this move so far
    is_roll: bool = False
    looks: Mapping[str, str] = {}  # the answer that stands for each item that could be drawn
    given: Sequence[tuple[str, str]] = ()  # each earlier prompt, and the label of its answer


class Enquiry:
    """The chance of one move or, with no move, of the deal. Nothing is played until it is known.

    `question` is None once all of it is known. `select` is the selection to restore afterwards.
    """

    def __init__(self, match: Match, move: Move | None) -> None:
        self.match, self.move, self.node = match, move, match.tree.node
        self.select: Hashable = None
        self._given: list[tuple[Shown, Question]] = []
        self._ask()

    @property
    def has_answers(self) -> bool:
        return any(asked.prompt for _, asked in self._given)

    @property
    def chance(self) -> dict[str, Any]:
        """The answers so far, as arguments that script them."""
        rolls = [result for result, asked in self._given if asked.is_roll]
        draws = [result for result, asked in self._given if not asked.is_roll]
        return {"rolls": rolls, "draws": draws}

    def answer(self, result: Shown) -> None:
        if not self.question or result not in self.question.answers:
            raise ValueError(f"{brief(result)} is not one of the answers.")
        self._given.append((result, self.question))
        try:
            self._ask()
        except BaseException:
            self.take_back()
            raise

    def take_back(self) -> None:
        while not self._given.pop()[1].prompt:
            pass
        self._ask()

    def dealt(self) -> Match:
        match = self.match
        dealt = Match(match.game, match.seed, names=match.names, **self.chance)
        dealt.tree.root.note = match.tree.root.note
        return dealt

    def _ask(self) -> None:
        """What can fall only one way is not asked, and has no prompt."""
        while (question := self._next()) and len(question.answers) == 1:
            self._given.append((next(iter(question.answers)), question._replace(prompt="")))
        given = [(asked.prompt, asked.answers[each]) for each, asked in self._given if asked.prompt]
        self.question: Question | None = question and question._replace(given=given)

    def _next(self) -> Question | None:
        match = self.match
        ref = _Listener(match, (0, 0) if self.move is None else self.node.streams, **self.chance)
        if self.move is not None:
            with unharmed(self.node.state, self.move):
                match.game.apply(self.node.state.copy(), self.move, ref)
        else:
            match.game.setup(ref)
        return ref.question


def deal_reopened(match: Match) -> Enquiry:
    """The last question of a match's deal, with the others answered as they fell."""
    enquiry = Enquiry(match, None)
    rolls, draws = match.tree.root.chance
    while question := enquiry.question:
        told = enquiry.chance
        if question.is_roll:
            enquiry.answer(rolls[len(told["rolls"])])
        else:  # a token that was drawn in place of its twin may have renumbered the others
            name = draws[len(told["draws"])]
            enquiry.answer(question.looks.get(name, next(iter(question.answers))))
    enquiry.take_back()
    return enquiry


def has_a_deal(match: Match) -> bool:
    """Whether its opening could have fallen another way."""
    root = match.tree.root
    ways = [*(die.faces for die, _ in root.rolls), *(draw.looks.values() for draw in root.draws)]
    return any(len(set(map(str, each))) > 1 for each in ways)


def needs_dealing(match: Match) -> bool:
    """Whether it has a deal, and neither a move nor a script yet."""
    return has_a_deal(match) and not (match.tree.root.children or any(record_of(match).script))


class _Listener(Recorder):
    """It notes the first roll or draw with no answer yet. The seed lets the move finish."""

    def __init__(
        self, match: Match, streams: tuple[int, int], rolls: list[int], draws: list[str]
    ) -> None:
        super().__init__(match.game, match.names, match.seed, streams, rolls, draws)
        self._seats, self._known = match.names, len(rolls) + len(draws)
        self.question: Question | None = None

    @property
    def _is_next(self) -> bool:
        return len(self.rolls) + len(self.draws) == self._known

    def roll(self, die: Die) -> int:
        if self._is_next:
            is_again = any(earlier.name == die.name for earlier, _ in self.rolls)
            which = ["next"] * is_again + [quoted(die.name)] * bool(die.name)
            prompt = f"What does the {' '.join([*which, 'die'])} show?"
            prompt += " A null is 0, and an ace is 1." * bool(die.suit)
            faces = dict(zip(faces_of(die), map(written, die.faces), strict=True))
            self.question = Question(prompt, faces, tuple(self.events), is_roll=True)
        return super().roll(die)

    def pick(self, items: Sequence[T], weights: Sequence[float] | None = None) -> T:
        is_next, item = self._is_next, super().pick(items, weights)
        if is_next:
            lot = items if isinstance(items, Lot) else Lot((), "What was drawn?", {})
            draw = self.draws[-1]
            labels: dict[Shown, str] = {
                look: self._seats[int(look)] if lot.are_seats else look.strip() or "blank"
                for look in draw.looks.values()
            }
            prompt = fill(lot.question, lot.facts, self._seats)
            self.question = Question(prompt, labels, tuple(self.events), looks=draw.looks)
        return item
