"""What clicks on the hall and on cards try: the parts that a turn and an ability share."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from ...engine.scene import Action, Piece, Tone, View
from ...engine.state import Move
from ...engine.wording import count, listing
from . import art, layout
from .hall import Lie, place_name
from .movement import STEP_KINDS, Route, price, spend
from .rules import SwagConRules
from .state import COLLECT, SEAT_OF, Convention, Use, use, walk
from .swag import Swag
from .words import prize


class Selection(NamedTuple):
    """What the player has clicked so far."""

    card: str = ""  # the kind being aimed
    mark: str = ""  # whose piece it is to move
    half: str = ""  # the first place chosen for a crowd
    browsing: bool = False  # whether to enter booths without collecting


class Choices:
    """The attempts at each place, the buttons and the prompt, for the seat to move."""

    def __init__(self, game: SwagConRules, state: Convention, view: View) -> None:
        self.game, self.state, self.hall, self.names = game, state, game.hall, view.names
        self.selected = view.selected if isinstance(view.selected, Selection) else Selection()
        self.at: dict[str, list[Action | Move]] = defaultdict(list)
        self.buttons: list[Action | Move] = []
        self.hints: list[Piece] = []
        self.prompt = ""
        self.tone: Tone = "go"
        self.uses: dict[str, list[Use]] = defaultdict(list)
        for move in () if state.inside else game.legal_uses(state):
            self.uses[move.kind].append(move)
        self.prizes: set[str] = set()  # booths where a click leads to a chit
        self._chit_in_reach = False

    def tone_at(self, place: str) -> Tone:
        if place not in self.at:
            return "quiet"
        return "pick" if place in self.prizes else self.tone

    def meaning(self, place: str) -> Move | None:
        """The move that a click on an unlit place seems to mean."""
        raise NotImplementedError

    def wrong_click(self, place: str) -> list[Move]:
        """That move, for its refusal. A stray click in the middle of a choice plays nothing."""
        move = self.meaning(place)
        choosing = self.tone == "pick"
        return [move] if move and (not choosing or self.game.why_not(self.state, move)) else []

    def card(self, kind: Swag) -> list[Action | Move]:
        """What a click on a card tries; an illegal move says why the card is of no use now."""
        game, state, key = self.game, self.state, kind.key
        uses = self.uses.get(key, ())
        if key == self.selected.card:
            return [Action((), f"Put the {kind.name} back")]
        if 0 < len(uses) <= 2 and not any(map(self.place_of, uses)):
            return [self.use(move) for move in uses]
        if uses or self.steps_using(key):
            return [Action((), f"Use the {kind.name}", select=Selection(key))]
        if not kind.phases:
            return []
        # An added kind is asked for its targets only in its own phases, as its author expects.
        asked = kind._as_designed or state.phase in kind.phases
        targets = list(kind.targets(game, state)) if asked else []
        tries = [use(key, target) for target in targets or [""]]
        return [*tries] if game.why_not(state, tries[0]) else []

    def steps_using(self, key: str) -> list[str]:
        """The places that one legal step reaches by way of this kind."""
        game, state = self.game, self.state
        if key not in STEP_KINDS or not spend(game, state, state.played, key):
            return []
        here = state.pawns[state.seat]
        return [
            there
            for there in (*self.hall.beside[here], *self.hall.diagonals[here])
            if game.why_not(state, walk(there)) is None
            and isinstance(paid := price(game, state, here, there, state.played), tuple)
            and key in paid[len(state.played) :]
        ]

    def place_of(self, move: Use) -> str:
        """Where on the board a use is clicked, if anywhere."""
        if move.target in self.hall.beside:
            return move.target
        owner = SEAT_OF.get(move.target.partition(" ")[0])
        return "" if owner is None else self.state.pawns[owner]

    def collects(self, possible: bool) -> bool:
        """Whether an action that could end by collecting should do so."""
        self._chit_in_reach |= possible
        return possible and not self.selected.browsing

    def offer_browsing(self) -> None:
        if self._chit_in_reach:
            browsing = self.selected.browsing
            label = "Collect on entering" if browsing else "Enter without collecting"
            self.buttons.append(
                Action((), label, select=self.selected._replace(browsing=not browsing))
            )

    def use(self, move: Use, ghost: Piece | None = None, collect_in: str = "") -> Action:
        kind = self.game.swag[move.kind]
        detail = kind._label(self.game, move.target, self.names)
        label = f"{kind.name}: {detail}" if detail else f"Use the {kind.name}"
        moves: list[Move] = [move]
        if collect_in:
            moves.append(COLLECT)
            label += f", and collect {prize(self.game, self.state, collect_in)}"
        return Action(moves, label, preview=[ghost] if ghost else ())

    def walk(self, route: Route, collects: bool = False) -> Action:
        places = route.places
        moves: list[Move] = list(map(walk, places))
        label, cost = f"Walk to {place_name(places[-1])}", count(len(places), "step")
        if collects:
            moves.append(COLLECT)
            label += f" and collect {prize(self.game, self.state, places[-1])}"
        if route.uses:
            helpers = (self.game.swag[key].name for key in dict.fromkeys(route.uses))
            cost += f", with the {listing(helpers)}"
        preview: list[Piece] = []
        before, here = "", self.state.pawns[self.state.seat]
        for taken, there in enumerate(places, 1):
            preview += layout.leg(self.hall, before, here, there, taken == len(places))
            before, here = here, there
        return Action(moves, f"{label} ({cost})", preview=preview)

    def offer_lies(
        self,
        seat: int,
        lies: Iterable[Lie],
        action: Callable[[Lie], Action],
        collecting: Collection[Lie],
    ) -> None:
        """A crowd is placed a half at a time, unless the first half settles it."""
        by_place: dict[str, list[Lie]] = defaultdict(list)
        for lie in lies:
            for place in dict.fromkeys(lie):
                by_place[place].append(lie)
        chit_booths = {lie[0] for lie in collecting}
        self.prizes |= chit_booths
        for booth in chit_booths:  # whoever clicks this booth wants the chit
            by_place[booth] = [lie for lie in by_place[booth] if lie in collecting]
        if (first := self.selected.half) in by_place:
            for lie in by_place[first]:
                self.at[lie[1] if lie[0] == first else lie[0]].append(action(lie))
            self.hints.append(self._half(seat, first))
            self.tone = "pick"
            self.prompt = f"One half goes to {place_name(first)}. Click a lit place for the other."
            again = self.selected._replace(half="")
            self.buttons.append(Action((), "Choose another place", select=again))
            return
        for place, here in by_place.items():
            if len(here) == 1:
                self.at[place].append(action(here[0]))
                continue
            label = f"Move half of the crowd to {place_name(place)}"
            label += ", for a crowd chit" if place in chit_booths else ""
            half = self.selected._replace(half=place)
            self.at[place].append(Action((), label, select=half, preview=[self._half(seat, place)]))

    def _half(self, seat: int, place: str) -> Piece:
        if place in self.hall.rooms:
            return layout.crowd_piece(self.hall, seat, (place, place), ghost=True)
        return Piece(art.huddle(seat), *self.hall.squares[place], opacity=0.75)
