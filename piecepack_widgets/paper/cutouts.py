"""Cards, chits and tokens, in blocks that a few straight cuts divide."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from itertools import groupby, islice, repeat

from ..engine.components import Part
from ..engine.scene import Card
from ..shapes import Art
from .inking import fitted
from .pages import Leaf, Paper, Patch, Picture, Side, Writing, check_sheets, cuts

_LINE, _CLEARANCE = 4.2, 4.5  # the height of a line of a heading; the room for cut marks
_LETTERS_A_LINE = 105
_EMBLEM = 20


def cutout_leaves(parts: Iterable[Part], heading: str, paper: Paper) -> list[Leaf]:
    room, leaves, y = paper.room, list[Leaf](), math.inf
    wanted = (part for part in parts if part.count)
    for (name, (width, height)), group in groupby(wanted, lambda p: (p.name, p.dimensions)):
        alike = list(group)
        left = sum(part.count for part in alike)
        copies = (copy for part in alike for copy in repeat(part, part.count))
        title, about = f"{name} ({left:,}).", str(alike[0].about)
        abreast = int(room.width // width)
        while left:
            label = min(math.ceil(len(title + about) / _LETTERS_A_LINE), 6) * _LINE
            rows = (room.y + room.height - y - label - _CLEARANCE) / height
            if rows < 1:
                leaves.append(Leaf(Side(heading)))
                check_sheets(len(leaves), "The pieces")
                y = room.y - _CLEARANCE
                continue
            leaves[-1].front.writings.append(
                Writing(Patch(room.x, y, room.width, label), title, about)
            )
            block = list(islice(copies, int(rows) * abreast))
            y = _lay_out(block, abreast, y + label + _CLEARANCE, leaves[-1], paper) + _CLEARANCE + 1
            left, title, about = left - len(block), f"{name}, continued.", ""
    return leaves


def _lay_out(block: Sequence[Part], abreast: int, top: float, leaf: Leaf, paper: Paper) -> float:
    """Returns where the block ends. Backs get no lines, which would show any slip of the paper."""
    (width, height), left = block[0].dimensions, paper.room.x
    xs = [left + at * width for at in range(min(abreast, len(block)) + 1)]
    ys = [top + at * height for at in range(math.ceil(len(block) / abreast) + 1)]
    for at, part in enumerate(block):
        patch = Patch(xs[at % abreast], ys[at // abreast], width, height)
        _put(part.front, patch, part.margin, leaf.front)
        if part.back:
            _put(part.back, patch.behind(paper), part.margin, leaf.back)
            leaf.back.heading = "The backs of the page before"
    leaf.front.strokes += cuts(xs, ys)
    return ys[-1]


def _put(face: Art | Card, patch: Patch, margin: float, side: Side) -> None:
    inner = patch.inset(margin)
    if isinstance(face, Art):
        side.pictures.append(Picture(inner, fitted(face, inner.width, inner.height)))
    else:
        emblem = fitted(face.art, _EMBLEM, _EMBLEM) if face.art else ""
        side.writings.append(Writing(inner, str(face.title), str(face.text), emblem, True))
