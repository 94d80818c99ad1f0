"""Showing what house rules remember: a row in a panel, and a tag on each place that they name."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any

from ..engine.additions import Addition, readable
from ..engine.scene import Panel, Piece, Row, Scene, View
from ..engine.wording import count
from ..shapes import WHITE, Art, Point, rect, text
from .areas import Area
from .clicks import AreasOf

_COLOURS = ("#8a4b1f", "#0f6f7a", "#8b2f7c", "#44632a")
_SMALLEST, _LARGEST = 0.22, 0.48  # of a tag on the board, in cells


def add_fields(scene: Scene, added: Iterable[Addition], view: View, areas_of: AreasOf) -> None:
    colours: dict[str, str] = {}
    tagged = Counter[Any]()
    for label, value, seat in added:
        row, places = Row(label, readable(value)), [value] if areas_of(value) else _listed(value)
        if places and all(map(areas_of, places)):
            colour = colours.setdefault(label, _COLOURS[len(colours) % len(_COLOURS)])
            mark = label[:1] + ("" if seat is None or len(view.names) == 1 else str(seat + 1))
            row.icons = [_tag(mark, colour)]
            if isinstance(places[0], tuple) and places[0] is not value:  # no square shows numbers
                row.text = count(len(places), "square")
            left, _, right, _ = scene.extent()
            size = min(max((right - left) / 24, _SMALLEST), _LARGEST)
            for at, place in enumerate(places):
                held = readable(value[place]) if isinstance(value, dict) else ""
                words = mark + held * (len(held) < 3)
                x, y = _slot(areas_of(place)[0], tagged[place], size)
                name = ("added", label, seat, place, places[:at].count(place))
                tag = Piece(_tag(words, colour), x, y, name, size, seat=seat)
                scene.pieces = [*scene.pieces, tag]
                tagged[place] += 1
        _add_row(scene, row, seat, view)


def _listed(value: Any) -> list[Any]:
    if isinstance(value, set | frozenset):
        return sorted(value, key=repr)
    return list(value) if isinstance(value, list | tuple | dict) else []


def _slot(area: Area, number: int, size: float) -> Point:
    """In rows from the bottom left, as a room has its name at the top."""
    across, up = (max(int(side / size), 1) for side in (area.width, area.height))
    row, column = divmod(number % (across * up), across)
    left, bottom = area.x - area.width / 2, area.top + area.height
    return left + (column + 0.5) * size, bottom - (row + 0.5) * size


@lru_cache(maxsize=256)
def _tag(words: str, colour: str) -> Art:
    plate = rect(0, 0, 0.92, 0.92, colour, WHITE, 0.08, radius=0.2)
    return Art(plate, text(words, 0, 0, 0.66, WHITE, bold=True, width=0.8))


def _add_row(scene: Scene, row: Row, seat: int | None, view: View) -> None:
    title = "House rules" if seat is None else view.names[seat]
    scene.panels = panels = list(scene.panels)
    for at, panel in enumerate(panels):
        if panel.seat == seat and (seat is not None or panel.title == title):
            panels[at] = replace(panel, rows=[*panel.rows, row])
            return
    panels.append(Panel(title, [row], seat=seat))
