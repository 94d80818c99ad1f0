"""Set-up positions, and the invariants that every position keeps."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from ...parts.floorplan import reachable
from ...parts.position import for_each_seat, with_defaults
from ...parts.squares import Square, as_square
from . import town
from .rules import ZombiePackRules
from .town import EXIT_TILE, Town

_MARKS = ".zZ123"


def arrange(game: ZombiePackRules, state: Town, position: Mapping[str, Any]) -> None:
    given = with_defaults(
        position,
        town="1.\n..",
        exit=None,
        health=None,
        arms=None,
        steps=0,
        seat=0,
        pawns=None,
    )
    marks = _read_town(given["town"])
    state.tiles, state.ground = {}, frozenset()
    for place in dict.fromkeys(map(town.tile_at, marks)):
        if not all(square in marks for square in town.squares_of(place)):
            raise ValueError(f"The tile at {list(place)} needs all of its 2 x 2 squares.")
        town.lay(state, place, None)
    if given["exit"] is not None:
        state.exit = town.tile_at(as_square(given["exit"]))
        if state.exit not in state.tiles:
            raise ValueError("The exit must be on a laid tile.")
        state.tiles[state.exit] = EXIT_TILE

    # The first stack is used first, but a laid exit must have come from the second.
    from_first = min(len(state.tiles) - bool(state.exit), game.stack_size)
    state.first_stack = 0 if state.exit else game.stack_size - from_first
    state.second_stack = game.stack_size + 1 - (len(state.tiles) - from_first)

    drawn = {mark: square for square, mark in marks.items()}
    if any(str(seat + 1) in drawn for seat in range(game.players, 3)):
        raise ValueError(f"The town shows a pawn beyond the {game.players} in this game.")
    state.pawns = [drawn.get(str(seat + 1)) for seat in range(game.players)]
    if given["pawns"] is not None:
        state.pawns = [as_square(square) for square in given["pawns"]]
    wanted = [square for square, mark in marks.items() if mark in "zZ"]
    if len(wanted) > game.zombies:
        raise ValueError(f"The town shows {len(wanted)} zombies, and there are {game.zombies}.")
    state.zombies = {square: state.pool.pop(0) for square in wanted}

    for name in ("health", "arms"):
        if given[name] is not None:
            setattr(state, name, for_each_seat(name, given[name], game.players))
    state.seat = state.active = given["seat"]
    state.steps = given["steps"]
    state.phase = "walk" if state.steps else "roll"
    if state.seat in range(len(state.pawns)) and state.pawns[state.seat] in state.zombies:
        state.phase = "fight"


def _read_town(drawing: str) -> dict[Square, str]:
    marks = {}
    for y, row in enumerate(drawing.split()):
        for x, mark in enumerate(row):
            if mark in _MARKS:
                marks[x, y] = mark
            elif mark != "#":
                raise ValueError(
                    f"The town has {mark!r} in row {y + 1}. Use . for a square, z for a zombie, "
                    "1 to 3 for pawns and # where no tile lies."
                )
    return marks


def faults(game: ZombiePackRules, state: Town) -> Iterator[str]:
    ground = state.ground
    if reachable(list(ground)[:1], town.streets(ground).__getitem__) != ground:
        yield "The tiles are not all joined."
    if state.second_stack < (0 if state.exit else 1):
        yield "More tiles are laid than the stacks hold."
    seen = [tile for tile in state.tiles.values() if tile and tile != EXIT_TILE]
    if len({*seen, *state.unseen}) != 23 or len(seen) + len(state.unseen) != 23:
        yield "A tile is missing, or is there twice."
    coins = [*state.zombies.values(), *state.pool]
    gone = 0 if game.recycle_zombies else state.beaten
    if len(set(coins)) != len(coins) or len(coins) + gone != game.zombies:
        yield f"The zombie coins do not add up to {game.zombies}."
    if not ground.issuperset([*state.zombies, *filter(None, state.pawns)]):
        yield "A piece is off the tiles."
    if not 0 <= state.steps <= 5:
        yield f"No roll gives {state.steps} steps."
    if len(state.pawns) != game.players:
        yield f"There must be {game.players} pawns."
        return
    for seat, pawn in enumerate(state.pawns):
        if not (1 if pawn else 0) <= state.health[seat] <= game.health:
            yield f"Health is from 1 to {game.health}, not {state.health[seat]}."
        if not 0 <= state.arms[seat] <= game.arms:
            yield f"Arms are from 0 to {game.arms}, not {state.arms[seat]}."
        expected = state.health[seat] and seat not in state.escaped and state.phase != "place"
        if pawn is None and (expected or (seat == state.seat and state.phase in ("roll", "walk"))):
            if not state.outcome:
                yield f"Pawn {seat + 1} is missing."
        elif pawn in state.zombies and state.phase in ("roll", "walk"):
            yield f"Pawn {seat + 1} shares a square with a zombie, but is not fighting."
