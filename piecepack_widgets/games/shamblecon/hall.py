"""The convention hall: a floor plan turned into numbered spaces."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from string import ascii_uppercase

from ...engine.wording import count, listing
from ...parts.floorplan import FloorPlan, cell_name, reachable, read_plan, row_and_column
from ...parts.squares import Square, beside

BOARD = """\
1AA.BB.CC.DD.EE2
.AA.BB.CC.DD.EE.
................
.FF.GG.HH.II.JJ.
.FF.GG.HH.II.JJ.
.FF.GG.HH.II.JJ.
................
.KK.LL.MM.NN.OO.
4KK.LL.MM.NN.OO3"""

SMALL, START, LOUNGE = "small square", "start", "lounge"
CARD_TYPES = {"company": "ACEGI", "concession": "BDKMO", "game room": "FHJLN"}
AREA_NAMES = {
    "A": "Hex & Co",
    "C": "Dice Inc",
    "E": "Meeples",
    "G": "Card Lab",
    "I": "Tile Mill",
    "B": "Pizza",
    "D": "Tacos",
    "K": "Soda Bar",
    "M": "Noodles",
    "O": "Donuts",
    "F": "Sandbox",
    "H": "Dungeon",
    "J": "Party Pit",
    "L": "Rail Yard",
    "N": "Chess",
}
_STARTS = "1234"
_LEGEND = "Use . for a small square, A to Z for large areas and 1 to 4 for starts."
_SMALL_LIMIT, _LARGE_LIMIT = 2, 4


class Hall:
    """What never changes in a game. A space is a number, which indexes each of the tables."""

    def __init__(self, plan: FloorPlan) -> None:
        self.plan = plan
        marks = plan.cells()
        blocks = plan.blocks(ascii_uppercase + _STARTS)
        self.cells: list[tuple[Square, ...]] = []
        self.marks: list[str] = []
        for square, mark in marks.items():
            cells = blocks.get(mark, (square,))
            if square == cells[0]:
                self.cells.append(cells)
                self.marks.append(mark)
        spaces = range(len(self.cells))
        self.space_at = {cell: space for space in spaces for cell in self.cells[space]}
        self.kinds = [_kind(mark) for mark in self.marks]
        self.names = [  # as in notation
            mark if mark.isalpha() else cell_name(cells[0])
            for mark, cells in zip(self.marks, self.cells, strict=True)
        ]
        self.titles = list(map(_title, self.marks, self.names))  # as in sentences
        self.named = {name: space for space, name in enumerate(self.names)}
        self.neighbours = [self._touching(space) for space in spaces]
        self.limits = [_SMALL_LIMIT if kind == SMALL else _LARGE_LIMIT for kind in self.kinds]
        self.zombies = [0 if self.kinds[s] == START else self.limits[s] for s in spaces]
        self.starts = {int(m): self.space_at[blocks[m][0]] for m in _STARTS if m in blocks}
        self.stacks = [
            [letter for letter in letters if letter in blocks] for letters in CARD_TYPES.values()
        ]

    def _touching(self, space: int) -> tuple[int, ...]:
        around = (square for cell in self.cells[space] for square in beside(cell))
        return tuple(sorted({self.space_at.get(square, space) for square in around} - {space}))

    def starts_for(self, players: int) -> tuple[int, ...]:
        """The number of each seat's start. Raises ValueError if so many cannot play here."""
        if len(self.starts) < players:
            raise ValueError(
                f"board: {players} players need {players} starts, marked 1 to 4, "
                f"and the plan has {len(self.starts)}."
            )
        for (kind, letters), stack in zip(CARD_TYPES.items(), self.stacks, strict=True):
            if len(stack) < players:
                raise ValueError(
                    f"board: {players} players need {players} {kind} areas, marked "
                    f"{listing(letters, 'or')}, and the plan has {count(len(stack), 'such area')}."
                )
        opposite = players == 2 and {1, 3} <= self.starts.keys()
        numbers = (1, 3) if opposite else tuple(self.starts)[:players]
        for number in numbers:
            self._check_reach(number)
        return numbers

    def _check_reach(self, number: int) -> None:
        def onward(space: int) -> Iterable[int]:
            return (other for other in self.neighbours[space] if self.kinds[other] != START)

        reached = reachable([self.starts[number]], onward)
        for space, kind in enumerate(self.kinds):
            if kind != START and space not in reached:
                raise ValueError(
                    f"board: {self.titles[space]}, at {row_and_column(self.cells[space][0])}, is "
                    f"out of reach from start {number}. No pawn may cross another start."
                )


def _kind(mark: str) -> str:
    if not mark.isalpha():
        return SMALL if mark == "." else START
    return next((kind for kind, letters in CARD_TYPES.items() if mark in letters), LOUNGE)


def area_name(letter: str) -> str:
    return AREA_NAMES.get(letter, "Lounge")


def _title(mark: str, name: str) -> str:
    if mark.isalpha():
        return f"{area_name(mark)} ({mark})"
    return name if mark == "." else f"start {mark} ({name})"


def read_hall(text: str) -> Hall:
    return _hall(read_plan(text, "." + ascii_uppercase + _STARTS, _LEGEND))


_hall = lru_cache(maxsize=16)(Hall)


@lru_cache(maxsize=256)
def lines(hall: Hall, discs: frozenset[int]) -> list[frozenset[int]]:
    """For each unbroken line of these discs, the spaces on it or beside it."""
    found, left = [], set(discs)
    while left:
        line = reachable([min(left)], lambda space: discs.intersection(hall.neighbours[space]))
        left -= line
        found.append(frozenset(line.union(*(hall.neighbours[space] for space in line))))
    return found


@lru_cache(maxsize=4096)
def within_one_move(hall: Hall, discs: frozenset[int], space: int) -> tuple[int, ...]:
    """Where a step, or a move along these discs, could end if there were room."""
    along = (line for line in lines(hall, discs) if space in line)
    return tuple(sorted(set(hall.neighbours[space]).union(*along) - {space}))
