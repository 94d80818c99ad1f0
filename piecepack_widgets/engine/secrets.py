"""Who may see what. A game says so once, and pictures, words, odds and bots follow from it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextvars import ContextVar
from itertools import combinations
from math import perm
from typing import Any, NamedTuple, NoReturn, TypeVar

from .chance import Referee
from .state import State
from .wording import brief

T = TypeVar("T")
# Called with the game, the state, the viewer, the entry's seat or key, and the item.
Sees = Callable[[Any, Any, int | None, Any, Any], bool]
Among = Sequence[Any] | Callable[[Any, Any, Any], Sequence[Any]]

_HOLDERS = (list, dict, set)
_MOST_IN_ONE_PICK = 14  # items; a pick among the orders of more would not be fair


class _Concealed:
    """What `scene` and `describe` find in place of an item that the viewer may not see."""

    def __repr__(self) -> str:
        return "?"

    def __reduce__(self) -> str:
        return "HIDDEN"

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(
            f"This item is hidden from the viewer, so it has no {name!r}. "
            "First ask whether it `is kit.HIDDEN`."
        )


HIDDEN: Any = _Concealed()


# Where an item lies in a state: the list or dict that holds it, its key there, the seat or key
# of the field's entry that it belongs to, and the item. Bots redeal before every move, so it is a
# plain tuple.
Slot = tuple[Any, Any, Any, Any]


class Hidden:
    """Fields of the state that are secret: `secrets = Hidden(hands="owner", deck="nobody")`.

    Lists and dicts in a field hold its items, and None is an empty place that all can see. What a
    seat cannot see could lie in any of the unseen places, or with `among` could be any of those.
    `back(game, item)` is what the back of an item gives away. `only_if` names the option that
    makes the fields secret.
    """

    def __init__(
        self,
        *,
        among: Among | None = None,
        back: Callable[[Any, Any], object] | None = None,
        only_if: str = "",
        **fields: str | Sees,
    ) -> None:
        if not fields:
            raise ValueError('Hidden needs a field of the state, as in Hidden(hands="owner").')
        for name, who in fields.items():
            if not callable(who) and who not in ("owner", "nobody"):
                raise ValueError(
                    f'{name} is seen by "owner", by "nobody" or as a function says, '
                    f"not by {brief(who)}."
                )
        self._fields, self._among, self._back, self._only_if = fields, among, back, only_if

    def _applies(self, game: Any) -> bool:
        return not self._only_if or bool(getattr(game, self._only_if))

    def _unseen_among(
        self, slots: list[Slot], field: str, game: Any, state: State, viewer: int | None
    ) -> list[Slot]:
        who = self._fields[field]
        if not isinstance(who, str):
            return [s for s in slots if s[3] is HIDDEN or not who(game, state, viewer, s[2], s[3])]
        is_blind = who == "nobody" or viewer is None
        return slots if is_blind else [slot for slot in slots if slot[2] != viewer]

    def _could_be(
        self, slot: Slot, field: str, game: Any, state: State, viewer: int | None
    ) -> list[Any]:
        """Those of `among` that would look the same to the viewer."""
        among, back, who, owner = self._among, self._back, self._fields[field], slot[2]
        assert among is not None
        alike = items = list(among(game, state, owner) if callable(among) else among)
        if back:
            alike = [item for item in alike if back(game, item) == back(game, slot[3])]
        if not isinstance(who, str):
            alike = [item for item in alike if not who(game, state, viewer, owner, item)]
        return alike or items

    def _unseen(self, game: Any, state: State, viewer: int | None, only: str = "") -> list[Slot]:
        found, fields = [], vars(state)
        for field in [only] if only else self._fields:
            if field not in fields:
                raise ValueError(f"Hidden names {field!r}, and the state has no such field.")
            found += self._unseen_among(_slots(fields, field, None), field, game, state, viewer)
        return found


def _slots(holder: Any, key: Any, owner: Any) -> list[Slot]:
    value, found = holder[key], []
    if type(value) is set:
        raise TypeError("Keep hidden items in a list, not in a set.")
    if not issubclass(type(value), _HOLDERS):  # `isinstance` would count as a look at a stand-in
        return [] if value is None else [(holder, key, owner, value)]
    for inner, item in enumerate(value) if isinstance(value, list) else value.items():
        if issubclass(type(item), _HOLDERS):
            found += _slots(value, inner, inner if owner is None else owner)
        elif item is not None:
            found.append((value, inner, inner if owner is None else owner, item))
    return found


def declared_secrets(game: Any) -> list[Hidden]:
    return [each for each in game._declarations if each._applies(game)]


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
            group.items.sort(key=repr)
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


def as_seen(game: Any, state: State, viewer: int | None) -> State:
    """The position with HIDDEN for each item that the viewer may not see."""
    if not (secrets := declared_secrets(game)):
        return state
    seen = state.copy()
    for holder, key, _, _ in [s for hidden in secrets for s in hidden._unseen(game, seen, viewer)]:
        holder[key] = HIDDEN
    return seen


# While a scene is being made: the position that it was given, and the true one.
_SHOWING: ContextVar[tuple[State, State] | None] = ContextVar("showing", default=None)


def discreetly(show: Callable[[Any, Any, Any], T], game: Any, state: State, view: Any) -> T:
    """Call a `scene` or a `describe` with only what the viewer may see."""
    seen = as_seen(game, state, view.seat)
    token = _SHOWING.set((seen, _behind(state)))
    try:
        return show(game, seen, view)
    finally:
        _SHOWING.reset(token)


def _behind(state: State) -> State:
    showing = _SHOWING.get()
    return showing[1] if showing and showing[0] is state else state


def believable(game: Any, seen: State, viewer: int | None) -> State:
    """A scene's position with some item for each HIDDEN, so that the rules can be asked about it.

    They are dealt afresh, and so the answer gives nothing away.
    """
    if (true := _behind(seen)) is seen:
        return seen
    deal_again(game, twin := true.copy(), viewer, Referee(0))
    return twin


def misfits(game: Any, state: State) -> Iterator[str]:
    """A sentence for each sign that what `Hidden` takes for items are not the game's own."""
    for hidden in declared_secrets(game):
        if hidden._among is not None or hidden._back:
            continue
        fields = {name: _slots(vars(state), name, None) for name in hidden._fields}
        for name, slots in fields.items():
            if any(isinstance(slot[0], Counter) for slot in slots):
                yield f"{name} has a Counter, and everybody sees its keys."
        items = {name: [slot[3] for slot in slots] for name, slots in fields.items() if slots[1:]}
        for (one, these), (other, those) in combinations(items.items(), 2):
            if {*map(type, these)}.isdisjoint(map(type, those)):
                yield (
                    f"Bots would swap {brief(these[0])} in {one} for {brief(those[0])} in {other}, "
                    "which is another kind of thing."
                )


class Secret:
    """A fact for `ref.say` that only those who may see it are told: `Secret(state, "hands", 0)`.

    After the field come the keys that lead to the item, or to a list of them. Others read
    `instead`. The item is the one that lies there when `ref.say` is called.
    """

    def __init__(self, state: State, field: str, *keys: Any, instead: str = "something") -> None:
        self._state, self._field, self._keys, self._instead = state, field, keys, instead

    def __str__(self) -> NoReturn:
        raise TypeError("A Secret has no text of its own. Pass it to ref.say as a fact.")

    def _told_to(self, game: Any, viewer: int | None) -> object:
        state, field = self._state, self._field
        holder, key = vars(state), field
        for inner in self._keys:
            holder, key = holder[key], inner
        owner = self._keys[0] if self._keys else None
        slots = _slots(holder, key, owner)
        for hidden in declared_secrets(game):
            if field in hidden._fields and hidden._unseen_among(slots, field, game, state, viewer):
                return self._instead
        return (
            ", ".join(str(slot[3]) for slot in slots)
            if issubclass(type(holder[key]), _HOLDERS)
            else holder[key]
        )


def facts_for(game: Any, facts: dict[str, object], viewer: int | None) -> dict[str, object]:
    """The same dict, if none of its facts is a secret."""
    if Secret not in map(type, facts.values()):
        return facts
    return {
        name: fact._told_to(game, viewer) if type(fact) is Secret else fact
        for name, fact in facts.items()
    }
