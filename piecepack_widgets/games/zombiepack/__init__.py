"""ZombiePack, by frater_corvus."""

from functools import cached_property

from piecepack_widgets import Game, Lesson, option
from piecepack_widgets.kit import Variant

from . import arranging, bot, box, effects, legality, lessons, picture, positions, words
from .board import tile_squares
from .effects import carry_on, pass_on, wound
from .pieces import barriers, beat, deploy, pace, spawn, strength
from .rulebook import BOOK
from .state import Fight, LoseSun, Roll, SpendArms, Start, Step, Stop, Town

__all__ = ["Fight", "LoseSun", "Roll", "SpendArms", "Start", "Step", "Stop", "ZombiePack"]
__all__ += ["barriers", "beat", "pace", "pass_on", "spawn", "strength", "wound"]
__all__ += ["carry_on", "deploy", "tile_squares"]


class ZombiePack(Game[Town]):
    """Explore a town tile by tile, and reach the exit before the zombies wear you down."""

    players: int = option(1, "How many play. Three need the Treehouse variant.", 1, 3)
    treehouse: bool = option(False, "The designer's variant, with pyramids and 24 zombies.")
    zombies: int = option(None, "Zombie coins in the pool: 12, or 24 with Treehouse.", 0, 48)
    health: int = option(3, "Sun coins at the start, and the most you can hold.", 1, 6)
    arms: int = option(3, "Arms coins at the start, and the most you can hold.", 0, 6)
    target: int = option(3, "The roll that beats a zombie.", 1, 5)
    stack_size: int = option(8, "Tiles in each stack before the exit goes in.", 1, 11)
    max_spawn: int = option(3, "The most zombies on a new tile.", 0, 3)
    exact_movement: bool = option(False, "The whole roll must be used.")
    recycle_zombies: bool = option(True, "Beaten zombies return to the pool.")
    surround: bool = option(True, "Zombies walk round each other, and do not queue.", before=False)
    cooperative: bool = option(False, "Everyone must escape, and one death loses for all.")

    designer = "frater_corvus"
    blurb = "Explore a town tile by tile, and find the exit before the zombies wear you down."
    summary = (
        "Roll, then take that many steps. Stepping off an edge lays a new tile.",
        "A new tile brings zombies by its rank, up to {max_spawn}. Suns heal, and arms rearm.",
        "Beat a zombie with {target} or more. After a miss, make it up in arms or lose a sun coin.",
        "Then two dice say how many zombies come for you, and how far.",
        "You escape{cooperative?|, and win,} by beginning a turn on the exit while no zombie is on "
        "it.",
    )
    seat_names = ("Red", "Blue", "Green")
    rules = BOOK.rules
    _box, _arranger = box.BOX, arranging.ARRANGER
    _variants = (
        Variant(
            "As written",
            "Two stacks of {stack_size:tile}, and {zombies:zombie}.",
            length="Bots take 5 to 8 rounds.",
        ),
        Variant(
            "Quick",
            "The exit is in a stack of only {stack_size:tile}.",
            options={"stack_size": 3},
            length="Bots take 2 to 4 rounds.",
        ),
        Variant(
            "Together",
            "Two players, who must both escape.",
            options={"players": 2, "cooperative": True},
            length="Bots take about 6 rounds.",
        ),
        Variant(
            "Treehouse for three",
            "The designer's variant, with {zombies:zombie}.",
            options={"players": 3, "treehouse": True},
            length="Bots take about 4 rounds.",
        ),
    )

    setup, apply = effects.setup, effects.apply
    candidates, why_not = legality.candidates, legality.why_not
    arrange, faults = positions.arrange, positions.faults
    scene, describe = picture.scene, words.describe
    greedy, progress, measure = bot.greedy, bot.progress, bot.measure

    def settle(self) -> dict[str, object]:
        if self.players == 3 and not self.treehouse:
            raise ValueError(
                "The basic game is for 1 or 2 players. Set treehouse=True for three players."
            )
        return {"zombies": 24 if self.treehouse else 12} if self.zombies is None else {}

    @cached_property
    def _zombies_surround(self) -> bool:
        """A house rule may have had the option's name first, for something else."""
        declared = self.declared.get("surround")
        return declared is not None and declared.before is False and self.surround

    def lesson(self) -> Lesson:
        return lessons.lesson(ZombiePack)

    def footprint(self, state: Town) -> tuple[float, float] | None:
        return state.pawns[state.seat]

    @property
    def has_company(self) -> bool:
        return self.players > 1

    @property
    def is_race(self) -> bool:
        return self.players > 1 and not self.cooperative

    @property
    def tiles_dealt(self) -> int:
        return 2 * self.stack_size
