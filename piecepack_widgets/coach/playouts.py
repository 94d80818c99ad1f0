"""Games played on by a bot from a position. Those with the same number meet the same luck."""

from __future__ import annotations

from collections.abc import Hashable
from math import inf, sqrt
from random import Random
from typing import Any

from ..bots.advice import Thinking
from ..bots.basic import Bot, greedy_bot, random_bot
from ..bots.judge import Worth, judge_of
from ..bots.luck import SlottedDice, turn_of
from ..bots.roster import bot_name
from ..engine.chance import Referee, Stream
from ..engine.clashes import ours
from ..engine.game import AnyGame
from ..engine.lawful import checker
from ..engine.state import Move
from ..engine.wording import brief
from ..match.tree import Node
from .careful import Careful
from .report import Figure, Moves

_LONGEST, _LONGEST_GLANCE = 5000, 200  # moves
_Z = 1.96
_CAREFUL_MOVES = 24  # two careful bots may never end a game, and it is near threats that matter
_UNMET = 3.6  # surprises that n pairs may all have missed, at the edge of the interval


class _Dice(SlottedDice):
    """Unlike a search's, each playout's are independent, as honest intervals need them to be."""

    def __init__(self, seed: int) -> None:
        self._stream = Stream(seed, "review")
        self._slots: dict[Hashable, int] = {}
        self._used: dict[Hashable, int] = {}
        self._playout = self.turn = 0

    def begin(self, playout: int, draws: int) -> None:
        self._playout, self._used = playout, {None: draws}

    def _next(self, kind: Hashable) -> float:
        nth = self._used[kind] = self._used.get(kind, 0) + 1
        slot = self._slots.setdefault((kind, nth), len(self._slots))
        self._stream.position = self._playout << 24 | slot
        return self._stream.random()


class Playouts:
    """`played` counts the moves so far, and `cut_off` the games that would not end."""

    def __init__(self, game: AnyGame, bot: Bot, seed: int) -> None:
        self.game, self.bot, self.judge, self._seed = game, bot, judge_of(game), seed
        self._dice, self._rng = _Dice(seed), Random(seed)
        self._is_ours = bot in (greedy_bot, random_bot) or isinstance(bot, Careful)
        self._pause = 8 if isinstance(bot, Careful) else 64 if self._is_ours else 1
        self.played = self.cut_off = 0

    @property
    def work(self) -> int:
        return self.played + (self.bot.tried if isinstance(self.bot, Careful) else 0)

    def choice(self, state: Any) -> Move:
        """The bot's move, made with no sight of another seat's secrets."""
        game, seen = self.game, state
        if game.has_secrets and self.bot is not random_bot:
            ours(game).redeal(seen := state.copy(), state.seat, Referee(self._rng.getrandbits(32)))
        if self._is_ours:
            return self.bot(game, seen, self._rng)
        move = self.bot(game, seen.copy(), self._rng)
        if not (isinstance(move, Move) and checker(game)(state, move)):
            raise ValueError(f"The {bot_name(self.bot)} bot chose {brief(move)}, which is illegal.")
        return move

    def as_known(self, node: Node, number: int) -> Any:
        """A copy of a position, with all that the seat to move cannot see dealt again."""
        state = node.state.copy()
        if self.game.has_secrets:
            ours(self.game).redeal(state, state.seat, Referee(self._seed + number))
        return state

    def worth(
        self,
        node: Node,
        moves: Moves,
        number: int,
        glance_from: Node | None = None,
        is_dealt_again: bool = False,
    ) -> Thinking[Worth]:
        """Make the moves, and play on to the end.

        A glance stops a round after `glance_from`, where the progress score judges it.
        """
        game, dice, players = self.game, self._dice, self.game.players
        state = self.as_known(node, number) if is_dealt_again else node.state.copy()
        last_turn = turn_of(glance_from.state, players) + players if glance_from else inf
        longest, pause = _LONGEST_GLANCE if glance_from else _LONGEST, self._pause
        dice.begin(number, node.streams[1])
        self._rng.seed(self._seed + number)
        played = 0
        while not state.outcome and played < longest:
            dice.turn = turn_of(state, players)
            if dice.turn > last_turn:
                break
            is_given = played < len(moves) and checker(game)(state, moves[played])
            if is_given:
                move = moves[played]
            elif played > _CAREFUL_MOVES and isinstance(self.bot, Careful):
                move = random_bot(game, state, self._rng)
            else:
                move = self.choice(state)
            game.apply(state, move, dice)
            played += 1
            if not played % pause:
                yield
        self.played += played + 2  # a copy of the position costs about two moves
        yield
        if state.outcome:
            return self.judge.ending(state.outcome)
        self.cut_off += not glance_from
        return self.judge.guess(state)


class RunningMean:
    """A mean with its interval. A small sample may not have met the rare large value, so its
    spread is taken as if it had met some of size `surprise`."""

    def __init__(self, surprise: float = 1) -> None:
        self.size, self.total, self._squares, self._surprise = 0, 0.0, 0.0, surprise

    def add(self, value: float) -> None:
        self.size, self.total = self.size + 1, self.total + value
        self._squares += value * value

    @property
    def mean(self) -> float:
        return self.total / max(self.size, 1)

    @property
    def error(self) -> float:
        return self._error(1)

    def _error(self, surprises: float) -> float:
        squares = self._squares + surprises * self._surprise**2 - self.total * self.mean
        return sqrt(squares / max(self.size - 1, 1) / max(self.size, 1))

    def figure(self, least: float = -inf, most: float = inf) -> Figure:
        reach = _Z * self._error(_UNMET)
        ends = (self.mean - reach, self.mean + reach)
        return Figure(100 * self.mean, *(100 * min(max(end, least), most) for end in ends))
