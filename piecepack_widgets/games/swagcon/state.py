"""A SwagCon position, and the moves that change it."""

from __future__ import annotations

from functools import lru_cache

from ...engine.state import Move, State
from .hall import Lie

# Each seat has a mark, which tells it apart without colour and names it in notation.
MARKS = ("star", "heart", "diamond", "moon", "clover", "square")
SEAT_OF = {mark: seat for seat, mark in enumerate(MARKS)}

PHASES = ("roll", "pawn", "crowd", "end")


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
    played: tuple[str, ...] = ()  # a kind for each use of an ability
    on_offer: str = ""  # the booth just entered, if it has a chit to collect

    def begin_turn(self, repeat: bool = False) -> None:
        self.phase, self.repeat = "roll", repeat
        if not repeat:
            self.pawn_faces = self.crowd_faces = ()
        self.pawn_steps = self.crowd_steps = 0
        self.pawn_done = self.crowd_done = self.crowd_recalled = self.walked = False
        self.played, self.on_offer = (), ""

    def swag_in(self, place: str) -> int:
        return self.stock[self.booths[place]] if place in self.booths else 0

    def booth_of(self, kind: str) -> str:
        return next(booth for booth, held in self.booths.items() if held == kind)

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
        return f"set {self.face}"


class Walk(Move):
    """One step of the pawn. It uses a diagonal, or a pass through a piece, if it needs one."""

    to: str

    def __str__(self) -> str:
        return f"pawn {self.to}"


class Shift(Move):
    """One step of the crowd, named by how it lies afterwards."""

    to: Lie

    def __str__(self) -> str:
        return f"crowd {lie_words(self.to)}"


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

    def __str__(self) -> str:
        return f"use {self.kind} {self.target}".rstrip()


def lie_words(lie: Lie) -> str:
    return lie[0] if lie[0] == lie[1] else " ".join(lie)


ROLL, COLLECT, END_TURN = Roll(), Collect(), EndTurn()
STOP_PAWN, STOP_CROWD = Stop("pawn"), Stop("crowd")

# Making a frozen dataclass is slow, and the same few moves come up again and again.
walk = lru_cache(maxsize=2**14)(Walk)
shift = lru_cache(maxsize=2**14)(Shift)
use = lru_cache(maxsize=2**14)(Use)
