"""Which draw each secret came from. Equal cards and dice have no names that would say."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, TypeVar, cast

from ..engine.chance import Die, Referee
from ..engine.game import AnyGame
from ..engine.secrets import Address, by_address, unseen_by_address
from ..match.draws import Draw, ImpossibleChance, scripted_face
from ..match.tree import Node, chance_of

T = TypeVar("T")
_MOST_DRAWS, _MOST_TRIES = 300, 4


def origins_of(game: AnyGame, end: Node) -> dict[Draw, Address]:
    """For what the seat to move cannot see. Each draw is made to fall otherwise, to see where."""
    path, before = end.path(), by_address(game, end.state)
    unseen = {at: str(before[at]) for at in unseen_by_address(game, end.state, end.state.seat)}
    rolls, script = chance_of(path)
    draws, found = [draw for node in path for draw in node.draws], {}
    for number, draw in [*enumerate(draws)][: -_MOST_DRAWS - 1 : -1]:
        if not (places := [at for at, name in unseen.items() if name == str(draw.item)]):
            continue
        for altered in _altered(script, number, draw):
            after = _played(game, path, _Scripted(rolls, altered, draw.result))
            changed = (at for at in places if at in after and str(after[at]) == altered[number])
            # The deck that it came from may shift too, but has one more of it than before.
            kept = (at for at in changed if _count(after, at, draw) <= _count(before, at, draw))
            if place := next(kept, None):
                found[draw] = place
                del unseen[place]
                break
    return found


def _altered(script: list[str], number: int, draw: Draw) -> Iterator[list[str]]:
    """Scripts in which that draw differs. The last of a bag must swap with an earlier one."""
    others = dict.fromkeys(map(str, draw.options[:_MOST_DRAWS]))
    for other in [name for name in others if name != str(draw.item)][:_MOST_TRIES]:
        yield [*script[:number], other, *script[number + 1 :]]
    for earlier in [at for at in range(number) if script[at] != draw.result][::-1][:_MOST_TRIES]:
        swapped = script.copy()
        swapped[earlier], swapped[number] = script[number], script[earlier]
        yield swapped


def _played(game: AnyGame, path: Sequence[Node], ref: Referee) -> dict[Address, Any]:
    """The secrets after the same moves, or none if those cannot be played."""
    with suppress(Exception):  # such as a card that is no longer in the hand
        state = game.setup(ref)
        for node in path[1:]:
            game.apply(state, cast(Any, node.move), ref)
        return by_address(game, state)
    return {}


def _count(secrets: dict[Address, Any], beside: Address, draw: Draw) -> int:
    """How many like that draw are in the same list or dict."""
    return sum(at[:-1] == beside[:-1] and item == draw.item for at, item in secrets.items())


class _Scripted(Referee):
    """A draw whose item has been taken already gets the `spare` one."""

    def __init__(self, rolls: Iterable[int], draws: Iterable[str], spare: str) -> None:
        super().__init__(0)
        self._rolls, self._script, self._spare = iter(rolls), iter(draws), spare

    def roll(self, die: Die) -> int:
        return scripted_face(die, next(self._rolls))

    def pick(self, items: Sequence[T], weights: Sequence[float] | None = None) -> T:
        draw = Draw(items, None, 0)
        try:
            return cast(T, draw.scripted(next(self._script)).item)
        except ImpossibleChance:
            return cast(T, draw.scripted(self._spare).item)
