"""Checks of a position: its invariants, its moves and their notation, and what bots read."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from numbers import Real
from random import Random
from typing import get_args

from ..engine.about import summary_of
from ..engine.clashes import ours
from ..engine.lawful import narrows
from ..engine.rules import Refusal, Result, not_a_refusal
from ..engine.state import Move
from ..engine.wording import brief
from ..match.applying import advice_on
from ..match.imagining import TooManyOutcomes
from ..match.odds import odds_of
from .trial import ILLEGAL_BOT, Abandoned, Trial

NOTATION = "Notation does not round-trip"
OUTSIDE_CHANCE = "Chance from outside the engine"
_MOST_BRANCHES = 60


def rulebook(trial: Trial) -> None:
    game = trial.game
    with trial.guard("The rulebook", ["game.rules_in_force"]):
        in_force = ours(game).rules_in_force
    for rule in in_force:
        trial.check_text(rule.text, f"game.rule({rule.id!r}).text")
    for at, line in enumerate(summary_of(game)):
        trial.check_text(line, f"game.word(game.summary[{at}])")


def invariants(trial: Trial) -> None:
    game, state, kind = trial.game, trial.node.state, "An impossible position"
    if broken := trial.ask(
        "faults", lambda s: list(ours(game).faults(s)), "list(game.faults(state))"
    ):
        trial.fault(kind, " ".join(broken), ["assert list(game.faults(state)) == []"])
    if state.seat not in range(game.players):
        text = f"There is no seat {brief(state.seat)}. Seats count from 0."
        trial.fault(kind, text, ["assert state.seat in range(game.players)"], "seat")
        raise Abandoned
    if not state.outcome:
        return
    with trial.guard("The outcome", ["match.outcome"]):
        outcome = trial.match.outcome
    assert outcome is not None
    trial.check_rule(outcome.rule, "match.outcome.rule")
    sizes = {"win": range(1, 2), "shared": range(2, game.players + 1)}
    if not (
        outcome.result in get_args(Result)
        and isinstance(outcome.winners, tuple)
        and len(set(outcome.winners)) in sizes.get(outcome.result, range(1))
        and set(outcome.winners) <= set(range(game.players))
    ):
        text = (
            f"The result is {outcome.result!r} and the winners are {outcome.winners!r}. Winners "
            "are a tuple of seats: one for 'win', several for 'shared', and none for 'loss' or "
            "'no_winner'."
        )
        ending = (outcome.result, outcome.winners)
        probe = [f"assert (match.outcome.result, match.outcome.winners) != {ending!r}"]
        trial.fault("An impossible outcome", text, probe)


def a_move_exists(trial: Trial) -> None:
    if trial.node.state.outcome:
        return
    if not trial.ask("candidates or why_not", trial.game.moves, "game.moves(state)"):
        text = f"The game has no outcome, but seat {trial.match.seat} cannot move."
        trial.fault("A live position with no move", text, ["assert match.outcome or match.moves()"])
        raise Abandoned


def candidates(trial: Trial) -> None:
    game, listed = trial.game, "list(game.candidates(state))"
    with trial.guard("candidates", [f"set({listed})"]):
        offered = game.candidates(trial.match.state)
        moves = list(offered)
        distinct = set(moves)
    if isinstance(offered, set | frozenset):
        text = "candidates gives a set, whose order changes from run to run. Give a list."
        probe = ["assert not isinstance(game.candidates(state), set | frozenset)"]
        trial.fault(OUTSIDE_CHANCE, text, probe, "set")
    elif list(game.candidates(trial.match.state)) != moves:
        text = "candidates gives different moves, or another order, for one position."
        text = f"{text} {advice_on(*moves)}".strip()
        probe = ["assert len({tuple(game.candidates(state)) for _ in range(500)}) == 1"]
        trial.fault(OUTSIDE_CHANCE, text, probe, "candidates")
    if strays := [move for move in moves if not isinstance(move, Move)]:
        probe = [f"assert all(isinstance(move, pw.Move) for move in {listed})"]
        trial.fault("A candidate is not a move", f"{brief(strays[0])} is no pw.Move.", probe)
        raise Abandoned
    if len(distinct) < len(moves):
        twice = next(move for move in moves if moves.count(move) > 1)
        text = f"'{twice}' is offered more than once, so a random bot favours it."
        probe = [f"moves = {listed}", "assert len(set(moves)) == len(moves)"]
        trial.fault("A duplicate candidate", text, probe)
    state = trial.match.state
    if narrows(game):
        _narrowed(trial, moves)
    for at, move in enumerate(moves):
        check_verdict(trial, state, move, f"{listed}[{at}]")


def _narrowed(trial: Trial, offered: list[Move]) -> None:
    """A move that only a narrowed list has would be played though it is not legal."""
    narrowed: Callable[..., Iterable[Move]] = trial.game.candidates
    state, probe = trial.match.state, "set(game.candidates(state, like))"
    # Moves from just before are the likeliest ones that are not candidates now.
    for at, like in enumerate([*trial.match.history[-20:], *offered]):
        lead = f"like = [*match.history[-20:], *game.candidates(state)][{at}]"
        with trial.guard("candidates", [lead, probe]):
            strays = set(narrowed(state, like)).difference(offered)
        if strays:
            text = f"Given '{like}', candidates offers '{min(strays, key=str)}', and otherwise not."
            check = f"assert {probe} <= set(game.candidates(state))"
            trial.fault("A narrowed candidate is no candidate", text, [lead, check])


def check_verdict(
    trial: Trial, state: object, move: Move, source: str, lead: Sequence[str] = ()
) -> None:
    """Check what `why_not` makes of a move, legal or not."""
    lead = [*lead, f"refusal = game.why_not(state, {source})"]
    with trial.guard("why_not", lead):
        refusal: object = trial.game.why_not(state, move)
    if isinstance(refusal, Refusal):
        with trial.guard("A refusal's text", [*lead, "refusal.text"]):
            text = refusal.text
        trial.check_text(text, "refusal.text", lead)
        trial.check_rule(refusal.rule, "refusal.rule", lead)
    elif refusal is not None:
        text = not_a_refusal(refusal)
        trial.fault("A refusal cites no rule", text, [*lead, "refusal is None or refusal.rule"])


def notation(trial: Trial) -> None:
    game, state = trial.game, trial.match.state
    with trial.guard("A move's notation", ["[str(move) for move in game.candidates(state)]"]):
        written = [(str(move), move) for move in game.candidates(state)]
    read_as = dict(reversed(written))
    for at, move in enumerate(game.moves(state)):
        text = str(move)
        if text not in read_as:
            problem = f"{text!r} is written differently each time, so it cannot be read back."
            probe = [f"assert str(match.moves()[{at}]) == str(match.moves()[{at}])"]
        elif read_as[text] != move or not text.strip():
            problem = f"{text!r} does not tell one move from another. Put every field in __str__."
            probe = [
                f"move = match.moves()[{at}]",
                "twins = [each for each in game.candidates(state) if str(each) == str(move)]",
                "assert str(move).strip() and twins == [move]",
            ]
        else:
            continue
        trial.fault(NOTATION, problem, probe, type(move).__name__)


def odds(trial: Trial) -> None:
    """Listing the odds runs a move every way it can fall, the rare ways too."""
    moves = trial.game.moves(trial.match.state)
    at = trial.sampler.randrange(len(moves))
    call = f"match.odds(match.moves()[{at}])"
    with trial.guard("Listing a move's odds", [call]), suppress(TooManyOutcomes):
        state, names = trial.match.state, trial.match.names
        for story in odds_of(trial.game, state, moves[at], names, _MOST_BRANCHES):
            trial.check_text(story, f"repr({call})")


def greedy(trial: Trial) -> None:
    game, call = trial.game, "game.greedy(state, random.Random(0))"
    if not ours(game).supplies("greedy"):
        return
    move = trial.ask("greedy", lambda state: game.greedy(state, Random(0)), call)
    if move not in game.moves(trial.match.state) and not trial.excuses_bot:
        probe = [f"assert {call} in match.moves()"]
        trial.fault(ILLEGAL_BOT, f"It chose {brief(move)}.", probe)
    elif game.greedy(trial.match.state, Random(0)) != move:
        text = "greedy chose differently with the same rng. Take all chance from its rng."
        trial.fault(
            OUTSIDE_CHANCE, text, [f"assert len({{{call} for _ in range(500)}}) == 1"], text
        )


def scores(trial: Trial) -> None:
    game = trial.game
    trial.ask("measure", ours(game).measure, "game.measure(state)")
    trial.ask("holders", ours(game).holders, "game.holders(state)")
    trial.ask("footprint", ours(game).footprint, "game.footprint(state)")
    if not ours(game).supplies("progress"):
        return
    call = "[game.progress(state, seat) for seat in range(game.players)]"
    found = trial.ask(
        "progress", lambda s: [game.progress(s, n) for n in range(game.players)], call
    )
    if not all(isinstance(score, Real) and 0 <= score <= 1 for score in found):
        probe = [f"assert all(0 <= score <= 1 for score in {call})"]
        trial.fault("Progress is not from 0 to 1", f"The seats' scores are {found}.", probe)
