"""Reading the data that describes a set-up position."""

from collections.abc import Mapping
from typing import Any

from ..engine.wording import brief, listing


def with_defaults(position: Mapping[str, Any], **defaults: Any) -> dict[str, Any]:
    """The position's entries over the defaults. Each must have its default's type, unless that
    is None."""
    for key, value in position.items():
        if key not in defaults:
            raise ValueError(f"A position has no {brief(key)}. It has {listing(defaults)}.")
        if defaults[key] is not None and type(value) is not type(defaults[key]):
            raise ValueError(f"{key} must be like {brief(defaults[key])}, not {brief(value)}.")
    return defaults | dict(position)


def for_each_seat(name: str, value: Any, players: int) -> list[int]:
    """A whole number for each seat, from one number or a list of them."""
    values = value if isinstance(value, list) else [value] * players
    if len(values) != players or any(type(each) is not int for each in values):
        raise ValueError(
            f"{name} must be a whole number, or a list of {players}, not {brief(value)}."
        )
    return values
