"""PieceHack for bots and the lab. No choice changes the odds, so they can be summed exactly."""

from fractions import Fraction
from functools import cache, lru_cache
from math import inf
from random import Random
from typing import Any

from piecepack_widgets import Move
from piecepack_widgets.kit.piecepack import SUITS, Tile

from .state import FIGHT, Dungeon, Go, HackGame

_Bag = tuple[int, int, tuple[int, ...]]  # arms rooms, sun rooms, and the creatures' strengths


def greedy(game: HackGame, state: Dungeon, rng: Random) -> Move:
    """It only keeps the dungeon compact."""
    if state.creature and game.why_not(state, FIGHT) is None:
        return FIGHT
    (x, y), best, least = state.pawn, None, inf
    for move in game.candidates(state):
        if isinstance(move, Go):
            east, south = x + move.dx, y + move.dy
            remoteness = east * east + 2 * south * south
            if remoteness < least and game.why_not(state, move) is None:
                best, least = move, remoteness
    return best or game.moves(state)[0]  # a house rule's move, which this bot cannot judge


def progress(game: HackGame, state: Dungeon, seat: int) -> float:
    crowns = len(state.crowns) / game.crowns_to_win
    return 0.5 * crowns + 0.3 * state.health / game.health + 0.2 * min(state.arms, 5) / 5


def measure(game: HackGame, state: Dungeon) -> dict[str, float]:
    return {"crowns": len(state.crowns), "arms": state.arms, "health_left": state.health}


def without_map(state: Dungeon) -> object:
    """A key for `pw.solve`. Empty rooms change nothing, and only a creature's rank is read."""
    fought = state.creature and state.creature.rank
    return state.health, state.arms, _contents(*state.bag), fought


@lru_cache(maxsize=256)  # every way out of a room draws from the same bag
def _contents(*tiles: Tile) -> object:
    bag = [tile.rank if tile.suit == "crowns" else tile.suit for tile in tiles]
    return bag.count("arms"), bag.count("suns"), frozenset(bag).difference(SUITS)


class _Solver:
    """Empty rooms change nothing, so the moons are left out of the bag."""

    def __init__(self, game: HackGame, one: Any) -> None:
        self.game, self.one = game, one
        self.exploring = cache(self._exploring)

    def _exploring(self, health: int, arms: int, bag: _Bag) -> Any:
        arms_rooms, sun_rooms, creatures = bag
        if 6 - len(creatures) >= self.game.crowns_to_win:
            return self.one
        total = self.one * 0
        if arms_rooms:
            rest = (arms_rooms - 1, sun_rooms, creatures)
            total += arms_rooms * self.exploring(health, arms + 1, rest)
        if sun_rooms:
            rest = (arms_rooms, sun_rooms - 1, creatures)
            total += sun_rooms * self.exploring(min(health + 1, self.game.health), arms, rest)
        for at, strength in enumerate(creatures):
            rest = (arms_rooms, sun_rooms, creatures[:at] + creatures[at + 1 :])
            total += self.fighting(strength, health, arms, rest)
        return total / (arms_rooms + sun_rooms + len(creatures))

    def fighting(self, strength: int, health: int, arms: int, bag: _Bag) -> Any:
        misses = min(max(strength - arms * self.game.arms_bonus, 0), 6)
        if not misses:
            return self.exploring(health, arms, bag)
        miss = self.one * misses / 6
        return sum(
            miss**lost * (1 - miss) * self.exploring(health - lost, arms, bag)
            for lost in range(health)
        )


@lru_cache(maxsize=8)
def _solver(game: HackGame, exact: bool) -> _Solver:
    return _Solver(game, Fraction(1) if exact else 1.0)


def chance_from_the_start(game: HackGame) -> Fraction:
    creatures = tuple(rank + game.toughness for rank in range(6))
    return Fraction(_solver(game, True).exploring(game.health, 0, (6, 6, creatures)))


def chance_from(game: HackGame, state: Dungeon) -> float:
    """In floating point, which is quick enough to show after every click."""
    if state.outcome:
        return float(state.outcome.result == "win")
    suits = [tile.suit for tile in state.bag]
    creatures = tuple(sorted(game.strength(t) for t in state.bag if t.suit == "crowns"))
    bag = (suits.count("arms"), suits.count("suns"), creatures)
    solver = _solver(game, False)
    if state.creature:
        return float(solver.fighting(game.strength(state.creature), state.health, state.arms, bag))
    return float(solver.exploring(state.health, state.arms, bag))
