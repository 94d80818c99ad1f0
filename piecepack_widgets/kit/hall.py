"""A board that is drawn as a floor plan: squares, rooms and walls."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from string import ascii_letters
from typing import NamedTuple

from ..engine.quickening import quicken_reads
from ..engine.scene import Piece
from ..engine.wording import brief
from ..shapes import INK, Box, text
from . import floors
from .areas import Area
from .board import Board, UnknownPlace
from .brushes import Brush, usual_brushes
from .plans import PlanError, read_plan
from .routes import reach
from .squares import Square, beside, cell_name, row_and_column

_NEARBY = 6  # steps


class Palette(NamedTuple):
    rooms: str
    walls: str
    brushes: tuple[Brush, ...]


class Hall(Board[str]):
    """In the plan, . is a square, a block of one of the `rooms` is one place, and `walls` are none.

    A square is named like "c4". A room goes by its letter, by what `names` gives for its mark, or
    else by its first cell. With `party_walls`, nobody steps from one room straight into another.
    `legend` explains the marks in an error, and the editor paints them with `brushes`.
    """

    tiles = ("#f3e3bf", "#dcc08a")  # the colours of the squares
    frame = "#4a3524"  # of the walls, and of the joints between squares
    joint = 0.03

    def __init__(
        self,
        plan: str,
        *,
        rooms: str = ascii_letters,
        walls: str = "#",
        names: Mapping[str, str] | None = None,
        party_walls: bool = False,
        legend: str = "Use . for a square, # for a wall and a letter for a room.",
        brushes: Sequence[Brush] = (),
    ) -> None:
        quicken_reads(self)
        if odd := [name for name in (names or {}).values() if not isinstance(name, str)]:
            raise TypeError(f"A room's name is text, such as '12', not {brief(odd[0])}.")
        brushes = brushes or usual_brushes(rooms, walls, names or {}, plan)
        self._palette = Palette(rooms, walls, tuple(brushes))
        rows = read_plan(plan, frozenset(f".{rooms}{walls}"), legend)
        self.plan, self.width, self.height = "\n".join(rows), len(rows[0]), len(rows)
        self.marks: dict[str, str] = {}
        self.place_at: dict[Square, str] = {}
        self.squares: dict[str, Square] = {}
        room_named, blocks = dict(names or {}), defaultdict[str, list[Square]](list)
        for y, row in enumerate(rows):
            for x, mark in enumerate(row):
                if mark == ".":
                    self.squares[place := cell_name((x, y))] = x, y
                elif mark in rooms:
                    usual = mark if mark.isalpha() else cell_name((x, y))
                    blocks[place := room_named.setdefault(mark, usual)].append((x, y))
                else:
                    continue
                self.marks[place], self.place_at[x, y] = mark, place
        self.rooms = {
            room: tuple(blocks[room]) for room in sorted(blocks, key=self.marks.__getitem__)
        }
        for room in self.rooms:
            if room in self.squares:
                raise self.error(f"A room and a square are both called {room}.", [room])
            self._check_whole(room)
        self.order = {place: at for at, place in enumerate(self.marks)}
        self.beside = {place: self.touching(place) for place in self.marks}
        for room in self.rooms if party_walls else ():
            self.beside[room] = tuple(filter(self.squares.__contains__, self.beside[room]))

    def _check_whole(self, room: str) -> None:
        first, *_ = cells = self.rooms[room]
        members = set(cells)
        joined = reach([first], lambda cell: members.intersection(beside(cell)))
        if apart := [cell for cell in cells if cell not in joined]:
            raise PlanError(
                f"board: {self.marks[room]} is in two separate blocks, at {row_and_column(first)} "
                f"and at {row_and_column(apart[0])}.",
                cells,
            )

    # Places.

    def cells(self, place: str) -> tuple[Square, ...]:
        return self.rooms.get(place) or (self.squares[place],)

    def touching(self, place: str) -> tuple[str, ...]:
        """The places that share an edge with it, even through a party wall."""
        around = (self.place_at.get(near) for cell in self.cells(place) for near in beside(cell))
        return tuple(other for other in dict.fromkeys(around) if other and other != place)

    def square_from(self, square: str, dx: int, dy: int) -> str | None:
        """The square at that offset, if there is one."""
        x, y = self.squares[square]
        found = self.place_at.get((x + dx, y + dy))
        return found if found in self.squares else None

    def in_order(self, places: Iterable[str]) -> list[str]:
        """Sorted as they are read: by row, and then by column."""
        return sorted(places, key=self.order.__getitem__)

    def place(self, name: object) -> str:
        """The place that a person means by its name in any case, or by any of its cells."""
        for spelling in (name, name.lower(), name.upper()) if isinstance(name, str) else ():
            if found := (spelling if spelling in self.beside else self._by_cell.get(spelling)):
                return found
        for room in self.rooms if isinstance(name, str) else ():
            if room.casefold() == str(name).casefold():
                return room
        such = " or ".join(repr(next(iter(each))) for each in (self.squares, self.rooms) if each)
        raise ValueError(f"The board has no place {brief(name)}. Name one such as {such}.")

    def _no_such(self, place: object) -> ValueError:
        with suppress(ValueError):
            return UnknownPlace(
                f"The board has no place {brief(place)}. Write {self.place(place)!r}."
            )
        return super()._no_such(place)

    @cached_property
    def _by_cell(self) -> dict[str, str]:
        return {cell_name(cell): room for room, cells in self.rooms.items() for cell in cells}

    def extent(self, place: str) -> str:
        """Its first and last cells, as "b1-c2"."""
        cells = self.cells(place)
        return "-".join(dict.fromkeys(map(cell_name, (cells[0], cells[-1]))))

    def where(self, place: str) -> str:
        """Its row and column in the plan, for an error."""
        return row_and_column(self.cells(place)[0])

    def error(self, message: str, places: Iterable[str]) -> ValueError:
        """An error to raise about the plan, for which the editor marks those places."""
        return PlanError(message, (cell for place in places for cell in self.cells(place)))

    # In a huge hall, a frame's work must depend on what is near the pieces, not on its size.

    @property
    def is_huge(self) -> bool:
        return len(self.place_at) > floors.MOST_UNPACKED

    def worth_a_spot(self, near: Iterable[str]) -> Iterable[str]:
        """Every place. In a huge hall, only the rooms and what is close to these places."""
        if not self.is_huge:
            return self.beside
        return self.in_order({*self.rooms, *reach(near, self.beside, within=_NEARBY)})

    def _stage(self, place: str) -> Area:
        return self.areas(place)[0].below(0.42 * (place in self.rooms))  # under a room's name

    def _labelled(self) -> Iterable[str]:
        return self.worth_a_spot(())

    def packed(self, pieces: Iterable[Piece]) -> list[Piece]:
        """Scenery as it is. In a huge hall, the same picture in a few pieces."""
        return floors.packed(pieces) if self.is_huge else list(pieces)

    # Drawing. A subclass may change the colours above.

    def bounds(self) -> Box:
        return floors.bounds(self.width, self.height)

    def floor(self, rooms: bool = True) -> Sequence[Piece]:
        """The empty board. Leave out the `rooms` to draw your own, each on a `carpet`."""
        named = (piece for room in self.rooms if rooms for piece in self._plain_room(room))
        return (*self._floor, *named)

    @cached_property
    def _floor(self) -> tuple[Piece, ...]:
        width, height = self.width, self.height
        base = floors.slab(width + 0.14, height + 0.14, self.frame, 0.12)
        return (
            Piece(base, (width - 1) / 2, (height - 1) / 2),
            *self.packed(map(self.tile, self.squares)),
            *(floors.coordinates(width, height) if self.squares else ()),  # rooms have names
        )

    def tile(self, square: str) -> Piece:
        x, y = self.squares[square]
        return Piece(floors.slab(1 - self.joint, 1 - self.joint, self.tiles[(x + y) % 2]), x, y)

    def _plain_room(self, room: str) -> list[Piece]:
        x, y, width, height = self.areas(room)[0]
        name = text(room, 0, 0, 0.3, INK, bold=True, align="left", width=width - 0.2)
        corner = x - width / 2 + 0.12, y - height / 2 + 0.26
        return [*self.carpet(room, "#fbf6ea", self.frame), Piece(name, *corner)]

    def carpet(self, room: str, fill: str, wall: str) -> list[Piece]:
        """A room of any shape in one colour, with a line round it."""
        return floors.room(self.rooms[room], fill, wall)


def palette_of(hall: Hall) -> Palette:
    return hall._palette
