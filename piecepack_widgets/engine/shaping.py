"""A set-up position is JSON, so the opening position says where other types belong."""

from __future__ import annotations

import json
import re
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cached_property
from itertools import repeat
from typing import Any

from .options import plain
from .snapshot import attributes_of
from .state import is_immutable
from .wording import brief, listing

_GROUPS = (list, tuple, set, frozenset)
_SQUARE = re.compile(r"square:\((-?\d+(?:, -?\d+)+)\)")  # as a key, which JSON wants as text
_ANNOTATED = ContextVar("annotated", default=True)


@contextmanager
def without_annotations() -> Iterator[None]:
    """Read positions as the first release did, which left an empty field's entries as written."""
    token = _ANNOTATED.set(False)
    try:
        yield
    finally:
        _ANNOTATED.reset(token)


class Shape:
    """The types of an opening's fields, and the cards, tiles and other things that are in them.

    Unless it `is_final`, an `arrange` of the game's own comes next, and may read the text itself.
    """

    def __init__(self, opening: Any, is_final: bool = True) -> None:
        self._is_final, self._values = is_final, attributes_of(opening)
        self.unread: list[str] = []  # why each entry so far was left as it was written
        declared = fields(opening) if is_dataclass(opening) else ()
        self._annotations = {field.name: str(field.type) for field in declared}

    @cached_property
    def _things(self) -> dict[type, dict[str, list[Any]]]:
        """Each class's, by how a position may write them: by name, or a named tuple as a list."""
        found: dict[type, dict[str, list[Any]]] = {}
        for thing in _things_in([*self._values.values()]):
            for written in (str(thing), plain(thing)):
                found.setdefault(type(thing), {}).setdefault(repr(written), []).append(thing)
        return found

    def put(self, state: Any, name: str, value: Any) -> None:
        """Set a field. An odd entry only warns, as a saved game with one must still open."""
        setattr(state, name, self.like(getattr(state, name), value, name))
        while self.unread:
            warnings.warn(f"{self.unread.pop()} It is left as it was written.", stacklevel=1)

    def blame(self, entries: Mapping[str, Any]) -> str:
        """The first entry that would be left as it was written, for a position that has failed."""
        with suppress(ValueError, TypeError):
            for name in filter(self._values.__contains__, entries):
                self.like(self._values[name], entries[name], name)
        return next(iter(self.unread), "")

    def like(self, model: Any, value: Any, name: str) -> Any:
        """The value of the field `name`, with the tuples, sets, keys and things of its model."""
        if isinstance(model, _GROUPS) and isinstance(value, list):
            is_record = isinstance(model, tuple) and len(model) == len(value)
            models = model if is_record else repeat(next(iter(model), None))
            items = [self.like(like, item, name) for like, item in zip(models, value, strict=False)]
            if not hasattr(model, "__match_args__"):  # which a named tuple has
                return type(model)(items)
            if is_record:
                return type(model)(*items)
        if isinstance(model, Enum) and value is not None:
            named = type(model).__members__
            return named[value] if isinstance(value, str) and value in named else type(model)(value)
        if type(model) is dict and type(value) is dict:
            return dict(self._entry_like(model, key, item, name) for key, item in value.items())
        if model is None:
            if (thing := self._annotated(value, name)) is not None:
                return thing
            return tuple(self.like(None, v, name) for v in value) if type(value) is list else value
        is_number = (type(model), type(value)) == (float, int)
        if value is None or type(value) is type(model) or is_number:
            return value
        if (thing := self._thing(type(model), value)) is not None:
            return thing
        if isinstance(model, _GROUPS) and not model:
            raise ValueError(f"{name} must be a list, not {brief(value)}.")
        like = str(model) if is_thing(model) else model
        advice = ""
        if type(value) is str and is_thing(model) and isinstance(model, tuple):
            advice = " Only what is in the opening has a name; write any other by its fields."
        elif (type(model), type(value)) == (str, int):
            advice = " It is text, so put it in quotes."
        raise ValueError(f"{name} must be like {brief(like)}, not {brief(value)}.{advice}")

    def _thing(self, kind: type, value: Any) -> Any:
        found = self._things.get(kind, {}).get(repr(value), [])
        if any(other != found[0] for other in found):
            raise ValueError(f"{brief(value)} is the name of several different things.")
        return next(iter(found), None)

    def _annotated(self, value: Any, name: str) -> Any:
        """Where the opening is empty, a field such as `pile: list[Card]` says what it holds."""
        annotation = self._annotations.get(name, "") if self._is_final and _ANNOTATED.get() else ""
        words = re.findall(r"\w+", annotation)
        kinds = [kind for kind in self._things if kind.__name__ in words]
        for kind in kinds:
            if (thing := self._thing(kind, value)) is not None:
                return thing
        if kinds and type(value) is str and "str" not in words:
            kind_names = listing((kind.__name__ for kind in kinds), "or")
            self.unread.append(f"{brief(value)} in {name} is the name of no {kind_names}.")
        return None

    def _entry_like(self, model: dict[Any, Any], key: Any, item: Any, name: str) -> tuple[Any, Any]:
        first = next(iter(model), None)
        if {*map(type, model)} == {int} and re.fullmatch(r"-?\d+", str(key)):
            key = int(key)
        elif self._is_final and model and all(isinstance(k, tuple) or is_thing(k) for k in model):
            key = self._like_or_as_it_is(first, key, f"A key of {name}")
        like = model.get(key, model.get(first))
        if like is None:
            return key, item if (thing := self._annotated(item, name)) is None else thing
        if not self._is_final and [*_things_in(like)]:
            return key, item
        if is_thing(like) and {*map(type, model.values())} == {type(like)}:
            return key, self._like_or_as_it_is(like, item, name)
        with suppress(ValueError):  # a dict may hold things of several kinds
            item = self.like(like, item, name)
        return key, item

    def _like_or_as_it_is(self, model: Any, value: Any, name: str) -> Any:
        try:
            return self.like(model, plain(value), name)
        except ValueError as error:
            self.unread.append(str(error))
            return value


def as_json(value: Any, default: Callable[[Any], Any] | None = None) -> Any:
    """A private copy, in the form that a saved game will bring back."""
    with_text = _rekeyed(plain(value), square_as_text)
    return json.loads(json.dumps(with_text, allow_nan=False, default=default))


def with_squares(data: Any) -> Any:
    """What `as_json` gave, with tuples again for the keys that were squares."""
    return _rekeyed(data, text_as_square)


def _rekeyed(value: Any, change: Callable[[Any], Any]) -> Any:
    if isinstance(value, dict):
        return {change(key): _rekeyed(item, change) for key, item in value.items()}
    return [_rekeyed(item, change) for item in value] if isinstance(value, list) else value


def square_as_text(key: Any) -> Any:
    text = f"square:{tuple(plain(key))}" if isinstance(key, tuple) else ""
    return text if _SQUARE.fullmatch(text) else key


def text_as_square(key: str) -> Any:
    return tuple(map(int, found[1].split(","))) if (found := _SQUARE.fullmatch(key)) else key


def lists_by_seat(game: Any, state: Any) -> set[str]:
    """The fields that have an entry a seat."""
    held = attributes_of(state).items()
    return {name for name, each in held if isinstance(each, list) and len(each) == game.players}


def is_thing(value: object) -> bool:
    """Whether it is a named tuple or a frozen dataclass, with a name of its own."""
    is_record = hasattr(value, "__match_args__") and is_immutable(value)
    return is_record and type(value).__str__ is not object.__str__


def _things_in(value: Any) -> Iterator[Any]:
    if is_thing(value):
        yield value
    elif isinstance(value, (*_GROUPS, dict)):
        for item in (*value, *value.values()) if isinstance(value, dict) else value:
            yield from _things_in(item)
