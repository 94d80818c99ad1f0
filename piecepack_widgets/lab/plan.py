"""What to simulate: a game, its bots and its seeds, checked before any game is played."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..bots.basic import Bot
from ..bots.roster import bot_name, default_bot, find_bot
from ..engine.game import AnyGame, GameLike, as_game
from ..engine.wording import brief, count, listing
from ..match.match import checked_seed

Bots = str | Bot | Sequence[str | Bot] | None
OwnMetrics = Mapping[str, Callable[[Any], object]]

MOST_GAMES = 10_000_000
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

    def seed_of(self, row: int) -> int:
        """Runs with different seeds share no game."""
        return (self.seed * MOST_GAMES + row) % 2**63

    def bots_of(self, row: int) -> tuple[Bot, ...]:
        shift = row % len(self.bots) if self.rotate else 0
        return self.bots[-shift:] + self.bots[:-shift] if shift else self.bots

    @property
    def evenly_matched(self) -> bool:
        return all(bot == self.bots[0] for bot in self.bots)

    @property
    def players_in_words(self) -> str:
        """Such as 'the greedy bot', 'greedy bots' or 'the search and random bots'."""
        names = [bot_name(bot) for bot in self.bots]
        if len(names) == 1:
            return f"the {names[0]} bot"
        return f"{names[0]} bots" if self.evenly_matched else f"the {listing(names)} bots"


def make_plan(
    game: GameLike, bots: Bots, seed: int, max_rounds: int, metrics: OwnMetrics | None
) -> Plan:
    game = as_game(game)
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
    return Plan(game, _seated(game, bots), checked_seed(seed), rounds, dict(metrics or {}))


def check_metric_name(name: object) -> None:
    if not isinstance(name, str) or not name:
        raise ValueError(f"A metric's name must be text, not {brief(name)}.")
    if name in _TAKEN or name.startswith(("win_rate_seat_", "win_rate_turn_")):
        raise ValueError(f"The lab already has a metric or column {name!r}. Choose another name.")


def whole_number(name: str, value: Any, most: int = MOST_GAMES) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__") or not 1 <= value <= most:
        raise ValueError(f"{name} must be a whole number from 1 to {most:,}, not {brief(value)}.")
    return operator.index(value)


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
