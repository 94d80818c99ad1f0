"""PieceHack, by frater_corvus."""

from fractions import Fraction

from piecepack_widgets import Game, Lesson, option
from piecepack_widgets.kit import SolverKey, Variant

from . import arranging, bot, box, effects, legality, lessons, picture, pieces, positions, words
from .bot import without_map
from .rulebook import BOOK
from .state import Dungeon, Fight, Go

__all__ = ["Fight", "Go", "PieceHack", "without_map"]

_PLAYED_BY = ("setup", "candidates", "why_not", "moves", "apply", "strength", "enter")


class PieceHack(Game[Dungeon]):
    """A solo dungeon crawl: draw rooms from a bag, and beat every creature in it."""

    health: int = option(3, "Sun coins at the start, and the most you can hold.", 1, 6)
    arms_bonus: int = option(1, "What each arms coin adds to a roll.", 0, 3)
    toughness: int = option(0, "Added to every creature's strength.", 0, 5)
    crowns_to_win: int = option(6, "Creatures to beat.", 1, 6)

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
    rules = BOOK.rules
    _box, _arranger = box.BOX, arranging.ARRANGER
    _key = SolverKey(without_map)
    _variants = (
        Variant(
            "As written",
            "Beat {crowns_to_win:creature}, with {health:sun coin}.",
            length="Bots take about 20 rounds.",
        ),
        Variant(
            "Quick",
            "Beat only {crowns_to_win:creature}.",
            options={"crowns_to_win": 3},
            length="Bots take about 10 rounds.",
        ),
        Variant(
            "Tough",
            "Every creature has {toughness} more strength.",
            options={"toughness": 1},
            length="Bots take about 20 rounds.",
        ),
    )

    setup, apply = effects.setup, effects.apply
    candidates, why_not = legality.candidates, legality.why_not
    strength, enter = pieces.strength, pieces.enter
    arrange, faults = positions.arrange, positions.faults
    scene, describe = picture.scene, words.describe
    greedy, progress, measure = bot.greedy, bot.progress, bot.measure

    def lesson(self) -> Lesson:
        return lessons.lesson(PieceHack)

    def win_chance(self, state: Dungeon) -> float | None:
        return bot.chance_from(self, state) if self._is_solved else None

    def solve(self) -> Fraction:
        """The exact chance of winning, before the first tile is drawn."""
        if not self._is_solved:
            raise ValueError(f"{self.title} changes the rules, so the solution does not hold.")
        return bot.chance_from_the_start(self)

    @property
    def _is_solved(self) -> bool:
        """A subclass may change defaults and text, but not how the game is played."""
        return all(getattr(type(self), name) is getattr(PieceHack, name) for name in _PLAYED_BY)
