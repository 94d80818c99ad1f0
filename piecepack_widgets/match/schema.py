"""What a saved game holds."""

from typing import Annotated, Any, Self, TypeVar

from pydantic import AwareDatetime, BaseModel, ConfigDict, FailFast, Field, NonNegativeInt

FORMAT = "piecepack-widgets saved game"
VERSION = 2

T = TypeVar("T")
Items = Annotated[list[T], FailFast()]


class SaveError(ValueError):
    """A file that is not a saved game, or that the rules do not bear out."""

    at_table = ""  # the same for somebody who sees no Python, if that takes other words

    def told_as(self, words: str) -> Self:
        self.at_table = words
        return self


class _Entry(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class Chance(_Entry):
    rolls: Items[int | str] = Field(default_factory=list)
    draws: Items[str] = Field(default_factory=list)


class SavedMove(_Entry):
    move: str
    rolls: Items[int | str] = Field(default_factory=list)
    draws: Items[str] = Field(default_factory=list)
    time: Annotated[AwareDatetime | None, Field(strict=False)] = None  # JSON has it as text
    note: str = ""


class CustomSeat(_Entry):
    """A user's bot. Its name is for people to read, and is never looked up."""

    custom: str


class Variation(_Entry):
    """It shares the first `after` moves of the earlier variation that it `leaves`."""

    leaves: NonNegativeInt | None = None
    after: NonNegativeInt = 0
    moves: Items[SavedMove]


class Current(_Entry):
    variation: NonNegativeInt
    after: NonNegativeInt


class SavedGame(_Entry):
    format: str
    version: int
    game: str
    built_in: bool
    rules_version: int
    options: dict[str, Any]
    names: Items[str]
    seats: Items[str | CustomSeat] = Field(default_factory=list)
    seed: int
    position: dict[str, Any] | None = None
    onward_seed: int | None = None
    script: Chance = Field(default_factory=Chance)
    deal: Chance = Field(default_factory=Chance)
    note: str = ""
    current: Current
    variations: Annotated[Items[Variation], Field(min_length=1)]


def move_label(variation: int, number: int) -> str:
    """How errors name a move. Moves count from 1, from the opening."""
    return f"Move {number} of variation {variation}" if variation else f"Move {number}"
