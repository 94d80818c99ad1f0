"""A game's board with nothing on it."""

from ..engine.game import AnyGame
from ..engine.scene import Scene, scenery_of
from .match import Match, public_scene

_DEALS = 8


def empty_board(game: AnyGame) -> Scene:
    """The scenery that is the same whatever is dealt."""
    opening, *others = (public_scene(Match(game, seed)) for seed in range(_DEALS))
    fixed = set(opening.pieces).intersection(*(scene.pieces for scene in others))
    scenery = [piece for piece in scenery_of(opening) if piece in fixed]
    return Scene(scenery, bounds=opening.extent(), background=opening.background)
