"""PieceHack's rules in action."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ...engine.chance import Referee
from ...engine.game import Game
from ...engine.options import option
from ...engine.rules import Outcome, Refusal
from ...engine.state import Move, State
from ...parts.piecepack import TILES, Tile, die
from ...parts.position import with_defaults
from ...parts.squares import DIRECTIONS, Square, as_square, bearing, beside, reading_order
from . import rulebook as book


class Dungeon(State):
    """A round is one room."""

    rooms: dict[Square, Tile]  # in the order explored
    bag: list[Tile]
    health: int
    pawn: Square = (0, 0)
    arms: int = 0
    crowns: tuple[int, ...] = ()  # the ranks of the creatures beaten
    creature: Tile | None = None  # the one being fought


class Go(Move):
    """Explore the place at this offset from the pawn."""

    dx: int
    dy: int

    def __str__(self) -> str:
        return bearing(self.dx, self.dy)


class Fight(Move):
    """Roll once against the creature."""


FIGHT = Fight()
_USUAL_MOVES = (FIGHT, *(Go(*direction) for direction in DIRECTIONS))
_FIGHT_DIE = die("suns", "fight")


def walled_in(state: Dungeon) -> bool:
    rooms = state.rooms
    north, east, south, west = beside(state.pawn)
    return north in rooms and east in rooms and south in rooms and west in rooms


def free_places(state: Dungeon) -> list[Square]:
    """Every free place beside a laid tile."""
    around = {place for room in state.rooms for place in beside(room)}
    return sorted(around - state.rooms.keys(), key=reading_order)


class PieceHackRules(Game[Dungeon]):
    health: int = option(3, "Sun coins at the start, and the most you can hold.", 1, 6)
    arms_bonus: int = option(1, "What each arms coin adds to a roll.", 0, 3)
    toughness: int = option(0, "Added to every creature's strength.", 0, 5)
    crowns_to_win: int = option(6, "Creatures to beat.", 1, 6)

    rules = book.RULES

    @property
    def strength_in_words(self) -> str:
        return f"the tile's rank plus {self.toughness}" if self.toughness else "the tile's rank"

    def strength(self, creature: Tile) -> int:
        return creature.rank + self.toughness

    def setup(self, ref: Referee) -> Dungeon:
        state = Dungeon(rooms={}, bag=list(TILES), health=self.health)
        ref.say(book.SETUP, "You set out with {health:sun coin}.", health=self.health)
        tile = self._lay_room(state, ref)
        ref.say(book.FIRST_ROOM, "Your first room is the {tile}.", tile=tile)
        self.enter(state, tile, ref)
        return state

    def candidates(self, state: Dungeon) -> Iterable[Move]:
        if not walled_in(state):
            return _USUAL_MOVES
        x, y = state.pawn
        return (FIGHT, *(Go(px - x, py - y) for px, py in free_places(state)))

    def why_not(self, state: Dungeon, move: Move) -> Refusal | None:
        if isinstance(move, Go):
            if state.creature:
                return book.NO_FLEEING.refuse("The creature is in your way. Fight it first.")
            place = (state.pawn[0] + move.dx, state.pawn[1] + move.dy)
            if place in state.rooms:
                return book.NEW_ROOMS.refuse("That room is already explored.")
            if abs(move.dx) + abs(move.dy) == 1:
                return None
            if not walled_in(state):
                return book.ADJACENT.refuse("That place shares no edge with your room.")
            if state.rooms.keys().isdisjoint(beside(place)):
                return book.WALLED_IN.refuse("That place shares no edge with any room.")
        elif isinstance(move, Fight) and not state.creature:
            return book.CROWN_ROOM.refuse("There is no creature here to fight.")
        return None

    def apply(self, state: Dungeon, move: Move, ref: Referee) -> None:
        if isinstance(move, Go):
            self._explore(state, move, ref)
        elif isinstance(move, Fight):
            self._fight(state, ref)

    def _explore(self, state: Dungeon, move: Go, ref: Referee) -> None:
        state.pawn = (state.pawn[0] + move.dx, state.pawn[1] + move.dy)
        state.round += 1
        tile = self._lay_room(state, ref)
        if abs(move.dx) + abs(move.dy) == 1:
            ref.say(book.EXPLORE, "You go {way} and draw the {tile}.", way=move, tile=tile)
        else:
            ref.say(book.WALLED_IN, "Walled in, you walk back and draw the {tile}.", tile=tile)
        self.enter(state, tile, ref)

    def _lay_room(self, state: Dungeon, ref: Referee) -> Tile:
        tile = ref.pick(state.bag)
        state.bag.remove(tile)
        state.rooms[state.pawn] = tile
        return tile

    def enter(self, state: Dungeon, tile: Tile, ref: Referee) -> None:
        """Let a new room take effect."""
        if tile.suit == "arms":
            state.arms += 1
            ref.say(book.ARMS_ROOM, "You find an arms coin, and hold {n}.", "arms", n=state.arms)
        elif tile.suit == "moons":
            ref.say(book.MOON_ROOM, "The room is empty.", "an empty room")
        elif tile.suit == "crowns":
            state.creature = tile
            ref.say(
                book.CROWN_ROOM if tile.rank else book.NULL_CROWN,
                "A creature of strength {strength} attacks.",
                "a creature",
                strength=self.strength(tile),
            )
        elif state.health < self.health:
            state.health += 1
            ref.say(book.SUN_ROOM, "You regain a sun coin, and hold {n}.", "a sun", n=state.health)
        else:
            ref.say(book.SUN_ROOM, "Your health is full, so the sun gives nothing.", "a sun")

    def _fight(self, state: Dungeon, ref: Referee) -> None:
        creature = state.creature
        assert creature is not None
        roll, bonus = ref.roll(_FIGHT_DIE), state.arms * self.arms_bonus
        total, strength = roll + bonus, self.strength(creature)
        if bonus:
            ref.say(book.KEEP_ARMS, "You roll {roll}, and your arms add {n}.", roll=roll, n=bonus)
        else:
            ref.say(book.FIGHT, "You roll {roll}.", roll=roll)
        if total >= strength:
            state.creature = None
            state.crowns += (creature.rank,)
            ref.say(
                book.FIGHT,
                "{total} against {strength}: you beat the creature and take its crown coin.",
                "win the fight",
                total=total,
                strength=strength,
            )
            if len(state.crowns) >= self.crowns_to_win:
                state.outcome = Outcome("win", (0,), book.VICTORY)
                ref.say(book.VICTORY, "You hold {n:crown coin}, and win.", n=len(state.crowns))
            return
        state.health -= 1
        ref.say(
            book.MISS,
            "{total} against {strength}: you miss and lose a sun coin.",
            "lose a sun coin" if state.health else "lose the game",
            total=total,
            strength=strength,
        )
        if not state.health:
            state.outcome = Outcome("loss", (), book.DEFEAT)
            ref.say(book.DEFEAT, "That was your last sun coin. The dungeon wins.")

    def arrange(self, state: Dungeon, position: Mapping[str, Any]) -> None:
        """`rooms` lists tiles' names, laid eastward, or [x, y, name]. The pawn is in the last.

        With `fighting`, the creature of the last room still lives. Other crowns count as beaten,
        and `arms` is the number of arms rooms unless it is given.
        """
        given = with_defaults(
            position, rooms=["null of moons"], health=self.health, arms=None, fighting=False
        )
        state.rooms = {}
        for at, room in enumerate(given["rooms"]):
            *place, name = [at, 0, room] if isinstance(room, str) else room
            state.pawn = as_square(place)
            if state.pawn in state.rooms:
                raise ValueError(f"Two rooms are at {place}.")
            state.rooms[state.pawn] = Tile.named(name)
        tiles = list(state.rooms.values())
        if not tiles or len(set(tiles)) < len(tiles):
            raise ValueError("rooms needs at least one tile, and each tile at most once.")
        state.bag = [tile for tile in TILES if tile not in tiles]
        state.creature = tiles[-1] if given["fighting"] else None
        state.crowns = tuple(t.rank for t in tiles if t.suit == "crowns" and t != state.creature)
        found = sum(tile.suit == "arms" for tile in tiles)
        state.arms = found if given["arms"] is None else given["arms"]
        state.health, state.round = given["health"], len(tiles)

    def faults(self, state: Dungeon) -> Iterator[str]:
        if len({*state.rooms.values(), *state.bag}) != len(TILES):
            yield "Some of the 24 tiles are neither laid nor in the bag."
        if not (0 if state.outcome else 1) <= state.health <= self.health:
            yield f"Health is from 1 to {self.health}, not {state.health}."
        if type(state.arms) is not int or state.arms not in range(7):
            yield f"There are 6 arms coins, so you cannot hold {state.arms}."
        if state.creature and state.creature.suit != "crowns":
            yield f"The {state.creature} holds no creature to fight."
        if len(state.crowns) >= self.crowns_to_win and not state.outcome:
            yield "With that many crowns the game is already won."
