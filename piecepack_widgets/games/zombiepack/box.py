"""What is in ZombiePack's box, and what must be printed beyond one piecepack."""

from collections.abc import Iterator

from piecepack_widgets.kit import Components, Part, piecepack
from piecepack_widgets.shapes import Art, text

from . import art
from .state import PAWN_SUITS, ZombieGame

_COIN, _COINS_A_SUIT = 21.05, 6  # millimetres, with the margin


def _parts(game: ZombieGame) -> Iterator[Part]:
    about = "One piecepack has too few coins for this variant."

    def coins(suit: str, number: int) -> Part:
        face = piecepack.coin_back(suit)
        return Part("More coins", face, max(number, 0), size=_COIN, back=face, about=about)

    more = game.zombies - _COINS_A_SUIT * (4 if game.treehouse else 2)
    yield from (coins("crowns", (more + 1) // 2), coins("moons", more // 2))
    if not game.treehouse:
        yield coins("suns", game.players * game.health - _COINS_A_SUIT)
        yield coins("arms", game.players * game.arms - _COINS_A_SUIT)
        return
    for suit in PAWN_SUITS[: game.players]:
        for word, pyramid in zip(("health", "arms"), art.pyramids(suit), strict=True):
            owner = piecepack.pawn(suit).at(0.42, -0.2, 0.5)
            face = Art(pyramid, owner, text(word, 0.1, 0.64, 0.3, bold=True))
            yield Part("Pyramids", face, getattr(game, word), size=_COIN)


BOX: Components = Components(
    "One piecepack: its 24 tiles, {players:pawn} and 2 dice",
    "{zombies:coin} to be zombies",
    "For each player, {treehouse?two colours of Treehouse pyramid|{health:sun coin} and "
    "{arms:arms coin}}",
    time="10 to 20 minutes",
    parts=_parts,
    piecepack=True,
)
