"""A pick from some items, as a match records it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from ..engine.snapshot import snapshot
from ..engine.wording import brief, listing, squash, written
from .naming import in_any_order, names_of


class ImpossibleChance(ValueError):
    """A scripted roll or draw that could not have happened."""


@dataclass(frozen=True, slots=True)
class Draw:
    """A pick that was made, and what else it could have been.

    `names` has each option's name in a script. `looks` has the name of the first option with the
    same contents, as a person cannot tell those apart.
    """

    options: tuple[Any, ...]
    names: tuple[str, ...]
    looks: tuple[str, ...]
    at: int

    @classmethod
    def of(cls, items: Sequence[Any], weights: Sequence[float] | None, fallen: int) -> Draw:
        places = [at for at in range(len(items)) if weights is None or weights[at]]
        options = tuple(map(items.__getitem__, places))
        names = looks = tuple(names_of(options))
        if any(" #" in name for name in names):
            looks = _looks(options, names)
        return cls(options, names, looks, places.index(fallen))

    @property
    def item(self) -> Any:
        return self.options[self.at]

    @property
    def result(self) -> str:
        return self.names[self.at]

    @property
    def look(self) -> str:
        return self.looks[self.at]

    def scripted(self, wanted: object) -> Draw:
        """The same pick, fallen as a script says."""
        for form in (str, squash, in_any_order):
            for names in (self.names, map(str, self.options)):
                if (key := form(str(wanted))) in (keys := [*map(form, names)]):
                    return replace(self, at=keys.index(key))
        raise ImpossibleChance(
            f"{brief(str(wanted))} cannot be drawn here. The draw is from {listing(self.names)}."
        )


def _looks(options: Sequence[Any], names: Sequence[str]) -> tuple[str, ...]:
    contents = [*zip(map(written, options), map(snapshot, options), strict=True)]
    return tuple(names[contents.index(each)] for each in contents)
