"""Showing what house rules remember: a row in a panel, and a tag on each place that they name."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any

from ..engine.additions import Addition
from ..engine.scene import Panel, Piece, Row, Scene, View
from ..engine.wording import plainly
from ..shapes import WHITE, Art, rect, text
from .clicks import AreasOf

_COLOURS = ("#8a4b1f", "#0f6f7a", "#8b2f7c", "#44632a")
_SIZE = 0.44  # of a tag on the board, in cells


def add_fields(scene: Scene, added: Iterable[Addition], view: View, areas_of: AreasOf) -> None:
    colours: dict[str, str] = {}
    tagged = Counter[Any]()
    for label, value, seat in added:
        row = Row(label, plainly(value))
        if (places := _listed(value)) and all(map(areas_of, places)):
            colour = colours.setdefault(label, _COLOURS[len(colours) % len(_COLOURS)])
            row.icons = [_tag(label[:1], colour)]
            if isinstance(places[0], tuple):  # no square shows its numbers
                row.text = str(len(places))
            for copy, place in enumerate(places):
                area, words = areas_of(place)[0], label[:1]
                if isinstance(value, dict):
                    words += plainly(value[place])[:3]
                # They run leftwards from the top right corner, and overlap to stay inside it.
                x = area.x + (area.width - _SIZE) / 2 - min(tagged[place], 2) * _SIZE * 0.6
                name = ("added", label, seat, place, places[:copy].count(place))
                tag = Piece(_tag(words, colour), x, area.top + _SIZE / 2, name, _SIZE, seat=seat)
                scene.pieces = [*scene.pieces, tag]
                tagged[place] += 1
        _add_row(scene, row, seat, view)


def _listed(value: Any) -> list[Any]:
    """A lone pair of numbers is as likely to be a score as a square."""
    if isinstance(value, set | frozenset):
        return sorted(value, key=repr)
    return list(value) if isinstance(value, list | tuple | dict) else [value]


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
