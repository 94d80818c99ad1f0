"""Checks that the order of a list gives no secret away."""

from __future__ import annotations

from typing import Any

from ..engine.clashes import ours
from ..engine.scene import View
from ..engine.secrets import fields_with_among, hidden_slots
from ..engine.snapshot import snapshot
from ..engine.wording import written
from .retelling import LEAK, in_code, tell
from .trial import Trial


def sorted_hands(trial: Trial) -> None:
    """In a hand that the deal sorted, the place of a card that is face up tells of the others."""
    game, state = trial.game, trial.match.state
    if state.outcome or ours(game).supplies("redeal"):
        return
    for field, unseen in hidden_slots(game, state):
        in_lists = [slot for slot in unseen if type(slot[0]) is list]
        if not in_lists or field in fields_with_among(game):
            continue
        hand, other, _, _ = trial.sampler.choice(in_lists)
        down = {at for holder, at, _, _ in unseen if holder is hand}
        if up := [at for at, item in enumerate(hand) if at not in down and item is not None]:
            _try_pair(trial, state, field, hand, trial.sampler.choice(up), other)


def _try_pair(trial: Trial, state: Any, field: str, hand: list[Any], at: int, other: int) -> None:
    opening = trial.match.tree.root
    rolls, draws = opening.chance
    names = written(hand[at]), written(hand[other])
    if names[0] == names[1] or not {*names} <= {*draws}:
        return
    first, second = map(draws.index, names)
    draws[first], draws[second] = draws[second], draws[first]
    deal = tell(trial, None, None, rolls, draws)
    if not deal or snapshot(deal.state) != snapshot(opening.state):
        return
    shown = _shown(trial, state)
    hand[at], hand[other] = hand[other], hand[at]
    is_telling = _shown(trial, state) != shown
    hand[at], hand[other] = hand[other], hand[at]
    if not is_telling:
        return
    sides = trial.findings.sides_of_open_items
    sides.add((field, at < other))
    if (field, at > other) in sides:  # a card that is always at one end has left its sorted place
        text = (
            f"The deal sorts {field}, so the place of an item that is face up tells of those "
            "beside it. Leave it unsorted, or move that item to a field that is no secret."
        )
        swapped = in_code(trial, (None, None, rolls, draws))
        trial.fault(LEAK, text, [f"assert {swapped}.state != match.tree.root.state"], "order")


def _shown(trial: Trial, state: Any) -> object:
    game, view = ours(trial.game), View(None, trial.match.names)
    return game.describe(state, view), snapshot(game.scene(state, view))
