"""Reading a floor plan as people type it, paste it or save it from a spreadsheet."""

from __future__ import annotations

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import dropwhile, groupby, pairwise
from string import ascii_uppercase
from typing import NamedTuple

from .squares import LARGEST_SIDE, Square, column_name, row_and_column

_LONGEST_TEXT = 200_000
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060"))
_FILE_NAME = re.compile(r".*\w\.(txt|csv|tsv|md|map|plan|xlsx?|ods)", re.IGNORECASE)
_WORD = re.compile(r"([^\W\d_])(?!\1)([^\W\d_])(?!\2)[^\W\d_]")  # rooms repeat their letters
_SMALL_WORD = re.compile(r"[A-Za-z][aeiou][a-z]")
_CAPITALISED = re.compile(r"(?!Abc|.a+b+c)(?=.*[aeiouy])[A-Z][a-z]+")  # rooms go on from Z to a
_DOUBLED = re.compile(r"(.)\1(.)\2")
# Five consonants in a row, or capitals in the middle of small letters.
_UNSPEAKABLE = re.compile(r"(?i:[b-df-hj-np-tv-xz]{5})|[a-z][A-Z]{2}|[A-Z]{2}[a-z]{2}")
_HEADING = re.compile(r"#{1,3}( [A-Za-z][a-z]+)+")  # as in Markdown
# A spreadsheet guards a cell such as @ from being a formula, and may give 1 a decimal point.
_DRESSED = re.compile(r"""'(.+)|="(.+)"|(\d)\.0""")
_FEWEST_NUMBERED = 5  # so that 1 to 4 down a side can still be marks


class PlanError(ValueError):
    """What makes a plan unplayable. The editor marks its `cells`."""

    def __init__(self, message: str, cells: Iterable[Square] = ()) -> None:
        super().__init__(message)
        self.cells = tuple(cells)


class _Line(NamedTuple):
    cells: list[str]
    is_split: bool = False  # whether something stood between its cells
    indent: int = 0  # the empty cells before the first
    is_apart: bool = False  # whether an empty line lies between it and most of the plan


def read_plan(text: str, marks: Collection[str], legend: str) -> list[str]:
    """The rows, a character a cell. Every error starts with "board:"."""
    if len(text) > _LONGEST_TEXT:
        raise ValueError(f"board: a plan has at most {LARGEST_SIDE} x {LARGEST_SIDE} cells.")
    text = unicodedata.normalize("NFKC", text).translate(_INVISIBLE)
    if _FILE_NAME.fullmatch(name := text.strip()):
        raise ValueError(
            f"board: {name!r} looks like the name of a file, and text is read as the plan itself. "
            f"Pass pathlib.Path({name!r})."
        )
    if not (lines := _lines_of(text)):
        raise ValueError("board: the plan is empty.")
    rows = _without_headings(_without_captions(lines, marks), marks)
    _check(rows, marks, legend)
    return ["".join(row.cells) for row in rows]


def _lines_of(text: str) -> list[_Line]:
    """All but the empty ones, and those that are only a rule."""
    split = (_split(line if line.strip(" \t-=:|+_") else "") for line in text.splitlines())
    blocks = [[*lines] for has_cells, lines in groupby(split, lambda s: bool(s.cells)) if has_cells]
    main = max(blocks, key=len, default=[])
    return [
        line._replace(is_apart=len(main) > 1 and block is not main)
        for block in blocks
        for line in block
    ]


def _split(line: str) -> _Line:
    line = line.strip(" ")
    separator = max("\t,;|", key=line.strip().count)
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        cells = [line]
    cells = [_undressed(cell.strip()) for cell in cells]
    filled = [at for at, cell in enumerate(cells) if cell]
    if len(filled) > 1:
        return _Line(cells[filled[0] : filled[-1] + 1], True, filled[0])
    whole = "".join(cells)
    words = whole.split()
    if words[1:] and all(len(word) == 1 or word.isdigit() or len(words) > 26 for word in words):
        return _Line(words, True)
    is_one_row = len(words) == 2 or (len(words) == 3 and words[0] == words[2])
    if is_one_row and (number := re.fullmatch(r"(\d+)[.:)]?", words[0])):
        return _Line([number[1], *words[1:]], True)
    return _Line(list(whole))


def _undressed(cell: str) -> str:
    found = _DRESSED.fullmatch(cell)
    return found[found.lastindex or 0] if found else cell


def _without_captions(lines: list[_Line], marks: Collection[str]) -> list[_Line]:
    """Drop a title above and notes below, but never what may be a mistyped row."""
    width = _usual_length(lines)
    has_small_rooms = any(cell.islower() for line in lines[1:-1] for cell in line.cells)

    def is_caption(line: _Line) -> bool:
        cells, text = line.cells, "".join(line.cells)
        strays = sum(cell not in marks for cell in cells)
        symbols = sum(cell in marks and not cell.isalnum() for cell in cells)
        gap = abs(len(cells) - width)
        is_worded = not (line.is_split or symbols or _DOUBLED.match(text))
        is_title = is_worded and _CAPITALISED.fullmatch(text) and not has_small_rooms
        if (is_title and len(lines) > 2) or (is_worded and line.is_apart and gap > 1):
            return True
        if (line.is_split and _is_heading(cells)) or _holds_a_row(text, width, marks):
            return False
        if 2 * len(cells) <= width and not has_small_rooms and _SMALL_WORD.search(text):
            return True
        if not (_WORD.search(text) or "=" in text):
            return 2 * strays >= len(cells) and bool(gap or not symbols)
        if not strays:
            return is_worded and gap > 1 and not (text[1:] and text in ascii_uppercase)
        return gap > 3 or strays > symbols or 4 * strays > len(cells) or "=" in text

    kept = list(dropwhile(is_caption, lines))
    return list(dropwhile(is_caption, kept[::-1]))[::-1] or lines


def _holds_a_row(text: str, width: int, marks: Collection[str]) -> bool:
    """Whether a line has a whole row of marks in it, as a row with a note beside it does."""
    words = text.split()
    for parts in (*zip(words), *pairwise(words)):  # a row may also have a space in it
        row = "".join(parts)
        is_row = len(row) == width and all(mark in marks for mark in row)
        if is_row and any(_is_drawn(part) for part in parts if part not in ("#", "##", "###")):
            return True
    if _HEADING.fullmatch(text):
        return False
    text = "".join(words)
    return any(
        all(mark in marks for mark in part)
        and not any(word[0].islower() for word in _WORD.finditer(part))
        and not (part.isalnum() and _WORD.search(part))
        for start in range(min(len(text) - width, LARGEST_SIDE) + 1)
        for part in [text[start : start + width]]
    )


def _is_drawn(word: str) -> bool:
    """Whether it is no word of a language. Rooms are often doubled, or in order."""
    is_ordered = len(word) > 3 and word in ascii_uppercase
    is_odd = _DOUBLED.match(word) or _UNSPEAKABLE.search(word)
    return is_ordered or bool(is_odd) or not word.rstrip(".").isalnum()


def _usual_length(lines: list[_Line]) -> int:
    lengths = Counter(len(line.cells) for line in lines)
    return max(lengths, key=lengths.__getitem__)


def _is_heading(cells: list[str]) -> bool:
    letters = [column_name(x) for x in range(min(len(cells), LARGEST_SIDE))]
    return _are_numbers(cells) or (len(cells) > 2 and [*map(str.lower, cells)] == letters)


def _are_numbers(cells: list[str], fewest: int = _FEWEST_NUMBERED) -> bool:
    runs = [[str(first + at) for at in range(len(cells))] for first in (0, 1)]
    return len(cells) >= fewest and (cells in runs or cells[::-1] in runs)


def _names_columns(line: _Line) -> bool:
    return _is_heading(line.cells) and (line.is_split or line.cells[0] == "a")


def _without_headings(lines: list[_Line], marks: Collection[str]) -> list[_Line]:
    """Drop row numbers, and the lines of column names or numbers above and below."""
    top = lines[0].cells
    has_top = len(lines) > 1 and _names_columns(lines[0])
    body = lines[has_top:]
    # A last row of rooms is as long as the others, where a heading lacks their number.
    has_foot = _names_columns(body[-1]) and len(body[-1].cells) != len(body[0].cells)
    rows = body[: len(body) - has_foot]
    fewest = 1 if has_top or has_foot or "1" not in marks else _FEWEST_NUMBERED
    firsts = [line.cells[0] for line in rows if line.is_split]
    if len(firsts) == len(rows) and _are_numbers(firsts, fewest):
        has_both_sides = all(line.cells[2:] and line.cells[-1] == line.cells[0] for line in rows)
        rests = (line.cells[1 : len(line.cells) - has_both_sides] for line in rows)
        return [_Line(list(rest[0]) if len(rest) == 1 else rest) for rest in rests]
    last, others = body[-1], body[-2::-1]
    if others and last.is_split and _names_columns(last) and _is_in_two_blocks(last, others):
        lines, body = lines[:-1], body[:-1]
    # Letters that are run together may be a row of small rooms, but hardly a long one over walls.
    is_walled_off = len(top) >= _FEWEST_NUMBERED and "#" in body[0].cells
    if not (has_top and (lines[0].is_split or is_walled_off)):
        return lines
    return lines if top[0].isupper() and not _is_in_two_blocks(lines[0], body) else body


def _is_in_two_blocks(edge: _Line, inwards: list[_Line]) -> bool:
    """Letters along an edge may be a row of rooms, unless one of them is also further in."""
    elsewhere = {cell for line in inwards for cell in line.cells} - {*inwards[0].cells}
    return not elsewhere.isdisjoint(edge.cells)


def _check(rows: list[_Line], marks: Collection[str], legend: str) -> None:
    lengths = [len(row.cells) for row in rows]
    if max(len(rows), *lengths) > LARGEST_SIDE:
        raise ValueError(
            f"board: the plan is {max(lengths)} x {len(rows)} cells, "
            f"and the most is {LARGEST_SIDE} x {LARGEST_SIDE}."
        )
    width = _usual_length(rows)  # blame the odd row out, even when it is the first

    def advice(y: int) -> str:
        may_be_title = y == 0 and abs(lengths[0] - width) > 1 and not rows[0].is_apart
        may_be_title &= all(cell.isalnum() or cell not in marks for cell in rows[0].cells)
        return " If it is a title, leave an empty line after it." * may_be_title

    margin = min((row.indent for row in rows if row.is_split), default=0)
    for y, row in enumerate(rows):
        for x, mark in enumerate([""] * (row.indent - margin) + row.cells):
            if mark not in marks:
                what = repr(mark[:20]) if mark else "an empty cell"
                place = row_and_column((x, y))
                raise ValueError(f"board: {what} at {place} is not allowed. {legend}{advice(y)}")
    for y, length in enumerate(lengths):
        if length != width:
            raise ValueError(
                f"board: the rows are ragged at {row_and_column((min(length, width), y))}. "
                f"That row has {length} cells, and row {lengths.index(width) + 1} has {width}."
                + advice(y)
            )
