"""ZombiePack as a picture. One unit is one square."""

from functools import partial

from piecepack_widgets import Panel, Piece, Row, Scene, View, piecepack
from piecepack_widgets.kit import count, tracker

from . import art, clicks, words
from .state import PAWN_SUITS, Fight, LoseSun, Roll, SpendArms, Start, Step, Stop, Town, ZombieGame

_MOVES = (Start, Roll, Step, Stop, Fight, SpendArms, LoseSun)


def scene(game: ZombieGame, state: Town, view: View) -> Scene:
    pieces = [Piece(piecepack.tile_back(), x + 0.5, y + 0.5, size=2) for x, y in state.tiles]
    if state.exit:
        pieces.append(Piece(art.EXIT_SIGN, state.exit[0] + 0.5, state.exit[1] + 0.5))
    for (x, y), number in state.zombies.items():
        aside, size = (0.17, 0.56) if (x, y) in state.pawns else (0, 0.7)
        zombie = art.zombie(number, game.treehouse)
        pieces.append(Piece(zombie, x + aside, y - aside, ("zombie", number), size))
    bounds = state.ground.bounds(least=(8, 6))
    drawn = Scene(
        pieces + _pawns(state),
        clicks.spots(game, state, state.ground.squares_in(bounds)) if view.acting else (),
        [*(_player(game, state, view, seat) for seat in range(game.players)), _stock(state)],
        words.prompt(game, state),
        buttons=clicks.buttons(state),
        bounds=bounds,
        background=art.NIGHT,
    )
    return state.ground.clickable(
        drawn, game, state, view, _MOVES, partial(clicks.added_label, state)
    )


def _pawns(state: Town) -> list[Piece]:
    pieces = []
    for seat, square in enumerate(state.pawns):
        if square is None:
            continue
        company = state.pawns.count(square)
        x = square[0] + (state.pawns[:seat].count(square) - (company - 1) / 2) * 0.3
        y, size = float(square[1]), 0.9 if company == 1 else 0.7
        if square in state.zombies:
            x, y, size = x - 0.16 / company, y + 0.08, size * 0.86
        pieces.append(Piece(piecepack.pawn(PAWN_SUITS[seat]), x, y, seat, size, seat=seat))
        if state.steps and seat == state.active:
            badge = art.steps_badge(state.steps)
            pieces.append(Piece(badge, square[0] - 0.33, square[1] - 0.31, "steps", seat=seat))
    return pieces


def _player(game: ZombieGame, state: Town, view: View, seat: int) -> Panel:
    suit = PAWN_SUITS[seat]
    health, arms = piecepack.coin_back("suns"), piecepack.coin_back("arms")
    if game.treehouse:
        health, arms = art.pyramids(suit)
    rows = [
        tracker("Health", health, state.health[seat], game.health),
        tracker("Arms", arms, state.arms[seat], game.arms),
    ]
    if fate := words.fate(state, seat):
        rows.append(Row("", fate.capitalize()))
    return Panel(view.names[seat], rows, piecepack.pawn(suit), seat)


def _stock(state: Town) -> Panel:
    back = piecepack.tile_back()
    second = count(state.second_stack, "tile") + ("" if state.exit else ", with the exit")
    rows = [
        Row("Stack 1", count(state.first_stack, "tile"), [back] * bool(state.first_stack)),
        Row("Stack 2", second, [back] * bool(state.second_stack)),
        Row("Zombies", f"{len(state.pool)} in the pool", [art.zombie(0), art.zombie(1)]),
    ]
    if last := next(reversed(state.tiles.values())):
        rows.append(Row("Last tile", str(last), [piecepack.tile_face(last)]))
    return Panel("Still to come", rows)
