"""SwagCon, by Wil Wade."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from random import Random
from typing import Any, Self

from ...engine.scene import Scene, View
from ...engine.state import Move
from ...engine.wording import brief, listing
from ...teaching.lesson import Lesson
from . import bot, ending, layout, lessons, positions, scene, words
from .rules import SwagConRules
from .state import MARKS, Convention
from .swag import Swag

__all__ = ["Swag", "SwagCon"]


class SwagCon(SwagConRules):
    """A dash round a vendor hall for free swag, each piece of which helps you to get more.

    `kinds` lists the kinds of swag; see `Swag` for how to add one.
    """

    designer = "Wil Wade"
    blurb = "Dash round the vendor hall for free swag with powers, and keep your crowd in tow."
    summary = (
        "Roll {pawn_dice_in_words} for your pawn and {crowd_dice_in_words} for your crowd. Move "
        "the pawn, then the crowd. Either may stop early.",
        "No diagonals, and no passing through pieces. Going into a booth or out of it takes a "
        "step, and so does a crowd's pivot.",
        "A pawn that enters a booth may collect a kind of swag that you lack. A crowd that enters "
        "a crowd booth may collect your crowd chit. Collecting ends that piece's move.",
        "Use swag in your own turn. Round chits work once a turn, and square ones once only.",
        "The game ends when no swag is left, or a player has {full_bag_in_words}.",
        "{winner_in_words}{no_winner_in_words}",
    )
    seat_names = tuple(mark.title() for mark in MARKS)

    def arrange(self, state: Convention, position: Mapping[str, Any]) -> None:
        """Every entry is optional, and nothing depends on the seed.

            {"pawns": ["c4", "H"], "crowds": ["d3 e3"], "hands": ["key mask"], "roll": [2, 3, 4]}

        These are lists with an entry a seat, and may stop short or hold None:

        - `pawns`: a square ("c4"), a booth ("H") or "title", which is the default.
        - `crowds`: two places ("d3 e3", "H d5"), or one room that holds both halves.
        - `hands`, `used`: the kinds held face up and face down, such as "coffee yo-yo", or "all".
        - `crowd_chits`: how many, or the booths that they came from ("U X").

        The others:

        - `booths`: what some booths hold, as {"H": "rocket", "A": "crowd"}. The other kinds fill
          the other booths in order, and crowd chits come last. So as standard A holds the Coffee,
          T the Pizza, and U to X the crowd chits.
        - `stock`: the chits on the board, as {"coffee": 1, "others": 0}. By default, all not held.
        - `roll`: the faces already rolled, the pawn's first.
        - `phase`: "roll", "pawn", "crowd" or "end". With a `roll`, the default is "pawn".
        - `seat`, `first` and `round`: by default 0, 0 and 1.
        """
        positions.arrange(self, state, position)

    def faults(self, state: Convention) -> Iterator[str]:
        return positions.faults(self, state)

    def scene(self, state: Convention, view: View) -> Scene:
        return scene.scene(self, state, view)

    def describe(self, state: Convention, view: View) -> str:
        return words.describe(self, state, view.names)

    def lesson(self) -> Lesson:
        return lessons.lesson(SwagCon)

    def greedy(self, state: Convention, rng: Random) -> Move:
        return bot.greedy(self, state)

    def progress(self, state: Convention, seat: int) -> float:
        return bot.progress(self, state, seat)

    def measure(self, state: Convention) -> Mapping[str, float]:
        seats = range(self.players)
        scores = [ending.score(self, state, seat) for seat in seats]
        return {
            "most_swag": max(scores),
            "least_swag": min(scores),
            "swag_left": sum(state.stock.values()),
            "swag_used": sum(not face_up for hand in state.hands for face_up in hand.values()),
            "qualified": sum(ending.qualifies(self, state, seat) for seat in seats),
        }

    def footprint(self, state: Convention) -> tuple[float, float]:
        area = layout.areas(self.hall, state.pawns[state.seat])[0]
        return area.x, area.y

    def holders(self, state: Convention) -> Mapping[str, tuple[int, ...]]:
        return {
            kind: tuple(seat for seat, held in enumerate(state.ever_held) if kind in held)
            for kind in self.opening_stock
        }

    def without(self, ability: str) -> Self:
        if ability not in self.swag:
            raise ValueError(f"There is no swag {brief(ability)}. There is {listing(self.swag)}.")
        return self.replace(switched_off=(*self.switched_off, ability))
