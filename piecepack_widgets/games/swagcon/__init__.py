"""SwagCon, by Wil Wade."""

import warnings
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, ClassVar, Self

from piecepack_widgets import Die, Game, Lesson, Rule, option
from piecepack_widgets.kit import Variant, count, is_changed, listing

from . import arranging, bot, box, effects, legality, lessons, picture, positions, words
from .board import CROWD_BOOTHS, LEGEND, STANDARD_PLAN, VendorHall, read_hall
from .effects import allowance, carry_on, score
from .legality import why_not_take
from .pieces import KINDS
from .rulebook import BOOK
from .state import MARKS, Collect, Convention, EndTurn, Roll, SetDie, Shift, Stop, Swag, Use, Walk

__all__ = ["Collect", "EndTurn", "Roll", "SetDie", "Shift", "Stop", "Use", "Walk"]
__all__ += ["Swag", "SwagCon", "allowance", "carry_on", "score", "why_not_take"]


def _rules_of(kinds: Iterable[Swag]) -> dict[str, Rule]:
    return {rule.id: rule for kind in kinds for rule in (kind.rule, kind.ruling)}


def _kind_options(swag: Mapping[str, Swag], given: Any = (), off: Any = ()) -> tuple[Any, Any]:
    counts, keys = {key: kind.chits for key, kind in swag.items()} | dict(given), tuple(swag)
    return (
        option(counts, "Chits of each kind, before the cut for 3-4 players.", 0, 6, choices=keys),
        option(off, "Kinds of swag that score but have no ability.", choices=keys),
    )


class SwagCon(Game[Convention]):
    """A dash round a vendor hall for free swag, each piece of which helps you to get more.

    `kinds` lists the kinds of swag; see `Swag` for how to add one.
    """

    kinds: ClassVar[tuple[Swag, ...]] = KINDS
    swag: ClassVar[dict[str, Swag]] = {kind.key: kind for kind in KINDS}

    players: int = option(3, "How many play. With 3 or 4, each kind has one chit fewer.", 3, 6)
    board: str = option(STANDARD_PLAN, f"The floor plan, as text. {LEGEND}")
    pawn_dice: tuple[int, ...] = option((4, 4), "The sides of each of the pawn's 1-3 dice.", 2, 12)
    crowd_dice: tuple[int, ...] = option((6,), "The sides of each of the crowd's 1-3 dice.", 2, 12)
    crowd_chits: int = option(4, "Crowd chits needed to win. With 0, only swag counts.", 0, 4)
    chits: Mapping[str, int] = _kind_options(swag)[0]
    used_swag_scores: bool = option(True, "Whether a used chit still counts as swag.")
    one_chit_a_turn: bool = option(True, "A pawn collects at most once in a turn.", before=False)
    badge_all_turn: bool = option(True, "The Badge covers its crowd all turn.", before=False)
    finish_round: bool = option(False, "Whether everyone gets the same number of turns.")
    switched_off: tuple[str, ...] = _kind_options(swag)[1]

    designer = "Wil Wade"
    blurb = "Dash round the vendor hall for free swag with powers, and keep your crowd in tow."
    summary = (
        "Roll {pawn_dice_in_words} for your pawn and {crowd_dice_in_words} for your crowd. Move "
        "the pawn, then the crowd. Either may stop early.",
        "No diagonals, and no passing through pieces. Going into a booth or out of it takes a "
        "step, and so does a crowd's pivot.",
        "A pawn that enters a booth may collect a kind of swag that you lack{_collects_once?, "
        "once a turn}. A crowd that enters a crowd booth may collect your crowd chit. Collecting "
        "ends that piece's move.",
        "Use swag in your own turn. Round chits work once a turn, and square ones once only.",
        "The game ends when no swag is left, or a player has {target:piece} of swag{crowd_chits? "
        "and {crowd_chits:crowd chit}}.",
        "{crowd_chits?Of the players with {crowd_chits:crowd chit}, the one with the most swag "
        "wins. If there are none, nobody wins|The player with the most swag wins}.",
    )
    seat_names = tuple(mark.title() for mark in MARKS)
    rules = (*BOOK.rules, *_rules_of(KINDS).values())
    _assigned: ClassVar[set[str]] = {"kinds", "chits", "switched_off"}  # by the class itself
    _box, _arranger = box.BOX, arranging.ARRANGER
    _variants = (
        Variant(
            "As written",
            "{target:kind} of swag, and {crowd_chits:crowd chit}.",
            length="Bots take 11 to 14 rounds.",
        ),
        Variant(
            "Swag only",
            "{target:kind} of swag, and no need for crowd chits.",
            options={"crowd_chits": 0},
            length="Bots take 11 to 14 rounds.",
        ),
        Variant(
            "Quick",
            "{target:kind} of swag, and {crowd_chits:crowd chit}.",
            options={"chits": {kind.key: 0 for kind in KINDS[6:]}, "crowd_chits": 2},
            length="Bots take 6 to 8 rounds.",
        ),
    )

    setup, apply = effects.setup, effects.apply
    move_pawn, move_crowd = effects.move_pawn, effects.move_crowd
    candidates, why_not = legality.candidates, legality.why_not
    arrange, faults = positions.arrange, positions.faults
    scene, describe = picture.scene, words.describe
    greedy, progress, measure, holders = bot.greedy, bot.progress, bot.measure, bot.holders

    def __init_subclass__(cls) -> None:
        """Give each kind of swag its rules, and its entries in the options."""
        cls._assigned, standard = {*vars(cls)}, SwagCon.swag
        for name in ("kinds", "swag"):
            if not isinstance(vars(cls).get(name, ()), Iterable):
                told = f"{cls.__name__}.{name} must list kinds of swag."
                raise TypeError(f"{told} If it is something else, give it another name.")
        cls.kinds = tuple(map(_as_kind, cls.kinds))
        cls.swag = {kind.key: kind for kind in cls.kinds}
        for key, times in Counter(kind.key for kind in cls.kinds).items():
            # The rules and the bot know the designer's kinds by name.
            impostor = key in standard and not isinstance(cls.swag[key], type(standard[key]))
            if times > 1 or impostor or any(rule.id == key for rule in BOOK.rules):
                raise ValueError(f"kinds: the name {key!r} is already taken.")
        counted, off = _assigners(cls, "chits")[0], _assigners(cls, "switched_off")[0].switched_off
        given: Any = getattr(counted.chits, "default", counted.chits)
        known = getattr(counted, "swag", cls.swag)
        given = {key: n for key, n in given.items() if cls.swag.get(key) is known.get(key)}
        off = getattr(off, "default", off)
        cls.chits, cls.switched_off = _kind_options(cls.swag, given, off)
        super().__init_subclass__()
        _warn_of_lost_kinds(cls)
        earlier = (kind for base in cls.__bases__ for kind in getattr(base, "kinds", ()))
        stale = _rules_of(kind for kind in earlier if kind not in cls.kinds).values()
        kept = [rule for rule in cls.rules if rule not in stale]
        added = _rules_of(cls.kinds).values()
        cls.rules = (*kept, *(rule for rule in added if all(rule.id != k.id for k in kept)))

    def settle(self) -> dict[str, object]:
        for name in ("pawn_dice", "crowd_dice"):
            if len(getattr(self, name)) not in (1, 2, 3):
                raise ValueError(f"{name} must list 1 to 3 dice, not {len(getattr(self, name))}.")
        for key, chits in self.opening_stock.items():
            if chits > self.players:
                raise ValueError(
                    f"chits: with {self.players} players, {key} may have at most "
                    f"{self.players + self.cut}, not {chits + self.cut}. Nobody takes a kind twice."
                )
        if not (kinds := len(self.opening_stock)):
            raise ValueError(f"chits: at least one kind needs {count(1 + self.cut, 'chit')}.")
        if (booths := len(self.hall.booths)) < kinds + CROWD_BOOTHS:
            raise ValueError(
                f"board: the plan has {count(booths, 'booth')}, and needs {kinds + CROWD_BOOTHS}: "
                f"one for each kind of swag ({kinds}) and {CROWD_BOOTHS} for crowd chits."
            )
        off = [key for key in self.swag if key in self.switched_off]
        return {"board": self.hall.plan, "chits": self._all_chits, "switched_off": off}

    def lesson(self) -> Lesson:
        return lessons.lesson(SwagCon)

    def footprint(self, state: Convention) -> tuple[float, float]:
        return self.hall.centre(state.pawns[state.seat])

    def without(self, ability: str) -> Self:
        if str(ability).lower() not in self.swag:
            raise ValueError(f"There is no swag {ability!r}. There is {listing(self.swag)}.")
        return Game.replace(self, switched_off=(*self.switched_off, ability))

    @property
    def rules_in_force(self) -> tuple[Rule, ...]:
        dropped = _rules_of(kind for kind in self.kinds if not self._works(kind.key))
        return tuple(rule for rule in super().rules_in_force if rule.id not in dropped)

    @cached_property
    def hall(self) -> VendorHall:
        return read_hall(self.board)

    @cached_property
    def cut(self) -> int:
        """The chits taken from each kind for a small table."""
        return int(self.players <= 4)

    @property
    def _all_chits(self) -> dict[str, int]:
        return {**type(self).chits, **self.chits}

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

    @cached_property
    def _adds_moves(self) -> bool:
        return type(self).candidates is not SwagCon.candidates

    @cached_property
    def _timely(self) -> dict[str, dict[str, Swag]]:
        """The kinds that can be played in each phase."""
        working = [kind for kind in self.kinds if kind.key not in self.switched_off]
        phases = ("roll", "set", "pawn", "crowd", "end", "over")
        return {at: {kind.key: kind for kind in working if at in kind.phases} for at in phases}

    def _works(self, key: str) -> bool:
        return key in self.opening_stock and key not in self.switched_off

    def _has_on(self, name: str) -> bool:
        """A house rule may have had the option's name first, for something else."""
        return self.options.get(name) is True and self.declared[name].before is False

    _limits_swag = cached_property(lambda self: is_changed(self, why_not_take))
    _collects_once = cached_property(lambda self: self._has_on("one_chit_a_turn"))
    _badge_lasts = cached_property(lambda self: self._has_on("badge_all_turn"))

    # What the rulebook quotes.

    has_mask = property(lambda self: "mask" in self.opening_stock)
    has_passes = property(lambda self: self._works("badge") or self._works("cloak"))
    tie_break_in_words = property(words.tie_break)
    booth_count = property(lambda self: len(self.hall.booths))
    crowd_booths_in_words = property(words.crowd_booths)
    pawn_dice_in_words = property(lambda self: words.dice(self.pawn_dice))
    crowd_dice_in_words = property(lambda self: words.dice(self.crowd_dice))
    stock_in_words = property(lambda self: words.stock(self, self.opening_stock))
    _full_stock_in_words = property(lambda self: words.stock(self, self._all_chits))
    switched_off_in_words = property(lambda self: words.kinds(self, self.switched_off) or "none")


def _assigners(game: type, name: str) -> list[Any]:
    """The classes that wrote an attribute themselves, the one that counts first."""
    return [each for each in game.__mro__ if name in vars(each).get("_assigned", vars(each))]


def _warn_of_lost_kinds(game: type[SwagCon]) -> None:
    """They are not merged, as that would change the deal of a game that is already saved."""
    parent = next(base for base in game.__bases__ if hasattr(base, "kinds"))
    first = game if "kinds" in game._assigned else parent
    others = (each for each in _assigners(game, "kinds") if each is not SwagCon)
    if lost := [each.__name__ for each in others if not issubclass(first, each)]:
        warnings.warn(
            f"{game.__name__} has the kinds of {first.__name__}, and not of {listing(lost)}. Put "
            "first the parent whose kinds you want, or give it kinds of its own.",
            stacklevel=3,
        )


def _as_kind(kind: object) -> Swag:
    if isinstance(kind, type) and issubclass(kind, Swag):
        return kind()
    if not isinstance(kind, Swag):
        raise ValueError(f"kinds must hold only pw.Swag, not {kind!r:.60}.")
    return kind
