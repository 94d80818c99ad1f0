"""The conformance check: play a game many times, and look for the usual mistakes."""

from .playing import check_game
from .report import FaultyGame

__all__ = ["FaultyGame", "check_game"]
