"""Whose turn it is, which part of it, and who has won."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping, Sequence
from typing import Any

from ..engine.chance import Lot, Referee
from ..engine.options import plain
from ..engine.rules import Outcome, Refusal, Rule
from ..engine.state import Move, State
from ..engine.wording import brief, listing
from .playable import Playable

_NOBODY = ()
ALL_OUT = "Every seat is out, so the game needs an outcome and not another turn."


def random_seat(game: Playable, ref: Referee, question: str = "Who begins?") -> int:
    """A table with real pieces asks `question`, and offers the players' names."""
    return ref.pick(Lot(range(game.players), question, {}, are_seats=True))


def pass_turn(
    game: Playable,
    state: State,
    # These are not keyword-only, as Python 3.11 takes three times as long to call that.
    out: Container[int] = _NOBODY,
    missed: list[int] | None = None,
    extra: bool = False,
    backward: bool = False,
) -> list[int]:
    """Give the turn to the next seat, and begin a round on coming back to `state.first`.

    Seats that are `out` are passed over. `missed` has the turns that each seat must still miss,
    and is counted down. With `extra`, the seat goes again unless it is out. With `backward`, play
    goes down the seats. Returns the seats that missed a turn.
    """
    if out is not _NOBODY and type(out) is not list:
        out = seats_in(out)
    if missed is None and not (out or extra or backward):  # which a search meets at every move
        state.seat = seat = (state.seat + 1) % game.players
        if seat == state.first:
            state.round += 1
        return []
    check_absences(game, out, missed)
    players = game.players
    skipped: list[int] = []
    if extra and state.seat not in out:
        return skipped
    if out and all(seat in out for seat in range(players)):
        raise ValueError(ALL_OUT)
    while True:
        state.seat = seat = (state.seat + (-1 if backward else 1)) % players
        state.round += seat == state.first
        if seat not in out:
            if missed is None or not len(missed) or missed[seat] <= 0:
                return skipped
            missed[seat] -= 1
            skipped.append(seat)


def check_absences(game: Playable, out: Container[int], missed: list[int] | None) -> None:
    if type(out) is list and out and type(out[0]) is bool:
        raise TypeError("out lists the seats that are out, such as [2], and not True or False.")
    if missed is not None and 0 < len(missed) < (seats := game.players):
        raise ValueError(f"missed needs a number for each of {seats} seats, not {brief(missed)}.")


def seats_in(out: Any) -> Container[int]:
    """Looking in a generator would use it up, and an array that holds only seat 0 is false."""
    if out is None or isinstance(out, Iterable):
        return [] if out is None else [*map(plain, out)]
    if not isinstance(out, Container):
        raise TypeError(f"out lists the seats that are out, such as [2], and not {brief(out)}.")
    return out


class Phases:
    """The parts of a turn in order, for a state with a `phase`.

    Each is given the refusal for a move of another phase, and then its own classes of move:
    `Phases(roll=(ROLL.refuse("Roll first."), Roll), walk=(WALK.refuse("Walk."), Step, Stop))`.
    """

    def __init__(self, **phases: tuple[Refusal, *tuple[type[Move], ...]]) -> None:
        for name, phase in phases.items():
            refusal, *kinds = phase if isinstance(phase, tuple | list) and phase else [None]
            if not isinstance(refusal, Refusal) or not all(isinstance(k, type) for k in kinds):
                raise TypeError(
                    f"{name}= takes a refusal and then classes of move, such as "
                    f'(RULE.refuse("Roll first."), Roll), and not {brief(phase)}.'
                )
        self._refusals = {name: phase[0] for name, phase in phases.items()}
        self._next = dict(zip(phases, [*phases][1:] + [*phases][:1], strict=True))
        self._advice = f"That is no phase. They are {listing(map(repr, phases))}."
        self._verdicts: dict[type, dict[str, Refusal | None]] = {}
        for name, (_, *kinds) in phases.items():
            for kind in kinds:
                self._verdicts.setdefault(kind, {**self._refusals})[name] = None

    def why_not(self, state: Any, move: Move) -> Refusal | None:
        """A move goes by its nearest class that a phase names. With none, it suits them all."""
        try:
            if verdicts := self._verdicts.get(type(move)):
                return verdicts[state.phase]
            for kind in type(move).__mro__:
                if kind in self._verdicts:
                    return self._verdicts[kind][state.phase]
        except KeyError as error:
            error.add_note(self._advice)
            raise
        return None

    def refusal(self, state: Any) -> Refusal:
        """What the present phase says to a move that is out of order."""
        return self._refusals[state.phase]

    def after(self, phase: str) -> str:
        """The next phase. After the last comes the first."""
        try:
            return self._next[phase]
        except KeyError as error:
            error.add_note(self._advice)
            raise


def highest(scores: Sequence[Any] | Mapping[int, Any], rule: Rule) -> Outcome:
    """A win for the seat with the highest score, or a shared one. None is no score."""
    entries = scores.items() if isinstance(scores, Mapping) else enumerate(scores)
    by_seat = {seat: score for seat, score in entries if score is not None}
    best = max(by_seat.values(), default=None)
    winners = tuple(seat for seat, score in by_seat.items() if score == best)
    return Outcome("shared" if winners[1:] else "win" if winners else "no_winner", winners, rule)
