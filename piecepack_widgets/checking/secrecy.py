"""Checks that secrets stay secret. `redeal` says what a seat cannot know, so whatever that seat
is shown must be the same after it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..engine.chance import Referee
from ..engine.scene import View
from ..engine.state import State
from ..match.recorder import ImpossibleChance
from .history import again
from .scenes import view_in_code
from .snapshot import snapshot
from .trial import Trial

_LEAK = "A secret leaks"


def views(trial: Trial) -> None:
    game = trial.game
    if not game.supplies("redeal"):
        text = "The game has secrets but no redeal method, so bots see them all."
        trial.fault(_LEAK, text, ["assert game.supplies('redeal')"])
        return
    mover = trial.match.seat
    for seat in dict.fromkeys([mover, None, trial.sampler.randrange(game.players)]):
        acting = seat == mover and not trial.node.state.outcome
        _compare(trial, View(seat, trial.match.names, acting))


def _compare(trial: Trial, view: View) -> None:
    game, state, seed = trial.game, trial.match.state, trial.sampler.randrange(1000)
    lead = [
        view_in_code(view),
        "twin = state.copy()",
        f"game.redeal(twin, view.seat, pw.Referee({seed}))",
    ]
    with trial.guard("redeal", lead):
        twin = _redealt(trial, state, view.seat, seed)
    if broken := list(game.faults(twin)):
        probe = [*lead, "assert list(game.faults(twin)) == []"]
        trial.fault("An impossible position", f"After redeal: {' '.join(broken)}", probe, "redeal")
    shown: list[tuple[str, str, Callable[[Any], object]]] = [
        ("The description", "game.describe({0}, view)", lambda s: game.describe(s, view)),
        ("The scene", "game.scene({0}, view)", lambda s: game.scene(s, view)),
    ]
    if view.acting:
        tried = [*game.candidates(state)]
        tried += [action.moves[0] for action in game.scene(state, view).actions() if action.moves]
        lead += [
            "tried = [*game.candidates(state)]",
            "tried += [a.moves[0] for a in game.scene(state, view).actions() if a.moves]",
        ]
        shown += [
            ("The list of moves", "game.moves({0})", game.moves),
            (
                "A refusal",
                "[repr(game.why_not({0}, move)) for move in tried]",
                lambda s: [repr(game.why_not(s, move)) for move in tried],
            ),
        ]
    for what, call, show in shown:
        probe = [*lead, f"assert {call.format('state')} == {call.format('twin')}"]
        with trial.guard(what, probe):
            real, imagined = show(state), show(twin)
        if real != imagined and snapshot(real) != snapshot(imagined):
            text = (
                f"{what} for {_viewer(view.seat)} changes with what redeal deals again. Either it "
                "shows a secret, or redeal changes something that is no secret."
            )
            trial.fault(_LEAK, text, probe, what)


def narration(trial: Trial) -> None:
    """Let one draw fall another way. If only secrets differ then, the story must not."""
    node = trial.node
    if not node.draws or not trial.game.supplies("redeal"):
        return
    at = trial.sampler.randrange(len(node.draws))
    draws = [*node.chance[1][:at], str(trial.sampler.choice(node.draws[at].options))]
    try:
        other, told = again(trial, draws)
    except ImpossibleChance:
        return
    if told == [event.text for event in node.events] or snapshot(other) == snapshot(node.state):
        return
    if snapshot(_redealt(trial, other, None, 0)) == snapshot(_redealt(trial, node.state, None, 0)):
        probe = ["story = match.log"]
        if node.move:
            probe += ["move = match.history[-1]", "match.undo()", f"match.play(move, {draws=})"]
        else:
            probe += [f"match = pw.Match(game, seed={trial.seed}, {draws=})"]
        text = "The log tells of a secret draw, and every seat hears what ref.say is given."
        trial.fault(_LEAK, text, [*probe, "assert match.log == story"], "log")


def _redealt(trial: Trial, state: State, seat: int | None, seed: int) -> State:
    twin = state.copy()
    trial.game.redeal(twin, seat, Referee(seed))
    return twin


def _viewer(seat: int | None) -> str:
    return "an onlooker" if seat is None else f"seat {seat}"
