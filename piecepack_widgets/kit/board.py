"""What every board can do: name its places, find routes, draw itself and take clicks."""

from __future__ import annotations

import math
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any, Generic, TypeVar, cast

from ..engine.additions import additions
from ..engine.discretion import believable
from ..engine.scene import Action, Card, Panel, Piece, Scene, Spot, Tone, View
from ..engine.secrets import HIDDEN
from ..engine.state import Move, State
from ..engine.wording import brief
from ..shapes import Art, Box, Point, union
from . import floors
from .areas import Area, covering
from .clicks import add_moves
from .piles import count_height, laid_out
from .playable import Playable
from .routes import Reach, reach
from .squares import Square
from .tags import add_fields
from .tokens import token

P = TypeVar("P")
_Content = Art | int | None
_ABSTRACT = "kit.Board is only what boards share. For one of your own, subclass kit.Graph."


class UnknownPlace(ValueError):
    """A board was asked about a place that it lacks."""


class Board(Generic[P]):
    """`beside[place]` is a place's neighbours, and its keys are the places."""

    beside: Mapping[P, tuple[P, ...]]
    _is_round = False

    def cells(self, place: P) -> tuple[Square, ...]:
        raise NotImplementedError(_ABSTRACT)

    def floor(self) -> Sequence[Piece]:
        """The empty board."""
        raise NotImplementedError(_ABSTRACT)

    def bounds(self) -> Box:
        """What a scene of it must have in view."""
        raise NotImplementedError(_ABSTRACT)

    def _has(self, place: Any) -> bool:
        return isinstance(place, str) and place in self.beside

    def _require(self, places: Iterable[P]) -> None:
        for place in places:
            if place not in self.beside:
                raise self._no_such(place)

    def _no_such(self, place: object) -> ValueError:
        error = UnknownPlace(f"The board has no place {brief(place)}.")
        if self.beside:
            error.add_note(f"Its places have names such as {next(iter(self.beside))!r}.")
        return error

    def distances(self, *origins: P) -> Reach[P]:
        """The steps from the nearest origin to each place. It is cached, so do not change it."""
        try:
            return _distances(self, origins)
        except TypeError:  # looked into only now, as bots ask at every move
            if origins and isinstance(origins[0], list | set):
                raise TypeError("Give each origin by itself, as in distances(*places).") from None
            raise

    def route(self, start: P, goal: P, avoid: Container[P] = ()) -> list[P] | None:
        """The places of a shortest way, from the start to the goal, or None."""
        self._require([start])
        if not self._has(goal):
            raise self._no_such(goal)
        found = reach([start], self.beside, avoid=avoid)
        return found.route(goal) if goal in found else None

    # Drawing.

    @cached_property
    def _areas(self) -> dict[P, tuple[Area, ...]]:
        return {}

    def areas(self, place: P) -> tuple[Area, ...]:
        """Rectangles that cover a place, the roomiest first."""
        if not (found := self._areas.get(place)):
            found = self._areas[place] = covering(self.cells(place))
        return found

    def centre(self, place: P) -> Point:
        roomiest = (self._areas.get(place) or self.areas(place))[0]
        return roomiest.x, roomiest.y

    def doorway(self, place: P, other: P) -> Square:
        """The cell of a place that is nearest to another place."""
        cells = self.cells(place)
        return min(cells, key=lambda c: math.dist(c, self.centre(other))) if cells[1:] else cells[0]

    def trail(self, route: Sequence[P]) -> list[Piece]:
        """An arrow along a route, for an action's `preview`."""
        legs = ((self.doorway(a, b), self.doorway(b, a)) for a, b in pairwise(route))
        return floors.trail([point for leg in legs for point in leg])

    def _repr_png_(self) -> bytes:
        """A notebook shows the empty board."""
        from ..render.still import picture, png

        left, top, right, bottom = bounds = self.bounds()
        scale = min(720 / (right - left), 520 / (bottom - top), 64)
        size = math.ceil((right - left) * scale), math.ceil((bottom - top) * scale)
        return png(picture(Scene(self.floor(), bounds=bounds), *size))

    # Clicking.

    def spots(
        self, place: P, attempts: Sequence[Action | Move] = (), label: str = "", tone: Tone = "go"
    ) -> list[Spot]:
        is_round, caption = self._is_round, self._caption(place)
        return [
            Spot(x, y, attempts, label, width, height, tone, is_round=is_round, caption=caption)
            for x, y, width, height in self.areas(place)
        ]

    def _caption(self, place: P) -> Box | None:
        return None

    def clickable(
        self,
        scene: Scene,
        game: Playable,
        state: State,
        view: View,
        besides: Container[type[Move]] = (),
        label: Callable[[Any], str] = lambda move: "",
    ) -> Scene:
        """Add the candidates to a scene, but for the classes of move that it offers already.

        A move is clicked at its `place`, after a click at its `start` if it has one too. Any other
        move is a button. `label` may give a move other words than its notation. The fields that
        house rules have added to the state are shown too.
        """
        add_fields(scene, additions(cast(Any, game), state), view, self._areas_if_laid)
        if view.acting:
            state = believable(game, state, view.seat)
            others = (move for move in game.candidates(state) if type(move) not in besides)
            judged = (
                (Action([move], label(move)), game.why_not(state, move) is None) for move in others
            )
            add_moves(scene, judged, view, lambda p: self.areas(p) if self._has(p) else ())
        return scene

    def _areas_if_laid(self, place: Any) -> tuple[Area, ...]:
        return self.areas(place) if self._has(place) and place in self.beside else ()

    def scene(
        self,
        game: Playable,
        state: State,
        view: View,
        pieces: Mapping[P, _Content | Sequence[_Content]] | Sequence[P | list[P] | None],
        prompt: str = "",
        panels: Sequence[Panel] = (),
        hand: Sequence[Card] = (),
        markings: Mapping[P, Art] | None = None,
        label: Callable[[Any], str] = lambda move: "",
    ) -> Scene:
        """A whole scene. Each place in `pieces` holds art, a seat for its token, or a list.

        `pieces` may also list each seat's place or places. `markings` are painted on the board.
        """
        drawn, in_view = [*self.floor()], [self.bounds()]
        self._require(markings or ())
        for place, art in (markings or {}).items():
            drawn.append(Piece(self._marking(place, art), *self.centre(place)))
        if odd := [card for card in hand if not isinstance(card, Card)]:
            raise TypeError(f"A hand lists pw.Card(title, text, art), not {brief(odd[0])}.")
        badge = count_height(in_view[0])
        for place, held in (pieces if hasattr(pieces, "items") else _by_place(pieces)).items():
            if place is HIDDEN:
                continue
            if not self._has(place):
                raise self._no_such(place)
            if place not in self.beside:  # a square of a ground that is not laid
                x, y = self.centre(place)
                in_view.append((x - 0.6, y - 0.6, x + 0.6, y + 0.6))
            several: Any = held if type(held) in (list, tuple) else [held]
            items = [item for item in several if item is not None]
            drawn += laid_out(place, items, self._stage(place), len(view.names), badge)
        spots = [spot for place in self._labelled() for spot in self.spots(place, (), str(place))]
        is_by_seat = not hasattr(pieces, "items") and len(pieces) > 0
        has_counters = is_by_seat or any(piece.seat is not None for piece in drawn)
        if has_counters and all(panel.seat is None for panel in panels):  # say who has which
            seats = (Panel(name, (), token(seat), seat) for seat, name in enumerate(view.names))
            panels = [*seats, *panels]
        scene = Scene(drawn, spots, panels, prompt, hand=hand, bounds=union(in_view))
        return self.clickable(scene, game, state, view, label=label)

    def _marking(self, place: P, art: Art) -> Art:
        return art

    def _stage(self, place: P) -> Area:
        """Where a place's pieces stand."""
        return self.areas(place)[0]

    def _labelled(self) -> Iterable[P]:
        return self.beside


def _by_place(places: Sequence[Any]) -> dict[Any, list[int]]:
    seats: dict[Any, list[int]] = {}
    for seat, own in enumerate(places):
        for place in own if isinstance(own, list) else [own]:
            if place is not None:
                seats.setdefault(place, []).append(seat)
    return seats


@lru_cache(maxsize=160)
def _distances(board: Board[P], origins: tuple[P, ...]) -> Reach[P]:
    board._require(origins)
    return reach(origins, board.beside)
