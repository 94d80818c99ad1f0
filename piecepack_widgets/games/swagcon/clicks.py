"""What clicks on the hall and on cards try."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from typing import Literal, NamedTuple

from piecepack_widgets import Action, Move, Piece, View
from piecepack_widgets.kit import count, listing, reach

from . import art, legality
from .board import Lie, VendorHall, lie_name, place_name, room_entered
from .legality import STEP_KINDS, Route
from .pieces import read_shift, read_step
from .state import (
    COLLECT,
    END_TURN,
    MARKS,
    ROLL,
    SEAT_OF,
    STOP_CROWD,
    STOP_PAWN,
    Convention,
    SetDie,
    Swag,
    SwagGame,
    Use,
    shift,
    use,
    walk,
)
from .words import prize

_Tone = Literal["go", "pick", "quiet"]
_Routes = dict[Lie, list[Lie]]
_JUMPS = ("rocket", "key", "mask")  # these put your own pawn on the place that is clicked
_PUSHES = {"magnet": "pawn", "bullhorn": "crowd"}


class Selection(NamedTuple):
    """What the player has clicked so far."""

    card: str = ""  # the kind being aimed
    mark: str = ""  # whose piece it is to move
    half: str = ""  # the first place chosen for a crowd
    browsing: bool = False  # whether to enter booths without collecting


class Choices:
    """The attempts at each place, the buttons and the prompt, for the seat to move."""

    def __init__(self, game: SwagGame, state: Convention, view: View) -> None:
        self.game, self.state, self.hall, self.names = game, state, game.hall, view.names
        self.selected = view.selected if isinstance(view.selected, Selection) else Selection()
        self.at: dict[str, list[Action | Move]] = defaultdict(list)
        self.buttons: list[Action | Move] = []
        self.hints: list[Piece] = []
        self.prompt = ""
        self.tone: _Tone = "go"
        self.uses: dict[str, list[Use]] = defaultdict(list)
        for move in () if state.inside else legality.legal_uses(game, state):
            self.uses[move.kind].append(move)
        self.prizes: set[str] = set()  # booths where a click leads to a chit
        self._chit_in_reach = False
        if not (self.selected.card and self._offer_card()):
            self._offer_turn()

    def tone_at(self, place: str) -> _Tone:
        if place not in self.at:
            return "quiet"
        return "pick" if place in self.prizes else self.tone

    def wrong_click(self, place: str) -> list[Move]:
        """That move, for its refusal. A stray click in the middle of a choice plays nothing."""
        move = self._aimed_at(place) if self.selected.card else self._meaning(place)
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
        if key not in STEP_KINDS or not legality.spend(game, state, state.played, key):
            return []
        here = state.pawns[state.seat]
        return [
            there
            for there in (*self.hall.beside[here], *self.hall.diagonals(here))
            if game.why_not(state, walk(there)) is None
            and isinstance(paid := legality.price(game, state, here, there, state.played), tuple)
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

    def collects_swag(self, place: str) -> bool:
        game, state = self.game, self.state
        is_found = legality.finds_swag(game, state, place)
        return self.collects(
            is_found and not legality.why_not_take(game, state, state.booths[place])
        )

    def offer_browsing(self) -> None:
        if self._chit_in_reach:
            browsing = self.selected.browsing
            label = "Collect on entering" if browsing else "Enter without collecting"
            self.buttons.append(
                Action((), label, select=self.selected._replace(browsing=not browsing))
            )

    def use(self, move: Use, ghost: Piece | None = None, collect_in: str = "") -> Action:
        kind = self.game.swag[move.kind]
        detail = self._detail(kind, move.target)
        label = f"{kind.name}: {detail}" if detail else f"Use the {kind.name}"
        moves: list[Move] = [move]
        if collect_in:
            moves.append(COLLECT)
            label += f", and collect {prize(self.game, self.state, collect_in)}"
        return Action(moves, label, preview=[ghost] if ghost else ())

    def _detail(self, kind: Swag, target: str) -> str:
        first, *rest = target.split() or [""]
        who = self.names[SEAT_OF[first]] if first in MARKS[: len(self.names)] else ""
        last = self.game.swag.get(rest[-1] if rest else first)
        place = lie_name((rest[0], rest[-1]) if rest else (first, first))
        return kind._does.format(target=target, who=who, kind=last and last.name, place=place)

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
        trail = self.hall.trail((self.state.pawns[self.state.seat], *places))
        return Action(moves, f"{label} ({cost})", preview=trail)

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
            return art.crowd_piece(self.hall, seat, (place, place), ghost=True)
        return Piece(art.huddle(seat), *self.hall.squares[place], opacity=0.75)

    # In the ordinary course of a turn.

    def _offer_turn(self) -> None:
        state = self.state
        self.selected = self.selected._replace(card="", mark="")
        chit = prize(self.game, state, state.on_offer)
        collect = Action([COLLECT], f"Collect {chit}" if state.on_offer else "Collect")
        self.buttons += [
            collect,
            Action([ROLL], "Repeat the roll" if state.repeat else "Roll"),
            Action([STOP_PAWN], "Stop the pawn"),
            Action([STOP_CROWD], "Stop the crowd"),
            Action([END_TURN], "End the turn"),
        ]
        if state.phase == "pawn":
            self._offer_walks()
        elif state.phase == "crowd":
            self._offer_shifts()
        elif state.phase == "set":
            die = legality.die_to_set(self.game, state)
            self.buttons += [Action([SetDie(n)], f"Set a {die.name} die to {n}") for n in die.faces]
        if state.on_offer and not self.hints:
            self.at[state.on_offer].insert(0, collect)
        self.offer_browsing()

    def _offer_walks(self) -> None:
        state = self.state
        here, routes = state.pawns[state.seat], legality.pawn_routes(self.game, state)
        for place, route in routes.items():
            collects = place != state.on_offer and self.collects_swag(place)
            if place != here or collects:
                self.at[place].append(self.walk(route, collects))
            if collects:
                self.prizes.add(place)
        for bump in self.uses.get("glove", ()):
            self.at[self.place_of(bump)].append(self.use(bump))
        for there in (*self.hall.beside[here], *self.hall.diagonals(here)):
            one_click = there in routes and (len(routes[there].places) == 1 or not state.inside)
            if not one_click and self.game.why_not(state, walk(there)) is None:
                self.at[there].append(Action([walk(there)], f"Take one step, onto {there}"))

    def _offer_shifts(self) -> None:
        seat, (routes, collecting) = self.state.seat, _crowd_routes(self.hall, self.state)
        if not self.collects(bool(collecting)):
            collecting = {}

        def action(lie: Lie) -> Action:
            route = collecting.get(lie) or routes[lie]
            moves: list[Move] = list(map(shift, route))
            label = f"Move the crowd to {lie_name(lie)}"
            if lie in collecting:
                moves.append(COLLECT)
                label += ", and collect a crowd chit"
            ghost = art.crowd_piece(self.hall, seat, lie, ghost=True)
            return Action(moves, f"{label} ({count(len(route), 'step')})", preview=[ghost])

        self.offer_lies(seat, routes | collecting, action, collecting)

    def _meaning(self, place: str) -> Move:
        state, hall = self.state, self.hall
        if state.phase != "crowd":
            return (
                COLLECT if place == state.pawns[state.seat] and place in hall.rooms else walk(place)
            )
        if self.hints:
            return shift(hall.lie(self.selected.half, place))
        steps = hall.crowd_steps(state.crowds[state.seat])
        return shift(next((lie for lie in steps if place in lie), (place, place)))

    # Once a card has been picked up.

    def _offer_card(self) -> bool:
        """False if the card can no longer be used."""
        key = self.selected.card
        steps = self.steps_using(key)
        if not steps and key not in self.uses:
            return False
        kind, self.tone = self.game.swag[key], "pick"
        for there in steps:
            self.at[there].append(self.walk(Route((there,), (key,))))
        if key in _PUSHES:
            self._offer_pushes(kind.name, _PUSHES[key])
        else:
            for move in self.uses.get(key, ()):
                if not (place := self.place_of(move)):
                    self.buttons.append(self.use(move))
                elif key in _JUMPS:
                    self.at[place].append(self._landing(move, self.state.seat, place))
                else:
                    self.at[place].append(self.use(move))
            how = "Click a lit place." if self.at else "Choose a button."
            self.prompt = f"{kind.name}: {kind.text} {how}"
        self.offer_browsing()
        self.buttons.append(Action((), "Cancel"))
        return True

    def _landing(self, move: Use, seat: int, place: str) -> Action:
        collects = seat == self.state.seat and self.collects_swag(place)
        return self.use(move, art.ghost_pawn(self.hall, seat, place), place if collects else "")

    def _offer_pushes(self, name: str, piece: str) -> None:
        state = self.state
        by_mark: dict[str, list[Use]] = defaultdict(list)
        for move in self.uses[self.selected.card]:
            by_mark[move.target.partition(" ")[0]].append(move)
        if self.selected.mark not in by_mark:
            self.prompt = f"{name}: click the {piece} to move."
            for mark in by_mark:
                seat, chosen = SEAT_OF[mark], self.selected._replace(mark=mark)
                choose = Action((), f"Move {self.names[seat]}'s {piece}", select=chosen)
                places = [state.pawns[seat]] if piece == "pawn" else state.crowds[seat]
                for place in dict.fromkeys(places):
                    self.at[place].append(choose)
            return
        seat, moves = SEAT_OF[self.selected.mark], by_mark[self.selected.mark]
        if piece == "pawn":
            self.prompt = f"{name}: click where {self.names[seat]}'s pawn goes."
            for move in moves:
                place = read_step(move.target)[1]
                self.at[place].append(self._landing(move, seat, place))
        else:
            self.prompt = f"{name}: click a lit place for one half of {self.names[seat]}'s crowd."
            self._offer_crowd_pushes(seat, {read_shift(move.target)[1]: move for move in moves})

    def _offer_crowd_pushes(self, seat: int, moves: dict[Lie, Use]) -> None:
        state = self.state
        collecting = [
            lie
            for lie in (moves if seat == state.seat else ())
            if self.collects(state.has_crowd_chit_for(seat, room_entered(state.crowds[seat], lie)))
        ]

        def action(lie: Lie) -> Action:
            ghost = art.crowd_piece(self.hall, seat, lie, ghost=True)
            return self.use(moves[lie], ghost, lie[0] if lie in collecting else "")

        self.offer_lies(seat, moves, action, collecting)

    def _aimed_at(self, place: str) -> Move | None:
        card, mark, half, _ = self.selected
        if card in ("rocket", "key"):
            return use(card, place)
        if mark:
            places = self.hall.lie(half, place) if half else (place,)
            return use(card, " ".join([mark, *places]))
        return None


def _crowd_routes(hall: VendorHall, state: Convention) -> tuple[_Routes, _Routes]:
    """The shortest way to each lie, and to each with a last step that reaches a crowd chit."""
    seat, taken = state.seat, legality.blocked_squares(hall, state, crowd=state.seat)

    def onward(lie: Lie) -> Iterable[Lie]:
        return filter(taken.isdisjoint, hall.crowd_steps(lie))

    found = reach([state.crowds[seat]], onward, within=state.crowd_steps)
    collecting: _Routes = {}
    for here in (lie for lie, steps in found.items() if steps < state.crowd_steps):
        for there in onward(here):
            if state.has_crowd_chit_for(seat, room_entered(here, there)):
                collecting.setdefault(there, [*found.route(here)[1:], there])
    return {lie: found.route(lie)[1:] for lie in found if found[lie]}, collecting
