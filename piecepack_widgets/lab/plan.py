"""What to simulate: a game, its bots and its seeds, checked before any game is played."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ..bots.basic import Bot
from ..bots.roster import BOTS, bot_name, default_bot, find_bot, is_same_bot
from ..bots.search import Search
from ..engine.clashes import ours
from ..engine.game import AnyGame, GameLike
from ..engine.options import plain
from ..engine.wording import brief, count, listing
from ..match.match import Match, checked_seed, game_of
from .start import Start

Bots = str | Bot | Sequence[str | Bot] | None
OwnMetrics = Mapping[str, Callable[[Any], object]]
Games = int | Sequence[int]

MOST_GAMES, USUAL_MAX_ROUNDS = 10_000_000, 500
COLUMNS = (
    *("seed", "result", "winners", "rounds", "moves", "first", "ending"),
    *("lead_changes", "comeback"),
)
_TAKEN = {*COLUMNS, "game", "legal_moves"} | {
    f"{name}_rate"
    for name in ("win", "shared", "loss", "no_winner", "unfinished", "comeback", "choice")
}


@dataclass(frozen=True)
class Plan:
    """With `rotate`, the bots move on by one seat in each game."""

    game: AnyGame
    bots: tuple[Bot, ...]
    seed: int
    max_rounds: int
    metrics: OwnMetrics
    rotate: bool = False
    start: Start | None = None

    def with_bot(self, bot: Bot) -> Plan:
        """Always a plain plan with no rotation, even if this one's games were recorded."""
        bots = (bot,) * self.game.players
        return Plan(self.game, bots, self.seed, self.max_rounds, self.metrics, start=self.start)

    def with_game(self, game: AnyGame) -> Plan:
        """For a plan in which every seat has the same bot."""
        start = self.start and self.start.under(game)
        return replace(self, game=game, start=start).with_bot(self.bots[0])

    @cached_property
    def last_round(self) -> int:
        return self.max_rounds + (self.start.state.round - 1 if self.start else 0)

    @property
    def has_lead(self) -> bool:
        return self.game.players > 1 and ours(self.game).supplies("progress")

    @property
    def has_own_bot(self) -> bool:
        return not all(bot in BOTS.values() or type(bot) is Search for bot in self.bots)

    def seed_of(self, row: int) -> int:
        """Runs with different seeds share no game."""
        return (self.seed * MOST_GAMES + row) % 2**63

    def bots_of(self, row: int) -> tuple[Bot, ...]:
        shift = row % len(self.bots) if self.rotate else 0
        return self.bots[-shift:] + self.bots[:-shift] if shift else self.bots

    @property
    def evenly_matched(self) -> bool:
        return all(is_same_bot(bot, self.bots[0]) for bot in self.bots)

    @property
    def start_in_words(self) -> str:
        if not self.start:
            return ""
        if self.start.is_set_up and not self.start.moves:
            return ", from a set-up position"
        return f", from the position after {count(self.start.moves, 'move')}"

    @property
    def players_in_words(self) -> str:
        """Such as 'the greedy bot', 'greedy bots' or 'the search and random bots'."""
        names = [bot_name(bot) for bot in self.bots]
        if len(names) == 1:
            return f"the {names[0]} bot"
        return f"{names[0]} bots" if self.evenly_matched else f"the {listing(names)} bots"


def make_plan(
    game: GameLike | Match, bots: Bots, seed: int, max_rounds: int, metrics: OwnMetrics | None
) -> Plan:
    start = Start(game) if isinstance(game, Match) else None
    game = game_of(game)
    if not isinstance(metrics, Mapping | None):
        raise ValueError(f"metrics must be a dict of names to functions, not {brief(metrics)}.")
    for name, metric in (metrics or {}).items():
        check_metric_name(name)
        if not callable(metric):
            raise ValueError(
                f"The metric {brief(name)} must be a function of the last position, "
                f"not {brief(metric)}."
            )
    rounds = whole_number("max_rounds", max_rounds)
    seated, own = _seated(game, bots), dict(metrics or {})
    return Plan(game, seated, checked_seed(seed), rounds, own, start=start)


def check_metric_name(name: object) -> None:
    if not isinstance(name, str) or not name:
        raise ValueError(f"A metric's name must be text, not {brief(name)}.")
    if name in _TAKEN or name.startswith(("win_rate_seat_", "win_rate_turn_")):
        raise ValueError(f"The lab already has a metric or column {name!r}. Choose another name.")


def whole_number(name: str, value: Any, most: int = MOST_GAMES) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__") or not 1 <= value <= most:
        raise ValueError(f"{name} must be a whole number from 1 to {most:,}, not {brief(value)}.")
    return operator.index(value)


def rows_of(games: Games) -> Sequence[int]:
    """A number of games, or the numbers of some."""
    games = plain(games)
    if not isinstance(games, range | list) or not games:
        return range(whole_number("games", games))
    for row in (games[0], games[-1]) if isinstance(games, range) else games:
        if isinstance(row, bool) or not hasattr(row, "__index__") or not 0 <= row < MOST_GAMES:
            raise ValueError(f"games are numbered from 0 to {MOST_GAMES - 1:,}, not {brief(row)}.")
    return games if isinstance(games, range) else list(dict.fromkeys(map(int, games)))


def _seated(game: AnyGame, bots: Bots) -> tuple[Bot, ...]:
    if bots is None:
        bots = default_bot(game)
    if isinstance(bots, str) or callable(bots):
        bots = [bots] * game.players
    if not isinstance(bots, Sequence) or len(bots) != game.players:
        raise ValueError(
            f"bots must be one bot, or a list of {count(game.players, 'bot')}, not {brief(bots)}."
        )
    for bot in bots:
        if isinstance(bot, type):
            raise ValueError(f"{bot.__name__} is a class. Pass {bot.__name__}() as the bot.")
    return tuple(find_bot(game, bot) for bot in bots)
