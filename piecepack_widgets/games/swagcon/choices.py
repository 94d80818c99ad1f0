"""What a click on the hall or on a card tries.

A selection is a tuple. Its first item is the key of a card, or WALKING, or BROWSING; then come
the mark of the piece that the card is to move, and the first place chosen for a crowd.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping

from ...engine.state import Move
from ...engine.wording import count, listing
from ...view.scene import Action, Piece, Tone, View
from . import art, layout
from .hall import Lie, lie_name, place_name, room_entered
from .movement import STEP_KINDS, Route, crowd_routes, pawn_routes, price, spend
from .reusable import read_shift, read_step
from .rules import SwagConRules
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
    Use,
    lie_words,
    shift,
    use,
    walk,
)
from .swag import Swag

WALKING, BROWSING = "(walking)", "(browsing)"  # with and without collecting
Selection = tuple[str, ...]


class Choices:
    """The attempts at each place, the buttons and the prompt, for the seat to move."""

    def __init__(self, game: SwagConRules, state: Convention, view: View) -> None:
        self.game, self.state, self.hall, self.names = game, state, game.hall, view.names
        self.at: dict[str, list[Action | Move]] = defaultdict(list)
        self.buttons: list[Action | Move] = []
        self.hints: list[Piece] = []
        self.prompt = ""
        self.tone: Tone = "go"
        self.uses: dict[str, list[Use]] = defaultdict(list)
        for move in () if state.inside else game.legal_uses(state):
            self.uses[move.kind].append(move)
        selected = view.selected if isinstance(view.selected, tuple) else ()
        card = selected[0] if selected else WALKING
        self.selected_card = card if card in self.uses or self._steps_using(card) else ""
        if self.selected_card:
            self._aim(game.swag[card], selected)
            self.tone = "pick"
            self.buttons.append(Action((), "Cancel"))
        else:
            self._play_the_phase(selected if card in (WALKING, BROWSING) else ())

    # The turn itself.

    def _play_the_phase(self, selected: Selection) -> None:
        state, mode = self.state, selected[0] if selected else WALKING
        if state.on_offer:
            self.buttons.append(Action([COLLECT], f"Collect {self._prize(state.on_offer)}"))
            self.at[state.on_offer].append(self.buttons[0])
        if state.phase == "pawn":
            self._offer_walks(mode)
        elif state.phase == "crowd":
            self._offer_shifts(mode, selected[1:])
        elif state.phase == "set":
            die = self.game.die_to_set(state)
            self.buttons += [
                Action([SetDie(n)], f"Set the {die.name} die to {n}") for n in die.faces
            ]
        elif state.phase == "roll":
            self.buttons.append(Action([ROLL], "Repeat the roll" if state.repeat else "Roll"))
        else:
            self.buttons.append(Action([END_TURN], "End the turn"))

    def _prize(self, booth: str) -> str:
        kind = self.state.booths.get(booth)
        return f"the {self.game.swag[kind].name}" if kind else "a crowd chit"

    def _offer_browsing(self, mode: str) -> None:
        if mode == BROWSING:
            self.buttons.append(Action((), "Collect on entering"))
        else:
            self.buttons.append(Action((), "Enter without collecting", select=(BROWSING,)))

    def _offer_walks(self, mode: str) -> None:
        state = self.state
        here, routes = state.pawns[state.seat], pawn_routes(self.game, state)
        prizes = {place for place in routes if state.has_swag_for(state.seat, place)}
        for place, route in routes.items():
            collects = place in prizes and mode == WALKING
            if place != here or (collects and not state.on_offer):
                self.at[place].append(self._walk(route, collects))
        for move in self.uses.get("glove", ()):
            self.at[state.pawns[read_step(move.target)[0]]].append(self._use(move))
        for there in (*self.hall.beside[here], *self.hall.diagonals[here]):
            if there not in routes and self.game.why_not(state, walk(there)) is None:
                self.at[there].append(Action([walk(there)], f"Step into the piece on {there}"))
        self.buttons.append(Action([STOP_PAWN], "Stop the pawn"))
        if prizes:
            self._offer_browsing(mode)

    def _walk(self, route: Route, collects: bool) -> Action:
        hall, places = self.hall, route.places
        moves: list[Move] = list(map(walk, places))
        label = f"Walk to {place_name(places[-1])}"
        if collects:
            moves.append(COLLECT)
            label += f" and collect {self._prize(places[-1])}"
        label += f" ({count(len(places), 'step')}"
        if route.uses:
            label += (
                f", with the {listing(self.game.swag[k].name for k in dict.fromkeys(route.uses))}"
            )
        preview: list[Piece] = []
        before, here = "", self.state.pawns[self.state.seat]
        for left, there in zip(range(len(places), 0, -1), places, strict=True):
            preview += layout.leg(hall, before, here, there, left == 1)
            before, here = here, there
        return Action(moves, label + ")", preview=preview)

    def _offer_shifts(self, mode: str, chosen: Selection) -> None:
        state, seat = self.state, self.state.seat
        routes, collecting = crowd_routes(self.hall, state, seat, state.crowd_steps)
        taking = collecting if mode == WALKING else {}
        prize_booths = {lie[0] for lie in taking}

        def action(lie: Lie) -> Action:
            collects = lie in taking
            route = taking[lie] if collects else routes[lie]
            label = f"Move the crowd to {lie_name(lie)}"
            label += ", and collect a crowd chit" if collects else ""
            return Action(
                [*map(shift, route), *[COLLECT] * collects],
                f"{label} ({count(len(route), 'step')})",
                preview=[layout.crowd_piece(self.hall, seat, lie, ghost=True)],
            )

        by_place = _by_place({**routes, **taking})
        for booth in prize_booths:  # whoever clicks this booth wants the chit
            by_place[booth] = [lie for lie in by_place[booth] if lie in taking]
        first = chosen[0] if chosen and chosen[0] in by_place else ""
        if first:
            self._offer_other_halves(first, {lie: action(lie) for lie in by_place[first]}, seat)
            self.buttons.append(Action((), "Choose another place", select=(mode,)))
        else:
            for place, lies in by_place.items():
                if len(lies) == 1:
                    self.at[place].append(action(lies[0]))
                else:
                    self.at[place].append(self._first_half(place, (mode,), seat, prize_booths))
        self.buttons.append(Action([STOP_CROWD], "Stop the crowd"))
        if collecting and not first:
            self._offer_browsing(mode)

    def _first_half(
        self, place: str, selected: Selection, seat: int, prize_booths: Iterable[str] = ()
    ) -> Action:
        label = f"Put half of the crowd {'on' if place in self.hall.squares else 'in'} "
        label += place_name(place) + (", for a crowd chit" if place in prize_booths else "")
        return Action((), label, select=(*selected, place), preview=[self._half(seat, place)])

    def _half(self, seat: int, place: str) -> Piece:
        if place in self.hall.rooms:
            return layout.crowd_piece(self.hall, seat, (place, place), ghost=True)
        return Piece(art.huddle(seat), *self.hall.squares[place], opacity=0.75)

    def _offer_other_halves(self, first: str, actions: Mapping[Lie, Action], seat: int) -> None:
        for (one, other), action in actions.items():
            self.at[other if one == first else one].append(action)
        self.hints.append(self._half(seat, first))
        self.tone = "pick"
        self.prompt = f"One half goes to {place_name(first)}. Click a lit place for the other half."

    def wrong_click(self, place: str) -> Move:
        """The move that a click on an unlit place seems to mean, for its refusal."""
        state, hall = self.state, self.hall
        if self.selected_card in ("rocket", "key"):
            return use(self.selected_card, place)
        if state.phase != "crowd":
            return (
                COLLECT if place == state.pawns[state.seat] and place in hall.rooms else walk(place)
            )
        lie = state.crowds[state.seat]
        return shift(next((to for to in hall.crowd_steps[lie] if place in to), (place, place)))

    # Cards.

    def attempts(self, kind: Swag) -> list[Action | Move]:
        """What a click on a card tries; an illegal move says why the card is of no use now."""
        game, state, key = self.game, self.state, kind.key
        uses = self.uses.get(key, ())
        if key == self.selected_card:
            return [Action((), f"Put the {kind.name} back")]
        if len(uses) == 1 and not self._is_on_board(uses[0]):
            return [self._use(uses[0])]
        if uses or self._steps_using(key):
            return [Action((), f"Use the {kind.name}", select=(key,))]
        if not kind.phases:
            return []
        ready = game.why_not_ready(state, key) is None
        target = next(iter(kind.targets(game, state)), "") if ready else ""
        return [] if ready and not game.why_not(state, use(key, target)) else [use(key, target)]

    def _steps_using(self, key: str) -> list[str]:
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

    def _is_on_board(self, move: Use) -> bool:
        return move.target in self.hall.beside or move.target.partition(" ")[0] in SEAT_OF

    def _use(self, move: Use, ghost: Piece | None = None, lands: Iterable[str] = ()) -> Action:
        """`lands` are places where the use may bring a chit within the player's grasp."""
        kind = self.game.swag[move.kind]
        detail = kind._label(move.target, self.names)
        label = f"{kind.name}: {detail}" if detail else f"Use the {kind.name}"
        prize = next(iter(lands), "")
        label += f", and collect {self._prize(prize)}" if prize else ""
        moves: list[Move] = [move, COLLECT] if prize else [move]
        return Action(moves, label, preview=[ghost] if ghost else ())

    def _aim(self, kind: Swag, selected: Selection) -> None:
        state, seat, key = self.state, self.state.seat, kind.key
        self.prompt = f"{kind.name}: {kind.text} Click a lit place."
        for there in self._steps_using(key):
            self.at[there].append(self._walk(Route((there,), (key,)), False))
        if key in ("magnet", "bullhorn"):
            self._aim_at_a_piece(kind, selected)
            return
        for move in self.uses.get(key, ()):
            if not self._is_on_board(move):
                self.buttons.append(self._use(move))
                self.prompt = f"{kind.name}: {kind.text} Choose a button."
                continue
            owner = SEAT_OF.get(move.target.partition(" ")[0])
            place = move.target if owner is None else state.pawns[owner]
            if key in ("rocket", "key", "mask"):
                self.at[place].append(self._landing(move, seat, place))
            else:
                self.at[place].append(self._use(move))

    def _landing(self, move: Use, seat: int, place: str) -> Action:
        collects = seat == self.state.seat and self.state.has_swag_for(seat, place)
        return self._use(move, layout.ghost_pawn(self.hall, seat, place), [place] * collects)

    def _aim_at_a_piece(self, kind: Swag, selected: Selection) -> None:
        state, key = self.state, kind.key
        piece = "pawn" if key == "magnet" else "crowd"
        moves: dict[str, list[Use]] = defaultdict(list)
        for move in self.uses[key]:
            moves[move.target.partition(" ")[0]].append(move)
        if len(selected) < 2 or selected[1] not in moves:
            self.prompt = f"{kind.name}: click the {piece} to move."
            for mark in moves:
                seat = SEAT_OF[mark]
                choose = Action((), f"Move {self.names[seat]}'s {piece}", select=(key, mark))
                places = [state.pawns[seat]] if piece == "pawn" else state.crowds[seat]
                for place in dict.fromkeys(places):
                    self.at[place].append(choose)
            return
        seat = SEAT_OF[selected[1]]
        self.prompt = f"{kind.name}: click where {self.names[seat]}'s {piece} goes."
        if piece == "pawn":
            for move in moves[MARKS[seat]]:
                place = read_step(move.target)[1]
                self.at[place].append(self._landing(move, seat, place))
            return
        by_place = _by_place(read_shift(move.target)[1] for move in moves[MARKS[seat]])
        if selected[2:] and selected[2] in by_place:
            pushes = {lie: self._push(key, seat, lie) for lie in by_place[selected[2]]}
            self._offer_other_halves(selected[2], pushes, seat)
            return
        for place, lies in by_place.items():
            if len(lies) == 1:
                self.at[place].append(self._push(key, seat, lies[0]))
            else:
                self.at[place].append(self._first_half(place, selected[:2], seat))

    def _push(self, key: str, seat: int, lie: Lie) -> Action:
        state, room = self.state, room_entered(self.state.crowds[seat], lie)
        collects = seat == state.seat and state.has_crowd_chit_for(seat, room)
        ghost = layout.crowd_piece(self.hall, seat, lie, ghost=True)
        return self._use(use(key, f"{MARKS[seat]} {lie_words(lie)}"), ghost, [room] * collects)


def _by_place(lies: Iterable[Lie]) -> dict[str, list[Lie]]:
    found: dict[str, list[Lie]] = defaultdict(list)
    for lie in lies:
        found[lie[0]].append(lie)
        if lie[1] != lie[0]:
            found[lie[1]].append(lie)
    return found
