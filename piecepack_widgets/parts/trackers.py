"""Rows of coins for panels."""

from functools import cache

from ..engine.scene import Row
from ..engine.shapes import Art, circle


@cache
def _empty_place() -> Art:
    return circle(0, 0, 0.38, "#80808022", "#80808088", 0.05)


def tracker(label: str, token: Art, held: int, most: int) -> Row:
    """Tokens held, then an empty place for each one missing."""
    return Row(label, f"{held}/{most}", [token] * held + [_empty_place()] * (most - held))
