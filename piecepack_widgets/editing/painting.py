"""A floor plan as something to paint on. It need not be playable."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from ..engine.form_words import in_form_words
from ..engine.game import AnyGame
from ..engine.wording import brief, quoted
from ..kit.brushes import AISLE, Brush
from ..kit.hall import Hall, Palette, palette_of
from ..kit.plans import PlanError
from ..kit.squares import LARGEST_SIDE, Square, beside

_ROW_AND_COLUMN = re.compile(r"row (\d+), column (\d+)")  # as `Hall.where` words it


class Floor(NamedTuple):
    """The option that holds a game's plan, that plan in its tidy form, and its marks."""

    option: str
    plan: str
    palette: Palette


class Flaw(NamedTuple):
    """Why a design cannot be played, and the cells to blame."""

    text: str
    cells: Sequence[Square] = ()


def floor_of(game: AnyGame) -> Floor | None:
    """The text option from which the game makes a hall."""
    texts = {name: value for name, value in game.options.items() if isinstance(value, str)}
    halls = list(_halls(game)) if texts else []
    for name, text in texts.items():
        hall = next((hall for hall in halls if hall.plan.split() == text.split()), None)
        if not hall and name == "board":
            with suppress(ValueError):
                hall = halls[0] if halls else Hall(text)
        if hall and not game.declared[name].choices:
            return Floor(name, hall.plan, palette_of(hall))
    return None


def _halls(game: AnyGame) -> Iterator[Hall]:
    for name in dir(game):
        if isinstance(getattr(type(game), name, None), cached_property | property):
            with suppress(Exception):  # a user's property may need anything
                if isinstance(found := getattr(game, name), Hall):
                    yield found


def flaw_of(error: BaseException, game: AnyGame) -> Flaw:
    if isinstance(error, KeyError) and isinstance(missing := next(iter(error.args), None), str):
        return Flaw(f"The game's rules look for {quoted(missing)}, and do not find it.")
    if not isinstance(error, ValueError):
        return Flaw(f"The game's rules fail on it: {brief(error, 200)}.")
    text = re.sub(r"^Board: ", "", in_form_words(str(error), game.declared))
    named = [(int(x) - 1, int(y) - 1) for y, x in _ROW_AND_COLUMN.findall(str(error))]
    cause = next((e for e in (error, error.__cause__) if isinstance(e, PlanError)), None)
    return Flaw(text[:1].upper() + text[1:], cause.cells if cause else named)


def cells_of(plan: str) -> dict[Square, str]:
    return {(x, y): mark for y, row in enumerate(plan.split("\n")) for x, mark in enumerate(row)}


def size_of(plan: str) -> tuple[int, int]:
    rows = plan.split("\n")
    return len(rows[0]), len(rows)


def _plan_of(cells: dict[Square, str], width: int, height: int, filler: str = ".") -> str:
    rows = ("".join(cells.get((x, y), filler) for x in range(width)) for y in range(height))
    return "\n".join(rows)


def painted(plan: str, palette: Palette, brush: Brush, stroke: Sequence[Square]) -> str:
    """A stroke that begins on a room of the brush's kind extends it. Any other begins a room."""
    cells = cells_of(plan)
    if not (stroke := [cell for cell in stroke if cell in cells]):
        return plan
    mark = brush.marks[0]
    if mark in palette.rooms:
        touched = [cells.get(near) for cell in stroke for near in (cell, *beside(cell))]
        mark = _room_for(brush, cells, stroke, touched)
        if mark not in touched:  # there is only one such room, so it moves
            cells = {cell: AISLE.marks if old == mark else old for cell, old in cells.items()}
    return _plan_of(cells | dict.fromkeys(stroke, mark), *size_of(plan))


def _room_for(
    brush: Brush, cells: dict[Square, str], stroke: Sequence[Square], touched: Sequence[str | None]
) -> str:
    if len(brush.marks) == 1:
        return brush.marks
    if cells[stroke[0]] in brush.marks:
        return cells[stroke[0]]
    covered = set(stroke)
    used = {mark for cell, mark in cells.items() if cell not in covered}
    free = (mark for mark in brush.marks if mark not in used)
    nearby = (mark for mark in touched if mark and mark in brush.marks)
    if mark := next(free, None) or next(nearby, None):
        return mark
    raise ValueError(
        f"{brush.label}: all {len(brush.marks)} are on the plan. Paint from one to extend it, or "
        "paint over one to free it."
    )


def resized(plan: str, palette: Palette, width: int, height: int) -> str:
    """It changes at the right and the bottom. If no aisle is there, new cells are wall."""
    if not (1 <= width <= LARGEST_SIDE and 1 <= height <= LARGEST_SIDE):
        raise ValueError(f"A side has from 1 to {LARGEST_SIDE} cells.")
    cells, (right, bottom) = cells_of(plan), (side - 1 for side in size_of(plan))
    edge = [mark for (x, y), mark in cells.items() if x == right or y == bottom]
    is_walled = palette.walls and AISLE.marks not in edge
    return _plan_of(cells, width, height, palette.walls[0] if is_walled else AISLE.marks)
