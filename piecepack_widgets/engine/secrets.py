"""Who may see what. A game says so once, and pictures, words, odds and bots follow from it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import EnumType
from itertools import combinations
from typing import Any, NoReturn

from .chance import Die
from .signatures import takes
from .snapshot import snapshot
from .state import State
from .wording import brief

# Called with the game, the state, the viewer, the entry's seat or key, and the item.
Sees = Callable[[Any, Any, int | None, Any, Any], bool]
Among = Sequence[Any] | Callable[[Any, Any, Any], Sequence[Any]]

HOLDERS = (list, dict, set)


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


_Concealed.__name__ = "kit.HIDDEN"  # which Python's own errors then name
HIDDEN: Any = _Concealed()


# Where an item lies in a state: the list or dict that holds it, its key there, the seat or key
# of the field's entry that it belongs to, and the item. Bots redeal before every move, so it is a
# plain tuple.
Slot = tuple[Any, Any, Any, Any]
Address = tuple[Any, ...]  # a field, and the keys that lead to an item in it


class NothingCouldLie(ValueError):
    """An `among` is empty. In an imagined deal, that shows the deal to be impossible."""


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
        among: Among | Die | None = None,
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
        # One look would use an iterator up, and an Enum would be taken for a function.
        among = [*among] if isinstance(among, Iterator | EnumType) else among
        among = among.faces if isinstance(among, Die) else among
        if not (among is None or callable(among) or isinstance(among, Iterable)):
            raise TypeError(f"among= lists what an item could be, and {brief(among)} is no list.")
        _check_takes("among", among, "game, state, key")
        _check_takes("back", back, "game, item")
        for name, who in fields.items():
            _check_takes(name, who, "game, state, viewer, key, item")
        self._fields, self._among, self._back, self._only_if = fields, among, back, only_if

    def _applies(self, game: Any) -> bool:
        try:
            return not self._only_if or bool(getattr(game, self._only_if))
        except AttributeError as error:
            raise ValueError(
                f"Hidden's only_if is {self._only_if!r}, and {game.title} has no such option."
            ) from error

    def _unseen_among(
        self, slots: list[Slot], field: str, game: Any, state: State, viewer: int | None
    ) -> list[Slot]:
        who = self._fields[field]
        if not isinstance(who, str):
            return [s for s in slots if s[3] is HIDDEN or not who(game, state, viewer, s[2], s[3])]
        is_blind = who == "nobody" or viewer is None
        return slots if is_blind else [slot for slot in slots if slot[2] != viewer]

    def _allowed(self, game: Any, state: State, owner: Any) -> list[Any]:
        among = self._among
        assert among is not None
        return list(among(game, state, owner) if callable(among) else among)

    def _could_be(
        self, slot: Slot, field: str, game: Any, state: State, viewer: int | None
    ) -> list[Any]:
        """Those of `among` that would look the same to the viewer."""
        back, who, owner = self._back, self._fields[field], slot[2]
        alike = items = self._allowed(game, state, owner)
        if not items:
            raise NothingCouldLie(f"among is empty, so nothing could lie unseen in {field}.")
        if back:
            alike = [item for item in alike if back(game, item) == back(game, slot[3])]
        if not isinstance(who, str):
            alike = [item for item in alike if not who(game, state, viewer, owner, item)]
        return alike or items

    def _unseen(self, game: Any, state: State, viewer: int | None, only: str = "") -> list[Slot]:
        found, fields = [], vars(state)
        for field in [only] if only else self._fields:
            if field not in fields:
                raise ValueError(
                    f"Hidden names {field!r}, and the state has no such field. To drop a parent "
                    "class's Hidden, assign None to its name, and give yours another."
                )
            found += self._unseen_among(slots_in(fields, field, None), field, game, state, viewer)
        return found


def _check_takes(name: str, function: object, parameters: str) -> None:
    if callable(function) and not takes(function, len(parameters.split())):
        raise TypeError(f"The function for {name}= must take ({parameters}).")


def slots_in(holder: Any, key: Any, owner: Any) -> list[Slot]:
    value, found = holder[key], []
    if type(value) is set:
        raise TypeError("Keep hidden items in a list, not in a set.")
    if not issubclass(type(value), HOLDERS):  # `isinstance` would count as a look at a stand-in
        return [] if value is None else [(holder, key, owner, value)]
    for inner, item in enumerate(value) if isinstance(value, list) else value.items():
        if issubclass(type(item), HOLDERS):
            found += slots_in(value, inner, inner if owner is None else owner)
        elif item is not None:
            found.append((value, inner, inner if owner is None else owner, item))
    return found


def declarations_of(kind: type) -> tuple[Hidden, ...]:
    """A subclass's takes the place of one with its name only if the two share a field.

    Or a house rule that called its own `secrets` too would turn its parent's face up.
    """
    found: list[tuple[str, type, Hidden]] = []
    for base in kind.__mro__[::-1]:
        for name, new in vars(base).items():
            found = [each for each in found if each[0] != name or _outlives(*each[1:], base, new)]
            if isinstance(new, Hidden):
                found.append((name, base, new))
    return tuple(hidden for _, _, hidden in found)


def _outlives(owner: type, old: Hidden, later: type, new: object) -> bool:
    """Any other value drops it, but only in an heir: another house rule may share the name."""
    if isinstance(new, Hidden):
        return old._fields.keys().isdisjoint(new._fields)
    return not issubclass(later, owner)


def declared_secrets(game: Any) -> list[Hidden]:
    return [each for each in game._declarations if each._applies(game)]


def secret_fields(game: Any) -> list[str]:
    return [field for hidden in declared_secrets(game) for field in hidden._fields]


def fields_with_among(game: Any) -> list[str]:
    """Their items are dealt each on its own, and not out of one pack."""
    declared = (each for each in declared_secrets(game) if each._among is not None)
    return [field for hidden in declared for field in hidden._fields]


def seen_by_owner(game: Any) -> list[str]:
    declared = (entry for hidden in game._declarations for entry in hidden._fields.items())
    return [field for field, who in declared if who == "owner"]


def as_seen(game: Any, state: State, viewer: int | None) -> State:
    """The position with HIDDEN for each item that the viewer may not see."""
    if not (secrets := declared_secrets(game)):
        return state
    seen = state.copy()
    for holder, key, _, _ in [s for hidden in secrets for s in hidden._unseen(game, seen, viewer)]:
        holder[key] = HIDDEN
    return seen


def hidden_slots(game: Any, state: State) -> Iterator[tuple[str, list[Slot]]]:
    """Each secret field, with what an onlooker cannot see of it."""
    for hidden in declared_secrets(game):
        for field in hidden._fields:
            yield field, hidden._unseen(game, state, None, field)


def hidden_items(game: Any, state: State) -> Iterator[tuple[str, Any, Any]]:
    """Each item that an onlooker cannot see, after its field and its seat or key there."""
    return ((field, *slot[2:]) for field, slots in hidden_slots(game, state) for slot in slots)


def by_address(game: Any, state: State) -> dict[Address, Any]:
    """Every item of the secret fields, whoever can see it."""

    def within(address: Address, value: Any) -> Iterator[tuple[Address, Any]]:
        if isinstance(value, list | dict):
            for key, inner in enumerate(value) if isinstance(value, list) else value.items():
                yield from within((*address, key), inner)
        elif value is not None:
            yield address, value

    return dict(each for f in secret_fields(game) for each in within((f,), getattr(state, f)))


def unseen_by_address(game: Any, state: State, viewer: int | None) -> dict[Address, Any]:
    seen = by_address(game, as_seen(game, state, viewer))
    return {at: item for at, item in by_address(game, state).items() if seen[at] is HIDDEN}


def backs_seen(game: Any, state: State, viewer: int | None) -> list[object]:
    """What the unseen items give away, which `as_seen` leaves out."""
    return [
        hidden._back(game, slot[3])
        for hidden in declared_secrets(game)
        if hidden._back
        for slot in hidden._unseen(game, state, viewer)
    ]


def strays(game: Any, state: State) -> Iterator[tuple[str, Any]]:
    """Each hidden item that its `among` leaves out, after its field's name."""
    for hidden in (each for each in declared_secrets(game) if each._among is not None):
        for field in hidden._fields:
            for slot in hidden._unseen(game, state, None, field):
                could_be = hidden._could_be(slot, field, game, state, None)
                if snapshot(slot[3]) not in map(snapshot, could_be):
                    yield field, slot[3]


def ownerless(game: Any, state: State) -> Iterator[str]:
    """The fields that are seen by their owner, and have items but no entry for any seat."""
    for field in filter(vars(state).__contains__, seen_by_owner(game)):
        held = getattr(state, field)
        has_seats = isinstance(held, dict) and any(seat in held for seat in range(game.players))
        if not (has_seats or isinstance(held, list)) and slots_in(vars(state), field, None):
            yield field


def misfits(game: Any, state: State) -> Iterator[str]:
    """A sentence for each sign that what `Hidden` takes for items are not the game's own."""
    for hidden in declared_secrets(game):
        if hidden._among is not None or hidden._back:
            continue
        fields = {name: slots_in(vars(state), name, None) for name in hidden._fields}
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
