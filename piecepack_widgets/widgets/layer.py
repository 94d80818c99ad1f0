"""The input layer over a board. It tells `layer.js` what can be pointed at, and hears of clicks."""

from __future__ import annotations

import time
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from anywidget import AnyWidget
from markupsafe import Markup
from traitlets import Dict, List, Unicode

from ..engine.scene import Piece, Spot, piece_box
from ..kit.squares import Square
from ..render.svg import GRID, svg_shapes
from ..shapes import Art
from ..sitting.dragging import Grip
from ..sitting.offer import Offer, label_of
from . import markup
from .assets import packaged_text
from .menu import any_of

_SLICE, _REST = 0.004, 0.002  # seconds; a click is heard only in the rests
_MOST_CELLS = 2500
_MOST_WITH_ODDS = 4  # of the actions at one spot


class Layer(AnyWidget):
    _esm = packaged_text("layer.js")
    view: Any = List([0, 0, 1, 1]).tag(sync=True)  # the canvas in scene units: x, y, width, height
    places: Any = Dict({"serial": 0, "spots": [], "grips": [], "art": ""}).tag(sync=True)
    game: Any = Dict({"number": 0, "shape": 1.5}).tag(sync=True)
    tips: Any = Dict().tag(sync=True)
    queue: Any = Unicode().tag(sync=True)  # where drafts are drawn; without one, none is asked for

    def __init__(self) -> None:
        super().__init__(_dom_classes=("pw-layer",))

    def begin(self, shape: float) -> None:
        """Another game, for which the page zooms out again."""
        self.game = {"number": self.game["number"] + 1, "shape": float(shape)}

    def show(self, offer: Offer, grips: Sequence[Grip], serial: int, confidant: int | None) -> None:
        """`confidant` is the seat whose secrets are on the screen."""
        pieces = [grip.piece for grip in grips]
        self.lay(offer.scene.spots, offer.targets, pieces, serial, confidant=confidant)

    def lay(
        self,
        spots: Sequence[Spot],
        targets: Sequence[Spot],
        grips: Sequence[Piece],
        serial: int,
        brush: str = "",
        confidant: int | None = None,
    ) -> None:
        """With the colour of a `brush`, a drag is a stroke across whole cells."""
        lit, sheet = set(map(id, targets)), _Sheet(f"{self.model_id}-grip")
        self.places = {
            "serial": serial,
            "spots": [_packed(spot, id(spot) in lit) for spot in spots],
            "grips": [_box(piece) | {"picture": sheet.use([piece])} for piece in grips],
            "brush": brush,
            "confidant": confidant,
            "art": sheet.shapes,
        }

    def explaining(self, offer: Offer, serial: int) -> Iterator[float]:
        """A timer's steps. They work out what pointing shows: first the words, then the odds."""
        sent = None
        for with_odds in (False, True):
            sheet, tips = _Sheet(f"{self.model_id}-preview"), []
            deadline = time.monotonic() + _SLICE
            for spot in offer.scene.spots:
                actions = offer.legal(spot.attempts)
                preview = sheet.use(actions[0].preview) if len(actions) == 1 else ""
                tips.append([tip(offer, spot, with_odds), preview])
                if time.monotonic() > deadline:
                    yield _REST
                    deadline = time.monotonic() + _SLICE
            if tips != sent:
                self.tips, sent = {"serial": serial, "spots": tips, "art": sheet.shapes}, tips


def tip(offer: Offer, spot: Spot, with_odds: bool = True) -> str:
    """What a spot is, and what a click on it would do, as HTML."""
    if not (actions := offer.legal(spot.attempts)):
        return markup.playfield.remark(spot.label) if spot.label else ""
    gamble = next(filter(offer.odds, actions[:_MOST_WITH_ODDS]), None) if with_odds else None
    odds = markup.odds(offer.odds(gamble), label_of(gamble) * (len(actions) > 1)) if gamble else ""
    does = any_of(actions)
    about = f"· {spot.label}" if spot.label and not does.endswith(f" {spot.label}") else ""
    shown: str = markup.playfield.remark(does, about, odds)
    return shown


def cell_spots(cells: Collection[Square]) -> list[Spot]:
    """For the keys to move about. A huge board is left to the pointer."""
    return [Spot(*cell) for cell in cells] if len(cells) <= _MOST_CELLS else []


def spot_round(piece: Piece, least: float = 0) -> Spot:
    left, top, right, bottom = piece_box(piece)
    width, height = max(right - left, least), max(bottom - top, least)
    return Spot((left + right) / 2, (top + bottom) / 2, width=width, height=height)


def _packed(spot: Spot, is_lit: bool) -> list[float]:
    sizes, caption = (spot.x, spot.y, spot.width, spot.height), spot.caption or ()
    return [*map(float, sizes), is_lit, bool(spot.is_round), *map(float, caption)]


def _box(piece: Piece) -> dict[str, Any]:
    spot = spot_round(piece)
    return {name: float(getattr(spot, name)) for name in ("x", "y", "width", "height")}


class _Sheet:
    """Pieces as SVG. Art that several of them share is sent once."""

    def __init__(self, prefix: str) -> None:
        self._prefix = prefix
        self._names: dict[Art, str] = {}

    def use(self, pieces: Sequence[Piece]) -> str:
        names = self._names
        return Markup().join(
            markup.playfield.placed(names.setdefault(p.art, f"{self._prefix}{len(names)}"), p, GRID)
            for p in pieces
        )

    @property
    def shapes(self) -> str:
        named = [(name, svg_shapes(art)) for art, name in self._names.items()]
        shapes: str = markup.playfield.named_shapes(named)
        return shapes
