"""The values that a sweep or a tuning gives to options."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from itertools import islice
from os import PathLike
from typing import Any

from ..engine.clashes import ours
from ..engine.game import AnyGame
from ..engine.options import Option
from ..engine.wording import brief

Options = str | Iterable[str] | Mapping[str, Iterable[Any] | None]
Setting = tuple[Any, ...]  # a value for each option
_MOST_VALUES = 1000


def option_values(game: AnyGame, options: Options, steps: int) -> dict[str, list[Any]]:
    """Checked values for each option. A bare name stands for at most `steps` across its range."""
    if isinstance(options, str):
        options = [options]
    if not isinstance(options, Iterable) or not (names := list(options)):
        raise ValueError(
            f"options must be names of options, or a dict of names to values, not {brief(options)}."
        )
    space = {}
    for name in names:
        if not isinstance(name, str):
            raise ValueError(f"An option's name must be text, not {brief(name)}.")
        if name not in game.declared:
            ours(game).replace(**{name: None})  # raises, and suggests the name meant
        declared = game.declared[name]
        given = options[name] if isinstance(options, Mapping) else None
        if given is None:
            given = _whole_range(name, declared, steps)
        if isinstance(given, str | Mapping) or not isinstance(given, Iterable):
            raise ValueError(f"{name} needs a list of values to try, not {brief(given)}.")
        values = [_checked(name, declared, value) for value in islice(given, _MOST_VALUES + 1)]
        if not 1 <= len(values) <= _MOST_VALUES:
            raise ValueError(f"{name} needs from 1 to {_MOST_VALUES} values to try.")
        space[name] = list(dict.fromkeys(values))
    return space


def _checked(name: str, option: Option, value: Any) -> Any:
    """A file stays one, for its name. np.linspace gives floats even where they are whole."""
    if option.kind == "int" and isinstance(value, float) and value.is_integer():
        value = int(value)
    clean = option.checked(name, value)
    return value if isinstance(value, PathLike) else clean


def _whole_range(name: str, option: Option, steps: int) -> list[Any]:
    low, high = option.low, option.high
    if option.kind == "bool":
        return [False, True]
    if option.kind == "text" and option.choices:
        return list(option.choices)
    if option.kind not in ("int", "float") or low is None or high is None:
        raise ValueError(f"{name} has no range of its own. Give its values: {{{name!r}: [...]}}.")
    if option.kind == "int":
        stride = max(math.ceil((high - low) / (steps - 1)), 1)
        return [*range(int(low), int(high), stride), int(high)]
    inner = (float(f"{low + (high - low) * at / (steps - 1):.10g}") for at in range(1, steps - 1))
    return [low, *inner, high]


def is_numeric(values: Iterable[object]) -> bool:
    return all(type(value) in (int, float) for value in values)
