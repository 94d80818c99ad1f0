"""What clicks try in the ordinary course of a turn."""

from __future__ import annotations

from ...engine.scene import Action
from ...engine.state import Move
from ...engine.wording import count
from . import layout
from .choices import Choices
from .hall import Lie, lie_name
from .movement import crowd_routes, pawn_routes
from .state import COLLECT, END_TURN, ROLL, STOP_CROWD, STOP_PAWN, SetDie, shift, walk
from .words import prize


class TurnChoices(Choices):
    def offer(self) -> None:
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
            die = self.game.die_to_set(state)
            self.buttons += [Action([SetDie(n)], f"Set a {die.name} die to {n}") for n in die.faces]
        if state.on_offer and not self.hints:
            self.at[state.on_offer].insert(0, collect)
        self.offer_browsing()

    def _offer_walks(self) -> None:
        state = self.state
        here, routes = state.pawns[state.seat], pawn_routes(self.game, state)
        for place, route in routes.items():
            collects = place != state.on_offer and self.collects(
                state.has_swag_for(state.seat, place)
            )
            if place != here or collects:
                self.at[place].append(self.walk(route, collects))
            if collects:
                self.prizes.add(place)
        for bump in self.uses.get("glove", ()):
            self.at[self.place_of(bump)].append(self.use(bump))
        for there in (*self.hall.beside[here], *self.hall.diagonals[here]):
            one_click = there in routes and (len(routes[there].places) == 1 or not state.inside)
            if not one_click and self.game.why_not(state, walk(there)) is None:
                self.at[there].append(Action([walk(there)], f"Take one step, onto {there}"))

    def _offer_shifts(self) -> None:
        seat = self.state.seat
        routes, collecting = crowd_routes(self.hall, self.state, seat, self.state.crowd_steps)
        if not self.collects(bool(collecting)):
            collecting = {}

        def action(lie: Lie) -> Action:
            route = collecting.get(lie) or routes[lie]
            moves: list[Move] = list(map(shift, route))
            label = f"Move the crowd to {lie_name(lie)}"
            if lie in collecting:
                moves.append(COLLECT)
                label += ", and collect a crowd chit"
            ghost = layout.crowd_piece(self.hall, seat, lie, ghost=True)
            return Action(moves, f"{label} ({count(len(route), 'step')})", preview=[ghost])

        self.offer_lies(seat, routes | collecting, action, collecting)

    def meaning(self, place: str) -> Move:
        state, hall = self.state, self.hall
        if state.phase != "crowd":
            return (
                COLLECT if place == state.pawns[state.seat] and place in hall.rooms else walk(place)
            )
        if self.hints:
            return shift(hall.lie(self.selected.half, place))
        steps = hall.crowd_steps[state.crowds[state.seat]]
        return shift(next((lie for lie in steps if place in lie), (place, place)))
