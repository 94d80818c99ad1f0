"""The tree of a Monte Carlo search, which also proves what it can."""

from __future__ import annotations

from collections.abc import Hashable
from math import inf, log, sqrt
from typing import Any

from ..engine.chance import Referee
from ..engine.clashes import ours
from ..engine.contract import check_seat
from ..engine.game import AnyGame
from ..engine.state import Move
from .basic import usual_bot
from .futures import Futures, after
from .judge import Judge, Worth
from .keys import size_of
from .luck import turn_of

_CURIOSITY = 1.6  # in standard deviations of the results
_LEAST_SPREAD = 0.05
_SPREAD_OF_RARE_DICE = 0.35  # or among quiet moves, one bad roll would put a gamble out of mind
_STALE = 1.25  # curiosity grows slowly, so all moves are scored again only at this rise in visits
_MOST_NODES = 200_000  # past this the tree stops growing, and futures only refine it
_SMALL = 30  # values in a position
_RIPE = 12  # futures from a position before its moves are listed, which costs as much as one
_NEAR_THE_END = 5  # moves; after so short a future they are listed at once, as a proof may be near
_VISITS_TO_WIDEN = 12  # among dice, each move beyond the greedy one waits this long for a try
_DOUBT = 0.3  # and then gets this share of the curiosity
# Futures that learn mislead less and take a near win by themselves, so the tree can grow slower.
_CURIOSITY_IF_LEARNING, _RIPE_IF_LEARNING = 1.3, 24
_SHORT = 12  # moves in the usual future; where a game ends so soon, proofs still come first
_RECENT = 16  # futures that say what is usual


class SearchNode:
    """A position or, in a game with secrets, all that look alike to the seat to move.

    The lists have an entry a move. `children` holds those that no chance can alter.
    """

    counts: list[int]
    means: list[float]
    widths: list[float]  # how little is known of each
    scores: list[float]  # each mean, with `reach` times its width

    def __init__(self, state: Any, proven: Worth | None) -> None:
        self.state, self.seat, self.proven = state, state.seat, proven
        self.moves: list[Move] = []
        self.children: list[SearchNode | None] = []
        self.visits = self.tried = self.stamp = 0
        self.reach = self.stale_at = 0.0
        self.is_ripe = False  # whether its own moves are worth looking at
        self.distance = 0  # the most moves that the proven ending takes


class SearchTree:
    """Each seat chooses for its own good, so rivals, partners and teams need no special case."""

    def __init__(self, game: AnyGame, judge: Judge, futures: Futures, state: Any) -> None:
        self._game, self._judge, self._futures = game, judge, futures
        self.has_secrets = game.has_secrets
        self._has_greedy = ours(game).supplies("greedy")
        self._nodes: dict[Hashable, SearchNode] = {}
        self._key_of = judge.keying(state)
        self._ways_in: dict[SearchNode, set[int]] = {}
        self._sum = self._squares = self._usual_length = 0.0
        self._is_lucky = True  # until `rule_out_luck`
        self.simulations = self.last_growth = 0
        self.work = 0.0  # in moves
        # Copying a position and looking it up take longer, the more there is in it.
        self._step = max(size_of(self._key_of(state)) / _SMALL, 1)
        self.root = self._node_for(state.copy())
        self.root.visits = 1
        self._open(self.root, state)

    def simulate(self, first: int | None = None, future: int = 0) -> float:
        """Play one future, by the root's move `first` if given. Returns its worth to the root."""
        futures, has_secrets = self._futures, self.has_secrets
        self.simulations = stamp = self.simulations + 1
        state = self._dealt(future) if self._is_lucky else None
        node = self.root
        path: list[tuple[SearchNode, int]] = []
        opening: list[Move] = []
        while True:
            node.stamp = stamp
            at = self._choice(node) if first is None or path else first
            path.append((node, at))
            opening.append(node.moves[at])
            child = node.children[at]
            if child is None:
                state = state if has_secrets else node.state.copy()
                child = self._follow(node, at, state)
            if child.is_ripe and not (child.moves or len(self._nodes) > _MOST_NODES):
                self._open(child, state if has_secrets else child.state)
            if child.proven:
                worth = after(child.proven, len(path) + child.distance)
                break
            is_leaf = not child.moves or child.stamp == stamp  # new ground, or a circle
            if (has_secrets and self._is_in_the_dark(child, path[0][1])) or is_leaf:
                child.visits += 1
                state = state if has_secrets else child.state.copy()
                worth = futures.play_on(state, opening)
                self.work += (length := futures.moves - len(path))
                self._usual_length += (futures.moves - self._usual_length) / min(stamp, _RECENT)
                if futures.are_learning and self._usual_length > _SHORT:
                    child.is_ripe = child.visits >= _RIPE_IF_LEARNING or length <= 1
                else:
                    child.is_ripe = child.visits >= _RIPE or length <= _NEAR_THE_END
                break
            node = child
        self.work += 1 + len(path) / 3
        self._learn(path, worth)
        result: float = worth[self.root.seat]
        self._sum += result
        self._squares += result * result
        return result

    def rule_out_luck(self) -> None:
        """The first futures have met no dice and no secrets, so a move does what it did before."""
        self._is_lucky = False
        self._futures.start_learning()
        self._look_at_each(self.root)

    def glance(self, at: int) -> tuple[Worth | None, bool]:
        """The ending, if any, that a root's move has in one future, and whether that is sure."""
        game, luck = self._game, self._futures.luck
        state, draws = self._dealt(0).copy(), luck.draws
        game.apply(state, self.root.moves[at], luck)
        is_sure = luck.draws == draws and not game.has_secrets
        return state.outcome and self._judge.ending(state.outcome), is_sure

    def _is_in_the_dark(self, node: SearchNode, first: int) -> bool:
        """Whether a rival there cannot tell the root's moves apart, as after a sealed bid.

        The tree must not choose for such a rival, or it would learn which move is being tried.
        """
        firsts = self._ways_in.setdefault(node, set())
        firsts.add(first)
        return node.seat != self.root.seat and len(firsts) > 1

    def _dealt(self, future: int) -> Any:
        """Begin a future, in which whatever the root's seat cannot see lies anew."""
        self._futures.begin(future)
        if not self._game.has_secrets:
            return self.root.state
        state = self.root.state.copy()
        ours(self._game).redeal(state, state.seat, Referee(self._futures.rng.getrandbits(32)))
        return state

    def _choice(self, node: SearchNode) -> int:
        tried = node.tried
        if tried < len(node.moves):
            is_guided = self._is_lucky and self._has_greedy
            if not is_guided or node.visits > tried * _VISITS_TO_WIDEN:
                node.tried += 1
                return tried
        if node.visits >= node.stale_at:
            self._score(node)
        return node.scores.index(max(node.scores))

    def _score(self, node: SearchNode) -> None:
        mean = self._sum / self.simulations
        spread = sqrt(abs(self._squares / self.simulations - mean * mean))
        curiosity = _CURIOSITY_IF_LEARNING if self._futures.are_learning else _CURIOSITY
        has_rare_dice = self._futures.luck.draws and not self._is_lucky
        spread = max(spread, _SPREAD_OF_RARE_DICE if has_rare_dice else _LEAST_SPREAD)
        node.reach = reach = curiosity * spread * sqrt(log(node.visits))
        node.scores = [mean + reach * width for mean, width in zip(node.means, node.widths)]  # noqa: B905
        node.stale_at = node.visits * _STALE

    def _follow(self, node: SearchNode, at: int, state: Any) -> SearchNode:
        """Play a node's move on `state`, and find the node that it leads to."""
        game, luck = self._game, self._futures.luck
        luck.turn, draws = turn_of(state, game.players), luck.draws
        game.apply(state, node.moves[at], luck)
        self.work += self._step
        child = self._node_for(state)
        if luck.draws == draws and not game.has_secrets:
            node.children[at] = child
        return child

    def _node_for(self, state: Any) -> SearchNode:
        if state.outcome:
            return SearchNode(state, self._judge.ending(state.outcome))
        if self._game.has_secrets:
            # A fixed deal of the unseen is the same for all the positions that look alike.
            moves, state = tuple(self._game.moves(state)), state.copy()
            ours(self._game).redeal(state, state.seat, Referee(0))
            key: Hashable = self._key_of(state), moves
        else:
            key = self._key_of(state)
        node = self._nodes.get(key)
        if node is None:
            check_seat(self._game, state)
            node = SearchNode(state, None)
            if len(self._nodes) <= _MOST_NODES:
                self._nodes[key], self.last_growth = node, self.simulations
        return node

    def _open(self, node: SearchNode, state: Any) -> None:
        game, rng = self._game, self._futures.rng
        moves = node.moves = game.moves(state)
        rng.shuffle(moves)
        if self._has_greedy or not moves:  # with no move, the bot says what is wrong
            usual = usual_bot(game)(game, node.state, rng)
            moves.sort(key=lambda move: move != usual)
        node.children, node.counts = [None] * len(moves), [0] * len(moves)
        node.means, node.widths = [-inf] * len(moves), [0.0] * len(moves)
        node.scores = [-inf] * len(moves)
        if not self._is_lucky:
            self._look_at_each(node)

    def _look_at_each(self, node: SearchNode) -> None:
        """A move that ends the game is worth knowing of before any future is spent on it."""
        for at in range(len(node.moves)):
            if self._futures.is_late():
                break
            self._follow(node, at, node.state.copy())
        self._prove(node)

    def _learn(self, path: list[tuple[SearchNode, int]], worth: Worth) -> None:
        doubt = _DOUBT if self._is_lucky and self._has_greedy else 1
        for node, at in reversed(path):
            node.visits += 1
            count = node.counts[at] = node.counts[at] + 1
            child, result = node.children[at], worth[node.seat]
            if child and child.proven:
                mean, width = (result if result > 0 else result - 1), 0.0
                self._prove(node)
            else:
                mean = node.means[at] if count > 1 else 0
                mean, width = mean + (result - mean) / count, (doubt if at else 1) / sqrt(count)
            node.means[at], node.widths[at] = mean, width
            node.scores[at] = mean + node.reach * width

    def _prove(self, node: SearchNode) -> None:
        """One sure win proves a position, and so does knowing where every move ends."""
        seat = node.seat
        known = [(each.proven, each.distance) for each in node.children if each and each.proven]
        wins = [each for each in known if each[0][seat] == 1]
        if wins:
            node.proven, distance = min(wins, key=lambda each: each[1])
        elif len(known) == len(node.children):
            # A rival with nothing to gain is taken to do its worst to the root's seat.
            own, draw = self.root.seat, 1 / self._game.players
            node.proven, distance = max(
                known, key=lambda e: (e[0][seat], -e[0][own], -e[1] if e[0][seat] > draw else e[1])
            )
        else:
            return
        node.distance = distance + 1
