"""Whose turn it is, which part of it, choices that are made together, and who has won."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping, Sequence
from typing import Any

from ..engine.chance import Lot, Referee
from ..engine.options import plain
from ..engine.rules import Outcome, Refusal, Rule
from ..engine.secrets import Among, Hidden
from ..engine.state import Move, State
from ..engine.wording import brief, listing
from .playable import Playable

_NOBODY = ()
_ALL_OUT = "Every seat is out, so the game needs an outcome and not another turn."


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
) -> list[int]:
    """Give the turn to the next seat, and begin a round on coming back to `state.first`.

    Seats that are `out` are passed over. `missed` has the turns that each seat must still miss,
    and is counted down. With `extra`, the seat goes again unless it is out. Returns the seats that
    missed a turn.
    """
    if out is not _NOBODY and type(out) is not list:
        out = _seats_in(out)
    if missed is None and not (out or extra):  # the usual case, which a search meets at every move
        state.seat = seat = (state.seat + 1) % game.players
        if seat == state.first:
            state.round += 1
        return []
    _check(game, out, missed)
    players = game.players
    skipped: list[int] = []
    if extra and state.seat not in out:
        return skipped
    if out and all(seat in out for seat in range(players)):
        raise ValueError(_ALL_OUT)
    while True:
        state.seat = seat = (state.seat + 1) % players
        state.round += seat == state.first
        if seat not in out:
            if missed is None or not len(missed) or missed[seat] <= 0:
                return skipped
            missed[seat] -= 1
            skipped.append(seat)


def _check(game: Playable, out: Container[int], missed: list[int] | None) -> None:
    if type(out) is list and out and type(out[0]) is bool:
        raise TypeError("out lists the seats that are out, such as [2], and not True or False.")
    if missed is not None and 0 < len(missed) < (seats := game.players):
        raise ValueError(f"missed needs a number for each of {seats} seats, not {brief(missed)}.")


def _seats_in(out: Any) -> Container[int]:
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
            error.add_note(f"That is no phase. They are {listing(map(repr, self._refusals))}.")
            raise
        return None

    def refusal(self, state: Any) -> Refusal:
        """What the present phase says to a move that is out of order."""
        return self._refusals[state.phase]

    def after(self, phase: str) -> str:
        """The next phase. After the last comes the first."""
        return self._next[phase]


class Sealed(Hidden):
    """Choices that the seats make one by one in secret, and show together.

    `field` is a list in the state with None for each seat. `among` is what a seat could have
    chosen: a list, or a function of the game, the state and that seat.
    """

    def __init__(self, field: str, among: Among) -> None:
        super().__init__(among=among, **{field: "owner"})  # type: ignore[arg-type]
        self.field = field

    def choose(
        self,
        game: Playable,
        state: State,
        choice: object,
        out: Container[int] = (),
        missed: list[int] | None = None,
    ) -> list[Any] | None:
        """Seal the choice of the seat to move, and pass the turn.

        After the last seat's it returns them all, and the field is empty again. A seat that is
        `out`, or has a turn to miss, has None. `missed` is counted down then.
        """
        if choice is None or isinstance(choice, list | dict | set):
            raise ValueError(f"A sealed choice is one value, such as a tuple, and not {choice!r}.")
        choices = getattr(state, self.field)
        if len(choices) != game.players or all(each is not None for each in choices):
            raise ValueError(
                f"state.{self.field} must begin as [None] * players, and is {brief(choices)}."
            )
        out = _seats_in(out)
        if state.seat in (away := _away(game, out, missed)):
            raise ValueError(
                f"Seat {state.seat} is to choose, but is out or must miss a turn. After a reveal, "
                "call begin(game, state, out, missed). In a position, give a seat that is in."
            )
        choices[state.seat] = choice
        pass_turn(game, state, away)
        if any(each is None and seat not in away for seat, each in enumerate(choices)):
            return None
        _count_down(missed, out)
        setattr(state, self.field, [None] * game.players)
        return list(choices)

    def begin(
        self,
        game: Playable,
        state: State,
        out: Container[int] = (),
        missed: list[int] | None = None,
    ) -> None:
        """Give the first choice to the first seat that is in, counting from `state.first`.

        A round that every seat would miss goes by.
        """
        out, players = _seats_in(out), game.players
        if len(_away(game, out, None)) == players:
            raise ValueError(_ALL_OUT)
        while len(away := _away(game, out, missed)) == players:
            _count_down(missed, out)
            state.round += 1
        order = ((state.first + at) % players for at in range(players))
        state.seat = next(seat for seat in order if seat not in away)


def _away(game: Playable, out: Container[int], missed: list[int] | None) -> list[int]:
    _check(game, out, missed)
    missing = [] if missed is None else [seat for seat, turns in enumerate(missed) if turns > 0]
    return [seat for seat in range(game.players) if seat in out or seat in missing]


def _count_down(missed: list[int] | None, out: Container[int]) -> None:
    if missed is not None:
        missed[:] = [turns - (turns > 0 and seat not in out) for seat, turns in enumerate(missed)]


def highest(scores: Sequence[Any] | Mapping[int, Any], rule: Rule) -> Outcome:
    """A win for the seat with the highest score, or a shared one. None is no score."""
    entries = scores.items() if isinstance(scores, Mapping) else enumerate(scores)
    by_seat = {seat: score for seat, score in entries if score is not None}
    best = max(by_seat.values(), default=None)
    winners = tuple(seat for seat, score in by_seat.items() if score == best)
    return Outcome("shared" if winners[1:] else "win" if winners else "no_winner", winners, rule)
