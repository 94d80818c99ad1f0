"""What ZombiePack adds to a piecepack."""

from functools import cache

from piecepack_widgets.kit.piecepack import COLOURS, coin_back, pyramid
from piecepack_widgets.shapes import INK, WHITE, Art, circle, mix, rect, text

NIGHT = "#2a3340"
_BLUE = COLOURS["arms"]
EXIT_SIGN = Art(
    rect(0, -0.01, 1.88, 1.86, _BLUE + "38", _BLUE, 0.08, radius=0.06),
    rect(0, 0, 0.74, 0.3, _BLUE, WHITE, 0.025, radius=0.07),
    text("EXIT", 0, 0, 0.22, WHITE, bold=True, width=0.62),
)


@cache
def zombie(number: int, treehouse: bool = False) -> Art:
    suits = ("suns", "arms") if treehouse and number % 24 >= 12 else ("crowns", "moons")
    return Art(circle(0, 0.01, 0.55, "#4d5f1ecc"), coin_back(suits[number % 2]))


def pyramids(suit: str) -> tuple[Art, Art]:
    """For a player's health, and for their arms."""
    return pyramid(COLOURS[suit]), pyramid(mix(COLOURS[suit], WHITE, 0.55))


@cache
def steps_badge(steps: int) -> Art:
    return Art(circle(0, 0, 0.17, INK, WHITE, 0.03), text(steps, 0, 0, 0.24, WHITE, bold=True))
