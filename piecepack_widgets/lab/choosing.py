"""The lab's bots, kept to legal moves and to what their seats may know."""

from __future__ import annotations

from random import Random
from typing import Any, NamedTuple

from ..bots.basic import Bot, greedy_bot, random_bot
from ..bots.roster import bot_name, without_secrets
from ..engine.game import AnyGame
from ..engine.lawful import DeadEnd, checker, wish_of
from ..engine.rules import Refusal
from ..engine.state import Move
from ..engine.wording import brief

_MISLED = (
    "It was legal as far as its seat could see, so the legal moves give a secret away. Let the "
    "move be tried, and make it fail in apply."
)


class Fallback(NamedTuple):
    told: str  # the move, and why it was refused
    rule: str  # the id of the rule that refused it, if one did


def kept_to_the_rules(bot: Bot, game: AnyGame, fallbacks: list[Fallback]) -> Bot:
    """The bot, for this game alone, with every move checked.

    A refused move of the greedy bot goes into `fallbacks`, and a random one is played instead.
    Any other bot's is an error.
    """
    has_secrets = game.has_secrets
    if bot is random_bot:
        return _blind_random_bot if has_secrets else bot
    is_legal, wish = checker(game), wish_of(game) if bot is greedy_bot else None

    def choose(game: AnyGame, state: Any, rng: Random) -> Move:
        view = without_secrets(game, state, rng) if has_secrets else state
        try:
            move = wish(view, rng) if wish else bot(game, view, rng)
        except (DeadEnd, IndexError) as error:
            random_bot(game, state, rng)  # which raises if the real fault is that no move is left
            if isinstance(error, DeadEnd):
                error.add_note(f"The {bot_name(bot)} bot met that position in looking ahead.")
            raise
        if is_legal(state, move):
            return move
        refusal = move in game.candidates(state) and game.why_not(state, move)
        why = _MISLED if has_secrets and is_legal(view, move) else _in_words(refusal)
        if not wish:
            raise ValueError(
                f"The {bot_name(bot)} bot chose {brief(move)}, which is illegal. {why}"
            )
        rule = refusal.rule.id if isinstance(refusal, Refusal) else ""
        fallbacks.append(Fallback(f"\u201c{move}\u201d. {why}", rule))
        return random_bot(game, state, rng)

    return choose


def _blind_random_bot(game: AnyGame, state: Any, rng: Random) -> Move:
    return random_bot(game, without_secrets(game, state, rng, looks=False), rng)


def _in_words(refusal: object) -> str:
    if not refusal:
        return "It must be one of game.moves(state), as it is."
    return getattr(refusal, "text", str(refusal))  # a house rule may give the text alone
