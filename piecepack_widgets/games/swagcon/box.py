"""What is in SwagCon's box, and how it is printed. Sizes are in millimetres."""

from collections.abc import Iterator

from piecepack_widgets import Card, Piece
from piecepack_widgets.kit import Components, Part
from piecepack_widgets.shapes import INK, Art, text

from . import art
from .board import CROWD_BOOTHS, VendorHall
from .state import Swag, SwagGame

_SQUARE, _CHIT, _SIGN = 25, 20, (46, 22)
_USUAL_DICE = {4, 6, 8, 10, 12}


def _chit(kind: Swag, is_fresh: bool) -> Art:
    words = kind.name if is_fresh else f"{kind.name}: used"
    return Art(art.chit(kind, is_fresh), text(words, 0, 0.66, 0.2, bold=True, width=1.3))


def _sign(game: SwagGame, kind: Swag) -> Card:
    does = "It only scores." if kind.key in game.switched_off else kind.text
    return Card(kind.name, does, art.chit(kind))


def _parts(game: SwagGame) -> Iterator[Part]:
    about = "Shuffle them and deal one to each booth. Then put each sign's chits in its booth."
    signs = [_sign(game, game.swag[key]) for key in game.opening_stock]
    crowds = Card("Crowds", "A crowd chit for each player.", art.people(art.CROWD_BOOTH))
    signs += [crowds] * CROWD_BOOTHS
    signs += [Card("Vacant")] * (len(game.hall.booths) - len(signs))
    yield from (Part("Booth signs", sign, size=_SIGN, about=about) for sign in signs)
    about = "Round ones are reusable. Turn a square one over when it is used."
    for key, chits in game.opening_stock.items():
        kind = game.swag[key]
        back = _chit(kind, kind.reusable or not kind.phases)
        yield Part("Swag chits", _chit(kind, True), chits, size=_CHIT, back=back, about=about)
    seats = range(game.players)
    yield from (Part("Crowd chits", art.crowd_chit(s), CROWD_BOOTHS, size=15) for s in seats)
    odd = {*game.pawn_dice, *game.crowd_dice} - _USUAL_DICE
    about = "For a die that you lack, roll a larger one until it shows a number that fits."
    yield from (Part("Pawns", art.pawn(s), size=_CHIT, about=about * bool(odd)) for s in seats)
    yield from (Part("Crowds", art.crowd(s), size=(2 * _SQUARE - 4, _SQUARE - 3)) for s in seats)


class _PaperHall(VendorHall):
    """With lines between the squares and a pale title area, which show without colour."""

    tiles, frame, joint = ("#e9edf1", "#dfe5ea"), "#7f889c", 0.04


def _board(game: SwagGame) -> list[Piece]:
    return art.scenery(_PaperHall(game.hall.plan), "#fbeec4", (INK, INK))


BOX: Components = Components(
    "The hall, and {stock_in_words}",
    "For each player: a pawn, a crowd, 4 crowd chits and a summary card",
    "For the pawns, {pawn_dice_in_words}; for the crowds, {crowd_dice_in_words}",
    time="20 to 40 minutes, by the designer's estimate",
    parts=_parts,
    square=_SQUARE,
    board=_board,
)
