"""Keeping secrets out of scenes, descriptions and the log."""

from collections.abc import Callable
from contextvars import ContextVar
from enum import Enum
from typing import Any, NoReturn, TypeVar, cast

from .chance import Referee
from .redealing import deal_again
from .secrets import HIDDEN, HOLDERS, as_seen, declared_secrets, slots_in
from .state import State
from .wording import Withheld, brief, plainly

T = TypeVar("T")
S = TypeVar("S", bound=State)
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


def backs(game: Any, state: S) -> S:
    """A scene's position with each HIDDEN that has a `back` replaced by what that gives away."""
    if not any(each._back for each in game._declarations):
        raise ValueError("backs needs a kit.Hidden with a back=, to say what a back gives away.")
    return _with_backs(game, state, lambda back: back)


def backs_in_words(game: Any, state: S) -> S:
    def told(back: object) -> object:
        return f"{HIDDEN} ({plainly(back)})" if isinstance(back, str | int | Enum) else HIDDEN

    return _with_backs(game, state, told)


def _with_backs(game: Any, state: S, shown: Callable[[object], object]) -> S:
    backed = [
        (f, each._back) for each in declared_secrets(game) if each._back for f in each._fields
    ]
    if not (backed and (showing := _SHOWING.get())):
        return state

    def turned(seen: Any, true: Any, back: Callable[[Any, Any], object]) -> Any:
        """A scene may have trimmed its state, and what no longer lines up stays hidden."""
        if seen is HIDDEN:
            is_item = not (true is HIDDEN or true is None or isinstance(true, HOLDERS))
            return shown(back(game, true)) if is_item else HIDDEN
        if isinstance(seen, list) and isinstance(true, list) and len(seen) == len(true):
            return [turned(one, other, back) for one, other in zip(seen, true, strict=True)]
        if isinstance(seen, dict) and isinstance(true, dict):
            return {key: turned(item, true.get(key), back) for key, item in seen.items()}
        return seen

    twin = state.copy()
    for field, back in backed:
        setattr(twin, field, turned(getattr(twin, field), getattr(showing[1], field), back))
    return twin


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
        if not any(field in hidden._fields for hidden in game._declarations):
            raise ValueError(
                f"No kit.Hidden names {brief(field)}, so this Secret would be told to all."
            )
        holder, key = vars(state), field
        try:
            for inner in self._keys:
                holder, key = holder[key], inner
            item = holder[key]
        except (LookupError, TypeError):
            path = "".join(f"[{brief(inner)}]" for inner in self._keys)
            raise ValueError(
                f"A Secret names state.{field}{path}, and nothing lies there as ref.say is called."
            ) from None
        slots = slots_in(holder, key, self._keys[0] if self._keys else None)
        for hidden in declared_secrets(game):
            if field in hidden._fields and hidden._unseen_among(slots, field, game, state, viewer):
                return Withheld(self._instead)
        is_several = issubclass(type(item), HOLDERS)
        return ", ".join(str(slot[3]) for slot in slots) if is_several else item


def facts_for(game: Any, facts: dict[str, object], viewer: int | None) -> dict[str, object]:
    """The same dict, if none of its facts is a secret."""
    for fact in facts.values():
        if type(fact) in (list, tuple) and Secret in map(type, cast(list[object], fact)):
            raise TypeError("Pass each Secret to ref.say as a fact of its own, and not in a list.")
    if Secret not in map(type, facts.values()):
        return facts
    return {
        name: fact._told_to(game, viewer) if type(fact) is Secret else fact
        for name, fact in facts.items()
    }
