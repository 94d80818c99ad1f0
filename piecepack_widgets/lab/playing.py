"""Playing whole games, and noting what happens in them."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from ..engine.about import is_built_in
from ..engine.chance import Stream
from ..engine.clashes import ours
from ..engine.contract import BrokenContract, check_outcome
from ..engine.rules import Refusal
from ..engine.state import Move
from ..engine.wording import brief, listing
from ..shapes import Point
from .audit import Audit
from .batch import FOUND_FIRST, HELD, NOT_HELD, Batch, Holders, Playout
from .bout import Bout
from .plan import Plan
from .recipes import note_the_game
from .recorded import Recorded, minutes_taken
from .tallying import Rerun, Tally, tallied
from .wording import counted

# Costly metrics look at evenly spaced moves from a random start, so every move is as likely.
_FOOTPRINT_EVERY = 4
_CHOICES_EVERY = 32
_RUT = 4  # moves


def playing(plan: Plan, rows: Iterable[int], batch: Batch, pause: int = 0) -> Iterator[None]:
    """Add games to a batch. It yields after each, and also every `pause` moves if that is set."""
    observer = _Observer(plan, batch, pause)
    audit = Audit(plan, batch.seen.doubts)
    for row in rows:
        bout = None
        try:
            bout, _ = tallied(plan, row)
            is_audited = not isinstance(bout, Rerun) and audit.begin(bout)
            yield from observer.follow(bout, audit if is_audited else None)
        except Exception as error:
            if isinstance(bout, Rerun):
                raise
            try:
                if bout and not isinstance(error, BrokenContract):
                    audit.blame()  # a rule often fails on what a bot has done to the state
            except BrokenContract as cause:
                note_the_game(cause, plan, row, bout)
                raise cause from error
            note_the_game(error, plan, row, bout)
            raise
        yield


class _Observer:
    def __init__(self, plan: Plan, batch: Batch, pause: int) -> None:
        self._plan, self._batch, self._pause = plan, batch, pause
        self._game, self._own = plan.game, ours(plan.game)
        self._has_lead, self._has_holders = plan.has_lead, self._own.supplies("holders")
        self._has_footprints = self._own.supplies("footprint")
        self._stride, self._choices_every = _FOOTPRINT_EVERY, _CHOICES_EVERY
        if isinstance(plan, Recorded):  # there are few of them, so no move is passed over
            self._stride = self._choices_every = 1
        self._is_users = not is_built_in(type(plan.game))
        self._seeks_faults = self._is_users and self._own.supplies("faults")
        self._offsets = Stream(plan.seed, "looks")
        self._offered: set[type] = set()
        self._played: set[type] = set()
        self._beginners: dict[int, int] = {}  # the seat that moved first, for each `first`
        self._endings: set[tuple[str, tuple[int, ...]]] = set()

    def follow(self, bout: Bout, audit: Audit | None) -> Iterator[None]:
        game, state, seats = self._game, bout.state, range(self._game.players)
        if self._is_users and not bout.played and not isinstance(bout, Rerun):
            self._check_first(state)
        self._offsets.position = bout.row
        offset = int(self._offsets.random() * self._choices_every)
        if self._has_footprints:
            bout.take_footprints(offset % self._stride, self._stride)
        count_at, pause_at = bout.played + offset, bout.played + (self._pause or math.inf)
        round, by_rounds = -math.inf, self._has_lead or self._has_holders
        standings: list[list[float]] = []
        counts: list[int] = []
        finders: Holders = {}
        start = self._plan.start
        first = start.first if start else state.first
        while bout.is_going:
            if by_rounds and state.round > round:
                round = state.round
                if self._has_lead:
                    standings.append([game.progress(state, seat) for seat in seats])
                if self._has_holders:
                    finders = with_finders(finders, self._own.holders(state))
            if bout.played == count_at:
                count_at += self._choices_every
                counts.append(self._count_moves(state))
                if self._seeks_faults:
                    self._seek_faults(bout)
            bout.advance(count_at if count_at < pause_at else pause_at, by_rounds)
            if bout.played >= pause_at:
                pause_at += self._pause
                yield
        self._batch.seen.first_moves_on |= state.first != first
        if start and start.is_in_mid_round:
            del standings[:1]  # some seats have had a turn more than others
        if self._seeks_faults:
            self._seek_faults(bout)
        if audit:
            audit.finish()
            self._check_scores(standings)
        self._batch.append(self._playout(bout, first, standings, counts, finders))
        self._note(bout)

    def _check_first(self, opening: Any) -> None:
        if self._beginners.setdefault(opening.first, opening.seat) != opening.seat:
            self._batch.seen.doubts.add(
                "Games begin with different seats but the same `first`, so the figures by turn "
                "order are wrong. In setup, set `first` to the seat that begins."
            )

    def _seek_faults(self, bout: Bout) -> None:
        seen = self._batch.seen
        with suppress(Exception):  # it may have been written for set-up positions alone
            if not seen.first_fault and (faults := [*self._own.faults(bout.state.copy())]):
                when = f"Game {bout.row}, after {counted(bout.played, 'move')}"
                seen.first_fault = f"{when}: {faults[0]}"

    def _count_moves(self, state: Any) -> int:
        game, seen = self._game, self._batch.seen
        legal = game.moves(state)
        self._sight(legal, self._offered, seen.offered)
        if self._is_users:
            refusals = (game.why_not(state, move) for move in game.candidates(state))
            seen.refusing.update(each.rule.id for each in refusals if isinstance(each, Refusal))
            if len(set(map(str, legal))) < len(legal):
                seen.doubts.add(
                    "candidates lists a move twice, or two moves with one name. Moves on offer "
                    "are overcounted, and a random bot favours that move."
                )
        return len(legal)

    def _sight(self, moves: list[Move], known: set[type], names: set[tuple[str, bool]]) -> None:
        if not known.issuperset(map(type, moves)):
            known.update(map(type, moves))
            names.update((kind.__name__, not is_built_in(kind)) for kind in known)

    def _note(self, bout: Bout) -> None:
        seen = self._batch.seen
        self._sight(bout.moves, self._played, seen.played)
        if places := bout.footprints:
            points = map(self._as_point, places) if self._is_users else places
            seen.footprints.update(filter(None, points))
        if bout.fallbacks:
            seen.first_fallback = seen.first_fallback or bout.fallbacks[0].told
            seen.refusing.update(each.rule for each in bout.fallbacks)
        if bout.is_stuck and not seen.first_rut:
            last = dict.fromkeys(f"\u201c{move}\u201d" for move in bout.moves[-_RUT:])
            seen.first_rut = f"Game {bout.row} ended with {listing(last)}."

    def _as_point(self, place: Any) -> Point | None:
        try:
            x, y = map(float, place)
        except (TypeError, ValueError, OverflowError):
            x = y = math.nan
        if math.isfinite(x + y):
            return x, y
        if place is not None:
            self._batch.seen.doubts.add(
                "footprint must give two numbers, (x, y), or None. The heat map leaves out the "
                "moves at which it did not."
            )
        return None

    def _check_scores(self, standings: list[list[float]]) -> None:
        if any(score != score for scores in standings for score in scores):
            self._batch.seen.doubts.add(
                "progress returned NaN, so the lead changes and comebacks mean nothing."
            )

    def _playout(
        self,
        bout: Bout,
        first: int,
        standings: list[list[float]],
        counts: list[int],
        finders: Holders,
    ) -> Playout:
        state, ref = bout.state, bout.ref
        assert isinstance(ref, Tally)
        result, winners, ending = self._ending(state.outcome)
        ref.note_ending(state.outcome)
        winner = winners[0] if result == "win" else None
        measures = self._measures(state)
        timed = {"minutes": minutes_taken(bout.match)} if isinstance(bout, Rerun) else None
        return Playout(
            bout.row,
            bout.rounds,
            bout.played,
            first,
            _lead_changes(standings, winner) if standings else 0,
            _came_back(standings, winner) if standings else -1,
            _was_caught(standings, winners) if standings and state.outcome else -1,
            len(bout.fallbacks),
            len(counts),
            len(counts) - counts.count(1),
            sum(counts),
            result,
            winners,
            ending,
            holders=self._holdings(state, finders) if self._has_holders else {},
            fired=dict(ref.fired),  # a plain dict of numbers costs the garbage collector nothing
            measures={**measures, **timed} if timed else measures,
        )

    def _ending(self, outcome: Any) -> tuple[str, tuple[int, ...], str]:
        if not outcome:
            return "unfinished", (), ""
        winners = getattr(outcome, "winners", None)
        if type(winners) is not tuple or (outcome.result, winners) not in self._endings:
            if doubt := check_outcome(self._game, outcome):
                self._batch.seen.doubts.add(doubt)
            self._endings.add((outcome.result, tuple(outcome.winners)))
        return outcome.result, tuple(outcome.winners), outcome.rule.id

    def _holdings(self, state: Any, finders: Holders) -> dict[str, list[int]]:
        found, players = {}, self._game.players
        for ability, seats in self._own.holders(state).items():
            found[ability] = levels = [NOT_HELD] * players
            for seat in seats:
                if not 0 <= seat < players:
                    raise BrokenContract(f"holders gave {ability!r} to seat {seat}. There is none.")
                levels[seat] = FOUND_FIRST if seat in finders.get(ability, seats) else HELD
        return found

    def _measures(self, state: Any) -> Mapping[str, object]:
        """Each metric has a position of its own, so that one cannot spoil another."""
        metrics = self._plan.metrics
        own = self._own.measure(state.copy() if metrics and self._is_users else state)
        if not metrics:
            return dict(own)
        measures: dict[str, object] = dict(own)
        for left, (name, metric) in enumerate(metrics.items(), 1 - len(metrics)):
            try:
                measures[name] = metric(state.copy() if left else state)
            except Exception as error:
                error.add_note(f"The metric {brief(name)} raised it.")
                raise
        return measures


def with_finders(finders: Holders, holders: Holders) -> Holders:
    """Those who held each ability at the end of the first round in which any did."""
    return {**{ability: tuple(seats) for ability, seats in holders.items() if seats}, **finders}


def _lead_changes(standings: list[list[float]], winner: int | None) -> int:
    """A tie leaves the lead where it was, and the winner has it at the end."""
    leaders = [s.index(best) for s in standings if s.count(best := max(s)) == 1]
    if winner is not None:
        leaders.append(int(winner))
    return sum(map(int.__ne__, leaders, leaders[1:]))


def _was_caught(standings: list[list[float]], winners: tuple[int, ...]) -> int:
    """Whether the half-time leader failed to win alone. -1 if nobody led alone."""
    halfway = standings[len(standings) // 2]
    if halfway.count(best := max(halfway)) != 1:
        return -1
    return int(winners != (halfway.index(best),))


def _came_back(standings: list[list[float]], winner: int | None) -> int:
    """Whether the winner was behind at half time. -1 if nobody was, or nobody won alone."""
    halfway = standings[len(standings) // 2]
    if winner is None or min(halfway) == max(halfway):
        return -1
    return int(halfway[winner] < max(halfway))
