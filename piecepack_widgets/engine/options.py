"""Options: each is declared once, and checks, sliders, saves and rulebooks read that."""

from __future__ import annotations

import sys
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any, NoReturn

from .wording import brief, listing

_LONGEST_FILE = 1_000_000  # characters


class FrozenDict(dict[str, Any]):
    """A mapping that can be an option of a frozen, hashable game."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenDict, (dict(self),)

    def _refuse(self, *args: object, **kwargs: object) -> NoReturn:
        raise TypeError("A game's options cannot be changed. Use game.replace(...).")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse


# Each kind's container, if it has one, the types of its items, and its name in an error.
_KINDS: dict[str, tuple[type | None, tuple[type, ...], str]] = {
    "bool": (None, (bool,), "True or False"),
    "int": (None, (int,), "a whole number"),
    "float": (None, (int, float), "a number"),
    "text": (None, (str,), "text"),
    "numbers": (list, (int,), "a list of whole numbers, each"),
    "names": (list, (str,), "a list of names, each"),
    "counts": (dict, (int,), "a mapping of names to whole numbers, each"),
}


@dataclass(frozen=True)
class Option:
    """An option's declaration. In a list or mapping, the limits hold for each item."""

    default: Any
    help: str
    low: float | None = None
    high: float | None = None
    choices: tuple[str, ...] = ()
    before: Any = None  # its value in saved games from before it was added

    @property
    def kind(self) -> str:
        """One of bool, int, float, text, numbers, names and counts."""
        match self.default:
            case bool():
                return "bool"
            case int() | None:
                return "int"
            case float():
                return "float"
            case str():
                return "text"
            case Mapping():
                return "counts"
            case [int(), *_]:
                return "numbers"
            case [*_]:
                return "names"
        raise TypeError(f"An option cannot have a {type(self.default).__name__} as its default.")

    @property
    def allowed(self) -> str:
        """What the option accepts, in words."""
        words = _KINDS[self.kind][2]
        if self.choices and self.kind != "counts":
            return f"{words} one of {listing(map(repr, self.choices), 'or')}".removeprefix("text ")
        if self.low is not None and self.high is not None:
            return f"{words} from {self.low} to {self.high}"
        if self.low is not None:
            return f"{words} at least {self.low}"
        if self.high is not None:
            return f"{words} at most {self.high}"
        return words.removesuffix(", each")

    def with_default(self, name: str, default: object) -> Option:
        """A file stands for its text."""
        if isinstance(default, PathLike):
            default = _text_of(name, Path(default))
        return replace(self, default=default)

    def checked(self, name: str, value: object) -> Any:
        """The value in its frozen form, or a ValueError that says what is allowed."""
        if value is None and self.default is None:
            return None
        if isinstance(value, PathLike) and self.kind == "text" and not self.choices:
            value = _text_of(name, Path(value))
        refusal = ValueError(f"{name} must be {self.allowed}, not {brief(value)}.")
        container, types, _ = _KINDS[self.kind]
        try:
            clean = plain(value)
        except RecursionError:
            raise refusal from None
        if (type(clean) if isinstance(clean, list | dict) else None) is not container:
            raise refusal
        clean = self._respelled(name, clean)
        if isinstance(clean, dict):
            for key in clean:
                if type(key) is not str or (self.choices and key not in self.choices):
                    raise ValueError(
                        f"{name} has no entry {brief(key)}. It has {listing(self.choices)}."
                    )
            items, clean = list(clean.values()), FrozenDict(clean)
        elif isinstance(clean, list):
            items, clean = clean, tuple(clean)
        else:
            items = [clean]
        if not all(type(item) in types and self._admits(item) for item in items):
            raise refusal
        return float(clean) if self.kind == "float" else clean

    def _respelled(self, name: str, value: Any) -> Any:
        if isinstance(value, list):
            return [spelled(item, self.choices) for item in value]
        if not isinstance(value, dict):
            return spelled(value, self.choices)
        entries = {spelled(key, self.choices): number for key, number in value.items()}
        if len(entries) < len(value):
            raise ValueError(f"{name} has one entry twice, in different cases: {brief(value)}.")
        return entries

    def _admits(self, item: Any) -> bool:
        if isinstance(item, str):
            return not self.choices or item in self.choices
        return bool(
            abs(item) < sys.float_info.max  # not true of NaN either
            and (self.low is None or item >= self.low)
            and (self.high is None or item <= self.high)
        )


def spelled(name: Any, choices: Collection[str]) -> Any:
    """The one choice that is a name in another case or with hyphens, or else the name as it is."""
    if not isinstance(name, str) or name in choices:
        return name
    forms = (name.casefold(), "-".join(name.casefold().split()))
    alike = [choice for choice in choices if choice.casefold() in forms]
    return alike[0] if len(alike) == 1 else name


def _text_of(name: str, path: Path) -> str:
    try:
        with path.expanduser().open(encoding="utf-8-sig") as file:
            text = file.read(_LONGEST_FILE + 1)
    except UnicodeDecodeError:
        raise ValueError(f"{name}: {path.name} cannot be read. Save it as UTF-8 text.") from None
    except OSError as error:
        raise ValueError(f"{name}: {path} cannot be read ({error.strerror}).") from None
    if len(text) > _LONGEST_FILE:
        raise ValueError(f"{name}: {path.name} has more than {_LONGEST_FILE:,} characters.")
    return text


def plain(value: Any) -> Any:
    """Built-in values for NumPy's, which arrive from ranges and data frames."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return {
            key.item() if hasattr(key, "item") else key: plain(item) for key, item in value.items()
        }
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return value


def _without_numpy(value: Any) -> Any:
    """As `plain`, but a tuple stays one, and an array becomes one."""
    clean = plain(value)
    return tuple(clean) if type(clean) is list and not isinstance(value, list) else clean


def option(
    default: Any,
    help: str,
    low: float | None = None,
    high: float | None = None,
    *,
    choices: tuple[str, ...] = (),
    before: Any = None,
) -> Any:
    """Declare an option in a game's class: `health: int = option(3, "Hearts.", 1, 6)`.

    The default sets the type. A default of None stands for a whole number that the game works
    out from its other options. `before` is the value for saved games that do not list the option.
    """
    default, low, high, before = map(_without_numpy, (default, low, high, before))
    return Option(default, help, low, high, tuple(choices), before)
