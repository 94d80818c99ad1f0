"""Checks that the bots and the rules kept their contract in a game.

A game's moves are applied again with nothing else looking on, which is cheap. Only if that ends
elsewhere is it played slowly, to find what did it. Whatever makes a figure wrong is an error. What
only may is a doubt, which the report shows.
"""

from __future__ import annotations

import random
import sys
import time
from collections.abc import Callable, Generator, Iterator
from itertools import repeat
from typing import Any

from ..bots.roster import bot_name
from ..bots.search import Search
from ..engine.about import is_built_in
from ..engine.clashes import ours
from ..engine.contract import BrokenContract
from ..engine.game import AnyGame
from ..engine.snapshot import fields_of, is_same_position, snapshot
from ..engine.state import Move
from ..engine.wording import listing
from ..match.applying import advice_on
from .bout import Bout
from .plan import Plan
from .remembering import kept_by

_FIRST_GAMES, _EVERY, _EVERY_OF_OURS = 8, 8, 256
_SECOND_LOOKS, _SECONDS_ASKING_AGAIN = 4, 0.02


class Audit:
    """Call `begin` before a bout's first move, and `finish` after its last."""

    def __init__(self, plan: Plan, doubts: set[str]) -> None:
        self._doubts, self._options = doubts, plan.game.options
        self._has_own_bot, self._is_ours = plan.has_own_bot, is_built_in(type(plan.game))
        self._has_users_code = self._has_own_bot or not self._is_ours
        # A fault that has been looked into once is not looked into again in every game.
        self._trusts_replays = self._trusts_chance = True
        self._opening: dict[str, Any] | None = None
        self._chance: object = None
        self._kept = [(bot, kept_by(bot)) for bot in plan.bots if plan.has_own_bot]

    def begin(self, bout: Bout) -> bool:
        """Returns whether this game is one to check. A sample are watched from outside too."""
        self._bout, row = bout, bout.row
        is_close = (
            not row % _EVERY_OF_OURS if self._is_ours else row < _FIRST_GAMES or not row % _EVERY
        )
        self._opening = fields_of(bout.state) if is_close else None
        self._chance = _outside_chance() if is_close and self._trusts_chance else None
        return is_close or self._has_own_bot

    def finish(self) -> None:
        if self._bout.game.options != self._options:
            raise BrokenContract("A bot or a rule changed the game's options in mid-run.")
        used_chance = self._chance and self._chance != _outside_chance()
        if self._opening:
            self._check_opening(self._opening)
            self._check_memories()
        if self._trusts_replays and not self._replays():
            self.blame()
            self._trusts_replays = False
            advice = advice_on(*self._bout.moves)
            self._doubts.add(
                "The same moves and dice led to another position the second time. Rules must "
                "take all chance from `ref` and keep nothing outside the state, and a bot must "
                "leave the state as it is. Do not trust these figures until that is mended."
                + (advice and f" {advice}")
            )
        elif used_chance:
            self.blame()
            self._trusts_chance = False
        elif self._bout.row < _FIRST_GAMES and self._has_users_code and not self._doubts:
            self._check_choices()

    def _check_choices(self) -> None:
        """It finds a bot's own source of chance, wherever that is kept."""
        again, deadline = self._fresh(), time.monotonic() + _SECONDS_ASKING_AGAIN
        for move in self._bout.moves:
            bot = again.bots[again.state.seat]
            if not isinstance(bot, Search) and not _chooses(again, move):
                self._doubts.add(
                    f"The {bot_name(bot)} bot chose another move when it was asked again, so this "
                    "run cannot be repeated or watched. If it has a generator of its own, workers "
                    "get copies of it, and their games are not independent. It must use `rng`."
                )
                return
            again.game.apply(again.state, move, again.ref)
            again.played += 1
            if time.monotonic() > deadline:
                return

    def _check_memories(self) -> None:
        for bot, before in self._kept:
            if changed := [name for name, now in kept_by(bot).items() if now != before.get(name)]:
                self._doubts.add(
                    f"The {bot_name(bot)} bot keeps something from game to game: {min(changed)}. "
                    "If that sways its choices, the figures depend on the order of the games and "
                    "on workers=, and no game can be watched again."
                )

    def _fresh(self) -> Bout:
        return Bout(self._bout.plan, self._bout.row)

    def _check_opening(self, opening: dict[str, Any]) -> None:
        again = fields_of(self._fresh().state)
        if again == opening:
            return
        if again == fields_of(self._fresh().state):
            raise BrokenContract(
                f"One game changed the opening of the next: its {_changes(opening, again)}. setup "
                "must make new lists and dicts each time, and not hand out the same ones."
            )
        self._doubts.add(
            "setup gave two openings for one seed, so this run cannot be repeated or watched. "
            "It must take all chance from `ref`."
        )

    def _replays(self) -> bool:
        bout, again = self._bout, self._fresh()
        state, apply, ref = again.state, bout.game.apply, again.ref
        try:
            for move in bout.moves:
                if state.outcome:
                    return False
                apply(state, move, ref)
        except Exception:
            return False
        return is_same_position(state, bout.state)

    def blame(self) -> None:
        """Play the game again a call at a time, and say which one breaks the contract."""
        # Any thread may use the random module, so a call is blamed only if it does so every time.
        users = self._watch_game()
        for _ in range(_SECOND_LOOKS):
            users = users and users & self._watch_game()
        for _, who in users:
            source = "`rng`" if who.endswith("bot") else "`ref`"
            self._doubts.add(
                f"{who} takes chance from the random module, so this run cannot be repeated or "
                f"watched. It must use {source}."
            )

    def _watch_game(self) -> set[tuple[int, str]]:
        """The calls during which the random module was used, each with the number of its move."""
        found: set[tuple[int, str]] = set()
        try:
            again = self._fresh()
            while again.is_going and again.played <= self._bout.played:
                found.update(zip(repeat(again.played), self._watch_move(again), strict=False))
        except BrokenContract:
            raise
        except Exception:
            pass  # the game's own error, which is no news
        return found

    def _watch_move(self, bout: Bout) -> Iterator[str]:
        """Yields each call during which the random module was used."""
        game, state = bout.game, bout.state
        by_rules = yield from _watch("candidates or why_not", state, lambda: game.moves(state))
        if by_rules:
            self._doubts.add(
                f"candidates or why_not changed the position (its {by_rules}). They are asked far "
                "more often at a table, so a real game may go differently."
            )
        chosen: list[Any] = []
        bot = f"The {bot_name(bout.bots[state.seat])} bot", lambda: chosen.append(bout.choose())
        for who, call in (*_readers(game, state), bot):
            changed = yield from _watch(who, state, call)
            if changed and changed != by_rules:  # a bot's move is judged by those two as well
                raise BrokenContract(
                    f"{who} changed the position (its {changed}). It must leave the state as it "
                    "is. To try things out, use state.copy()."
                )
        yield from _watch("apply", state, lambda: game.apply(state, chosen[0], bout.ref))
        bout.played += 1


def _chooses(bout: Bout, move: Move) -> bool:
    try:
        return (chosen := bout.choose()) == move or snapshot(chosen) == snapshot(move)
    except Exception:  # as when it has used up a list of moves
        return False


def _watch(who: str, state: Any, call: Callable[[], object]) -> Generator[str, None, str]:
    """Yields `who` if the random module was used, and returns the fields that the call changes."""
    before, chance = fields_of(state), _outside_chance()
    call()
    if chance != _outside_chance():
        yield who
    return _changes(before, fields_of(state))


def _readers(game: AnyGame, state: Any) -> Iterator[tuple[str, Callable[[], object]]]:
    """The methods that only the lab calls during a game."""
    own = ours(game)
    if own.supplies("progress"):
        yield "progress", lambda: [game.progress(state, seat) for seat in range(game.players)]
    yield "footprint", lambda: own.footprint(state)
    yield "holders", lambda: own.holders(state)


def _changes(before: dict[str, Any], after: dict[str, Any]) -> str:
    return listing(name for name in before if before[name] != after[name])


def _outside_chance() -> tuple[object, ...]:
    numpy = sys.modules.get("numpy.random")
    return random.getstate(), numpy and snapshot(numpy.get_state())
