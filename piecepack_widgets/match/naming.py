"""Names for moves and drawn items that a record can rely on, whatever their `str` is like."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import count, filterfalse
from numbers import Integral
from typing import Any

from ..engine.chance import Die
from ..engine.likeness import is_alike
from ..engine.wording import squash, written

_PUNCTUATION = re.compile(r"([][(){},])")


def names_of(items: Sequence[object]) -> list[str]:
    """Like items share a name. Others that are written the same are "imp", "imp #2", ..."""
    texts = [*map(written, items)]
    if len(taken := set(texts)) == len(texts):
        return texts
    met: defaultdict[tuple[str, int], list[tuple[object, str]]] = defaultdict(list)
    numbers = {text: count(2) for text in taken}
    names, named = [], set[str]()
    for item, text in zip(items, texts, strict=True):
        equals = met[text, _hash(item)]
        name = next((name for other, name in equals if is_alike(item, other)), None)
        if name is None:
            numbered = (f"{text} #{number}" for number in numbers[text])
            name = next(filterfalse(taken.__contains__, numbered)) if text in named else text
            named.add(text)
            equals.append((item, name))
        names.append(name)
    return names


def _hash(item: object) -> int:
    try:
        return hash(item)
    except TypeError:
        return 0


def faces_of(die: Die) -> list[int | str]:
    """As a saved game has them: a whole number as it is, and any other face by its name."""
    named = zip(die.faces, names_of(die.faces), strict=True)
    return [int(face) if isinstance(face, Integral) else name for face, name in named]


def face_in_a_record(die: Die, face: Any) -> int | str:
    if type(face) is int:
        return face
    named = zip(die.faces, faces_of(die), strict=True)
    return next((name for each, name in named if is_alike(each, face)), written(face))


def in_any_order(text: str) -> str:
    """As `squash`, and blind to the order of a set, which changes whenever Python starts."""
    groups = [("", [""])]  # each bracket that is open, with its items so far
    for part in _PUNCTUATION.split(squash(text)):
        bracket, items = groups[-1]
        if part in ("(", "[", "{"):
            groups.append((part, [""]))
        elif part == ",":
            items.append("")
        elif part in (")", "]", "}") and bracket:
            del groups[-1]
            groups[-1][1][-1] += bracket + ",".join(sorted(items) if part == "}" else items) + part
        else:
            items[-1] += part
    return "".join(bracket + ",".join(items) for bracket, items in groups)
