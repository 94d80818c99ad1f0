"""Tabletop games that you play, learn and redesign inside Jupyter.

The names in `__all__` are the public API. Widgets and the lab are loaded on first use.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .engine import shapes
from .engine.chance import Die, Referee
from .engine.game import Game
from .engine.options import option
from .engine.rules import IllegalMove, Outcome, Rule
from .engine.scene import Action, Card, Panel, Piece, Row, Scene, Spot, View
from .engine.state import Move, State
from .match.match import Match
from .parts import piecepack

if TYPE_CHECKING:
    from .bots.search import Search
    from .checking import check_game
    from .games.piecehack import PieceHack
    from .games.shamblecon import ShambleCon
    from .games.swagcon import Swag, SwagCon
    from .games.zombiepack import ZombiePack
    from .lab import compare, simulate, sweep, tune
    from .launch import explore, learn, load, play, recent, rulebook
    from .match.schema import SaveError
    from .teaching.lesson import Chapter, Lesson, Show, YourTurn

_LOADED_ON_USE = {
    "Search": ".bots.search",
    "check_game": ".checking",
    "PieceHack": ".games.piecehack",
    "ShambleCon": ".games.shamblecon",
    "Swag": ".games.swagcon",
    "SwagCon": ".games.swagcon",
    "ZombiePack": ".games.zombiepack",
    "compare": ".lab",
    "simulate": ".lab",
    "sweep": ".lab",
    "tune": ".lab",
    "explore": ".launch",
    "learn": ".launch",
    "play": ".launch",
    "recent": ".launch",
    "rulebook": ".launch",
    "SaveError": ".match.schema",
    "load": ".launch",
    "Chapter": ".teaching.lesson",
    "Lesson": ".teaching.lesson",
    "Show": ".teaching.lesson",
    "YourTurn": ".teaching.lesson",
}

__all__ = [
    "Action",
    "Card",
    "Chapter",
    "Die",
    "Game",
    "IllegalMove",
    "Lesson",
    "Match",
    "Move",
    "Outcome",
    "Panel",
    "Piece",
    "PieceHack",
    "Referee",
    "Row",
    "Rule",
    "SaveError",
    "Scene",
    "Search",
    "ShambleCon",
    "Show",
    "Spot",
    "State",
    "Swag",
    "SwagCon",
    "View",
    "YourTurn",
    "ZombiePack",
    "check_game",
    "compare",
    "explore",
    "learn",
    "load",
    "option",
    "piecepack",
    "play",
    "recent",
    "rulebook",
    "shapes",
    "simulate",
    "sweep",
    "tune",
]


def __getattr__(name: str) -> Any:
    if name not in _LOADED_ON_USE:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_LOADED_ON_USE[name], __name__), name)


def __dir__() -> list[str]:
    return list(__all__)
