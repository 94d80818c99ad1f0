"""Reading the data that describes a set-up position."""

from collections.abc import Mapping
from typing import Any

from ..engine.state import State
from ..engine.wording import brief, listing
from .playable import Playable


class Position(dict[str, Any]):
    """A position's entries over their defaults, for a game's `arrange`.

    An entry must have its default's type, unless that is None.
    """

    def __init__(self, game: Playable, entries: Mapping[str, Any], /, **defaults: Any) -> None:
        for key, value in entries.items():
            if key not in defaults:
                raise ValueError(f"A position has no {brief(key)}. It has {listing(defaults)}.")
            kinds = (float, int) if type(defaults[key]) is float else (type(defaults[key]),)
            if defaults[key] is not None and type(value) not in kinds:
                raise ValueError(f"{key} must be like {brief(defaults[key])}, not {brief(value)}.")
        super().__init__(defaults | dict(entries))
        self._players = game.players

    def set_turn(self, state: State) -> None:
        """Set the state's `seat`, `first` and `round` from those entries, or to 0, 0 and 1."""
        for name in ("seat", "first"):
            if (seat := self.get(name, 0)) not in range(self._players):
                raise ValueError(
                    f"{name} must be from 0 to {self._players - 1}, not {brief(seat)}."
                )
            setattr(state, name, seat)
        state.round = self.get("round", 1)
        if state.round < 1:
            raise ValueError("Rounds count from 1.")

    def numbers(self, name: str, default: int, size: int | None = None) -> list[int]:
        """A whole number for each seat, or `size` of them, from one number or a list."""
        value, size = default if self[name] is None else self[name], size or self._players
        values = value if isinstance(value, list) else [value] * size
        if len(values) != size or any(type(each) is not int for each in values):
            raise ValueError(
                f"{name} must be a whole number, or a list of {size}, not {brief(value)}."
            )
        return values

    def each_seat(self, name: str) -> list[Any]:
        """An entry for each seat, from a list that may stop short. Text alone is the first's."""
        value = self[name]
        entries = [] if value is None else [value] if isinstance(value, str) else value
        if not isinstance(entries, list) or len(entries) > self._players:
            raise ValueError(
                f"{name} lists an entry a seat, at most {self._players}, not {brief(value)}."
            )
        return [*entries, *[None] * (self._players - len(entries))]

    def words(self, name: str) -> list[list[str]]:
        """Each seat's names, such as places. They are written as "c3 d3", or in a list."""
        return [self.split(entry) for entry in self.each_seat(name)]

    @staticmethod
    def split(entry: object) -> list[str]:
        if not entry or isinstance(entry, str):
            return str(entry or "").replace(",", " ").split()
        if isinstance(entry, list) and all(isinstance(word, str) for word in entry):
            return entry
        raise ValueError(f"Expected names, as text or in a list, not {brief(entry)}.")
