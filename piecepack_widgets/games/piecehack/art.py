"""What PieceHack adds to a piecepack."""

from piecepack_widgets.shapes import rect

DANGER = rect(0, 0, 0.95, 0.95, "#c0281c1c", "#c0281c", 0.045, radius=0.04)
