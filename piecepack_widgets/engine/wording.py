"""Sentences made from a template and facts."""

import re
from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral
from typing import Any

_FIELD = re.compile(r"\{(\w+)(?::([^{}]*))?\}")
_CHOICE = re.compile(r"\{(\w+)\?((?:[^{}|]|\{[^{}]*\})*)\|?((?:[^{}]|\{[^{}]*\})*)\}")
_BARE_OBJECT = re.compile(r"<[\w.<>]*\b(\w+) object at 0x[0-9a-fA-F]+>")
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+(?=>)")


class Withheld(str):
    """Words in place of a secret. They stand for the whole of a choice that would turn on it."""


def written(item: object) -> str:
    """Its `str` without any address in memory, which every copy changes."""
    text = str(item)
    has_address = " at 0x" in text and not isinstance(item, str)
    return _ADDRESS.sub("", _BARE_OBJECT.sub(r"\1", text)) if has_address else text


def facts_in(template: str) -> set[str]:
    return {found[1] for pattern in (_FIELD, _CHOICE) for found in pattern.finditer(template)}


def fill(template: str, facts: Mapping[str, object], names: Sequence[str] = ()) -> str:
    """Put facts into a template. Braces that name no fact stay as they are.

    `{tile}` is the fact itself, `{seat:name}` is that seat's name, and `{n:coin}` or
    `{n:die|dice}` is a number with its noun. `{n?some|none}` is the first part if the fact is
    true, and otherwise the second, which may be left out.
    """

    def choose(choice: re.Match[str]) -> str:
        key, if_true, if_false = choice.groups()
        if type(facts.get(key)) is Withheld:
            return f"{{{key}}}"
        return choice[0] if key not in facts else if_true if facts[key] else if_false

    def name_of(seat: int) -> str:
        return names[seat] if seat < len(names) else f"Seat {seat}"

    def replace(field: re.Match[str]) -> str:
        key, form = field.groups()
        if key not in facts:
            return field[0]
        fact = facts[key]
        if form == "names" and isinstance(fact, list | tuple):
            return listing(map(name_of, fact))
        if not form or not isinstance(fact, Integral):
            return written(fact)
        return name_of(int(fact)) if form == "name" else count(int(fact), *form.split("|", 1))

    return _FIELD.sub(replace, _CHOICE.sub(choose, template) if "?" in template else template)


def count(number: int, singular: str, plural: str = "") -> str:
    return f"{number} {singular if number == 1 else plural or singular + 's'}"


def listing(items: Iterable[object], joint: str = "and") -> str:
    """'a, b and c'."""
    words = [*map(written, items)]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {joint} {words[-1]}"


def plainly(value: Any) -> str:
    """A field of a state as a player would read it. Groups inside it go in brackets."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if not _is_group(value):
        return "none" if value is None else written(value) or "none"
    if isinstance(value, dict):
        parts = [f"{_inner(key)}: {_inner(item)}" for key, item in value.items()]
    else:
        parts = [*map(_inner, value)]
    return ", ".join(sorted(parts) if isinstance(value, set | frozenset) else parts) or "none"


def _is_group(value: object) -> bool:
    has_words = type(value).__str__ is not object.__str__
    return isinstance(value, list | tuple | set | frozenset | dict) and not has_words


def _inner(value: object) -> str:
    return f"({plainly(value)})" if _is_group(value) else plainly(value)


def sentence_case(text: str) -> str:
    """Raise the first letter only; `str.capitalize` would lower the names that follow."""
    return text[:1].upper() + text[1:]


def squash(text: str) -> str:
    """The form in which typed text is compared: case and spaces do not count."""
    return "".join(text.casefold().split())


def brief(value: object, limit: int = 60) -> str:
    """A repr short enough to quote in an error."""
    try:
        text = repr(value)
    except (ValueError, RecursionError):  # an integer or a nesting too large to print
        return f"an oversized {type(value).__name__}"
    return text if len(text) <= limit else text[: limit - 3] + "..."


def quoted(text: str, limit: int = 40) -> str:
    """Text as a person would quote it, on one line and short enough for an error."""
    shown = "".join(c if c.isprintable() else "\ufffd" for c in " ".join(text.split()))
    return f"“{shown if len(shown) <= limit else shown[: limit - 1] + '…'}”"


def file_stem(title: str) -> str:
    return re.sub(r"\W+", "-", title).strip("-").lower() or "game"


def name_in_words(name: str) -> str:
    """From "hand_size" to "Hand size"."""
    return sentence_case(name.replace("_", " "))
