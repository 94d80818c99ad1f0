"""SwagCon's options, and what they put in the box: the hall, its pieces, the chits and the dice."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import ClassVar

from ...engine.chance import Die
from ...engine.game import Game
from ...engine.options import FrozenDict, option
from ...engine.rules import Rule
from ...engine.wording import brief, count, listing
from . import rulebook as book
from .hall import LEGEND, STANDARD_PLAN, Hall, Lie, read_hall, room_entered
from .reusable import REUSABLE
from .single_use import SINGLE_USE
from .state import Convention
from .swag import Swag

CROWD_BOOTHS = 4
_STANDARD = {kind.key: type(kind) for kind in (*REUSABLE, *SINGLE_USE)}
_NUMBERS = ("one", "two", "three")


class Components(Game[Convention]):
    players: int = option(3, "How many play. With 3 or 4, each kind has one chit fewer.", 3, 6)
    board: str = option(STANDARD_PLAN, f"The floor plan, as text. {LEGEND}")
    pawn_dice: tuple[int, ...] = option((4, 4), "The sides of each of the pawn's 1-3 dice.", 2, 12)
    crowd_dice: tuple[int, ...] = option((6,), "The sides of each of the crowd's 1-3 dice.", 2, 12)
    crowd_chits: int = option(
        4, "Crowd chits needed to win. With 0, only swag counts.", 0, CROWD_BOOTHS
    )
    chits: Mapping[str, int] = option(
        FrozenDict(), "Chits of each kind of swag, before the cut for 3-4 players.", 0, 6
    )
    used_swag_scores: bool = option(True, "Whether a used chit still counts as swag.")
    finish_round: bool = option(False, "Whether everyone gets the same number of turns.")
    switched_off: tuple[str, ...] = option((), "Kinds of swag that score but have no ability.")

    kinds: ClassVar[tuple[Swag, ...]] = (*REUSABLE, *SINGLE_USE)
    swag: ClassVar[dict[str, Swag]] = {}  # the same, by key
    rules = book.RULES

    def __init_subclass__(cls) -> None:
        """Give each kind of swag its rules, and its entries in the options."""
        super().__init_subclass__()
        inherited = cls.swag
        cls.kinds = tuple(map(_as_kind, cls.kinds))
        cls.swag = {kind.key: kind for kind in cls.kinds}
        for key, times in Counter(kind.key for kind in cls.kinds).items():
            # The rules and the bot know the designer's kinds by name.
            impostor = not isinstance(cls.swag[key], _STANDARD.get(key, Swag))
            if times > 1 or impostor or any(rule.id == key for rule in book.RULES):
                raise ValueError(f"kinds: the name {key!r} is already taken.")
        gone = [kind for key, kind in inherited.items() if cls.swag.get(key) is not kind]
        stale = {rule for kind in gone for rule in (kind.rule, kind.ruling)}
        added = (rule for kind in cls.kinds for rule in (kind.rule, kind.ruling))
        kept = [rule for rule in cls.rules if rule not in stale]
        ids = {rule.id for rule in kept}
        cls.rules = (*kept, *dict.fromkeys(rule for rule in added if rule.id not in ids))

        counts = {key: kind.chits for key, kind in cls.swag.items()}
        given = cls.declared["chits"].default
        if "chits" not in vars(cls):
            given = {key: n for key, n in given.items() if cls.swag.get(key) is inherited.get(key)}
        cls.chits = FrozenDict(counts | given)
        keys = tuple(cls.swag)
        cls.declared["chits"] = replace(cls.declared["chits"], default=cls.chits, choices=keys)
        cls.declared["switched_off"] = replace(cls.declared["switched_off"], choices=keys)

    def settle(self) -> Mapping[str, object]:
        for name in ("pawn_dice", "crowd_dice"):
            if len(getattr(self, name)) not in (1, 2, 3):
                raise ValueError(f"{name} must list 1 to 3 dice, not {brief(getattr(self, name))}.")
        for key, chits in self.opening_stock.items():
            if chits > self.players:
                raise ValueError(
                    f"chits: with {self.players} players, {key} may have at most "
                    f"{self.players + self.cut}, not {chits + self.cut}. Nobody takes a kind twice."
                )
        if not self.target:
            raise ValueError(f"chits: at least one kind needs {count(1 + self.cut, 'chit')}.")
        if self.booth_count < self.target + CROWD_BOOTHS:
            raise ValueError(
                f"board: the plan has {count(self.booth_count, 'booth')}, and needs "
                f"{self.target + CROWD_BOOTHS}: one for each kind of swag ({self.target}) "
                f"and {CROWD_BOOTHS} for crowd chits."
            )
        return {
            "board": self.hall.plan.text,
            "chits": self._all_chits,
            "switched_off": [key for key in self.swag if key in self.switched_off],
        }

    @cached_property
    def hall(self) -> Hall:
        return read_hall(self.board)

    @property
    def cut(self) -> int:
        """The chits taken from each kind for a small table."""
        return int(self.players <= 4)

    @property
    def _all_chits(self) -> dict[str, int]:
        return {**self.declared["chits"].default, **self.chits}

    @cached_property
    def opening_stock(self) -> dict[str, int]:
        """The chits of each kind that is in the game."""
        return {key: n - self.cut for key, n in self._all_chits.items() if n > self.cut}

    @cached_property
    def target(self) -> int:
        """The swag that fills a bag."""
        return len(self.opening_stock)

    @cached_property
    def dice(self) -> dict[str, tuple[Die, ...]]:
        """The dice of the "pawn" and of the "crowd"."""
        return {
            piece: tuple(Die(tuple(range(1, sides + 1)), piece) for sides in dice)
            for piece, dice in (("pawn", self.pawn_dice), ("crowd", self.crowd_dice))
        }

    def move_pawn(self, state: Convention, seat: int, place: str) -> None:
        """Put a pawn in a place. If it is its owner's turn, it may collect there next."""
        state.pawns[seat] = place
        if seat == state.seat and state.has_swag_for(seat, place):
            state.on_offer = place

    def move_crowd(self, state: Convention, seat: int, lie: Lie) -> None:
        """Put a crowd on two places. If it is its owner's turn, it may collect there next."""
        lie = self.hall.lie(*lie)
        room = room_entered(state.crowds[seat], lie)
        state.crowds[seat] = lie
        if seat == state.seat and state.has_crowd_chit_for(seat, room):
            state.on_offer = room

    def works(self, key: str) -> bool:
        """Whether a kind is in this game, with its ability."""
        return key in self.opening_stock and key not in self.switched_off

    @property
    def rules_in_force(self) -> tuple[Rule, ...]:
        idle = (kind for kind in self.kinds if not self.works(kind.key))
        dropped = {rule.id for kind in idle for rule in (kind.rule, kind.ruling)}
        return tuple(rule for rule in super().rules_in_force if rule.id not in dropped)

    # Facts for the text of the rules.

    @property
    def has_mask(self) -> bool:
        return "mask" in self.opening_stock

    @property
    def has_passes(self) -> bool:
        return self.works("badge") or self.works("cloak")

    @property
    def crowd_booths_in_words(self) -> str:
        each, bare = "one crowd chit for every player", self.booth_count - self.target
        if bare == CROWD_BOOTHS:
            return f"Four booths get no swag. Each of them gets {each}."
        return (
            f"{bare} booths get no swag. Four of them each get {each}, and any others are vacant."
        )

    @property
    def full_bag_in_words(self) -> str:
        swag = f"{count(self.target, 'piece')} of swag"
        return f"{swag} and {count(self.crowd_chits, 'crowd chit')}" if self.crowd_chits else swag

    @property
    def winner_in_words(self) -> str:
        if not self.crowd_chits:
            return "The player with the most swag wins. In this game crowd chits are not needed."
        needed = count(self.crowd_chits, "crowd chit")
        return f"Of the players with at least {needed}, the one with the most swag wins."

    @property
    def no_winner_in_words(self) -> str:
        return " If there are none, nobody wins." if self.crowd_chits else ""

    @property
    def tie_break_in_words(self) -> str:
        return "the Trophy decides. Those still level" if self.works("trophy") else "they"

    @property
    def booth_count(self) -> int:
        return len(self.hall.booths)

    @property
    def pawn_dice_in_words(self) -> str:
        return _dice_in_words(self.pawn_dice)

    @property
    def crowd_dice_in_words(self) -> str:
        return _dice_in_words(self.crowd_dice)

    @property
    def stock_in_words(self) -> str:
        stock = self.opening_stock
        each = listing(f"{self.swag[key].name} {chits}" for key, chits in stock.items())
        return f"{count(sum(stock.values()), 'chit')} of {count(self.target, 'kind')}: {each}"

    @property
    def used_swag_in_words(self) -> str:
        if self.used_swag_scores:
            return "It still counts as swag."
        return "In this game it counts for nothing, in the score or towards a full bag."

    @property
    def switched_off_in_words(self) -> str:
        return listing(self.swag[key].name for key in self.switched_off) or "none"


def _as_kind(kind: object) -> Swag:
    if isinstance(kind, type) and issubclass(kind, Swag):
        return kind()
    if not isinstance(kind, Swag):
        raise ValueError(f"kinds must hold only pw.Swag, not {brief(kind)}.")
    return kind


def _dice_in_words(dice: tuple[int, ...]) -> str:
    return listing(
        f"{_NUMBERS[n - 1]} {sides}-sided {'die' if n == 1 else 'dice'}"
        for sides, n in Counter(dice).items()
    )
