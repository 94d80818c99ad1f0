"""SwagCon's position, its moves, what a kind of swag is, and what its rules read of the game."""

import re
from collections.abc import Iterable
from functools import lru_cache
from sys import intern
from typing import Any, ClassVar, Protocol

from piecepack_widgets import Die, Move, Referee, Refusal, Rule, State
from piecepack_widgets.kit import Book, Playable, listing
from piecepack_widgets.shapes import Art

from .board import Lie, VendorHall
from .rulebook import WHEN_TO_USE

# Each seat has a mark, which tells it apart without colour and names it in notation.
MARKS = ("star", "heart", "diamond", "moon", "clover", "square")
SEAT_OF = {mark: seat for seat, mark in enumerate(MARKS)}

_MOMENTS = {
    "roll": "before the roll",
    "pawn": "in your pawn's move",
    "crowd": "in your crowd's move",
    "end": "at the end of your turn",
}
PHASES = tuple(_MOMENTS)


class Convention(State):
    """Lists have an entry a seat. A kind of swag is known by its key, such as "coffee"."""

    booths: dict[str, str]  # each swag booth's kind, even when none is left
    stock: dict[str, int]  # each kind's chits on the board
    crowd_booths: tuple[str, ...]
    pawns: list[str]
    crowds: list[Lie]
    hands: list[dict[str, bool]]  # each kind held, and whether it is face up
    crowd_chits: list[tuple[str, ...]]  # the booths they came from
    ever_held: list[tuple[str, ...]]
    ending: str = ""  # the id of the rule that has called the end

    # The turn in progress.
    phase: str = "roll"  # one of PHASES; "set" while dice are set, "over" when it is given up
    repeat: bool = False  # whether it is an extra turn, with the faces of the one before
    pawn_faces: tuple[int, ...] = ()
    crowd_faces: tuple[int, ...] = ()
    pawn_steps: int = 0
    crowd_steps: int = 0
    pawn_done: bool = False  # whether it has forfeited its steps
    crowd_done: bool = False
    crowd_recalled: bool = False  # so its dice are not rolled
    walked: bool = False  # whether the pawn's rolled move has begun
    inside: bool = False  # whether the pawn is passing through another piece
    played: tuple[str, ...] = ()  # a kind for each use, and each crowd that the Badge covers
    collected: bool = False  # whether the pawn has taken a chit from a booth
    on_offer: str = ""  # the booth just entered, if it has a chit to collect

    def begin_turn(self, repeat: bool = False) -> None:
        self.phase, self.repeat = "roll", repeat
        if not repeat:
            self.pawn_faces = self.crowd_faces = ()
        self.pawn_steps = self.crowd_steps = 0
        self.pawn_done = self.crowd_done = self.crowd_recalled = self.walked = False
        self.played, self.on_offer, self.collected = (), "", False

    def steps_of(self, piece: str) -> int:
        return self.pawn_steps if piece == "pawn" else self.crowd_steps

    def swag_in(self, place: str) -> int:
        return self.stock[self.booths[place]] if place in self.booths else 0

    def booth_of(self, kind: str) -> str:
        for booth, held in self.booths.items():
            if held == kind:
                return booth
        raise ValueError(f"No booth is the {kind}'s. Keep sold-out booths in state.booths.")

    def has_swag_for(self, seat: int, place: str) -> bool:
        kind = self.booths.get(place)
        return kind is not None and self.stock[kind] > 0 and kind not in self.hands[seat]

    def has_crowd_chit_for(self, seat: int, place: str) -> bool:
        return place in self.crowd_booths and place not in self.crowd_chits[seat]

    def give(self, seat: int, kind: str, face_up: bool = True) -> None:
        self.hands[seat][kind] = face_up
        if kind not in self.ever_held[seat]:
            self.ever_held[seat] += (kind,)


class Roll(Move):
    """Roll the dice or, in an extra turn, take the same faces again."""


class SetDie(Move):
    """Choose the next die's face: the pawn's dice first, then the crowd's."""

    face: int

    def __str__(self) -> str:
        return f"{_verb(self, 'set')} {self.face}"


class Walk(Move):
    """One step of the pawn. It uses a diagonal, or a pass through a piece, if it needs one."""

    to: str

    def __str__(self) -> str:
        return f"{_verb(self, 'pawn')} {self.to}"


class Shift(Move):
    """One step of the crowd, named by how it lies afterwards."""

    to: Lie

    def __str__(self) -> str:
        return f"{_verb(self, 'crowd')} {lie_words(self.to)}"


class Collect(Move):
    """Take a chit from the booth that the last move entered."""


class Stop(Move):
    """Give up the remaining steps of the "pawn" or the "crowd"."""

    piece: str


class EndTurn(Move):
    """Use no more abilities in this turn."""


class Use(Move):
    """Use an ability. `target` is a few words, and each kind says which."""

    kind: str
    target: str = ""

    def __post_init__(self) -> None:
        if not isinstance(self.target, str):
            raise TypeError(f"The targets of {self.kind!r} must be text, not {self.target!r:.60}.")

    def __str__(self) -> str:
        return f"{_verb(self, 'use')} {self.kind} {self.target}".rstrip()


def _verb(move: Move, ours: str) -> str:
    """A subclass goes by its own name, so that a player can tell it from its parent."""
    return ours if type(move) in MOVES else type(move).__name__.lower()


def lie_words(lie: Lie) -> str:
    return lie[0] if lie[0] == lie[1] else " ".join(lie)


MOVES = (Roll, SetDie, Walk, Shift, Collect, Stop, EndTurn, Use)
ROLL, COLLECT, END_TURN = Roll(), Collect(), EndTurn()
STOP_PAWN, STOP_CROWD = Stop("pawn"), Stop("crowd")

# Making a frozen dataclass is slow, and the same few moves come up again and again.
walk = lru_cache(maxsize=2**14)(Walk)
shift = lru_cache(maxsize=2**14)(Shift)
use = lru_cache(maxsize=2**14)(Use)


class Swag:
    """A kind of swag. Subclass it, and list it in the `kinds` of a subclass of SwagCon.

    The kind then has a card, an emblem, a rule, a move such as "use skates" and an entry in the
    options `chits` and `switched_off`, and the greedy bot plays it. Attributes can also be passed
    in, so `pw.Swag(name="Sticker", text="It only scores.")` is a kind with no ability.
    """

    name: str = ""
    text: str = ""  # one line, for its card
    chits: int = 3  # for five or six players
    reusable: bool = False  # once a turn, or once only
    phases: tuple[str, ...] = PHASES  # when it can be used: "roll", "pawn", "crowd", "end"
    emblem: Art | None = None  # fills a unit square about the origin; by default, its initials

    # For the rulebook: the designer's rule, if there is one, and our ruling on it with the reason.
    _as_designed = _our_ruling = _why = ""
    _does = "{target}"  # what a use does, for a button; see `clicks`
    _limit_as_designed = False  # whether "once a turn" is in the designer's rule for this kind

    def __init__(self, **attributes: Any) -> None:
        for attribute, value in attributes.items():
            if attribute.startswith("_") or not hasattr(self, attribute):
                raise ValueError(f"Swag has no {attribute!r:.60}.")
            setattr(self, attribute, value)
        if not self.name and type(self) is not Swag:
            self.name = type(self).__name__
        self._check()
        if type(self).use is Swag.use and "use" not in attributes:
            self.phases = ()
        # An added kind may allow every phase, and then narrow that down in `why_not`.
        self._can_expire = self.phases != PHASES or not self._as_designed
        self.key = intern("-".join(re.findall(r"\w+", self.name.lower())))  # quick to look up
        section = "Reusable swag" if self.reusable else "Single-use swag"
        why = "" if self._as_designed else "This kind is an addition to the designer's game."
        (own := Book()).section(section)
        self.rule = self.ruling = own.rule(self.key, self._as_designed or self.text, why=why)
        if self._our_ruling:
            self.ruling = own.rule(f"{self.key}-in-detail", self._our_ruling, why=self._why)

    def _check(self) -> None:
        for attribute in ("name", "text"):
            value = getattr(self, attribute)
            if not (isinstance(value, str) and re.search(r"\w", value)):
                raise ValueError(f"A kind of swag needs a {attribute}, not {value!r:.60}.")
        if isinstance(self.chits, bool | float) or self.chits not in range(7):
            raise ValueError(f"{self.name}: chits must be from 0 to 6, not {self.chits!r:.60}.")
        self.chits = int(self.chits)
        self.phases = checked_phases(self, self.name)
        if not isinstance(self.emblem, Art | None):
            raise ValueError(f"{self.name}: emblem must be made with pw.shapes.")

    def targets(self, game: "SwagGame", state: Convention) -> Iterable[str]:
        """The ways to use it now, as words. A place ("c4", "H", "title") or a seat's mark ("star")
        is clicked on the board, and anything else becomes a button."""
        return ("",)

    def why_not(self, game: "SwagGame", state: Convention, target: str) -> Refusal | None:
        """None, or `self.refuse("Why not.")`. The hand and the phase are already checked."""
        return None

    def use(self, game: "SwagGame", state: Convention, target: str, ref: Referee) -> str | None:
        """Change the state, and return what happened as a sentence, if you like.

        `game.move_pawn(state, seat, place)` and `game.move_crowd(state, seat, lie)` move a piece,
        and let it collect if the rules allow. `game.hall.beside[place]` lists adjacent places.
        """
        return None

    def appeal(self, game: "SwagGame", state: Convention, target: str) -> float:
        """For the greedy bot, which plays the legal target with the most appeal above 0."""
        return 1

    def refuse(self, template: str, /, **facts: object) -> Refusal:
        return self.ruling.refuse(template, **facts)

    def _brings(self, game: "SwagGame", state: Convention) -> Iterable[str]:
        """The kinds that one use could put face up in the hand, with this phase still open."""
        return ()

    def _worked_already(self, rule: Rule | None = None) -> Refusal:
        rule = rule or (self.rule if self._limit_as_designed else WHEN_TO_USE)
        return rule.refuse("The {kind} has worked in this turn.", kind=self.name)

    def _untimely(self, state: Convention) -> Refusal:
        if not self.phases:
            return self.refuse("The {kind} is not played. {text}", kind=self.name, text=self.text)
        when = listing((_MOMENTS[phase] for phase in self.phases), "or")
        return self.refuse("The {kind} is used {when}.", kind=self.name, when=when)

    def __repr__(self) -> str:
        return f"<{self.name}: {self.text}>"


def targets_of(kind: Swag, game: "SwagGame", state: Convention) -> Iterable[str]:
    """A lone place or mark is one target, and other text is a target for each letter."""
    if (found := kind.targets(game, state)) is None:
        raise TypeError(f"{kind.name}: targets must return a list, and returned None.")
    is_lone = type(found) is str and (found in game.hall.beside or found in SEAT_OF)
    return (str(found),) if is_lone else found


def checked_phases(swag_or_move: object, name: str) -> tuple[str, ...]:
    given: Any = getattr(swag_or_move, "phases", ())
    phases = (given,) if isinstance(given, str) else given
    if not set(phases) <= set(PHASES):
        raise ValueError(
            f"{name}: phases must be among {listing(map(repr, PHASES))}, not {phases!r:.60}."
        )
    return tuple(phases)


class SwagGame(Playable, Protocol):
    kinds: ClassVar[tuple[Swag, ...]]
    swag: ClassVar[dict[str, Swag]]
    pawn_dice: tuple[int, ...]
    crowd_dice: tuple[int, ...]
    crowd_chits: int
    used_swag_scores: bool
    _collects_once: bool
    _badge_lasts: bool
    finish_round: bool
    switched_off: tuple[str, ...]
    hall: VendorHall
    cut: int
    opening_stock: dict[str, int]
    target: int
    dice: dict[str, tuple[Die, ...]]
    _timely: dict[str, dict[str, Swag]]
    _adds_moves: bool
    _limits_swag: bool

    def move_pawn(self, state: Convention, seat: int, place: str) -> None: ...

    def move_crowd(self, state: Convention, seat: int, lie: Lie) -> None: ...
