"""What goes into a game's printout, and turning that into a PDF."""

from __future__ import annotations

import json
import os
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import fields, is_dataclass
from importlib.resources import files
from typing import Any

import typst

from ..engine.about import declarations, game_code, uses_a_piecepack
from ..engine.additions import description
from ..engine.clashes import ours
from ..engine.components import Components, Part
from ..engine.game import AnyGame, GameLike, changed_options
from ..engine.scene import Card, Piece, View
from ..engine.wording import brief, name_in_words
from ..match.files import write_whole
from ..match.match import Match, game_of, public_scene
from ..match.scenery import empty_board
from ..match.words import checked_names
from ..render.camera import aspect
from ..render.fonts import font_folder, letters_with_no_font
from ..shapes import Box, rect
from ..teaching.manuscript import Illustration, Manuscript
from .cutouts import cutout_leaves
from .inking import inked, outline, window
from .pages import Leaf, Paper, Side, Writing, paper_named
from .piecepack import piecepack_parts
from .tiling import board_leaves

_SUMMARY_CARD = (90, 72)
_FIGURE_WIDTH, _FIGURE_CLOTH = 120, "#e9e7e1"
_CLOSE_UP = 8.5  # the least width of a close-up, in squares
_CLOSE_UP_ASPECT = 1.8
_ON_PAPER = {"True": "yes", "False": "no", "\u2026": "as printed here"}
_LONGEST_CODE = 900  # characters


def print_and_play(
    game: GameLike | Match,
    path: str | os.PathLike[str],
    paper: str = "A4",
    *,
    piecepack: bool = True,
) -> None:
    """Write a PDF of the rulebook, a playtest sheet, the board and the pieces, for A4 or Letter.

    With `piecepack=False`, a game that is played with one is printed without it.
    """
    if not os.fspath(path).lower().endswith(".pdf"):
        raise ValueError(
            f"The file's name must end in .pdf, and {brief(os.fspath(path))} does not."
        )
    game = game_of(game)
    write_whole(path, printout(game, paper, piecepack))


def printout(game: AnyGame, paper_name: str, with_piecepack: bool) -> bytes:
    paper, book = paper_named(paper_name), Manuscript(game)
    # These come first, because they may refuse a game as too large.
    batches = [(name, leaves) for name, leaves in _batches(book, paper, with_piecepack) if leaves]
    data = _rulebook(book) | {"paper": paper, "batches": batches}
    pictures: dict[str, int] = {}
    told = json.dumps([_as_data(data, pictures), list(pictures)], ensure_ascii=False)
    if missing := letters_with_no_font(told):
        warnings.warn(
            f"No font on this machine has {' '.join(missing[:12])}, so the PDF may show boxes.",
            stacklevel=3,
        )
    pdf = typst.compile(
        files(__package__).joinpath("printout.typ").read_bytes(),
        font_paths=typst.Fonts(font_paths=[font_folder()]),
        sys_inputs={"data": told.encode(errors="replace").decode()},
    )
    assert isinstance(pdf, bytes)
    return pdf


def _batches(
    book: Manuscript, paper: Paper, with_piecepack: bool
) -> Iterator[tuple[str, list[Leaf]]]:
    game, boxes = book.game, declarations(book.game, Components)
    if box := next((box for box in boxes[::-1] if box.square), None):
        pieces = box.board(game) if box.board else empty_board(game).pieces
        yield "The board", board_leaves(pieces, box.square or 0, paper) if pieces else []
    elif not uses_a_piecepack(game):
        yield "The opening position", [_opening(game, paper)]
    name = "Cards and pieces"
    yield name, cutout_leaves([*_parts(game, boxes), *_summary_cards(book)], name, paper)
    if with_piecepack and uses_a_piecepack(game):
        yield "A piecepack", cutout_leaves(piecepack_parts(), "A piecepack", paper)


def _parts(game: AnyGame, boxes: Sequence[Components]) -> Iterator[Part]:
    for box in boxes:
        for part in box.parts(game) if callable(box.parts) else box.parts:
            if not isinstance(part, Part):
                raise ValueError(f"parts must hold only kit.Part, not {brief(part)}.")
            yield part


def _summary_cards(book: Manuscript) -> list[Part]:
    card = Card(f"{book.game.title} in short", "\n".join(book.summary))
    return [Part("Summary cards", card, book.game.players * bool(book.summary), size=_SUMMARY_CARD)]


def _opening(game: AnyGame, paper: Paper) -> Leaf:
    """As large as one sheet allows, so that coins can stand in for the pieces."""
    match, room = Match(game, 0), paper.room
    pieces = public_scene(match).pieces
    if not pieces:
        words = description(game, match.state, View(None, match.names))
        return Leaf(Side("The opening position", writings=[Writing(room, "", words)]))
    left, top, right, bottom = outline(pieces)
    short, long = sorted((right - left, bottom - top))
    square = min((room.width - 5) / (short or 1), (room.height - 5) / (long or 1))
    [leaf] = board_leaves(pieces, square, paper)
    leaf.front.heading = "The opening position"
    return leaf


def _rulebook(book: Manuscript) -> dict[str, Any]:
    game, changed = book.game, changed_options(book.game)
    lines, board = book.contents
    code = game_code(game)
    return {
        "title": str(game.title),
        "blurb": str(ours(game).blurb or ""),
        "credit": book.credit,
        "changes": [
            f"{name_in_words(name)}: {_ON_PAPER.get(value, value)}"
            for name, value, _ in book.options
            if name in changed
        ],
        "summary": book.summary,
        "components": lines,
        "board": [_figure(board)] if board and not uses_a_piecepack(game) else [],
        "sections": [
            {
                "title": section.title,
                "rules": [
                    {"title": r.title, "text": r.text, "ruling": bool(r.ruling), "why": r.why}
                    for r in section.rules
                ],
                "figures": list(map(_figure, section.figures)),
            }
            for section in book.sections
        ],
        "seats": checked_names(game, None),
        "code": code if len(code) <= _LONGEST_CODE else "",
    }


def _figure(figure: Illustration) -> dict[str, Any]:
    scene = figure.scene
    view = left, top, right, bottom = _close_up(scene.extent(), figure.focus)
    reach = 4 * max(right - left, bottom - top)
    cloth = Piece(rect(0, 0, reach, reach, _FIGURE_CLOTH), (left + right) / 2, (top + bottom) / 2)
    svg = window([cloth, *inked(scene.pieces)], view, _FIGURE_WIDTH, _FIGURE_WIDTH / aspect(view))
    return {"svg": svg, "caption": figure.caption, "is_wide": aspect(view) > 1.4}


def _close_up(whole: Box, focus: Box | None) -> Box:
    """A whole hall in one column would be too small to show what moved."""
    if not focus:
        return whole
    width = max(_CLOSE_UP, focus[2] - focus[0] + 1, (focus[3] - focus[1] + 1) * _CLOSE_UP_ASPECT)
    height = width / _CLOSE_UP_ASPECT
    if width >= whole[2] - whole[0]:
        return whole
    left = max(min((focus[0] + focus[2] - width) / 2, whole[2] - width), whole[0])
    top = max(min((focus[1] + focus[3] - height) / 2, whole[3] - height), whole[1])
    return left, top, left + width, top + height


def _as_data(value: Any, pictures: dict[str, int]) -> Any:
    """Records become dicts. A picture that is used many times is sent once, and numbered."""
    if is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in fields(value)}
    elif hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, list | tuple):
        return [_as_data(item, pictures) for item in value]
    if not isinstance(value, dict):
        return value
    data = {key: _as_data(item, pictures) for key, item in value.items()}
    if "svg" in data:
        data["svg"] = pictures.setdefault(data["svg"], len(pictures)) if data["svg"] else None
    return data
