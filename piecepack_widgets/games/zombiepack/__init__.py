"""ZombiePack, by frater_corvus."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from random import Random
from typing import Any

from ...engine.scene import Scene, View
from ...engine.state import Move
from ...teaching.lesson import Lesson
from . import bot, lessons, positions, scene
from .rules import ZombiePackRules
from .town import Town


class ZombiePack(ZombiePackRules):
    """Explore a town tile by tile, and reach the exit before the zombies wear you down."""

    designer = "frater_corvus"
    blurb = "Explore a town tile by tile, and find the exit before the zombies wear you down."
    summary = (
        "Roll, then take that many steps. Stepping off an edge lays a new tile.",
        "A new tile brings zombies by its rank, up to {max_spawn}. Suns heal, and arms rearm.",
        "Beat a zombie with {target} or more. After a miss, make it up in arms or lose a sun coin.",
        "Then two dice say how many zombies come for you, and how far.",
        "You {escaping_in_words} by beginning a turn on the exit while no zombie is on it.",
    )
    seat_names = ("Red", "Blue", "Green")

    def arrange(self, state: Town, position: Mapping[str, Any]) -> None:
        """`town` is a drawing, its rows apart by spaces or lines: . is a square, z a zombie, 1 to
        3 are pawns, and # is where no tile lies. Squares are [x, y] from its top left corner.

        `exit` is any square of that tile. `pawns` lists squares, for pawns that share one with
        another piece. `health` and `arms` are a number, or one for each seat. `steps` are those
        left to `seat`; with none it is about to roll.
        """
        positions.arrange(self, state, position)

    def faults(self, state: Town) -> Iterator[str]:
        return positions.faults(self, state)

    def scene(self, state: Town, view: View) -> Scene:
        return scene.scene(self, state, view)

    def describe(self, state: Town, view: View) -> str:
        return scene.describe(self, state, view)

    def lesson(self) -> Lesson:
        return lessons.lesson(ZombiePack)

    def greedy(self, state: Town, rng: Random) -> Move:
        return bot.greedy(self, state)

    def progress(self, state: Town, seat: int) -> float:
        return bot.progress(self, state, seat)

    def measure(self, state: Town) -> Mapping[str, float]:
        return {
            "tiles_explored": len(state.tiles) - 1,
            "exit_found": state.exit is not None,
            "zombies_beaten": state.beaten,
            "zombies_in_town": len(state.zombies),
        }

    def footprint(self, state: Town) -> tuple[float, float] | None:
        return state.pawns[state.seat]
