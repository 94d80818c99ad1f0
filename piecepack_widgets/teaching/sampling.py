"""Sample games, searched for the clearest example of each rule."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from ..bots.basic import usual_bot
from ..bots.roster import ask, bot_stream
from ..engine.chance import Referee
from ..engine.clashes import ours
from ..engine.game import AnyGame
from ..engine.rules import LEGAL_MOVES, Rule, as_refusal
from ..engine.scene import View, as_action
from ..engine.state import Move
from ..match.match import Match
from ..match.tree import Node

_FEWEST_MOVES, _MOST_MOVES, _LONGEST_GAME = 1500, 9000, 3000
_WHIMS = (0.05, 0.5, 0.05, 0.15, 1)  # the share of random moves, game by game
_SCENES = 250  # positions in which every click is tried; a scene is slow to make
_MOVES_AN_EFFECT = 80  # an example may be that many moves later, to have one effect fewer
_NO_DIFFERENCE = 100  # the clutter of an example that shows nothing new


class Sighting(NamedTuple):
    """A move and the position before it. A refused one has no `after`."""

    before: Node
    move: Move
    after: Node | None
    clutter: float


@dataclass
class Sightings:
    """The clearest of each kind, by the id of its rule."""

    rules: dict[str, Rule] = field(default_factory=dict)
    effects: dict[str, Sighting] = field(default_factory=dict)
    refusals: dict[str, Sighting] = field(default_factory=dict)
    finish: Sighting | None = None  # a winning move that had to be chosen, and was no guess


def keep_clearer(found: dict[str, Sighting], key: str, sighting: Sighting) -> None:
    if key not in found or sighting.clutter < found[key].clutter:
        found[key] = sighting


def sample(
    game: AnyGame, wanted: Collection[str], differs: Callable[[Sighting], bool] = lambda _: True
) -> Sightings:
    """It plays on until the `wanted` rules have come up, or too long.

    `differs` sees every move, and says whether a house rule made a difference to it.
    """
    found, scenes = Sightings(), 0
    for played, (match, node) in enumerate(_moves(game)):
        before, move = node.parent, node.move
        assert before is not None
        assert move is not None
        delay = node.depth / _MOVES_AN_EFFECT
        is_usual = not differs(Sighting(before, move, node, len(node.events) + delay))
        outcome = node.state.outcome
        cited = [*(event.rule for event in node.events), *([outcome.rule] if outcome else ())]
        for place, rule in enumerate(cited):
            found.rules.setdefault(rule.id, rule)
            clutter = len(node.events) + place / 4 + delay + _NO_DIFFERENCE * is_usual
            keep_clearer(found.effects, rule.id, Sighting(before, move, node, clutter))
        is_win = outcome and before.state.seat in outcome.winners and not node.rolls + node.draws
        if is_win and not (found.finish or game.has_secrets) and _could_miss(game, before):
            found.finish = Sighting(before, move, node, 0)
        has_scene = scenes < _SCENES and (node.depth < 30 or played % 17 == 0)
        scenes += has_scene
        for refused, rule, is_clickable in _refused(match, before, has_scene):
            found.rules.setdefault(rule.id, rule)
            sighting = Sighting(before, refused, None, delay + (not is_clickable))
            keep_clearer(found.refusals, rule.id, sighting)
            differs(sighting)
        is_done = played >= _FEWEST_MOVES and all(rule in found.rules for rule in wanted)
        if is_done or played >= _MOST_MOVES:
            break
    return found


def _could_miss(game: AnyGame, node: Node) -> bool:
    """Whether some legal move does not win."""
    for move in game.moves(node.state):
        game.apply(after := node.state.copy(), move, Referee(0))
        if not (after.outcome and node.state.seat in after.outcome.winners):
            return True
    return False


def _moves(game: AnyGame) -> Iterator[tuple[Match, Node]]:
    """A game's own bot knows nothing of a house rule's moves, so any new sort of move is tried."""
    bot, rng, tried = usual_bot(game), Random(0), dict[object, int]()
    for seed in range(_MOST_MOVES):
        match = Match(game, seed)
        while (legal := match.moves()) and (depth := match.tree.node.depth) < _LONGEST_GAME:
            if fresh := [move for move in legal if tried.get(_sort(move), 0) < 2]:
                move = rng.choice(fresh)
            elif rng.random() < _WHIMS[seed % len(_WHIMS)]:
                move = rng.choice(legal)
            else:
                move = ask(bot, game, match.state, bot_stream(seed, match.seat), depth)
            tried[_sort(move)] = tried.get(_sort(move), 0) + 1
            match.play(move)
            yield match, match.tree.node


def _sort(move: Move) -> object:
    return type(move), str(getattr(move, "kind", ""))


def _refused(match: Match, node: Node, with_scene: bool) -> Iterator[tuple[Move, Rule, bool]]:
    """A move for each rule that refuses any, and whether a click would try it."""
    game, state, clicks = match.game, node.state, []
    if with_scene:
        scene = ours(game).scene(state, View(state.seat, match.names, acting=True))
        actions = (as_action(spot.attempts[0]) for spot in scene.spots if spot.attempts)
        clicks = [move for action in actions for move in action.moves[:1]]
    seen = {LEGAL_MOVES.id}
    for at, move in enumerate([*clicks, *game.candidates(state)]):
        refusal = as_refusal(game.why_not(state, move))
        if refusal and refusal.rule.id not in seen:
            seen.add(refusal.rule.id)
            yield move, refusal.rule, at < len(clicks)
