"""Steps as still pictures and HTML, for wherever no kernel runs."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from ..engine.scene import Scene
from ..engine.steps import YourTurn
from ..match.words import headline
from ..render.html import macros
from ..render.still import still
from .pointers import Marks
from .replay import Page
from .showing import Showing


def illustrated(scene: Scene, marks: Marks) -> Scene:
    """The scene with its marks, and without most of the empty table round a small board."""
    if not scene.pieces:
        return scene
    whole, scene = scene.extent(), marks.under(scene)
    pieces = [*scene.pieces, *marks.frames]
    left, top, right, bottom = Scene(pieces).extent()
    width = max(right - left, (bottom - top) * 4 / 3, (whole[2] - whole[0]) * 0.6) + 0.3
    x, y = (left + right) / 2, (top + bottom) / 2
    close = (x - width / 2, y - width * 3 / 8, x + width / 2, y + width * 3 / 8)
    return replace(scene, pieces=pieces, bounds=close if width < whole[2] - whole[0] else whole)


def page_still(page: Page) -> tuple[bytes, dict[str, Any]] | None:
    showing = Showing(page)
    showing.finish()
    scene = illustrated(page.scene(showing.state), showing.marks())
    return still(scene, headline(showing.state, page.match.names), showing.rolls)


def page_html(page: Page) -> str:
    words = page.match.describe(page.start.state.seat)
    picture = page_still(page)
    png, width = (picture[0], picture[1]["width"]) if picture else (None, 0)
    is_task = isinstance(page.step, YourTurn)
    return str(macros(__package__, "step").step(page, is_task, words, png, width))
