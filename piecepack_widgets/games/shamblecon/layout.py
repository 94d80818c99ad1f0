"""Where things stand in each space. One unit is one cell, and cell (x, y) is centred on (x, y)."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from ...engine.shapes import Point
from ...parts.squares import Square
from .hall import SMALL, START, Hall

SIGN_HEIGHT = 0.42
_ROOMY = 2  # the side, in cells, that an area needs for everything at full size


class Stage(NamedTuple):
    """The rectangle of a space in which its figures stand."""

    x: float
    y: float
    width: int
    height: int
    kind: str

    @property
    def is_area(self) -> bool:
        return self.kind not in (SMALL, START)

    @property
    def scale(self) -> float:
        return min(self.width, self.height, _ROOMY) / _ROOMY if self.is_area else 1

    @property
    def top(self) -> float:
        return self.y - self.height / 2

    @property
    def tall(self) -> bool:
        return self.height > _ROOMY

    def zombie(self, number: int, standing: bool, with_pawns: bool) -> tuple[float, float, float]:
        """A zombie's place and size. In a small square they draw back to stay in view."""
        size = 0.64 if standing else 0.47
        if not self.is_area:
            x = self.x + (number - 0.5) * 0.47
            if with_pawns:
                return x, self.y - 0.26, 0.45
            return x, self.y + (-0.07 if standing else 0.08), size
        down = 0.83 if standing else 0.95
        if self.tall:
            down += number % 2 * 0.32
        x = self.x + (number - 1.5) * 0.45 * self.scale
        return x, self.top + down * self.scale, size * self.scale

    def corner(self, side: int) -> Point:
        """Bottom left (-1), for an area's type, or bottom right (1), for its card."""
        inset = 0.35 * self.scale
        return self.x + side * (self.width / 2 - inset), self.y + self.height / 2 - inset

    def pawns(self, number: int, marked: bool) -> tuple[list[Point], float]:
        """Places for that many pawns, and their size. `marked` keeps the card's corner clear."""
        if self.is_area:
            margin = 0.62 * self.scale * (marked and number > 1 and not self.tall)
            x, span = self.x - margin / 2, min(self.width, 3) - 0.14 - margin
            y = self.y + self.height / 2 - (1.06 if self.tall else 0.48) * self.scale
            size = (0.76 if number <= 2 or self.tall else 0.66) * max(self.scale, 0.8)
        elif self.kind == SMALL:
            x, y, span, size = self.x, self.y + 0.16, 1.0, 0.62
        else:
            x, y, span, size = self.x, self.y, 1.0, 0.76 if number == 1 else 0.62
        across = number if number <= span // 0.3 else (number + 1) // 2
        gap = min(size * 0.82, span / across)
        rows = (0,) if across == number else (-0.24, 0.18)
        places = [
            (x + (at % across - (across - 1) / 2) * gap, y + rows[at // across])
            for at in range(number)
        ]
        return places, size


@lru_cache(maxsize=16)
def stages(hall: Hall) -> list[Stage]:
    return [_stage(cells, kind) for cells, kind in zip(hall.cells, hall.kinds, strict=True)]


def _stage(cells: tuple[Square, ...], kind: str) -> Stage:
    """The best rectangle inside a block of any shape: roomy if it can be, and then large."""
    above: dict[Square, int] = {}  # the unbroken column of cells that ends at each
    for x, y in cells:
        above[x, y] = above.get((x, y - 1), 0) + 1
    best, found = (0, 0), (0, 0, 0, 0)
    for (right, bottom), height in above.items():
        width = 0
        while (right - width, bottom) in above:
            height = min(height, above[right - width, bottom])
            width += 1
            merit = (min(width, height, _ROOMY), width * height)
            if merit > best:
                best, found = merit, (right, bottom, width, height)
    right, bottom, width, height = found
    return Stage(right - (width - 1) / 2, bottom - (height - 1) / 2, width, height, kind)


def strips(cells: tuple[Square, ...]) -> list[tuple[float, float, int, int]]:
    """Rectangles that cover a block, as centre, width and height. A rectangle needs just one."""
    members = set(cells)
    runs: dict[tuple[int, int, int], int] = {}  # (left, right, bottom): top
    for left, y in cells:
        if (left - 1, y) not in members:
            right = left
            while (right + 1, y) in members:
                right += 1
            runs[left, right, y] = runs.pop((left, right, y - 1), y)
    return [
        ((left + right) / 2, (top + bottom) / 2, right - left + 1, bottom - top + 1)
        for (left, right, bottom), top in runs.items()
    ]
