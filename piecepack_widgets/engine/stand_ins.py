"""Unseen items, for working out odds without dealing every one of them."""

from __future__ import annotations

from typing import Any, NoReturn


class LookedAt(BaseException):
    """Not an Exception, which a user's rule might catch."""


class StandIn:
    """An unseen item. It can be moved about, and anything else raises `LookedAt`."""

    def __init__(self, slot: tuple[int, int]) -> None:
        self._slot = slot

    def __getattribute__(self, name: str) -> Any:
        if name == "__deepcopy__":
            return lambda memo: self
        return _look(self)


def alike(items: list[Any]) -> list[int]:
    """Weights for a draw. Stand-ins from one pack could be each other, so one serves for all."""
    weights, firsts = [0] * len(items), dict[int, int]()
    for at, item in enumerate(items):
        pack = object.__getattribute__(item, "_slot")[0] if type(item) is StandIn else None
        weights[at if pack is None else firsts.setdefault(pack, at)] += 1
    return weights


def _look(stand_in: StandIn, *_: object) -> NoReturn:
    raise LookedAt(object.__getattribute__(stand_in, "_slot"))


_OPERATORS = [
    "add",
    "sub",
    "mul",
    "truediv",
    "floordiv",
    "mod",
    "divmod",
    "pow",
    "and",
    "or",
    "xor",
]
_OPERATORS += ["lshift", "rshift"]
for _name in (
    *("eq", "ne", "lt", "le", "gt", "ge", "hash", "bool", "str", "repr", "format", "call"),
    *("int", "float", "index", "round", "neg", "pos", "abs", "invert"),
    *("len", "iter", "getitem", "contains", *_OPERATORS, *(f"r{name}" for name in _OPERATORS)),
):
    setattr(StandIn, f"__{_name}__", _look)
