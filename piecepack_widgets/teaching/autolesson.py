"""A lesson for a game that has none, made of examples from sample games."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from ..engine.about import summary_of
from ..engine.clashes import ours
from ..engine.game import AnyGame
from ..engine.rules import Rule, as_refusal
from ..engine.steps import Chapter, Show, Step, YourTurn
from ..match.match import Match
from ..match.tree import Node, chance_of
from .contrast import Contrast, changed_rules, dropped_rules
from .sampling import Sighting, Sightings, sample

_MOST_UNWRITTEN = 3  # differences that no rule describes
_PERHAPS = "No move cites it, but this one plays differently, perhaps for that reason."


def chapters_for(game: AnyGame) -> list[Chapter]:
    """Each rule in the rulebook's order, then any that the game cites and does not list."""
    book = ours(game).rules_in_force
    opening = Match(game, 0).tree.root
    dealt = {event.rule.id for event in opening.events}
    found = sample(game, [rule.id for rule in book if rule.id not in dealt])
    listed = {rule.id for rule in game.rules}
    unlisted = [game.rule(rule) for name, rule in found.rules.items() if name not in listed]
    sections: dict[str, list[Step]] = {}
    for rule in [*book, *unlisted]:
        steps = list(_steps_for(rule, found)) or [_to_read(rule, rule.id in dealt)]
        sections.setdefault(rule.section or "The rules", []).extend(steps)
    about = ours(game).blurb or " ".join(summary_of(game)[:1])
    welcome = Show(f"This is how {game.title} begins. {about}".strip(), deal=True)
    first, *rest = [*sections.items()] or [("The rules", [])]
    chapters = [Chapter(first[0], welcome, *first[1]), *(Chapter(t, *steps) for t, steps in rest)]
    return chapters + ([Chapter("Your turn", _to_win(found.finish))] if found.finish else [])


def chapters_of_changes(game: AnyGame, parent: AnyGame) -> list[Chapter]:
    """Empty if no difference is written down or shows in play."""
    changed, contrast = changed_rules(game, parent), Contrast(game, parent)
    found = sample(game, [rule.id for rule in changed], contrast.see)
    dealt = {event.rule.id for event in Match(game, 0).tree.root.events}
    unwritten = [each for each in contrast.found.values() if not _cites(game, each, changed)]
    unwritten.sort(key=lambda sighting: sighting.clutter)
    known = {*found.rules, *dealt, *(rule.id for rule in parent.rules)}
    silent = [rule for rule in changed if rule.id not in known]
    steps: list[Step] = []
    inherited = {rule.id for rule in parent.rules}
    for rule in sorted(changed, key=lambda rule: rule.id in inherited):
        # If only one new rule is never cited, a difference that no rule explains may be its doing.
        if silent == [rule] and unwritten:
            sighting = unwritten.pop(0)
            told = f"{_lead(rule)} {_PERHAPS} {contrast.otherwise(sighting)}"
            steps.append(_shown(sighting, told, rule))
            unwritten.clear()
        else:
            steps += list(_steps_for(rule, found)) or [_to_read(rule, rule.id in dealt)]
    for sighting in unwritten[:_MOST_UNWRITTEN]:
        what = "plays differently" if sighting.after else "is refused"
        steps.append(
            _shown(sighting, f"Here “{sighting.move}” {what}. {contrast.otherwise(sighting)}")
        )
    for rule in dropped_rules(game, parent):
        steps.append(Show(f"This rule of {parent.title} is left out. {_lead(rule)}", deal=True))
    return [Chapter(f"What differs from {parent.title}", *steps)] if steps else []


def _cites(game: AnyGame, sighting: Sighting, rules: Sequence[Rule]) -> bool:
    refusal = None if sighting.after else game.why_not(sighting.before.state, sighting.move)
    events = sighting.after.events if sighting.after else ()
    cited = {each.rule.id for each in (*events, *filter(None, [as_refusal(refusal)]))}
    return any(rule.id in cited for rule in rules)


def _lead(rule: Rule) -> str:
    return f"{rule.title}. {rule.text}"


def _steps_for(rule: Rule, found: Sightings) -> Iterator[Step]:
    if effect := found.effects.get(rule.id):
        yield _shown(effect, _lead(rule), rule, rule.id)
    if refusal := found.refusals.get(rule.id):
        forbids = f"forbids “{refusal.move}”."
        text = (
            f"Here the rule “{rule.title}” {forbids}"
            if effect
            else f"{_lead(rule)} Here it {forbids}"
        )
        name = f"{rule.id} refused" if effect else rule.id
        yield _shown(refusal, text, rule, name)


def _to_read(rule: Rule, is_dealt: bool) -> Step:
    unseen = "" if is_dealt else " No move in our sample games cited this rule."
    return Show(_lead(rule) + unseen, deal=True, rules=rule, name=rule.id)


def _shown(sighting: Sighting, text: str, rule: Rule | None = None, name: str = "") -> Step:
    before, move, after, _ = sighting
    moves, refused = ([move], None) if after else ([], move)
    way = _way_to(before, after)
    return Show(text, moves, refused=refused, rules=rule or (), name=name, **way)


def _to_win(sighting: Sighting) -> Step:
    seat = sighting.before.state.seat
    return YourTurn(
        "You can win with one move. Find it.",
        goal=lambda state: state.outcome and seat in state.outcome.winners,
        solution=[sighting.move],
        **_way_to(sighting.before, sighting.after),
    )


def _way_to(before: Node, after: Node | None) -> dict[str, Any]:
    path = (after or before).path()
    rolls, draws = chance_of(path)
    return {
        "deal": True,
        "after": [node.move for node in before.path()[1:]],
        "rolls": rolls,
        "draws": draws,
    }
