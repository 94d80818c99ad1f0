"""PieceHack as a picture. One unit is one tile."""

from piecepack_widgets import Panel, Piece, Row, Scene, View, piecepack
from piecepack_widgets.kit import Ground, tracker

from . import art, clicks, words
from .state import Dungeon, Fight, Go, HackGame


def scene(game: HackGame, state: Dungeon, view: View) -> Scene:
    (x, y), ground = state.pawn, Ground(state.rooms)
    pieces = [Piece(piecepack.tile_face(tile), *place) for place, tile in state.rooms.items()]
    if state.creature:
        coin = piecepack.coin_back("crowns")
        pieces += [Piece(art.DANGER, x, y), Piece(coin, x - 0.3, y + 0.3, size=0.3)]
    pieces.append(Piece(piecepack.pawn("suns"), x + 0.29, y + 0.2, "pawn", 0.52, seat=0))
    bounds, panels = ground.bounds(), _panels(game, state, view)
    spots = [clicks.spot(state, place) for place in ground.squares_in(bounds) if view.acting]
    buttons = [clicks.ROLL_TO_FIGHT]
    drawn = Scene(pieces, spots, panels, words.prompt(game, state), buttons=buttons, bounds=bounds)
    return ground.clickable(drawn, game, state, view, besides=(Go, Fight))


def _panels(game: HackGame, state: Dungeon, view: View) -> list[Panel]:
    coin = piecepack.coin_back
    held = [
        tracker("Health", coin("suns"), state.health, game.health),
        Row("Arms", f"+{state.arms * game.arms_bonus}", [coin("arms")] * state.arms),
        tracker("Crowns", coin("crowns"), len(state.crowns), game.crowns_to_win),
    ]
    lurking = [tile for tile in state.bag if tile.suit == "crowns"]
    bag = [
        Row("Tiles", str(len(state.bag))),
        Row("Creatures", "" if lurking else "none", [piecepack.tile_face(t) for t in lurking]),
    ]
    return [
        Panel(view.names[0], held, piecepack.pawn("suns"), seat=0),
        Panel("In the bag", bag, piecepack.tile_back()),
    ]
