"""The convention hall. A space is a small square such as "c3", an area's letter, or a start."""

from functools import cached_property, lru_cache
from string import ascii_uppercase

from piecepack_widgets.kit import Brush, Hall, count, listing, reach

STANDARD_PLAN = """\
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
SEAT_NAMES = {1: "Red", 2: "Green", 3: "Blue", 4: "Yellow"}  # by the number of the start
COLOURS = {1: "#d2342a", 2: "#17864a", 3: "#2563c9", 4: "#f2b90f"}
_AREA_NAMES = {"A": "Hex & Co", "C": "Dice Inc", "E": "Meeples", "G": "Card Lab", "I": "Tile Mill"}
_AREA_NAMES |= {"B": "Pizza", "D": "Tacos", "K": "Soda Bar", "M": "Noodles", "O": "Donuts"}
_AREA_NAMES |= {"F": "Sandbox", "H": "Dungeon", "J": "Party Pit", "L": "Rail Yard", "N": "Chess"}
_KINDS = {".": SMALL} | dict.fromkeys("1234", START)
_KINDS |= {letter: kind for kind, letters in CARD_TYPES.items() for letter in letters}
_LEGEND = "Use . for a small square, A to Z for large areas and 1 to 4 for starts."
_BRUSHES = (
    Brush("Small square", ".", "#efe6d0"),
    Brush("Company", CARD_TYPES["company"], "#b4bfe6"),
    Brush("Concession", CARD_TYPES["concession"], "#f0bd98"),
    Brush("Game room", CARD_TYPES["game room"], "#dab4e0"),
    Brush("Lounge", "PQRSTUVWXYZ", "#b7c4be"),
    *(Brush(f"Start {number}", str(number), colour) for number, colour in COLOURS.items()),
)


class Venue(Hall):
    """Each space has a kind, a title for sentences, a limit, and zombies that never leave it."""

    tiles, frame, joint = ("#efe6d0", "#e6dbc1"), "#c4b797", 0.04

    def __init__(self, plan: str) -> None:
        super().__init__(
            plan, rooms=ascii_uppercase + "1234", walls="", legend=_LEGEND, brushes=_BRUSHES
        )
        self.beside = {space: tuple(self.in_order(near)) for space, near in self.beside.items()}
        self.kinds = {space: _KINDS.get(mark, LOUNGE) for space, mark in self.marks.items()}
        self.titles = {space: _title(space, mark) for space, mark in self.marks.items()}
        self.limits = {space: 2 if kind == SMALL else 4 for space, kind in self.kinds.items()}
        self.starts = {int(self.marks[s]): s for s in self.rooms if self.kinds[s] == START}
        self.zombies = self.limits | dict.fromkeys(self.starts.values(), 0)
        self.horde = sum(self.zombies.values())
        self.stacks = [[s for s in self.rooms if self.kinds[s] == kind] for kind in CARD_TYPES]

    @cached_property
    def is_cut_by_starts(self) -> bool:
        """Whether a pawn must cross its own start to get from one part of the hall to another."""
        starts = {*self.starts.values()}
        floor = self.beside.keys() - starts
        return not floor <= reach([min(floor)], self.beside, avoid=starts).keys()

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
        numbers, starts = (1, 3) if opposite else (*self.starts,)[:players], {*self.starts.values()}
        for number in numbers:
            reached = reach([self.starts[number]], self.beside, avoid=starts)
            if lost := self.in_order(self.beside.keys() - reached.keys() - starts):
                # A start that is shut in is the fault, and not the whole hall beyond it.
                raise self.error(
                    f"board: {self.titles[lost[0]]}, at {self.where(lost[0])}, is out of reach "
                    f"from start {number}. No pawn may cross another start.",
                    lost if len(lost) <= len(reached) else reached,
                )
        return numbers


read_venue = lru_cache(maxsize=16)(Venue)


def area_name(letter: str) -> str:
    return _AREA_NAMES.get(letter, "Lounge")


def _title(space: str, mark: str) -> str:
    if mark.isalpha():
        return f"{area_name(mark)} ({mark})"
    return space if mark == "." else f"start {mark} ({space})"


@lru_cache(maxsize=256)
def lines(hall: Venue, discs: frozenset[str]) -> list[frozenset[str]]:
    """For each unbroken line of these discs, the spaces on it or beside it."""
    found, left = [], set(discs)
    while left:
        line = reach([min(left)], lambda space: discs.intersection(hall.beside[space]))
        left -= line.keys()
        found.append(frozenset(line).union(*(hall.beside[space] for space in line)))
    return found


@lru_cache(maxsize=4096)
def within_one_move(hall: Venue, discs: frozenset[str], space: str) -> tuple[str, ...]:
    """Where a step, or a move along these discs, could end if there were room."""
    along = (line for line in lines(hall, discs) if space in line)
    return tuple(hall.in_order(set(hall.beside[space]).union(*along) - {space}))
