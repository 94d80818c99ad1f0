"""Every way that a move can fall, as far as one seat can know."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from enum import Enum
from fractions import Fraction
from typing import TypeVar

from ..engine.chance import Die, Referee, Stream, by_weight
from ..engine.clashes import ours
from ..engine.discretion import facts_for
from ..engine.game import AnyGame
from ..engine.redealing import Unknowns, in_dealing_order, unknowns
from ..engine.rules import Rule
from ..engine.secrets import NothingCouldLie
from ..engine.stand_ins import LookedAt, StandIn
from ..engine.state import Move, State
from ..engine.wording import fill

T = TypeVar("T")
_MOST_CHANCES_IN_A_MOVE = 64


class TooManyOutcomes(ValueError):
    """The move can fall in more ways than can be listed."""


class Possibility(Referee):
    """Follows a path of choices, takes the first option beyond it, and notes each fork."""

    def __init__(self, path: list[int], game: AnyGame, seat: int) -> None:
        self.path, self._game, self._seat = path, game, seat
        self.widths: list[int] = []
        self.ways: int | Fraction = 1
        self.out_of: int | Fraction = 1
        self.is_possible = True
        self._said: list[tuple[str, str, dict[str, object]]] = []
        self._picked: list[int] = []
        self._picks = 0

    def choose(self, options: int, weights: Sequence[float] | None = None) -> int:
        _check_depth(depth := len(self.widths))
        if depth == len(self.path):
            self.path.append(0)
        if weights is None:
            self.widths.append(options)
            self.out_of *= options
            return self.path[depth]
        possible = [at for at, weight in enumerate(weights) if weight]
        chosen = possible[self.path[depth]]
        self.widths.append(len(possible))
        # By its text, so that 0.1 is a tenth and not the nearest float.
        exact = [each if type(each) is int else Fraction(str(each + 0)) for each in weights]
        self.ways *= exact[chosen]
        self.out_of *= sum(exact)
        return chosen

    def start_again(self) -> None:
        """Run the move from its beginning, with the chance that has fallen so far."""
        self._said, self._picks = [], 0

    def roll(self, die: Die) -> int:
        return self.pick(die.faces)

    def pick(self, items: Sequence[T], weights: Sequence[float] | None = None) -> T:
        if self._picks == len(self._picked):
            self._picked.append(self.choose(len(items), weights))
        self._picks += 1
        return items[self._picked[self._picks - 1]]

    def say(self, rule: Rule, template: str, /, gist: str = "", **facts: object) -> None:
        self._said.append((gist, template, facts_for(self._game, facts, self._seat)))

    def story(self, names: Sequence[str]) -> Story:
        """What happened, and the gists in which the rules summed it up."""
        gists = [fill(gist, facts, names) for gist, _, facts in self._said if gist]
        told = ", ".join(gists) or " ".join(fill(t, facts, names) for _, t, facts in self._said)
        return told or "Nothing happens.", tuple(gists)


class _Chancing(Possibility):
    """Takes each fork at random."""

    def __init__(self, seed: int, game: AnyGame, seat: int) -> None:
        super().__init__([], game, seat)
        self._luck = Stream(seed, "odds")

    def choose(self, options: int, weights: Sequence[float] | None = None) -> int:
        _check_depth(self._luck.position)
        luck = self._luck.random()
        return int(luck * options) if weights is None else by_weight(range(options), weights, luck)


def _check_depth(chances: int) -> None:
    if chances == _MOST_CHANCES_IN_A_MOVE:
        raise TooManyOutcomes("This move can go on rolling, so its odds cannot be listed.")


Story = tuple[str, tuple[str, ...]]
Runner = Callable[[Possibility], Story]


def falls(game: AnyGame, seat: int, run: Runner) -> Iterator[tuple[Possibility, Story]]:
    path: list[int] = []
    while True:
        branch = Possibility(path, game, seat)
        yield branch, run(branch)
        while path and path[-1] + 1 == branch.widths[len(path) - 1]:
            path.pop()
        if not path:
            return
        path[-1] += 1


class Trying:
    """A move in a position. Its methods are the ways to run it down one branch."""

    def __init__(
        self, game: AnyGame, state: State, move: Move, seat: int, names: Sequence[str]
    ) -> None:
        self._game, self._state, self._move = game, state, move
        self._seat, self._names = seat, names
        self.has_dealt = False  # whether any run so far has needed an unseen item

    def _play(self, state: State, branch: Possibility) -> Story:
        game, move = self._game, self._move
        if game.has_secrets and self._seat != state.seat:
            # To see a rival make a move is to learn that it could be made.
            branch.is_possible = move in game.candidates(state) and not game.why_not(state, move)
        if branch.is_possible:
            game.apply(state, move, branch)
        return branch.story(self._names)

    def as_it_is(self, branch: Possibility) -> Story:
        return self._play(self._state.copy(), branch)

    def redealt(self, branch: Possibility, seed: int | None = None) -> Story:
        """With all that the seat cannot see dealt again, by the branch or else from a seed."""
        state, self.has_dealt = self._state.copy(), True
        ours(self._game).redeal(state, self._seat, branch if seed is None else Referee(seed))
        return self._play(state, branch)

    def sampled(self, deal: int, luck: int) -> Story | None:
        """One run, from two seeds. None if the move could not be made after that deal."""
        story = self.redealt(branch := _Chancing(luck, self._game, self._seat), deal)
        return story if branch.is_possible else None

    def can_deal_on_demand(self) -> bool:
        """Rules compare some items with `is`, and then a stand-in would go unnoticed."""
        groups = unknowns(self._game, self._state, self._seat)
        return not ours(self._game).supplies("redeal") and not any(
            isinstance(item, bool | Enum) for group in groups for item in group.items
        )

    def dealt_on_demand(self, branch: Possibility) -> Story:
        """Only the unseen items that the rules look at are dealt, so a large deck costs little."""
        dealt: dict[tuple[int, int], int] = {}  # which item of its group lies in each slot
        while True:
            state, groups = self._state.copy(), list[Unknowns]()
            try:
                for group, found in enumerate(in_dealing_order(self._game, state, self._seat)):
                    groups.append(found)
                    for at, (holder, key, _, _) in enumerate(found.slots):
                        known = dealt.get((group, at))
                        holder[key] = StandIn((group, at)) if known is None else found.items[known]
                return self._play(state, branch)
            except NothingCouldLie:
                branch.is_possible = False
                return branch.story(self._names)
            except LookedAt as look:
                group, self.has_dealt = look.args[0][0], True
                taken = {item for (other, _), item in dealt.items() if other == group}
                items = enumerate(groups[group].items)
                left = {at: _look_of(item) for at, item in items if at not in taken}
                one_of_each, copies = {i: at for at, i in left.items()}, Counter(left.values())
                chosen = branch.choose(len(copies), list(copies.values()))
                dealt[look.args[0]] = list(one_of_each.values())[chosen]
                branch.start_again()


def _look_of(item: object) -> object:
    """Equal for like items. A choice of cards that are not dealt yet is like no other."""
    try:
        return repr(item)
    except LookedAt:
        return object()
