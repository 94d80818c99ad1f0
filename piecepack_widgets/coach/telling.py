"""A review in words and in pictures."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil, floor

from ..engine.clashes import ours
from ..engine.scene import Piece, Scene, View
from ..engine.wording import listing, sentence_case
from ..match.forks import peek
from ..render.marks import ALARM
from ..sitting.offer import Offer, label_of
from ..teaching import pictures, pointers
from ..teaching.pointers import Marks
from .coach import Coach
from .report import LEAST_BLAMED, Assessment, Figure, Judgement, Moves, in_notation

MOST_LISTED = 5
_ROUGH = 20  # points from end to end of an interval
_BETTER = "#2ecc71"


def points(figure: Figure, sign: str = "") -> str:
    """A loss of 9.6 is an inaccuracy, so it must not read as the 10 of a mistake."""
    value, low, high = (round(each, 6) for each in figure)
    spread = f" ({floor(low):{sign}} to {ceil(high):{sign}})" if low != high else ""
    return f"{int(value):{sign}} point{'s' * (abs(int(value)) != 1)}{spread}"


def grade(judgement: Judgement, is_done: bool = True) -> str:
    """Of the many rough figures that a review passes through, some look damning by chance."""
    if not is_done and judgement.loss.high - judgement.loss.low > _ROUGH:
        return "Suspect"
    is_sure = judgement.loss.low == judgement.loss.high or judgement.loss.high < LEAST_BLAMED
    return sentence_case(judgement.verdict or ("small loss" if is_sure else "doubtful"))


def luck_lines(coach: Coach, findings: Assessment) -> Iterator[str]:
    if not (findings.luck and findings.swings):
        unmeasured = "Time ran out before luck was measured." if coach.is_done else ""
        yield "Chance played no part after the set-up." if findings.luck else unmeasured
        return
    totals = [
        f"{n} {points(luck, '+')}" for n, luck in zip(coach.names, findings.luck, strict=True)
    ]
    yield f"Luck in all: {'; '.join(totals)}."
    seat = coach.people[0]
    for word, sign in (("Best", 1), ("Worst", -1)):
        node, figures = max(findings.swings, key=lambda swing: sign * swing.figures[seat].value)
        if min(sign * figures[seat].low, sign * figures[seat].high) > 0:
            told = next((event for event in node.events if event.rolls), [*node.events, None][0])
            chance = "roll" if node.rolls else "draw"
            what = f"the {chance} in move {node.depth}. {told.text if told else ''}".strip()
            yield f"{word} luck for {coach.names[seat]}, {points(figures[seat], '+')}: {what}"


def verdict_on_play(coach: Coach, findings: Assessment) -> str:
    if any(each.verdict for each in findings.judgements if each.seat in coach.people):
        return ""
    if not coach.is_done:
        return "No mistake has been found yet."
    if not findings.judgements:
        return "There was no choice to make."
    losses = [each.loss for each in findings.judgements if each.seat in coach.people]
    is_sure = all(loss.high < LEAST_BLAMED for loss in losses)
    whose = "" if len(coach.people) == len(coach.names) else f" by {_people(coach)}"
    return f"No decision{whose} {'cost' if is_sure else 'is shown to cost'} {LEAST_BLAMED} points."


def _people(coach: Coach) -> str:
    return listing((coach.names[seat] for seat in coach.people), "or")


def is_certain(judgement: Judgement) -> bool:
    """Whether the other move is known to be better."""
    return judgement.loss.low > 0


def in_text(coach: Coach) -> str:
    findings = coach.findings()
    lines = [f"A review of {coach.game.title}", findings.method, verdict_on_play(coach, findings)]
    for each in coach.costliest(findings, MOST_LISTED):
        lines.append(
            f"Move {each.before.depth + 1}, {coach.names[each.seat]}: {grade(each)}. "
            f"“{in_notation(each.moves)}” {'lost' if is_certain(each) else 'may have lost'} "
            f"{points(each.loss)} "
            f"against “{in_notation(each.best)}”."
        )
    return "\n".join(filter(None, [*lines, *luck_lines(coach, findings)]))


class MovesCompared:
    """A decision's position as its seat saw it, with the move played and the better one on it."""

    def __init__(self, coach: Coach, judgement: Judgement) -> None:
        self._coach, self._before = coach, judgement.before
        self._view = View(judgement.seat, coach.names, acting=True)
        self._offer = Offer(coach.game, judgement.before.state, self._view, autoplay=False)
        self.played, self.better = map(self._label, (judgement.moves, judgement.best))
        lines = ((judgement.moves, ALARM), (judgement.best, _BETTER))
        marks = [self._marks(moves, colour) for moves, colour in lines]
        arrows, frames = (
            [piece for each in part for piece in each] for part in zip(*marks, strict=True)
        )
        self.scene = pictures.illustrated(self._offer.scene, Marks(arrows, frames))

    def _label(self, moves: Moves) -> str:
        if len(moves) == 1:
            return label_of(self._offer.action_for(moves[0]))
        named = (action for action in self._offer.everything if tuple(action.moves) == moves)
        verb = f"{str(moves[0]).partition(' ')[0]} "
        rest = [str(move).removeprefix(verb) for move in moves[1:]]
        return next(map(label_of, named), sentence_case(", ".join([str(moves[0]), *rest])))

    def _marks(self, moves: Moves, colour: str) -> tuple[Sequence[Piece], Sequence[Piece]]:
        """Arrows for the moves up to any chance, which nobody could foresee."""
        node, scenes = self._before, [self._offer.scene]
        for move in moves if not self._coach.game.has_secrets else ():
            node = peek(self._coach.match, node, move)
            if node.rolls or node.draws:
                break
            scenes.append(self._scene(node.state))
        spots = pointers.spots_for(self._offer.scene, moves)
        return pointers.changes(scenes, colour).arrows, [pointers.framed(s, colour) for s in spots]

    def _scene(self, state: object) -> Scene:
        return ours(self._coach.game).scene(state, replace(self._view, acting=False))
