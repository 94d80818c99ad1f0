"""A set-up position is JSON, so the opening position says where other types belong."""

from __future__ import annotations

import re
from contextlib import suppress
from enum import Enum
from itertools import repeat
from typing import Any

from .wording import brief


def shaped_like(model: Any, value: Any, name: str) -> Any:
    """The value of the field `name`, with the tuples, sets and numbered keys of its model."""
    if isinstance(model, list | tuple | set | frozenset) and isinstance(value, list):
        is_record = isinstance(model, tuple) and len(model) == len(value)
        models = model if is_record else repeat(next(iter(model), None))
        items = [shaped_like(like, item, name) for like, item in zip(models, value, strict=False)]
        if not hasattr(model, "__match_args__"):  # which a named tuple has
            return type(model)(items)
        if is_record:
            return type(model)(*items)
    if isinstance(model, Enum) and value is not None:
        named = type(model).__members__
        return named[value] if isinstance(value, str) and value in named else type(model)(value)
    if type(model) is dict and type(value) is dict:
        return dict(_entry_like(model, key, item, name) for key, item in value.items())
    if model is None:
        return tuple(shaped_like(None, v, name) for v in value) if type(value) is list else value
    if (
        value is not None
        and type(value) is not type(model)
        and (type(model), type(value)) != (float, int)
    ):
        raise ValueError(f"{name} must be like {brief(model)}, not {brief(value)}.")
    return value


def _entry_like(model: dict[Any, Any], key: Any, item: Any, name: str) -> tuple[Any, Any]:
    if {*map(type, model)} == {int} and re.fullmatch(r"-?\d+", key):
        key = int(key)
    if (like := model.get(key, next(iter(model.values()), None))) is not None:
        with suppress(ValueError):  # a dict may hold things of several kinds
            item = shaped_like(like, item, name)
    return key, item
