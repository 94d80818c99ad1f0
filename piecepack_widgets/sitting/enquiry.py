"""Asking what real dice and tiles showed, one at a time."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple, TypeVar

from ..engine.chance import Die, Lot
from ..engine.events import Event
from ..engine.state import Move
from ..engine.wording import brief, fill, quoted
from ..match.match import Match, record_of
from ..match.recorder import Recorder

T = TypeVar("T")
Result = int | str  # a die's face, or the name of what was drawn


class Question(NamedTuple):
    prompt: str
    answers: dict[Result, str]  # each with its label
    events: Sequence[Event]  # what has happened in this move so far
    given: Sequence[str] = ()  # the labels of the answers before it


class Enquiry:
    """The chance of one move or, with no move, of the deal. Nothing is played until it is known.

    `question` is None once it is. `select` is what the click that made the move then selects.
    """

    def __init__(self, match: Match, move: Move | None) -> None:
        self.match, self.move, self.node = match, move, match.tree.node
        self.select: Hashable = None
        self._given: list[tuple[Result, str]] = []
        self._ask()

    @property
    def has_answers(self) -> bool:
        return any(label for _, label in self._given)

    @property
    def chance(self) -> dict[str, Any]:
        """The answers so far, as arguments that script them."""
        results = [result for result, _ in self._given]
        draws = [result for result in results if isinstance(result, str)]
        return {"rolls": [face for face in results if not isinstance(face, str)], "draws": draws}

    def answer(self, result: Result) -> None:
        if not self.question or result not in self.question.answers:
            raise ValueError(f"{brief(result)} is not one of the answers.")
        self._given.append((result, self.question.answers[result]))
        try:
            self._ask()
        except BaseException:
            self.take_back()
            raise

    def take_back(self) -> None:
        while not self._given.pop()[1]:
            pass
        self._ask()

    def dealt(self) -> Match:
        match = self.match
        dealt = Match(match.game, match.seed, names=match.names, **self.chance)
        dealt.tree.root.note = match.tree.root.note
        return dealt

    def _ask(self) -> None:
        """What can fall only one way is not asked, and has no label."""
        while (question := self._next()) and len(question.answers) == 1:
            self._given.append((*question.answers, ""))  # type: ignore[arg-type]
        given = [label for _, label in self._given if label]
        self.question: Question | None = question and question._replace(given=given)

    def _next(self) -> Question | None:
        match = self.match
        ref = _Listener(match, self.node.streams if self.move else (0, 0), **self.chance)
        if self.move:
            match.game.apply(self.node.state.copy(), self.move, ref)
        else:
            match.game.setup(ref)
        return ref.question


def needs_dealing(match: Match) -> bool:
    """Whether its opening rests on chance that nobody has given, and nothing on that opening."""
    root, record = match.tree.root, record_of(match)
    is_given = root.children or record.position is not None or any(record.script)
    return bool(root.rolls or root.draws) and not is_given


class _Listener(Recorder):
    """It notes the first roll or draw that it has not been told, and lets the seed go on."""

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
            faces: dict[Result, str] = {int(face): str(face) for face in die.faces}
            self.question = Question(prompt, faces, tuple(self.events))
        return super().roll(die)

    def pick(self, items: Sequence[T], weights: Sequence[int] | None = None) -> T:
        is_next, item = self._is_next, super().pick(items, weights)
        if is_next:
            lot = items if isinstance(items, Lot) else Lot((), "What was drawn?", {})
            options: Sequence[Any] = self.draws[-1].options
            labels: dict[Result, str] = {
                str(each): self._seats[each] if lot.are_seats else str(each).strip() or "blank"
                for each in options
            }
            prompt = fill(lot.question, lot.facts, self._seats)
            self.question = Question(prompt, labels, tuple(self.events))
        return item
