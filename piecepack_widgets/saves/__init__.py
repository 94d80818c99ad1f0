"""Saved games. docs/save-format.md describes the file."""

from .files import load, save
from .reading import loads
from .schema import SaveError
from .writing import dumps

__all__ = ["SaveError", "dumps", "load", "loads", "save"]
