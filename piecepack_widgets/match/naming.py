"""Names for moves and drawn items that a record can rely on, whatever their `str` is like."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from itertools import count

from ..engine.wording import squash

_BARE_OBJECT = re.compile(r"<[\w.<>]*\b(\w+) object at 0x[0-9a-fA-F]+>")
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+(?=>)")
_BRACES = re.compile(r"\{([^{}]*)\}")


def written(item: object) -> str:
    """Its `str` without any address in memory, which every copy changes."""
    text = str(item)
    return _ADDRESS.sub("", _BARE_OBJECT.sub(r"\1", text)) if " at 0x" in text else text


def names_of(items: Sequence[object]) -> list[str]:
    """Equal items share a name. Unequal ones that are written alike are "imp", "imp #2", ..."""
    texts = [*map(written, items)]
    if len(taken := set(texts)) == len(texts):
        return texts
    met: defaultdict[str, list[tuple[object, str]]] = defaultdict(list)
    names = []
    for item, text in zip(items, texts, strict=True):
        name = next((name for other, name in met[text] if _is_equal(item, other)), None)
        if name is None:
            numbered = (f"{text} #{number}" for number in count(len(met[text]) + 1))
            name = next(each for each in numbered if each not in taken) if met[text] else text
            taken.add(name)
            met[text].append((item, name))
        names.append(name)
    return names


def _is_equal(one: object, other: object) -> bool:
    with suppress(ValueError, RecursionError):  # arrays, and objects that refer to each other
        return one is other or bool(one == other)
    return False


def in_any_order(text: str) -> str:
    """As `squash`, and blind to the order of a set, which changes whenever Python starts."""
    return _BRACES.sub(lambda found: f"{{{','.join(sorted(found[1].split(',')))}}}", squash(text))
