"""Making the secrets of a set-up position agree with the deal that it was laid over."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Iterable
from typing import Any

from .secrets import Hidden, Slot, declared_secrets, slots_in
from .shaping import is_thing
from .state import State
from .wording import brief, listing

_MOST_SUGGESTED = 6


def reconcile(game: Any, dealt: State, state: State, named: Container[str]) -> None:
    for hidden in declared_secrets(game):
        if hidden._among is None:
            _keep_the_pack_whole(game, hidden, dealt, state, named)
        else:
            for field in filter(named.__contains__, hidden._fields):
                _read_names(game, hidden, state, field)


def _read_names(game: Any, hidden: Hidden, state: State, field: str) -> None:
    """A field that begins empty has only its `among` to say what a name in it stands for."""
    for holder, key, owner, item in slots_in(vars(state), field, None):
        allowed = hidden._allowed(game, state, owner) if isinstance(item, str) else []
        if allowed and not any(isinstance(each, str) for each in allowed):
            by_name = {str(each): each for each in allowed}
            if item not in by_name:
                some = listing(map(repr, [*by_name][:_MOST_SUGGESTED]), "or")
                raise ValueError(f"{field} cannot hold {brief(item)}. Name one such as {some}.")
            holder[key] = by_name[item]


def _keep_the_pack_whole(
    game: Any, hidden: Hidden, dealt: State, state: State, named: Container[str]
) -> None:
    """An item that the position names leaves the place where it was dealt, and those that it
    displaces fill that place or go to the deck."""
    fields = [*hidden._fields, *_open_piles(hidden, dealt, state)]
    free = [name for name in fields if name not in named]
    before, after = _items(dealt, fields), _items(state, fields)
    surplus = Counter(map(repr, after)) - Counter(map(repr, before))
    lost = Counter(map(repr, before)) - Counter(map(repr, after))
    spare = [item for item in before if _counts_off(lost, item)]
    decks = [name for name in free if _is_deck(hidden, state, name)]
    if decks:
        free.remove(decks[0])
        deck = getattr(state, decks[0])
        spare[:0] = [item for item in deck if not _counts_off(surplus, item)]
    back = hidden._back or (lambda game, item: None)
    for holder, key, _, item in _slots(state, free):
        alike = (at for at in range(len(spare))[::-1] if back(game, spare[at]) == back(game, item))
        if _counts_off(surplus, item) and (at := next(alike, None)) is not None:
            holder[key] = spare.pop(at)
    if decks:
        deck[:] = spare


def _open_piles(hidden: Hidden, dealt: State, state: State) -> Iterable[str]:
    """The public fields where such items lie, and not those that only repeat a hidden one."""
    pack = _items(dealt, hidden._fields)
    kinds = {type(item) for item in pack if is_thing(item)}
    for name, opening in vars(dealt).items():
        if name not in hidden._fields and (is_thing(opening) or type(opening) in (list, dict)):
            try:
                before, after = _items(dealt, [name]), _items(state, [name])
            except TypeError:  # it holds sets
                continue
            if kinds >= {*map(type, before + after)} and not any(each in pack for each in before):
                yield name


def _is_deck(hidden: Hidden, state: State, name: str) -> bool:
    """Whether it is one unseen list, with no gaps, whose length can give and take."""
    held = getattr(state, name)
    return hidden._fields.get(name) == "nobody" and held == _items(state, [name])


def _counts_off(left: Counter[str], item: object) -> bool:
    left[repr(item)] -= 1
    return left[repr(item)] >= 0


def _slots(state: State, fields: Iterable[str]) -> list[Slot]:
    return [slot for name in fields for slot in slots_in(vars(state), name, None)]


def _items(state: State, fields: Iterable[str]) -> list[Any]:
    return [slot[3] for slot in _slots(state, fields)]
