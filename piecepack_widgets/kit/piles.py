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
from ..shapes import INK, PAPER, Art, Box, rect, text
from .areas import Area
from .tokens import card_back, token

_SMALLEST = 0.4  # of a piece that lies by itself, in cells
_SMALLEST_IN_ORDER = 0.26

_Look = tuple[Art, int | None]  # and whose it is
_Slots = list[tuple[float, float, float]]


class UnknownPiece(TypeError):
    """A board was given something that it cannot draw."""


def count_height(view: Box) -> float:
    """A count is about the same size on the screen, however much is in view."""
    left, top, right, bottom = view
    return min(max((right - left) / 42, (bottom - top) / 29, 0.28), 0.42)


def laid_out(
    place: Hashable, items: Sequence[object], area: Area, seats: int, badge: float
) -> Iterator[Piece]:
    """A piece for each item, in their order, which the editor counts on."""
    looks = [_look(item, seats) for item in items]
    piles, slots = _piled(looks, area)
    tops, copies = {pile: at for at, pile in enumerate(piles)}, Counter[Art]()
    for at, ((art, seat), pile) in enumerate(zip(looks, piles, strict=True)):
        copies[art] += 1
        shown, (x, y, size) = art, slots[pile]
        if at == tops[pile] and (height := piles.count(pile)) > 1:
            has_room_above = area.height - size > 0.3 and all(s[1] == area.y for s in slots)
            shown = _counted(art, height, badge / size, has_room_above)
        yield Piece(shown, x, y, Alike(art, place, copies[art]), size, seat=seat)


def _piled(looks: Sequence[_Look], area: Area) -> tuple[list[int], _Slots]:
    """Each item's pile, and each pile's slot. A stack keeps its order while that can be seen."""
    slots = area.slots(len(looks))
    if not slots or slots[0][2] >= _SMALLEST:
        return [*range(len(looks))], slots
    runs = [number for number, (_, run) in enumerate(groupby(looks)) for _ in run]
    slots = area.slots(runs[-1] + 1)
    if slots[0][2] >= _SMALLEST_IN_ORDER:
        return runs, slots
    kinds = [*dict.fromkeys(reversed(looks))][::-1]  # so that the top one still comes last
    return [*map(kinds.index, looks)], area.slots(len(kinds))


def shows_a_count(piece: Piece) -> bool:
    return isinstance(piece.id, Alike) and piece.art is not piece.id.art


def _look(item: object, seats: int) -> _Look:
    if isinstance(item, Integral):
        if int(item) not in range(seats):
            raise UnknownPiece(
                f"There is no seat {item}. For that many counters, give [seat] * {item}; for one "
                f"that is nobody's, give art, such as kit.token({seats})."
            )
        return token(int(item)), int(item)
    if not (item is HIDDEN or isinstance(item, Art)):
        raise UnknownPiece(f"A place holds art or a seat's number, not {brief(item)}.")
    return item if isinstance(item, Art) else card_back(), None


@lru_cache(maxsize=512)
def _counted(art: Art, number: int, height: float, has_room_above: bool) -> Art:
    """The count shrinks less than its piece does, so that it can still be read."""
    height = min(height, 0.84 if has_room_above else 0.6)
    width = min(height * max(1, 0.3 + 0.45 * len(str(number))), 1)
    plate = rect(0, 0, width, height, PAPER, INK, height / 14, radius=height / 2)
    badge = Art(plate, text(number, 0, 0, height * 0.76, INK, bold=True, width=width * 0.86))
    y = min(height / 2 - 0.58, -0.2 - height / 2 if has_room_above else 0)
    return Art(art, badge.at(0.5 - width / 2, y))
