"""A position as plain data: what to draw, and what a click on it tries.

A scene has units of its own, usually one for each square. The board scales it to fit.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from itertools import takewhile
from numbers import Real
from typing import Literal, NamedTuple

from ..shapes import Art, Box, union
from .chance import Die
from .state import Move
from .wording import plainly

FELT = "#24443f"
Tone = Literal["go", "risk", "pick", "quiet"]


def _as_text(value: object) -> str:
    """A number or a list will do for text, so that nothing which draws has to allow for it."""
    return value if isinstance(value, str) else "" if value is None else plainly(value)


def _as_remark(value: object) -> str:
    """Text that may be left out, as by `is_last and "Finish"`."""
    return "" if isinstance(value, Real | list | tuple) and not value else _as_text(value)


@dataclass(frozen=True)
class View:
    """Who is looking.

    `seat` may see its own secrets; None is an onlooker. `acting` is true when the viewer is to
    move, and only then are spots' actions and buttons used, so a scene may otherwise skip them.
    `selected` is the `select` of the last action clicked in this turn.
    """

    seat: int | None
    names: tuple[str, ...]
    acting: bool = False
    selected: Hashable = None


class Piece(NamedTuple):
    """Art at a place. With an `id` it slides between scenes, and is marked when it has changed.

    Pieces are drawn in order. Highlights go just under the first piece that has an id, so list
    the scenery first.
    """

    art: Art
    x: float
    y: float
    id: Hashable = None
    size: float = 1
    angle: float = 0
    seat: int | None = None  # the owner, who needs no reminder that it moved
    opacity: float = 1


class Alike(NamedTuple):
    """The id of a piece that is known only by its art and place. It slides from a like one."""

    art: Art
    place: Hashable
    copy: int


@dataclass(slots=True)
class Action:
    """What one click tries: some moves in a row, and then a selection.

    The moves stop early when chance falls or the decision passes to another seat. The action is
    legal if its first move is, or if it has none. `preview` is drawn while it is pointed at.
    With `autoplay`, a bot then finishes the turn. `piece` is the id of a piece that can be dragged
    to the action's spot, in place of a click there.
    """

    moves: Sequence[Move] = ()
    label: str = ""
    _: KW_ONLY
    select: Hashable = None
    preview: Sequence[Piece] = ()
    autoplay: bool = False
    piece: Hashable = None

    def __post_init__(self) -> None:
        if isinstance(self.moves, Move):
            self.moves = (self.moves,)
        self.label = _as_remark(self.label)


def as_action(attempt: Action | Move) -> Action:
    return attempt if isinstance(attempt, Action) else Action((attempt,))


@dataclass(slots=True)
class Spot:
    """A rectangle, centred on (x, y), that can be clicked. Later spots lie over earlier ones.

    List illegal attempts too: if none is legal, the first is explained. If several are legal, a
    menu appears. `tone` is how it lights up: a safe move, a gamble, a choice, or not at all.
    With `is_round` it lights up as a disc. A click in the box of its `caption` is a click on it.
    """

    x: float
    y: float
    attempts: Sequence[Action | Move] = ()
    label: str = ""
    width: float = 1
    height: float = 1
    tone: Tone = "go"
    _: KW_ONLY
    is_round: bool = False
    caption: Box | None = None

    def __post_init__(self) -> None:
        self.label = _as_remark(self.label)


@dataclass(slots=True)
class Row:
    """A line of a panel. Icons fill a unit square about the origin; `text` says the same."""

    label: str
    text: str = ""
    icons: Sequence[Art] = ()

    def __post_init__(self) -> None:
        self.label = _as_text(self.label)
        self.text = _as_text(self.text)


@dataclass(slots=True)
class Panel:
    """A box beside the board, such as a seat's coins or the stacks.

    Its `cards` show as icons, and can be read by pointing at them. They cannot be played.
    """

    title: str
    rows: Sequence[Row] = ()
    icon: Art | None = None
    seat: int | None = None
    _: KW_ONLY
    cards: Sequence[Card] = ()

    def __post_init__(self) -> None:
        self.title = _as_text(self.title)


@dataclass(slots=True)
class Card:
    """A card in the viewer's hand. If no attempt is legal, it shows the first one's refusal."""

    title: str
    text: str = ""
    art: Art | None = None
    attempts: Sequence[Action | Move] = ()
    note: str = ""
    spent: bool = False

    def __post_init__(self) -> None:
        self.title = _as_text(self.title)
        self.text = _as_remark(self.text)
        self.note = _as_remark(self.note)


@dataclass(slots=True)
class Scene:
    """`prompt` says what the seat to move can do. A button is shown only while it is legal.

    A legal move that no spot, card or button starts with gets a button of its own. A scene that
    hides moves behind a selection sets `complete`, to say that it offers them all itself.
    """

    pieces: Sequence[Piece] = ()
    spots: Sequence[Spot] = ()
    panels: Sequence[Panel] = ()
    prompt: str = ""
    _: KW_ONLY
    buttons: Sequence[Action | Move] = ()
    hand: Sequence[Card] = ()
    bounds: Box | None = None  # what must be in view; by default, every piece and spot
    background: str = FELT
    complete: bool = False
    dice: Sequence[tuple[Die, int]] | None = None  # by default, what the move shown has rolled

    def __post_init__(self) -> None:
        self.prompt = _as_remark(self.prompt)

    def actions(self) -> Iterator[Action]:
        """Everything that can be tried, legal or not."""
        yield from map(as_action, self.buttons)
        for card in self.hand:
            yield from map(as_action, card.attempts)
        for spot in self.spots:
            yield from map(as_action, spot.attempts)

    def extent(self) -> Box:
        if self.bounds:
            return self.bounds
        boxes = [piece_box(piece) for piece in self.pieces]
        boxes += [
            (s.x - s.width / 2, s.y - s.height / 2, s.x + s.width / 2, s.y + s.height / 2)
            for s in self.spots
        ]
        (left, top, right, bottom), margin = union(boxes or [(0, 0, 1, 1)]), 0.25
        return left - margin, top - margin, right + margin, bottom + margin


def scenery_of(scene: Scene) -> list[Piece]:
    """The empty board: all that comes before a piece with an id."""
    return list(takewhile(lambda piece: piece.id is None, scene.pieces))


def piece_box(piece: Piece) -> Box:
    """A box that holds the piece, however it is turned."""
    left, top, right, bottom = piece.art.box
    if piece.angle:
        right = bottom = (max(-left, right) ** 2 + max(-top, bottom) ** 2) ** 0.5
        left = top = -right
    x, y, size = piece.x, piece.y, piece.size
    return x + left * size, y + top * size, x + right * size, y + bottom * size
