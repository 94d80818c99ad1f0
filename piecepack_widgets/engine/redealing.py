"""Dealing again whatever a viewer cannot see."""

from math import perm
from typing import Any, NamedTuple

from .chance import Referee
from .likeness import put_in_order
from .secrets import Slot, declared_secrets
from .state import State

_MOST_IN_ONE_PICK = 14  # items; a pick among the orders of more would not be fair


class Unknowns(NamedTuple):
    """Places that a viewer cannot see, and the items that they share out between them.

    The items are in an order that does not depend on where they really are.
    """

    slots: list[Slot]
    items: list[Any]


def unknowns(game: Any, state: State, viewer: int | None) -> list[Unknowns]:
    found = []
    for hidden in declared_secrets(game):
        if hidden._among is not None:
            for field in hidden._fields:
                for slot in hidden._unseen(game, state, viewer, field):
                    could_be = hidden._could_be(slot, field, game, state, viewer)
                    found.append(Unknowns([slot], could_be))
            continue
        alike: dict[object, Unknowns] = {}
        for slot in hidden._unseen(game, state, viewer):
            back = hidden._back and hidden._back(game, slot[3])
            slots, items = alike.get(back) or alike.setdefault(back, Unknowns([], []))
            slots.append(slot)
            items.append(slot[3])
        for group in alike.values():
            put_in_order(group.items)
            found.append(group)
    return found


def deal_again(game: Any, state: State, viewer: int | None, ref: Referee) -> None:
    for slots, items in unknowns(game, state, viewer):
        # One pick settles several slots, as the digits of a number do.
        while slots:
            many = len(slots) if len(items) <= _MOST_IN_ONE_PICK else 2
            number = ref.pick(range(perm(len(items), min(many, len(slots)))))
            for holder, key, _, _ in slots[:many]:
                number, at = divmod(number, len(items))
                holder[key] = items.pop(at)
            del slots[:many]
