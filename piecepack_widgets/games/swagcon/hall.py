"""The vendor hall: its places, and the steps between them.

A place is known by its name: "c4" is an aisle square, "H" a booth and "title" the title area.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from string import ascii_letters
from typing import TypeVar

from ...parts.floorplan import FloorPlan, cell_name, reachable, read_plan, row_and_column
from ...parts.squares import Square, beside, reading_order

K = TypeVar("K")
V = TypeVar("V")
Lie = tuple[str, str]  # where a crowd's halves are: a room first, or squares in reading order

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
_CORNERS = ((-1, -1), (1, -1), (-1, 1), (1, 1))


class Table(dict[K, V]):
    """A function's results, each worked out when first wanted, so that a huge plan stays quick."""

    def __init__(self, work_out: Callable[[K], V]) -> None:
        self._work_out = work_out

    def __missing__(self, key: K) -> V:
        value = self[key] = self._work_out(key)
        return value


class Hall:
    """A room is a booth or the title area: one space that holds any number of pieces."""

    def __init__(self, plan: FloorPlan) -> None:
        self.plan = plan
        blocks = plan.blocks(ascii_letters + "@")
        if "@" not in blocks:
            raise ValueError("board: there is no title area to start in. Mark one with @.")
        self.rooms = {TITLE if mark == "@" else mark: cells for mark, cells in blocks.items()}
        self.booths = tuple(room for room in self.rooms if room != TITLE)
        self.squares = {cell_name(cell): cell for cell, mark in plan.cells().items() if mark == "."}
        self.place_at = {cell: name for name, cell in self.squares.items()}
        self.place_at |= {cell: room for room, cells in self.rooms.items() for cell in cells}
        self.beside = {place: self._openings(place) for place in (*self.rooms, *self.squares)}
        self.next_door = {booth: self._wall_sharers(booth) for booth in self.booths}
        self.diagonals: Table[str, tuple[str, ...]] = Table(self._diagonals)
        self.crowd_steps: Table[Lie, tuple[Lie, ...]] = Table(self._crowd_steps)
        self.distances: Table[str, dict[str, int]] = Table(lambda to: spread([to], self.beside))
        self._check_reach()

    def cells(self, place: str) -> tuple[Square, ...]:
        return self.rooms.get(place) or (self.squares[place],)

    def lie(self, one: str, other: str) -> Lie:
        """Two halves in their usual order."""
        squares = self.squares
        if one in squares and (
            other not in squares or reading_order(squares[other]) < reading_order(squares[one])
        ):
            return other, one
        return one, other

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

    def lies_in(self, room: str) -> tuple[Lie, ...]:
        return (room, room), *((room, door) for door in self.beside[room])

    def _touching(self, place: str) -> list[str]:
        around = (self.place_at.get(near) for cell in self.cells(place) for near in beside(cell))
        return [other for other in dict.fromkeys(around) if other and other != place]

    def _openings(self, place: str) -> tuple[str, ...]:
        in_aisle = place in self.squares
        return tuple(near for near in self._touching(place) if in_aisle or near in self.squares)

    def _wall_sharers(self, booth: str) -> tuple[str, ...]:
        return tuple(sorted(near for near in self._touching(booth) if near in self.booths))

    def _square_at(self, x: int, y: int) -> str:
        place = self.place_at.get((x, y), "")
        return place if place in self.squares else ""

    def _diagonals(self, place: str) -> tuple[str, ...]:
        if place not in self.squares:
            return ()
        (x, y), at = self.squares[place], self._square_at
        return tuple(
            at(x + dx, y + dy)
            for dx, dy in _CORNERS
            if at(x + dx, y + dy) and at(x + dx, y) and at(x, y + dy)
        )

    def _crowd_steps(self, lie: Lie) -> tuple[Lie, ...]:
        one, other = lie
        steps = [self.lie(kept, near) for kept in lie for near in self.beside[kept]]
        if one in self.rooms:
            steps.append((one, one))
        else:
            (x, y), (x2, y2) = self.squares[one], self.squares[other]
            for dx, dy in ((y2 - y, x2 - x), (y - y2, x - x2)):
                shifted = self._square_at(x + dx, y + dy), self._square_at(x2 + dx, y2 + dy)
                if all(shifted):
                    steps.append(shifted)
        return tuple(step for step in dict.fromkeys(steps) if step != lie)

    def _check_reach(self) -> None:
        reached = reachable([TITLE], self.beside.__getitem__)
        if len(reached) == 1:
            raise ValueError(
                f"board: the title area, at {row_and_column(self.rooms[TITLE][0])}, "
                "touches no aisle square."
            )
        for place in self.beside:
            if place not in reached:
                what = f"booth {place}" if place in self.rooms else "the aisle square"
                raise ValueError(
                    f"board: {what} at {row_and_column(self.cells(place)[0])} "
                    "cannot be reached from the title area."
                )


@lru_cache(maxsize=16)
def read_hall(text: str) -> Hall:
    plan = read_plan(text, frozenset(ascii_letters + ".#@"), LEGEND)
    return Hall(plan) if plan.text == text else read_hall(plan.text)


def spread(
    starts: Iterable[K], steps: Mapping[K, tuple[K, ...]], shut: Iterable[K] = ()
) -> dict[K, int]:
    """The fewest steps from any start to everywhere that can be reached, avoiding `shut`."""
    closed = dict.fromkeys(shut, -1)
    frontier = [start for start in starts if start not in closed]
    found = closed | dict.fromkeys(frontier, 0)
    for here in frontier:
        further = found[here] + 1
        for there in steps[here]:
            if there not in found:
                found[there] = further
                frontier.append(there)
    for place in closed:
        del found[place]
    return found


def place_name(place: str) -> str:
    """A place as it reads in a sentence."""
    return "the title area" if place == TITLE else f"booth {place}" if len(place) == 1 else place


def lie_name(lie: Lie) -> str:
    return " and ".join(map(place_name, dict.fromkeys(lie)))


def room_entered(before: Lie, after: Lie) -> str:
    """The place, if any, that a crowd's step may have put a half into: only a room is of use."""
    first = after[0]
    return first if after.count(first) > before.count(first) else ""
