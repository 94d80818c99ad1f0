"""The vendor hall. "c4" is an aisle square, "H" a booth and "title" the title area."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from itertools import chain, groupby
from math import inf
from string import ascii_letters, ascii_lowercase, ascii_uppercase

from piecepack_widgets.kit import Brush, Distances, Hall, Network, reach

Lie = tuple[str, str]  # where a crowd's halves are: a room first, or squares in reading order
Way = tuple[str | None, int, frozenset[str]]  # its first step, its steps in all, and its squares
Heading = tuple[float, int, str, Lie | None, frozenset[str]]  # steps, rank, booth, first, squares

CROWD_BOOTHS = 4
TITLE = "title"
HOME = TITLE, TITLE
FAR, A_LONG_WALK = inf, 12  # steps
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


# Maps of distances, shared by every step of a move.


@lru_cache(maxsize=16)
def _networks(hall: VendorHall) -> tuple[Network[str], Network[Lie]]:
    return Network([TITLE], hall.beside), Network([HOME], hall.crowd_steps)


@lru_cache(maxsize=64)
def pawn_map(hall: VendorHall, goals: tuple[str, ...], blocked: frozenset[str]) -> Distances[str]:
    return Distances(goals, _networks(hall)[0], avoid=blocked)


@lru_cache(maxsize=32)
def crowd_map(hall: VendorHall, goals: tuple[Lie, ...], blocked: frozenset[str]) -> Distances[Lie]:
    shut = chain.from_iterable([_lies_over(hall, square) for square in blocked])
    return Distances(goals, _networks(hall)[1], avoid=shut)


@lru_cache(maxsize=64)
def open_pawn_map(hall: VendorHall, booth: str) -> Distances[str]:
    return Distances([booth], hall.beside)


@lru_cache(maxsize=64)
def open_crowd_map(hall: VendorHall, booth: str) -> Distances[Lie]:
    return Distances(hall.lies_in(booth), hall.crowd_steps)


@lru_cache(maxsize=1024)
def _headings(hall: VendorHall, lie: Lie) -> Callable[[str], Heading]:
    def heading(booth: str) -> Heading:
        distances, way = open_crowd_map(hall, booth), [lie]
        while onward := distances.nearer(way[-1]):
            way.append(onward[0])
        first = way[1] if way[1:] else None
        squares = hall.aisles.intersection(chain(*way)).difference(lie)
        return distances[lie], hall.crowd_steps[lie][first] if first else 0, booth, first, squares

    return cache(heading)


def crowd_heading(hall: VendorHall, lie: Lie, booths: tuple[str, ...]) -> Heading:
    """A crowd's first shortest way to the nearest of the booths, in an empty hall."""
    heading = _headings(hall, lie)
    return min(map(heading, booths)) if len(booths) > 1 else heading(booths[0])


def maps_to_booths_at(
    hall: VendorHall, lie: Lie, booths: tuple[str, ...], steps: float
) -> list[Distances[Lie]]:
    heading = _headings(hall, lie)
    return [open_crowd_map(hall, booth) for booth in booths if heading(booth)[0] == steps]


@lru_cache(maxsize=4096)
def booths_near(hall: VendorHall, place: str, steps: int) -> dict[str, Way]:
    """The first shortest way to each booth in range in an empty hall, nearest first."""
    if steps < A_LONG_WALK:
        ways = booths_near(hall, place, A_LONG_WALK)
        return {to: way for to, way in ways.items() if way[1] <= steps}
    found = reach([place], hall.beside, within=steps)
    routes = {to: found.route(to)[1:] for to in found if to in hall.next_door}
    return {
        to: (route[0] if route else None, len(route), hall.aisles.intersection(route))
        for to, route in routes.items()
    }


def lies_in(hall: VendorHall, booths: tuple[str, ...]) -> tuple[Lie, ...]:
    return sum(map(hall.lies_in, booths), ())


@lru_cache(maxsize=4096)
def _lies_over(hall: VendorHall, square: str) -> tuple[Lie, ...]:
    return tuple(hall.lie(square, near) for near in hall.beside[square])


def shuts_a_door(hall: VendorHall, places: Sequence[str], blocked: frozenset[str]) -> bool:
    """Whether a piece on these places would leave some room with no free way in."""
    for place in places:
        for doors in _doors_by(hall, place):
            for door in doors:
                if door not in blocked and door not in places:
                    break
            else:
                return True
    return False


@lru_cache(maxsize=4096)
def _doors_by(hall: VendorHall, place: str) -> tuple[tuple[str, ...], ...]:
    """All the ways into each room that opens onto a place."""
    return tuple(hall.beside[near] for near in hall.beside[place] if near in hall.rooms)


def shelter(hall: VendorHall, away: Callable[[str], float], goals: tuple[str, ...]) -> str | None:
    """The room to wait in while the way is shut: near a goal, and out of everyone's way."""
    remoteness = pawn_map(hall, goals, frozenset()).__getitem__
    for _, rooms in groupby(sorted(hall.rooms, key=remoteness), remoteness):
        if away(room := min(rooms, key=away)) < FAR:
            return room
    return None
