"""How a ZombiePack position is arranged by hand. Each control changes a copy of the town."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from piecepack_widgets.kit import Arranger, Dial, Handle, Square, Stamp, reading_order

from .board import tile_at, tile_squares
from .state import Town, ZombieGame

_Entries = dict[str, Any]


def _position(game: ZombieGame, state: Town) -> _Entries:
    counters = {"health": state.health, "arms": state.arms, "steps": state.steps}
    attack = {"after_turn_of": state.active if state.zombies_moved else None}
    return _drawn(state) | counters | attack | {"seat": state.seat, "round": state.round}


def _drawn(state: Town) -> _Entries:
    marks = {square: "." for place in state.tiles for square in tile_squares(place)}
    if not marks.keys() >= {*state.zombies, *filter(None, state.pawns)}:
        raise ValueError("Every piece must be on a tile.")
    marks |= {pawn: str(seat + 1) for seat, pawn in enumerate(state.pawns) if pawn}
    marks |= dict.fromkeys(state.zombies, "z")
    xs, ys = (range(min(along), max(along) + 1) for along in zip(*marks, strict=True))

    def placed(square: Square | None) -> list[int] | None:
        return [square[0] - xs[0], square[1] - ys[0]] if square else None

    return {
        "town": " ".join("".join(marks.get((x, y), "#") for x in xs) for y in ys),
        "pawns": list(map(placed, state.pawns)),
        "exit": placed(state.exit),
        "numbers": [state.zombies[square] for square in sorted(state.zombies, key=reading_order)],
    }


def _controls(game: ZombieGame, state: Town) -> Iterator[Handle | Stamp | Dial]:
    def on_a_copy(change: Callable[[Town, Square], None]) -> Callable[[Square], _Entries]:
        def control(square: Square) -> _Entries:
            change(town := state.copy(), square)
            return _drawn(town)

        return control

    for square, number in state.zombies.items():
        yield Handle(("zombie", number), on_a_copy(partial(_move_zombie, square)))
    for seat in range(game.players):
        yield Handle(seat, on_a_copy(partial(_move_pawn, seat)))
        yield Dial("Health", state.health[seat], range(1, game.health + 1), ("health", seat), seat)
        yield Dial("Arms", state.arms[seat], range(game.arms + 1), ("arms", seat), seat)
    yield Dial(
        "Steps left", state.steps, {0: "not rolled"} | {n: str(n) for n in range(1, 6)}, "steps"
    )
    yield Stamp(
        "Tile", "Click beside the town to lay a tile, or on one to lift it.", on_a_copy(_tile)
    )
    yield Stamp("Zombie", "Click a square to add a zombie, or to remove one.", on_a_copy(_zombie))
    yield Stamp("Exit", "Click a tile to make it the exit, or a plain one again.", on_a_copy(_exit))


def _move_pawn(seat: int, town: Town, to: Square) -> None:
    town.pawns[seat] = to


def _move_zombie(origin: Square, town: Town, to: Square) -> None:
    number = town.zombies.pop(origin)
    if to in town.zombies:
        raise ValueError("Zombies never share a square.")
    town.zombies[to] = number


def _tile(town: Town, square: Square) -> None:
    if (place := tile_at(square)) not in town.tiles:
        town.tiles[place] = None
        return
    del town.tiles[place]
    town.zombies = {at: number for at, number in town.zombies.items() if tile_at(at) != place}
    town.exit = None if town.exit == place else town.exit


def _zombie(town: Town, square: Square) -> None:
    if town.zombies.pop(square, None) is None:
        if not town.pool:
            raise ValueError("The pool has no more zombies.")
        town.zombies[square] = town.pool[0]


def _exit(town: Town, square: Square) -> None:
    town.exit = None if town.exit == tile_at(square) else tile_at(square)


ARRANGER: Arranger = Arranger(_position, _controls)
