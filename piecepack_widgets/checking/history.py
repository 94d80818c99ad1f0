"""Checks of how a position was reached: the last move's story, undo, and saving."""

from __future__ import annotations

from typing import Any

from ..engine.snapshot import differences, snapshot
from ..engine.state import State
from ..engine.wording import listing
from ..match.match import record_of
from ..match.parsing import parse
from ..match.reading import replay
from ..match.recorder import Recorder
from ..match.schema import SaveError
from ..match.writing import encode, saved_form
from .positions import NOTATION, OUTSIDE_CHANCE
from .trial import IMPURE, Trial

UNDO = "Undo does not restore the position"


def story(trial: Trial) -> None:
    events = trial.node.events
    for at, event in enumerate(events, -len(events)):
        trial.check_text(event.text, f"match.log[{at}].text")
        trial.check_rule(event.rule, f"match.log[{at}].rule")


def _again(trial: Trial) -> tuple[State, list[str]]:
    """The position and the story when the last move, or the deal, is run once more."""
    game, node = trial.game, trial.node
    streams = node.parent.streams if node.parent else (0, 0)
    ref = Recorder(game, trial.match.names, trial.seed, streams)
    if node.parent and node.move is not None:
        state = node.parent.state.copy()
        game.apply(state, node.move, ref)
    else:
        state = game.setup(ref)
    return state, [event.text for event in ref.events]


def repeatable(trial: Trial) -> None:
    if trial.findings.has(IMPURE, UNDO):
        return
    node = trial.node
    name = "apply" if node.move is not None else "setup"
    probe = [
        "for _ in range(200):",
        f"    twin = pw.Match(game, seed={trial.seed})",
        "    for move in match.history:",
        "        twin.play(move)",
        "    assert (twin.state, twin.log) == (match.state, match.log)",
    ]
    first = snapshot(node.state)
    with trial.guard(name, probe):
        state, told = _again(trial)
    changed = differences(first, snapshot(state))
    if changed or told != [event.text for event in node.events]:
        text = (
            f"With the same seed, {name} gave another {listing(changed) or 'story'}. "
            "Take all chance from ref.roll and ref.pick, and keep all that changes in the state."
        )
        trial.fault(OUTSIDE_CHANCE, text, probe, name)


def undo(trial: Trial, before: Any) -> None:
    """`before` is a snapshot of the position that the last move was played from."""
    assert trial.node.parent is not None
    changed = differences(before, snapshot(trial.node.parent.state))
    if changed and not trial.findings.has(IMPURE):
        text = (
            f"The move also changed {listing(changed)} in the position before it. Copies of a "
            "state share tuples and frozen dataclasses, so those must hold nothing changeable."
        )
        probe = [
            "move = match.history[-1]",
            "match.undo()",
            "before = copy.deepcopy(match.state)",
            "match.play(move)",
            "match.undo()",
            "assert match.state == before",
        ]
        trial.fault(UNDO, text, probe)


def saving(trial: Trial) -> None:
    if trial.findings.has(IMPURE, NOTATION, OUTSIDE_CHANCE, UNDO):
        return  # each of these breaks a saved game too, and says better why
    match = trial.match
    probe = [
        "path = tempfile.mkdtemp() + '/game.json'",
        "match.save(path)",
        "loaded = pw.load(path, game)",
    ]
    try:
        loaded = replay(parse(encode(saved_form(record_of(match)))), type(trial.game))
    except SaveError as error:
        problem = str(error)
    else:
        changed = differences(snapshot(match.state), snapshot(loaded.state))
        if not changed and loaded.log == match.log:
            return
        problem = f"It comes back with another {listing(changed) or 'story'}."
        probe.append("assert (loaded.state, loaded.log) == (match.state, match.log)")
    hint = "A saved game knows each move, and each item of a ref.pick, by its str."
    trial.fault("A saved game does not load as it was", f"{problem} {hint}", probe)
