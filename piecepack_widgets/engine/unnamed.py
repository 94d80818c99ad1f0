"""Making the secrets of a set-up position agree with the deal that it was laid over."""

from __future__ import annotations

import warnings
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from enum import Enum
from random import Random
from typing import Any

from .options import plain
from .secrets import Hidden, Slot, slots_in
from .shaping import is_thing
from .snapshot import snapshot
from .state import State
from .wording import brief, listing

_MOST_SUGGESTED = 6
_FEWEST_IN_A_PACK = 8  # fewer may all differ by chance


def read_names(game: Any, state: State, named: Container[str]) -> None:
    for hidden in (each for each in game._declarations if each._among is not None):
        for field in filter(named.__contains__, hidden._fields):
            _read_names(game, hidden, state, field)


def keep_packs_whole(
    game: Any, dealt: State, state: State, named: Container[str], rng: Random
) -> None:
    for hidden in (each for each in game._declarations if each._among is None):
        _keep_the_pack_whole(game, hidden, dealt, state, named, rng)


def _read_names(game: Any, hidden: Hidden, state: State, field: str) -> None:
    """A field that begins empty has only its `among` to say what an entry stands for."""
    for holder, key, owner, item in slots_in(vars(state), field, None):
        allowed = hidden._allowed(game, state, owner)
        meant = [each for each in allowed if (type(each), each) == (type(item), item)]
        if meant := meant or [each for each in allowed if plain(item) in _spellings(each)]:
            holder[key] = meant[0]
        elif type(item) is str and allowed and str not in map(type, allowed):
            some = listing((repr(str(each)) for each in allowed[:_MOST_SUGGESTED]), "or")
            raise ValueError(f"{field} cannot hold {brief(item)}. Name one such as {some}.")


def _spellings(item: Any) -> list[Any]:
    return [str(item), plain(item), *([item.name, item.value] if isinstance(item, Enum) else [])]


def _keep_the_pack_whole(
    game: Any, hidden: Hidden, dealt: State, state: State, named: Container[str], rng: Random
) -> None:
    """An item that the position names leaves the place where it was dealt. Those that it displaces
    join the deck, from which that place is filled."""
    fields = [*hidden._fields, *_open_piles(hidden, dealt, state)]
    free = [name for name in fields if name not in named]
    if free == fields:
        return
    _warn_of_a_double(_items(dealt, hidden._fields), state, hidden._fields.keys() - free)
    before, after = _items(dealt, fields), _items(state, fields)
    surplus, lost = _tally(after) - _tally(before), _tally(before) - _tally(after)
    displaced = [item for item in before if _counts_off(lost, item)]
    unseen = [name for name in free if hidden._fields.get(name) == "nobody"]

    def back(item: Any) -> object:
        return hidden._back and hidden._back(game, item)

    for look in dict.fromkeys(map(back, before)):
        deck = _deck_among(slot[0] for slot in _slots(state, unseen) if back(slot[3]) == look)
        spare = [item for item in deck if back(item) == look and not _counts_off(surplus, item)]
        spare += [item for item in displaced if back(item) == look]
        unfilled = []
        for holder, key, _, item in _slots(state, free):
            if holder is not deck and back(item) == look and _counts_off(surplus, item):
                if spare:
                    holder[key] = spare.pop(rng.randrange(len(spare)))  # a deck is not shuffled
                elif any(holder is hand for hand in _hands(game, hidden, state)):
                    unfilled.append((holder, key))
        for hand, key in reversed(unfilled):
            del hand[key]
        deck[:] = [*(item for item in deck if back(item) != look), *spare]


def _warn_of_a_double(pack: list[Any], state: State, named: Iterable[str]) -> None:
    """It is not refused, as play may bring in more of a card than the opening has."""
    is_single = len(pack) >= _FEWEST_IN_A_PACK and _all_differ(pack)
    given = _items(state, sorted(named)) if is_single else []
    if doubles := [item for item in given if item in pack and given.count(item) > 1]:
        text = f"The position has {brief(str(doubles[0]))} twice, and the deal has only one."
        warnings.warn(text, stacklevel=1)


def _hands(game: Any, hidden: Hidden, state: State) -> Iterator[list[Any]]:
    """Each seat's list in a secret field. One with no empty places can do with fewer items."""
    for field in (getattr(state, name) for name in hidden._fields):
        if type(field) in (list, dict) and len(field) == game.players:
            entries = field.values() if type(field) is dict else field
            yield from (each for each in entries if type(each) is list and None not in each)


def _deck_among(holders: Iterable[Any]) -> list[Any]:
    """Only the longest list may change its length, and not if it has empty places."""
    lists = (each for each in holders if type(each) is list and None not in each)
    return max(lists, key=len, default=[])


def _open_piles(hidden: Hidden, dealt: State, state: State) -> Iterator[str]:
    """The public fields where such items lie, but for those that only repeat hidden ones."""
    pack = _items(dealt, hidden._fields)
    kinds = {type(item) for item in pack if is_thing(item)}
    is_single = _all_differ(pack)
    for name, opening in vars(dealt).items():
        if name not in hidden._fields and (type(opening) in (list, dict) or is_thing(opening)):
            with suppress(TypeError):  # it holds sets
                before, after = _items(dealt, [name]), _items(state, [name])
                repeats = is_single and any(item in pack for item in before)
                if kinds.issuperset(map(type, before + after)) and not repeats:
                    yield name


def _tally(items: list[Any]) -> Counter[str]:
    return Counter(repr(snapshot(item)) for item in items)


def _all_differ(items: list[Any]) -> bool:
    return len(_tally(items)) == len(items)


def _counts_off(left: Counter[str], item: object) -> bool:
    left[contents := repr(snapshot(item))] -= 1
    return left[contents] >= 0


def _slots(state: State, fields: Iterable[str]) -> list[Slot]:
    return [slot for name in fields for slot in slots_in(vars(state), name, None)]


def _items(state: State, fields: Iterable[str]) -> list[Any]:
    return [slot[3] for slot in _slots(state, fields)]
