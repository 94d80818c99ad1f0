"""A heat map, drawn over the game's own board."""

from __future__ import annotations

import numpy as np
from matplotlib.collections import PolyCollection
from matplotlib.colors import PowerNorm
from matplotlib.ticker import FuncFormatter

from ..engine.clashes import ours
from ..engine.scene import Scene
from ..match.scenery import empty_board
from ..render.still import picture
from ..shapes import INK
from .canvas import Plot, caption, percent_tick
from .sample import Sample

_PIXELS = 900
_HALF_CELL = 0.44


def heat_map(sample: Sample) -> Plot:
    game, counts = sample.game, sample.seen.footprints
    if not counts:
        reason = (
            "gave no place in these games" if ours(game).supplies("footprint") else "is not defined"
        )
        raise ValueError(f"{game.title} has no heat map: its footprint method {reason}.")
    places = np.array(list(counts), dtype=float)
    shares = np.array(list(counts.values())) / counts.total()
    empty = empty_board(game)  # what is dealt would label the heat with one game's luck
    scenery = empty.pieces
    corners = [places.min(axis=0) - 0.75, places.max(axis=0) + 0.75]
    if scenery:
        corners += np.reshape(Scene(scenery).extent(), (2, 2)).tolist()
    (left, top), (right, bottom) = np.min(corners, axis=0), np.max(corners, axis=0)
    inches = min(7.2 / (right - left), 5.4 / (bottom - top))

    width, height = max(inches * (right - left), 3.2), max(inches * (bottom - top), 2)
    plot = Plot(sample.title, width + 1.2, height + 0.7)
    [axes] = plot.panels(1, 1)
    board = Scene(scenery, bounds=(left, top, right, bottom), background=empty.background)
    scale = _PIXELS / max(right - left, bottom - top)
    size = (max(round(side * scale), 1) for side in (right - left, bottom - top))
    # In faint grey, the board gives its shape and leaves colour to the heat.
    backdrop = np.asarray(picture(board, *size).convert("L"))
    axes.imshow(backdrop, "gray", vmin=-380, vmax=265, extent=(left, right, bottom, top))
    square = _HALF_CELL * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
    cells = PolyCollection(
        list(places[:, None] + square),
        array=shares,
        cmap="YlOrRd",
        norm=PowerNorm(0.5, 0),
        alpha=0.85,
    )
    axes.add_collection(cells)
    axes.set(xticks=[], yticks=[], xlim=(left, right), ylim=(bottom, top))
    axes.spines["bottom"].set_visible(False)
    caption(axes, "Where the seat to move stands")
    bar = plot.colorbar(cells, ax=axes, shrink=0.8, pad=0.02, format=FuncFormatter(percent_tick))
    bar.set_label("Share of moves", size=9.5, color=INK)
    bar.ax.tick_params(labelsize=9, colors=INK)
    return plot
