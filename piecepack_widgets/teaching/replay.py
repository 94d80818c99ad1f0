"""Steps played on the real engine."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from ..engine.clashes import ours
from ..engine.events import Event
from ..engine.game import AnyGame, holds
from ..engine.rules import LEGAL_MOVES, Refusal, Rule
from ..engine.scene import Scene, View
from ..engine.state import Move, State
from ..engine.steps import Chapter, Mistake, Moves, Show, Step, YourTurn
from ..engine.wording import brief, count, facts_in, listing
from ..match.draws import ImpossibleChance
from ..match.forks import fork, script_after
from ..match.match import Match, going_on_by
from ..match.naming import faces_of
from ..match.notation import read_move
from ..match.tree import Node
from . import pointers


@dataclass(frozen=True, eq=False, repr=False)
class Page:
    """A step once it has been played.

    `match` is at the step's end and must stay there; `fork` gives one to play on.
    """

    step: Step
    match: Match
    start: Node
    played: tuple[Node, ...]
    is_deal: bool
    seat: int  # the learner's
    rules: tuple[Rule, ...]  # those that the teacher named
    refused: Move | None
    refusal: Refusal | None
    marks: pointers.Marks | None  # those that the teacher placed

    @property
    def game(self) -> AnyGame:
        return self.match.game

    @property
    def end(self) -> Node:
        return self.played[-1] if self.played else self.start

    @property
    def moves(self) -> list[Move]:
        return [node.move for node in self.played if node.move is not None]

    @property
    def events(self) -> list[Event]:
        nodes = [self.start] * self.is_deal + list(self.played)
        return [event for node in nodes for event in node.events]

    @property
    def cited(self) -> list[Rule]:
        """Every rule that the step shows, once each."""
        refusing = [self.refusal.rule] if self.refusal else []
        return list(dict.fromkeys([*self.rules, *(e.rule for e in self.events), *refusing]))

    def scene(self, state: State, acting: bool = False) -> Scene:
        """As the learner sees it. Only the seat to move has spots."""
        seat = state.seat if acting else self.seat
        return ours(self.game).scene(
            state, View(seat, self.match.names, acting and not state.outcome)
        )

    def __repr__(self) -> str:
        """The sentences and the position, so that a notebook's check sees a changed rule."""
        lines = [self.step.text]
        if isinstance(self.step, YourTurn):
            lines.append("One solution:")
        lines += [f"- {event!r}" for event in self.events]
        if self.refusal:
            lines.append(f"- '{self.refused}' is refused: {self.refusal.text}")
        lines += map(str, self.cited)
        return "\n".join([*lines, self.match.describe(self.seat)])


def turns_passed(nodes: Sequence[Node]) -> int:
    """How often the round or the seat to move changes along a line."""
    return sum(a != b for a, b in pairwise((n.state.round, n.state.seat) for n in nodes))


def stage(game: AnyGame, chapter: Chapter, seed: int) -> Iterator[Page]:
    """Play a chapter. Any mistake in it is a ValueError that says where it is."""
    page = None
    for number, step in enumerate(chapter.steps, 1):
        try:
            if page is None or starts_afresh(step):
                changes = {**chapter.options, **step.options}
                page = begin(ours(game).replace(**changes) if changes else game, step, seed)
            else:
                page = go_on(page, step)
        except (ValueError, TypeError) as error:
            raise ValueError(f"Chapter {chapter.title!r}, step {number}: {error}") from None
        yield page


def starts_afresh(step: Step) -> bool:
    return step.position is not None or step.deal or bool(step.options)


def begin(game: AnyGame, step: Step, seed: int) -> Page:
    if step.deal and step.position is not None:
        raise ValueError("Give a position or deal=True, not both.")
    match = Match(
        game, seed, position=step.position, rolls=several(step.rolls), draws=several(step.draws)
    )
    # A lesson may count on the first luck of its seed, however much of that the deal has used.
    return _play(going_on_by(seed, match), step, step.position is None, None)


def go_on(page: Page, step: Step) -> Page:
    match = fork(page.match, page.end, several(step.rolls), several(step.draws))
    return _play(match, step, False, page.seat if isinstance(step, Show) else None)


def several(given: Any) -> tuple[Any, ...]:
    """One item stands for a list of one. A tile is a tuple, but it is one item."""
    return tuple(given) if type(given) in (list, tuple, range) else (given,)


def _play(match: Match, step: Step, is_deal: bool, seat: int | None) -> Page:
    if not isinstance(step.text, str) or not step.text.strip():
        raise ValueError(f"A step begins with its text, not {brief(step.text)}.")
    assert isinstance(step, Show | YourTurn)
    is_deal &= not _played(match, step.after)
    start = match.tree.node
    played = _played(match, step.moves if isinstance(step, Show) else step.solution)
    seat = next(each for each in (step.seat, seat, start.state.seat) if each is not None)
    if seat not in range(match.game.players):
        raise ValueError(f"seat must be from 0 to {match.game.players - 1}, not {brief(seat)}.")
    refused = refusal = None
    if isinstance(step, YourTurn):
        _check_goal(step, [start, *played])
        earlier = start.path() if step.after else [start] * is_deal
        _check_spare_rolls(step, earlier + played)
        _check_mistakes(step, match.game, start)
    else:
        _check_script_is_used(match)
        if step.refused is not None:
            refused, refusal = _refuse(match, step.refused)
    game = match.game
    rules = tuple(_in_force(game, rule) for rule in several(step.rules))
    marks = None
    if step.highlight or step.arrows:
        scenes = [
            ours(game).scene(n.state, View(n.state.seat, match.names, not n.state.outcome))
            for n in (start, match.tree.node)
        ]
        marks = pointers.placed(scenes, step.highlight, step.arrows)
    return Page(step, match, start, tuple(played), is_deal, seat, rules, refused, refusal, marks)


def _played(match: Match, moves: Moves) -> list[Node]:
    played = []
    for move in several(moves):
        if refusal := match.why_not(move):
            raise ValueError(f"'{move}' is illegal here. {refusal.text}")
        match.play(move)
        played.append(match.tree.node)
    return played


def _in_force(game: AnyGame, named: Rule | str) -> Rule:
    rule = game.rule(named)
    if not holds(game, rule):
        raise ValueError(f"The rule {rule.id!r} holds only if {rule.only_if}.")
    return rule


def _check_mistakes(step: YourTurn, game: AnyGame, start: Node) -> None:
    for mistake in several(step.mistakes):
        if not isinstance(mistake, Mistake):
            raise ValueError(f"mistakes is a list of pw.Mistake, not {brief(step.mistakes)}.")
        whens = several(mistake.when)
        is_words = whens and all(isinstance(w, str | Move) and str(w).strip() for w in whens)
        if not (callable(mistake.when) or is_words):
            raise ValueError(
                "A mistake begins with words from a move, or with a function of the state, "
                f"not {brief(mistake.when)}."
            )
        if not isinstance(mistake.text, str) or not mistake.text.strip():
            raise ValueError(f"A mistake needs a sentence, not {brief(mistake.text)}.")
        if mistake.rule:
            _in_force(game, mistake.rule)
        if unknown := facts_in(mistake.text) - {"seat", *_fields_under(Move)}:
            raise ValueError(f"A mistake names {{{unknown.pop()}}}, and no move has that field.")
        if callable(mistake.when):
            _check_reading(mistake.when, start)


def _fields_under(kind: type[Move]) -> Iterator[str]:
    for each in kind.__subclasses__():
        yield from getattr(each, "__dataclass_fields__", ())
        yield from _fields_under(each)


def _check_reading(test: Callable[[Any], object], start: Node) -> None:
    """It may fail before the move that it is about, but not for want of a field."""
    state = start.state.copy()
    try:
        test(state)
    except Exception as error:
        if isinstance(error, AttributeError) and error.obj is state:
            raise ValueError(f"A mistake's function raised AttributeError: {error}") from error


def _check_goal(step: YourTurn, line: Sequence[Node]) -> None:
    if not callable(step.goal):
        raise ValueError(f"A goal is a function of the state, not {brief(step.goal)}.")
    try:
        at_first, at_last = (bool(step.goal(n.state.copy())) for n in (line[0], line[-1]))
    except Exception as error:
        raise ValueError(f"The goal raised {type(error).__name__}: {error}") from error
    if at_first:
        raise ValueError("The goal is met before any move is made.")
    if not at_last:
        raise ValueError("The solution does not reach the goal.")
    try:
        is_late = step.too_late is not None and any(
            step.too_late(n.state.copy()) for n in line[:-1]
        )
    except Exception as error:
        raise ValueError(f"too_late raised {type(error).__name__}: {error}") from error
    if is_late:
        raise ValueError("too_late is true on the solution's own route.")
    needed = turns_passed(line[:-1]) + 1
    if step.turns is not None and step.turns < needed:
        raise ValueError(f"The solution takes {count(needed, 'turn')}, not {step.turns}.")


def _check_spare_rolls(step: YourTurn, nodes: Sequence[Node]) -> None:
    """Which die a spare roll is for depends on the route, but some die must have that face."""
    dice = [die for node in nodes for die, _ in node.rolls]
    named = {face for die in dice for face in faces_of(die)}
    faces = sorted(named, key=lambda face: (isinstance(face, str), face))
    for roll in several(step.rolls):
        if faces and roll not in faces and not any(roll in die.faces for die in dice):
            raise ImpossibleChance(f"No die here shows {brief(roll)}, only {listing(faces)}.")


def _check_script_is_used(match: Match) -> None:
    for spare, noun in zip(script_after(match, match.tree.node), ("roll", "draw"), strict=True):
        if spare:
            raise ImpossibleChance(
                f"The script has {count(len(spare), noun)} too many: {listing(spare)}."
            )


def _refuse(match: Match, move: Move | str) -> tuple[Move, Refusal]:
    state = match.tree.node.state
    read = read_move(match.game, state, move, match.names) if isinstance(move, str) else move
    if isinstance(read, Refusal):
        raise ValueError(f"{read.text} To show a refusal, name a move that a click can try.")
    refusal = match.why_not(read)
    if refusal is None:
        raise ValueError(f"'{move}' should be refused, but it is legal.")
    if refusal.rule.id == LEGAL_MOVES.id:
        raise ValueError(f"No rule of the game explains why '{move}' is refused.")
    return read, refusal
