"""Bots by name, and asking one for its move."""

from functools import partial
from numbers import Real
from random import Random
from typing import Any

from ..engine.chance import Referee, Stream
from ..engine.clashes import ours
from ..engine.game import AnyGame
from ..engine.likeness import is_alike
from ..engine.options import plain
from ..engine.state import Move
from ..engine.wording import brief, listing
from ..match.match import Match, seed_in_play
from ..match.seats import OwnBot
from .basic import Bot, greedy_bot, random_bot
from .levels import LEVELS
from .search import Search

STRETCH = 32  # bits of a bot's stream that each decision has to itself
BOTS: dict[str, Bot] = {"random": random_bot, "greedy": greedy_bot, "search": Search(), **LEVELS}


def bot_names(game: AnyGame) -> list[str]:
    return [name for name in BOTS if name != "greedy" or ours(game).supplies("greedy")]


def default_bot(game: AnyGame) -> str:
    return "greedy" if ours(game).supplies("greedy") else "random"


def find_bot(game: AnyGame, bot: str | Bot) -> Bot:
    if callable(bot):
        return bot
    if bot not in bot_names(game):
        raise ValueError(
            f"{game.title} has no bot {brief(bot)}. "
            f"Use {listing(map(repr, bot_names(game)), 'or')}, or a function."
        )
    return BOTS[bot]


def bot_name(bot: Bot) -> str:
    """What a report calls a bot. It never holds a memory address."""
    for name, known in BOTS.items():
        if bot == known:
            return name
    if isinstance(bot, Search):
        return repr(bot)
    if type(bot) is partial and not hasattr(bot, "__name__"):
        named = (f"{name}={_setting(value)}" for name, value in sorted(bot.keywords.items()))
        return f"{bot_name(bot.func)}({', '.join([*map(_setting, bot.args), *named])})"
    return str(getattr(bot, "__name__", type(bot).__name__)).replace("<lambda>", "unnamed")


def _setting(value: object) -> str:
    if callable(value):
        return bot_name(value)
    parts = value if isinstance(value, tuple) else [value]
    is_short = all(isinstance(part, Real | str | None) for part in parts)
    return brief(plain(value), 20) if is_short else "..."


def is_same_bot(one: Bot, other: Bot) -> bool:
    """Two partials are unequal even if they were made alike."""
    if type(one) is partial and type(other) is partial:
        settings = [(bot.args, sorted(bot.keywords.items())) for bot in (one, other)]
        return one.func == other.func and is_alike(*settings)
    return one == other


def bot_stream(seed: int, seat: int) -> Stream:
    return Stream(seed, f"bot {seat}")


def ask(bot: Bot, game: AnyGame, state: Any, stream: Stream, moves_played: int) -> Move:
    """A bot's move, chosen without sight of other seats' secrets."""
    looks = bot is not random_bot  # which reads nothing but its legal moves
    return bot(game, own_view(game, state, stream, moves_played, looks), stream)


def own_view(
    game: AnyGame, state: Any, stream: Stream, moves_played: int, looks: bool = True
) -> Any:
    """Wind a bot's stream to this decision, and deal again what its seat cannot know.

    Each decision has its own stretch of the stream, so it does not depend on how the match got
    here: a table, a simulation and a loaded game all agree.
    """
    stream.position = moves_played << STRETCH
    return without_secrets(game, state, stream, looks) if game.has_secrets else state


def without_secrets(game: AnyGame, state: Any, rng: Random, looks: bool = True) -> Any:
    """A copy in which what the seat to move cannot know is dealt again, if the bot `looks`."""
    seed = rng.getrandbits(32)
    if looks:
        state = state.copy()
        ours(game).redeal(state, state.seat, Referee(seed))
    return state


def move_of(bot: str | Bot, match: Match) -> Move:
    """What a bot would play in a match. It gets a copy of the position, which it may spoil."""
    stream = bot_stream(seed_in_play(match), match.seat)
    return ask(find_bot(match.game, bot), match.game, match.state, stream, match.tree.node.depth)


def seat_record(occupant: str | Bot) -> str | OwnBot:
    if isinstance(occupant, str):
        return occupant
    name = bot_name(occupant)
    return name if BOTS.get(name) == occupant else OwnBot(name, occupant)
