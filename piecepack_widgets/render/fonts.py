"""The fonts of still pictures, which also measure text for the canvas and for icons.

DejaVu Sans draws all that it can. The machine's own fonts are searched only for what it lacks.
"""

from __future__ import annotations

import os
import re
import unicodedata
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from PIL import ImageFont

from ..shapes import Label

# Verdana is about as wide as DejaVu Sans, so text that fits in one fits in the other.
FAMILY = "'DejaVu Sans', Verdana, sans-serif"
BASELINE = 0.36  # below the middle of a digit, in font sizes
_MEASURING_SIZE = 64
_NO_CHARACTER = "\U0010ffff"
_FONT_FOLDERS = (
    *("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts"),
    *("/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts"),
    *("$WINDIR/Fonts", "$LOCALAPPDATA/Microsoft/Windows/Fonts"),
)
_ODD_STYLES = re.compile("italic|oblique|mono|condensed|thin|light|black", re.IGNORECASE)


class TextRun(NamedTuple):
    """A stretch of text, and the file of the font that draws it. With none, it is DejaVu Sans."""

    text: str
    file: str = ""


@cache
def font_folder() -> Path:
    """Matplotlib ships DejaVu Sans. Importing it only to ask where would take half a second."""
    spec = find_spec("matplotlib")
    assert spec is not None
    assert spec.origin is not None
    return Path(spec.origin).parent / "mpl-data" / "fonts" / "ttf"


@lru_cache(maxsize=256)
def font(pixels: int, bold: bool, file: str = "") -> ImageFont.FreeTypeFont:
    name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
    return ImageFont.truetype(file or font_folder() / name, max(pixels, 1))


@lru_cache(maxsize=4096)
def runs(text: str, bold: bool = False) -> tuple[TextRun, ...]:
    """The text, split wherever the font changes."""
    lacking = frozenset(letter for letter in text if _is_lacking(letter, bold))
    if not lacking:
        return (TextRun(text),)
    files, found = _files_for(lacking, bold), list[TextRun]()
    for letter in text:
        file = files.get(letter, "")
        if found and (file == found[-1].file or (_is_joining(letter) and not file)):
            found[-1] = TextRun(found[-1].text + letter, found[-1].file)
        else:
            found.append(TextRun(letter, file))
    return tuple(found)


@lru_cache(maxsize=4096)
def text_width(text: str, bold: bool = False) -> float:
    """In font sizes."""
    return sum(_run_width(run, bold) for run in runs(text, bold))


def letters_with_no_font(text: str) -> list[str]:
    lacking = frozenset(letter for letter in set(text) if _is_lacking(letter, False))
    return sorted(lacking - _files_for(lacking, False).keys()) if lacking else []


def fitted_size(label: Label) -> float:
    if label.width is None or not label.text:
        return label.size
    return min(label.size, label.width / max(text_width(label.text, label.bold), 1e-6))


def _run_width(run: TextRun, bold: bool) -> float:
    # The browser may have a font that this machine lacks, and then a wide letter fills a square.
    wide = [] if run.file else [c for c in run.text if _is_wide(c) and _is_lacking(c, bold)]
    rest = run.text.translate(dict.fromkeys(map(ord, wide)))
    return len(wide) + font(_MEASURING_SIZE, bold, run.file).getlength(rest) / _MEASURING_SIZE


def _is_wide(letter: str) -> bool:
    return unicodedata.east_asian_width(letter) in ("W", "F")


def _is_joining(letter: str) -> bool:
    """An accent, a joiner or a space, which belongs with the letter before it."""
    return letter == " " or unicodedata.category(letter) in ("Mn", "Cf")


@lru_cache(maxsize=4096)
def _is_lacking(letter: str, bold: bool, file: str = "") -> bool:
    """Pillow cannot say whether a font has a letter, but it draws all that are missing alike."""
    if letter.isascii() or unicodedata.category(letter) in ("Cc", "Cf", "Cs"):
        return False
    try:
        face = font(_MEASURING_SIZE, bold, file).font_variant(layout_engine=ImageFont.Layout.BASIC)
        return bytes(face.getmask(letter)) == bytes(face.getmask(_NO_CHARACTER))
    except OSError:  # a font of bitmaps, such as colour emoji, has only a few sizes
        return True


@lru_cache(maxsize=1024)
def _files_for(letters: frozenset[str], bold: bool) -> dict[str, str]:
    """A font for each letter that has one: the same for all if it can be, so that they match."""
    files: dict[str, str] = {}
    for file in _machine_fonts(bold):
        held = [letter for letter in letters if not _is_lacking(letter, bold, file)]
        if len(held) == len(letters):
            return dict.fromkeys(held, file)
        files = dict.fromkeys(held, file) | files
    return files


@cache
def _machine_fonts(bold: bool) -> list[str]:
    """The most suitable first. Matplotlib could list them, but playing must not wait for it."""

    def rank(file: Path) -> tuple[bool, bool, bool, str]:
        name = file.stem.lower()
        return bool(_ODD_STYLES.search(name)), "serif" in name, ("bold" in name) != bold, name

    folders = (Path(os.path.expandvars(folder)).expanduser() for folder in _FONT_FOLDERS)
    found = (file for folder in folders for file in folder.rglob("*.[oOtT][tT][cCfF]"))
    # A font of last resort claims every letter, and draws a box for it.
    files = sorted((file for file in found if "lastresort" not in file.name.lower()), key=rank)
    return list(map(str, [font_folder() / "DejaVuSans.ttf", *files]))
