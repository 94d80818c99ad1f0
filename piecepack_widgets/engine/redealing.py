"""Dealing again whatever a viewer cannot see."""

from collections.abc import Iterator
from math import perm
from typing import Any, NamedTuple

from .chance import Referee
from .likeness import put_in_order
from .secrets import Hidden, NothingCouldLie, Slot, declared_secrets
from .state import State

_MOST_TRIES = 200
_MOST_IN_ONE_PICK = 14  # items; a pick among the orders of more would not be fair


class Unknowns(NamedTuple):
    """Places that a viewer cannot see, and the items that they share out between them.

    The items are in an order that does not depend on where they really are.
    """

    slots: list[Slot]
    items: list[Any]


def unknowns(game: Any, state: State, viewer: int | None) -> list[Unknowns]:
    return [*in_dealing_order(game, state, viewer)]


def in_dealing_order(game: Any, state: State, viewer: int | None) -> Iterator[Unknowns]:
    """Deal each before asking for the next, as an `among` may read what was dealt before it.

    So a card that is chosen from a hidden hand comes from the imagined hand, and not the true one.
    """
    packs: list[Unknowns] = []
    choices: list[tuple[Hidden, list[tuple[Slot, str]]]] = []
    for hidden in declared_secrets(game):
        if hidden._among is None:
            packs += _packs(game, hidden, state, viewer)
        else:
            unseen = [
                (s, f) for f in hidden._fields for s in hidden._unseen(game, state, viewer, f)
            ]
            choices.append((hidden, unseen))
    yield from packs
    if choices[1:]:
        choices.sort(key=lambda each: callable(each[0]._among))
    for hidden, unseen in choices:
        yield from [Unknowns([s], hidden._could_be(s, f, game, state, viewer)) for s, f in unseen]


def _packs(game: Any, hidden: Hidden, state: State, viewer: int | None) -> list[Unknowns]:
    alike: dict[object, Unknowns] = {}
    for slot in hidden._unseen(game, state, viewer):
        back = hidden._back and hidden._back(game, slot[3])
        slots, items = alike.get(back) or alike.setdefault(back, Unknowns([], []))
        slots.append(slot)
        items.append(slot[3])
    for group in alike.values():
        put_in_order(group.items)
    return [*alike.values()]


def deal_again(game: Any, state: State, viewer: int | None, ref: Referee) -> None:
    for _ in range(_MOST_TRIES):
        try:
            return _deal(game, state, viewer, ref)
        except NothingCouldLie:  # such as a hand with no card that could have been chosen
            continue
    return _deal(game, state, viewer, ref)


def _deal(game: Any, state: State, viewer: int | None, ref: Referee) -> None:
    for slots, items in in_dealing_order(game, state, viewer):
        # One pick settles several slots, as the digits of a number do.
        while slots:
            many = len(slots) if len(items) <= _MOST_IN_ONE_PICK else 2
            number = ref.pick(range(perm(len(items), min(many, len(slots)))))
            for holder, key, _, _ in slots[:many]:
                number, at = divmod(number, len(items))
                holder[key] = items.pop(at)
            del slots[:many]
