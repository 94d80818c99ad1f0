"""What a viewer can do in one position: a scene's attempts, judged by the rules."""

from __future__ import annotations

from collections.abc import Callable, Container, Hashable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice
from math import hypot

from ..bots.roster import default_bot, move_of
from ..engine.chance import Referee
from ..engine.clashes import ours
from ..engine.game import AnyGame
from ..engine.rules import Refusal
from ..engine.scene import Action, Spot, View, as_action
from ..engine.state import Move, State
from ..engine.wording import sentence_case
from ..match.applying import unharmed
from ..match.forks import peek
from ..match.imagining import TooManyOutcomes
from ..match.legality import verdict_on
from ..match.match import Match
from ..match.odds import Odds, odds_of
from ..match.tree import Node, is_same_turn
from ..shapes import Point
from .controls import Halt

_LONGEST_TURN = 1000  # moves; a bot that finishes a turn must not run away with the game
_MOST_FORCED = 20  # seats that can only pass must not do so for ever
_QUICK_BRANCHES = 900  # what can be counted without a pause that shows
_MOST_SELECTIONS = 24  # scenes to draw in search of a move's name
_PLAIN_OUTCOMES = 6  # odds that the rules gave no gists are worth showing only if they are few


class Offer:
    """It answers questions about a position, and does not hand the position out."""

    def __init__(self, game: AnyGame, state: State, view: View, autoplay: bool = True) -> None:
        """Without `autoplay`, no action lets a bot finish the turn."""
        self._game, self._state, self._view, self._autoplay = game, state, view, autoplay
        self.seat, self.scene = view.seat, ours(game).scene(state, view)
        self.moves = game.moves(state) if view.acting else []
        self._legal = set(self.moves)
        self._odds: dict[tuple[Move, ...], Odds | None] = {}

    def legal(self, attempts: Iterable[Action | Move]) -> list[Action]:
        if not self._view.acting:
            return []
        actions = (a for a in map(as_action, attempts) if self._autoplay or not a.autoplay)
        return [a for a in actions if not a.moves or a.moves[0] in self._legal]

    def read(self, move: Move | str) -> Move | Refusal | None:
        """The legal move, or why not. None if it is not the viewer's to ask: a refusal could
        give away another seat's secret."""
        if self._view.acting or self._state.outcome:
            return verdict_on(self._game, self._state, move, self._view.names)
        return None

    def refusal(self, attempts: Iterable[Action | Move]) -> Refusal | None:
        """Why the first attempt that has a move fails."""
        moves = (action.moves[0] for action in map(as_action, attempts) if action.moves)
        move = next(moves, None)
        verdict = self.read(move) if move is not None and self._view.acting else None
        return verdict if isinstance(verdict, Refusal) else None

    def is_picked(self, attempts: Iterable[Action | Move]) -> bool:
        """Whether one of them was the first click of the two that are under way."""
        firsts = (action.select for action in self.legal(attempts) if not action.moves)
        return self._view.selected is not None and self._view.selected in firsts

    def spot_at(self, point: Point) -> Spot | None:
        return next((spot for spot in reversed(self.scene.spots) if covers(spot, point)), None)

    @cached_property
    def targets(self) -> list[Spot]:
        return [spot for spot in self.scene.spots if self.legal(spot.attempts)]

    @cached_property
    def _in_scene(self) -> list[Action]:
        attempts = [a for card in self.scene.hand for a in card.attempts]
        # A quiet spot only leads towards a move, so another has the better name for it.
        spots = sorted(self.targets, key=lambda spot: spot.tone == "quiet")
        attempts += [a for spot in spots for a in spot.attempts]
        return self.legal([*self.scene.buttons, *attempts])

    @cached_property
    def buttons(self) -> list[Action]:
        # A house rule's scene may have its own button for a move that its parent's has, too.
        named = {tuple(action.moves) for action in self.legal(self.scene.buttons) if action.label}
        buttons = [a for a in self.legal(self.scene.buttons) if a.label or (*a.moves,) not in named]
        if self.scene.complete:
            return buttons
        offered = {action.moves[0] for action in self._in_scene if action.moves}
        return buttons + [Action([move]) for move in self.moves if move not in offered]

    @cached_property
    def everything(self) -> list[Action]:
        """Every way to move without the board: the scene's actions, then any other legal move."""
        found: dict[Hashable, Action] = {}
        for action in [*self._in_scene, *(Action([move]) for move in self.moves)]:
            selection = None if action.moves else action.select
            found.setdefault((tuple(action.moves), action.autoplay, selection), action)
        return list(found.values())

    def action_for(self, move: Move) -> Action:
        """The scene's name and preview for one move, if it has them, even after a first click."""
        for offer in islice(self._after_selections(), _MOST_SELECTIONS):
            for action in offer._in_scene:
                if list(action.moves) == [move] and not action.autoplay:
                    return action if offer is self else replace(action, select=None)
        return Action([move])

    def needs_a_first_click(self, spot: Spot) -> bool:
        """Whether a click there could make a move, once something else has been chosen."""
        if self._view.selected is not None:
            return False
        later = islice(self._after_selections(), 1, _MOST_SELECTIONS)
        there = ((offer, offer.spot_at((spot.x, spot.y))) for offer in later)
        return any(a.moves for offer, each in there if each for a in offer.legal(each.attempts))

    def _after_selections(self) -> Iterator[Offer]:
        """This offer, and then those that clicks with no move lead to, the nearest first."""
        selections = [self._view.selected]
        for at, selected in enumerate(selections):
            view = replace(self._view, selected=selected)
            yield (offer := Offer(self._game, self._state, view, self._autoplay) if at else self)
            for action in offer._in_scene:
                if not action.moves and action.select not in selections:
                    selections.append(action.select)

    def spots_beginning(self, move: Move) -> list[Spot]:
        """Where a click makes that move, with the fewest others after it."""
        found = [
            (len(action.moves), spot)
            for spot in self.targets
            for action in self.legal(spot.attempts)
            if move in action.moves[:1]
        ]
        fewest = min((length for length, _ in found), default=0)
        return [spot for length, spot in found if length == fewest]

    def odds(self, action: Action) -> Odds | None:
        """The odds at the first point where the action takes a chance, if it is a gamble."""
        key = tuple(action.moves)
        if key not in self._odds:
            with unharmed(self._state, *key):
                self._odds[key] = None if action.autoplay else self._first_gamble(key)
        return self._odds[key]

    def _first_gamble(self, moves: tuple[Move, ...]) -> Odds | None:
        game, state = self._game, self._state.copy()

        def forced() -> Iterator[Move]:
            """Stepping onto a zombie is a gamble, though the roll is the move after."""
            left = game.moves(state) if moves and state.round == self._state.round else []
            if len(left) == 1 and left[0] not in self._legal:
                yield left[0]

        for move in chain(moves, forced()):
            if state.outcome or state.seat != self._state.seat or game.why_not(state, move):
                break
            try:
                odds = odds_of(game, state, move, self._view.names, _QUICK_BRANCHES)
            except TooManyOutcomes:
                break
            if len(odds) > 1:
                return odds if odds.gamble or len(odds) <= _PLAIN_OUTCOMES else None
            if game.has_secrets:  # the position after it could show where they really lie
                break
            game.apply(state, move, Referee(0))
        return None


def covers(spot: Spot, point: Point) -> bool:
    if (box := spot.caption) and box[0] <= point[0] <= box[2] and box[1] <= point[1] <= box[3]:
        return True
    across, down = abs(point[0] - spot.x) * 2, abs(point[1] - spot.y) * 2
    is_in_a_corner = spot.is_round and hypot(across, down) > max(spot.width, spot.height)
    return across <= spot.width and down <= spot.height and not is_in_a_corner


def label_of(action: Action) -> str:
    return action.label or sentence_case(", ".join(map(str, action.moves))) or "Select"


def perform(
    match: Match, action: Action, play: Callable[[Move], object] | None = None
) -> tuple[list[Node], Halt | None]:
    """Play an action until it calls for a new decision, or until `play` puts a move off."""
    tree, start, played = match.tree, match.tree.node, list[Node]()
    halt = None
    with match.lock:
        for move in action.moves:
            if played and (refusal := match.why_not(move)):
                halt = Halt(move, refusal)
                break
            before = tree.node
            (play or match.play)(move)
            if (node := tree.node) is before:
                break
            played.append(node)
            if node.rolls or node.draws or not is_same_turn(start, node):
                break
        while action.autoplay and is_same_turn(start, tree.node) and len(played) < _LONGEST_TURN:
            match.play(move_of(default_bot(match.game), match))
            played.append(tree.node)
    return played, None if action.autoplay else halt


def forced_move(match: Match, node: Node) -> Move | None:
    """The only legal move, if it takes no chance. A roll or a draw stays a person's own."""
    moves = match.game.moves(node.state)
    if len(moves) != 1 or (after := peek(match, node, moves[0])).rolls or after.draws:
        return None
    return moves[0]


def play_forced(match: Match, seats: Container[int]) -> list[Node]:
    tree, played = match.tree, list[Node]()
    while tree.node.state.seat in seats and len(played) < _MOST_FORCED:
        if (move := forced_move(match, tree.node)) is None:
            break
        match.play(move)
        played.append(tree.node)
    return played
