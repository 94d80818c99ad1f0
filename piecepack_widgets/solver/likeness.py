"""Which positions count as one."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from dataclasses import fields
from functools import partial
from operator import itemgetter
from typing import Any

from ..bots.keys import key_from
from ..bots.ordering import reads_order
from ..engine.game import AnyGame
from ..engine.options import Option
from ..engine.solver_key import SolverKey
from ..engine.state import State
from ..engine.wording import brief, listing

_ORDER_TRIAL = 1500  # moves
# What a subclass may define and still be played as its parent is.
_ONLY_SHOWN = {"scene", "describe", "lesson", "greedy", "progress", "measure", "footprint"}


class Likeness:
    """Call it for a position's key. `words` says what was left out, or is empty if nothing was."""

    def __init__(
        self, game: AnyGame, opening: State, ignore: str | Iterable[str], key: object
    ) -> None:
        self.ignored = frozenset(_checked_fields(opening, ignore))
        if key is not None and not callable(key):
            raise TypeError(f"key must be a function of the state, not {brief(key)}.")
        if key and self.ignored:
            raise ValueError("Give ignore= or key=, not both.")
        self.words = "key=" if key else f"ignore={sorted(self.ignored)}" if self.ignored else ""
        self.withheld = ""  # the function that the game's parent declares, if it is not used
        if not self.words:
            key = self._declared(type(game))
        self.is_ordered = not key and reads_order(game, _ORDER_TRIAL)
        self._key: Callable[[Any], object] | None = key
        quick = partial(_with_seat, key) if key else _from_fields(opening, self.ignored)
        try:
            first = quick(opening)
        except Exception as error:
            error.add_note(f"{self.words} is called with the state alone, and raised this.")
            raise
        # A cheaper key. It may be unhashable or match nothing, but a match is always right.
        self.quick = quick if _is_hashable(first) and first == self(opening) else self

    def _declared(self, kind: type) -> Callable[[Any], object] | None:
        for owner in kind.__mro__:
            for key in (each.key for each in vars(owner).values() if isinstance(each, SolverKey)):
                added = (vars(base) for base in kind.__mro__ if base not in owner.__mro__)
                if any(_may_change_play(*member) for base in added for member in base.items()):
                    self.withheld = getattr(key, "__name__", "")
                    return None
                self.words = f"{owner.__name__}'s own key"
                return key
        return None

    def __call__(self, state: Any) -> Hashable:
        if self._key:
            return key_from((state.seat, self._key(state)))
        values = vars(state)
        if self.ignored:
            values = values.copy()
            for name in self.ignored:
                del values[name]
        return key_from(values.values(), self.is_ordered)


def _is_hashable(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True


def _with_seat(key: Callable[[Any], object], state: Any) -> Any:
    return state.seat, key(state)


def _from_fields(opening: State, ignored: frozenset[str]) -> Callable[[Any], Any]:
    """For positions of the opening's shape, with nothing changeable in them but flat lists."""
    kept = {name: value for name, value in vars(opening).items() if name not in ignored}
    lists = [at for at, value in enumerate(kept.values()) if type(value) is list]
    return partial(_flattened, itemgetter(*kept), len(vars(opening)), lists)


def _flattened(read: Callable[[Any], Any], size: int, lists: list[int], state: Any) -> Any:
    if len(held := state.__dict__) != size:
        return None
    values = [*read(held)]
    for at in lists:
        if type(values[at]) is list:
            values[at] = tuple(values[at])
    return tuple(values)


def _may_change_play(name: str, member: object) -> bool:
    is_code = callable(member) or hasattr(member, "__get__")
    return is_code and not isinstance(member, Option) and name not in _ONLY_SHOWN


def _checked_fields(state: State, ignore: str | Iterable[str]) -> list[str]:
    if not isinstance(ignore, Iterable):
        raise TypeError(f"ignore must list fields of the state, not {brief(ignore)}.")
    names = [ignore] if isinstance(ignore, str) else list(ignore)
    known = ignorable(state)
    for name in names:
        if name not in known:
            raise ValueError(f"{brief(name)} cannot be ignored. These can: {listing(known)}.")
    return names


def ignorable(state: State) -> list[str]:
    return [field.name for field in fields(state) if field.name not in ("seat", "outcome")]
