"""A board spread over several sheets."""

from __future__ import annotations

import math
from collections.abc import Sequence

from ..engine.scene import Piece
from .inking import inked, outline, window
from .pages import MARK_REACH, Leaf, Paper, Patch, Picture, Side, Stroke, check_sheets, cuts

_OVERLAP, _BORDER = 10, 1.5
_JOINING = "Cut it out. Lay its edges on the dashed lines of the sheets before it."


def board_leaves(pieces: Sequence[Piece], square: float, paper: Paper) -> list[Leaf]:
    """`square` is the millimetres to a unit. The board is turned if that saves paper."""
    room = paper.room
    left, top, right, bottom = outline(pieces)
    size = [(right - left) * square + 2 * _BORDER, (bottom - top) * square + 2 * _BORDER]
    upright, turned = (
        (_sheets_for(size[0], across), _sheets_for(size[1], down))
        for across, down in (room[2:], room[:1:-1])
    )
    is_turned = math.prod(turned) < math.prod(upright)
    columns, rows = turned if is_turned else upright
    check_sheets(columns * rows, "The board")
    # Whole millimetres, so that the picture has just the size of its patch.
    width, height = (
        math.ceil((side + (n - 1) * _OVERLAP) / n)
        for side, n in zip(size, (columns, rows), strict=True)
    )
    patch = Patch(room.x, room.y, *((height, width) if is_turned else (width, height)))
    patch = patch._replace(x=(paper.width - patch.width) / 2)
    leaves, pieces = [], inked(pieces)
    for row, column in (divmod(at, columns) for at in range(columns * rows)):
        x = left + (column * (width - _OVERLAP) - _BORDER) / square
        y = top + (row * (height - _OVERLAP) - _BORDER) / square
        svg = window(pieces, (x, y, x + width / square, y + height / square), width, height)
        heading = "The board"
        if columns * rows > 1:
            heading += f": row {row + 1} of {rows}, column {column + 1} of {columns}."
            heading += f" {_JOINING}" * bool(row or column)
        strokes = _strokes(patch, is_turned, column < columns - 1, row < rows - 1)
        leaves.append(Leaf(Side(heading, [Picture(patch, svg, is_turned)], [], strokes)))
    return leaves


def _sheets_for(length: float, room: float) -> int:
    return max(math.ceil((length - _OVERLAP) / (math.floor(room) - _OVERLAP)), 1)


def _strokes(patch: Patch, is_turned: bool, has_next: bool, has_below: bool) -> list[Stroke]:
    """Cut marks, and a dashed line where the edge of each later sheet will lie."""
    left, top, right, bottom = patch.x, patch.y, patch.x + patch.width, patch.y + patch.height
    strokes = cuts([left, right], [top, bottom])
    # On a turned sheet, the board's right is at the bottom, and its bottom is at the left.
    if has_below if is_turned else has_next:
        x = left + _OVERLAP if is_turned else right - _OVERLAP
        strokes.append(Stroke(x, top - MARK_REACH, x, bottom + MARK_REACH, "overlap"))
    if has_next if is_turned else has_below:
        strokes.append(
            Stroke(
                left - MARK_REACH,
                bottom - _OVERLAP,
                right + MARK_REACH,
                bottom - _OVERLAP,
                "overlap",
            )
        )
    return strokes
