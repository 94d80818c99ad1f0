"""Tabletop games that you play, learn and redesign inside Jupyter.

The names in `__all__` are the public API. Each is loaded on first use, so this file imports no
other, and the four games can import it as a user's game does. `__init__.pyi` tells editors and
type checkers the same.
"""

from importlib import import_module
from typing import Any

_NAMES_IN = {
    ".bots.search": "Search",
    ".checking": "check_game",
    ".engine.chance": "Die Referee",
    ".engine.game": "Game",
    ".engine.options": "option",
    ".engine.rules": "IllegalMove Outcome Refusal Rule",
    ".engine.scene": "Action Card Panel Piece Row Scene Spot View",
    ".engine.state": "Move State",
    ".engine.steps": "Chapter Mistake Show YourTurn",
    ".games.piecehack": "PieceHack",
    ".games.shamblecon": "ShambleCon",
    ".games.swagcon": "Swag SwagCon",
    ".games.zombiepack": "ZombiePack",
    ".lab": "compare simulate sweep tournament tune",
    ".launch": "edit explore learn load play playtests recent review rulebook",
    ".lesson": "Lesson",
    ".match.match": "Match",
    ".match.schema": "SaveError",
    ".paper.printout": "print_and_play",
    ".solver": "solve",
    ".teaching.transcript": "lesson_code",
}
_MODULES = {
    path.rpartition(".")[2]: path
    for path in (
        *(".kit", ".kit.piecepack", ".shapes"),
        *(".games.piecehack", ".games.zombiepack", ".games.shamblecon", ".games.swagcon"),
    )
}
_HOME_OF = {name: path for path, names in _NAMES_IN.items() for name in names.split()}

__all__ = sorted([*_HOME_OF, *_MODULES])


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = import_module(_MODULES.get(name) or _HOME_OF[name], __name__)
    found = globals()[name] = module if name in _MODULES else getattr(module, name)
    return found


def __dir__() -> list[str]:
    return list(__all__)
