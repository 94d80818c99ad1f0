"""Pages on which everything has its place. Lengths are in millimetres, from the top left."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from ..engine.wording import brief, listing

MOST_SHEETS = 60
MARK_REACH = 3.5  # how far a cut mark goes beyond its block


class Paper(NamedTuple):
    name: str
    width: float
    height: float

    @property
    def room(self) -> Patch:
        """What is left inside the heading, the scale line and a printer's blind edge."""
        return Patch(12, 20, self.width - 24, self.height - 38)


PAPERS = (Paper("A4", 210, 297), Paper("Letter", 215.9, 279.4))


def paper_named(name: object) -> Paper:
    for paper in PAPERS:
        if isinstance(name, str) and name.strip().casefold() == paper.name.casefold():
            return paper
    known = listing((repr(paper.name) for paper in PAPERS), "or")
    raise ValueError(f"paper must be {known}, not {brief(name)}.")


class Patch(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def inset(self, margin: float) -> Patch:
        x, y, width, height = self
        return Patch(x + margin, y + margin, width - 2 * margin, height - 2 * margin)

    def behind(self, paper: Paper) -> Patch:
        """The same place on the other side of a sheet that is turned on its long edge."""
        return self._replace(x=paper.width - self.x - self.width)


class Picture(NamedTuple):
    patch: Patch
    svg: str
    is_turned: bool = False  # by a quarter, clockwise


class Writing(NamedTuple):
    """Wrapped text, which shrinks until it fits."""

    patch: Patch
    title: str
    text: str
    svg: str = ""  # an emblem
    is_card: bool = False


class Stroke(NamedTuple):
    x: float
    y: float
    to_x: float
    to_y: float
    kind: str  # "mark", "cut" or "overlap"


@dataclass
class Side:
    heading: str = ""
    pictures: list[Picture] = field(default_factory=list)
    writings: list[Writing] = field(default_factory=list)
    strokes: list[Stroke] = field(default_factory=list)


@dataclass
class Leaf:
    """One sheet of paper."""

    front: Side
    back: Side = field(default_factory=Side)


def cuts(xs: list[float], ys: list[float]) -> list[Stroke]:
    """Every cut across a block: a faint line, and a mark beyond each end."""
    gap, reach = 0.8, MARK_REACH
    down = [(ys[0] - reach, ys[0] - gap), (ys[-1] + gap, ys[-1] + reach)]
    across = [(xs[0] - reach, xs[0] - gap), (xs[-1] + gap, xs[-1] + reach)]
    return [
        *(Stroke(x, start, x, end, "mark") for x in xs for start, end in down),
        *(Stroke(start, y, end, y, "mark") for y in ys for start, end in across),
        *(Stroke(x, ys[0], x, ys[-1], "cut") for x in xs),
        *(Stroke(xs[0], y, xs[-1], y, "cut") for y in ys),
    ]


def check_sheets(sheets: int, what: str) -> None:
    if sheets > MOST_SHEETS:
        raise ValueError(
            f"{what} would take more than {MOST_SHEETS} sheets of paper, which is the most that is "
            "printed. Print a smaller variant."
        )
