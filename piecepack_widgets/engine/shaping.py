"""A set-up position is JSON, so the opening position says where other types belong."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import Enum
from functools import cached_property
from itertools import repeat
from typing import Any

from .options import plain
from .wording import brief

_GROUPS = (list, tuple, set, frozenset)
_SQUARE = re.compile(r"\(-?\d+(, ?-?\d+)+\)")


class Shape:
    """The types of an opening's fields, and the cards, tiles and other things that are in them."""

    def __init__(self, opening: Any) -> None:
        self._fields = [*vars(opening).values()]

    @cached_property
    def _things(self) -> dict[tuple[type, str], Any]:
        return {(type(thing), str(thing)): thing for thing in _things_in(self._fields)}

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
        if model is None and type(value) is list:
            record = tuple(self.like(None, item, name) for item in value)
            tuples = (thing for thing in self._things.values() if isinstance(thing, tuple))
            return next((thing for thing in tuples if thing == record), record)
        if model is None:
            return value
        is_number = (type(model), type(value)) == (float, int)
        if value is None or type(value) is type(model) or is_number:
            return value
        if type(value) is str and (type(model), value) in self._things:
            return self._things[type(model), value]
        like = str(model) if _is_thing(model) else model
        raise ValueError(f"{name} must be like {brief(like)}, not {brief(value)}.")

    def _entry_like(self, model: dict[Any, Any], key: Any, item: Any, name: str) -> tuple[Any, Any]:
        kinds = {*map(type, model)}
        if kinds == {int} and re.fullmatch(r"-?\d+", key):
            key = int(key)
        elif kinds <= {tuple} and _SQUARE.fullmatch(key):
            key = tuple(map(int, key[1:-1].split(",")))
        elif kinds == {tuple}:
            raise ValueError(f"{name} has keys like {brief(next(iter(model)))}, not {brief(key)}.")
        if (like := model.get(key, next(iter(model.values()), None))) is not None:
            with suppress(ValueError):  # a dict may hold things of several kinds
                item = self.like(like, item, name)
        return key, item


def as_json(value: Any, default: Callable[[Any], Any] | None = None) -> Any:
    """A private copy, in the form that a saved game will bring back."""
    return json.loads(json.dumps(_squares_as_text(plain(value)), allow_nan=False, default=default))


def _squares_as_text(value: Any) -> Any:
    if isinstance(value, dict):
        return {
            str(tuple(plain(key))) if _is_square(key) else key: _squares_as_text(item)
            for key, item in value.items()
        }
    return [*map(_squares_as_text, value)] if isinstance(value, list) else value


def _is_square(key: object) -> bool:
    return type(key) is tuple and bool(_SQUARE.fullmatch(str(tuple(plain(key)))))


def _is_thing(value: object) -> bool:
    """Whether it has a name of its own, and cannot change, so that two fields may share it."""
    has_name = type(value).__str__ is not object.__str__ and not isinstance(value, str)
    return has_name and type(value).__hash__ not in (None, object.__hash__)


def _things_in(value: Any) -> Iterator[Any]:
    if _is_thing(value):
        yield value
    elif isinstance(value, (*_GROUPS, dict)):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _things_in(item)
