"""Checks that secrets stay secret. `redeal` says what a seat cannot know, so whatever that seat
is shown must be the same after it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ..engine.chance import Referee
from ..engine.clashes import ours
from ..engine.redealing import unknowns
from ..engine.scene import View
from ..engine.secrets import misfits, ownerless, strays
from ..engine.snapshot import snapshot
from ..engine.state import State
from ..engine.wording import brief
from .retelling import LEAK, can_redeal, redealt
from .scenes import view_in_code
from .trial import Trial

_DEALS = 20
_BY_ITEM = " kit.Hidden deals item by item. If they must keep a shape, also write a redeal method."


def views(trial: Trial) -> None:
    game = trial.game
    if not can_redeal(game):
        text = "The game has secrets but no redeal method or kit.Hidden, so bots see them all."
        trial.fault(LEAK, text, ["assert game.supplies('redeal')"])
        return
    mover = trial.match.seat
    for seat in dict.fromkeys([mover, None, trial.sampler.randrange(game.players)]):
        acting = seat == mover and not trial.node.state.outcome
        _compare(trial, view := View(seat, trial.match.names, acting), [view_in_code(view)])
        if acting:
            _after_a_first_click(trial, view)
            _refusal_of_another_move(trial)


def _after_a_first_click(trial: Trial, view: View) -> None:
    actions = list(ours(trial.game).scene(trial.match.state, view).actions())
    if firsts := [at for at, each in enumerate(actions) if each.select and not each.moves]:
        at = trial.sampler.choice(firsts)
        select = f"list(game.scene(state, view).actions())[{at}].select"
        lead = [view_in_code(view), f"view = pw.View(view.seat, view.names, True, {select})"]
        _compare(trial, replace(view, selected=actions[at].select), lead)


def _refusal_of_another_move(trial: Trial) -> None:
    """A seat may ask for a move that another hand would allow, such as a card that it lacks."""
    game, state, seed = trial.game, trial.match.state, trial.sampler.randrange(1000)
    twin, own = redealt(trial, state, state.seat, seed), [*game.candidates(state)]
    with suppress(Exception):  # there may be none, and `why_not` need not cope with it
        moves = [*game.candidates(redealt(trial, state, None, seed))]
        at = trial.sampler.choice([at for at, move in enumerate(moves) if move not in own])
        if repr(game.why_not(state, moves[at])) != repr(game.why_not(twin, moves[at])):
            probe = [
                f"game.redeal(twin := state.copy(), state.seat, pw.Referee({seed}))",
                f"game.redeal(other := state.copy(), None, pw.Referee({seed}))",
                f"move = list(game.candidates(other))[{at}]",
                "assert repr(game.why_not(state, move)) == repr(game.why_not(twin, move))",
            ]
            trial.fault(LEAK, _changes("A refusal", state.seat), probe, "A refusal")


def _compare(trial: Trial, view: View, viewing: list[str]) -> None:
    game, state, seed = trial.game, trial.match.state, trial.sampler.randrange(1000)
    lead = [
        *viewing,
        "twin = state.copy()",
        f"game.redeal(twin, view.seat, pw.Referee({seed}))",
    ]
    with trial.guard("redeal", lead):
        twin = redealt(trial, state, view.seat, seed)
    if snapshot(twin) != snapshot(state):
        trial.findings.has_redealt = True
    if broken := list(ours(game).faults(twin)):
        probe = [*lead, "assert list(game.faults(twin)) == []"]
        text = f"After redeal: {' '.join(broken)}" + _BY_ITEM * (not ours(game).supplies("redeal"))
        trial.fault("An impossible position", text, probe, "redeal")
    _among_after_redeal(trial, twin, lead)
    shown: list[tuple[str, str, Callable[[Any], object]]] = [
        ("The description", "game.describe({0}, view)", lambda s: ours(game).describe(s, view)),
        ("The scene", "game.scene({0}, view)", lambda s: ours(game).scene(s, view)),
    ]
    if view.acting:
        with trial.guard("scene", [*viewing, "game.scene(state, view)"]):
            actions = [*ours(game).scene(state, view).actions()]
        tried = [*game.candidates(state), *(each.moves[0] for each in actions if each.moves)]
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
            trial.fault(LEAK, _changes(what, view.seat), probe, what)


def _among_after_redeal(trial: Trial, twin: State, lead: list[str]) -> None:
    """`among` reports a stray item in the true position."""
    game, state = trial.game, trial.node.state
    if state.outcome or ours(game).supplies("redeal") or any(strays(game, state)):
        return
    for field, item in strays(game, twin):
        text = (
            f"After redeal, {field} holds {brief(item)}, which its among= leaves out. Give the "
            f"secrets that it reads an among= that allows for what is seen in {field}."
        )
        check = [f"from {strays.__module__} import strays", "assert not any(strays(game, twin))"]
        trial.fault("An impossible secret", text, [*lead, *check], field)


def guessable(trial: Trial) -> None:
    """The hidden items must be able to change places, or they are no secret from the bots."""
    game, state = trial.game, trial.match.state
    if trial.node.parent or ours(game).supplies("redeal"):
        return
    for misfit in misfits(game, state):
        # In a mixed deck, one deal may by chance put all of a kind in the hands.
        if not all(any(misfits(game, game.setup(Referee(seed)))) for seed in range(_DEALS)):
            break
        text = f"{misfit} Keep hidden items in lists, with a kit.Hidden for each kind of item."
        probe = ["game.redeal(twin := state.copy(), None, pw.Referee(0))", "assert twin == state"]
        trial.fault(LEAK, text, probe, "items")
    groups = unknowns(game, state, None)
    if groups and all(len(items) == 1 for _, items in groups):
        text = "Only one item is hidden, so anyone can work out which. Give kit.Hidden an among=."
        deal = "game.redeal(twin := state.copy(), None, pw.Referee(seed)) or twin != state"
        trial.fault(LEAK, text, [f"assert any({deal} for seed in range(99))"], "among")


def among(trial: Trial) -> None:
    """Odds and bots take an item that `among` leaves out to be impossible."""
    if trial.node.state.outcome or ours(trial.game).supplies("redeal"):
        return
    for field, item in strays(trial.game, trial.node.state):
        text = f"{field} holds {brief(item)}, which its among= leaves out, so the odds are wrong."
        deal = "game.redeal(twin := state.copy(), None, pw.Referee(seed))"
        at = field + next(_paths_to(item, getattr(trial.node.state, field)), "")
        probe = [f"assert any({deal} or twin.{at} == state.{at} for seed in range(999))"]
        trial.fault("An impossible secret", text, probe, field)


def owners(trial: Trial) -> None:
    for field in ownerless(trial.game, trial.node.state):
        text = (
            f'{field} is seen by its "owner", and has no entry for any seat, so nobody sees it. '
            "Give kit.Hidden a function of (game, state, viewer, key, item) that says who does."
        )
        probe = ["assert match.describe(match.seat) != match.describe()"]
        trial.fault("A secret has no owner", text, probe, field)


def _paths_to(item: object, value: object) -> Iterator[str]:
    """As code, such as "[0][2]"."""
    if value is item:
        yield ""
    elif isinstance(value, list | dict):
        for key, inner in enumerate(value) if isinstance(value, list) else value.items():
            yield from (f"[{key!r}]{rest}" for rest in _paths_to(item, inner))


def _changes(what: str, seat: int | None) -> str:
    viewer = "an onlooker" if seat is None else f"seat {seat}"
    return (
        f"{what} for {viewer} changes with what redeal deals again. Either it shows a secret, or "
        "redeal changes something that is no secret."
    )
