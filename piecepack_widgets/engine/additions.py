"""The fields that house rules have added to a state, which the game's own scene and words omit."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import lru_cache
from typing import Any, NamedTuple

from .chance import Referee
from .clashes import ours
from .extending import added_fields
from .game import AnyGame
from .scene import View
from .secrets import HIDDEN, as_seen
from .shaping import lists_by_seat
from .state import State
from .wording import name_in_words, plainly

_MOST_BLANKS = 4  # more question marks could not be counted at a glance


class Addition(NamedTuple):
    """A field, or one seat's entry in it."""

    label: str
    value: Any
    seat: int | None


def additions(game: AnyGame, seen: State) -> Iterator[Addition]:
    """With a `redeal` of the game's own, there is no telling which are secret, so none is shown."""
    names = [name for name in added_fields(type(seen)) if not name.startswith("_")]
    if not names or ours(game).supplies("redeal"):
        return
    by_seat = lists_by_seat(game, seen)
    for name in names:
        label, value = name_in_words(name), getattr(seen, name)
        if name in by_seat and name in _begun_by_seat(game):
            yield from (Addition(label, entry, seat) for seat, entry in enumerate(value))
        else:
            yield Addition(label, value, None)


@lru_cache(maxsize=16)
def _begun_by_seat(game: AnyGame) -> set[str]:
    """A list that grows may be that long by chance."""
    return lists_by_seat(game, game.setup(Referee(0)))


def description(game: AnyGame, state: State, view: View) -> str:
    """The game's words for a position, and then what house rules have added."""
    words = ours(game).describe(state, view)
    if not added_fields(type(state)):
        return words
    entries: dict[str, list[str]] = {}
    for label, value, seat in additions(game, as_seen(game, state, view.seat)):
        whose = "" if seat is None or game.players == 1 else f" for {view.names[seat]}"
        entries.setdefault(label, []).append(readable(value) + whose)
    said = {line.partition(":")[0] for line in words.splitlines()}
    lines = (f"{label}: {'; '.join(told)}" for label, told in entries.items() if label not in said)
    return "\n".join([words, *lines]).lstrip("\n")


def readable(value: Any) -> str:
    if type(value) is list and len(value) > _MOST_BLANKS and all(each is HIDDEN for each in value):
        return f"{len(value)} hidden"
    return plainly(_tidied(value))


def _tidied(value: Any) -> Any:
    """Without Python's own ways of writing an enum, a dataclass or a long fraction."""
    kind: Any = type(value)
    if kind in (list, tuple):
        return [*map(_tidied, value)]
    if kind in (set, frozenset):
        return {*map(_tidied, value)} if all(isinstance(each, Enum) for each in value) else value
    if kind is dict:
        return {_tidied(k) if isinstance(k, Enum) else k: _tidied(v) for k, v in value.items()}
    if isinstance(value, Enum) and kind.__str__ is Enum.__str__:
        return str(value.name).lower().replace("_", " ")
    if is_dataclass(kind) and kind.__str__ is object.__str__:
        return [getattr(value, each.name, None) for each in fields(value) if each.repr]
    return round(value, 2) if kind is float else value
