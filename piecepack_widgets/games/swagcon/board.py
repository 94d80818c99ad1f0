"""The vendor hall. "c4" is an aisle square, "H" a booth and "title" the title area."""

from functools import cache, lru_cache, partial
from string import ascii_letters, ascii_lowercase, ascii_uppercase

from piecepack_widgets.kit import Brush, Hall

Lie = tuple[str, str]  # where a crowd's halves are: a room first, or squares in reading order

CROWD_BOOTHS = 4
TITLE = "title"
STANDARD_PLAN = """\
##AABBCCDDEEFFGG##
##AABBCCDDEEFFGG##
##..............##
##..............##
@@..HHII..JJKK..LL
@@..HHII..JJKK..LL
@@..MMNN..OOPP..QQ
@@..MMNN..OOPP..QQ
##..............##
##..............##
##RRSSTTUUVVWWXX##
##RRSSTTUUVVWWXX##"""
LEGEND = "Use . for an aisle square, # for wall, @ for the title area and a letter for a booth."
_BRUSHES = (
    Brush("Aisle", ".", "#d5dce2"),
    Brush("Wall", "#", "#323b52"),
    Brush("Booth", ascii_uppercase + ascii_lowercase, "#fdfcf9"),
    Brush("Title area", "@", "#f4c032"),
)
_CORNERS = ((-1, -1), (1, -1), (-1, 1), (1, 1))


class VendorHall(Hall):
    """A room is a booth or the title area: one space that holds any number of pieces."""

    tiles, frame, joint = ("#d5dce2", "#cbd3db"), "#323b52", 0.0

    def __init__(self, plan: str) -> None:
        marks, names = ascii_letters + "@", {"@": TITLE}
        super().__init__(
            plan, rooms=marks, names=names, party_walls=True, legend=LEGEND, brushes=_BRUSHES
        )
        if TITLE not in self.rooms:
            raise ValueError("board: there is no title area to start in. Mark one with @.")
        if not self.beside[TITLE]:
            told = f"board: the title area, at {self.where(TITLE)}, touches no aisle."
            raise self.error(told, [TITLE])
        if lost := self.in_order(self.beside.keys() - self.distances(TITLE).keys()):
            place = lost[0]
            what = f"booth {place}" if place in self.rooms else "the aisle square"
            told = f"board: {what} at {self.where(place)} cannot be reached from the title area."
            raise self.error(told, lost)
        self.aisles = frozenset(self.squares)
        self.booths = tuple(room for room in self.rooms if room != TITLE)
        self.next_door = {
            b: tuple(sorted({*self.touching(b)} & {*self.booths})) for b in self.booths
        }
        self.diagonals, self.crowd_steps = cache(self._diagonals), _CrowdSteps(self)
        self.lies_in = cache(self._lies_in)

    def lie(self, one: str, other: str) -> Lie:
        """Two halves in their usual order."""
        squares, order = self.squares, self.order
        is_later = one in squares and (other not in squares or order[other] < order[one])
        return (other, one) if is_later else (one, other)

    def fits(self, lie: Lie) -> bool:
        """Whether a crowd could lie like this in an empty hall."""
        one, other = lie
        return one in self.rooms if one == other else other in self.beside.get(one, ())

    def is_pivot(self, before: Lie, after: Lie) -> bool:
        """Whether a step turns a crowd that stays in the aisles."""
        at = self.squares
        if before[0] not in at or after[0] not in at:
            return False
        return (at[before[0]][0] == at[before[1]][0]) != (at[after[0]][0] == at[after[1]][0])

    def _lies_in(self, room: str) -> tuple[Lie, ...]:
        return (room, room), *((room, door) for door in self.beside[room])

    def _diagonals(self, place: str) -> tuple[str, ...]:
        at = partial(self.square_from, place)
        ways = _CORNERS if place in self.squares else ()
        return tuple(to for x, y in ways if (to := at(x, y)) and at(x, 0) and at(0, y))


class _CrowdSteps(dict[Lie, dict[Lie, int]]):
    """Each lie that is one step from a lie, with its rank among them. It fills as it is asked."""

    def __init__(self, hall: VendorHall) -> None:
        self._hall = hall

    def __missing__(self, lie: Lie) -> dict[Lie, int]:
        hall, (one, other) = self._hall, lie
        steps = [hall.lie(kept, near) for kept in lie for near in hall.beside[kept]]
        if one in hall.rooms:
            steps.append((one, one))
        else:
            (x, y), (x2, y2) = hall.squares[one], hall.squares[other]
            for way in ((y2 - y, x2 - x), (y - y2, x - x2)):
                if (a := hall.square_from(one, *way)) and (b := hall.square_from(other, *way)):
                    steps.append((a, b))
        ranks = {_same_lie(step): steps.index(step) for step in steps if step != lie}
        return self.setdefault(_same_lie(lie), ranks)


@lru_cache(maxsize=2**16)
def _same_lie(lie: Lie) -> Lie:
    """One object for equal lies, which sets then find without comparing them."""
    return lie


read_hall = lru_cache(maxsize=16)(VendorHall)


@lru_cache(maxsize=1024)
def place_name(place: str) -> str:
    """A place as it reads in a sentence."""
    return "the title area" if place == TITLE else f"booth {place}" if len(place) == 1 else place


@lru_cache(maxsize=1024)
def lie_name(lie: Lie) -> str:
    return " and ".join(map(place_name, dict.fromkeys(lie)))


def room_entered(before: Lie, after: Lie) -> str:
    """The room that this step put a half into. Otherwise a square or "", which callers ignore."""
    first = after[0]
    return first if after.count(first) > before.count(first) else ""
