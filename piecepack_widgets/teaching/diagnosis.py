"""Why a move lost a task: in the teacher's words, or worked out from the rules and the goal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from ..engine.rules import LEGAL_MOVES, Refusal, Rule
from ..engine.state import Move, State
from ..engine.steps import Mistake
from ..engine.wording import count, facts_in, fill
from ..match.legality import verdict_on
from ..match.replaying import effects
from ..match.tree import Node
from .replay import several
from .task import Task, is_true

_LONGEST_DETOUR = 40  # positions looked at, on the way back to a route


class Diagnosis(NamedTuple):
    text: str
    rule: Rule | None


def fault_in(task: Task, node: Node, route: Sequence[Move]) -> Diagnosis:
    """`node` follows the move that lost it. `route` would have won instead, if one is known."""
    found = _ending(task, node) or _spoiling(task, node, route) or _barring(task, node, route)
    found = found or _plain(task, node)
    assert node.parent is not None
    facts = {"seat": node.parent.state.seat, **vars(node.move)}
    for mistake in several(task.step.mistakes):
        if facts_in(mistake.text) <= facts.keys() and _fits(mistake, node):
            rule = task.page.game.rule(mistake.rule) if mistake.rule else found.rule
            return Diagnosis(fill(mistake.text, facts, task.page.match.names), rule)
    return found


def _fits(mistake: Mistake, node: Node) -> bool:
    if callable(mistake.when):
        return is_true(mistake.when, node.state)
    return any(_words(when) in _words(node.move) for when in several(mistake.when))


def _words(move: object) -> str:
    return f" {' '.join(str(move).casefold().split())} "


def _ending(task: Task, node: Node) -> Diagnosis | None:
    if not (outcome := node.state.outcome):
        return None
    told = f" {node.events[-1].text}" if node.events else ""
    return Diagnosis(f"“{node.move}” ended the game.{told}", task.page.game.rule(outcome.rule))


def _spoiling(task: Task, node: Node, route: Sequence[Move]) -> Diagnosis | None:
    """The effect that changed something which the goal reads, and which had to stay as it was."""
    assert node.parent is not None
    won = node.parent
    for move in route:
        won = task.after(won, move)
    before = vars(node.parent.state)
    kept = [n for n in _read_by_goal(task, won.state) if before.get(n) == vars(won.state).get(n)]
    for event, state in effects(task.page.game, node, task.page.match.names) if route else ():
        for name in kept:
            if vars(state).get(name) != before.get(name):
                spoilt = won.state.copy()
                setattr(spoilt, name, vars(state).get(name))
                if not is_true(task.step.goal, spoilt):
                    return Diagnosis(f"{event.text} The goal cannot be met after that.", event.rule)
    return None


def _read_by_goal(task: Task, state: State) -> list[str]:
    read: list[str] = []

    class Watched:
        def __getattr__(self, name: str) -> Any:
            read.append(name)
            return getattr(state.copy(), name)

    with suppress(Exception):  # a goal that needs the real state tells only what it read so far
        task.step.goal(Watched())
    return read


class _Block(NamedTuple):
    """A move of the winning route that cannot be made when its time comes, and why."""

    move: Move
    refusal: Refusal | None
    where: Node
    is_singled_out: bool  # several other moves of its sort are legal there


def _barring(task: Task, node: Node, route: Sequence[Move]) -> Diagnosis | None:
    """Go on with the winning route all the same, and ask the rules what stops it.

    A refusal that only says that another part of the turn has come is not the cause.
    """
    blocks = list(_blocks(task, node, route))
    if not blocks:
        return None
    move, refusal, where, is_singled_out = next((b for b in blocks if b.is_singled_out), blocks[0])
    now = _refusal(task, node, move)
    holds_now = bool(refusal and now and now.text == refusal.text)
    if refusal and (is_singled_out or (holds_now and not _begins_a_phase(task, node, move))):
        lead = f"After “{node.move}” there is no way to the goal. It would need “{move}”"
        return Diagnosis(
            f"{lead}, but{'' if holds_now else ' by then'}: {refusal.text}", refusal.rule
        )
    if where is node or holds_now:
        text = f"After “{node.move}” it is too late for “{move}”, which the goal needs."
    else:
        text = f"After “{node.move}” you could not get as far as “{move}”, which the goal needs."
        text += f" By then: {refusal.text}" if refusal else ""
    return Diagnosis(text, _own_rule(node))


def _blocks(task: Task, node: Node, route: Sequence[Move]) -> Iterator[_Block]:
    rest = list(route)
    if node.move in rest[1:]:
        rest.remove(node.move)
    here = node
    for move in rest:
        if task.verdict(here) not in ("open", "out of reach"):
            return
        if there := _nearest_chance(task, here, move):
            here = task.after(there, move)
        else:
            refusal = _refusal(task, here, move)
            alike = sum(type(other) is type(move) for other in task.page.game.moves(here.state))
            yield _Block(move, refusal, here, bool(refusal) and alike > 1)


def _nearest_chance(task: Task, node: Node, move: Move) -> Node | None:
    """A position close by in which the move is legal."""
    page, near = task.page, [node]
    for here in near:
        if not isinstance(verdict_on(page.game, here.state, move, page.match.names), Refusal):
            return here
        if len(near) < _LONGEST_DETOUR and task.verdict(here) == "open":
            with suppress(Exception):  # as in the search, a failing rule only ends the looking
                near += [n for n in task.onward(here) if n.state.seat == node.state.seat]
    return None


def _refusal(task: Task, node: Node, move: Move) -> Refusal | None:
    """Only one that a rule of the game gives."""
    verdict = verdict_on(task.page.game, node.state, move, task.page.match.names)
    return verdict if isinstance(verdict, Refusal) and verdict.rule.id != LEGAL_MOVES.id else None


def _begins_a_phase(task: Task, node: Node, needed: Move) -> bool:
    """Whether the legal moves are now all new, or some sorts of them have given way to others."""
    assert node.parent is not None
    before, after = (set(task.page.game.moves(each.state)) for each in (node.parent, node))
    were, are = (set(map(type, moves)) - {type(needed)} for moves in (before, after))
    return before.isdisjoint(after) or bool(were - are and are - were)


def _own_rule(node: Node) -> Rule | None:
    """The move's, and not that of whatever followed it."""
    return node.events[0].rule if node.events else None


def _plain(task: Task, node: Node) -> Diagnosis:
    rule = _own_rule(node)
    within = "this turn" if task.turns == 1 else count(task.turns, "turn")
    if task.verdict(node) == "out of turns":
        return Diagnosis(
            f"“{node.move}” ended the turn, and the goal had to be met in {within}.", rule
        )
    return Diagnosis(f"After “{node.move}”, no moves can meet the goal in {within}.", rule)
