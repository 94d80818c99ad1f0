"""Set-up positions, and the invariants that every position keeps."""

from collections.abc import Iterator, Mapping
from typing import Any

from piecepack_widgets.kit import Ground, Position
from piecepack_widgets.kit.piecepack import TILES, Tile

from .state import Dungeon, HackGame


def arrange(game: HackGame, state: Dungeon, position: Mapping[str, Any]) -> None:
    """`rooms` lists tiles' names, laid eastward, or [x, y, name]. The pawn is in the last.

    With `fighting`, the creature of the last room still lives. Other crowns count as beaten,
    and `arms` is the number of arms rooms unless it is given.
    """
    given = Position(
        game, position, rooms=["null of moons"], health=game.health, arms=None, fighting=False
    )
    state.rooms = {}
    for at, room in enumerate(given["rooms"]):
        *place, name = room if room and isinstance(room, list) else [at, 0, room]
        state.pawn = Ground.place(place)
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


def faults(game: HackGame, state: Dungeon) -> Iterator[str]:
    if len({*state.rooms.values(), *state.bag}) != len(TILES):
        yield "Some of the 24 tiles are neither laid nor in the bag."
    if not (0 if state.outcome else 1) <= state.health <= game.health:
        yield f"Health is from 1 to {game.health}, not {state.health}."
    if type(state.arms) is not int or state.arms not in range(7):
        yield f"There are 6 arms coins, so you cannot hold {state.arms}."
    if state.creature and state.creature.suit != "crowns":
        yield f"The {state.creature} holds no creature to fight."
    if len(state.crowns) >= game.crowns_to_win and not state.outcome:
        yield "With that many crowns the game is already won."
