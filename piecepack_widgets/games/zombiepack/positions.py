"""Set-up positions, and the invariants that every position keeps."""

from collections.abc import Iterator, Mapping
from typing import Any

from piecepack_widgets.kit import Ground, Position, Square

from .board import lay, tile_at, tile_squares
from .state import EXIT_TILE, Town, ZombieGame


def arrange(game: ZombieGame, state: Town, position: Mapping[str, Any]) -> None:
    """`town` is a drawing, its rows apart by spaces or lines: . is a square, z a zombie, 1 to
    3 are pawns, and # is where no tile lies. Squares are [x, y] from its top left corner.

    `exit` is any square of that tile. `pawns` lists squares, for pawns that share one with
    another piece, with None for one that has died or, with health left, escaped. `health` and
    `arms` are a number, or one for each seat. `steps` are those left to `seat`; with none it is
    about to roll, or to fight. `after_turn_of` makes that fight an attack by the zombies, at the
    end of that seat's turn. `round` is 1 by default. `numbers` lists the zombies' numbers, as the
    drawing reads.
    """
    optional = dict.fromkeys(("exit", "health", "arms", "pawns", "after_turn_of", "numbers"))
    one_tile = ("1. ..", "12 ..", "12 3.")[game.players - 1]
    given = Position(game, position, town=one_tile, **optional, steps=0, seat=0, round=1)
    if given["steps"] > 5:  # in play, a house rule may add more
        raise ValueError(f"No roll gives {given['steps']} steps.")
    marks = _read_town(given["town"])
    state.tiles, state.ground = {}, Ground()
    for place in dict.fromkeys(map(tile_at, marks)):
        if not all(square in marks for square in tile_squares(place)):
            raise ValueError(f"The tile at {list(place)} needs all of its 2 x 2 squares.")
        lay(state, place, None)
    if given["exit"] is not None:
        state.exit = tile_at(Ground.place(given["exit"]))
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
        state.pawns = [None if at is None else Ground.place(at) for at in given["pawns"]]
    wanted = [square for square, mark in marks.items() if mark in "zZ"]
    if len(wanted) > game.zombies:
        raise ValueError(f"The town shows {len(wanted)} zombies, and there are {game.zombies}.")
    numbers = given.numbers("numbers", 0, len(wanted)) if given["numbers"] else state.pool
    state.zombies = dict(zip(wanted, numbers, strict=False))
    state.pool = [number for number in state.pool if number not in state.zombies.values()]

    given.set_turn(state)
    state.health = given.numbers("health", game.health)
    state.arms = given.numbers("arms", game.arms)
    if game.cooperative and given["pawns"] is not None and state.exit:
        seats = enumerate(zip(state.pawns, state.health, strict=False))
        state.escaped = tuple(seat for seat, (pawn, health) in seats if health and not pawn)
    state.active, state.steps = state.seat, given["steps"]
    state.phase = "walk" if state.steps else "roll"
    if state.seat in range(len(state.pawns)) and state.pawns[state.seat] in state.zombies:
        state.phase = "fight"
        if (active := given["after_turn_of"]) is not None and not state.steps:
            if type(active) is not int or active not in range(game.players):
                raise ValueError(f"after_turn_of is a seat's number, not {active!r:.60}.")
            state.active, state.zombies_moved = active, True


def _read_town(drawing: str) -> dict[Square, str]:
    marks = {}
    for y, row in enumerate(drawing.split()):
        for x, mark in enumerate(row):
            if mark in ".zZ123":
                marks[x, y] = mark
            elif mark != "#":
                raise ValueError(
                    f"The town has {mark!r} in row {y + 1}. Use . for a square, z for a zombie, "
                    "1 to 3 for pawns and # where no tile lies."
                )
    return marks


def faults(game: ZombieGame, state: Town) -> Iterator[str]:
    ground = state.ground
    if len(ground.distances(*list(ground)[:1])) < len(ground):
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
    if state.steps < 0:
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
