"""Steps as still pictures and HTML, for wherever no kernel runs.

Styles are inline, as an untrusted notebook drops a style sheet. They name no text colour, so they
suit a light page and a dark one.
"""

from __future__ import annotations

import base64
from dataclasses import replace
from html import escape
from typing import Any

from ..engine.rules import Rule
from ..engine.scene import Scene
from ..engine.steps import YourTurn
from ..match.words import headline
from ..render.still import still
from .pointers import Marks
from .replay import Page
from .showing import Showing

GREY, GOLD, _ALARM = "#8f8f8f", "#e0a400", "#d5381f"
_WIDE = 800  # beside a wider picture there is no room, so the words go under it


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
    width = picture[1]["width"] if picture else 0
    board = image(picture[0], width, words) if picture else f"<pre>{escape(words)}</pre>"
    tags = {rule: tag(rule) if len(page.cited) > 1 else "" for rule in page.cited}
    lines = [block(f"<b>{escape(event.text)}</b> {tags[event.rule]}") for event in page.events]
    if isinstance(page.step, YourTurn):
        lines.insert(0, block("One solution:"))
    if page.refusal:
        refused = f"<b>Refused: {escape(page.refusal.text)}</b> {tags[page.refusal.rule]}"
        lines.append(block(refused, f"padding:3px 8px;border-left:4px solid {_ALARM}"))
    rules = "".join(block(citation(rule), "font-size:13px") for rule in page.cited)
    beside = "".join(lines) + block(rules, f"margin-top:8px;border-top:1px solid {GREY}")
    return (
        block(escape(page.step.text), "font-size:16px;max-width:1040px;margin-bottom:8px")
        + column(board, "margin-right:16px")
        + column(beside, f"width:{width if width > _WIDE else 380}px")
    )


def image(png: bytes, width: float, description: str) -> str:
    return (
        f'<img src="data:image/png;base64,{base64.b64encode(png).decode()}" width="{width:.0f}" '
        f'alt="{escape(description)}" style="max-width:100%;border-radius:8px">'
    )


def tag(rule: Rule) -> str:
    edge, kind = (f"dashed {GOLD}", "Our ruling") if rule.ruling else (f"solid {GREY}", "Rule")
    style = f"border:1px {edge};border-radius:9px;padding:0 6px;font-size:12px;white-space:nowrap"
    return f'<span style="{style}">{kind}: {escape(rule.title)}</span>'


def citation(rule: Rule) -> str:
    why = f" <i>Why: {escape(rule.why)}</i>" if rule.why else ""
    return f"{tag(rule)} {escape(rule.text)}{why}"


def column(html: str, style: str) -> str:
    """Columns stand side by side if there is room."""
    shared = "display:inline-block;vertical-align:top;max-width:100%"
    return f'<div style="{shared};{style}">{html}</div>'


def block(html: str, style: str = "") -> str:
    return f'<div style="margin:4px 0;line-height:1.45;{style}">{html}</div>'
