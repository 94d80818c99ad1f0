"""What clicks try once a card has been picked up."""

from __future__ import annotations

from collections import defaultdict

from ...engine.scene import Action
from ...engine.state import Move
from . import layout
from .choices import Choices
from .hall import Lie, room_entered
from .movement import Route
from .reusable import read_shift, read_step
from .state import SEAT_OF, Use, use

_JUMPS = ("rocket", "key", "mask")  # these put your own pawn on the place that is clicked
_PUSHES = {"magnet": "pawn", "bullhorn": "crowd"}


class Aiming(Choices):
    def offer(self) -> bool:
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
        collects = self.collects(seat == self.state.seat and self.state.has_swag_for(seat, place))
        return self.use(move, layout.ghost_pawn(self.hall, seat, place), place if collects else "")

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
            ghost = layout.crowd_piece(self.hall, seat, lie, ghost=True)
            return self.use(moves[lie], ghost, lie[0] if lie in collecting else "")

        self.offer_lies(seat, moves, action, collecting)

    def meaning(self, place: str) -> Move | None:
        card, mark, half, _ = self.selected
        if card in ("rocket", "key"):
            return use(card, place)
        if mark:
            places = self.hall.lie(half, place) if half else (place,)
            return use(card, " ".join([mark, *places]))
        return None
