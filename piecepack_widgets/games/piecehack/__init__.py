"""PieceHack, by frater_corvus."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from random import Random

from ...engine.scene import Scene, View
from ...engine.state import Move
from ...teaching.lesson import Lesson
from . import bot, lessons, scene, solver
from .rules import Dungeon, PieceHackRules


class PieceHack(PieceHackRules):
    """A solo dungeon crawl: draw rooms from a bag, and beat every creature in it."""

    designer = "frater_corvus"
    blurb = "A solo dungeon crawl. Draw rooms from the bag, gather arms and beat the creatures."
    summary = (
        "Explore a free place beside your room, and draw its tile.",
        "Arms: take an arms coin. Sun: regain health. Moon: empty. Crown: fight.",
        "In a fight, roll and add {arms_bonus} for each arms coin. Reach the creature's strength "
        "or lose a sun coin and roll again.",
        "Win with {crowns_to_win:crown coin}. Lose with no sun coins.",
    )
    seat_names = ("Adventurer",)

    def scene(self, state: Dungeon, view: View) -> Scene:
        return scene.scene(self, state, view)

    def describe(self, state: Dungeon, view: View) -> str:
        return scene.describe(self, state)

    def lesson(self) -> Lesson:
        return lessons.lesson(PieceHack)

    def greedy(self, state: Dungeon, rng: Random) -> Move:
        return bot.greedy(self, state)

    def progress(self, state: Dungeon, seat: int) -> float:
        return bot.progress(self, state)

    def measure(self, state: Dungeon) -> Mapping[str, float]:
        return {"crowns": len(state.crowns), "arms": state.arms, "health_left": state.health}

    def win_chance(self, state: Dungeon) -> float | None:
        return solver.chance_from(self, state) if self._is_solved else None

    def solve(self) -> Fraction:
        """The exact chance of winning, before the first tile is drawn."""
        if not self._is_solved:
            raise ValueError(f"{self.title} changes the rules, so the solution does not hold.")
        return solver.chance_from_the_start(self)

    @property
    def _is_solved(self) -> bool:
        """A subclass may change defaults and text, but not how the game is played."""
        played_by = (name for name, member in vars(PieceHackRules).items() if callable(member))
        return all(getattr(type(self), name) is getattr(PieceHack, name) for name in played_by)
