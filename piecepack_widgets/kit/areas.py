"""The rectangles that a place covers. One unit is one cell, and cell (x, y) is centred there."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from .squares import Square


class Area(NamedTuple):
    """A rectangle, by its centre and size."""

    x: float
    y: float
    width: float
    height: float

    @property
    def top(self) -> float:
        return self.y - self.height / 2

    def below(self, depth: float) -> Area:
        """What is left under a strip of that depth, such as a sign."""
        return Area(self.x, self.y + depth / 2, self.width, self.height - depth)

    def slots(self, pieces: int, largest: float = 0.92) -> list[tuple[float, float, float]]:
        """An x, a y and a size for each of that many pieces, as large as they can be."""

        def size_with(columns: int) -> float:
            return min(self.width / columns, self.height / math.ceil(pieces / columns), largest)

        columns = max(range(pieces, 0, -1), key=size_with, default=1)
        slots = []
        for row, column in (divmod(at, columns) for at in range(pieces)):
            size, abreast = size_with(columns), min(columns, pieces - row * columns)
            across, down = column - (abreast - 1) / 2, row - (math.ceil(pieces / columns) - 1) / 2
            slots.append((self.x + across * size, self.y + down * size, size))
        return slots


def covering(cells: Sequence[Square]) -> tuple[Area, ...]:
    """Rectangles that cover cells given in reading order. The roomiest comes first."""
    left, found = set(cells), []
    for x, y in cells:
        if (x, y) in left:
            width = height = 1
            while (x + width, y) in left:
                width += 1
            while all((x + n, y + height) in left for n in range(width)):
                height += 1
            left -= {(x + dx, y + dy) for dx in range(width) for dy in range(height)}
            found.append(Area(x + (width - 1) / 2, y + (height - 1) / 2, width, height))
    return tuple(sorted(found, key=lambda a: (-min(a.width, a.height, 3), -a.width * a.height)))
