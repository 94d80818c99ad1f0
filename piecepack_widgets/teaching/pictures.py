"""Steps as still pictures and HTML, for wherever no kernel runs.

Styles are inline, as an untrusted notebook drops a style sheet. They name no text colour, so they
suit a light page and a dark one.
"""

from __future__ import annotations

import base64
from collections.abc import Sequence
from dataclasses import replace
from html import escape
from typing import Any

from ..engine.match import headline
from ..engine.rules import Rule
from ..view.scene import Piece, Scene
from ..view.still import still
from . import pointers
from .replay import Page
from .steps import YourTurn

_GREY, _GOLD, _ALARM = "#8f8f8f", "#e0a400", "#d5381f"


def refusal_marks(page: Page) -> list[Piece]:
    if page.refused is None:
        return []
    spots = pointers.spots_for(page.scene(page.end.state, acting=True), [page.refused])
    return [mark for spot in spots for mark in pointers.crossed(spot)]


def after(page: Page) -> Scene:
    """The step's last position, with marks for how it came about."""
    states = [page.start.state, *(s for n in page.played for _, s in page.match._effects(n))]
    scenes = [page.scene(state) for state in [*states, page.end.state]]
    return marked(scenes[-1], [*(page.marks or pointers.changes(scenes)), *refusal_marks(page)])


def marked(scene: Scene, overlay: Sequence[Piece]) -> Scene:
    if not scene.pieces:
        return scene
    return replace(scene, pieces=[*scene.pieces, *overlay], bounds=scene.extent())


def page_still(page: Page) -> tuple[bytes, dict[str, Any]] | None:
    rolls = [roll for node in page.played for roll in node.rolls]
    return still(after(page), headline(page.end.state, page.match.names), rolls)


def page_html(page: Page) -> str:
    words = page.match.describe(page.start.state.seat)
    picture = page_still(page)
    board = (
        image(picture[0], picture[1]["width"], words) if picture else f"<pre>{escape(words)}</pre>"
    )
    lines = [_block(f"<b>{escape(event.text)}</b> {tag(event.rule)}") for event in page.events]
    if isinstance(page.step, YourTurn):
        lines.insert(0, _block("One solution:"))
    if page.refusal:
        refused = f"<b>Refused: {escape(page.refusal.text)}</b> {tag(page.refusal.rule)}"
        lines.append(_block(refused, f"padding:3px 8px;border-left:4px solid {_ALARM}"))
    rules = "".join(_block(citation(rule), "font-size:13px") for rule in page.cited)
    beside = "".join(lines) + _block(rules, f"margin-top:8px;border-top:1px solid {_GREY}")
    return (
        _block(escape(page.step.text), "font-size:16px;max-width:1040px;margin-bottom:8px")
        + column(board, "margin-right:16px")
        + column(beside, "width:380px")
    )


def image(png: bytes, width: float, description: str) -> str:
    return (
        f'<img src="data:image/png;base64,{base64.b64encode(png).decode()}" width="{width:.0f}" '
        f'alt="{escape(description)}" style="max-width:100%;border-radius:8px">'
    )


def tag(rule: Rule) -> str:
    edge, kind = (f"dashed {_GOLD}", "Our ruling") if rule.ruling else (f"solid {_GREY}", "Rule")
    style = f"border:1px {edge};border-radius:9px;padding:0 6px;font-size:12px;white-space:nowrap"
    return f'<span style="{style}">{kind}: {escape(rule.title)}</span>'


def citation(rule: Rule) -> str:
    why = f" <i>Why: {escape(rule.why)}</i>" if rule.why else ""
    return f"{tag(rule)} {escape(rule.text)}{why}"


def column(html: str, style: str) -> str:
    """Columns stand side by side if there is room."""
    shared = "display:inline-block;vertical-align:top;max-width:100%"
    return f'<div style="{shared};{style}">{html}</div>'


def _block(html: str, style: str = "") -> str:
    return f'<div style="margin:4px 0;line-height:1.45;{style}">{html}</div>'
