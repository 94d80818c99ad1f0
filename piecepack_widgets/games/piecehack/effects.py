"""PieceHack's set-up, and what each move does."""

from piecepack_widgets import Move, Referee
from piecepack_widgets.kit import draw
from piecepack_widgets.kit.piecepack import TILES

from . import rulebook as book
from .pieces import fight
from .state import Dungeon, Fight, Go, HackGame


def setup(game: HackGame, ref: Referee) -> Dungeon:
    state = Dungeon(rooms={}, bag=list(TILES), health=game.health)
    ref.say(book.SETUP, "You set out with {health:sun coin}.", health=game.health)
    tile = state.rooms[state.pawn] = draw(state.bag, ref)
    ref.say(book.FIRST_ROOM, "Your first room is the {tile}.", tile=tile)
    game.enter(state, tile, ref)
    return state


def apply(game: HackGame, state: Dungeon, move: Move, ref: Referee) -> None:
    if isinstance(move, Go):
        _explore(game, state, move, ref)
    elif isinstance(move, Fight):
        fight(game, state, ref)


def _explore(game: HackGame, state: Dungeon, move: Go, ref: Referee) -> None:
    state.pawn = (state.pawn[0] + move.dx, state.pawn[1] + move.dy)
    state.round += 1
    tile = state.rooms[state.pawn] = draw(state.bag, ref)
    if abs(move.dx) + abs(move.dy) == 1:
        ref.say(book.EXPLORE, "You go {way} and draw the {tile}.", way=move, tile=tile)
    else:
        ref.say(book.WALLED_IN, "Walled in, you walk back and draw the {tile}.", tile=tile)
    game.enter(state, tile, ref)
