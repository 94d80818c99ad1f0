"""Dragging a piece, which is another way to make the clicks that a scene offers."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..engine.scene import Action, Alike, Piece
from ..shapes import Point
from .offer import Offer, covers


class Grip(NamedTuple):
    """A piece that can be dragged, and the click that picks it up if it needs one."""

    piece: Piece
    pick_up: Action | None


def grips(offer: Offer) -> list[Grip]:
    """The pieces that legal actions name, and the top one on each spot that a click selects."""
    pieces = [piece for piece in offer.scene.pieces if piece.id is not None]
    offered = [(spot, action) for spot in offer.targets for action in offer.legal(spot.attempts)]
    named = {action.piece for _, action in offered}
    found = {piece.id: Grip(piece, None) for piece in pieces if piece.id in named}
    for spot, action in offered:
        if action.moves or action.autoplay or action.select is None:
            continue
        meant = (piece for piece in reversed(pieces) if action.piece in (None, piece.id))
        there = [piece for piece in meant if covers(spot, (piece.x, piece.y))]
        own = [p for p in there if not isinstance(p.id, Alike) or p.seat in (None, offer.seat)]
        for at, piece in enumerate(own or there):
            if not at or isinstance(piece.id, Alike):  # a board lays those side by side
                found[piece.id] = Grip(piece, action)
    return list(found.values())


def dropped(offer: Offer, grip: Grip, point: Point) -> Sequence[Action]:
    """What letting go there can mean. `offer` is the one after the piece was picked up."""
    for spot in reversed(offer.targets):
        if covers(spot, point) and not covers(spot, (grip.piece.x, grip.piece.y)):
            legal = offer.legal(spot.attempts)
            named = [action for action in legal if action.piece == grip.piece.id]
            unnamed = [a for a in legal if grip.pick_up and a.moves and a.piece is None]
            if named or unnamed:
                return named or unnamed
    return ()
