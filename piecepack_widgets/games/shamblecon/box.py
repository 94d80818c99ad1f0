"""What is in Shamble-Con's box, and how it is printed. Sizes are in millimetres."""

from collections.abc import Iterator

from piecepack_widgets import Card, Piece
from piecepack_widgets.kit import Components, Part
from piecepack_widgets.shapes import INK, WHITE, Art, rect, text

from . import art
from .board import CARD_TYPES, SEAT_NAMES
from .state import ShambleGame

_FIGURE = 13  # a small square holds three each way
_CARD, _LARGE_DISC = (37, 52), 22
_TURN_OVER = "Turn one over when it falls."


def _fallen(figure: Art) -> Art:
    """A flat token looks the same from every chair, so a word says that it is lying."""
    word = Art(rect(0, 0, 1.06, 0.36, INK), text("down", 0, 0, 0.3, WHITE, bold=True))
    return Art(figure.at(0, -0.12, 0.9, -90), word.at(0, 0.42))


def _parts(game: ShambleGame) -> Iterator[Part]:
    hall, starts = game.hall, game.start_numbers
    about = "Sort them by their backs, and shuffle each pile."
    for kind, stack in zip(CARD_TYPES, hall.stacks, strict=True):
        icon = art.type_icon(kind)
        pile = Card(kind.capitalize(), art=icon)
        for area in stack:
            card = Card(hall.titles[area], f"A {kind}", icon)
            yield Part("Objective cards", card, size=_CARD, back=pile, about=about)
    about = "Each player has one shape: " + ", ".join(
        f"{SEAT_NAMES[start]} the {art.SHAPE_NAMES[start]}" for start in starts
    )
    about += ". Your start is the EXIT with your shape and its number"
    for start in starts:
        for number in range(1, game.objectives + 2):
            face, back = art.pawn(start, number), _fallen(art.pawn(start, number, False))
            yield Part("Pawns", face, size=_FIGURE, back=back, about=f"{about}. {_TURN_OVER}")
    for start in starts:
        yield Part("Small discs", art.paper_disc(start), game.discs, size=_FIGURE)
    for start in starts:
        for number in range(1, game.objectives + 1):
            yield Part("Large discs", art.large_disc(start, number), size=_LARGE_DISC)
    face, back = art.zombie(0, True), _fallen(art.zombie(0, False))
    yield Part("Zombies", face, hall.horde, size=_FIGURE, back=back, about=_TURN_OVER)


def _board(game: ShambleGame) -> list[Piece]:
    """The rules call the starts by their numbers, which the screen gives only in words."""
    numbers = (
        Piece(text(start, 0, -0.12, 0.24, art.ink_on(start), bold=True), *cell)
        for start in game.start_numbers
        for cell in game.hall.cells(game.hall.starts[start])
    )
    return [*art.scenery(game.hall, game.start_numbers), *numbers]


BOX: Components = Components(
    "The hall, {zombies:zombie} and the objective cards: {cards_in_words}",
    "For each player: {most_pawns:pawn}, {discs?{discs:small disc}, }{objectives:large disc} "
    "with numbers, and a six-sided die",
    time="30 minutes or more",
    parts=_parts,
    square=3 * _FIGURE,
    board=_board,
)
