"""Bags, decks and hands. Each is a list in the state, and may hold equal items.

A list has no order worth hiding, because each item is picked at random when it is drawn.
"""

from typing import TypeVar

from ..engine.chance import Lot, Referee
from ..engine.likeness import is_alike
from ..engine.stand_ins import LookedAt, StandIn, alike

T = TypeVar("T")


def draw(bag: list[T], ref: Referee, question: str = "", **facts: object) -> T:
    """Take a random item out of a list. A table with real pieces asks `question` about it."""
    if not hasattr(bag, "insert"):
        raise TypeError(f"Keep a bag, a deck or a hand in a list, not in a {type(bag).__name__}.")
    if not bag:
        raise ValueError("There is nothing left to draw. Check that the list is not empty first.")
    items = Lot(bag, question, facts) if question else bag
    item = ref.pick(items, alike(bag) if type(bag[-1]) is StandIn else None)
    try:
        at = bag.index(item)  # the first of like items, as a saved game cannot tell them apart
        while bag[at] is not item and not is_alike(bag[at], item):
            at = bag.index(item, at + 1)
    except LookedAt:  # the odds would have to deal every unseen item to compare them
        at = next(at for at, each in enumerate(bag) if each is item)
    del bag[at]
    return item


def deal(bag: list[T], ref: Referee, number: int, question: str = "", **facts: object) -> list[T]:
    """Draw that many items, or as many as there are."""
    return [draw(bag, ref, question, **facts) for _ in range(min(number, len(bag)))]
