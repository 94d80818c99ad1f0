"""The design lab: simulate a game with bots, and see what a change to it does.

Names are loaded on use, so that a worker process plays its games without importing pandas.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .comparison import compare
    from .results import simulate
    from .sweeping import sweep
    from .tournaments import tournament
    from .tuning import tune

_MODULES = {"compare": "comparison", "simulate": "results", "sweep": "sweeping", "tune": "tuning"}
_MODULES["tournament"] = "tournaments"

__all__ = ["compare", "simulate", "sweep", "tournament", "tune"]


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_MODULES[name]}", __name__), name)
