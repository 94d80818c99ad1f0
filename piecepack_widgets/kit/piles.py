"""Laying out what a place holds: side by side, or in counted piles when that would be too small."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from numbers import Integral

from ..engine.scene import Alike, Piece
from ..engine.secrets import HIDDEN
from ..engine.wording import brief
from ..shapes import INK, PAPER, Art, rect, text
from .areas import Area
from .tokens import card_back, token

_SMALLEST = 0.4  # of a piece that lies by itself, in cells


class UnknownPiece(TypeError):
    """A board was given something that it cannot draw."""


def laid_out(place: Hashable, items: Sequence[object], area: Area) -> Iterator[Piece]:
    """A piece for each item, in their order, which the editor counts on."""
    looks = [_look(item) for item in items]
    piles, slots = [[look] for look in looks], area.slots(len(looks))
    if slots and slots[0][2] < _SMALLEST:
        piles = [[*run] for _, run in groupby(looks)]
        slots = area.slots(len(piles))
    copies, is_one_row = Counter[Art](), len({y for _, y, _ in slots}) == 1
    for pile, (x, y, size) in zip(piles, slots, strict=True):
        for height, (art, seat) in enumerate(pile, 1):
            copies[art] += 1
            shown = _counted(art, height, size, is_one_row) if height == len(pile) > 1 else art
            yield Piece(shown, x, y, Alike(art, place, copies[art]), size, seat=seat)


def shows_a_count(piece: Piece) -> bool:
    return isinstance(piece.id, Alike) and piece.art is not piece.id.art


def _look(item: object) -> tuple[Art, int | None]:
    if isinstance(item, Integral):
        return token(int(item)), int(item)
    if not (item is HIDDEN or isinstance(item, Art)):
        raise UnknownPiece(f"A place holds art or a seat's number, not {brief(item)}.")
    return item if isinstance(item, Art) else card_back(), None


@lru_cache(maxsize=512)
def _counted(art: Art, number: int, size: float, has_room_above: bool) -> Art:
    """The count shrinks less than its piece does, so that it can still be read."""
    height = min(0.42 / size, 0.84 if has_room_above else 0.6)
    width = min(height * max(1, 0.3 + 0.45 * len(str(number))), 1)
    plate = rect(0, 0, width, height, PAPER, INK, height / 14, radius=height / 2)
    badge = Art(plate, text(number, 0, 0, height * 0.76, INK, bold=True, width=width * 0.86))
    y = -0.12 - height / 2 if has_room_above else height / 2 - 0.58
    return Art(art, badge.at(0.5 - width / 2, y))
