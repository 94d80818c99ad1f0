"""Bots playing whole games, as fast as the rules allow."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, NamedTuple

from ..bots.basic import Bot
from ..bots.roster import BOTS, ask, bot_name, bot_stream
from ..bots.search import Search
from ..engine.chance import Referee, Stream
from ..engine.clashes import ours
from ..engine.game import AnyGame
from ..engine.rules import Rule
from ..engine.state import Move
from ..engine.wording import brief, count
from ..match.match import Match
from ..shapes import Point
from .plan import Plan

Holders = Mapping[str, tuple[int, ...]]

LONGEST_ROUND = 10_000  # moves; past this a game is taken to be stuck, and is unfinished

# Costly metrics look at evenly spaced moves from a random start, so every move is as likely.
_FOOTPRINT_EVERY = 4
_CHOICES_EVERY = 32


class Playout(NamedTuple):
    """What is kept of one game."""

    row: int
    seed: int
    result: str
    winners: tuple[int, ...]
    rounds: int
    moves: int
    first: int
    ending: str
    lead_changes: int
    comeback: bool | None
    looks: int  # moves at which the legal moves were counted
    choices: int  # those with more than one
    legal_moves: int  # the sum of the counts
    fired: Mapping[str, int]
    measures: Mapping[str, object]
    holders: Holders | None
    finders: Holders  # those who held each ability at the end of the first round that any did


@dataclass
class Batch:
    records: list[Playout] = field(default_factory=list)
    footprints: Counter[Point] = field(default_factory=Counter)

    def extend(self, other: Batch) -> None:
        self.records += other.records
        self.footprints.update(other.footprints)


class _Tally(Referee):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.fired: defaultdict[str, int] = defaultdict(int)

    def say(self, rule: Rule, template: str, /, gist: str = "", **facts: object) -> None:
        self.fired[rule.id] += 1


def play_batch(plan: Plan, rows: Iterable[int]) -> Batch:
    batch = Batch()
    for _ in playing(plan, rows, batch):
        pass
    return batch


def playing(plan: Plan, rows: Iterable[int], batch: Batch, pause: int = 0) -> Iterator[None]:
    """Add games to a batch. It yields after each, and also every `pause` moves if that is set."""
    game, max_rounds = plan.game, plan.max_rounds
    apply, footprint, progress = game.apply, ours(game).footprint, game.progress
    seats = range(game.players)
    has_lead = game.players > 1 and ours(game).supplies("progress")
    has_holders = ours(game).supplies("holders")
    stride = _FOOTPRINT_EVERY if ours(game).supplies("footprint") else _CHOICES_EVERY
    guarded = replace(plan, bots=tuple(map(_guarded, plan.bots)))
    offsets = Stream(plan.seed, "looks")

    for row in rows:
        seed, bots = plan.seed_of(row), guarded.bots_of(row)
        ref = _Tally(seed)
        streams = [bot_stream(seed, seat) for seat in seats]
        offsets.position = row
        count_at = int(offsets.random() * _CHOICES_EVERY)
        look_at, pause_at = count_at % stride, pause or math.inf
        moves = looks = choices = legal_moves = 0
        round, stuck_at = None, LONGEST_ROUND
        standings: list[list[float]] = []
        places: list[Point] = []
        finders: Holders = {}
        try:
            state = game.setup(ref)
            while not state.outcome:
                if state.round != round:
                    if state.round > max_rounds:
                        break
                    if round is None or state.round > round:
                        stuck_at = moves + LONGEST_ROUND
                        if has_lead:
                            standings.append([progress(state, seat) for seat in seats])
                        if has_holders:
                            finders = _with_finders(finders, ours(game).holders(state))
                        round = state.round
                if moves == look_at:
                    look_at += stride
                    if place := footprint(state):
                        places.append(place)
                    if moves == count_at:
                        count_at += _CHOICES_EVERY
                        legal = len(game.moves(state))
                        looks += 1
                        choices += legal > 1
                        legal_moves += legal
                if moves >= stuck_at:
                    break
                seat = state.seat
                apply(state, ask(bots[seat], game, state, streams[seat], moves), ref)
                moves += 1
                if moves >= pause_at:
                    pause_at += pause
                    yield
            holders = dict(ours(game).holders(state)) if has_holders else None
            measures: dict[str, object] = dict(ours(game).measure(state))
            for name, metric in plan.metrics.items():
                measures[name] = metric(state)
        except Exception as error:
            error.add_note(f"This was in {game!r} with seed {seed}, after {count(moves, 'move')}.")
            raise
        outcome = state.outcome
        result = outcome.result if outcome else "unfinished"
        winners = tuple(outcome.winners) if outcome else ()
        winner = winners[0] if result == "win" else None
        record = Playout(
            row,
            seed,
            result,
            winners,
            min(state.round, max_rounds),
            moves,
            state.first,
            outcome.rule.id if outcome else "",
            _lead_changes(standings, winner) if standings else 0,
            _came_back(standings, winner) if standings else None,
            looks,
            choices,
            legal_moves,
            dict(ref.fired),  # a plain dict of numbers costs the garbage collector nothing
            measures,
            holders,
            _with_finders(finders, holders) if holders else finders,
        )
        batch.records.append(record)
        if places:
            batch.footprints.update(places)
        yield


def _with_finders(finders: Holders, holders: Holders) -> Holders:
    return {**{ability: tuple(seats) for ability, seats in holders.items() if seats}, **finders}


def _lead_changes(standings: list[list[float]], winner: int | None) -> int:
    """A tie leaves the lead where it was, and the winner has it at the end."""
    leaders = [s.index(best) for s in standings if s.count(best := max(s)) == 1]
    if winner is not None:
        leaders.append(winner)
    return sum(map(int.__ne__, leaders, leaders[1:]))


def _came_back(standings: list[list[float]], winner: int | None) -> bool | None:
    """Whether the winner was behind at half time. None if nobody was, or nobody won alone."""
    halfway = standings[len(standings) // 2]
    if winner is None or min(halfway) == max(halfway):
        return None
    return halfway[winner] < max(halfway)


def _guarded(bot: Bot) -> Bot:
    """`apply` trusts its move, so a user's bot is checked first."""
    if isinstance(bot, Search) or bot in BOTS.values():
        return bot

    def checked(game: AnyGame, state: Any, rng: Random) -> Move:
        move = bot(game, state, rng)
        if not isinstance(move, Move) or move not in game.candidates(state):
            reason = "It must return one of game.moves(state)."
        elif refusal := game.why_not(state, move):
            reason = refusal.text
        else:
            return move
        raise ValueError(f"The {bot_name(bot)} bot chose {brief(move)}, which is illegal. {reason}")

    return checked


def replaying(plan: Plan, row: int, moves: int) -> Iterator[Match]:
    """The same game again as a match that can be watched. It is yielded as it grows."""
    match = Match(plan.game, plan.seed_of(row))
    bots = plan.bots_of(row)
    streams = [bot_stream(match.seed, seat) for seat in range(plan.game.players)]
    yield match
    for played in range(moves):
        if match.outcome:
            break
        match.play(ask(bots[match.seat], plan.game, match.state, streams[match.seat], played))
        yield match
