"""Playing the last move again with one thing changed, to see what an onlooker would notice."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from ..engine.chance import Referee
from ..engine.clashes import ours
from ..engine.events import Event
from ..engine.game import AnyGame
from ..engine.redealing import deal_again, in_dealing_order, unknowns
from ..engine.secrets import NothingCouldLie, as_seen, declared_secrets
from ..engine.snapshot import snapshot
from ..engine.state import Move, State
from ..match.draws import ImpossibleChance
from ..match.notation import notation_of
from ..match.recorder import Recorder
from .trial import Trial

LEAK = "A secret leaks"
HEARD_BY_ALL = (
    "and every seat hears what ref.say is given. Use a kit.Secret. If the rules mean to show it, "
    "put it in a field that is no secret too, and let kit.Hidden's function show it in its place."
)
# What goes into a move: the position before it, the move, its rolls and its draws.
Change = tuple[State | None, Move | None, Sequence[int], Sequence[str]]


class Telling(NamedTuple):
    """A move as an onlooker meets it."""

    state: State
    story: list[str]  # each event's text and rule
    dice: list[int]
    events: list[Event]
    stages: list[State]  # the position at each event of a move, and none for the deal


def can_redeal(game: AnyGame) -> bool:
    return bool(declared_secrets(game)) or ours(game).supplies("redeal")


def tell(
    trial: Trial,
    before: State | None,
    move: Move | None,
    rolls: Sequence[int],
    draws: Sequence[str],
) -> Telling | None:
    """None if that chance could not fall."""
    game, parent = trial.game, trial.node.parent
    streams = parent.streams if parent else (0, 0)
    ref = Recorder(game, trial.match.names, trial.seed, streams, rolls, draws)
    stages: list[State] = []
    try:
        if before and move is not None:
            state = before.copy()
            ref.on_event = lambda event: stages.append(state.copy())
            game.apply(state, move, ref)
        else:
            state = game.setup(ref)
    except ImpossibleChance:
        return None
    story, dice = [*map(repr, ref.events)], [face for _, face in ref.rolls]
    return Telling(state, story, dice, ref.events, stages)


def only_secrets_differ(trial: Trial, one: State, other: State) -> bool:
    seen = [snapshot(redealt(trial, state, None, 0)) for state in (one, other)]
    return bool(snapshot(one) != snapshot(other) and seen[0] == seen[1])


def is_turned_up(game: AnyGame, one: Telling, other: Telling) -> bool:
    """Whether all could see the difference in mid-move, by the time that the log told of it."""
    for at, stages in enumerate(zip(one.stages, other.stages, strict=False)):
        these, those = (snapshot(as_seen(game, stage, None)) for stage in stages)
        if these != those or one.story[at] != other.story[at]:
            return bool(these != those) and not ours(game).supplies("redeal")
    return False


def nudge(game: AnyGame, state: State, seed: int) -> None:
    """Deal one hidden item again, and leave as many as can be where they are."""
    rng, groups = Random(seed), unknowns(game, state, None)
    if places := [(slot, group) for group in groups for slot in group.slots]:
        (holder, key, _, item), group = rng.choice(places)
        if len(group.slots) == 1:
            holder[key] = rng.choice(group.items)
        else:
            other, at, _, swapped = rng.choice(group.slots)
            holder[key], other[at] = swapped, item
    try:
        for slots, items in in_dealing_order(game, state, None):  # a choice may have left its hand
            holder, key, _, item = slots[0]
            if not slots[1:] and snapshot(item) not in map(snapshot, items):
                holder[key] = rng.choice(items)
    except NothingCouldLie:
        deal_again(game, state, None, Referee(seed))


def story_probe(trial: Trial, change: Change, dealing: Sequence[str] = ()) -> list[str]:
    """Code that leaves the real story in `story`, and the other in `told`.

    `dealing` is the code that changes the secrets before the move.
    """
    call = in_code(trial, change)
    lines = ["story = [*map(repr, match.tree.node.events)]"]
    if not trial.node.parent:
        return [*lines, f"told = [*map(repr, {call}.log)]"]
    return [*lines, "match.undo()", *dealing, f"told = [*map(repr, {call})]"]


def in_code(trial: Trial, change: Change) -> str:
    """The call that makes the deal, or plays the move, with that chance."""
    before, move, rolls, draws = change
    if before is None or move is None:
        return f"pw.Match(game, seed={trial.seed}, {rolls=}, {draws=})"
    return f"match.play({notation_of(trial.game, before, move)!r}, {rolls=}, {draws=})"


def redeal_in_code(seed: int) -> str:
    return f"game.redeal(match.tree.node.state, None, pw.Referee({seed}))"


def redealt(trial: Trial, state: State, seat: int | None, seed: int) -> State:
    twin = state.copy()
    ours(trial.game).redeal(twin, seat, Referee(seed))
    return twin
