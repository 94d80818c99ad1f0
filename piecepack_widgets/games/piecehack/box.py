"""What is in PieceHack's box."""

from piecepack_widgets.kit import Components

BOX: Components = Components(
    "One piecepack: its 24 tiles in a bag, one pawn and one die",
    "Its coins: {health:sun}, 6 arms and 6 crowns",
    time="5 to 15 minutes",
    piecepack=True,
)
