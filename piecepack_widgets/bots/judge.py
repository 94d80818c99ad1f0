"""What a position is worth to each seat, from 0 to 1."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from functools import cached_property, lru_cache, partial
from math import exp, sqrt
from random import Random
from typing import Any

from ..engine.about import declared_as_team
from ..engine.chance import Referee, streams_of
from ..engine.clashes import ours
from ..engine.contract import BrokenContract, winners_of
from ..engine.game import AnyGame
from ..engine.rules import Outcome
from ..engine.state import Move
from ..engine.wording import brief
from .basic import Bot, random_bot, usual_bot
from .keys import key_of
from .ordering import holds_a_dict, reads_order

Worth = Sequence[float]  # an entry a seat

_TRIAL_GAMES, _TRIAL_MOVES = 24, 1500
_WINS_OF_PARTNERS = 3  # fewer could be ties
_ORDER_TRIAL = 200  # moves
_KEENNESS = 6  # a lead of a fifth of the race, at its start, is taken to win two times in three
_ALIVE = 0.2  # a team's unfinished game, with no progress score to judge it
_LONGEST_GAME = 100  # rounds, where the trial games do not tell


class Judge:
    """Endings are known. Other positions are guessed at, from the progress score if there is one.

    A few trial games show which seats win together, and how long a game usually takes.
    """

    def __init__(self, game: AnyGame) -> None:
        self._game, self._seats = game, range(game.players)
        self._has_greedy = ours(game).supplies("greedy")
        self.has_progress = ours(game).supplies("progress")

    @cached_property
    def is_team(self) -> bool:
        players = self._game.players
        if (declared := declared_as_team(self._game)) is not None:
            return declared
        decided = _numbers_of_winners(self._trial_endings)
        if decided <= {0, players}:  # a win alone may be rare, or one that a greedy bot spurns
            decided |= _numbers_of_winners(self._last_positions(random_bot, _TRIAL_MOVES))
        return bool(decided) and decided <= {0, players}

    @cached_property
    def sides(self) -> tuple[int, ...]:
        """For each seat, the first of those that only ever win with it."""
        if self.is_team:
            return (0,) * len(self._seats)
        endings = (state.outcome for state in self._trial_endings) if self._seats[2:] else ()
        wins = [each.winners for each in endings if len(each.winners) < len(self._seats)]
        records = [[seat in winners for winners in wins] for seat in self._seats]
        return tuple(
            records.index(record) if sum(record) >= _WINS_OF_PARTNERS else seat
            for seat, record in enumerate(records)
        )

    @property
    def fair_share(self) -> float:
        return 1 / len(set(self.sides))

    def may_stall(self, state: Any) -> bool:
        """Whether waiting might look better by the progress score than playing on does."""
        return self._is_uphill or self.is_overtime(state) or bool(self.idle_moves(state))

    def is_overtime(self, state: Any) -> bool:
        """Whether the game has gone on for twice as long as any trial game did.

        A team that played at random and always lost says nothing of how long a win takes.
        """
        if state.round <= 2:
            return False
        endings = self._trial_endings
        is_telling = self._has_greedy or any(each.outcome.winners for each in endings)
        rounds = [each.round for each in endings] if is_telling else []
        return bool(state.round > 2 * max(rounds, default=_LONGEST_GAME))

    def keying(self, state: Any) -> Callable[[Any], Hashable]:
        """How to tell the positions after this one apart."""
        has_dicts = any(map(holds_a_dict, vars(state).values()))
        return partial(key_of, is_ordered=has_dicts and reads_order(self._game, _ORDER_TRIAL))

    def idle_moves(self, state: Any) -> list[Move]:
        """A lone seat's moves that change nothing but the round."""
        game, found = self._game, list[Move]()
        for move in game.moves(state) if game.players == 1 and not game.has_secrets else ():
            game.apply(after := state.copy(), move, ref := Referee(0))
            after.round = state.round
            is_rolled = any(stream.position for stream in streams_of(ref))
            if not is_rolled and key_of(after, is_ordered=True) == key_of(state, is_ordered=True):
                found.append(move)
        return found

    @cached_property
    def _is_uphill(self) -> bool:
        """Whether a team that follows the game's greedy bot seldom wins."""
        if not (self._has_greedy and self.is_team):
            return False
        endings = self._trial_endings
        return 3 * sum(bool(state.outcome.winners) for state in endings) < len(endings)

    @cached_property
    def _trial_endings(self) -> list[Any]:
        return self._last_positions(usual_bot(self._game), _TRIAL_GAMES)

    def _last_positions(self, bot: Bot, games: int) -> list[Any]:
        game, rng = self._game, Random(0)
        found, moves = list[Any](), 0
        for seed in range(games):
            state = game.setup(ref := Referee(seed))
            while not state.outcome:
                if (moves := moves + 1) > _TRIAL_MOVES:
                    return found
                game.apply(state, bot(game, state, rng), ref)
            winners_of(game, state.outcome)  # which names an ending that cannot be read
            found.append(state)
        return found

    def ending(self, outcome: Outcome) -> Worth:
        """Rival sides split a shared win, and a draw is a win that they all share."""
        winners = winners_of(self._game, outcome)
        if outcome.result == "no_winner" and not self.is_team:
            winners = self._seats
        won = [seat for seat in self._seats if seat in winners]
        share = 1 / len({self.sides[seat] for seat in won}) if won[1:] else 1.0
        return [share if seat in won else 0.0 for seat in self._seats]

    def guess(self, state: Any) -> Worth:
        if not self.has_progress:
            return [_ALIVE if self.is_team else self.fair_share] * len(self._seats)
        progress = self._game.progress
        scores = [progress(state, seat) for seat in self._seats]
        try:
            scores = [min(max(0, score), 1) for score in scores]  # in this order, NaN becomes 0
        except TypeError:
            raise BrokenContract(f"progress must give numbers, not {brief(scores)}.") from None
        if self.is_team:
            return [0.9 * sum(scores) / len(scores)] * len(scores)
        # Luck grows as the root of the distance left, so a lead counts for more near the end.
        paces = [exp(-_KEENNESS * sqrt(1.02 - score)) for score in scores]
        total, by_side = sum(paces), [0.0] * len(paces)
        for side, pace in zip(self.sides, paces, strict=True):
            by_side[side] += pace / total
        return [by_side[side] for side in self.sides]


def _numbers_of_winners(last_positions: list[Any]) -> set[int]:
    endings = (state.outcome for state in last_positions)
    return {len(each.winners) for each in endings if each.result != "no_winner"}


judge_of = lru_cache(maxsize=32)(Judge)
