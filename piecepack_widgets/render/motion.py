"""Animation, as the difference between two lists of pieces."""

from __future__ import annotations

from collections.abc import Sequence

from ..engine.scene import Alike, Piece


class Transition:
    """Pieces with an id slide, new ones fade in, and departed ones fade out."""

    def __init__(self, before: Sequence[Piece], after: Sequence[Piece]) -> None:
        was, now = set(before), set(after)
        left = [piece for piece in before if piece not in now]
        origins = {piece.id: piece for piece in left if piece.id is not None}
        # Scenery that replaces other scenery, such as a count, would flicker if it faded.
        scenery_grows = all(piece.id is not None for piece in left)
        staying = {piece.id for piece in after}
        self._pieces = list(after)
        self._moves: list[tuple[int, Piece, Piece]] = []
        for at, piece in enumerate(after):
            if piece not in was and (piece.id is not None or scenery_grows):
                arriving = piece._replace(size=piece.size * 0.8, opacity=0)
                name = piece.id
                if isinstance(name, Alike) and name not in origins:
                    like = (o for o in origins if isinstance(o, Alike) and o.art is name.art)
                    name = next((other for other in like if other not in staying), name)
                self._moves.append((at, origins.pop(name, arriving), piece))
        for piece in origins.values():
            gone = piece._replace(size=piece.size * 1.3, opacity=0)
            self._moves.append((len(self._pieces), piece, gone))
            self._pieces.append(piece)

    @property
    def is_still(self) -> bool:
        return not self._moves

    def at(self, share: float) -> list[Piece]:
        pieces = self._pieces[:]
        for at, start, end in self._moves:
            turn = (end.angle - start.angle + 180) % 360 - 180
            pieces[at] = end._replace(
                x=between(start.x, end.x, share),
                y=between(start.y, end.y, share),
                size=between(start.size, end.size, share),
                angle=start.angle + turn * share,
                opacity=between(start.opacity, end.opacity, share),
            )
        return pieces


def between(start: float, end: float, share: float) -> float:
    return start + (end - start) * share
