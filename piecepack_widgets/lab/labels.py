"""Short names for variants, which say how they differ however long their options are."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from os import PathLike
from pathlib import Path
from typing import Any

from ..engine.about import full_title
from ..engine.game import AnyGame, asked_options
from ..engine.wording import brief

_SHORT, _SHORT_IN_WORDS = 30, 60  # characters
_MOST_PARTS = 3


def titles_of(games: Sequence[AnyGame]) -> list[str]:
    """Each title, with the options that are not as written or not the same in all."""
    titles = []
    for at, game in enumerate(games):
        full_title(game)  # which refuses a game whose title is something else
        changes = []
        for name, value in asked_options(game).items():
            is_long = not _are_short([value])
            values = [each.options.get(name, game.options[name]) for each in games]
            if is_long and any(other != values[0] for other in values):
                changes.append(f"{name} with {_differences(values)[at]}")
            elif value != game.declared[name].default:
                changes.append(f"own {name}" if is_long else f"{name}={value!r}")
        is_ambiguous = any(g.title == game.title and type(g) is not type(game) for g in games)
        title = type(game).__name__ if is_ambiguous else game.title
        titles.append(f"{title} ({', '.join(changes)})" if changes else title)
    return titles


def setting_labels(name: str, values: Sequence[Any]) -> list[str]:
    joint = "=" if _are_short(values) or _are_unlike(values) else " with "
    return [f"{name}{joint}{label}" for label in value_labels(values)]


def value_labels(values: Sequence[Any]) -> list[str]:
    """Values that differ get labels that differ."""
    if _are_short(values):
        return list(map(repr, values))
    if not _are_unlike(values):
        return _differences(values)
    files = [Path(value).name if isinstance(value, PathLike) else "" for value in values]
    return [
        name if name and files.count(name) == 1 else f"number {at}"
        for at, name in enumerate(files, 1)
    ]


def _are_unlike(values: Sequence[Any]) -> bool:
    """Whether they are files, or plans that differ in too many places to name."""
    if any(isinstance(value, PathLike) for value in values):
        return True
    are_plans = all(isinstance(value, str) and "\n" in value for value in values)
    return are_plans and sum(len(set(column)) > 1 for column in _parts(values)) > _MOST_PARTS


def _differences(values: Sequence[Any]) -> list[str]:
    # Each column is one entry, character or item, as each of the values has it.
    columns = [column for column in _parts(values) if len(set(column)) > 1]
    if not columns:
        return [brief(value, _SHORT) for value in values]
    chosen: list[Sequence[str]] = []
    for column in columns:
        tells_more = len(set(zip(*chosen, column, strict=True))) > len(
            set(zip(*chosen, strict=True))
        )
        if tells_more or len(columns) <= _MOST_PARTS:
            chosen.append(column)
    more = f", and {len(columns) - len(chosen)} more that differ" * (len(columns) > len(chosen))
    return [" and ".join(parts) + more for parts in zip(*chosen, strict=True)]


def _are_short(values: Sequence[Any]) -> bool:
    return all(not isinstance(v, PathLike) and len(repr(v)) <= _room_for(v) for v in values)


def _room_for(value: object) -> int:
    """A phrase or a list of names is no plan, and only the whole of it makes sense."""
    parts = value if isinstance(value, tuple) else [value]
    is_words = all(isinstance(part, str) and "\n" not in part for part in parts)
    return _SHORT_IN_WORDS if is_words else _SHORT


def _parts(values: Sequence[Any]) -> list[list[str]]:
    if all(isinstance(value, Mapping) for value in values):
        keys = dict.fromkeys(key for value in values for key in value)
        return [[f"{key} {value.get(key, 'left out')}" for value in values] for key in keys]
    if all(isinstance(value, str) for value in values):
        lines = enumerate(zip_longest(*(value.split("\n") for value in values), fillvalue=""), 1)
        return [
            [f"{_shown(letter)} at line {line}, column {column}" for letter in letters]
            for line, texts in lines
            for column, letters in enumerate(zip_longest(*texts), 1)
        ]
    items = (value if isinstance(value, tuple) else [value] for value in values)
    places = enumerate(zip_longest(*items), 1)
    return [[f"{_shown(item)} as item {at}" for item in column] for at, column in places]


def _shown(part: object) -> str:
    return "nothing" if part is None else repr(part)
