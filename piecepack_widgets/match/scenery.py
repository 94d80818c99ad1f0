"""A game's board with nothing on it."""

from functools import lru_cache

from ..engine.about import uses_a_piecepack
from ..engine.game import AnyGame
from ..engine.scene import Piece, Scene, scenery_of
from ..kit.piecepack import tile_back
from ..kit.tokens import card_back
from .match import Match, public_scene

_DEALS = 8


def empty_board(game: AnyGame) -> Scene:
    """The scenery that is the same whatever is dealt."""
    opening, *others = (public_scene(Match(game, seed)) for seed in range(_DEALS))
    fixed = set(opening.pieces).intersection(*(scene.pieces for scene in others))
    scenery = [piece for piece in scenery_of(opening) if piece in fixed]
    return Scene(scenery, bounds=opening.extent(), background=opening.background)


@lru_cache(maxsize=4)
def bare_table(game: AnyGame) -> Scene:
    """The empty board or, where all of it is dealt, a tile or a card that lies face down."""
    empty = empty_board(game)
    if empty.pieces:
        return empty
    face_down = tile_back() if uses_a_piecepack(game) else card_back()
    return Scene([Piece(face_down, 0, 0)], bounds=(-2, -2, 2, 2), background=empty.background)
