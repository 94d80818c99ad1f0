"""A board with its heading, dice and panels, as one picture."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from PIL import Image

from ..engine.chance import Die
from ..engine.scene import Panel, Piece, Row, Scene
from ..kit.dice import die_art
from ..render.camera import Camera, aspect, fit
from ..render.fonts import text_width
from ..render.still import png, smoothly
from ..shapes import INK, PAPER, Art, Box, rect, text, union

# Sizes in CSS pixels.
_HEADING, _COLUMN, _LINE, _PAD, _TYPE = 40, 236, 21, 10, 12.5
_DENSITY = 1.5  # picture pixels for each CSS pixel
_MUTED = "#5f584d"

Still = tuple[bytes, dict[str, Any]]  # a PNG, and its size on the page


class Poster(NamedTuple):
    """`caption` goes under the board."""

    scene: Scene
    heading: str
    rolls: Sequence[tuple[Die, int]] = ()
    caption: str = ""


class Layout:
    """One size and one view of the board for all these posters, so that a film does not jump."""

    def __init__(self, posters: Sequence[Poster]) -> None:
        scenes = [poster.scene for poster in posters]
        self._box = union(scene.extent() for scene in scenes)
        shape = aspect(self._box)
        self._board_width = 460 if shape < 1.4 else 720
        column_height = max(_stacked(scene.panels)[1] for scene in scenes)
        self._board_height = max(self._board_width / shape, column_height)
        self.width = self._board_width + _COLUMN * any(scene.panels for scene in scenes)
        lines = max(len(self._lines(poster.caption)) for poster in posters)
        self._foot = lines and lines * _LINE + _PAD
        self.height = _HEADING + self._board_height + self._foot

    def _lines(self, caption: str) -> list[str]:
        lines: list[str] = []
        for word in _unbroken(caption):
            if lines and text_width(lines[-1] + word) * _TYPE <= self.width - 2 * _PAD:
                lines[-1] += word
            else:
                lines.append(word)
        return lines

    def pieces(self, poster: Poster) -> list[Piece]:
        """In CSS pixels. The paper goes over the board, to hide whatever lies outside its view."""
        scene, width, bottom = poster.scene, self.width, self.height - self._foot
        view = fit(self._box, self._board_width, self._board_height)
        view = view._replace(y=view.y + _HEADING)
        board = [view.placed(piece) for piece in scene.pieces]
        dice = [
            Piece(die_art(die, face), width - 24 - 36 * at, _HEADING / 2, size=30)
            for at, (die, face) in enumerate(reversed(poster.rolls[-6:]))
        ]
        room = width - 2 * _PAD - 36 * len(dice)
        frame = Art(
            _sheet((0, 0, width, _HEADING), PAPER),
            _sheet((self._board_width, 0, width, self.height), PAPER),
            _sheet((0, bottom, width, self.height), PAPER),
            text(poster.heading, _PAD, _HEADING / 2, 15, bold=True, align="left", width=room),
            _stacked(scene.panels)[0].at(self._board_width, _HEADING),
            *(
                text(line, _PAD, bottom + (at + 0.75) * _LINE, _TYPE, align="left")
                for at, line in enumerate(self._lines(poster.caption))
            ),
        )
        cloth = _sheet((0, 0, width, self.height), scene.background)
        return [Piece(cloth, 0, 0), *board, Piece(frame, 0, 0), *dice]

    def image(self, poster: Poster, density: float) -> Image.Image:
        size = round(self.width * density), round(self.height * density)
        return smoothly(self.pieces(poster), Camera(density, 0, 0), size, PAPER)


def still(scene: Scene, heading: str, rolls: Sequence[tuple[Die, int]] = ()) -> Still | None:
    """A PNG for a notebook, and its display size; None without a board."""
    if not scene.pieces:
        return None
    layout = Layout([poster := Poster(scene, heading, rolls)])
    size = {"width": layout.width, "height": round(layout.height)}
    return png(layout.image(poster, _DENSITY)), size


def _sheet(box: Box, colour: str) -> Art:
    left, top, right, bottom = box
    if right <= left or bottom <= top:
        return Art()
    return rect((left + right) / 2, (top + bottom) / 2, right - left, bottom - top, colour)


def _stacked(panels: Sequence[Panel]) -> tuple[Art, float]:
    parts, y = [], 0.0
    for panel in panels:
        art, height = _panel(panel)
        parts.append(art.at(0, y))
        y += height
    return Art(*parts), y


def _panel(panel: Panel) -> tuple[Art, float]:
    right = _COLUMN - _PAD
    parts = [rect(_COLUMN / 2, 0, right - _PAD, 1, "#d9d0bd")]
    x, y = float(_PAD), _LINE * 0.8
    if panel.icon:
        parts.append(panel.icon.at(x + 10, y, 20))
        x += 25
    parts.append(text(panel.title, x, y, 13, INK, bold=True, align="left", width=right - x))
    held = [card.art for card in panel.cards if card.art]
    for row in [*panel.rows, *([Row("", "", held)] if held else ())]:
        y += _LINE
        parts.append(text(row.label, _PAD, y, _TYPE, _MUTED, align="left", width=right - _PAD))
        x = _PAD + (max(text_width(row.label) * _TYPE + 8, 62) if row.label else 0)
        words = [
            (text(w.strip(), 0, 0, _TYPE, align="left"), text_width(w)) for w in _unbroken(row.text)
        ]
        items = [(icon.at(9, 0, 19), 20.0) for icon in row.icons] + [(Art(), 3.0)] * bool(row.icons)
        for art, advance in items + [(art, width * _TYPE) for art, width in words]:
            if x + advance > right + 4 and x > _PAD:
                x, y = _PAD, y + _LINE
            parts.append(art.at(x, y))
            x += advance
    return Art(*parts), y + _LINE * 0.8


def _unbroken(words: str) -> Iterator[str]:
    """What a line may not break within. Chinese and Japanese have no spaces, and break anywhere."""
    for word in words.split():
        if text_width(word) * _TYPE <= _COLUMN - 2 * _PAD:
            yield word + " "
        else:
            yield from (*word[:-1], word[-1] + " ")
