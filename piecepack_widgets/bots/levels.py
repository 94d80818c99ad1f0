"""Opponents for people."""

from random import Random
from typing import Any

from ..engine.game import AnyGame
from ..engine.state import Move
from .basic import Bot, random_bot
from .search import Search

_SLIPS = 0.2  # the share of the easy bot's moves that are made at random


class _Level(Search):
    """A class of its own, so that a user's search with the same budget keeps its own name."""


def easy_bot(game: AnyGame, state: Any, rng: Random) -> Move:
    return (random_bot if rng.random() < _SLIPS else _Level(8))(game, state, rng)


LEVELS: dict[str, Bot] = {"easy": easy_bot, "normal": _Level(100), "hard": _Level(1200)}
