"""Shamble-Con, by loonoly."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from random import Random
from typing import Any

from ...engine.scene import Scene, View
from ...engine.state import Move
from ...teaching.lesson import Lesson
from . import bot, layout, lessons, positions, scene, words
from .rules import ShambleConRules
from .state import Convention


class ShambleCon(ShambleConRules):
    """Push through the zombies to your three objectives, and be first back out of the hall."""

    title = "Shamble-Con"
    designer = "loonoly"
    blurb = "Push through a convention full of zombies, run three errands and get out first."
    summary = (
        "Each pawn has {actions:action}: knock a zombie down, move{lay_in_brief} or stand up.",
        "Knock-down: your die and helpers against the zombie's die. The lower falls; a tie fells "
        "both. With no pawn standing, you go back.",
        "A small square holds 2 standing figures{hole_in_words}. A large area holds 4.",
        "{discs_in_brief}",
        "With all your pawns at an objective, spend a turn to roll the wait. Then gain a pawn.",
        "{stand_ups_in_brief}",
        "Win with {objectives:objective} done and all {most_pawns} pawns back on your start.",
    )

    def arrange(self, state: Convention, position: Mapping[str, Any]) -> None:
        """Set up a position, such as `{"pawns": "c3 d3:down", "discs": "a2 a3"}`.

        Places are cells ("c3"), areas ("F") or "start", with spaces between them. These four
        take the first seat's places, or a list with a text for each seat:

        - `pawns`: ":down" marks a lying one. Zombies fall as needed to make room for the rest.
          By default they are at the return point.
        - `cards`: missing ones are the first left of each type, so A B F, then C D H.
        - `done`: completed objectives, in order. By default, one card for each extra pawn.
        - `discs`: small discs.

        `fallen` names a place once for each zombie lying there. `wait` lists the turns that each
        seat has yet to miss. `seat` is to move, in `round`; seat 0 began. `actions` is what its
        pawns have left, as one number or a list. `stand_ups` above 0 puts it past its actions.
        """
        positions.arrange(self, state, position)

    def faults(self, state: Convention) -> Iterator[str]:
        return positions.faults(self, state)

    def scene(self, state: Convention, view: View) -> Scene:
        return scene.scene(self, state, view)

    def describe(self, state: Convention, view: View) -> str:
        return words.describe(self, state, view)

    def lesson(self) -> Lesson:
        return lessons.lesson(ShambleCon)

    def greedy(self, state: Convention, rng: Random) -> Move:
        return bot.greedy(self, state, rng)

    def progress(self, state: Convention, seat: int) -> float:
        return bot.progress(self, state, seat)

    def measure(self, state: Convention) -> Mapping[str, float]:
        return {
            "objectives_done": sum(map(len, state.done)),
            "discs_laid": sum(map(len, state.discs)),
            "zombies_lying": sum(state.fallen.values()),
        }

    def footprint(self, state: Convention) -> tuple[float, float]:
        """The pawns take it in turns, a round each, so that a heat map shows them all."""
        pawns = state.pawns[state.seat]
        stage = layout.stages(self.hall)[pawns[state.round % len(pawns)]]
        return stage.x, stage.y
