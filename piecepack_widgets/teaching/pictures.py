"""Steps as still pictures and HTML, for wherever no kernel runs."""

from __future__ import annotations

from dataclasses import replace

from ..engine.scene import Scene, View
from ..engine.steps import YourTurn
from ..match.poster import Still, still
from ..match.words import headline, in_words
from ..render.camera import aspect
from ..render.html import macros
from ..render.still import picture, png
from .pointers import Marks
from .replay import Page
from .showing import Showing

_TASK_WIDTH, _DENSITY = 420, 1.5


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


def page_still(page: Page) -> Still | None:
    if isinstance(page.step, YourTurn):
        return _task_still(page)
    showing = Showing(page).finish()
    scene = illustrated(page.scene(showing.state), showing.marks())
    return still(scene, headline(showing.state, page.match.names), showing.rolls)


def _task_still(page: Page) -> Still | None:
    """Before its solution, so as not to give that away. It is small, as it must be run anyway."""
    scene = illustrated(page.scene(page.start.state), page.marks or Marks())
    if not scene.pieces:
        return None
    width = _TASK_WIDTH * _DENSITY
    image = picture(scene, round(width), round(width / aspect(scene.extent())))
    return png(image), {"width": _TASK_WIDTH, "height": round(image.height / _DENSITY)}


def page_html(page: Page) -> str:
    return html_with(page, page_still(page))


def html_with(page: Page, drawn: Still | None) -> str:
    is_task = isinstance(page.step, YourTurn)
    state = (page.start if is_task else page.end).state
    words = in_words(page.game, state, View(page.seat, page.match.names))
    return str(macros(__package__, "step").step(page, is_task, words, *drawn or (None, None)))
