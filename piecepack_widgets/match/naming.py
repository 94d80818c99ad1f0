"""Names for moves and drawn items that a record can rely on, whatever their `str` is like."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from numbers import Integral
from typing import Any

from ..engine.chance import Die
from ..engine.likeness import is_alike
from ..engine.wording import squash, written

_BRACES = re.compile(r"\{([^{}]*)\}")


def names_of(items: Sequence[object]) -> list[str]:
    """Like items share a name. Others that are written the same are "imp", "imp #2", ..."""
    texts = [*map(written, items)]
    if len(taken := set(texts)) == len(texts):
        return texts
    met: defaultdict[str, list[tuple[object, str]]] = defaultdict(list)
    names = []
    for item, text in zip(items, texts, strict=True):
        name = next((name for other, name in met[text] if is_alike(item, other)), None)
        if name is None:
            numbered = (f"{text} #{number}" for number in count(len(met[text]) + 1))
            name = next(each for each in numbered if each not in taken) if met[text] else text
            taken.add(name)
            met[text].append((item, name))
        names.append(name)
    return names


def faces_of(die: Die) -> list[int | str]:
    """As a saved game has them: a whole number as it is, and any other face by its name."""
    named = zip(die.faces, names_of(die.faces), strict=True)
    return [int(face) if isinstance(face, Integral) else name for face, name in named]


def face_in_a_record(die: Die, face: Any) -> int | str:
    if type(face) is int:
        return face
    return next(
        name for each, name in zip(die.faces, faces_of(die), strict=True) if is_alike(each, face)
    )


def in_any_order(text: str) -> str:
    """As `squash`, and blind to the order of a set, which changes whenever Python starts."""
    return _BRACES.sub(lambda found: f"{{{','.join(sorted(found[1].split(',')))}}}", squash(text))
