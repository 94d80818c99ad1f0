"""Sentences made from a template and facts."""

import re
from collections.abc import Iterable, Mapping, Sequence

_FIELD = re.compile(r"\{(\w+)(?::([^{}]*))?\}")


def fill(template: str, facts: Mapping[str, object], names: Sequence[str] = ()) -> str:
    """Put facts into a template. Braces that name no fact stay as they are.

    `{tile}` is the fact itself, `{seat:name}` is that seat's name, and `{n:coin}` or
    `{n:die|dice}` is a number with its noun.
    """

    def replace(field: re.Match[str]) -> str:
        key, form = field.groups()
        if key not in facts:
            return field[0]
        fact = facts[key]
        if not form or not isinstance(fact, int):
            return str(fact)
        if form == "name":
            return names[fact] if fact < len(names) else f"Seat {fact}"
        return count(fact, *form.split("|", 1))

    return _FIELD.sub(replace, template)


def count(number: int, singular: str, plural: str = "") -> str:
    return f"{number} {singular if number == 1 else plural or singular + 's'}"


def listing(items: Iterable[object], joint: str = "and") -> str:
    """'a, b and c'."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {joint} {words[-1]}"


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
